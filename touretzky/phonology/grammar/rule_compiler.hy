"Validation and compilation of one phonological rule. Lakoff calls such rules constraints."

(import collections.abc [Iterable]
        dataclasses [dataclass replace]
        functools [cached-property]
        typing [NamedTuple]
        touretzky.common.errors [TouretzkyError fail suggest-name]
        touretzky.syntax.rule-parser [Cluster Rule]
        touretzky.syntax.tokens [NULLS Element fail-rule make-sequence]
        touretzky.phonology.grammar.attachment [remove-diacritics]
        touretzky.phonology.grammar.branches [MAX-BRANCHES expand-branches list-members]
        touretzky.phonology.grammar.compounds [ElementTraits compound? decompose-rule list-segments
                                               make-target-matcher]
        touretzky.phonology.grammar.element-parser [ElementParser]
        touretzky.phonology.grammar.elements [Classes FeatureBundle SegmentTest Term Terms Variable
                                              read-term read-test walk-bundles]
        touretzky.phonology.grammar.exception-matchers [generate-exception-matchers]
        touretzky.phonology.grammar.stress [Environment RankedEnvironments add-implicit-destressing
                                            get-bundle-value rank-environments]
        touretzky.phonology.grammar.word-edges [crosses-words? mark-inner-edges]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.features [list-specified-features])

