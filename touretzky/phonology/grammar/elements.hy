"Compilation of rule elements into terms: feature tests, alternatives, repetitions and boundaries."

(import re
        collections.abc [Iterable Iterator Sequence]
        dataclasses [dataclass]
        functools [reduce]
        itertools [product starmap]
        typing [NamedTuple]
        touretzky.common.bits [Bits mutate-bits overlay-patterns]
        touretzky.common.errors [TouretzkyError fail]
        touretzky.syntax.tokens [Element Group sequence?]
        touretzky.phonology.grammar.diagnostics [describe-unknown-segment]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.feature-names [SYLLABLE-ROLES find-features-and-classes
                                                    resolve-feature short-name?]
        touretzky.phonology.segments.features [ACCENT-FEATURES DISTINCTIVE-FEATURES EMPTY-PATTERN
                                               PLACE-FEATURES SIGNS list-conflicts make-pattern
                                               parse-pattern]
        touretzky.phonology.segments.natural-classes [NATURAL-CLASSES find-natural-classes
                                                      list-class-matrices]
        touretzky.phonology.segments.segment [Segment])

(setv SEGMENTAL-FEATURES (tuple (gfor x DISTINCTIVE-FEATURES :if (not-in x ACCENT-FEATURES) x))
      FEATURE-PATTERN (re.compile r"([-+−–]?|0(?![αβγδ]))([αβγδ]?)([A-Za-z][-\w.]*)")
      VALUE-PREFIXES "-+−–αβγδ"
      MAX-BUNDLES 1000)

