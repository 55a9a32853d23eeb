"A feature matrix or a diacritic that is attached to a class, as in V[+high] and Vː."

(import touretzky.common.errors [fail]
        touretzky.syntax.tokens [Element Group]
        touretzky.phonology.grammar.ambiguity [fail-ambiguous]
        touretzky.phonology.grammar.elements [Classes FeatureBundle read-test]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.diacritics [DIACRITICS SUBSCRIPTS]
        touretzky.phonology.segments.features [get-value list-specified-features matches-pattern?]
        touretzky.phonology.segments.segment [Segment])

(setv DIACRITIC-FEATURES
  {"ː" "+long" "\u0301" "+stress" "\u0300" "+secondary-stress" "\u0303" "+nasal"
   "\u0325" "-voice" "\u0329" "+syllabic" "\u032f" "-syllabic" "ʼ" "+glottalized"
   "ʲ" "+palatalized" "ʷ" "+labialized" "ʰ" "+aspirated"})

(defn #^ Group merge-matrices [#^ Element #* elements]
  "Return one matrix with the members of all `elements`."
  (Group "[]" (tuple (gfor element elements
                           member (match element (Group "[]" members) members _ [element])
                           member))))

(defn #^ Group apply-diacritics [#^ str name #^ str marks #^ Chart chart #^ Classes classes]
  "Return the matrix for the class `name` with `marks`, as in Vᵢː.  C̩ is a syllabic consonant."
  (let [values (lfor x marks (or (.get DIACRITIC-FEATURES x) f"?{(get SUBSCRIPTS x)}"))
        features (Group "[]" (tuple values))]
    (cond (any (gfor x values (.endswith x "syllabic")))
            (merge-matrices (.get {"C" "+consonantal" "V" "-consonantal"} name name) features)
          (any (evaluate-matrix name features chart classes)) (merge-matrices name features)
          True (fail f"no segment of the class {name} is {features}, as {name}{marks} requires."
                     (if (in "ʼ" marks) f" For a stressed vowel, write ˈ{name}." "")))))

(defn #^ (get list Element) attach-matrix
  [#^ Element element #^ Group matrix #^ Chart chart #^ Classes classes]
  "Return the elements for `element` directly followed by `matrix`, in a target or environment.

  They are one segment, unless no member of the class `element` can have those features."
  (let [merged (merge-matrices element matrix)
        results (evaluate-matrix element matrix chart classes)]
    (cond (or (any (gfor bundle (. (read-test element chart classes) bundles)
                         (and bundle.segment (not-in element classes))))
              (all results)
              (and (not (any results)) (specifies-only-syllabic? matrix chart classes)))
            (fail-ambiguous f"{element}{matrix}" f"{merged} for one segment"
                            f"{element} {matrix} for two")
          (any results) [merged]
          True [element matrix])))

(defn #^ bool specifies-only-syllabic? [#^ Group matrix #^ Chart chart #^ Classes classes]
  (all (gfor bundle (. (read-test matrix chart classes) bundles)
             (= (list-specified-features bundle.pattern) ["syllabic"]))))

(defn #^ (get set bool) evaluate-matrix
  [#^ Element element #^ Group matrix #^ Chart chart #^ Classes classes]
  "Return the set of truth values that `matrix` takes on the members of `element`."
  (let [members (list-member-bits (. (read-test element chart classes) bundles) chart)
        bundles (. (read-test matrix chart classes) bundles)
        ;; Diacritics combine freely, so each feature is tested on its own.
        results (lfor bundle bundles
                      (lfor feature (list-specified-features bundle.pattern)
                            (sfor bits members
                                  (= (get-value bits feature)
                                     (get-value bundle.pattern feature)))))]
    (| (set (if (or (not members) (any (gfor x results (all (map any x))))) [True] []))
       (set (if (or (any (gfor bundle bundles (or bundle.variables bundle.roles)))
                    (all (gfor x results (not (all (map all x))))))
                [False]
                [])))))

(defn #^ (get list (get tuple #(int ...))) list-member-bits
  [#^ (get tuple #(FeatureBundle ...)) bundles #^ Chart chart]
  "Return the feature bits of each letter that matches `bundles`, and of two with each diacritic."
  (defn #^ bool member? [#^ Segment segment]
    (any (gfor bundle bundles (and (matches-pattern? segment.bits bundle.pattern)
                                   (= (. (or bundle.segment segment) base) segment.base)))))
  (let [letters (lfor variants (.values chart.spellings) x (.values variants) :if (member? x) x)
        modified-segments (gfor letter (cut letters 2)
                                mark DIACRITICS
                                :if (not (or (.featureless-mark? letter mark)
                                             (in mark "\u0329\u032f")))
                                (.add-diacritics letter [mark]))]
    (lfor segment [#* letters #* (filter member? modified-segments)] segment.bits)))

(defn #^ (| Element None) remove-diacritics [#^ (| Element None) target #^ (| Element None) change]
  "Return `change`, or the removal of `target`'s diacritics if it is that class, as in Vː -> V."
  (match target
    (Group "[]" members) :if (and (isinstance change str) (in change members) (.isupper change))
      (Group "[]" (or (tuple (gfor x (map str members) :if (in x (.values DIACRITIC-FEATURES))
                                   (+ (if (in "+" x) "-" "+") (cut x 1 None))))
                      (fail f"{target} is {change} already. Name the features to change.")))
    _ change))
