"Resolve feature names, abbreviations and synonyms."

(import touretzky.common.errors [fail suggest-name]
        touretzky.phonology.segments.features [DIACRITIC-FEATURES PHONETIC-FEATURES RARE-FEATURES]
        touretzky.phonology.segments.natural-classes [CLASS-NAMES find-natural-classes])

(setv SYLLABLE-ROLES #("onset" "nucleus" "coda" "stray" "heavy")  ; of a segment in its syllable
      TONE-NAMES {"H" "stress" "L" "secondary-stress"}  ; tone and stress use the same accents
      ;; Conventional abbreviations that are not a unique prefix, and synonyms from other textbooks.
      FEATURE-ALIASES (dfor [feature names] (.items {"consonantal" "cons cns"
                                                     "continuant" "cnt"
                                                     "sonorant" "snt"
                                                     "syllabic" "syl"
                                                     "voice" "voiced vd vce vc"
                                                     "low" "lo"
                                                     "high" "hi"
                                                     "tap" "flap"
                                                     "labial" "lab"
                                                     "round" "rd rnd rounded"
                                                     "back" "bk"
                                                     "nasal" "nasalized nasalised"
                                                     "stress" "stressed"
                                                     "tense" "atr tns"
                                                     "spread-glottis" "sg s.g."
                                                     "constricted-glottis" "cg c.g."
                                                     "delayed-release" "dr d.r."
                                                     "glottalized" "ejective"})
                            name (.split names)
                            name feature)
      ANTONYMS {"released" "unreleased" "obstruent" "sonorant" "voiceless" "voice"
                "unvoiced" "voice" "oral" "nasal" "lax" "tense" "short" "long"
                "unrounded" "round" "unstressed" "stress" "unaspirated" "aspirated"}
      ;; Names whose meaning varies between textbooks, each with the feature to suggest.
      AMBIGUOUS-NAMES {"vocalic" "syllabic"}
      FEATURE-NAMES [#* PHONETIC-FEATURES #* DIACRITIC-FEATURES #* RARE-FEATURES
                     "released" "obstruent" #* SYLLABLE-ROLES])

(defn #^ (get list str) find-features [#^ str name]
  "Return the features that match `name` exactly, as an alias, or by prefixes as in del-rel."
  (let [text (.replace (.replace (.lower name) "_" "-") "ised" "ized")
        words (.split (.replace text "." "") "-")]
    (cond (or (in text FEATURE-NAMES) (in text ANTONYMS)) [text]
          (or (in text AMBIGUOUS-NAMES) (in text CLASS-NAMES)) []
          (in (.lower name) FEATURE-ALIASES) [(get FEATURE-ALIASES (.lower name))]
          True (lfor feature FEATURE-NAMES
                     :setv parts (.split feature "-")
                     :if (or (and (all words) (<= (len words) (len parts))
                                  (all (map str.startswith parts words)))
                             (in text [(.join "" parts) (.join "" (gfor x parts (cut x 3)))]))
                     feature))))

(defn #^ (get list str) find-features-and-classes [#^ str name]
  "Return the features that `name` could be, or else the natural classes."
  (or (find-features name) (find-natural-classes name)))

(defn #^ bool short-name? [#^ str name]
  "Return whether `name` is a conventional abbreviation of a feature, such as hi or rd."
  (in name FEATURE-ALIASES))

(defn #^ (get tuple #(str int)) resolve-feature
  [#^ str name #^ (get dict #(str str)) custom-features]
  "Return the feature called `name`, which may be in `custom-features`, and its polarity: -1 if
  `name` is an antonym of the feature, and otherwise 1."
  (let [key (.lower name)
        matches (or (lfor x [(.get custom-features key) (.get TONE-NAMES name)] :if x x)
                    (find-features-and-classes name))]
    (cond (not matches)
            (fail f"{name} is not a feature."
                  (or (and (in name AMBIGUOUS-NAMES) f" Did you mean {(get AMBIGUOUS-NAMES name)}?")
                      (suggest-name key [#* custom-features #* FEATURE-NAMES #* CLASS-NAMES])
                      f" To add it, declare (:feature {name} ELEMENT)."))
          (and (> (len matches) 1) (not-in key custom-features))
            (fail f"{name} could be {(.join " or " matches)}.")
          (in (get matches 0) ANTONYMS) #((get ANTONYMS (get matches 0)) -1)
          True #((get matches 0) 1))))
