"Public functions that inspect, save and load a network, and that manipulate changes."

(import collections.abc [Callable Iterable Mapping]
        functools [partial]
        pathlib [Path]
        typing [TypeVar]
        touretzky.common.arrays [Array]
        touretzky.common.charts [make-chart-picture]
        touretzky.common.errors [fail]
        touretzky.common.files [parse-path]
        touretzky.common.models [WiredModel]
        touretzky.common.pictures [Picture try-draw-picture]
        touretzky.chunker.analysis.change-notation [apply-change change compose]
        touretzky.chunker.analysis.composition-network [compose-by-units]
        touretzky.chunker.analysis.probing [LearnedEditList compute-module-activations
                                            compute-unit-contributions select-active-units]
        touretzky.chunker.api.architectures [get-architecture]
        touretzky.chunker.api.arguments [StringInput check-overwrite require-backpropagation
                                         select-side]
        touretzky.chunker.api.networks [resolve-network use]
        touretzky.chunker.display.curves [format-chart-lines format-curve-lines make-chart
                                          make-curve-picture]
        touretzky.chunker.display.weights [format-hinton-lines make-hinton-picture]
        touretzky.chunker.model.network [Chunker]
        touretzky.chunker.storage.serialization [read-network write-network])

(export :objects [apply-change change chunks compose compose-by-units find-rule-units
                  get-activations load-network rule-units save-network show-curve show-weights])

(setv T (TypeVar "T")
      DEFAULT-X-LABEL "symbols heard")

(defn #^ LearnedEditList chunks [#^ (| Chunker None) [network None] * #^ str [side "alpha"]]
  "List the rules and chunks that probing finds in `network`, with the firings that each saves.

  Each has the attributes .name, .input, .output and .saves.  `side` is 'alpha or 'beta."
  (.list-edits (get-architecture (select-side (resolve-network network) side))))

(defn #^ Array rule-units
  [#^ StringInput string #^ (| Chunker None) [network None] * #^ str [side "alpha"]]
  "Return each rule unit's contribution to the change that `network` makes in the window `string`.

  `side`, 'alpha or 'beta, selects the weights that make the change.  Index 0 is unit 1; for the
  numbers that lesion takes, use find-rule-units."
  (let [network (require-backpropagation (select-side (resolve-network network) side) "rule-units")]
    (compute-unit-contributions network (.parse-string network.shape.alphabet string))))

(defn #^ (get list int) find-rule-units
  [#^ StringInput string #^ (| Chunker None) [network None] * #^ str [side "alpha"]]
  "Return the rule units that each give 5% or more of the change in `string`, numbered for lesion."
  (let [contributions (rule-units string network :side side)]
    (if (< (.sum contributions) 2e-8)  ; `string` causes no change
        []
        (lfor index (select-active-units contributions) (+ index 1)))))

(defn #^ Array get-activations [#^ StringInput string #^ (| Chunker None) [network None]]
  "Return the rule (hidden) units' activations, (module, unit), with `string` in the input buffer.

  The first row is the primary module's.  α and β share the rule units of `network`."
  (let [network (require-backpropagation (resolve-network network) "get-activations")]
    (compute-module-activations network (.parse-string network.shape.alphabet string))))

(defn #^ None show-weights
  [#^ (| Chunker WiredModel None) [network None] * #^ (| str Path None) [file None]
   #^ bool [overwrite False]]
  "Draw a Hinton diagram of the weights of `network`, as text or in a `file` such as \"w.png\".

  `overwrite` replaces `file` even if it is not unchanged output of this program.
  For a machine, it shows the units of each rule module."
  (check-overwrite file overwrite)
  (if (isinstance network WiredModel)
      (.show-weights network file overwrite)
      (draw-or-print (require-backpropagation (resolve-network network) "show-weights")
                     make-hinton-picture format-hinton-lines file overwrite)))

(defn #^ None show-curve
  [#^ (| Chunker Mapping None) [network None] * #^ (| str Path None) [file None]
   #^ str [x DEFAULT-X-LABEL] #^ str [y ""] #^ bool [overwrite False]]
  "Draw the learning curve of `network`, as text or in a `file` such as \"curve.svg\".

  In place of a network, pass a curve such as {0 0.1 40 0.5}, or a dictionary of curves by name.
  `x` and `y` then label the axes.
  `overwrite` replaces `file` even if it is not unchanged output of this program."
  (check-overwrite file overwrite)
  (when (callable network)
    (fail "show-curve takes a network, or a dictionary such as {0 0.1 40 0.5}; got a function."))
  (when (and (or y (!= x DEFAULT-X-LABEL)) (not (isinstance network Mapping)))
    (fail ":x and :y label a curve that is a dictionary, and have no effect on a network's."))
  (if (isinstance network Mapping)
      (draw-or-print (make-chart network x y) make-chart-picture format-chart-lines file overwrite)
      (draw-or-print (require-backpropagation (resolve-network network) "show-curve")
                     make-curve-picture format-curve-lines file overwrite)))

(defn #^ None draw-or-print
  [#^ T value #^ (get Callable #([T] Picture)) make-picture
   #^ (get Callable #([T] (get Iterable str))) format-lines #^ (| str Path None) file
   #^ bool overwrite]
  "Draw `value` with `make-picture` in `file` or a notebook, or else print it by `format-lines`."
  (when (not (try-draw-picture (partial make-picture value) file overwrite))
    (print #* (format-lines value) :sep "\n")))

(defn #^ None save-network
  [#^ (| str Path) file #^ (| Chunker None) [network None] * #^ bool [overwrite False]]
  "Save `network`, or the current one, with its rules and curve: (save-network \"mine.npz\").

  `overwrite` replaces `file` even if it is not unchanged output of this program."
  (let [path (parse-path file)]
    (write-network (resolve-network network) path overwrite)))

(defn #^ Chunker load-network [#^ (| str Path) file]
  "Load the network that save-network wrote to `file`, and make it the current one."
  (use (.make-printable (get-architecture (read-network (parse-path file))))))
