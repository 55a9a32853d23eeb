"The law of practice, for performance: how do firings per string fall, over six chains?"

(import statistics [fmean]
        typing [Any]
        touretzky [rewrite snapshots teach]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.curve-fitting [BasisFunction compute-exponential compute-power
                                             simulate-curve test-power-law]
        touretzky.experiments.findings [Chart Control Finding Measured report]
        touretzky.experiments.measures [each mean-curve own-stream])

(setv CLAIM-SOURCE "1: Interesting Chunking Phenomena"
      ;; Each of the first two rules feeds each of the other three.
      RULES "C -> E / _ D \n B -> E / _ F \n A -> B / _ E \n D -> C / _ E \n F -> B / _ E"
      CHAINS (lfor first "adf" rest ["cd" "bf"] (+ first rest))
      EVALUATION-INTERVAL 100
      SYMBOL-COUNT 9000
      MAX-FINAL-FIRINGS 1.25
      STREAM "six chains to every nine random strings; 9,000 symbols")

(defn #^ dict compute-firing-curve [#^ Network network #^ list typical #^ Any #** options]
  "Return the mean firings per chain by symbols heard.  They are β's where it is right, else α's."
  (let [references (rewrite CHAINS network)
        curve {}]
    (for [[symbol-count snapshot] (snapshots (own-stream network typical 10 #** options)
                                             :network network :every EVALUATION-INTERVAL)]
      (when (> symbol-count SYMBOL-COUNT)
        (break))
      (when symbol-count
        (setv (get curve symbol-count)
              (fmean (gfor [alpha beta] (zip references (rewrite CHAINS snapshot :side "beta")
                                             :strict True)
                           (. (if (= beta.output alpha.output) beta alpha) firings))))))
    curve))

(defn #^ Measured test-final-firings [#^ dict curve]
  (let [firings (fmean (cut (list (.values curve)) -10 None))]
    (Measured (< firings MAX-FINAL-FIRINGS) firings)))

(defn #^ list test-simulated-curves [#^ list curves #^ range seeds #^ BasisFunction basis-function]
  (each (fn [curve seed] (test-power-law (simulate-curve curve basis-function seed) 0))
        curves seeds))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach RULES :seed seeds)
        curves (each (fn [network] (compute-firing-curve network CHAINS)) networks)
        control-curves (each (fn [network] (compute-firing-curve network [] :without CHAINS))
                             networks)]
    [(Finding "Firings per string fall with practice" CLAIM-SOURCE
              f"over the last 1,000 symbols, β takes a chain in under {MAX-FINAL-FIRINGS} firings"
              (each test-final-firings curves)
              (Chart "Performance against practice" "symbols heard" "firings per chain"
                     {"mean of seeds" (mean-curve curves) "one seed" (mean-curve (cut curves 1))
                      "no chain heard" (mean-curve control-curves)})
              :stream STREAM
              :control (Control "on a stream without the chains"
                                (each test-final-firings control-curves)))
     (Finding "They fall as a power law" CLAIM-SOURCE
              "a power law fits them with a higher r² than an exponential does"
              (each (fn [curve] (test-power-law curve 0)) curves) :stream STREAM
              :control (Control "for the fitted exponential, plus its shuffled residuals"
                                (test-simulated-curves curves seeds compute-exponential))
              :positive-control (Control "for the fitted power law, likewise"
                                         (test-simulated-curves curves seeds compute-power)))]))

(when (= __name__ "__main__") (report findings))
