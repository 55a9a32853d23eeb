"The threshold-unit circuit that composes two changes."

(import random [Random]
        touretzky [TouretzkyError change compose compose-by-units])

(defn format-composition [compose-function first second]
  "Return the representation of the result of `compose-function`, or its error message."
  (try
    (repr (compose-function first second))
    (except [error TouretzkyError] (str error))))

(defn test-compose-by-units-matches-compose [rule-set]
  (setv rng (Random rule-set)
        slots (lfor edit ["_" "∅" "a>e" "e>c" "b>a"] insertion ["" "+e" "+a"] (+ edit insertion)))
  (for [_ (range 25)]
    (setv changes (lfor _ (range 2) (change (.choices rng slots :k (.randint rng 1 4)))))
    (assert (= (format-composition compose-by-units #* changes)
               (format-composition compose #* changes)))))
