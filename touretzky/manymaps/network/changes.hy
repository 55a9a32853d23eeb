"From the requests in a column to the bits that change there."

(import collections.abc [Sequence]
        functools [cache]
        touretzky.manymaps.inventory [MORPHEME-LINES Action Inventory]
        touretzky.manymaps.network.circuits [TRUE Circuit CircuitBuilder Signal]
        touretzky.manymaps.network.patterns [PatternBuilder]
        touretzky.manymaps.outcomes [Outcome])

(defn #^ Circuit wire-changes
  [#^ Inventory inventory #^ (get Sequence Action) actions #^ (get Sequence Outcome) outcomes]
  "Return the circuit that combines `actions`, with a unit for each of their possible `outcomes`.

  This is the sequel's \"canonicalization\": a change also sets the features that it implies.  The
  outputs are the bits to turn on, to turn off and to insert.  Requests that conflict change none."
  (let [builder (PatternBuilder inventory actions)
        deletions (lfor action actions :if (not action.change) (Signal action))
        units (lfor [old requested absent _] outcomes
                    (.all-of builder #* (map Signal requested)
                             #* (gfor action absent (Signal action 0 -1))
                             (if old (.detect builder [old]) TRUE)
                             #* (map Signal.negate (if old deletions []))))
        #^ (get list (get dict #(str (get list Signal)))) outputs
          (lfor _ (range 3) (dfor line inventory.lines line []))
        [on off inserted] outputs]
    (for [[unit outcome] (zip units outcomes :strict True)
          :setv [old new] (map inventory.get-lines [outcome.old outcome.new])]
      (for [line (- new old)]
        (.append (get (if old on inserted) line) unit))
      (for [line (- old new)]
        (.append (get off line) unit))
      (for [line (if old [] MORPHEME-LINES)]  ; an insertion joins the morpheme on its left
        (.append (get inserted line) (.all-of builder unit (Signal line)))))
    (let [deleted (.any-of builder #* deletions)]
      (.build builder [#* (.values on) #* (gfor signals (.values off) [#* signals deleted])
                       #* (.values inserted)]))))

(defn [cache] #^ Circuit wire-insertion-slots []
  "Return the circuit that sends an insertion to the first free insertion column in its gap.

  Its outputs say that a column receives one from 0, 1 or 2 columns to its left, or has no room:
  there cannot be \"more than one segment ... inserted between segments adjacent\" in M."
  (let [b (CircuitBuilder ["requested" "occupied" "for-insertion"])
        [requested occupied for-insertion] (map Signal b.lines)
        from-segment (.shift (.all-of b requested (.negate for-insertion)) -1)
        own (.all-of b requested for-insertion)
        blocked (.any-of b occupied from-segment (.shift (.all-of b own occupied) -2))
        from-insertion (.shift (.all-of b own blocked) -2)
        stays (.all-of b own (.negate blocked))]
    (.build b [[stays] [from-segment] [from-insertion]
               [(.at-least b 2 [occupied stays from-segment from-insertion])
                (.all-of b from-insertion (.shift occupied -1))]])))
