"Trace a network's run: collect the segments that leave its buffer, and detect failures to settle."

(import collections.abc [Iterable Iterator]
        enum [Enum]
        itertools [repeat starmap zip-longest]
        operator [ne]
        touretzky.chunker.model.buffer [settle-buffer]
        touretzky.chunker.model.changes [NO-CHANGE Buffer Change edit-string pad-slots
                                         right-justify]
        touretzky.chunker.model.network [Chunker compute-change forward list-windows]
        touretzky.chunker.rules.alphabets [Segment String])

(setv States (get list Buffer)  ; the successive states of the buffer after one shift
      Run (get tuple #(Chunker States)))

(defclass SettlingFailure [Enum]
  "The reason that a buffer cannot settle."
  (setv CONFLICT "two modules request different changes at one position"
        OUT-OF-RANGE "a rule would apply outside the window of every module"
        CYCLE "the buffer returns to an earlier state"))

(defclass SettlingError [Exception]
  "A `failure` in the state `buffer`, after `emitted-segments` were shifted out of it."

  (defn #^ None __init__
    [self #^ SettlingFailure failure #^ Buffer buffer #^ (get list Segment) emitted-segments]
    (setv self.failure failure
          self.buffer buffer
          self.emitted-segments emitted-segments)))

(defn #^ (get Iterator (get tuple #(Chunker Buffer Buffer int))) trace-steps
  [#^ (get Iterable Run) runs #^ (get list Segment) emitted-segments]
  "Yield the network, previous buffer, new buffer and step index for each step of `runs`.

  The index is 0 for a shift.  Append each segment that leaves the buffer to `emitted-segments`."
  (setv #^ Buffer previous-buffer #())
  (for [[network states] runs]
    (when (and previous-buffer (any (get previous-buffer 0)))
      (.append emitted-segments (get previous-buffer 0)))
    (for [[step-index buffer] (enumerate states)]
      (when step-index
        (.extend emitted-segments
                 (cut (edit-string (forward network previous-buffer) previous-buffer)
                      (- (len buffer)))))
      (yield #(network previous-buffer buffer step-index))
      ;; A shift can cause a failure only if deletions have almost emptied the buffer.
      (when (and (or step-index
                     (and emitted-segments (not (any (get buffer (- network.shape.span))))))
                 (not network.damaged))
        (check-module-changes network buffer emitted-segments))
      (setv previous-buffer buffer))
    (when (and step-index (forward network previous-buffer))
      (raise (SettlingError SettlingFailure.CYCLE previous-buffer emitted-segments)))))

(defn #^ None check-module-changes
  [#^ Chunker network #^ Buffer buffer #^ (get list Segment) emitted-segments]
  "Raise `SettlingError` if the modules of `network` miss a change in `buffer`, or conflict.

  They miss one if additional modules, extending over `emitted-segments`, would request it.
  They conflict if the sum of their outputs overrides the change that one of them requests."
  (let [shape network.shape
        width (+ shape.span shape.modules shape.window)  ; each module may have inserted a segment
        nulls (* #(shape.alphabet.null) width)
        context #(#* nulls #* (cut emitted-segments (- width) None) #* (filter any buffer))
        changes (list-module-changes network (.get-input-segments shape buffer))
        extended-changes (list-module-changes network (cut context (- width) None))]
    (when (any (starmap ne (zip-longest extended-changes changes :fillvalue NO-CHANGE)))
      (raise (SettlingError SettlingFailure.OUT-OF-RANGE buffer emitted-segments)))
    (for [[module-index change] (enumerate (if (> (sum (map bool changes)) 1) changes []))
          :setv summed-slots (pad-slots (forward network buffer) (+ module-index (len change))
                                        (len (get buffer 0)))
          [slot summed-slot] (zip change summed-slots :strict False)
          :if (or (and (or slot.delete (any slot.mutate)) (!= (cut slot 2) (cut summed-slot 2)))
                  (and (any slot.insert) (!= slot.insert summed-slot.insert)))]
      (raise (SettlingError SettlingFailure.CONFLICT buffer emitted-segments)))))

(defn #^ (get list Change) list-module-changes [#^ Chunker network #^ Buffer segments]
  "Return the change that each module over `segments` computes alone, the primary module first."
  (lfor window (reversed (list-windows segments network.shape.window))
        (compute-change network window)))

(defn #^ (get tuple #(String int)) collect-output [#^ Chunker network #^ (get Iterable States) runs]
  "Return the output string and firing count of `runs` of `network`, or raise `SettlingError`."
  (let [#^ (get list Segment) emitted-segments []
        #^ Buffer final-buffer #()
        firing-count 0]
    (for [[_ _ buffer step-index] (trace-steps (zip (repeat network) runs) emitted-segments)]
      (setv final-buffer buffer)
      (+= firing-count (> step-index 0)))
    #(#(#* emitted-segments #* (filter any final-buffer)) firing-count)))

(defn #^ States trace-settling [#^ Chunker network #^ String string]
  "Return the successive states of the buffer of `network`, initialized with all of `string`."
  (settle-buffer network (right-justify string network.shape.empty-buffer)))

(defn #^ (| String SettlingFailure) compute-result [#^ Chunker network #^ String string]
  "Return the output of `network` with its buffer initialized to `string`, or its failure."
  (try
    (get (collect-output network [(trace-settling network string)]) 0)
    (except [error SettlingError] error.failure)))
