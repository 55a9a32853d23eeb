"Compute the segment inventory of a learned level, and encode it as a chunker alphabet."

(import collections.abc [Sequence]
        contextlib [suppress]
        typing [NamedTuple]
        touretzky.common.errors [TouretzkyError]
        touretzky.phonology.grammar.elements [EDGE-SEGMENT]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.segment [Segment]
        touretzky.chunker.rules.alphabets [Alphabet make-phoneme-alphabet]
        touretzky.chunker.rules.phonemes [apply-bundle generate-rule-instances matches-test?])

(defclass SegmentEncoding [NamedTuple]
  "A mapping between segments and the symbols of a chunker `alphabet`."
  (#^ Alphabet alphabet)
  (#^ (get list Segment) phonemes)  ; one segment for each non-null symbol
  (#^ (get dict #(Segment int)) symbol-numbers))

(defn #^ (get list Segment) compute-segment-closure
  [#^ (get Sequence CompiledRule) rules #^ Chart chart #^ (get set Segment) segments]
  "Return the closure of `segments` under `rules`, sorted by spelling."
  (let [sorted-segments (sorted segments :key str)
        extended-segments (| segments (find-output-segments rules chart sorted-segments))]
    (if (= extended-segments segments)
        sorted-segments
        (compute-segment-closure rules chart extended-segments))))

(defn #^ (get set Segment) find-output-segments
  [#^ (get Sequence CompiledRule) rules #^ Chart chart #^ (get list Segment) segments]
  "Return the segments that `rules` can produce from `segments`, in any environment."
  (let [#^ (get set Segment) outputs (set)]
    (for [rule rules
          [_ target change] (generate-rule-instances rule segments)]
      (with [(suppress TouretzkyError)]  ; an output with no spelling may never be requested
        (when (and (setx output (apply-bundle chart target change)) (!= output target))
          (.add outputs output))))
    outputs))

(defn #^ SegmentEncoding build-segment-encoding
  [#^ (get Sequence CompiledRule) rules #^ Chart chart #^ (get list Segment) inventory]
  "Encode #, the segments of `inventory` on the tier that `rules` share, and the rules' outputs."
  (let [tier (. rules [0] tier)
        inputs (lfor x inventory :if (or (not tier) (matches-test? x tier #())) x)
        ;; Outputs come last, so that their spelling is used if two segments have equal features.
        segments (+ inputs (sorted (find-output-segments rules chart inputs) :key str))
        phonemes (dfor segment [EDGE-SEGMENT #* segments] segment.bits segment)
        numbers (dfor [number bits] (enumerate phonemes 1) bits number)]
    (SegmentEncoding (make-phoneme-alphabet (dfor [bits x] (.items phonemes) (str x) bits))
                     (list (.values phonemes))
                     (dfor segment segments segment (get numbers segment.bits)))))
