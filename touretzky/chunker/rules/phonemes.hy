"Parse phonological rules, and expand them into rewrites over an alphabet of phonemes."

(import collections.abc [Iterator Sequence]
        pathlib [Path]
        touretzky.common.bits [Bits]
        touretzky.common.errors [TouretzkyError fail]
        touretzky.syntax.tokens [declaration? fail-rule tokenize]
        touretzky.phonology.grammar.declarations [Declaration attach-declaration flatten-names]
        touretzky.phonology.grammar.elements [EDGE EDGE-SEGMENT SEGMENTAL-FEATURES Choice
                                              FeatureBundle SegmentTest Terms read-segment
                                              tests-syllables? walk-bundles]
        touretzky.phonology.grammar.language [compile-language]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.phonology.grammar.variables [VariableValues bind-change compute-unit-weights
                                               enumerate-values get-feature-values
                                               list-required-places]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.features [matches-pattern?]
        touretzky.phonology.segments.mutation [change-segment]
        touretzky.phonology.segments.segment [Segment]
        touretzky.chunker.rules.alphabets [make-phoneme-alphabet]
        touretzky.chunker.rules.rewrites [CANDIDATE-STEPS Context ExpansionBudget ParsedRuleSet
                                          Rewrite check-width generate-bindings generate-rewrites])

;; For learn-level, whose rules do not come from a saved network.
(setv UNLIMITED-BUDGET (ExpansionBudget Inf))

