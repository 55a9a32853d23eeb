"The fields that hold a competitive chunker's rule units.  docs/competitive.md specifies them."

(import numpy :as np
        touretzky.chunker.competitive.network [ACTIVE-COUNT CompetitiveNetwork Unit]
        touretzky.chunker.model.network [Shape]
        touretzky.chunker.storage.fields [Fields get-array]
        touretzky.chunker.training.hyperparameters [MAX-RULE-UNITS])

;; In the order of the fields of Unit.
(setv FIELD-NAMES ["inputs" "changes" "inhibition" "counters" "biases" "idle" "chunks"]
      MIN-BIAS -0.5)

(defn #^ (get dict #(str object)) encode-units [#^ CompetitiveNetwork network]
  "Return fields with a row for each unit of `network`.  An inactive unit's rows are zero."
  (let [shape network.shape
        inactive-unit (Unit (np.zeros shape.bit-count) (np.zeros shape.change-unit-count)
                            (np.zeros shape.bit-count) :counter 0)
        columns (zip #* (gfor unit network.units (or unit inactive-unit)) :strict True)]
    (dict (zip FIELD-NAMES (map np.array columns) :strict True))))

(defn #^ (get tuple #((| Unit None) ...)) decode-units [#^ Fields fields #^ Shape shape]
  "Return the units in `fields`, or raise ValueError if they are not valid for `shape`."
  (let [counters (get-array fields "counters" "iu" None)
        unit-count (len counters)
        [weights changes inhibition]
          (gfor [name width] [#("inputs" shape.bit-count) #("changes" shape.change-unit-count)
                              #("inhibition" shape.bit-count)]
                (.astype (get-array fields name "f" unit-count width) float))
        biases (get-array fields "biases" "f" unit-count)]
    (when (not (<= 1 unit-count MAX-RULE-UNITS))
      (raise (ValueError f"it has {unit-count :,} rule units.")))
    (when (not (and (.all (np.isin counters (range (+ ACTIVE-COUNT 1))))
                    (.all (& (<= 0 weights) (<= weights 1)))
                    (np.allclose (np.linalg.norm weights :axis 1) (> counters 0))
                    (.all (np.isin changes [-1 0 1]))
                    (.all (np.isin inhibition [0 1]))
                    (not (.any (* weights inhibition)))
                    (.all (& (<= MIN-BIAS biases) (<= biases 0)))))
      (raise (ValueError "the weights or counters of its rule units are out of range.")))
    (tuple (gfor unit (map Unit weights changes inhibition (.tolist counters) (.tolist biases)
                           (.tolist (get-array fields "idle" "iu" unit-count))
                           (.tolist (get-array fields "chunks" "b" unit-count)))
                 (if unit.counter unit None)))))
