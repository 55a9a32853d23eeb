"Annotation of context-dependent characters, so that the lexer needs no lookaround.

These are digraphs, marks that attach to the next letter, stress apostrophes and initial capitals.

A superscript as in ᵐb or ʰt attaches to the next consonant, but ʰ and ⁿ after a consonant belong to
that one.  A superscript nasal with no letter beside it is that nasal.  An apostrophe that does not
follow a consonant marks stress.  U+200C and U+200D are removed from inside a segment, and rules
ignore them elsewhere."

(import re
        functools [lru-cache partial]
        unicodedata [normalize]
        numpy :as np
        touretzky.common.arrays [Array sort-unique]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.diacritics [ACCENTS JOINER KEYBOARD-SPELLINGS PREFIX-MARKER
                                                 TIES diacritic?]
        touretzky.manymaps.array-engine.environments [LookupTable]
        touretzky.manymaps.array-engine.limits [MAX-SEGMENT-LENGTH])

(setv APOSTROPHES {"'" "\ufdd1" "’" "\ufdd2"}  ; with their placeholders as stress marks
      ;; These are punctuation only in some contexts, where a placeholder replaces them.
      VARIANT-SEPARATORS {"~" "\ufdd3" "∼" "\ufdd4"}
      CONTEXTUAL-PUNCTUATION {"*" "\ufdd5" #** VARIANT-SEPARATORS}
      PLACEHOLDERS (| APOSTROPHES CONTEXTUAL-PUNCTUATION)
      RECONSTRUCTION-ASTERISK (re.compile r"\*(?<![^\s*\"“(#+=-].)(?=\*{0,2} ?[^\s*])")
      ZERO-WIDTH-JOINERS "\u200c\u200d"
      ZERO-WIDTH-RUN (re.compile f"[{ZERO-WIDTH-JOINERS}]+")
      SUPERSCRIPT-NASALS "ⁿᵐᶬᶯᶮᵑᶰ"
      ISOLATED-NASAL (re.compile f"[{SUPERSCRIPT-NASALS}](?<![^\\s+=.#*-].)(?![^\\W\\d])")
      PREFIX-MARKS "ᵐᶬᶯᶮᵑᶰᶢᵏ"  ; nasal and click marks, which attach to the next consonant
      AMBIGUOUS-MARKS "ʰʱⁿ"    ; attach to the next consonant only after a vowel
      ;; These can start a word.
      INITIAL-MARKS (+ PREFIX-MARKS AMBIGUOUS-MARKS "ˀʼʷʲᵇᵈᵗ" (.join "" APOSTROPHES))
      ;; For speed, the first lookbehind skips the most frequent stops with diacritics.
      PREFIX-REGEX (re.compile (+ f"[{INITIAL-MARKS}](?<![ptkqcbdɡgsʃ][^{PREFIX-MARKS}])"
                                  f"(?<!{PREFIX-MARKER}.)[{PREFIX-MARKS}{AMBIGUOUS-MARKS}]*"
                                  f"(?=[\\w{PREFIX-MARKER}])"))
      IS-UPPERCASE (LookupTable (fn [code] (.isupper (chr code)))))

(defn #^ str preprocess-lines [#^ Chart chart #^ str lines]
  "Return `lines` with the characters of each segment of `chart` joined, and placeholders added."
  (when (any (gfor joiner ZERO-WIDTH-JOINERS (in joiner lines)))
    (setv lines (.sub ZERO-WIDTH-RUN remove-segment-internal-joiners lines)))
  (when chart.digraphs
    (setv lines (.sub (compile-digraph-regex (tuple chart.digraphs))
                      (fn [match] (join-digraph (get match 0)))
                      (normalize "NFD" lines))))
  (when (any (gfor mark INITIAL-MARKS (in mark lines)))
    (setv lines (.sub PREFIX-REGEX (partial resolve-prefix-marks chart) lines))
    (when (any (gfor nasal SUPERSCRIPT-NASALS (in nasal lines)))
      (setv lines (.sub ISOLATED-NASAL (fn [match] (+ PREFIX-MARKER (get match 0))) lines))))
  (replace-contextual-punctuation chart (annotate-capitals chart lines)))

(defn #^ Array encode-code-points [#^ str text]
  "Return the code points of `text`, in a dtype that is a valid index on 32-bit platforms too."
  (np.frombuffer (.encode text "utf-32-le" "surrogatepass") np.int32))

(defn #^ str remove-segment-internal-joiners [#^ re.Match match]
  "Return the zero-width joiners in `match`, or nothing before a mark or after a tie."
  (let [[start end] (.span match)
        previous (cut match.string (- start 1) start)
        following (cut match.string end (+ end 1))]
    (if (or (and previous (in previous TIES)) (and following (diacritic? following)))
        ""
        (get match 0))))

(defn #^ str annotate-capitals [#^ Chart chart #^ str lines]
  "Return `lines` with an opener before each capital that starts a word of one morpheme, has no
  other capital after it, and is not a segment of `chart`."
  (let [codes (encode-code-points lines)
        uppercase? (IS-UPPERCASE codes)]
    (when (not (.any uppercase?))
      (return lines))
    (let [capitals (.join "" (map chr (.tolist (sort-unique (get codes (> uppercase? 0))))))
          bases (.join "" (sorted (sfor x capitals (get (normalize "NFD" x) 0))))]
      (for [capital capitals]
        (setv lines (.replace lines capital (normalize "NFD" capital))))
      (re.sub f"[{bases}](?<![^\\s\"“(*].)(?=[^\\s{bases}+=-]+(?!\\S))"
              (fn [match]
                (+ (* (+ PREFIX-MARKER JOINER) (not (.read chart (get match 0)))) (get match 0)))
              lines))))

(defn #^ str replace-contextual-punctuation [#^ Chart chart #^ str lines]
  "Return `lines` with placeholders for the asterisk of a reconstruction and for a tilde between
  variants, which also ends a word.  Neither is replaced if `chart` declares it as a segment."
  (when (and (in "*" lines) (not (.read chart "*")))
    (setv lines (.sub RECONSTRUCTION-ASTERISK (get PLACEHOLDERS "*") lines)))
  (for [[separator placeholder] (.items VARIANT-SEPARATORS)
        :if (and (in separator lines) (not (.read chart separator)))]
    (setv lines (re.sub f"(?<=\\S)[^\\S\n]+{separator}[^\\S\n]+" f" #{placeholder} " lines)))
  lines)

(defn [(lru-cache 32)] #^ re.Pattern compile-digraph-regex [#^ (get tuple #(str ...)) digraphs]
  "Return a regex for any of `digraphs`, allowing keyboard spellings and internal accents."
  (let [list-variants (fn [letter]
                        (.join "" [letter #* (gfor [key ipa] (.items KEYBOARD-SPELLINGS)
                                                   :if (= ipa letter)
                                                   key)]))
        optional-accent f"[{(.join "" (sorted ACCENTS))}]?"
        alternatives (gfor digraph digraphs
                           (.join optional-accent
                                  (gfor letter digraph f"[{(re.escape (list-variants letter))}]")))]
    (re.compile f"(?<![{TIES}])(?:{(.join "|" alternatives)})")))

