"The objective of induce and solve-paradigm: a description length, in bits.

    length = the rules + the edits that correct their output + the lexicon, if it is not given
             - a refund for conditions that the examples share against high odds

Every preference among solutions is here.  The search only looks for the minimum.  A cost is about
the negative logarithm of how often phonologists' rules have that part; the values were then tuned
on the benchmarks."

(import re
        functools [lru-cache]
        math [inf]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.induction.rule-hypotheses [BOUNDARIES IDENTITY LEFT PLACE RIGHT TARGET Change
                                             Condition Rule Slot])

;;; Rules

(setv
  RULE-BITS 6  ; for its existence, its place in the order, and the ends of its two contexts
  ;; A test is a choice among a few classes, some 25 feature values, or some 45 segments.
  SYMBOL-BITS {"V" 2 "C" 2 "#" 2.1 "{C #}" 3.2 "+" 2.5 "$" 3.6 IDENTITY 4.5}
  FEATURE-BITS 3.6
  SEGMENT-BITS 4.75
  SET-MEMBER-BITS 0.8  ; as a proportion of the member's own cost: the members are of one kind
  ;; Of two features that fit equally, the one that rules name more often wins.
  COMMON-FEATURES (.split "sonorant voice nasal stress long high back round front low continuant
                           coronal strident labial dorsal consonantal lateral anterior palatalized")
  FEATURE-RANK-BITS 0.1
  RARE-FEATURE-BITS 6.5
  ;; Classes are defined by positive values, except for these features.
  NEGATIVE-VALUE-BITS 1.2
  SYMMETRIC-FEATURES ["sonorant" "voice" "back" "continuant"]
  ;; A target with no test.  Many changes apply to every vowel, but few to every consonant, so
  ;; [-sonorant] or [+nasal] is cheaper than C, even if no other consonant is a counterexample.
  BARE-TARGET-BITS {"V" 2 "C" 4 "" 0}
  ;; An archiphoneme exists to be the target of a rule, and to vary with its context.
  ARCHIPHONEME-BITS 2
  DEFAULT-VALUE-BITS 10
  SPECIFIED-TARGET-BITS 12  ; to give another segment a fixed value, if there are archiphonemes
  CLASS-DEFAULT-BITS 2  ; for a value that all archiphonemes take when nothing gives them one
  ;; Rules are local.  A context pays for each step by its distance, for skipping segments, and for
  ;; a segment that it counts but does not test.
  DISTANCE-BITS [0 3.5 6]
  SKIP-BITS {"V" 1.5 "C" 4.5 "" 3}  ; by target: it is mostly vowels that see past consonants
  TIER-BITS 6
  TIER-MEMBER-BITS 2.5  ; if they are listed
  UNTESTED-BITS 4
  ITERATION-BITS 1.5  ; for a harmony that does not iterate, or another rule that does
  HARMONIC-FEATURES [#("back") #("front") #("round")]
  ;; So many rules also need an edge that it is free beside a test for a feature or a segment.
  EDGE-SLOTS [(Slot LEFT #("")) (Slot RIGHT #("")) (Slot RIGHT #("" ""))]
  EDGE-DISCOUNT 0.2  ; beyond the cost of the test
  ;; Few features are changed by themselves.  Rules change the others by naming a new segment, which
  ;; is cheap if they name the old one too, since the two are alike.
  MUTABLE-FEATURES {"V" (.split "nasal stress long high back front round low tense")
                    "C" (.split "voice nasal continuant palatalized anterior spread-glottis long")}
  SECOND-FEATURE-BITS 2.5  ; more, since two changes in one environment are a coincidence
  MUTATION-BITS 3
  RARE-MUTATION-BITS 7
  REPLACEMENT-BITS 5.5
  NAMED-TARGET-DISCOUNT 2.6
  DELETION-BITS 2
  INSERTION-BITS 6
  CONSONANT-INSERTION-BITS 10  ; more, since rules insert mostly a vowel, a glide or a laryngeal
  PLACE-BITS 2.5
  VARIABLE-BITS 3  ; for the source of a copied value
  DISSIMILATION-BITS 5
  ;; Insertion often separates two segments that are alike in place, so that is one cheap test.
  MIRROR-TESTS #{"[+strident]" "[-strident]" "[+coronal]" "[+labial]" "[+dorsal]"}
  MIRROR-DISCOUNT 2.5  ; beyond the cost of each repeated test
  ASSIMILATION-DISCOUNT 3)  ; for a context that has the value that the rule assigns

(defn #^ float compute-feature-bits [#^ str feature]
  (if (in feature COMMON-FEATURES)
      (+ FEATURE-BITS (* FEATURE-RANK-BITS (.index COMMON-FEATURES feature)))
      RARE-FEATURE-BITS))

(defn #^ bool archiphoneme-test? [#^ str test]
  (bool (re.match r"[A-Z]$|\[0" (* test (not-in test SYMBOL-BITS)))))

(defn [(lru-cache 4096)] #^ float compute-test-bits [#^ str test]
  (cond (in test SYMBOL-BITS) (get SYMBOL-BITS test)
        (archiphoneme-test? test) (+ ARCHIPHONEME-BITS (* FEATURE-RANK-BITS (in "[" test)))
        (.startswith test "{")
          (* SET-MEMBER-BITS (sum (map compute-test-bits (.split (cut test 1 -1)))))
        (.startswith test "[")
          (let [feature (cut test 2 -1)]
            (+ (compute-feature-bits feature)
               (* NEGATIVE-VALUE-BITS (= (get test 1) "-") (not-in feature SYMMETRIC-FEATURES))))
        True SEGMENT-BITS))

(defn [(lru-cache 16,384)] #^ float compute-condition-bits
  [#^ Change change #^ bool tests-target #^ str test]
  "Return the bits for `test`, on the target or else the context of a rule that makes `change`."
  (+ (compute-test-bits test)
     (cond (and tests-target (in test SYMBOL-BITS)) inf  ; The change has the target's class.
           ;; A class of archiphonemes takes the one value that they all lack.
           (.startswith test "[0") (if (and tests-target (= (len change.features) 1))
                                       (* CLASS-DEFAULT-BITS (not change.source))
                                       inf)
           (and (archiphoneme-test? test) (not tests-target)) DEFAULT-VALUE-BITS
           change.source 0
           (not tests-target) (* -1 ASSIMILATION-DISCOUNT (= test change.text) (in "[" test))
           (archiphoneme-test? test) DEFAULT-VALUE-BITS
           (or change.features (= change.text "∅")) 0
           True (* -1 NAMED-TARGET-DISCOUNT (= (compute-test-bits test) SEGMENT-BITS)))))

(defn #^ float compute-mutation-bits [#^ str target #^ str feature]
  (let [features (get MUTABLE-FEATURES target)]
    (if (in feature features)
        (+ MUTATION-BITS (* FEATURE-RANK-BITS (.index features feature)))
        RARE-MUTATION-BITS)))

(defn [(lru-cache 4096)] #^ float compute-change-bits [#^ Change change]
  (+ (cond (= change.text "∅") DELETION-BITS
           (not change.target) (+ INSERTION-BITS (* CONSONANT-INSERTION-BITS change.consonantal))
           (not change.features) REPLACEMENT-BITS
           (= change.features PLACE) PLACE-BITS
           True (+ (sum (gfor x change.features (compute-mutation-bits change.target x)))
                   (* SECOND-FEATURE-BITS (- (len change.features) 1) (not change.source))))
     (* VARIABLE-BITS (bool change.source))
     (* DISSIMILATION-BITS (in "-α" change.text))))

(defn [(lru-cache 16,384)] #^ float compute-layout-bits
  [#^ str target #^ (get frozenset Slot) slots]
  "Return the bits for the positions of `slots` in a rule for the class `target`.

  They are infinite if the notation cannot express those positions together."
  (let [context (- slots #{TARGET})
        tiers (sfor slot context slot.tier)
        paths (sfor slot context
                    depth (range (len slot.steps))
                    #(slot.side (cut slot.steps (+ depth 1))))
        tested (sfor slot context :if (not-in slot.relation BOUNDARIES) #(slot.side slot.steps))]
    (if (or (> (len tiers) 1) (> (len paths) (len (sfor [side x] paths #(side (len x))))))
        inf
        (round (+ (* (get BARE-TARGET-BITS target) (not-in TARGET slots))
                  (* UNTESTED-BITS (len (- paths tested)))
                  (sum (gfor x tiers :if x (+ TIER-BITS (* TIER-MEMBER-BITS (.count x " ")))))
                  (sum (gfor [_ steps] paths
                             (+ (get DISTANCE-BITS (- (len steps) 1))
                                (* (get SKIP-BITS target) (bool (get steps -1))
                                   (not (any tiers)))))))
               6))))

(defn #^ bool harmony? [#^ Rule rule]
  (or rule.change.harmony
      (and (= rule.change.target "V") (in rule.change.features HARMONIC-FEATURES)
           (any (gfor slot rule.slots (= slot.steps #("C")))))))

(defn #^ float compute-discount-bits [#^ Rule rule #^ Condition condition]
  "Return the bits refunded if `condition` is one that `rule` is assumed to have."
  (let [[slot test] condition]
    (cond (and (= test "#") (in slot EDGE-SLOTS)
               (or rule.change.source
                   (any (gfor x rule.conditions (and x.slot.side (not-in x.test SYMBOL-BITS))))))
            (+ (compute-test-bits test) (get DISTANCE-BITS (- (len slot.steps) 1)) EDGE-DISCOUNT)
          (and (not rule.change.target) (= slot (Slot RIGHT #("")))
               (in test (setx mirrored (& (set (.list-tests rule slot))
                                          (set (.list-tests rule (Slot LEFT #("")))))))
               (& mirrored MIRROR-TESTS))
            (+ (compute-test-bits test) MIRROR-DISCOUNT)
          True 0)))

(defn [(lru-cache 16,384)] #^ float compute-rule-bits [#^ Rule rule]
  (let [change rule.change]
    (round (+ RULE-BITS (compute-change-bits change) (compute-layout-bits change.target rule.slots)
              (sum (gfor [slot test] (sorted rule.conditions)
                         (compute-condition-bits change (= slot TARGET) test)))
              (* ITERATION-BITS (!= rule.iterative (harmony? rule)))
              (- (sum (gfor x (sorted rule.conditions) (compute-discount-bits rule x)))))
           6)))

(defn [(lru-cache 16,384)] #^ float compute-specified-target-bits [#^ Rule rule]
  "Return the further bits for `rule` if the underlying forms have archiphonemes."
  (* SPECIFIED-TARGET-BITS (not rule.change.source)
     (not (any (map archiphoneme-test? (.list-tests rule TARGET))))))

;;; Coincidences

;; People choose words that show a rule.  If all that it changes have a vowel or a stress on one
;; side, against high odds, the rule probably needs that, even if no word is a counterexample.
(setv PROSODIC-TESTS ["V" "[+stress]" "{[+stress] [+secondary-stress]}"]
      COINCIDENCE-BITS 8  ; the odds, as the surprisal of all the examples together
      COINCIDENCE-DISCOUNTS (dict (zip PROSODIC-TESTS [0.1 0.5 0.6] :strict True)))

(defn #^ bool is-prosodic [#^ Change change #^ Condition condition]
  (and (= change.target "C") (in condition.test PROSODIC-TESTS) (= condition.slot.steps #(""))))

(defn #^ float compute-coincidence-bits [#^ str test #^ int example-count #^ float probability]
  "Return the bits refunded for `test`, which another consonant passes with `probability`."
  (if (< (** probability example-count) (** 0.5 COINCIDENCE-BITS))
      (+ (compute-test-bits test) (get COINCIDENCE-DISCOUNTS test))
      0))

;;; Errors

(setv
  ;; Edit distance is in integer units.  A substitution costs more for each feature that differs,
  ;; so that a rule gains by making one of two changes.  Accents are independent of the rest.
  INDEL-UNITS 9
  SUBSTITUTION-UNITS 4
  MAX-FEATURE-UNITS 3
  SYLLABICITY-UNITS 3
  ACCENT-UNITS 6
  ;; In up to REFERENCE-WORD-COUNT words, one edit costs about as much as a rule with two
  ;; tests.  So one word can justify a simple rule, but no other.
  UNIT-BITS 3.2
  PARADIGM-UNIT-BITS 3.8  ; A problem in a textbook has fewer irregular words than a word list.
  REFERENCE-WORD-COUNT 100
  ;; A longer list has more irregular words, and so more patterns among them by accident.
  WORD-COUNT-EXPONENT 0.35
  ;; A word with one error is likely to be irregular, so further errors are less surprising.
  FULL-COST-UNITS 9
  PARADIGM-FULL-COST-UNITS 18
  FURTHER-UNIT-PROPORTION 0.4)

(defn #^ int compute-substitution-units
  [#^ int feature-count #^ bool syllabicity-differs #^ bool accent-differs]
  "Return the distance between two segments that differ in `feature-count` segmental features."
  (+ (* (bool feature-count) (+ SUBSTITUTION-UNITS (min feature-count MAX-FEATURE-UNITS)))
     (* SYLLABICITY-UNITS syllabicity-differs)
     (* ACCENT-UNITS accent-differs)))

(defn #^ float compute-unit-bits [#^ float word-count #^ bool is-paradigm]
  "Return the bits for one unit of edit distance in a list of `word-count` words."
  (round (* (if is-paradigm PARADIGM-UNIT-BITS UNIT-BITS)
            (** (min 1 (/ REFERENCE-WORD-COUNT word-count)) WORD-COUNT-EXPONENT))
         2))

(defn #^ Array compute-error-bits [#^ Array distances #^ float unit-bits #^ bool is-paradigm]
  "Return the bits that correct each word, given its edit distance from the observed form."
  (let [limit (if is-paradigm PARADIGM-FULL-COST-UNITS FULL-COST-UNITS)]
    (* unit-bits (np.minimum distances (+ limit (* FURTHER-UNIT-PROPORTION (- distances limit)))))))

;;; The lexicon

(setv
  LEXICAL-SEGMENT-BITS 3.5  ; a choice among a dozen likely segments
  LEXICAL-ACCENT-BITS 1  ; A vowel has one or not.
  ;; Underlying forms resemble surface forms, unless there is evidence.  Without this cost for each
  ;; unit of distance between them, rules would be free to replace any predictable segment.
  UNFAITHFULNESS-BITS 0.2)

(defn #^ float compute-morpheme-bits [#^ int segment-count #^ int accent-count]
  (+ (* LEXICAL-SEGMENT-BITS segment-count) (* LEXICAL-ACCENT-BITS accent-count)))

(defn #^ float compute-unfaithfulness-bits [#^ int distance #^ int inserted-consonant-count]
  "Return the bits for the `distance` between an underlying and a surface form.

  Consonants are deleted far more often than inserted, so omitting one from a stem saves nothing."
  (+ (* UNFAITHFULNESS-BITS distance) (* LEXICAL-SEGMENT-BITS inserted-consonant-count)))
