"\"Complex Rule Interactions\": the composition of two changes into one."

(import typing [NamedTuple]
        touretzky.common.bits [mutate-bits overlay-patterns]
        touretzky.common.errors [TouretzkyError]
        touretzky.chunker.model.changes [Change Slot make-change pad-slots])

(defclass SegmentOrigin [NamedTuple]
  "The index of the slot that output a segment, and whether that slot inserted the segment."
  (#^ int slot-index)
  (#^ bool is-inserted))

(defclass DoubleInsertionError [TouretzkyError]
  "\"Only one symbol can be inserted between each pair of symbols in the input buffer.\""

  (defn #^ str __str__ [self]
    "These changes make two insertions at one position, and a slot holds one."))

(defn #^ Change compose [#^ Change first #^ Change second]
  "Return the change that is equivalent to applying `first` and then `second`."
  (when (not (and first second))
    (return (or first second)))
  (let [slots (pad-slots first (+ (len first) (len second)) (len (. first [0] mutate)))
        ;; This shifts `second` to account for the insertions and deletions of `first`.
        origins (cut (list-segment-origins slots) (- (len second)) None)
        next-origins [#* (cut origins 1 None) (SegmentOrigin (len slots) False)]]
    (for [[origin second-slot] (zip origins second :strict True)
          :setv merge-slots (if origin.is-inserted merge-into-insertion merge-into-mutation)]
      (setv (get slots origin.slot-index) (merge-slots (get slots origin.slot-index) second-slot)))
    (for [[left right second-slot] (zip origins next-origins second :strict True)
          :if (any second-slot.insert)
          :setv index (find-free-slot slots left right)]
      (setv (get slots index) (._replace (get slots index) :insert second-slot.insert)))
    (make-change slots)))

(defn #^ (get list SegmentOrigin) list-segment-origins [#^ (get list Slot) slots]
  "Return the origin of each segment that `slots` output, from left to right."
  (lfor [index slot] (enumerate slots)
        [inserted? present?] [#(False (not slot.delete)) #(True (any slot.insert))]
        :if present?
        (SegmentOrigin index inserted?)))

(defn #^ Slot merge-into-mutation [#^ Slot first #^ Slot second]
  "Return `first` with the deletion of `second`, or with their mutations or'ed.

  `second` has priority in a +1/-1 conflict."
  (if second.delete
      (._replace first :delete 1 :mutate (* #(0) (len first.mutate)))
      (._replace first :mutate (overlay-patterns first.mutate second.mutate))))

(defn #^ Slot merge-into-insertion [#^ Slot first #^ Slot second]
  "Return `first` with its inserted segment suppressed or mutated by `second`."
  (._replace first :insert (if second.delete
                               (* #(0) (len first.insert))
                               (mutate-bits first.insert second.mutate))))

(defn #^ int find-free-slot [#^ (get list Slot) slots #^ SegmentOrigin left #^ SegmentOrigin right]
  "Return the first index in `slots` that can insert a segment between `left` and `right`."
  (for [index (range left.slot-index (+ right.slot-index right.is-inserted))]
    (when (not (any (. slots [index] insert)))
      (return index)))
  (raise (DoubleInsertionError)))
