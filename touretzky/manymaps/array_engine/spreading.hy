"Rightward spreading, such as vowel harmony, in one scan of a long list of words.

If rules only mutate, and read only the previous segment of a tier, then each segment's result
depends on that segment and on the previous result.  The engine derives each such pair once, as a
word of two segments, and the scan looks the pairs up."

(import collections.abc [Sequence]
        dataclasses [replace]
        functools [lru-cache]
        numpy :as np
        touretzky.common.arrays [Array find-set-indexes sort-unique]
        touretzky.phonology.grammar.elements [Repeat SegmentTest]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.manymaps.array-engine.deriv-buffers [DerivBuffer Pass]
        touretzky.manymaps.array-engine.engine [ARRAY-ENGINE]
        touretzky.manymaps.array-engine.levels [Level Words]
        touretzky.manymaps.array-engine.rule-modules [EMPTY-BINDINGS match-segment-test]
        touretzky.manymaps.array-engine.symbol-table [EDGE NULL SymbolTable]
        touretzky.manymaps.derivation [fire-until-stable]
        touretzky.manymaps.engine [Engine])

(setv MIN-WORD-COUNT 2000  ; with fewer words, deriving the pairs costs more than it saves
      ID-COUNT 256)        ; the segment IDs that a pair table covers

(defclass NotSpreading [Exception]
  "The rules' results on some words do not follow from pairs of segments.")

(defn #^ DerivBuffer spread-until-stable
  [#^ Engine engine #^ (get Sequence CompiledRule) rules #^ DerivBuffer deriv]
  "Return what fire-until-stable does, by one scan if `rules` only spread.

  The buffer's last pass then names the rules that fired, but not their positions."
  (when (and (>= (len deriv.is-changed) MIN-WORD-COUNT) (not deriv.failures.causes)
             (not deriv.words.annotations.exemptions)
             (all (map spreading-rule? rules))
             (= 1 (len (sfor rule rules #(rule.tier (cut rule.left 1 None))))))
    (try
      (return (.scan-words (get-pair-table (tuple rules) deriv.words.symbol-table) deriv))
      (except [NotSpreading])))
  (fire-until-stable engine rules deriv))

(defn #^ bool spreading-rule? [#^ CompiledRule rule]
  "Return whether `rule` is a mutation in the environment X _ or X Y0 _, with no syllable roles."
  (and (isinstance rule CompiledRule)
       (not (or rule.parsed.cluster rule.extensions rule.branches rule.right))
       (= (lfor rank rule.ranked-environments (len rank)) [1])
       (all (gfor [target change] rule.cases (and target change)))
       (in (lfor term rule.left (if (isinstance term Repeat) (len term.terms) (type term)))
           [[SegmentTest] [SegmentTest 1]])
       (all (gfor test [#* (list-tests rule) #* (list-skipped-tests rule)
                        #* (filter None [rule.tier])]
                  (and (isinstance test SegmentTest)
                       (not (any (gfor bundle test.bundles bundle.roles))))))
       (not (any (gfor test (list-skipped-tests rule) bundle test.bundles bundle.variables)))))

(defn #^ list list-tests [#^ CompiledRule rule]
  "Return the tests for the trigger and the targets of `rule`."
  [(get rule.left 0) #* (gfor [target _] rule.cases target)])

(defn #^ list list-skipped-tests [#^ CompiledRule rule]
  "Return the test Y of the environment X Y0 _, in a list that is empty if `rule` has none."
  (lfor term rule.left :if (isinstance term Repeat) #* term.terms))

(defclass PairTable []
  "The results of `rules` for pairs of segments, by the key previous * ID-COUNT + current."

  (defn #^ None __init__ [self #^ (get tuple #(CompiledRule ...)) rules #^ SymbolTable symbol-table]
    (setv self.rules rules
          self.symbol-table symbol-table
          self.results (np.full (* ID-COUNT ID-COUNT) NULL np.int16)
          ;; The requests of each rule, with the keys of the pairs in place of word indexes.
          #^ Pass self.requests #()))

  (defn #^ DerivBuffer scan-words [self #^ DerivBuffer deriv]
    "Return `deriv` with the result of each segment, computed for all words from left to right."
    (let [level (.map-level deriv)
          [columns segments] (.take-rows level.rows (find-set-indexes (.find-tier-rows self level)))
          used-keys (np.zeros (len self.results) bool)]
      (setv rows (cut (find-set-indexes (= segments EDGE)) -1))
      (while (len (setx rows (.compress (setx rows (+ rows 1)) (!= (.take segments rows) EDGE))))
        (let [keys (+ (* (.astype (.take segments (- rows 1)) np.intp) ID-COUNT)
                      (.take segments rows))]
          (setv (get segments rows) (.get-results self keys)
                (get used-keys keys) True)))
      (let [output (.copy deriv.columns)
            fired (tuple (gfor request self.requests
                               :if (.any (.take used-keys request.positions.words))
                               (.filter-positions request (< request.positions.words 0))))]
        (setv (get output columns) segments)
        (replace deriv :columns output :passes (+ deriv.passes (* #(fired) (bool fired)))))))

  (defn #^ Array find-tier-rows [self #^ Level level]
    "Return a mask of the rows of `level` that the rules read: those on their tier and not skipped."
    (let [find-rows (fn [test] (np.equal (match-segment-test test level EMPTY-BINDINGS) 0))
          rule (get self.rules 0)]
      (when (> (len self.symbol-table.segments) ID-COUNT)
        (raise NotSpreading))
      (setv visible (if rule.tier (find-rows rule.tier) (np.ones (len level.segments) bool)))
      (for [skipped (map find-rows (list-skipped-tests rule))]
        (when (any (gfor x self.rules test (list-tests x)
                         (.any (& skipped (find-rows (remove-variables test))))))
          (raise NotSpreading))
        (&= visible (bnot skipped)))
      (| visible (= level.segments EDGE))))

  (defn #^ Array get-results [self #^ Array keys]
    (when (not (.all (setx results (.take self.results keys))))
      (.derive-pairs self (sort-unique (get keys (= results NULL))))
      (return (.take self.results keys)))
    results)

  (defn #^ None derive-pairs [self #^ Array keys]
    "Store the results for `keys`.  Raise NotSpreading unless only the current segments change."
    (let [[previous current] (np.divmod keys ID-COUNT)
          slots (.ravel (np.column-stack [(np.full-like keys EDGE) previous current]))
          ;; A pair that starts with # has no second #.
          kept (.ravel (np.column-stack [(!= previous EDGE) (>= keys 0) (>= keys 0)]))
          segments (.astype (np.append (get slots kept) EDGE) np.int16)
          words (Words self.symbol-table segments (np.zeros-like segments))
          deriv (fire-until-stable ARRAY-ENGINE self.rules (DerivBuffer.create-empty words))
          ends (cut words.edges 1 None)]
      (when (or deriv.failures.causes
                (not (np.array-equal (.take deriv.output.segments (- ends 2)) previous))
                (not (.all (.find-tier-rows self (.map-level deriv)))))
        (raise NotSpreading))
      (setv (get self.results keys) (.take deriv.output.segments (- ends 1)))
      (+= self.requests
          (tuple (gfor requests deriv.passes request requests
                       :setv pair-keys (.take keys request.positions.words)
                       (.replace-positions request :words pair-keys)))))))

(setv get-pair-table ((lru-cache 16) PairTable))

(defn #^ SegmentTest remove-variables [#^ SegmentTest test]
  "Return a test that matches whatever `test` does for any values of its variables."
  (SegmentTest (tuple (gfor bundle test.bundles (._replace bundle :variables #())))))
