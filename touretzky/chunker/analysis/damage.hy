"Lesions and weight noise.  A damaged network runs without the checks in tracing.hy."

(import collections.abc [Sequence]
        dataclasses [replace]
        numpy :as np
        touretzky.chunker.model.chunking [use-chunks]
        touretzky.chunker.model.network [Network Weights])

(defn #^ Network lesion-units [#^ Network network #^ (get Sequence int) unit-numbers]
  "Return `network` with zero weights for the rule units `unit-numbers`, which count from 1."
  (let [weights network.weights
        mask (np.isin (range 1 (+ (len weights.alpha) 1)) unit-numbers :invert True)
        row-mask (.reshape mask -1 1)]
    (make-damaged-network network (Weights (* weights.inputs mask)
                                           (* weights.alpha row-mask)
                                           (* weights.beta row-mask)))))

(defn #^ Network add-weight-noise [#^ Network network #^ float standard-deviation #^ int seed]
  "Return `network` with Gaussian noise of `standard-deviation` added to every weight."
  (let [rng (np.random.default-rng seed)
        weights network.weights]
    (make-damaged-network
      network
      (Weights #* (gfor layer [weights.inputs weights.alpha weights.beta]
                        (+ layer (.normal rng 0 standard-deviation layer.shape)))))))

(defn #^ Network force-beta-weights [#^ Network network]
  "Return `network` with its β weights in place of α's, whether or not they have converged."
  (make-damaged-network network (. (use-chunks network) weights)))

(defn #^ Network make-damaged-network [#^ Network network #^ Weights weights]
  (replace network :weights weights :damaged True))
