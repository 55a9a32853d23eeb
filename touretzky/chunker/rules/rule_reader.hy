"Read the body of a defrules form."

(import collections.abc [Iterable]
        itertools [filterfalse islice]
        touretzky.common.errors [attach-source-form check-iterable fail]
        touretzky.syntax.text-parser [read-forms]
        touretzky.syntax.tokens [declaration? fail-rule]
        touretzky.chunker.rules.letters [parse-letter-rules]
        touretzky.chunker.rules.rewrites [MAX-REWRITES ExpansionBudget ParsedRuleSet Rewrite Rules])

(setv MAX-EXPANSION-STEPS 1,000,000)

(defn #^ Rules read-rules [#^ (| Rules str (get Iterable object)) rules #^ str [name "rules"]]
  "Read `rules`, given as quoted forms or as text with one rule per line.

  They are over the symbols A to F, unless (:groups 3 4) or (:alphabet p t a) is among them."
  (when (isinstance rules Rules)
    (return rules))
  (check-iterable rules "a set of rules, as made by defrules")
  (let [#^ list forms (if (isinstance rules str)
                          (read-forms rules)
                          (lfor x rules form (if (is (type x) str) (read-forms x) [x]) form))
        declaration-forms (list (filter declaration? forms))
        rule-forms (check-rule-count (list (filterfalse declaration? forms)))
        budget (ExpansionBudget MAX-EXPANSION-STEPS)
        [declarations alphabet expansions]
          (if (any (gfor form declaration-forms (= (get form 0) :alphabet)))
              (read-phoneme-rules forms budget)
              (parse-letter-rules declaration-forms rule-forms budget))
        #^ (get list Rewrite) rewrites []]
    (for [[[rule expansion] form] (zip expansions rule-forms :strict True)]
      (with [(attach-source-form form)]
        (when (or rule.level rule.tier rule.iterate)
          (fail-rule rule.name "levels, tiers and :iterate belong in deflanguage, not defrules."))
        (.extend rewrites (or (list (islice expansion (+ MAX-REWRITES 1)))
                              (fail-rule rule.name "it changes no string of the alphabet."))))
      (when (> (len rewrites) MAX-REWRITES)
        (fail f"These rules expand to more than {MAX-REWRITES :,} variable-free rules.")))
    (Rules name declarations alphabet (tuple (gfor [rule _] expansions rule)) (tuple rewrites))))

(defn #^ list check-rule-count [#^ list forms]
  "Return `forms`, or raise an error if their count exceeds `MAX-REWRITES`: each yields a rewrite."
  (when (> (len forms) MAX-REWRITES)
    (fail f"There are {(len forms) :,} rules, and the limit is {MAX-REWRITES :,}."))
  forms)

(defn #^ ParsedRuleSet read-phoneme-rules [#^ list forms #^ ExpansionBudget budget]
  ;; Imported here because the first demo needs no phonology.
  (import touretzky.chunker.rules.phonemes [parse-phoneme-rules])
  (parse-phoneme-rules forms budget))
