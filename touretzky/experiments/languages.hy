"The second paper's four languages.

The Mohawk and Lardil words are from the textbooks that those languages name.  The Slovak underlying
forms are model-made, and the Gidabal words were recalled by a model and checked against no source."

(import dataclasses [replace]
        collections.abc [Iterable]
        touretzky [derive gidabal lardil mohawk slovak]
        touretzky.phonology.grammar.language [Language]
        touretzky.experiments.findings [Control Finding report])

(setv CLAIM-SOURCE "2: The \"Many Maps\" Architecture"
      EXPECTED-FORMS {mohawk {"je+ʌ̃k+hrek+ʔ" "jɔ́kreɡeʔ" "je+k+hrek+s" "jékreks"
                              "hra+ket+as" "raɡéːdas"}
                      slovak {"vol+aː+m" "volaːm" "t͡ʃiːt+aː+m" "t͡ʃiːtam"
                              "t͡ʃiːt+aːv+aː+m" "t͡ʃiːtavam"}
                      gidabal {"jaɡaː+jaː" "jaɡaːja" "ɡunuːm+baː+daːŋ+beː" "ɡunuːmbadaːŋbe"}
                      lardil {"muŋkumuŋku" "muŋkumu" "papi" "pape" "ŋaluk" "ŋalu"}})

(defn #^ bool derives-forms? [#^ Language language #^ Iterable rules]
  "Return whether `rules` derive all the expected forms of `language`."
  (let [forms (get EXPECTED-FORMS language)]
    (= (lfor x (derive (replace language :rules (tuple rules)) (list forms)) x.surface)
       (list (.values forms)))))

(defn #^ bool order-independent? [#^ Language language]
  (and (derives-forms? language language.rules)
       (derives-forms? language (reversed language.rules))))

(defn #^ bool derivable-at-one-level? [#^ Language language]
  (any (gfor level ["m-p" "p"]
             (derives-forms? language (gfor rule language.rules (.assign-level rule level))))))

(defn #^ (get list Finding) findings [#^ range seeds]
  "Return the findings.  `seeds` is unused, because the weights are fixed."
  [(Finding "Levels derive Mohawk and Lardil with no order among the rules" CLAIM-SOURCE
            "three words of each are right, with the rules as they are listed and reversed"
            (list (map order-independent? [mohawk lardil]))
            :unit "languages" :exhaustive True
            :control (Control "with all the rules at one level"
                              (list (map derivable-at-one-level? [mohawk lardil]))))
   (Finding "One rule derives Slovak or Gidabal, by the level that it reads" CLAIM-SOURCE
            "shortening gives the Slovak words if it reads M, and the Gidabal ones if it reads P"
            [(derives-forms? slovak slovak.rules) (derives-forms? gidabal gidabal.rules)]
            :unit "languages" :exhaustive True
            :control (Control "with the levels exchanged"
                              [(derives-forms? slovak gidabal.rules)
                               (derives-forms? gidabal slovak.rules)]))])

(when (= __name__ "__main__") (report findings))
