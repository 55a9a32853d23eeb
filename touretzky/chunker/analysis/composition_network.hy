"The \"connectionist network\" that the paper says could compose two changes, in threshold units."

(import collections.abc [Sequence]
        functools [lru-cache]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.errors [fail]
        touretzky.chunker.analysis.change-notation [ChangeInput PrintableChange coerce-change]
        touretzky.chunker.model.changes [Change pad-slots]
        touretzky.chunker.model.composition [DoubleInsertionError]
        touretzky.chunker.model.network [decode-change]
        touretzky.chunker.rules.alphabets [LETTERS])

(setv MAX-CHANGE-WIDTH 16
      UnitIndexes (get list int))

(defclass Circuit []
  "A feed-forward network of threshold units.  The first `input-count` indexes are its inputs."

  (defn #^ None __init__ [self #^ int input-count]
    (setv self.input-count input-count
          #^ list self.units []))

  (defn #^ int add-unit
    [self #^ int threshold #^ UnitIndexes excitatory #^ (get Sequence int) [inhibitory #()]]
    "Add a unit with weights of +1 from `excitatory` and -1 from `inhibitory`; return its index.

    It is active when its net input reaches `threshold`."
    (.append self.units #(threshold excitatory inhibitory))
    (+ self.input-count (len self.units) -1))

  (defn #^ int add-and-gate [self #^ UnitIndexes inputs #^ (get Sequence int) [inhibitory #()]]
    (.add-unit self (len inputs) inputs inhibitory))

  (defn #^ int add-or-gate [self #^ UnitIndexes inputs]
    (.add-unit self 1 inputs))

  (defn #^ (get list int) compute-activations [self #^ (get list bool) inputs]
    "Return the activation of every unit after a forward pass on `inputs`."
    (let [activations (list (map int inputs))
          count-active (fn [indexes] (sum (map activations.__getitem__ indexes)))]
      (for [[threshold excitatory inhibitory] self.units
            :setv net-input (- (count-active excitatory) (count-active inhibitory))]
        (.append activations (int (>= net-input threshold))))
      activations)))

(defclass SlotUnits [NamedTuple]
  "The units that encode one slot.  A tri-state mutation needs two units for each feature."
  (#^ int delete)
  (#^ UnitIndexes set-bits)
  (#^ UnitIndexes clear-bits)
  (#^ UnitIndexes insert))

(defn #^ UnitIndexes flatten-slot-units [#^ SlotUnits slot]
  [slot.delete #* slot.set-bits #* slot.clear-bits #* slot.insert])

(defn #^ SlotUnits group-slot-units [#^ UnitIndexes units]
  (SlotUnits (get units 0) #* (.tolist (np.reshape (cut units 1 None) [3 -1]))))

(defn #^ Change compose-by-units [#^ ChangeInput first #^ ChangeInput second]
  "Compose the changes `first` and `second` as compose does, using a circuit of threshold units."
  (let [[first-change second-change] (map coerce-change [first second])
        width (max 1 (len first-change) (len second-change))
        feature-count (len LETTERS.null)]
    (when (> width MAX-CHANGE-WIDTH)
      (fail f"compose-by-units takes changes of at most {MAX-CHANGE-WIDTH} slots; got {width}."))
    (let [[circuit output-slots error-unit] (build-composition-circuit width feature-count)
          inputs (lfor slot (+ (pad-slots first-change (* 2 width) feature-count)
                               (pad-slots second-change width feature-count))
                       value [slot.delete #* slot.mutate #* (gfor x slot.mutate (- x))
                              #* slot.insert]
                       (> value 0))
          activations (.compute-activations circuit inputs)
          [deletions set-bits clear-bits insertions] (gfor units (zip #* output-slots :strict True)
                                                           (np.take activations units))]
      (when (get activations error-unit)
        (raise (DoubleInsertionError)))
      (PrintableChange
        (decode-change (np.column-stack [deletions (- set-bits clear-bits) insertions]))))))

(defn [(lru-cache 8)] #^ (get tuple #(Circuit (get list SlotUnits) int)) build-composition-circuit
  [#^ int width #^ int feature-count]
  "Return a circuit for changes of `width` slots, its output slots and its double-insertion unit."
  (let [slot-size (+ 1 (* 3 feature-count))
        circuit (Circuit (* 3 width slot-size))
        input-slots (lfor start (range 0 circuit.input-count slot-size)
                          (group-slot-units (list (range start (+ start slot-size)))))
        ;; The first change gets twice the width, since deletions shift the second one leftward.
        first (cut input-slots (* 2 width))
        second (align-second-change circuit first (cut input-slots (* 2 width) None))
        carry (lfor _ (range feature-count) (.add-or-gate circuit []))
        #^ (get list SlotUnits) output-slots []
        #^ UnitIndexes error-units []]
    (for [[slot segment-edit insertion-edit]
          (zip first (cut second 0 None 2) (cut second 1 None 2) :strict True)]
      (setv [insert carry error-unit]
            (merge-insertions circuit slot segment-edit insertion-edit carry))
      (.append error-units error-unit)
      (.append output-slots
               (SlotUnits (.add-or-gate circuit [slot.delete segment-edit.delete])
                          (override-bits circuit slot.set-bits segment-edit.set-bits
                                         segment-edit.clear-bits segment-edit.delete)
                          (override-bits circuit slot.clear-bits segment-edit.clear-bits
                                         segment-edit.set-bits segment-edit.delete)
                          insert)))
    #(circuit output-slots (.add-or-gate circuit (+ error-units carry)))))

(defn #^ (get list SlotUnits) align-second-change
  [#^ Circuit circuit #^ (get list SlotUnits) first #^ (get list SlotUnits) second]
  "Return the edit of `second` for each column of `first`: a segment, then its insertion."
  (let [columns (lfor slot first
                      column [(.add-and-gate circuit [] :inhibitory [slot.delete])
                              (.add-or-gate circuit slot.insert)]
                      column)]
    (lfor [next-index column] (enumerate columns 1)
          :setv gates (lfor rank (reversed (range (len second)))
                            (add-rank-gate circuit column (cut columns next-index None) rank))
          (group-slot-units (lfor units (zip #* (map flatten-slot-units second) :strict True)
                                  (.add-or-gate circuit
                                                (lfor pair (zip gates units :strict True)
                                                      (.add-and-gate circuit (list pair)))))))))

(defn #^ int add-rank-gate
  [#^ Circuit circuit #^ int column #^ UnitIndexes later-columns #^ int rank]
  "Add a unit that is active when `column` and exactly `rank` of `later-columns` are active."
  (.add-and-gate circuit [column (.add-unit circuit rank later-columns)]
                 :inhibitory [(.add-unit circuit (+ rank 1) later-columns)]))

(defn #^ UnitIndexes override-bits [#^ Circuit circuit #^ UnitIndexes bits #^ UnitIndexes set-bits
                                    #^ UnitIndexes clear-bits #^ int delete-unit]
  "Add units for `bits` with `set-bits` on and `clear-bits` off.  `delete-unit` clears them all."
  (lfor [bit set-bit clear-bit] (zip bits set-bits clear-bits :strict True)
        (.add-and-gate circuit [(.add-unit circuit 1 [bit set-bit] [clear-bit])]
                       :inhibitory [delete-unit])))

(defn #^ (get tuple #(UnitIndexes UnitIndexes int)) merge-insertions
  [#^ Circuit circuit #^ SlotUnits slot #^ SlotUnits segment-edit #^ SlotUnits insertion-edit
   #^ UnitIndexes carry]
  "Return units for the final insertion of `slot`, the carry to the next slot, and a collision.

  Four insertions compete for one position: those of `slot`, `segment-edit` and `insertion-edit`,
  and the `carry` from the previous slot, which can only cross a deleted segment."
  (let [retained-bits (override-bits circuit slot.insert insertion-edit.set-bits
                                     insertion-edit.clear-bits insertion-edit.delete)
        preceding-bits (+ carry segment-edit.insert)
        occupied-unit (.add-or-gate circuit (+ retained-bits preceding-bits))
        following-bits (lfor bit insertion-edit.insert
                             (.add-and-gate circuit [bit] :inhibitory [occupied-unit]))]
    #((lfor bits (zip retained-bits carry segment-edit.insert following-bits :strict True)
            (.add-or-gate circuit (list bits)))
      (lfor bit insertion-edit.insert (.add-and-gate circuit [bit occupied-unit]))
      (.add-or-gate circuit
                    [(.add-and-gate circuit [(.add-or-gate circuit retained-bits)
                                             (.add-or-gate circuit preceding-bits)])
                     (.add-and-gate circuit [(.add-or-gate circuit carry)]
                                    :inhibitory [slot.delete])]))))
