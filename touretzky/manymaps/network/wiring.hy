"All the weights of the machine for one language."

(import typing [NamedTuple]
        numpy :as np
        touretzky.phonology.grammar.elements [SegmentTest]
        touretzky.phonology.grammar.language [Language]
        touretzky.mapping.matrix [MappingMatrix wire-matrix]
        touretzky.mapping.units [Layer make-layer]
        touretzky.manymaps.inventory [EDGES Action Inventory reads-syllables?]
        touretzky.manymaps.network.changes [wire-changes wire-insertion-slots]
        touretzky.manymaps.network.circuits [Circuit]
        touretzky.manymaps.network.patterns [PatternBuilder]
        touretzky.manymaps.network.rule-modules [wire-rule-module]
        touretzky.manymaps.network.syllables [SYLLABLE-LINES wire-syllabifier]
        touretzky.manymaps.outcomes [list-outcomes])

(setv LEVEL-READ {"m-p" "M" "p" "P" "p-f" "P" "f" "F"})  ; by each type of rule (Figure 4)

(defclass RuleBank [NamedTuple]
  "The rules of one `level`: their `modules` by tier, and the circuit that makes their `changes`."
  (#^ str level)
  (#^ (get dict #(str Circuit)) modules)  ; the empty name is for the whole level
  (#^ Circuit changes)
  (#^ (get tuple #(Action ...)) actions))

(defclass Buffers [NamedTuple]
  "The weights that `shift` a buffer, `latch` a request, `merge` buffers and `route` insertions."
  (#^ Layer shift)
  (#^ Layer latch)
  (#^ Layer merge)
  (#^ Layer route))

(defclass Wiring [NamedTuple]
  "A machine with so many `slots` in M, for the segments of an `inventory`."
  (#^ int slots)
  (#^ Inventory inventory)
  (#^ Buffers buffers)
  (#^ (get dict #((get tuple #(str str)) MappingMatrix)) maps)  ; by level and tier
  (#^ (get dict #(str Circuit)) tiers)
  (#^ (get dict #(str RuleBank)) banks)
  (#^ Layer leftmost)
  (#^ Circuit insertion-slots)
  (#^ (| Circuit None) syllabifier))

(defn #^ Wiring wire-machine
  [#^ Language language #^ Inventory inventory #^ int slots #^ str map-wiring]
  (let [width (* 2 slots)
        tiers (dfor rule language.rules :if rule.tier rule.parsed.tier rule.tier)
        maps [#* (gfor level "MPF" #(level ""))
              #* (gfor rule language.rules
                       #((get LEVEL-READ rule.parsed.level) (or rule.parsed.tier "")))]]
    (Wiring slots inventory
            (Buffers :shift (make-layer [1 1] -0.5)
                     :latch (make-layer [1 2 -2] -0.5)  ; a new request overrides the old state
                     :merge (make-layer [1 2 -2 4 -4] -0.5)  ; "F-deriv changes are given priority"
                     :route (make-layer [1 1 1] -0.5))
            (dict.fromkeys maps (wire-matrix width map-wiring))
            (dfor [name test] (.items tiers) name (wire-tier inventory test))
            (dfor level LEVEL-READ :if (.get-level-rules language level)
                  level (wire-bank language inventory level))
            (make-layer (- (np.eye width) (np.tri width :k -1)) -0.5)  ; inhibition from the left
            (wire-insertion-slots)
            (if (any (map reads-syllables? language.rules))
                (wire-syllabifier inventory language.chart.syllabary)
                None))))

(defn #^ Circuit wire-tier [#^ Inventory inventory #^ SegmentTest members]
  "Return the circuit that admits to a tier's map only its `members` \"and word boundary markers\"."
  (let [builder (PatternBuilder inventory SYLLABLE-LINES)]
    (.build builder [[(.match-test builder members) (.detect builder EDGES)]])))

(defn #^ RuleBank wire-bank [#^ Language language #^ Inventory inventory #^ str level]
  (let [rules (.get-level-rules language level)
        [actions outcomes] (list-outcomes inventory level)]
    (RuleBank level
              (dfor tier (dict.fromkeys (gfor rule rules rule.parsed.tier))
                    (or tier "")
                    (wire-rule-module inventory (lfor x rules :if (= x.parsed.tier tier) x)
                                      actions))
              (wire-changes inventory actions outcomes) actions)))
