"Redundancy rules: the values that a feature change implies, and those that it ignores.

Unless distributed is named too, [-anterior] takes s to ʃ and t to t͡ʃ, and [+anterior] takes t͡ʃ to
t͡s."

(import functools [reduce]
        touretzky.common.bits [Bits overlay-patterns]
        touretzky.phonology.segments.diacritics [DIACRITICS]
        touretzky.phonology.segments.features [ACCENT-FEATURES EMPTY-PATTERN SIGNS get-value
                                               list-specified-features matches-pattern?
                                               parse-pattern select-features]
        touretzky.phonology.segments.segment [Segment])

(setv LIQUID "+sonorant +approximant +continuant +voice -nasal -strident 0delayed-release"
      GLOTTAL-STOP "+constricted-glottis -labial -coronal -dorsal -sonorant")

;; Each row has values, the segments that ignore them, and a feature whose change overrides that.
(setv INAPPLICABLE-VALUES [["+voice" GLOTTAL-STOP ""]
                           ["-strident -distributed" "-coronal" "coronal"]
                           ["-delayed-release" "+sonorant" "sonorant"]
                           ["+tense" "+low" "low"]
                           ["-tense" "+low" "low"]])

;; Each row has a new value, a condition on the segment, and the implied values.  The second list
;; is for textbooks without [distributed], and applies only if the change omits that feature.
(setv IMPLICATIONS
  [["+continuant" "-sonorant" "+delayed-release"]
   ["-continuant" "-sonorant" "-delayed-release -strident"]
   ["-continuant" "-anterior +distributed +strident" "+delayed-release +strident"]
   ["+delayed-release" "+coronal" "+strident"]
   ["+nasal" "+consonantal" "+sonorant +voice -continuant -approximant -lateral -tap -trill
                             -strident 0delayed-release -spread-glottis -constricted-glottis"]
   ["-nasal" "+consonantal -continuant" "-sonorant -delayed-release"]
   ["-sonorant" "+consonantal" "-nasal"]
   ["-sonorant" "+nasal +consonantal -labiodental" "-delayed-release"]
   ["+lateral" "-continuant" LIQUID]
   ["+lateral" "" "-tap -trill"]
   ["+tap" "" (+ LIQUID " -trill -lateral -spread-glottis")]
   ["+trill" "" (+ LIQUID " -tap -lateral -spread-glottis")]
   ["-syllabic" "" (.join " " (gfor x ACCENT-FEATURES f"-{x}"))]
   #* (gfor accent ACCENT-FEATURES
            [f"+{accent}" "" (.join " " (gfor x ACCENT-FEATURES :if (!= x accent) f"-{x}"))])
   #* (gfor mark "ʲʷʰʼ" :setv values (get DIACRITICS mark) [(get (.split values) 0) "" values])
   ["-aspirated" "" "-spread-glottis"]
   ["-glottalized" "" "-constricted-glottis"]
   ["-labialized" "" "-round"]
   ["-constricted-glottis" "" "-implosive"]
   ["+round" "" "+labial"]
   ["-round" "-consonantal" "-labial"]
   ["+high" "" "-low +dorsal"]
   ["+low" "" "-high"]
   ["+front" "" "-back"]
   ["+back" "" "-front"]
   ["-back" "+syllabic" "+front"]
   #* (gfor value ["+front" "+back" "-high" "+low"]  ; An apical vowel such as ɿ is high central.
            [value "+syllabic -consonantal +coronal +dorsal"
             "-coronal 0anterior 0distributed 0strident"])]
      CORONAL-IMPLICATIONS
  [["+anterior" "+coronal -dorsal" "-distributed"]
   ["+anterior" "+coronal +dorsal" "-distributed -dorsal 0high 0low 0front 0back"]
   ["-anterior" "+coronal -sonorant -lateral" "+distributed +delayed-release +strident"]])

(defn #^ Bits drop-inapplicable-values [#^ Segment old #^ Bits requested]
  "Return `requested` without the values that do not apply to `old`: ʔ cannot be voiced, and p is
  unspecified for strident."
  (let [features (list-specified-features requested)
        ignored-features (lfor [values condition overriding-feature] INAPPLICABLE-VALUES
                               :if (matches-pattern? old.base-bits (parse-pattern condition))
                               :if (not-in overriding-feature features)
                               literal (.split values)
                               :if (has-value? requested literal)
                               (cut literal 1 None))]
    (if ignored-features
        (select-features (gfor x features :if (not-in x ignored-features) x) requested)
        requested)))

(defn #^ bool has-value? [#^ Bits pattern #^ str literal]
  "Return whether `pattern` has the feature value `literal`, such as +voice."
  (= (get-value pattern (cut literal 1 None)) (get SIGNS (get literal 0))))

(defn #^ Bits compute-implied-values [#^ Segment old #^ Bits requested]
  "Return the pattern that is implied by the `requested` values that `old` lacks."
  (let [implications (if (in "distributed" (list-specified-features requested))
                         IMPLICATIONS
                         (+ IMPLICATIONS CORONAL-IMPLICATIONS))]
    (reduce overlay-patterns
            (gfor [literal condition implied-values] implications
                  :if (and (has-value? requested literal)
                           (not (matches-pattern? old.bits (parse-pattern literal)))
                           (matches-pattern? old.base-bits (parse-pattern condition)))
                  (parse-pattern implied-values))
            EMPTY-PATTERN)))
