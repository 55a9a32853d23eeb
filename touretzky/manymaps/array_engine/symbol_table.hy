"Integer IDs for a language's segments, assigned on first use, so that words can be arrays."

(import functools [cache lru-cache partial]
        numpy :as np
        touretzky.common.bits [Bits]
        touretzky.common.errors [TouretzkyError fail]
        touretzky.phonology.grammar.elements [EDGE-SEGMENT SEGMENTAL-FEATURES FeatureBundle]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.features [DISTINCTIVE-FEATURES EMPTY-PATTERN select-features]
        touretzky.phonology.segments.mutation [change-segment]
        touretzky.phonology.segments.segment [Segment]
        touretzky.manymaps.array-engine.environments [LookupTable ThresholdUnits])

(setv MAX-SEGMENTS 30,000
      UNSPELLABLE -1
      NULL 0
      EDGE 1
      OPEN-END 2)  ; ends a word whose closing # has not been shifted in

(defclass SymbolTable []
  "The segments of `chart` that have an ID.  The first three IDs are NULL, EDGE and OPEN-END."

  (defn #^ None __init__ [self #^ Chart chart]
    (setv self.chart chart
          self.segments [(Segment "∅" EMPTY-PATTERN) EDGE-SEGMENT (Segment "" EMPTY-PATTERN)]
          self.names (list (map str self.segments))
          self.bits (lfor segment self.segments segment.base-bits)
          #^ (get dict #(Segment int)) self.segment-ids {}
          self.get-change-table (cache (fn [change]
                                         (LookupTable (partial self.apply-change change))))
          self.units (ThresholdUnits self.bits)
          self.syllabic (LookupTable (fn [segment-id] (. self segments [segment-id] syllabic)))
          self.canonical-ids (.make-canonical-table self DISTINCTIVE-FEATURES)
          self.canonical-unstressed (.make-canonical-table self SEGMENTAL-FEATURES)))

  (defn #^ LookupTable make-canonical-table [self #^ (get tuple #(str ...)) features]
    "Return a table that maps all segments with equal values of `features` to one ID."
    (let [#^ (get dict #(Bits int)) canonical-ids {}]
      (LookupTable (fn [segment-id]
                     (.setdefault canonical-ids
                                  (select-features features (get self.bits segment-id))
                                  segment-id)))))

  (defn #^ (get list str) list-canonical-names [self]
    "Return a name for each ID, equal for all segments that have the same distinctive features."
    (lfor segment-id (.tolist (.canonical-ids self (np.arange (len self.names))))
          (get self.names segment-id)))

  (defn #^ int intern-segment [self #^ Segment segment]
    "Return the ID of `segment`, assigning one if it is new."
    (when (not-in segment self.segment-ids)
      (when (>= (len self.segments) MAX-SEGMENTS)
        (fail f"There are more than {MAX-SEGMENTS :,} different segments."))
      (.append self.bits segment.bits)
      (.append self.names (str segment))
      (.append self.segments segment)
      (setv (get self.segment-ids segment) (- (len self.segments) 1)))
    (get self.segment-ids segment))

  (defn #^ int apply-change [self #^ (| FeatureBundle None) change #^ int segment-id]
    "Return the ID that results from applying `change` to `segment-id`.  None is a deletion."
    (try
      (if change
          (.intern-segment self (change-segment self.chart
                                                (if segment-id (get self.segments segment-id) None)
                                                change.segment change.pattern))
          NULL)
      (except [TouretzkyError] UNSPELLABLE))))

(defn [(lru-cache 32)] #^ SymbolTable get-symbol-table [#^ Chart chart]
  (SymbolTable chart))
