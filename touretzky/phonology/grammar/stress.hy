"Two conventions for stress rules: the longest expansion applies, and á -> a removes stress."

(import collections.abc [Iterator]
        itertools [groupby islice product]
        typing [NamedTuple]
        touretzky.common.bits [mutate-bits]
        touretzky.common.errors [fail]
        touretzky.phonology.grammar.elements [EDGE Boundary Choice FeatureBundle SegmentTest Term
                                              Terms walk-bundles]
        touretzky.phonology.segments.features [ACCENT-FEATURES get-value make-pattern])

(setv MAX-EXPANSIONS 256)

(defclass Environment [NamedTuple]
  "The `left` and `right` contexts of a target."
  (#^ Terms left)
  (#^ Terms right))

;; Groups of environments in priority order. Only the first group that matches in a word applies.
(setv RankedEnvironments (get list (get list Environment)))

(defn #^ RankedEnvironments rank-environments [#^ tuple cases #^ Terms left #^ Terms right]
  "Return the environment `left` _ `right`, expanded and ranked if `cases` assign stress by counting
  vowels."
  (if (and (all (gfor case cases (assigns-stress? #* case)))
           (any (map counts-vowels? [left right])))
      (rank-expansions left right)
      [[(Environment left right)]]))

(defn #^ bool assigns-stress? [#^ (| SegmentTest None) target #^ (| FeatureBundle None) change]
  "Return whether `change` assigns primary stress to a `target` that may lack it."
  (bool (and target change (= (get-bundle-value change "stress") 1)
             (not (all (gfor old target.bundles (= (get-bundle-value old "stress") 1)))))))

(defn #^ bool counts-vowels? [#^ Terms side]
  "Return whether the context `side` has both a boundary and an optional vowel."
  (and (or (any (gfor bundle (walk-bundles side) (= bundle.pattern EDGE.pattern)))
           (any (gfor term side (isinstance term Boundary))))
       (any (gfor bundle (walk-bundles (filter optional? side))
                  (>= (get-bundle-value bundle "syllabic") 0)))))

(defn #^ bool optional? [#^ Term term]
  (and (isinstance term Choice) (in #() term.options)))

(defn #^ RankedEnvironments rank-expansions [#^ Terms left #^ Terms right]
  "Return the expansions of the optional terms in `left` and `right`, grouped by decreasing length."
  (let [sides (gfor side [left right] (islice (expand-optional-terms side) (+ MAX-EXPANSIONS 1)))
        environments (lfor pair (product #* sides) (Environment #* pair))
        sort-key (fn [environment] (- (len (+ #* environment))))]
    (when (> (len environments) MAX-EXPANSIONS)
      (fail f"its optional parts expand to more than {MAX-EXPANSIONS} rules."))
    (lfor [_ rank] (groupby (sorted (dict.fromkeys environments) :key sort-key) sort-key)
          (list rank))))

(defn #^ (get Iterator Terms) expand-optional-terms [#^ Terms terms]
  "Yield `terms` with and without each optional term. Other terms are left unexpanded."
  (for [[index term] (enumerate terms)
        :if (and (isinstance term Choice) (optional? term))]
    (for [option term.options
          suffix (expand-optional-terms (+ option (cut terms (+ index 1) None)))]
      (yield (+ (cut terms index) suffix)))
    (return))
  (yield terms))

(defn #^ (| FeatureBundle None) add-implicit-destressing
  [#^ (| SegmentTest None) target #^ (| FeatureBundle None) change]
  "Return `change`, extended to remove stress if it is the unstressed form of a vowel in `target`."
  (let [unstressed (make-pattern (gfor feature ACCENT-FEATURES #(feature -1)))]
    (if (and target change change.segment
             (= change (FeatureBundle :segment change.segment.unstressed))
             (any (gfor old target.bundles
                        (and old.segment (= old.segment.unstressed.bits change.segment.bits)
                             (in 1 (gfor x ACCENT-FEATURES (get-bundle-value old x)))))))
        (._replace change :pattern unstressed)
        change)))

(defn #^ int get-bundle-value [#^ FeatureBundle bundle #^ str feature]
  "Return the value of `feature` in `bundle`: 1, -1, or 0 if it is unspecified."
  (get-value (if bundle.segment (mutate-bits bundle.segment.bits bundle.pattern) bundle.pattern)
             feature))