(defn [(lru-cache 4096)] #^ str join-digraph [#^ str digraph]
  "Return `digraph` with JOINER before each non-initial letter, and PREFIX-MARKER
  before an initial mark."
  (+ (* PREFIX-MARKER (diacritic? (get digraph 0)))
     (get digraph 0)
     (.join "" (gfor x (cut digraph 1 None) (if (diacritic? x) x (+ JOINER x))))))

(defn #^ str resolve-prefix-marks [#^ Chart chart #^ re.Match match]
  "Return the marks in `match`, attached to the next letter unless they modify the previous one."
  (let [[text marks start] [match.string (get match 0) (.start match)]
        first-mark (get marks 0)
        previous-text (cut text (max 0 (- start MAX-SEGMENT-LENGTH)) start)
        previous-letters (gfor character (reversed previous-text)
                               :if (not (diacritic? character))
                               character)
        [previous-class next-class] (gfor letter [(next previous-letters " ")
                                                  (get text (.end match))]
                                          (classify-letter chart letter))]
    (cond (classify-letter chart first-mark) marks  ; the language declares it as a segment
          (in first-mark APOSTROPHES)
            (if (= previous-class "C")
                marks
                (+ (get APOSTROPHES first-mark) (attach-to-next-letter (cut marks 1 None))))
          (or (and next-class (not previous-class))
              (and (= next-class "C")
                   (or (in first-mark PREFIX-MARKS)
                       (and (in first-mark AMBIGUOUS-MARKS) (= previous-class "V")))))
            (attach-to-next-letter marks)
          True marks)))

(defn #^ str attach-to-next-letter [#^ str marks]
  (and marks (+ PREFIX-MARKER marks JOINER)))

(defn [(lru-cache 4096)] #^ str classify-letter [#^ Chart chart #^ str character]
  "Return V or C if `character`, in either case, is a segment of `chart`; else an empty string."
  (let [segment (or (.read chart character) (.read chart (.lower character)))]
    (cond (not segment) "" segment.syllabic "V" True "C")))
