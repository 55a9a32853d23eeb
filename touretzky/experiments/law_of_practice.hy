"Does β's error fall with practice as a power law, or as an exponential?"

(import typing [Any]
        touretzky [hear paper-rules teach]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.curve-fitting [MIN-R-SQUARED test-power-law]
        touretzky.experiments.findings [Chart Control Finding report]
        touretzky.experiments.measures [TypicalStrings each mean-curve own-stream])

(setv BLOCK-COUNT 9)

(defn #^ dict compute-error-curve [#^ Network network #^ TypicalStrings typical #^ Any #** options]
  "Train `network` on its stream, and return the error of β at every 40 symbols."
  (dfor point (. (hear (own-stream network typical BLOCK-COUNT #** options) :network network) curve)
        :if (and (= point.side "stream") point.window-count)
        point.window-count point.error))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach paper-rules :seed seeds)
        curves (each (fn [network] (compute-error-curve network "acd")) networks)
        control-curves (each (fn [network] (compute-error-curve network [] :without "acd"))
                             networks)]
    [(Finding "Open question: chunking gives a power law of practice"
              "1: Interesting Chunking Phenomena"
              (+ f"over 10,000 symbols, a power law fits β's error with r² above {MIN-R-SQUARED}, "
                 "and better than an exponential")
              (each test-power-law curves)
              (Chart "β's error against practice" "symbols heard" "mean error at the worst unit"
                     {"one seed" (mean-curve (cut curves 1)) "mean of seeds" (mean-curve curves)
                      "mean with no ACD" (mean-curve control-curves)})
              :stream "one ACD in ten strings; 10,000 symbols"
              :control (Control "on a stream without ACD" (each test-power-law control-curves)))]))

(when (= __name__ "__main__") (report findings))
