"Does a chunk form online over phonemes, where most windows are rare, without α forgetting a rule?"

(import touretzky [hear plain-stream read-rules rewrite teach]
        touretzky.chunker.model.network [Network]
        touretzky.chunker.training.convergence [NotConverged]
        touretzky.chunker.training.practice-loop [adopt-beta-weights]
        touretzky.experiments.findings [Control Finding report]
        touretzky.experiments.measures [each])

(setv RULES (read-rules "(:alphabet p t k b d ɡ a i e)
                         Voicing: [-sonorant] -> [+voice] / V _ V
                         Raising: a -> e / _ d")
      BLOCK-COUNT 14)

(defn #^ bool forms-chunk? [#^ Network network #^ bool pseudo-rehearse]
  "Return whether a stream leaves α intact, and β with the chunk of ata and fit to replace α."
  (let [stream (plain-stream "ata" BLOCK-COUNT network.seed :network network)]
    (try
      ;; Each of these raises NotConverged if its side differs from the initial α in any state.
      (let [trained (hear stream :network network :pseudo-rehearse pseudo-rehearse)
            result (rewrite "ata" (adopt-beta-weights trained))]
        (= [result.output result.firings] ["eda" 1]))
      (except [NotConverged] False))))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach RULES :seed seeds)]
    [(Finding "With pseudo-rehearsal, chunks form online over phonemes" "1: The Chunking Mechanism"
              (+ "after 16,000 symbols over nine phonemes, one string in ten ata and the rest "
                 "random, α is intact, and β has the chunk and is fit to replace α")
              (each (fn [network] (forms-chunk? network True)) networks)
              :stream "one ata in ten strings; 16,000 symbols"
              :control (Control "with the paper's rehearsal alone"
                                (each (fn [network] (forms-chunk? network False)) networks)))]))

(when (= __name__ "__main__") (report findings))
