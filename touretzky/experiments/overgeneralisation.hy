"To which strings does β overgeneralise the chunk of ACD during training?"

(import itertools [groupby]
        statistics [fmean]
        typing [Any]
        touretzky [paper-rules rewrite snapshots teach]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Chart Control Finding Measured report]
        touretzky.experiments.measures [TypicalStrings each less mean-curve own-stream])

;; The chunk turns A's third feature off and the fourth on, which would not show on a B or an E.
(setv NEAR-MISSES ["CCD" "DCD" "FCD"]
      EVALUATION-INTERVAL 20
      BLOCK-COUNT 7)

(defn #^ list track-overgeneralisation
  [#^ (get list Network) networks #^ TypicalStrings typical #^ Any #** options]
  "Return a history for each of `networks`: at each snapshot, the near misses in which β applies R1
  and also changes the first symbol."
  (each (fn [network]
          (dfor [symbol-count snapshot]
                (snapshots (own-stream network typical BLOCK-COUNT #** options)
                           :network network :every EVALUATION-INTERVAL)
                symbol-count (sfor result (rewrite NEAR-MISSES snapshot :side "beta")
                                   :if (and (.endswith result.output "ED")
                                            (!= (get result.output 0) (get result.input 0)))
                                   result.input)))
        networks))

(defn #^ list measure-error-durations [#^ list histories #^ str #* strings]
  "Return the number of symbols in each of `histories` with an error on any of `strings`."
  (each (fn [history] (* EVALUATION-INTERVAL
                         (sum (gfor errors (.values history) (bool (& errors (set strings)))))))
        histories))

(defn #^ list test-any-error [#^ list histories]
  (each (fn [duration] (Measured (> duration 0) duration))
        (measure-error-durations histories #* NEAR-MISSES)))

(defn #^ list compare-fcd-with-dcd [#^ list histories]
  (less (measure-error-durations histories "FCD") (measure-error-durations histories "DCD")))

(defn #^ dict compute-error-frequency [#^ list histories #^ str string]
  "Return the percentage of snapshots in `histories` with an error on `string`, per 400 symbols."
  (mean-curve (each (fn [history]
                      (dfor [bin-index symbol-counts] (groupby history (fn [x] (// x 400)))
                            (+ 200 (* 400 bin-index))
                            (fmean (gfor x symbol-counts (* 100 (in string (get history x)))))))
                    histories)))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach paper-rules :seed seeds)
        histories (track-overgeneralisation networks "acd")]
    [(Finding "β overgeneralises the chunk on the way" "A lab question"
              "for some of its first 8,000 symbols, it changes the start of CCD, DCD or FCD too"
              (test-any-error histories)
              (Chart "What β stretches the chunk of ACD to" "symbols heard" "% of the time"
                     (dfor string NEAR-MISSES string (compute-error-frequency histories string)))
              :stream "one ACD in ten strings; 8,000 symbols"
              :control (Control "on a stream without ACD"
                                (test-any-error
                                  (track-overgeneralisation networks [] :without "acd"))))
     (Finding "It errs longest on what shares a feature with A" "A lab question"
              "it is wrong for fewer symbols on FCD than on DCD, as A shares a feature with D only"
              (compare-fcd-with-dcd histories)
              :stream "one ACD in ten strings; 8,000 symbols"
              :control (Control "for a chunk of CCD, as C shares one with F only"
                                (compare-fcd-with-dcd
                                  (track-overgeneralisation
                                    (teach "C -> E / _ D \n C -> B / _ E" :seed seeds) "ccd"))))]))

(when (= __name__ "__main__") (report findings))
