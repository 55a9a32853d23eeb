"Ablations of the paper's techniques for maintaining plasticity."

(import touretzky [paper-rules teach tune]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Chart Control Finding borne-out report]
        touretzky.experiments.measures [each less]
        touretzky.experiments.timing [share-by times-to-chunk])

(setv CLAIM-SOURCE "1: The Chunking Mechanism"
      BLOCK-COUNT 16
      ;; The derivative is at most a half, so doubling the rate compensates for its smaller steps.
      DOUBLED-RATE 0.6)

(defn #^ list measure-chunk-times [#^ (get list Network) networks #^ int stream-index]
  "Return when each of `networks` has the chunk.  `stream-index` selects independent streams, on
  which nearly identical networks do not tie."
  (times-to-chunk networks "acd" "acd" BLOCK-COUNT :turn stream-index))

(defn #^ float compute-max-weight [#^ Network network]
  (float (max (.max (abs network.weights.inputs)) (.max (abs network.weights.alpha)))))

(defn #^ list compare-max-weights [#^ (get list Network) networks #^ (get list Network) baselines]
  (less (each compute-max-weight networks) (each compute-max-weight baselines)))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach paper-rules :seed seeds)
        unit-target-networks (teach paper-rules :seed seeds :target 1)
        reseeded-networks (teach paper-rules :seed (lfor seed seeds (+ seed 1,000,000)))
        runs {"the paper's" (measure-chunk-times networks 0)
              "targets ±1" (measure-chunk-times unit-target-networks 1)
              "with the derivative" (measure-chunk-times (tune networks :derivative True) 2)
              "with it, at twice the rate"
                (measure-chunk-times (tune networks :derivative True :rate DOUBLED-RATE) 3)}
        [default-times unit-target-times derivative-times doubled-rate-times] (.values runs)
        control (Control "against the same network"
                         (less default-times (measure-chunk-times networks 4)))
        compare-times (fn [claim baseline-times measure]
                        (Finding claim CLAIM-SOURCE
                                 f"β has the chunk after fewer symbols than {measure}"
                                 (less default-times baseline-times) :control control
                                 :stream "one ACD in ten strings; 18,000 symbols"))]
    [(Finding "Targets of ±0.5 keep the weights small" CLAIM-SOURCE
              "the largest weight is smaller than with targets of ±1"
              (compare-max-weights networks unit-target-networks)
              (Chart "Each device switched off" "symbols heard" "% of seeds that have had the chunk"
                     (dfor [name times] (.items runs) name (share-by times 18,000)))
              :control (Control "against another seed with the same targets"
                                (compare-max-weights networks reseeded-networks)))
     (compare-times "Targets of ±0.5 help later learning" unit-target-times "with targets of ±1")
     (compare-times "Omitting the derivative helps later learning, beyond giving larger steps"
                    doubled-rate-times
                    (+ "with it, at twice the rate (at the same rate, in "
                       f"{(borne-out (less default-times derivative-times))})"))]))

(when (= __name__ "__main__") (report findings))
