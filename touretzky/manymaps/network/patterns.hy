"Tests and environments as units.  An `outward` direction is 1 on the right and -1 on the left."

(import collections.abc [Hashable Sequence]
        functools [partial]
        touretzky.phonology.grammar.elements [Boundary Choice Repeat SegmentTest Terms]
        touretzky.phonology.segments.segment [Segment]
        touretzky.manymaps.inventory [MORPHEME-LINES PRESENT UNBOUND Bindings Inventory]
        touretzky.manymaps.network.circuits [FALSE TRUE CircuitBuilder Signal])

(setv OCCUPIED (Signal PRESENT))

(defclass PatternBuilder [CircuitBuilder]
  "A circuit that reads the segments of an `inventory`, and any `extra-lines` beside their bits."

  (defn #^ None __init__ [self #^ Inventory inventory #^ (get Sequence Hashable) extra-lines]
    (.__init__ (super) [#* inventory.lines #* extra-lines])
    (setv self.inventory inventory))

  (defn #^ Signal detect [self #^ (get Sequence Segment) segments]
    "Return the signal for any of `segments`: one unit, if they are a natural class."
    (.any-of self #* (gfor features (.list-conjunctions self.inventory (frozenset segments))
                           (.all-of self #* (gfor [line sign] features (Signal line 0 sign))))))

  (defn #^ Signal match-test [self #^ SegmentTest test #^ Bindings [bindings UNBOUND]]
    (.any-of self #* (gfor bundle test.bundles
                           :setv members (.list-members self.inventory test bundle bindings)
                           (.all-of self (.detect self members)
                                    #* (gfor [role value] bundle.roles
                                             (Signal role 0 (if value 1 -1)))))))

  (defn #^ Signal match-terms [self #^ Terms terms #^ int outward #^ Signal [beyond TRUE]
                               #^ Bindings [bindings UNBOUND] #^ Signal [allowed TRUE]]
    "Return the signal that `terms` start here, going `outward`, and that `beyond` follows them.

    They match only segments that are `allowed`."
    (let [chain (partial self.match-terms :outward outward :bindings bindings :allowed allowed)]
      (for [term (cut terms None None (- outward))]  ; the farthest first
        (setv beyond
              (cond
                (isinstance term SegmentTest)
                  (.all-of self (.match-test self term bindings) allowed (.shift beyond outward))
                (isinstance term Choice)
                  (.any-of self #* (gfor option term.options (chain option :beyond beyond)))
                (isinstance term Repeat)
                  (if (= beyond TRUE)
                      TRUE
                      (.recur self (fn [unit] [beyond (chain term.terms :beyond unit)])))
                True (.all-of self beyond
                              (.shift (.detect-boundary self term) (int (< outward 0)))))))
      beyond))

  (defn #^ Signal detect-boundary [self #^ Boundary boundary]
    "Return the signal for a `boundary` on the left.  Morphemes are numbered in binary, so at the
    start of one, some bit turns on."
    (.all-of self (.shift OCCUPIED -1)
             (if boundary.is-syllable-boundary
                 (Signal "syllable-start")
                 (.any-of self #* (gfor line MORPHEME-LINES
                                        (.all-of self (Signal line) (Signal line -1 -1)))))))

  (defn #^ (get list Signal) select-spans [self #^ (get Sequence (get tuple #(Signal int))) spans]
    "Return which of `spans`, each a start and a width, survive inhibition by an overlapping one.

    The leftmost wins, and of those that start together, the first."
    (let [#^ (get list Signal) winners []]
      (defn #^ (get list Signal) list-overlaps [#^ Signal covered]
        (for [[index [start _]] (enumerate spans)]
          (.append winners (.all-of self start (.negate covered)
                                    #* (gfor [earlier _] (cut spans index) (.negate earlier)))))
        (lfor [winner [_ width]] (zip winners spans :strict True)
              distance (range 1 width)
              :if (!= winner FALSE)
              (.shift winner (- distance))))
      (.recur self list-overlaps)
      winners)))
