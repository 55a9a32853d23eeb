"Lesions and noise for the machine.  A unit's fate depends only on the seed and on its label, so it
is the same whichever segments the machine is wired for."

(import collections.abc [Callable Hashable Sequence]
        dataclasses [dataclass]
        typing [Any TypeVar]
        zlib [crc32]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.mapping.matrix [ABSENT]
        touretzky.mapping.units [Layer]
        touretzky.manymaps.network.circuits [Circuit]
        touretzky.manymaps.network.wiring [Wiring])

(setv PARTS ["map" "rules" "buffers"]
      Path (get tuple #(str ...))  ; the field names and keys that lead from a wiring to a layer
      Weights (TypeVar "Weights")  ; a wiring, or one of its parts
      Labels (get Sequence (get tuple #(str int)))
      LayerEdit (get Callable #([Path Layer Labels] Layer)))

(defn #^ Weights edit-layers [#^ Weights wiring #^ LayerEdit edit]
  "Return `wiring` with each layer replaced by `edit` of its path, itself and its hidden labels."
  (defn #^ Any visit [#^ Any node #^ Path path #^ Labels labels]
    (cond (isinstance node Layer) (edit path node labels)
          (isinstance node dict)
            (dfor [key value] (.items node)
                  :setv name (if (isinstance key str) key (.strip (.join " " key)))
                  key (visit value #(#* path name) #()))
          (hasattr node "_asdict")
            (._replace node #** (dfor [name value] (.items (._asdict node))
                                      name (visit value #(#* path name)
                                                  (if (isinstance node Circuit) node.labels #()))))
          True node))
  (visit wiring #() #()))

(defn #^ np.random.Generator make-rng [#^ int seed #^ Hashable #* label]
  (np.random.default-rng [seed (crc32 (.encode (repr label)))]))

(defclass [(dataclass :frozen True)] Lesion []
  "The loss of a `proportion` of the units of one `part`, or of its `units` that are named."
  (#^ str part)
  (#^ float proportion)
  (#^ frozenset units)  ; rule names, or a mapping unit's row and column from the right
  (#^ int seed)

  (defn #^ Wiring __call__ [self #^ Wiring wiring]
    (defn #^ Layer remove-units [#^ Path path #^ Layer layer #^ Labels labels]
      (let [lost? (.select-units self wiring path labels)]
        (Layer layer.weights (.astype (+ layer.biases (* ABSENT lost?)) np.float32))))
    (edit-layers wiring remove-units))

  (defn #^ (| Array bool) select-units [self #^ Wiring wiring #^ Path path #^ Labels labels]
    "Return which units of the layer at `path` are lost."
    (let [width (* 2 wiring.slots)
          draw (fn [size #* label]
                 (np.less (.random (make-rng self.seed path #* label) size) self.proportion))]
      (match [self.part #* path]
        ["map" "maps" _ "units"]
          (let [lost? (np.array (draw [width width]))]
            (for [[row column] self.units]
              (setv (get lost? #((- row) (- column))) True))
            lost?)
        ["rules" "banks" _ "modules" _ "input"]
          (np.array (lfor label labels (or (in (get label 0) self.units) (draw None label))) bool)
        ["buffers" "buffers" (| "shift" "latch" "merge")]
          (np.transpose (lfor line wiring.inventory.lines (draw width line)))
        _ False))))

(defclass [(dataclass :frozen True)] Noise []
  "Gaussian noise on every connection, whose standard `deviation` is relative to its weight."
  (#^ float deviation)
  (#^ int seed)

  (defn #^ Weights __call__ [self #^ Weights wiring]
    (edit-layers wiring self.perturb-layer))

  (defn #^ Layer perturb-layer [self #^ Path path #^ Layer layer #^ Labels labels]
    (let [factors (.normal (make-rng self.seed path) 1 self.deviation layer.weights.shape)]
      (Layer (.astype (* layer.weights factors) np.float32) layer.biases))))
