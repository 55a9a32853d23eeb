"Does the sequel's clustering do in one pass what an iterating rule does in many?"

(import random [Random]
        touretzky [build-machine derive]
        touretzky.manymaps.results [Derivation]
        touretzky.experiments.findings [Chart Control Finding Measured report]
        touretzky.experiments.measures [mean-curve])

(setv SECTION "Sequel: A Computational Basis for Phonology"
      VOWEL-COUNTS (range 2 13)
      ;; For each process: its vowels, its iterating rule, and its clustering rule.
      PROCESSES
        {"harmony" #(["u" "i" "i" "i" "i" "e"]
                     "[αhigh] -> [+round +back] / [+round αhigh] _"
                     ":trigger [+round αhigh] :element [αhigh] :change [+round +back]")
         "alternation" #(["aː" "aː" "aː" "a"]
                         "[+long] -> [-long] / [+long] _"
                         ":trigger [+long] :element [+long] :change [-long] :bounded")})

(defn #^ str generate-word [#^ Random rng #^ (get list str) vowels #^ int vowel-count]
  "Return a word of `vowel-count` syllables, the first of which has the trigger."
  (.join "" (gfor vowel [(get vowels 0) #* (.choices rng vowels :k (- vowel-count 1))]
                  f"t{vowel}")))

(defn #^ int count-passes [#^ Derivation derivation]
  (len (sfor change derivation.changes change.number)))

(defn #^ (get list Measured) test-one-pass
  [#^ (get list (get list Derivation)) results #^ (get list (get list Derivation)) references]
  (lfor [derivations expected] (zip results references :strict True)
        :setv pass-count (max (map count-passes derivations))
        (Measured (and (<= pass-count 1)
                       (= (lfor x derivations x.surface) (lfor x expected x.surface)))
                  pass-count)))

(defn #^ (get list Finding) findings [#^ range seeds]
  (lfor [name [vowels iterating clustering]] (.items PROCESSES)
        :setv words (lfor seed seeds :setv rng (Random seed)
                          (lfor count VOWEL-COUNTS (generate-word rng vowels count)))
        :setv [iterated clustered]
          (gfor rule [f"(:tier vowels V) ({name} :p {iterating} :on vowels)"
                      f"({name} :p-f :cluster V {clustering})"]
                :setv machine (build-machine rule :slots 26)
                (lfor batch words (list (derive machine batch))))
        (Finding f"Clustering does {name} in one pass" SECTION
                 "words of 2 to 12 vowels get the iterating rule's forms, in at most one pass"
                 (test-one-pass clustered iterated)
                 (if (= name "harmony") (make-step-chart iterated clustered) None)
                 :control (Control "by the iterating rule" (test-one-pass iterated iterated)))))

(defn #^ Chart make-step-chart [#^ (get list (get list Derivation)) #* results]
  (Chart "Vowel harmony in the network" "vowels in the word" "synchronous steps"
         (dfor [name by-seed] (zip ["iterating rule" "clustering"] results :strict True)
               name (mean-curve (gfor derivations by-seed
                                      (dfor [count x] (zip VOWEL-COUNTS derivations :strict True)
                                            count x.step-count))))))

(when (= __name__ "__main__") (report findings))
