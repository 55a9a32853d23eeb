"\"How to Build a Map\": the mapping matrix, which is also the String Editing Network.

Each segment has a column, and the column on its right is for an insertion.  An active unit copies
its column to its row.  The last row is the rightmost output, which the paper draws at the top."

(import collections.abc [Iterator]
        functools [cache]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.mapping.units [Layer fire make-layer])

(defclass InhibitionMatrix [NamedTuple]
  "The paper's wiring: mapping `units` that a segment excites, and that inhibit each other."
  (#^ Layer units)
  (#^ Layer row-inhibition)     ; "the model prefers to select the rightmost segment"
  (#^ Layer column-inhibition)  ; "the model prefers to fill higher rows first"
  (#^ Layer copy)
  (#^ Layer inverse)

  (defn #^ Array update [self #^ Array occupied #^ Array state]
    "Return the units, (row, column), one synchronous step after `state`."
    (fire self.units (+ (* self.units.weights occupied)
                        (@ state self.row-inhibition.weights)
                        (@ self.column-inhibition.weights state))))

  (defn #^ (get Iterator Array) settle [self #^ Array occupied]
    "Yield each state, from all off until none changes.  It takes about two steps for each segment."
    (setv state (np.zeros-like self.units.biases))
    (for [_ (range (* 2 (len occupied)))]  ; a damaged matrix may oscillate
      (setv [previous state] [state (.update self occupied state)])
      (when (np.array-equal state previous)
        (break))
      (yield state))))

(defclass CountingMatrix [NamedTuple]
  "A wiring for the paper's \"constant time\", in which the input columns do the inhibiting.

  One of the `counters` is on if its segment fits in its row, given the segments on its right.  One
  of the mapping `units` is on if its row is the highest such row."
  (#^ Layer counters)
  (#^ Layer units)
  (#^ Layer copy)
  (#^ Layer inverse)

  (defn #^ (get Iterator Array) settle [self #^ Array occupied]
    "Yield the counters and then the mapping units, (row, column): two steps for any input."
    (yield (setx fits (fire self.counters (@ occupied self.counters.weights))))
    (yield (fire self.units (@ self.units.weights fits)))))

(setv MappingMatrix (| InhibitionMatrix CountingMatrix)
      ABSENT -1e9)  ; the bias where the upper-diagonal matrix has no unit

(defn [cache] #^ MappingMatrix wire-matrix [#^ int width #^ str [wiring "counting"]]
  "Return the matrix over `width` columns, with the `wiring` \"paper\" or \"counting\"."
  (let [exists? (np.tri width :dtype bool)
        biases (np.where exists? -0.5 ABSENT)
        from-right (np.tri width :k -1)
        gate (make-layer 1 -0.5)]
    (if (= wiring "paper")
        (InhibitionMatrix (make-layer (np.ones width) biases) (make-layer (- from-right) 0)
                          (make-layer (- from-right.T) 0) gate gate)
        (let [rows-above (.sum from-right.T 1 :keepdims True)]
          (CountingMatrix (make-layer (- (* width (np.eye width)) from-right)
                                      (+ rows-above (- width) 0.5))
                          (make-layer (- (np.eye width) (np.eye width :k 1)) biases)
                          gate gate)))))

(defn #^ Array settle-matrix [#^ MappingMatrix matrix #^ Array occupied]
  "Return the final state of `matrix`, given which columns are `occupied` by a segment."
  (get [(np.zeros-like matrix.units.biases) #* (.settle matrix occupied)] -1))

(defn #^ Array map-columns [#^ MappingMatrix matrix #^ Array state #^ Array columns]
  "Return the rows, (row, bit), to which the active units of `state` copy `columns`."
  (fire matrix.copy (* matrix.copy.weights (@ state columns))))

(defn #^ Array invert-map [#^ MappingMatrix matrix #^ Array state #^ Array rows]
  "Return the columns, (column, bit), to which the same units take `rows` back."
  (fire matrix.inverse (* matrix.inverse.weights (@ state.T rows))))