(defclass Branch [NamedTuple]
  "One alternative of a rule, whose target is `width` segments long.

  `parts` are one-segment rules, each with its offset from the start of the target. An `identity`
  branch changes nothing: its part only finds matches, which exclude those of other branches."
  (#^ int width)
  (#^ (get tuple #((get tuple #(int "CompiledRule")) ...)) parts)
  (#^ bool identity)

  (defn #^ "Branch" assign-level [self #^ (| str None) level]
    (._replace self :parts (tuple (gfor [offset part] self.parts
                                        #(offset (.assign-level part level)))))))

(defclass [(dataclass :frozen True :eq False)] CompiledRule []
  "The compiled form of the rule `parsed`.

  `cases` are (target, change) pairs that apply between `left` and `right`. A rule that changes
  several segments, or has `Rule.extensions`, has only `branches`: exceptions, then longest first."
  (#^ Rule parsed)
  (#^ (get tuple #((get tuple #((| SegmentTest None) (| FeatureBundle None))) ...)) cases)
  (#^ Terms left)
  (#^ Terms right)
  (#^ (| SegmentTest None) tier)
  (#^ (get tuple #(Variable ...)) variables)
  (#^ RankedEnvironments ranked-environments)
  (setv #^ (get tuple #(Branch ...)) branches #())

  (defn [property] #^ bool is-insertion [self]
    (or (not self.parsed.target)
        (any (gfor branch self.branches [_ part] branch.parts part.is-insertion))))

  (defn [property] #^ bool spans-words [self]
    "Whether the rule reads beyond the edge of its target's word."
    (or (crosses-words? (+ self.left self.right))
        (any (gfor branch self.branches [_ part] branch.parts part.spans-words))))

  (defn [property] #^ (get list str) extensions [self]
    "The names of the rule's properties that only a language's rules can have."
    (+ (* ["an environment across words"] self.spans-words) self.parsed.extensions))

  (defn [property] #^ SegmentTest trigger [self]
    "The test for the trigger of a clustering rule."
    (next (gfor term (+ self.left self.right) :if (isinstance term SegmentTest) term)))

  (defn [cached-property] #^ (get dict #(str (| SegmentTest None))) variable-sources [self]
    "For each segment variable such as ?x, the first test that always binds it."
    (let [targets (lfor [target _] self.cases :if (= (len self.cases) 1) target)]
      (dfor variable self.variables
            :if variable.segmental?
            variable.name (next (gfor term [#* targets #* self.left #* self.right]
                                      :if (and (isinstance term SegmentTest) (binds? term variable))
                                      term)
                                None))))

  (defn #^ "CompiledRule" assign-level [self #^ (| str None) level]
    "Return a copy of this rule that is assigned to `level`, and iterates only if that does."
    (replace self :parsed (replace self.parsed :level level :iterate False
                                   :right-to-left (and self.parsed.right-to-left
                                                       (in level ["p" "f"])))
             :branches (tuple (gfor branch self.branches (.assign-level branch level))))))

(defn #^ CompiledRule compile-rule [#^ Rule rule #^ Chart chart #^ Classes classes #^ Classes tiers]
  "Compile `rule` for a language with the given `chart`, `classes` and `tiers`."
  (try
    (when rule.cluster
      (return (compile-cluster-rule rule rule.cluster chart classes tiers)))
    (when (and rule.tier (not-in rule.tier tiers))
      (fail f"there is no tier {rule.tier}."
            (or (suggest-name rule.tier tiers) f" Declare (:tier {rule.tier} V).")))
    (let [tier (.get tiers (or rule.tier ""))]
      (if (or rule.extensions (compound? rule))
          (compile-branching-rule rule chart classes tier)
          (compile-simple-rule rule chart classes tier (not chart.tonal))))
    (except [error TouretzkyError]
      (fail-rule rule.name (str error)))))

(defn #^ CompiledRule compile-simple-rule
  [#^ Rule rule #^ Chart chart #^ Classes classes #^ (| SegmentTest None) tier
   #^ bool longest-match?]
  "Compile `rule`, which changes one segment.

  If `longest-match?` is true, a stress rule applies only its longest matching expansion."
  (let [[left right] (gfor [side direction] [#(rule.left -1) #(rule.right 1)]
                           (mark-inner-edges (tuple (gfor x side (read-term x chart classes)))
                                             direction))
        cases (read-cases (replace rule :change (remove-diacritics rule.target rule.change))
                          chart classes)]
    (when (and tier (not rule.target))
      (fail "a rule on a tier cannot insert, since the position would be ambiguous."))
    (CompiledRule rule cases left right tier (collect-variables cases (+ left right))
                  (if longest-match?
                      (rank-environments cases left right)
                      [[(Environment left right)]]))))

(defn #^ CompiledRule compile-cluster-rule
  [#^ Rule rule #^ Cluster cluster #^ Chart chart #^ Classes classes #^ Classes tiers]
  "Compile `rule`, whose trigger, element and change are one segment each."
  (let [tier (or (.get tiers (str cluster.tier))
                 (read-test (make-sequence (.parse-sequence (ElementParser chart classes)
                                                            [cluster.tier]))
                            chart classes))]
    (for [element (+ rule.left rule.right)]
      (read-test element chart classes))
    (let [compiled (compile-simple-rule rule chart classes tier False)]
      (when (or compiled.variable-sources (any (gfor bundle tier.bundles bundle.variables)))
        (fail "a cluster's tier cannot have a variable, nor can any part have one such as ?x."))
      compiled)))

(defn #^ CompiledRule compile-branching-rule
  [#^ Rule rule #^ Chart chart #^ Classes classes #^ (| SegmentTest None) tier]
  "Compile `rule` into a branch for each of its targets in each environment and exception."
  (when (and rule.extensions
             (> (* (len (expand-branches rule)) (+ (len rule.contexts) (len rule.exceptions)))
                MAX-BRANCHES))
    (fail f"its sets and environments expand to more than {MAX-BRANCHES} alternatives."))
  (let [branches (lfor context rule.contexts
                       branch (compile-branches (.select-context rule context) chart classes tier)
                       branch)
        exceptions (lfor [offset matcher] (generate-exception-matchers rule chart)
                         :setv part (compile-simple-rule matcher chart classes tier False)
                         (Branch 1 #(#(offset part)) True))]
    (when (all (gfor branch branches branch.identity))
      (fail "it changes nothing."))
    (when exceptions
      (for [name (- (& (find-variable-names branches) (find-variable-names exceptions))
                    (sfor x (list-variables (gfor y (list-segments rule.target)
                                                  :if (not-in y NULLS)
                                                  (read-term y chart classes)))
                          x.name))]
        (fail f"an exception can share the variable {name} only with the target.")))
    (CompiledRule rule #() #() #() tier #() []
                  #(#* exceptions #* (sorted branches :key (fn [branch] (- branch.width)))))))

(defn #^ (get set str) find-variable-names [#^ (get Iterable Branch) branches]
  (sfor branch branches [_ part] branch.parts variable part.variables variable.name))

(defn #^ (get list Branch) compile-branches
  [#^ Rule rule #^ Chart chart #^ Classes classes #^ (| SegmentTest None) tier]
  "Compile `rule`, which has one environment and may change several segments, into branches."
  (defn #^ ElementTraits classify-element [#^ Element element]
    (let [bundles (. (read-test element chart classes) bundles)]
      (ElementTraits (all (map whole-segment? bundles))
                     (all (gfor bundle bundles (= (get-bundle-value bundle "syllabic") 1)))
                     (frozenset (gfor bundle bundles
                                      feature (list-specified-features bundle.pattern)
                                      feature)))))
  (defn #^ Branch compile-branch [#^ Rule branch]
    (let [parts (list (decompose-rule branch classify-element classes))
          width (sum (gfor x (list-segments branch.target) (not-in x NULLS)))]
      (Branch (max width 1)
              (tuple (gfor [offset part] (or parts [(make-target-matcher branch)])
                           #(offset (compile-simple-rule part chart classes tier False))))
              (not parts))))
  (if (compound? rule)
      (lfor x (expand-branches rule) :if (or x.target x.change) (compile-branch x))
      [(Branch 1 #(#(0 (compile-simple-rule rule chart classes tier (not chart.tonal)))) False)]))

(defn #^ tuple read-cases [#^ Rule rule #^ Chart chart #^ Classes classes]
  "Return the (target, change) pairs of `rule`. The members of two sets are paired in order."
  (let [changes (read-changes rule chart classes)
        target (if rule.target (read-test rule.target chart classes) None)
        targets (if (and target (> (len changes) 1))
                    (lfor bundle target.bundles (SegmentTest #(bundle)))
                    [target])]
    (when (!= (len targets) (len changes))
      (fail "its sets are of unequal size: "
            f"{(len targets)} before the arrow and {(len changes)} after."))
    (when (not (or target (all (map whole-segment? changes))))
      (fail "an insertion must name its segment, or copy one with ?x."))
    (tuple (gfor [old new] (zip targets changes :strict True)
                 #(old (add-implicit-destressing old new))))))

(defn #^ (get list (| FeatureBundle None)) read-changes
  [#^ Rule rule #^ Chart chart #^ Classes classes]
  "Return the change of `rule`, or each member if it is a set. None denotes deletion."
  (lfor change (list-members (or rule.change "∅"))
        (if (in change NULLS) None (read-change change chart classes))))

(defn #^ bool whole-segment? [#^ (| FeatureBundle None) change]
  "Return whether `change` is a literal segment or a segment variable."
  (bool (and change (or change.segment change.segment-variable-names))))

(defn #^ FeatureBundle read-change [#^ Element element #^ Chart chart #^ Classes classes]
  (let [test (read-test element chart classes)
        bundles test.bundles]
    (when (and (> (len bundles) 1) (not test.is-natural-class))
      (fail f"{element} has several alternatives, but a change must have one."))
    (when (. bundles [0] roles)
      (fail f"{element} cannot be a change, since syllables follow from the segments."))
    (get bundles 0)))

(defn #^ (get list Variable) list-variables [#^ (get Iterable Term) terms]
  (lfor bundle (walk-bundles terms) variable bundle.variables variable))

(defn #^ (get tuple #(Variable ...)) collect-variables [#^ tuple cases #^ Terms environment]
  "Return the variables in `cases` and `environment`. Raise an error if a change has an unbound
  one."
  (let [matched (list-variables [#* (gfor [target _] cases :if target target) #* environment])
        sizes (dfor x matched x.name (len x.features))]
    (for [[target change] cases
          variable [#* matched #* (if change change.variables [])]]
      (when (and change (in variable change.variables)
                 (not (any (gfor term [target #* environment] (binds? term variable)))))
        (fail f"{variable.name} has no value to copy: "
              "it must be matched in the target or environment."))
      (when (!= (get sizes variable.name) (len variable.features))
        (fail f"{variable.name} cannot stand both for a place and for one feature.")))
    (when (> (sum (gfor size (.values sizes) (> size 1))) 2)
      (fail "it has too many variables: at most two can stand for a segment or a place."))
    (tuple (.values (dfor x matched x.name x)))))

(defn #^ bool binds? [#^ (| Term None) term #^ Variable variable]
  "Return whether every match of `term` binds `variable`."
  (and (isinstance term SegmentTest)
       (all (gfor bundle term.bundles (in variable.name (gfor x bundle.variables x.name))))))