(defn #^ ParsedRuleSet parse-phoneme-rules [#^ list forms #^ ExpansionBudget budget]
  "Parse the rules in `forms`, over the phonemes in their :alphabet declaration."
  (let [alphabet-form (next (gfor x (filter declaration? forms) :if (= (get x 0) :alphabet) x))
        tokens (lfor x (tokenize (cut alphabet-form 1 None) "") :if (!= x ",") x)
        declaration (Declaration "alphabet" tokens alphabet-form)
        language-forms (lfor x forms :if (is-not x alphabet-form) x)]
    (when (or (not tokens)
              (any (gfor form (filter declaration? language-forms)
                         (in (get form 0) [:alphabet :groups]))))
      (fail "Rules have one :groups or one :alphabet, such as (:alphabet p t k a i)."))
    (let [language (compile-language language-forms :_prefix "R" :_locate reject-chart-file)
          phonemes (with [(attach-declaration declaration)]
                     (read-distinct-phonemes (flatten-names tokens) language.chart))]
      #(#((str declaration) #* language.declarations)
        (make-phoneme-alphabet (dfor x phonemes (str x) x.bits))
        (lfor rule language.rules
              #(rule.parsed (expand-phoneme-rule rule language.chart phonemes budget)))))))

(defn #^ Path reject-chart-file [#^ str name]
  "Raise an error for the chart file `name`, so that loading a network opens no other file."
  (fail "A saved network is self-contained, so its rules cannot take their :features from a file."))

(defn #^ (get list Segment) read-distinct-phonemes [#^ (get list str) names #^ Chart chart]
  "Look up `names` in `chart`.  Raise an error if two different phonemes have equal feature bits."
  (let [#^ (get dict #(Bits Segment)) phonemes-by-bits {}]
    (for [name names
          :setv phoneme (read-segment name chart)]
      (when (!= (.setdefault phonemes-by-bits phoneme.bits phoneme) phoneme)
        (fail f"{(get phonemes-by-bits phoneme.bits)} and {name} have the same features.")))
    (list (.values phonemes-by-bits))))

(defn #^ (get Iterator Rewrite) expand-phoneme-rule
  [#^ CompiledRule rule #^ Chart chart #^ (get Sequence Segment) phonemes
   #^ ExpansionBudget [budget UNLIMITED-BUDGET]]
  "Yield the variable-free rewrites of `rule` over `phonemes`, which must include all its outputs."
  (let [name rule.parsed.name
        numbers (dfor [number phoneme] (enumerate phonemes 1) phoneme.bits number)
        target-phonemes (lfor x phonemes :if (!= x EDGE-SEGMENT) x)]
    (check-width name (measure-span rule))
    (when (and (not-in EDGE-SEGMENT phonemes) (in EDGE (walk-bundles (+ rule.left rule.right))))
      (fail-rule name "a string in the buffer has no edges, so # belongs in deflanguage."))
    (for [[values target bundle] (generate-rule-instances rule target-phonemes budget)
          [left right] (generate-environments rule values phonemes budget)]
      (.add-steps budget CANDIDATE-STEPS)
      (let [output (try (apply-bundle chart target bundle)
                        (except [error TouretzkyError] (fail-rule name (str error))))]
        (when (and output (not-in output.bits numbers))
          (fail-rule name
                     f"it changes {(or target "∅")} to {output}. Add {output} to the :alphabet."))
        (let [[target-number output-number] (gfor x [target output] (if x (get numbers x.bits) 0))]
          (yield :from (generate-rewrites name left [#(target-number output-number)] right)))))))

(defn #^ (| Segment None) apply-bundle
  [#^ Chart chart #^ (| Segment None) target #^ (| FeatureBundle None) change]
  "Return the result of applying `change` to `target`, or None for a deletion."
  (and change (change-segment chart target change.segment change.pattern)))

;; The values of a rule's variables, its target (None for an insertion), and its change.
(setv RuleInstance (get tuple #(VariableValues (| Segment None) (| FeatureBundle None))))

(defn #^ (get Iterator RuleInstance) generate-rule-instances
  [#^ CompiledRule rule #^ (get Sequence Segment) phonemes
   #^ ExpansionBudget [budget UNLIMITED-BUDGET]]
  "Yield an instance of `rule` for each variable binding and each matching target in `phonemes`."
  (gfor feature-values (enumerate-values rule (fn [] phonemes))
        bindings (generate-bindings rule.variable-sources phonemes)
        :setv values (+ feature-values
                        (tuple (gfor [name phoneme] (.items bindings)
                                     #(name (get-feature-values SEGMENTAL-FEATURES phoneme)))))
        [test change] rule.cases
        :do (.add-steps budget (+ CANDIDATE-STEPS (count-tests test phonemes)))
        :setv source (when (and change change.segment-variable-names)
                       (get bindings (get change.segment-variable-names 0)))
        target (if test (lfor x phonemes :if (matches-test? x test values) x) [None])
        #(values target (bind-change change feature-values source))))

(defn #^ int count-tests [#^ object term #^ (get Sequence Segment) phonemes]
  "Return the number of comparisons that matching `term` against all `phonemes` can take."
  (if (isinstance term SegmentTest) (* (len term.bundles) (len phonemes)) 0))

(defn #^ bool matches-test? [#^ Segment phoneme #^ SegmentTest test #^ VariableValues values]
  (any (gfor bundle test.bundles
             :if (all (gfor x (list-required-places bundle values) (.match-segment x phoneme)))
             weights (compute-unit-weights #(bundle) values)
             (matches-pattern? phoneme.bits weights))))

(defn #^ (get Iterator (get tuple #(Context Context))) generate-environments
  [#^ CompiledRule rule #^ VariableValues values #^ (get Sequence Segment) phonemes
   #^ ExpansionBudget budget]
  "Yield each (left, right) pair of contexts of `rule` over `phonemes`, given variable `values`."
  (defn #^ (get Iterator Context) expand-terms [#^ Terms terms]
    (.add-steps budget (+ 1 (if terms (count-tests (get terms 0) phonemes) 0)))
    (match terms
      [] (yield #())
      [(Choice options) #* rest]
        (for [option options] (yield :from (expand-terms #(#* option #* rest))))
      [(SegmentTest bundles) #* rest]
        (when (setx members (frozenset (gfor [number phoneme] (enumerate phonemes 1)
                                             :if (matches-test? phoneme (SegmentTest bundles)
                                                                values)
                                             number)))
          (yield :from (gfor suffix (expand-terms (tuple rest)) #(members #* suffix))))))
  (gfor left (expand-terms rule.left) right (expand-terms rule.right) #(left right)))

(defn #^ int measure-span [#^ CompiledRule rule]
  "Return the window width that `rule` needs, including the segment that an insertion follows."
  (defn #^ int compute-max-length [#^ Terms terms]
    (sum (gfor term terms
               (cond (isinstance term SegmentTest) 1
                     (isinstance term Choice) (max (map compute-max-length term.options))
                     True (fail-rule rule.parsed.name
                                     "a window of segments cannot contain + or a repetition.")))))
  (for [extension rule.extensions]
    (fail-rule rule.parsed.name f"a network's rule cannot have {extension}."))
  (when (or rule.branches
            (tests-syllables? [#* rule.left #* rule.right
                               #* (filter None [rule.tier #* (gfor [test _] rule.cases test)])]))
    (fail-rule rule.parsed.name "a network's rule changes one segment, and cannot test syllables."))
  (+ (max 1 (+ (compute-max-length rule.left) (bool rule.parsed.target)))
     (compute-max-length rule.right)))
