"How is a rule represented that is part of two chunks, R1-R2-R3 and R1-R4-R5?"

(import touretzky [chunk lesion score teach]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Control Finding Measured report]
        touretzky.experiments.measures [compare-with-next-seed each less]
        touretzky.experiments.representations [compute-overlap find-active-units])

(setv CLAIM-SOURCE "1: Interesting Chunking Phenomena"
      CHAINS ["acd" "fcd"]
      R1-R2 "C -> E / _ D \n A -> B / _ E \n"
      R3 "D -> F / B E _ \n"
      R4-R5 "F -> D / _ E \n D -> A / D E _"
      OVERWRITING-R3 "E -> F / B _ D \n"  ; changes the E that R1 made
      ;; The same two strings start chains that have no rule in common.
      DISJOINT-RULES (+ "C -> E / A _ D \n A -> B / _ E \n" R3
                        "C -> A / F _ D \n F -> D / _ A \n D -> B / D A _")
      STREAM "practice's own; two rounds of about 24,000 windows")

(defn #^ list train-chunks [#^ str rules #^ range seeds]
  (chunk #* CHAINS :network (teach rules :seed seeds) :order "left"))

(defn #^ list test-common-unit [#^ (get list Network) networks #^ str rule-string]
  "Test whether a unit is active for both chunks and for the rule that `rule-string` triggers."
  (each (fn [network]
          (let [units (set.intersection #* (gfor string [#* CHAINS rule-string]
                                                 (find-active-units network [string])))]
            (Measured (bool units) (len units))))
        networks))

(defn #^ list test-lesion [#^ (get list Network) networks #^ str rule-string]
  "Test whether both chains go wrong without the units that are active for `rule-string`."
  (each (fn [network]
          (let [units (lfor index (find-active-units network [rule-string]) (+ index 1))]
            (= (. (score (lesion network :units units) CHAINS) right) 0)))
        networks))

(defn #^ list compute-overlaps [#^ (get list Network) networks #^ str string]
  (each (fn [network] (compute-overlap network "acd" string)) networks))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [shared (train-chunks (+ R1-R2 R3 R4-R5) seeds)
        overwritten (train-chunks (+ R1-R2 OVERWRITING-R3 R4-R5) seeds)
        disjoint (train-chunks DISJOINT-RULES seeds)
        [chunk-overlaps rule-overlaps] (gfor string ["fcd" "cd"] (compute-overlaps shared string))
        condition "against the same rules with the next seed"]
    [(Finding "Open question: two chunks share units with the rule that they share" CLAIM-SOURCE
              "a unit gives 5% of the change for ACD, for FCD and for R1 alone"
              (test-common-unit shared "cd") :stream STREAM
              :control (Control "for R2 alone" (test-common-unit shared "ae")))
     (Finding "Both chunks depend on those units" CLAIM-SOURCE
              "with R1's units cut, ACD and FCD both go wrong"
              (test-lesion shared "cd") :stream STREAM
              :control (Control "with R2's cut" (test-lesion shared "ae")))
     (Finding "The overlap comes from the rule, not from the similar strings" CLAIM-SOURCE
              "the cosine between the chunks is lower if ACD and FCD start disjoint chains"
              (less (compute-overlaps disjoint "fcd") chunk-overlaps) :stream STREAM
              :control (Control condition (compare-with-next-seed chunk-overlaps)))
     (Finding "A chunk that overwrites R1's change overlaps R1 less" CLAIM-SOURCE
              "the cosine between ACD and R1 alone is lower if R3 changes the E that R1 made"
              (less (compute-overlaps overwritten "cd") rule-overlaps) :stream STREAM
              :control (Control condition (compare-with-next-seed rule-overlaps)))]))

(when (= __name__ "__main__") (report findings))
