"Detection of ambiguous rule notation. Each error message gives the spelling of both readings."

(import re
        collections [Counter]
        collections.abc [Iterable]
        typing [NoReturn]
        touretzky.common.errors [TouretzkyError fail]
        touretzky.syntax.tokens [Element Group]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.feature-names [find-features-and-classes short-name?])

;; English words that are also valid IPA sequences. Longer words are rejected by their length.
(setv ENGLISH-WORDS #{"or" "if" "and" "not" "nor" "but" "end" "any" "all" "nil" "opt" "etc" "the"
                      "non" "vs" "obs"}
      NULL-LOOKALIKES ["ø" "φ" "ɸ"])

(defn #^ TouretzkyError make-ambiguity-error
  [#^ str text #^ str first-reading #^ str second-reading]
  "Return an error that gives both readings of `text`."
  (TouretzkyError f"{text} is ambiguous. Write {first-reading}, or {second-reading}."))

(defn #^ NoReturn fail-ambiguous [#^ str text #^ str first-reading #^ str second-reading]
  (raise (make-ambiguity-error text first-reading second-reading)))

(defn #^ None check-unspaced-sequence [#^ str token #^ str letters #^ (get list Element) elements]
  "Raise an error if `token`, parsed as `elements`, could also be a name or an English word.

  `letters` is `token` with a space for each element that is not a single ASCII character."
  (let [sequence (.join " " (map str elements))
        sequence-hint f"{sequence} for a sequence of segments"]
    (when (in "$ $" sequence)
      (fail f"{token} is not an element. Write C₀ for consonants, or {{C V}}* for any segments."))
    (when (re.search r"(?<=.)\?(?![xyz])" token)
      (fail-ambiguous token "ʔ for a glottal stop" "parentheses around an optional element"))
    (when (setx suffix-match (re.search "([A-Z])o(?![a-z])" letters))
      (fail-ambiguous token f"{(get suffix-match 1)}₀ for any number" sequence-hint))
    (for [[sign word] (re.findall "([-+]?)([A-Z]?[a-z]+)" letters)
          :setv names (find-features-and-classes word)
          :setv pronounceable? (re.search "[aeiou]" word)]
      (cond
        (and names (if (> (len word) 2)
                       (or pronounceable? (= (len names) 1))
                       (or (= word "Gl") (and sign (.islower word) (short-name? word)))))
          (fail-ambiguous token f"[{(or sign "+")}{(get names 0)}] for a class" sequence-hint)
        (and (.istitle word) (> (len word) 2) pronounceable?)
          (fail-ambiguous token f"(:class {word} ELEMENT) to declare a class" sequence-hint)
        (and (in word ENGLISH-WORDS) (= token word))
          (fail f"{token} could be the English word, which is not part of the notation. Write "
                f"alternatives in braces, as in {{t k}}, or {sequence-hint}.")))))

(defn #^ NoReturn fail-unseparated [#^ str text #^ (get list Element) elements]
  "Raise the error for `text`, whose `elements` could be either alternatives or a sequence."
  (let [spellings (list (map str elements))]
    (raise (make-ambiguity-error text f"{{{(.join ", " spellings)}}} for any one of them"
                                 f"{(.join " " spellings)} for the sequence"))))

(defn #^ None check-indexes
  [#^ (get list Element) action #^ (get list Element) environment #^ (get Iterable str) classes]
  "Raise an error for a likely misspelt index: Ci twice in the rule, or V1 in `action`, which is the
  target and change."
  (let [names (.join "|" (map re.escape classes))
        [action-text rule-text] (gfor items [action (+ action environment)]
                                      (.join " " (map str items)))
        index-counts (Counter (re.findall f"({names})([ijk])(?![a-z])" rule-text))]
    (for [[name index] [#* (re.findall f"({names})([12₁₂])" action-text)
                        #* (gfor [pair count] (.items index-counts) :if (> count 1) pair)]]
      (fail f"{name}{index} is not an index. For the same segment twice, write {name}ᵢ or "
            f"[{name} ?i] in both positions."
            (if (.isalpha index) f" For two segments, write {name} {index}." "")))))

(defn #^ None check-null-lookalikes
  [#^ (get list (get list Element)) sides #^ Chart chart #^ (get Iterable str) classes
   #^ bool plain-text?]
  "Raise an error if ø or φ alone on one side of the arrow could mean ∅.

  `sides` are the target, change, left and right. The letter is unambiguous opposite a segment of
  the same syllabicity, unless the rule is `plain-text?` and has an environment typical of ∅."
  (let [[target change left right] sides
        generic? (re.fullmatch "[A-Z0-9#+$ {}(),*?]+" (.join " " (map str (+ left right))))]
    (for [[side other-side] [#(target change) #(change target)]
          :setv letter (.strip (.join " " (map str side)) "[]")
          :if (in letter NULL-LOOKALIKES)
          :setv [segment opposite] (gfor x [letter (.strip (.join " " (map str other-side)) "[]")]
                                         (.read chart x))
          :if (and segment (not-in "∅" other-side))]
      (when (or (and opposite (!= segment.syllabic opposite.syllabic))
                (and plain-text?
                     (or (any (gfor x other-side (in (str x) classes)))
                         (and segment.syllabic (or generic? (and (is side target) left right))))))
        (fail-ambiguous f"{letter} beside the arrow" "∅ for nothing"
                        f"{{{letter}}} for the segment")))))

(defn #^ None check-parallel-lists
  [#^ (get list Element) target #^ (get list Element) change #^ Chart chart]
  "Raise an error if `target` and `change` may be lists without commas, as in p t k -> b d g."
  (let [sides (lfor side [target change] (lfor x side (.read chart (.strip (str x) "[]"))))
        segments (sum sides [])]
    (when (and (= (len target) (len change)) (> (len target) 1) (all segments)
               (= (len (set segments)) (len segments))
               (all (gfor side sides (= (len (sfor x side :if x x.syllabic)) 1))))
      (let [join (fn [separator]
                   (.join " -> " (gfor side sides (.join separator (map str side)))))]
        (fail-ambiguous (join " ") f"{(join ", ")} for a list" f"{(join "")} for a sequence")))))

(defn #^ None check-final-period [#^ (get list Element) right]
  "Raise an error if a period is attached to the last token of the `right` context."
  (when (match (cut right -2 None)
          [(Group) "."] True
          (| [(str token)] [_ (str token)]) (re.search r"[^.$]\.$" token))
    (fail-ambiguous "the final period" "$ for a syllable boundary" "nothing for punctuation")))
