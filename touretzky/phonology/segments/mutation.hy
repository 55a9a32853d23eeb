"Apply a feature change and its implications to a segment.  The result must have one spelling.

A copy is spelt as its source is.  Removing a value removes every mark that gives it, so [-long]
takes aːː to a.  Half-long aˑ is [-long], and any change to long removes its mark.  Both parts of a
double articulation change, as in t͡p to d͡b, unless they differ in manner: k͡ǃ becomes ɡ͡ǃ.  A
Sinological letter results only from another one, or where the language declares or lists it."

(import contextlib [suppress]
        functools [lru-cache]
        touretzky.common.bits [Bits mutate-bits overlay-patterns]
        touretzky.common.errors [TouretzkyError fail]
        touretzky.phonology.segments.articulation
          [FRONTED-VELAR PALATAL PHARYNGEAL SECONDARY-MARKS PlaceMode double-articulation?
           find-primary-place list-articulators make-place select-articulator]
        touretzky.phonology.segments.candidates [Candidate list-inventory-variants rank-candidates
                                                 specifies-place?]
        touretzky.phonology.segments.chart [Chart affricate? same-manner?]
        touretzky.phonology.segments.diacritics [ACCENTS MARK-REMOVING-VALUES TIE tag-featureless]
        touretzky.phonology.segments.features [EMPTY-PATTERN PLACE-FEATURES describe-pattern
                                               list-conflicts list-specified-features
                                               matches-pattern? parse-pattern select-features]
        touretzky.phonology.segments.implications [compute-implied-values drop-inapplicable-values
                                                   has-value?]
        touretzky.phonology.segments.segment [Segment get-mark-pattern])

