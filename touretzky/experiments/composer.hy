"\"It would be easy to construct a connectionist network\" that composes two changes."

(import itertools [product]
        collections.abc [Iterable]
        touretzky [change compose compose-by-units]
        touretzky.experiments.findings [Control Finding report]
        touretzky.experiments.measures [attempt])

(defn #^ list enumerate-changes [#^ str mutation #^ str insertion]
  "Return every two-slot change whose slots keep, delete or mutate, with an optional `insertion`."
  (let [slots (lfor edit ["_" "∅" mutation] suffix ["" insertion] (+ edit suffix))]
    (lfor pair (product slots slots) (change pair))))

(defn #^ bool compositions-match? [#^ Iterable reference-pair #^ Iterable input-pair]
  "Return whether compose-by-units on `input-pair` equals compose on `reference-pair`."
  (= (str (attempt compose-by-units #* input-pair)) (str (attempt compose #* reference-pair))))

(defn #^ (get list Finding) findings [#^ range seeds]
  "Return the findings.  `seeds` is unused, because the weights are fixed."
  (let [pairs (list (product (enumerate-changes "a>e" "+e") (enumerate-changes "e>c" "+f")))]
    [(Finding "A network can compose two changes" "1: Complex Rule Interactions"
              "wired threshold units give the Hy composer's change, or its refusal"
              (lfor pair pairs (compositions-match? pair pair))
              :unit "pairs" :exhaustive True
              :control (Control "with the changes given to the units in the wrong order"
                                (lfor pair pairs (compositions-match? pair (reversed pair)))))]))

(when (= __name__ "__main__") (report findings))
