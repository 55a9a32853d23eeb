"How do the chunks of a self-feeding rule overlap?  The paper's R6, over three symbols."

(import touretzky [chunk teach]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Control Finding Measured report]
        touretzky.experiments.measures [each]
        touretzky.experiments.representations [compute-overlap find-active-units
                                               find-specific-units])

(setv CLAIM-SOURCE "1: Interesting Chunking Phenomena"
      RULES "(:groups 3) (R6 B -> ∅ / _ C) (R7 A -> B / C _)"  ; R7 is for a control
      [SHORT MEDIUM LONG] ["bc" "bbc" "bbbc"]
      MIN-COSINE-DIFFERENCE 0.02
      STREAM "practice's own; two rounds of about 19,200 windows")

(defn #^ Measured test-graded-overlap [#^ Network network]
  "Test whether the lengths 1 and 3 overlap less than either does with the length 2."
  (let [distant (compute-overlap network SHORT LONG)
        adjacent (min (compute-overlap network SHORT MEDIUM) (compute-overlap network MEDIUM LONG))]
    (Measured (< (+ distant MIN-COSINE-DIFFERENCE) adjacent) distant adjacent)))

(defn #^ list test-common-unit [#^ (get list Network) networks #^ str #* strings]
  (each (fn [network]
          (bool (set.intersection #* (gfor string strings (find-active-units network [string])))))
        networks))

(defn #^ bool adds-units? [#^ Network network]
  "Return whether each chunk of `network` has a unit that the next shorter one hardly uses."
  (all (gfor [longer shorter] [#(MEDIUM SHORT) #(LONG MEDIUM)]
             (find-specific-units network [longer] [shorter]))))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [initial (teach RULES :seed seeds :window 4)
        chunked (chunk LONG :network initial)]
    [(Finding "Open question: the chunks of a self-feeding rule share a unit" CLAIM-SOURCE
              "under B -> ∅ / _ C, a unit gives 5% of the change for BC, BBC and BBBC"
              (test-common-unit chunked SHORT MEDIUM LONG) :stream STREAM
              :control (Control "with another rule in place of BC"
                                (test-common-unit chunked "ca" MEDIUM LONG)))
     (Finding "Their overlap falls with the difference in length" CLAIM-SOURCE
              (+ f"the cosine of BC with BBBC is {MIN-COSINE-DIFFERENCE} or more below "
                 "that of either with BBC")
              (each test-graded-overlap chunked) :stream STREAM
              :control (Control "before chunking" (each test-graded-overlap initial)))
     (Finding "Each longer chunk adds a unit" CLAIM-SOURCE
              "BBC and BBBC each have a unit that gives the next shorter string under half as much"
              (each adds-units? chunked) :stream STREAM
              :control (Control "before chunking" (each adds-units? initial)))]))

(when (= __name__ "__main__") (report findings))