;; Americanists have one nasal, ñ, for both these places.
(setv PALATO-ALVEOLAR "+nasal +consonantal -anterior +distributed -dorsal"
      SECONDARY-FEATURES #("labialized" "palatalized"))

(defn [(lru-cache 4096)] #^ Segment change-segment
  [#^ Chart chart #^ (| Segment None) old #^ (| Segment None) new #^ Bits requested]
  "Return the segment `new`, or else `old`, with the `requested` values.  `old` is None for an
  insertion, and `new` is None for a pure feature change."
  (let [source (cond (not new) old
                     (in "stress" (list-specified-features requested)) new
                     True (inherit-stress new old))]
    (assert source)
    (let [segment (remove-featureless-marks source requested)
          apply-values (if (specifies-place? requested) change-place apply-features)]
      (apply-values chart segment (drop-inapplicable-values segment requested)))))

(defn #^ Segment remove-featureless-marks [#^ Segment old #^ Bits requested]
  "Return `old` without the marks, such as half-length, that the `requested` values supersede."
  (let [superseded-marks (sfor mark old.marks
                               literal (.get MARK-REMOVING-VALUES mark [])
                               :if (has-value? requested literal)
                               mark)]
    (.replace-diacritics old (- old.marks superseded-marks))))

(defn #^ Segment change-place [#^ Chart chart #^ Segment old #^ Bits requested]
  "Return `old` with the `requested` values, which include a complete primary place."
  (let [place (select-features PLACE-FEATURES requested)
        filter-request (fn [predicate]
                         (select-features (filter predicate (list-specified-features requested))
                                          requested))
        secondary-marks (& old.marks SECONDARY-MARKS)
        primary-values (filter-request (fn [x] (not-in x SECONDARY-FEATURES)))]
    (when (or (in place (gfor mode [PlaceMode.CONSONANTAL PlaceMode.VOCALIC]
                              (find-primary-place old mode)))
              ;; No nasal is pharyngeal.
              (and (matches-pattern? (mutate-bits EMPTY-PATTERN place) (parse-pattern PHARYNGEAL))
                   (matches-pattern? (mutate-bits old.bits requested)
                                     (parse-pattern "+nasal +consonantal"))))
      (return (apply-features chart old (filter-request (fn [x] (not-in x PLACE-FEATURES))))))
    ;; The palatal glide j has the place features of a fronted velar.
    (when (and (= place (make-place PALATAL))
               (matches-pattern? old.bits (parse-pattern "-consonantal +dorsal")))
      (setv primary-values (overlay-patterns primary-values (make-place FRONTED-VELAR))))
    (let [primary-segment (change-articulators
                            chart (.replace-diacritics old (- old.marks secondary-marks))
                            primary-values)
          new (.add-diacritics primary-segment secondary-marks)
          candidates (if chart.inventory (list-inventory-variants chart new.bits) [new])]
      (apply-features chart
                      (next (gfor x candidates :if (= x.bits new.bits) x) primary-segment)
                      (filter-request (fn [x] (in x SECONDARY-FEATURES)))))))

(defn #^ Segment change-articulators [#^ Chart chart #^ Segment old #^ Bits requested]
  "Return `old` with the `requested` values, as a tied pair if no letter has both articulators."
  (let [articulators (list-articulators requested)
        first-part (if chart.inventory old (next (iter (split-double-articulation chart old)) old))]
    (try
      (apply-features chart first-part requested)
      (except [TouretzkyError]
        (when (or (!= (len articulators) 2) chart.inventory (in old.base chart.custom-segments))
          (raise))
        (let [new (tie-parts chart (lfor x articulators
                                         (apply-features chart first-part
                                                         (select-articulator requested x))))]
          (if (and new (matches-pattern? new.bits requested)) new (raise)))))))

(defn #^ (get list Segment) split-double-articulation [#^ Chart chart #^ Segment segment]
  "Return the parts of a doubly articulated `segment`, each with its marks, or else no parts."
  (match (.split-tied chart segment.base)
    [(Segment) :as first (Segment) :as second]
      :if (and (double-articulation? first second) (not (affricate? first second))
               (not-in segment.base chart.custom-segments))
      [(.add-diacritics first segment.marks) (.add-diacritics second segment.marks)]
    _ []))

(defn #^ (| Segment None) tie-parts [#^ Chart chart #^ (get list Segment) parts]
  "Return the segment that the letters of `parts` spell when tied, with all their marks."
  (let [pair (.read chart (.join TIE (gfor part parts part.base)))]
    (and pair (.add-diacritics pair (gfor part parts mark part.marks mark)))))

(defn #^ (| Segment None) change-double-articulation
  [#^ Chart chart #^ Segment old #^ Bits requested]
  "Return a doubly articulated `old` with the `requested` values in its parts, or None on failure.

  In a pair with two manners, such as k͡ǃ, the values apply to the first part only."
  (match (split-double-articulation chart old)
    [first second] :if (and (not chart.inventory)
                            (.isdisjoint (set PLACE-FEATURES) (list-specified-features requested)))
      (with [(suppress TouretzkyError)]
        (let [new (tie-parts chart [(apply-features chart first requested)
                                    (if (same-manner? first second)
                                        (apply-features chart second requested)
                                        (.replace-diacritics second (frozenset)))])]
          (when (and new (matches-pattern? new.bits requested))
            (return (if (= new.base old.base) (.replace-diacritics old new.marks) new))))))
  None)

(defn #^ Segment inherit-stress [#^ Segment new #^ (| Segment None) old]
  "Return `new` with the stress of `old`, if `new` is syllabic and has no accent."
  (if (and old new.syllabic (not (& new.marks ACCENTS)))
      (.add-diacritics new (& old.marks ACCENTS))
      new))

(defn #^ Segment apply-features [#^ Chart chart #^ Segment old #^ Bits requested]
  "Return `old` with the `requested` values.  Raise an error unless the result is unique."
  (when (matches-pattern? old.bits requested)
    (return old))
  (when (setx tied-pair (change-double-articulation chart old requested))
    (return tied-pair))
  (let [mutation (overlay-patterns (compute-implied-values old requested) requested)
        source (remove-conflicting-marks old mutation)
        candidates (rank-candidates chart source (mutate-bits source.bits mutation) requested)]
    (match (list-best-segments candidates)
      [segment]
        (return
          (cond chart.inventory segment
                (and chart.americanist
                     (matches-pattern? segment.bits (parse-pattern PALATO-ALVEOLAR)))
                  (apply-features chart
                                  (remove-conflicting-marks segment (parse-pattern "+anterior"))
                                  (parse-pattern PALATAL))
                (= segment.base old.base) (.replace-diacritics old segment.marks)
                True segment)))
    (fail f"{old} with {(describe-pattern requested chart.custom-features)} "
          (describe-failure chart old candidates))))

(defn #^ Segment remove-conflicting-marks [#^ Segment old #^ Bits mutation]
  "Return `old` without the marks that conflict with `mutation`, or any repetitions of them."
  (let [marks (sfor mark old.marks :if (list-conflicts (get-mark-pattern mark) mutation) mark)]
    (.replace-diacritics old (- old.marks marks (set (map tag-featureless marks))))))

(defn #^ (get list Segment) list-best-segments [#^ (get list Candidate) candidates]
  "Return the segments of the valid `candidates` whose cost equals that of the first."
  (let [min-cost (. candidates [0] cost)]
    (lfor x candidates :if (and x.valid (= x.cost min-cost)) x.segment)))

(defn #^ str describe-failure [#^ Chart chart #^ Segment old #^ (get list Candidate) candidates]
  "Return why `candidates` give no unique result for `old`: several tie, or none is valid."
  (let [alternatives (.join " or " (map str (list-best-segments candidates)))
        nearest (.join ", " (gfor x (cut candidates 3) (str x.segment)))]
    (cond alternatives f"could be {alternatives}. Add a feature to disambiguate."
          chart.inventory f"is not in the inventory. The nearest are {nearest}."
          (in old.base chart.custom-segments) f"is not in the chart. The nearest are {nearest}."
          True f"has no spelling. The nearest are {nearest}.")))
