"Are frequent chains chunked sooner?  One network hears two chains, one more often than the other."

(import touretzky [teach]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Chart Control Finding report]
        touretzky.experiments.measures [each less own-stream takes?]
        touretzky.experiments.timing [share-by when-lasting])

(setv RULES "C -> E / _ D \n A -> B / _ E \n F -> D / _ E"
      CHAINS [#("acd" "BED") #("fcd" "DED")]
      BLOCK-COUNT 12)

(defn #^ list measure-chunk-times [#^ Network network #^ list periods]
  "Return when the β of `network` rewrites each chain in one firing.  `periods` gives the number of
  strings per occurrence of each chain.

  The chains and their order are counterbalanced across seeds."
  (let [chains (if (% network.seed 2) (cut CHAINS None None -1) CHAINS)
        typical (list (zip (dict chains) periods :strict True))
        stream (own-stream network (dict (if (& network.seed 2) (reversed typical) typical))
                           BLOCK-COUNT)]
    (lfor [string output] chains
          (when-lasting (fn [snapshot] (takes? snapshot string output :side "beta"))
                        network stream))))

(defn #^ list collect-chunk-times [#^ (get list Network) networks #^ list periods]
  "Return the times of `networks` for the first chain, and their times for the second."
  (let [time-pairs (each (fn [network] (measure-chunk-times network periods)) networks)]
    (lfor index [0 1] (each (fn [pair] (get pair index)) time-pairs))))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach RULES :seed seeds)
        [frequent-times rare-times] (collect-chunk-times networks [5 20])]
    [(Finding "Frequent chains are chunked sooner" "A lab question"
              "β takes a chain heard once in 5 strings in one firing before one heard once in 20"
              (less frequent-times rare-times)
              (Chart "Two chains in one stream" "symbols heard" "% of seeds that have had the chunk"
                     {"once in 5 strings" (share-by frequent-times 13,000)
                      "once in 20" (share-by rare-times 13,000)})
              :stream "the two chains among random strings; 13,000 symbols"
              :control (Control "when both come once in 8"
                                (less #* (collect-chunk-times networks [8 8]))))]))

(when (= __name__ "__main__") (report findings))
