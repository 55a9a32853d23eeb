"Variable binding: the expansion of a rule with variables such as α into variable-free rules."

(import collections.abc [Callable Iterable Iterator]
        functools [lru-cache reduce]
        itertools [product]
        typing [NamedTuple]
        touretzky.common.bits [Bits overlay-patterns]
        touretzky.phonology.grammar.elements [SEGMENTAL-FEATURES FeatureBundle Variable
                                              walk-bundles]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.phonology.grammar.stress [get-bundle-value]
        touretzky.phonology.segments.articulation [PlaceMode find-primary-place list-articulators]
        touretzky.phonology.segments.features [ACCENT-FEATURES EMPTY-PATTERN PLACE-FEATURES
                                               get-value list-conflicts make-pattern parse-pattern
                                               select-features]
        touretzky.phonology.segments.segment [Segment])

(defclass PlaceValue [NamedTuple]
  "The value of a place variable: a `pattern` of place features, and a comparison `mode`."
  (#^ Bits pattern)
  (#^ PlaceMode mode)

  (defn #^ bool match-segment [self #^ Segment segment]
    "Return whether `segment` has this primary place."
    (= (find-primary-place segment self.mode) self.pattern)))

;; The name of each variable, with the values of its features or with its place.
(setv VariableValues (get tuple #((get tuple #(str (| Bits PlaceValue))) ...)))

(defn #^ (get Iterator VariableValues) enumerate-values
  [#^ CompiledRule rule #^ (get Callable #([] (get Iterable Segment))) get-segments]
  "Yield each binding of the feature variables of `rule`.

  A place variable ranges over the places of the segments that `get-segments` returns."
  (product #* (gfor variable rule.variables
                    :if (not variable.segmental?)
                    (lfor value (if (= variable.features PLACE-FEATURES)
                                    (list-places (get-segments) (choose-place-mode rule variable))
                                    [#(1) #(-1)])
                          #(variable.name value)))))

(defn #^ (get list PlaceValue) list-places [#^ (get Iterable Segment) segments #^ PlaceMode mode]
  "Return the distinct primary places of `segments`. h and ʔ have none."
  (let [places (dict.fromkeys (gfor segment segments (find-primary-place segment mode)))]
    ;; The empty pattern matches no segment, but lets an alternative without the variable match.
    (lfor place (or (list (filter list-articulators places)) [EMPTY-PATTERN])
          (PlaceValue place mode))))

(defn [(lru-cache 256)] #^ PlaceMode choose-place-mode [#^ CompiledRule rule #^ Variable variable]
  "Return how `rule` treats vowels and glides when it compares or copies the place `variable`."
  (let [targets (lfor [target _] rule.cases :if target target)
        sources (lfor bundle (walk-bundles [#* targets #* rule.left #* rule.right])
                      :if (in variable bundle.variables)
                      bundle)
        recipients (lfor [target change] rule.cases
                         :if (and change (in variable change.variables))
                         bundle (if (or change.segment (not target)) [change] target.bundles)
                         bundle)
        vowel? (fn [x] (and (= (get-bundle-value x "syllabic") 1)
                            (not-in 1 [(get-bundle-value x "consonantal")
                                       (get-bundle-value x "nasal")])))
        vocoid? (fn [x] (or (vowel? x) (= (get-bundle-value x "consonantal") -1)))]
    (cond (all (map vocoid? (or recipients sources))) PlaceMode.VOCALIC
          (not (any (map vowel? sources))) PlaceMode.CONSONANTAL
          recipients PlaceMode.DORSAL
          True PlaceMode.VOCALIC)))

(defn #^ (get list PlaceValue) list-required-places
  [#^ FeatureBundle bundle #^ VariableValues bindings]
  "Return the places of articulation that `bundle` requires under `bindings`."
  (lfor variable bundle.variables
        [name value] bindings
        :if (and (= name variable.name) (isinstance value PlaceValue))
        value))

(defn [(lru-cache 4096)] #^ Bits get-feature-values
  [#^ (get tuple #(str ...)) features #^ Segment segment]
  (let [bits segment.bits]
    (tuple (gfor feature features (get-value bits feature)))))

(defn #^ (get Iterator Bits) generate-variable-patterns
  [#^ (get Iterable Variable) variables #^ VariableValues bindings]
  "Yield the feature pattern of each of `variables` under `bindings`, except for place variables."
  (gfor variable variables
        [name values] bindings
        :if (and (= name variable.name) (not (isinstance values PlaceValue)))
        (make-pattern (zip variable.features (gfor x values (* x variable.sign)) :strict True))))

(defn [(lru-cache 4096)] #^ (get tuple #(Bits ...)) compute-unit-weights
  [#^ (get tuple #(FeatureBundle ...)) bundles #^ VariableValues bindings]
  "Return the weights of a threshold unit for each of `bundles` satisfiable under `bindings`.

  Place variables are ignored."
  (tuple (gfor bundle bundles
               :setv constant (if bundle.segment
                                  (overlay-patterns (make-segment-pattern bundle.segment)
                                                    bundle.pattern)
                                  bundle.pattern)
               :setv patterns [constant #* (generate-variable-patterns bundle.variables bindings)]
               :setv weights (reduce overlay-patterns patterns)
               :if (not (any (gfor pattern patterns (list-conflicts pattern weights))))
               ;; A word edge has no feature values, so it would match a pattern such as [0back].
               (if (and (any weights) (not-in 1 weights))
                   (overlay-patterns weights (parse-pattern "-edge"))
                   weights))))

(defn #^ Bits make-segment-pattern [#^ Segment segment]
  "Return the segmental feature values of `segment`, and its accents that are positive."
  (select-features [#* SEGMENTAL-FEATURES
                    #* (gfor x ACCENT-FEATURES :if (> (get-value segment.bits x) 0) x)]
                   segment.bits))

(defn [(lru-cache 4096)] #^ (| FeatureBundle None) bind-change
  [#^ (| FeatureBundle None) change #^ VariableValues bindings #^ (| Segment None) copied-segment]
  "Return `change` with `bindings` substituted, and with `copied-segment` if there is one."
  (when change
    (let [patterns [change.pattern
                    #* (generate-variable-patterns change.variables bindings)
                    #* (gfor place (list-required-places change bindings) place.pattern)]]
      (FeatureBundle (reduce overlay-patterns patterns)
                     :segment (if copied-segment copied-segment.unstressed change.segment)))))
