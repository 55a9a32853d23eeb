"Figure 2: a layer of competitive rule units between the input buffer and the change buffer."

(import dataclasses [dataclass]
        functools [cached-property]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.chunker.model.network [Chunker Shape]
        touretzky.chunker.rules.rewrites [Rules])

(setv ACTIVE-COUNT 25  ; "when the counter reaches a suitable value (currently 25)"
      MIN-RELATIVE-WEIGHT 0.75  ; an active unit ignores input weights below this times its largest
      NO-WINNER -1)

(defclass Unit [NamedTuple]
  "A recruited rule unit.  It is plastic until its `counter` reaches `ACTIVE-COUNT`."
  (#^ Array weights)     ; from the input units: a unit vector
  (#^ Array change)      ; to and from the change units: +1, -1 or 0
  (#^ Array inhibition)  ; from the input units; not in the sequel: see verification.hy
  (setv #^ int counter 1
        #^ float bias 0.0
        #^ int idle-time 0       ; input presentations since it last fired or learned
        #^ bool is-chunk False)

  (defn [property] #^ bool is-active [self]
    (>= self.counter ACTIVE-COUNT)))

(defclass Layer [NamedTuple]
  "The finalized weights of the active units.  Every other unit's are zero."
  (#^ Array inputs)      ; (input unit, rule unit)
  (#^ Array thresholds)  ; (rule unit)
  (#^ Array biases)      ; (rule unit)
  (#^ Array outputs))    ; (rule unit, change unit), with a last row of zeros for NO-WINNER

(defclass [(dataclass :frozen True :eq False :repr False)] CompetitiveNetwork [Chunker]
  "A competitive chunker.  In `units`, None is an inactive unit, \"waiting to be recruited\"."
  (#^ Shape shape)
  (#^ (get tuple #((| Unit None) ...)) units)
  ;; The remaining fields are metadata, which the model never reads.
  (setv #^ (| Rules None) rules None
        #^ int seed 0
        #^ bool damaged False)

  (defn [cached-property] #^ Layer layer [self]
    (build-layer self))

  (defn #^ Array compute-net-inputs [self #^ Array inputs]
    "Return the change pattern of each module's winner."
    (get self.layer.outputs (select-winners self inputs))))

;;; The forward pass

(defn #^ Array select-winners [#^ CompetitiveNetwork network #^ Array inputs]
  "Return the index of the unit that fires, or `NO-WINNER`, for each row of `inputs`."
  (let [activations (activate-units network inputs)]
    (np.where (> (.max activations -1) 0) (.argmax activations -1) NO-WINNER)))

(defn #^ Array activate-units [#^ CompetitiveNetwork network #^ Array inputs]
  "Return the activations, (module, rule unit), for `inputs`, (module, input unit).

  A unit is silent unless it is \"fully satisfied\".  A unit vector spread over n connections then
  has a net input of √n, which is the \"degree of distributedness\" that lets a chunk win."
  (let [layer network.layer
        net-inputs (@ inputs layer.inputs)]
    (* (> net-inputs layer.thresholds) (+ net-inputs layer.biases))))

(defn #^ Layer build-layer [#^ CompetitiveNetwork network]
  (let [unit-count (len network.units)
        bit-count network.shape.bit-count
        layer (Layer (np.zeros [(+ bit-count 1) unit-count])  ; the constant input has no weight
                     (np.zeros unit-count)
                     (np.zeros unit-count)
                     (np.zeros [(+ unit-count 1) network.shape.change-unit-count]))]
    (for [[index unit] (enumerate network.units)
          :if (and unit unit.is-active)
          :setv weights (finalize-weights unit.weights)]
      (setv (get layer.inputs #((slice bit-count) index)) (- weights unit.inhibition)
            (get layer.thresholds index) (- (.sum weights) (/ (.max weights) 2))
            (get layer.biases index) unit.bias
            (get layer.outputs index) unit.change))
    layer))

(defn #^ Array finalize-weights [#^ Array weights]
  "Return a unit vector that is spread equally over the connections with the largest `weights`."
  (normalize-weights (>= weights (* MIN-RELATIVE-WEIGHT (.max weights)))))

(defn #^ Array normalize-weights [#^ Array weights]
  "\"The rule units' input weights are kept normalized to unit vectors.\""
  (/ weights (np.linalg.norm weights)))
