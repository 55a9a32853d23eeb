"The change buffer's code, and the String Editing Network, which applies a change.

A segment is a tuple of binary features: A is 10 100, B is 10 010, F is 01 001, and null is all
zeros.  A change has a slot for each segment: with five features, eleven tri-state values."

(import collections.abc [Iterable]
        functools [lru-cache]
        itertools [dropwhile]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.bits [Bits]
        touretzky.mapping.matrix [map-columns settle-matrix wire-matrix]
        touretzky.mapping.units [fire-sum make-layer]
        touretzky.chunker.rules.alphabets [Segment String])

(setv Buffer (get tuple #(Segment ...)))  ; a string of fixed length, left-padded with nulls

(defclass Slot [NamedTuple]
  "The edits at one segment: `delete` it, `mutate` its features, `insert` a segment on its right."
  (#^ int delete)
  (#^ Bits mutate)
  (#^ Segment insert))

(defclass Change [(get tuple #(Slot ...))]
  "Slots for the last segments of a buffer, from the first nonzero slot.  An empty one is false.")

(setv NO-CHANGE (Change)
      EDITING-UNITS (make-layer [1 2 -4] -0.5))  ; from a bit, its mutation and its deletion

(defn #^ Change make-change [#^ (get Iterable Slot) slots]
  "Return the change with `slots` at the right end of the buffer, less any leading zero slots."
  (Change (dropwhile (fn [slot] (not (or slot.delete (any slot.mutate) (any slot.insert)))) slots)))

(defn #^ (get list Slot) pad-slots [#^ Change change #^ int width #^ int feature-count]
  "Return the last `width` slots of `change`, left-padded with zero slots of `feature-count` bits."
  (let [zeros (* #(0) feature-count)]
    (cut [#* (* [(Slot 0 zeros zeros)] width) #* change] (len change) None)))

(defn #^ Buffer edit-buffer [#^ Change change #^ Buffer buffer]
  "Apply `change` to `buffer`.  On the left, a deletion adds a null, and an insertion truncates."
  (right-justify (edit-string change buffer) buffer))

(defn [(lru-cache 65,536)] #^ String edit-string [#^ Change change #^ Buffer buffer]
  "The String Editing Network: apply `change` to `buffer` through the second paper's mapping matrix.

  Each segment's column is mutated, or inhibited if it is deleted.  The next holds its insertion."
  (when (not buffer)
    (return #()))
  (let [slots (pad-slots change (len buffer) (len (get buffer 0)))
        [delete mutate insert] (gfor field (zip #* slots :strict True) (np.array field np.float32))
        mutated (fire-sum EDITING-UNITS (np.array buffer) mutate (.reshape delete -1 1))
        columns (.reshape (np.hstack [mutated insert]) (* 2 (len buffer)) -1)
        matrix (wire-matrix (len columns))
        rows (map-columns matrix (settle-matrix matrix (.max columns 1)) columns)]
    (tuple (filter any (map tuple (.tolist (.astype rows int)))))))

(defn #^ Buffer right-justify [#^ String string #^ Buffer buffer]
  "Return `string` with the length of `buffer`, truncated or padded with nulls on the left."
  (let [null (* #(0) (len (get buffer 0)))]
    (cut (+ (* #(null) (len buffer)) string) (len string) None)))
