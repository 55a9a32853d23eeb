"Binary feature vectors, and tri-state patterns over them.  Both papers change segments this way."

(setv Bits (get tuple #(int ...)))

(defn #^ Bits overlay-patterns [#^ Bits base #^ Bits overlay]
  "Return the tri-state inclusive or of `base` and `overlay`; `overlay` has priority."
  (tuple (lfor [x y] (zip base overlay :strict True) (or y x))))

(defn #^ Bits mutate-bits [#^ Bits bits #^ Bits mutation]
  "Return `bits`, set where `mutation` is +1 and cleared where it is -1."
  (tuple (lfor [bit change] (zip bits mutation :strict True) (if change (max change 0) bit))))
