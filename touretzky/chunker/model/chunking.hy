"\"The Chunking Mechanism\" (Figure 3): as the network processes strings, α supplies β's targets."

(import collections.abc [Callable Iterator]
        dataclasses [replace]
        typing [NamedTuple]
        touretzky.chunker.model.backprop [LearningRates backpropagate-errors]
        touretzky.chunker.model.buffer [settle-buffer shift-buffer]
        touretzky.chunker.model.changes [Buffer Change edit-buffer]
        touretzky.chunker.model.composition [DoubleInsertionError compose]
        touretzky.chunker.model.network [Chunker Network forward]
        touretzky.chunker.rules.alphabets [String])

(defn #^ Change compute-beta-target [#^ Chunker network #^ Buffer buffer]
  "Return β's target for `buffer`: α's change, composed with the change that it feeds, if any."
  (let [first (forward network buffer)
        second (and first (forward network (edit-buffer first buffer)))]
    (if second (compose-chunk first second network.shape.window) first)))

(defn #^ Change compose-chunk [#^ Change first #^ Change second #^ int width]
  "Compose `first` and `second`.  Return `first` if they cancel or do not fit in `width` slots."
  (try
    (let [chunk (compose first second)]
      (if (<= 1 (len chunk) width) chunk first))
    (except [DoubleInsertionError] first)))

(defclass StepResult [NamedTuple]
  "The buffer `states` that followed one shift, and the `network` after the weight update."
  (#^ (get list Buffer) states)
  (#^ Network network))

(setv StepFunction (get Callable #([Network Buffer] StepResult)))

(defn #^ StepResult run-chunking-step [#^ Network network #^ Buffer buffer #^ bool [rehearse True]]
  "Settle `buffer` with α, and train β.  If `rehearse`, also train α on its own idealized output.

  A symbol has just shifted into a settled buffer, so only the primary module can fire at first."
  (let [rate network.hyperparameters.rate]
    (StepResult (settle-buffer network buffer)
                (backpropagate-errors network
                                      [(.get-primary-window network.shape buffer)]
                                      (if rehearse [(forward network buffer)] None)
                                      [(compute-beta-target network buffer)]
                                      (LearningRates rate rate)))))

(defn #^ (get Iterator StepResult) train-on-string
  [#^ Network network #^ String string #^ StepFunction run-step]
  "\"Chunking occurs continuously\": yield the result of `run-step` as each symbol shifts in.

  `run-step` is `run-chunking-step`, or `run-stochastic-step` in confidence.hy."
  (setv buffer network.shape.empty-buffer)
  (for [symbol string]
    (yield (setx result (run-step network (shift-buffer symbol buffer))))
    (when (forward network (get result.states -1))  ; the rules cycle on this string
      (break))
    (setv network result.network
          buffer (get result.states -1))))

(defn #^ Network use-chunks [#^ Network network]
  "\"To actually use the learned chunks we replace the α weights with the learned β weights.\""
  (replace network :weights (replace network.weights :alpha network.weights.beta)))
