"Read the fields of a saved network, checking each one's type and shape."

(import typing [Any]
        numpy :as np
        touretzky.common.arrays [Array])

(setv MAX-AXIS-LENGTH 1,000,000
      Fields (get dict #(str Array)))

(defn #^ Array get-array
  [#^ Fields fields #^ str name #^ str dtype-kinds #^ (| int None) #* expected-shape]
  "Return the field `name`, which must have one of `dtype-kinds`, and `expected-shape`.

  None in `expected-shape` matches any size."
  (let [array (.get fields name)]
    (when (or (is array None)
              (not-in array.dtype.kind dtype-kinds)
              (!= array.ndim (len expected-shape))
              (> (max array.shape :default 0) MAX-AXIS-LENGTH)  ; even if another axis is empty
              (any (gfor [size expected-size] (zip array.shape expected-shape :strict True)
                         (not-in expected-size [None size])))
              (and (= dtype-kinds "f") (not (.all (np.isfinite array)))))
      (raise (ValueError f"its field {name} is missing or malformed.")))
    array))

(defn #^ Any get-scalar [#^ Fields fields #^ str name #^ str dtype-kinds]
  "Return the zero-dimensional field `name` as a Python value, whose type `dtype-kinds` selects."
  (.item (get-array fields name dtype-kinds)))
