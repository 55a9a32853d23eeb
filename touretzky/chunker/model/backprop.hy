"Back propagation by plain gradient descent: the update step of every training procedure."

(import collections.abc [Iterable Sequence]
        dataclasses [replace]
        functools [lru-cache]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.chunker.model.changes [Change pad-slots]
        touretzky.chunker.model.network [Hyperparameters Network Shape Weights Window
                                         activate-rule-units apply-symmetric-sigmoid
                                         encode-windows])

(setv INITIAL-BIAS -2  ; "a substantial negative bias" keeps a rule unit off without its features
      Changes (get Sequence Change))

(defclass LearningRates [NamedTuple]
  "The learning rates of the rule units' input and output weights.

  `slope-offset`, which is not in the paper, is added to the derivative of the rule units' sigmoid
  so that a saturated unit still learns."
  (#^ float input-rate)
  (#^ float output-rate)
  (setv #^ float slope-offset 0))

(defn #^ Network initialize-network
  [#^ Shape shape #^ Hyperparameters hyperparameters #^ int unit-count #^ int seed]
  "Return a network of `unit-count` rule units, with random input and zero output weights."
  (let [feature-count (len shape.alphabet.null)
        input-count (+ (* shape.window feature-count) 1)
        input-weights (.normal (np.random.default-rng seed) 0 0.5 [input-count unit-count])
        output-weights (np.zeros [unit-count (* shape.window (+ 1 (* 2 feature-count)))])]
    (setv (get input-weights -1) (if hyperparameters.symmetric 0 INITIAL-BIAS))
    (Network shape hyperparameters (Weights input-weights output-weights output-weights)
             :seed seed)))

(defn #^ Network train-initial-rules [#^ Network network #^ Iterable batches #^ LearningRates rates]
  "Return `network` with α trained on `batches`, each a pair of windows and their target changes.

  \"Rules are always learned in standard position\": only the primary module is trained."
  (for [[windows changes] batches]
    (setv network (backpropagate-errors network windows changes None rates)))
  network)

(defn #^ Network backpropagate-errors
  [#^ Network network #^ (get Sequence Window) windows
   #^ (| Changes None) alpha-targets #^ (| Changes None) beta-targets #^ LearningRates rates]
  "Return `network` after one gradient step toward `alpha-targets` and `beta-targets` on `windows`.

  Both sides propagate their error to the same rule units, and so are \"forced to compromise\"."
  (let [weights network.weights
        inputs (encode-windows windows)
        intact-activations (activate-rule-units network inputs)
        activations (if network.damaged  ; a lesioned unit has no weights, and must not regain any
                        (* intact-activations (.any weights.inputs 0))
                        intact-activations)
        [alpha alpha-error] (update-output-weights network activations weights.alpha alpha-targets
                                                   rates.output-rate)
        [beta beta-error] (update-output-weights network activations weights.beta beta-targets
                                                 rates.output-rate)
        slope (if network.hyperparameters.symmetric
                  (compute-symmetric-slope activations)
                  (- activations (* activations activations)))
        error (* (+ alpha-error beta-error) (+ slope rates.slope-offset))
        input-weights (- weights.inputs (.dot inputs.T (* rates.input-rate error)))]
    (replace network :weights (Weights input-weights alpha beta))))

(defn #^ (get tuple #(Array (| Array int))) update-output-weights
  [#^ Network network #^ Array activations #^ Array weights #^ (| Changes None) targets
   #^ float rate]
  "Return one side's `weights` after a step toward `targets`, and the error at the rule units.

  `activations` are the rule units' outputs.  If `targets` is None, the side is not trained."
  (when (is targets None)
    (return #(weights 0)))
  (let [outputs (apply-symmetric-sigmoid (.dot activations weights))
        difference (- outputs (encode-targets network targets))
        error (if network.hyperparameters.derivative
                  (* difference (compute-symmetric-slope outputs))
                  difference)]
    #((- weights (.dot activations.T (* rate error))) (.dot error weights.T))))

(defn #^ Array compute-symmetric-slope [#^ Array outputs]
  "Return the derivative of the symmetric sigmoid, as a function of its `outputs`."
  (* 0.5 (- 1 (* outputs outputs))))

(defn #^ Array encode-targets [#^ Network network #^ Changes changes]
  "Return the primary module's target outputs for `changes`, with shape (change, change unit)."
  (let [width network.shape.window
        feature-count (len network.shape.alphabet.null)]
    (np.array (lfor change changes
                    (encode-target change width feature-count network.hyperparameters.target)))))

(defn [(lru-cache 4096)] #^ Array encode-target
  [#^ Change change #^ int width #^ int feature-count #^ float magnitude]
  "Flatten the last `width` slots of `change` into a vector, scaling ±1 to ±`magnitude`."
  (np.array (lfor slot (pad-slots change width feature-count)
                  value [slot.delete #* slot.mutate #* slot.insert]
                  (* magnitude value))
            float))