(defclass Variable [NamedTuple]
  "A variable over the values of `features`, shared by all occurrences of `name`.

  A `sign` of -1 negates the values."
  (#^ str name)
  (#^ (get tuple #(str ...)) features)
  (setv #^ int sign 1)

  (defn [property] #^ bool segmental? [self]
    "Return whether the variable denotes a whole segment, as ?x does."
    (= self.features SEGMENTAL-FEATURES)))

(defclass FeatureBundle [NamedTuple]
  "A conjunction of conditions on one segment.

  It has a feature `pattern`, `variables`, an optional literal `segment`, and syllable `roles`, each
  with whether it must be present."
  (setv #^ Bits pattern EMPTY-PATTERN
        #^ (get tuple #(Variable ...)) variables #()
        #^ (| Segment None) segment None
        #^ (get tuple #((get tuple #(str bool)) ...)) roles #())

  (defn [property] #^ (get list str) segment-variable-names [self]
    "The names of the variables that denote whole segments."
    (lfor variable self.variables :if variable.segmental? variable.name)))

(defclass [(dataclass :frozen True)] SegmentTest []
  "A test for one segment that matches any of `bundles`.

  If `is-natural-class` is true, the first bundle is the prototype, which a change uses."
  (#^ (get tuple #(FeatureBundle ...)) bundles)
  (setv #^ bool is-natural-class False))

(defclass [(dataclass :frozen True)] Choice []
  "An alternation that matches any of the term sequences in `options`."
  (#^ (get tuple #("Terms" ...)) options))

(defclass [(dataclass :frozen True)] Repeat []
  "Zero or more repetitions of the sequence `terms`."
  (#^ "Terms" terms))

(defclass [(dataclass :frozen True)] Boundary []
  "A syllable boundary or a morpheme boundary."
  (setv #^ bool is-syllable-boundary False))

(setv Term (| SegmentTest Choice Repeat Boundary)
      Terms (get tuple #(Term ...))
      EDGE (FeatureBundle (make-pattern [#("edge" 1)]))
      EDGE-SEGMENT (Segment "#" (mutate-bits EMPTY-PATTERN EDGE.pattern))
      Classes (get dict #(str SegmentTest))
      BUILT-IN-CLASSES {"V" ["+syllabic"]
                        "C" ["-syllabic"]
                        "N" ["+nasal +consonantal"]
                        "G" (get NATURAL-CLASSES "glide")
                        "L" (get NATURAL-CLASSES "liquid")})

(defn #^ Classes make-built-in-classes [#^ Chart chart]
  "Return the classes V and C, and those of N, G and L that are not segments of `chart`."
  (dfor [name matrices] (.items BUILT-IN-CLASSES)
        :if (or (in name "VC") (not (.read chart name)))
        name (parse-matrix-union matrices)))

(defn #^ SegmentTest parse-matrix-union [#^ (get Iterable str) matrices]
  (SegmentTest (tuple (gfor text matrices (FeatureBundle (parse-pattern text))))))

(defn #^ SegmentTest make-role-test [#^ str role #^ bool [present? True]]
  "Return a test for a segment that has the syllable `role`, or lacks it if `present?` is false."
  (SegmentTest #((FeatureBundle (parse-pattern "-edge") :roles #(#(role present?))))))

(defn #^ Term read-term [#^ Element element #^ Chart chart #^ Classes classes]
  "Compile `element` of an environment into a term."
  (let [read-member (fn [x] (read-term x chart classes))]
    (match element
      "#" (SegmentTest #(EDGE))
      "+" (Boundary)
      "$" (Boundary :is-syllable-boundary True)
      (Group "[]" members) (reduce intersect-tests (read-matrix members chart classes))
      (Group "{}" members)
        (make-union (list (map read-member (check-set-members members classes))))
      (Group " " members) (Choice #((tuple (map read-member members))))
      (Group "?" members) (Choice #(#() (tuple (map read-member members))))
      (Group "*" members) (make-repetition element (tuple (map read-member members)))
      name (let [repetition-match (re.fullmatch "(.+)[0₀]" (str name))]
             (if (and repetition-match (not-in name classes))
                 (make-repetition element #((read-member (get repetition-match 1))))
                 (read-name (str name) chart classes))))))

(defn #^ tuple check-set-members [#^ tuple members #^ Classes classes]
  "Return the `members` of a set. Raise an error if one of `classes` occurs twice, as in {C C #}."
  (for [name classes :if (> (.count members name) 1)]
    (fail f"its braces have {name} twice. Put commas between the alternatives: {{C C, #}}."))
  members)

(defn #^ bool valid-element? [#^ str name #^ Chart chart #^ Classes classes]
  "Return whether `name` is exactly one element, given `chart` and `classes`."
  (try
    (bool (read-term name chart classes))
    (except [TouretzkyError] False)))

(defn #^ SegmentTest read-test [#^ Element element #^ Chart chart #^ Classes classes]
  "Compile `element` into a test. Raise an error unless it denotes exactly one segment."
  (let [term (read-term element chart classes)]
    (when (and (isinstance term SegmentTest) (not-in EDGE term.bundles))
      (return term))
    (fail f"{element} does not stand for one segment, as it must here."
          (cond (isinstance term Repeat) " To skip consonants, put the rule on a tier."
                (and (isinstance element Group) (any (map sequence? element.members)))
                  (+ f" {(next (filter sequence? element.members))} is a sequence: where braces "
                     "have commas, only the commas separate alternatives.")
                True ""))))

(defn #^ SegmentTest read-name [#^ str name #^ Chart chart #^ Classes classes]
  "Return the test for the class, variable or segment `name`."
  (cond (in name classes) (get classes name)
        (re.fullmatch r"\?[A-Za-z]\w*" name)
          (SegmentTest #((make-variable-bundle name SEGMENTAL-FEATURES)))
        True (SegmentTest #((FeatureBundle :segment (read-segment name chart classes))))))

(defn #^ FeatureBundle make-variable-bundle
  [#^ str name #^ (get tuple #(str ...)) features #^ int [sign 1]]
  "Return a bundle that has only the variable `name`, over `features`."
  (FeatureBundle :variables #((Variable name features sign))))

(defn #^ Segment read-segment [#^ str name #^ Chart chart #^ (get Iterable str) [classes #()]]
  "Return the segment of `chart` that is spelt `name`, or raise an error."
  (or (.read chart name) (fail (describe-unknown-segment name chart classes))))

(defn #^ (get Iterator SegmentTest) read-matrix
  [#^ (get Iterable Element) members #^ Chart chart #^ Classes classes]
  "Yield a test for each feature or element in `members`, the contents of a matrix."
  (let [remaining (lfor x members :if (!= x ",") x)
        in-matrix? (> (len remaining) 1)]
    (while remaining
      (let [member (.pop remaining 0)
            text (str member)]
        (while (and remaining (continues-feature? text (get remaining 0) chart))
          (+= text (* "-" (bool (.lstrip text VALUE-PREFIXES))) (str (.pop remaining 0))))
        (let [feature-match (.fullmatch FEATURE-PATTERN text)]
          (yield (if (and feature-match (or (get feature-match 1) (get feature-match 2)
                                            (bare-feature? text chart classes in-matrix?)))
                     (make-feature-test chart classes #* (.groups feature-match))
                     (read-test member chart classes))))))))

(defn #^ bool continues-feature? [#^ str text #^ Element token #^ Chart chart]
  "Return whether `token` continues the feature that starts with `text`, as in [+ spread glottis]."
  (let [name f"{(.lstrip text VALUE-PREFIXES)}-{token}"]
    (bool (or (re.fullmatch r"[-+−–]?[αβγδ]|[-+−–]" text)
              (and (isinstance token str) (> (len token) 1) (find-features-and-classes name))
              (in (.lower name) chart.custom-features)))))

(defn #^ bool bare-feature? [#^ str name #^ Chart chart #^ Classes classes #^ bool in-matrix?]
  "Return whether the unsigned `name` is a feature, as in [nasal].

  A two-letter name such as hi is a feature only if `in-matrix?`, that is, with other members."
  (and (not-in name classes) (not (.read chart name))
       (or (in (.lower name) chart.custom-features)
           (if (> (len name) 2)
               (bool (find-features-and-classes name))
               (and in-matrix? (short-name? name))))))

(defn #^ SegmentTest make-feature-test
  [#^ Chart chart #^ Classes classes #^ str sign #^ str variable #^ str name]
  "Return the test for the feature or natural class `name`, prefixed by `sign` and `variable`."
  (let [place? (and variable (= (.lower name) "place"))
        [feature polarity] (if place?
                               #("place" 1)
                               (resolve-feature name chart.custom-features))
        value (* polarity (.get SIGNS sign 1))]
    (cond (and (or (in feature SYLLABLE-ROLES) (= [feature] (find-natural-classes name)))
               (or variable (not value)))
            (fail f"{feature} takes only + or -.")
          (in feature SYLLABLE-ROLES) (make-role-test feature (> value 0))
          (= [feature] (find-natural-classes name))
            (if (in name classes)
                (if (> value 0)
                    (get classes name)
                    (fail f"{name} is a declared class, which has no minus value."))
                (SegmentTest (. (parse-matrix-union (list-class-matrices feature value)) bundles)
                             :is-natural-class (> value 0)))
          (not variable) (SegmentTest #((FeatureBundle (make-pattern [#(feature value)]))))
          (and place? (< value 1)) (fail "a place has no opposite.")
          True (let [features (if place? PLACE-FEATURES #(feature))]
                 (SegmentTest #((make-variable-bundle variable features value)))))))

(defn #^ SegmentTest intersect-tests [#^ SegmentTest first #^ SegmentTest second]
  "Return the test for a segment that passes both `first` and `second`."
  (when (> (* (len first.bundles) (len second.bundles)) MAX-BUNDLES)
    (fail f"its brackets expand to more than {MAX-BUNDLES :,} alternatives."))
  (SegmentTest (or (tuple (filter None (starmap merge-bundles
                                                (product first.bundles second.bundles))))
                   (fail "it specifies opposite values, or two segments, in one pair of brackets."))
               (all (gfor x [first second] (or x.is-natural-class (= (len x.bundles) 1))))))

(defn #^ (| FeatureBundle None) merge-bundles [#^ FeatureBundle first #^ FeatureBundle second]
  "Return the conjunction of `first` and `second`, or None if they conflict."
  (if (or (list-conflicts first.pattern second.pattern)
          (any (gfor [role present?] first.roles (in #(role (not present?)) second.roles)))
          (and first.segment second.segment (!= first.segment second.segment)))
      None
      (FeatureBundle (overlay-patterns first.pattern second.pattern)
                     (+ first.variables second.variables)
                     (or first.segment second.segment) (+ first.roles second.roles))))

(defn #^ Term make-union [#^ (get list Term) terms]
  "Return a term that matches any of `terms`: a single test if all of them are tests."
  (let [tests (lfor term terms :if (isinstance term SegmentTest) term)]
    (when (> (sum (gfor test tests (len test.bundles))) MAX-BUNDLES)
      (fail f"its braces expand to more than {MAX-BUNDLES :,} alternatives."))
    (if (= (len tests) (len terms))
        (SegmentTest (tuple (gfor test tests bundle test.bundles bundle)))
        (Choice (tuple (gfor term terms #(term)))))))

(defn #^ Repeat make-repetition [#^ Element element #^ Terms terms]
  (when (all (map nullable? terms))
    (fail f"what {element} repeats can match nothing, so the repetition would never end."))
  (Repeat terms))

(defn #^ bool nullable? [#^ Term term]
  (match term
    (SegmentTest) False
    (Choice options) (any (gfor terms options (all (map nullable? terms))))
    _ True))

(defn #^ (get Iterator Term) walk-terms [#^ (get Iterable Term) terms]
  "Yield each test and boundary in `terms`, depth first."
  (for [term terms]
    (yield :from (match term
                   (Choice options) (walk-terms (gfor option options x option x))
                   (Repeat inner) (walk-terms inner)
                   _ [term]))))

(defn #^ (get Iterator FeatureBundle) walk-bundles [#^ (get Iterable Term) terms]
  (gfor term (walk-terms terms) :if (isinstance term SegmentTest) bundle term.bundles bundle))

(defn #^ bool tests-syllables? [#^ (get Sequence Term) terms]
  "Return whether any of `terms` tests a syllable role or boundary."
  (or (in (Boundary True) (walk-terms terms))
      (any (gfor bundle (walk-bundles terms) bundle.roles))))
