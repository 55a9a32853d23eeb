"How many units and connections a machine would have if every position had its own copy."

(import numpy :as np
        touretzky.mapping.matrix [ABSENT CountingMatrix MappingMatrix]
        touretzky.manymaps.network.circuits [Circuit]
        touretzky.manymaps.network.wiring [Wiring])

;; The inputs to a unit of M, of the four latches, of P and F merged, and of a routed insertion.
(setv BUFFER-FAN-IN [2 3 3 3 3 3 5 3])

(defn #^ (get list Circuit) list-circuits [#^ Wiring wiring]
  [#* (.values wiring.tiers) wiring.insertion-slots #* (filter None [wiring.syllabifier])
   #* (gfor bank (.values wiring.banks) circuit [#* (.values bank.modules) bank.changes] circuit)])

(defn #^ int count-matrix-units [#^ MappingMatrix matrix]
  (* (int (.sum (> matrix.units.biases (/ ABSENT 2)))) (if (isinstance matrix CountingMatrix) 2 1)))

(defn #^ int count-matrix-connections [#^ MappingMatrix matrix]
  "Return the connections that decide the state of `matrix`, apart from those that it gates."
  (let [exists? (np.tri (len matrix.units.biases))
        count-links (fn [layer] (* 1.0 (!= layer.weights 0)))]
    (int (.sum (* exists? (if (isinstance matrix CountingMatrix)
                              (+ (.sum (count-links matrix.counters) 0)
                                 (@ (count-links matrix.units) exists?))
                              (+ 1 (@ exists? (count-links matrix.row-inhibition))
                                 (@ (count-links matrix.column-inhibition) exists?))))))))

(defn #^ int count-units [#^ Wiring wiring]
  (let [line-count (len wiring.inventory.lines)]
    (+ (sum (map count-matrix-units (.values wiring.maps)))
       (* 2 wiring.slots
          (+ 1 (* line-count (+ (len BUFFER-FAN-IN) (len wiring.maps)))
             (sum (gfor x (list-circuits wiring) (+ #* x.output.weights.shape))))))))

(defn #^ int count-connections [#^ Wiring wiring]
  (let [width (* 2 wiring.slots)
        triangle (// (* width (+ width 1)) 2)
        line-count (len wiring.inventory.lines)]
    (+ (sum (map count-matrix-connections (.values wiring.maps)))
       (* triangle (+ 1 (* line-count (len wiring.maps))))  ; the leftmost end, and gated copies
       (* width line-count (sum BUFFER-FAN-IN))
       (* width (sum (gfor x (list-circuits wiring) layer [x.input x.lateral x.output]
                           (int (np.count-nonzero layer.weights))))))))
