"Candidate results of a feature change, ranked by distance from the target features."

(import collections.abc [Callable Iterable Sequence]
        functools [cache lru-cache]
        itertools [combinations]
        operator [ne]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array find-nonzero-rows]
        touretzky.common.bits [Bits mutate-bits]
        touretzky.phonology.segments.chart [SINOLOGICAL-LETTERS Chart]
        touretzky.phonology.segments.diacritics [ACCENTS DIACRITICS TIE Marks]
        touretzky.phonology.segments.features
          [CUSTOM-FEATURES DIACRITIC-FEATURES EMPTY-PATTERN FEATURES PLACE-FEATURES list-conflicts
           list-specified-features matches-pattern? parse-pattern select-features]
        touretzky.phonology.segments.segment [Segment get-mark-pattern])

;; The cost of opposite values of each feature.  Only minor features may change unrequested,
;; unless there is an inventory; even then a segment keeps its major class and articulator.
(setv MAJOR-COST 10
      MINOR-COST 2
      FEATURE-COSTS (| (dict.fromkeys FEATURES MAJOR-COST)
                       {"low" (- MAJOR-COST 1)
                        "tense" MINOR-COST "strident" MINOR-COST "delayed-release" MINOR-COST
                        "variant" MINOR-COST "distributed" 1.75 "labiodental" 1}
                       (dict.fromkeys [#* DIACRITIC-FEATURES #* CUSTOM-FEATURES] 0))
      DEFAULT-WEIGHTS (np.array (list (.values FEATURE-COSTS)))
      MARK-COST 1.5
      MAX-CANDIDATES 6
      MAJOR-CLASS-FEATURES ["syllabic" "consonantal" "sonorant" "nasal"]
      ARTICULATORS ["labial" "coronal" "dorsal"]
      ;; A segment's main articulator is the first of these that it has.
      MAIN-ARTICULATORS ["+coronal" "+labial -round" "+dorsal +front" "+dorsal"])

(setv VOICED "bdɖɟɡɢβvðzʒʐʑɣʁɮ"
      VOICELESS "ptʈckqɸfθsʃʂɕxχɬ"
      VOICING-SWAP (str.maketrans (+ VOICED VOICELESS) (+ VOICELESS VOICED)))

;; The feature values that a letter needs in order to take each of these marks.
(setv RETRACTED "\u0320"
      MARK-REQUIREMENTS {"\u032a" "+anterior" "˞" "+syllabic" RETRACTED "+anterior"
                         #** (dict.fromkeys "ʲˠˤʷʰʼ\u031a" "-syllabic")})

(defclass Candidate [NamedTuple]
  "A result `segment`, its `cost`, and whether it is `valid` for the requested change."
  (#^ Segment segment)
  (#^ float cost)
  (#^ bool valid))

(defn #^ (get list Candidate) rank-candidates
  [#^ Chart chart #^ Segment old #^ Bits target #^ Bits requested]
  "Return candidates to replace `old`, by distance from `target`.  Those that are invalid for the
  pattern `requested` come last."
  (let [[segments bits mark-counts]
          (if chart.inventory
              (CandidateSet.from-segments (list-inventory-variants chart target) (fn [_] 0))
              (generate-candidates chart old requested))
        ;; The shape is (candidate, feature).
        conflicts (< (* (decode-values bits) (decode-values (np.array target np.int8))) 0)
        fixed-mask (make-fixed-feature-mask chart old target requested)
        valid (& (match-request chart bits requested)
                 (bnot (find-nonzero-rows (& conflicts fixed-mask))))
        costs (+ (@ conflicts (get-feature-weights chart old)) (* MARK-COST mark-counts))]
    (sorted (gfor index (.tolist (cut (np.lexsort [costs (bnot valid)]) MAX-CANDIDATES))
                  :setv new (get segments index)
                  :setv tie-breaker (+ (* 0.005 (sum (map ne old.base-bits new.base-bits)))
                                       (compute-letter-cost chart old new)
                                       ;; In an inventory, ɡ devoices to k rather than kʲ.
                                       (* 0.0001 (bool chart.inventory)
                                          (len (^ old.marks new.marks))))
                  (Candidate new (round (+ (.item costs index) tie-breaker) 4) (.item valid index)))
            :key (fn [candidate] #((not candidate.valid) candidate.cost)))))

(defn #^ Array match-request [#^ Chart chart #^ Array bits #^ Bits requested]
  "Return a mask of the rows of `bits` that have the `requested` values.  With an inventory or a
  custom chart, a request for a complete place also matches on the main articulator alone."
  (let [exact-mask (match-rows bits requested)]
    (when (not (and (or chart.inventory chart.custom-segments) (specifies-place? requested)))
      (return exact-mask))
    (let [non-place-features (- (set (list-specified-features requested)) (set PLACE-FEATURES))
          articulator (find-main-articulator requested)]
      (| exact-mask (& (match-rows bits (select-features non-place-features requested))
                       (lfor row (.tolist bits) (= (find-main-articulator row) articulator)))))))

(defn #^ bool specifies-place? [#^ Bits pattern]
  "Return whether `pattern` constrains all of `PLACE-FEATURES`."
  (<= (set PLACE-FEATURES) (set (list-specified-features pattern))))

(defn #^ (| str None) find-main-articulator [#^ Bits bits]
  (let [values (mutate-bits EMPTY-PATTERN bits)]
    (next (gfor x MAIN-ARTICULATORS :if (matches-pattern? values (parse-pattern x)) x) None)))

(defn #^ Array match-rows [#^ Array bits #^ Bits requested]
  "Return a mask of the rows of `bits` that have all the `requested` values."
  (bnot (find-nonzero-rows (< (* (- bits 0.5) requested) 0))))

(defn #^ Array get-feature-weights [#^ Chart chart #^ Segment old]
  "Return each feature's cost for changing `old`.  If `old` is in a custom chart, the features
  outside that chart only break ties."
  (if (in old.base chart.custom-segments)
      (np.where (np.isin FEATURES chart.columns) MAJOR-COST (/ DEFAULT-WEIGHTS 100))
      DEFAULT-WEIGHTS))

(defn #^ Array make-fixed-feature-mask
  [#^ Chart chart #^ Segment old #^ Bits target #^ Bits requested]
  "Return a mask of the features in which a candidate must not conflict with `target`, the result
  of applying `requested` to `old`."
  (let [features (set (list-specified-features requested))
        keeps-place? (and (matches-pattern? target (parse-pattern "+consonantal"))
                          (.isdisjoint features PLACE-FEATURES))]
    (cond (& (set CUSTOM-FEATURES) features) (np.isin FEATURES MAJOR-CLASS-FEATURES)
          (or chart.inventory (in old.base chart.custom-segments))
            (np.isin FEATURES (+ MAJOR-CLASS-FEATURES (if keeps-place? ARTICULATORS [])))
          True (> DEFAULT-WEIGHTS MINOR-COST))))

(defn [(lru-cache 64)] #^ Marks find-inherent-marks [#^ Segment old]
  "Return the retraction mark if `old` is postalveolar, where stops and nasals have no letter."
  (frozenset (* [RETRACTED] (matches-pattern? old.bits (get-mark-pattern RETRACTED)))))

(defn #^ float compute-letter-cost [#^ Chart chart #^ Segment old #^ Segment new]
  "Return the cost of the letter of `new`: lowest for that of `old`, then for a declared one."
  (cond (= new.base old.base) 0
        (in (Segment new.base new.base-bits) chart.declared-segments) 0.001
        (.prefers-letter? chart new old) 0.0015
        (.letter? chart new.base) 0.002
        True 0.003))

(defn #^ Array decode-values [#^ Array bits]
  "Return `bits` as one value per feature: 1, -1, or 0 for unspecified."
  (- (get bits #(... (slice 0 None 2))) (get bits #(... (slice 1 None 2)))))

(defclass CandidateSet [NamedTuple]
  "Candidate `segments`, their `bits`, and the `mark-counts` of diacritics that each one adds."
  (#^ (get Sequence Segment) segments)
  (#^ Array bits)
  (#^ Array mark-counts)

  (defn [classmethod] #^ "CandidateSet" from-segments
    [cls #^ (get Sequence Segment) segments #^ (get Callable #([Segment] int)) count-marks]
    (cls segments
         (.reshape (np.frombuffer (.join b"" (gfor x segments (bytes x.bits))) np.int8)
                   (len segments) -1)
         (np.array (list (map count-marks segments))))))

(defn #^ CandidateSet generate-candidates [#^ Chart chart #^ Segment old #^ Bits requested]
  "Return each letter with the marks of `old`, and up to three more that supply `requested` values.
  A consonant in a custom chart takes no mark for a feature of that chart."
  (let [in-custom-chart? (in old.base chart.custom-segments)
        features (- (set (list-specified-features requested))
                    (set (if (and in-custom-chart? (not old.syllabic)) chart.columns [])))
        inherent-marks (if in-custom-chart? (frozenset) (find-inherent-marks old))
        optional-marks (tuple (gfor mark (list-compatible-marks requested)
                                    :if (not-in mark old.marks)
                                    :if (or (in mark inherent-marks)
                                            (& features (get-mark-features mark)))
                                    mark))]
    (combine-letters-and-marks chart (select-letters chart old)
                               old.marks inherent-marks optional-marks)))

(defn [(lru-cache 256)] #^ (get list str) list-compatible-marks [#^ Bits requested]
  "Return the diacritics that do not conflict with the `requested` values."
  (lfor mark DIACRITICS :if (not (list-conflicts (get-mark-pattern mark) requested)) mark))

(defn [cache] #^ (get set str) get-mark-features [#^ str mark]
  (set (list-specified-features (get-mark-pattern mark))))

(defn [(lru-cache 256)] #^ CandidateSet combine-letters-and-marks
  [#^ Chart chart #^ (| (get tuple #(Segment ...)) None) letters
   #^ Marks required-marks #^ Marks inherent-marks #^ (get tuple #(str ...)) optional-marks]
  "Return `letters`, or all those of `chart`, with `required-marks` and up to three of
  `optional-marks`.  The `inherent-marks` do not count as added."
  (CandidateSet.from-segments
    (lfor count (range 4)
          marks (combinations optional-marks count)
          :setv requirement (parse-pattern (.join " " (gfor x marks (.get MARK-REQUIREMENTS x ""))))
          letter (or letters chart.letters)
          :if (or (= requirement EMPTY-PATTERN) (matches-pattern? letter.base-bits requirement))
          (.add-diacritics letter [#* required-marks #* marks]))
    (fn [segment] (len (- segment.marks required-marks inherent-marks)))))

(defn #^ (| (get tuple #(Segment ...)) None) select-letters [#^ Chart chart #^ Segment old]
  "Return the letters that `old` may become, or None for all those of `chart`.  A letter of a custom
  chart stays in that chart.  An affricate outside the table, such as d͡ʐ, may also stay unchanged
  or change its voicing."
  (cond (in old.base chart.custom-segments)
          (tuple (gfor x chart.letters :if (in x.base chart.custom-segments) x))
        (in old.base SINOLOGICAL-LETTERS) (extend-letters chart SINOLOGICAL-LETTERS)
        (or (not-in TIE old.base) (.letter? chart old.base)) None
        True (extend-letters chart [old.base (.translate old.base VOICING-SWAP)])))

(defn #^ (get tuple #(Segment ...)) extend-letters [#^ Chart chart #^ (get Iterable str) spellings]
  "Return the letters of `chart` and the segments with these `spellings`, without duplicates."
  (tuple (dict.fromkeys [#* chart.letters #* (filter None (map chart.read spellings))])))

(defn #^ (get Sequence Segment) list-inventory-variants [#^ Chart chart #^ Bits target]
  "Return the inventory of `chart` with the stress of `target`, and with its length too if the
  inventory has no long segment."
  (let [long? (any (gfor x chart.inventory (matches-pattern? x.bits (parse-pattern "+long"))))
        marks (lfor mark (if long? ACCENTS [#* ACCENTS "ː"])
                    :if (matches-pattern? target (get-mark-pattern mark))
                    mark)]
    (list (dict.fromkeys (gfor x chart.inventory (.add-diacritics x.unstressed marks))))))
