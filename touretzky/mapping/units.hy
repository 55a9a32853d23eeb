"Binary threshold units.  Every wired net input is at least 0.5 away from its unit's threshold."

(import functools [reduce]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array])

(defclass Layer [NamedTuple]
  "The `weights` into some units and their `biases`.  Units at different positions share weights."
  (#^ Array weights)
  (#^ Array biases))

(defn #^ Layer make-layer [#^ object weights #^ object biases]
  (Layer (np.asarray weights np.float32) (np.asarray biases np.float32)))

(defn #^ Array fire [#^ Layer layer #^ Array net-input]
  "Return 1 for each unit of `layer` whose `net-input` exceeds its threshold, and otherwise 0."
  (.astype (> (+ net-input layer.biases) 0) np.float32))

(defn #^ Array fire-sum [#^ Layer layer #^ Array #* inputs]
  "Fire units that each read their own position in all the `inputs`, with one weight for each."
  (fire layer (reduce np.add (map np.multiply layer.weights inputs))))
