"A language's chart: the built-in segments, with its declared spellings and features."

(import functools [cached-property]
        typing [Any]
        unicodedata [normalize]
        touretzky.common.bits [Bits mutate-bits]
        touretzky.phonology.segments.articulation [double-articulation? merge-places]
        touretzky.phonology.segments.diacritics [TIE Marks diacritic? normalize-ipa
                                                 split-diacritics tag-featureless]
        touretzky.phonology.segments.features [DIACRITIC-FEATURES EMPTY-PATTERN PLACE-FEATURES
                                               list-differences matches-pattern? parse-pattern]
        touretzky.phonology.segments.segment [FeatureDefinitions Segment encode-featureless-marks
                                              load-ipa-segments])

(setv AMERICANIST-ALIASES {"č" "t͡ʃ" "ǰ" "d͡ʒ" "š" "ʃ" "ž" "ʒ" "ñ" "ɲ" "ü" "y" "ö" "ø"}
      ;; These have other values in the IPA, so a language must enable them.
      OPT-IN-ALIASES {"y" "j" "ł" "ɬ" "c" "t͡s" "ƛ" "t͡ɬ" "λ" "d͡ɮ" "X" "χ" "ä" "æ"
                      "ṭ" "ʈ" "ḍ" "ɖ" "ṇ" "ɳ" "ṣ" "ʂ" "ṛ" "ɽ"}
      CENTRAL-VOWELS "aəɨ"
      ;; These letters are not IPA, so a feature change gives one only from another of them.
      SINOLOGICAL-LETTERS (dfor x (load-ipa-segments "sinological.csv") x.base x)
      HOMOGLYPHS {"φ" "ɸ" "γ" "ɣ" "ε" "ɛ" "ǝ" "ə" "ә" "ə" "ɩ" "ɪ" "ɷ" "ʊ" "ɂ" "ʔ"}
      Spellings (get dict #(Marks Segment)))  ; of one letter, keyed by its diacritics

(defclass Chart []
  "The segments that one language can spell, and its `inventory` if it declares one."

  (defn #^ None __init__ [self]
    (setv #^ (get dict #(str Spellings)) self.spellings {}
          #^ (get list Segment) self.declared-segments []
          #^ (get list Segment) self.inventory []
          #^ (get dict #(str str)) self.custom-features {}  ; declared name to feature slot
          #^ (get list str) self.custom-segments []  ; the segments of a custom chart
          #^ (get list str) self.columns []          ; the features of a custom chart
          self.americanist False
          self.tonal False
          #^ Any self.syllabary None)
    (for [segment [#* (load-ipa-segments) #* (.values SINOLOGICAL-LETTERS)]]
      (.add-spelling self segment.base segment))
    (for [[name ipa-letter] (.items (| AMERICANIST-ALIASES HOMOGLYPHS))]
      (.add-alias self name ipa-letter)))

  (defn #^ None enable-americanist-letters [self]
    "Enable the Americanist letters, and that tradition's [+back] for the central vowels."
    (setv self.americanist True)
    (for [[name ipa-letter] (.items OPT-IN-ALIASES)]
      (.add-alias self name ipa-letter))
    (for [name CENTRAL-VOWELS :setv vowel (get self.spellings name (frozenset))]
      (.add-spelling self name
                     (._replace vowel
                                :base-bits (mutate-bits vowel.base-bits (parse-pattern "+back"))))))

  (defn #^ bool prefers-letter? [self #^ Segment new #^ Segment old]
    "Return whether the letter `new` wins a tie between replacements for `old`."
    (cond (in new.base AMERICANIST-ALIASES) (or self.americanist (in old.base AMERICANIST-ALIASES))
          (in TIE new.base) (not (.letter? self new.base))  ; spelt like `old`
          (in new.base (list "ieou")) True  ; over a lax vowel: a is unspecified for tense
          True (and self.americanist (in new.base [#* OPT-IN-ALIASES #* CENTRAL-VOWELS]))))

  (defn #^ None add-spelling [self #^ str name #^ Segment segment]
    "Register `name` as a spelling of `segment`."
    (let [[letters marks] (split-diacritics name)]
      (setv (get (.setdefault self.spellings letters {}) marks) segment)))

  (defn #^ None add-alias [self #^ str name #^ str ipa-letter]
    "Register `name` as an input and output spelling of the built-in `ipa-letter`."
    (.add-spelling self name (._replace (get self.spellings (normalize-ipa ipa-letter) (frozenset))
                                        :base name)))

  (defn #^ bool letter? [self #^ str name]
    "Return whether `name` spells a built-in segment with no added diacritic."
    (let [[letters marks] (split-diacritics name)]
      (and (in marks (.get self.spellings letters {}))
           (not-in (normalize "NFC" name)
                   [#* AMERICANIST-ALIASES #* HOMOGLYPHS #* SINOLOGICAL-LETTERS]))))

  (defn #^ None declare-segment [self #^ str name #^ Segment base #^ Bits features]
    "Add `name` as `base` with `features`.  A built-in letter with no `features` spells `base`."
    (if (and (= features EMPTY-PATTERN) (.letter? self name))
        (.add-spelling self name base)
        (let [segment (Segment (normalize "NFC" name)
                               (add-diacritic-features (mutate-bits base.bits features)))]
          (.add-spelling self name segment)
          (.append self.declared-segments segment))))

  (defn #^ None define-features [self #^ FeatureDefinitions definitions]
    "Add the custom features in `definitions` to every segment."
    (for [spellings (.values self.spellings)
          [marks segment] (.items spellings)]
      (setv (get spellings marks)
            (._replace segment :definitions (+ segment.definitions definitions)))))

  (defn #^ (| Segment None) read [self #^ str text]
    "Return the segment that `text` spells, or None."
    (let [[letters marks] (split-diacritics text)
          spellings (or (.get self.spellings letters) (.read-tied self letters))
          letter-marks (max (gfor x spellings :if (<= x marks) x) :key len :default None)]
      (when (is letter-marks None)
        (return None))
      (let [letter (get spellings letter-marks)
            added-marks (- marks letter-marks)
            candidate (.add-diacritics letter added-marks)
            segment (.add-diacritics letter (gfor x added-marks
                                                  (if (.featureless-mark? candidate x)
                                                      (tag-featureless x)
                                                      x)))]
        (if (= (split-diacritics (str letter)) #(letters letter-marks))
            (.respell segment text)
            segment))))

  (defn #^ Spellings read-tied [self #^ str letters]
    "Return the spellings of the tied `letters`.  A stop and a fricative form an affricate, and
    consonants with different articulators have both places.  In any other pair the second letter is
    a featureless mark on the first."
    (let [parts (.split-tied self letters)]
      (match parts
        [(Segment) :as first (Segment) :as second] :if (affricate? first second)
          {(frozenset) (._replace second :base letters
                                  :base-bits (mutate-bits second.base-bits
                                                          (parse-pattern "-continuant")))}
        [(Segment) :as first (Segment) :as second] :if (double-articulation? first second)
          (let [featureless-marks (frozenset (if (same-manner? first second)
                                                 []
                                                 [(+ TIE second.base)]))
                bits (encode-featureless-marks (merge-places first.base-bits second.base-bits)
                                               featureless-marks)]
            {(frozenset) (._replace first :base letters :base-bits bits)})
        [(Segment) :as first #* rest] :if (and rest (all rest))
          {(frozenset) (.add-diacritics first [(cut letters (.index letters TIE) None)])}
        _ {})))

  (defn #^ (get list (| Segment None)) split-tied [self #^ str letters]
    "Return the segment for each tied part of `letters`, or None for a part that is unknown."
    (lfor x (.split letters TIE) (.get (.get self.spellings x {}) (frozenset))))

  (defn [cached-property] #^ (get list Segment) letters [self]
    "The segments that are spelt with no added diacritic, except undeclared Sinological ones."
    (list (dict.fromkeys (gfor spellings (.values self.spellings)
                               segment (.values spellings)
                               :if (not segment.marks)
                               :if (or (not-in segment.base SINOLOGICAL-LETTERS)
                                       (any (gfor x self.declared-segments
                                                  (= x.base segment.base))))
                               segment))))

  (defn [cached-property] #^ (get list str) digraphs [self]
    "The declared spellings that would otherwise be read as parts of two segments, longest first."
    (sorted (gfor segment self.declared-segments
                  :setv name (normalize-ipa segment.base)
                  :setv letter-count (sum (gfor x (cut name 1 None) (not (diacritic? x))))
                  :if (> letter-count (.count name TIE))
                  name)
            :key len :reverse True)))

(defn #^ bool affricate? [#^ Segment first #^ Segment second]
  (and (matches-pattern? first.base-bits
                         (parse-pattern "-sonorant -continuant -click -constricted-glottis"))
       (matches-pattern? second.base-bits (parse-pattern "-sonorant +continuant +consonantal"))))

(defn #^ bool same-manner? [#^ Segment first #^ Segment second]
  "Return whether the letters `first` and `second` differ only in place of articulation."
  (<= (set (list-differences first.base-bits second.base-bits)) #{#* PLACE-FEATURES "strident"}))

(defn #^ Bits add-diacritic-features [#^ Bits bits]
  "Return the `bits` of a declared segment, with the `DIACRITIC-FEATURES` that they imply."
  (for [[feature values] (.items DIACRITIC-FEATURES)
        :if (and values (matches-pattern? bits (parse-pattern values)))]
    (setv bits (mutate-bits bits (parse-pattern f"+{feature}"))))
  bits)
