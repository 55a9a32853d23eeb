"Pseudo-rehearsal, which is not in the paper: α also rehearses on generated windows.

Training β moves the input weights, and so α's output in every window, but the paper's rehearsal
corrects only the window in the buffer.  In a large alphabet a window can drift across the threshold
before it recurs.  Rehearsal then reinforces the error, which spreads to the rest of the rule."

(import collections.abc [Sequence]
        random [Random]
        touretzky.chunker.model.backprop [LearningRates backpropagate-errors]
        touretzky.chunker.model.changes [Buffer right-justify]
        touretzky.chunker.model.chunking [StepResult run-chunking-step]
        touretzky.chunker.model.network [Network Shape Window compute-change]
        touretzky.chunker.model.practice [perturb-string]
        touretzky.chunker.rules.alphabets [String])

;; The strings to which α responds, grouped by its change, so that a rare rule has an equal share.
(setv PatternGroups (get Sequence (get Sequence String)))

(defn #^ StepResult run-pseudo-rehearsal-step
  [#^ Random rng #^ PatternGroups pattern-groups #^ (| Network None) initial-network
   #^ Network network #^ Buffer buffer]
  "Run a chunking step on `buffer`, and then train α on generated windows.

  The targets are the changes of `initial-network`.  If α may itself learn chunks, that is None, and
  they are the changes that α made before this step."
  (let [result (run-chunking-step network buffer)
        windows (generate-windows rng pattern-groups network.shape)
        targets (lfor window windows (compute-change (or initial-network network) window))
        rate (/ network.hyperparameters.rate (len windows))]
    (StepResult result.states
                (backpropagate-errors result.network windows targets None
                                      (LearningRates rate rate)))))

(defn #^ (get list Window) generate-windows
  [#^ Random rng #^ PatternGroups pattern-groups #^ Shape shape]
  "Return a random window, one that ends in a pattern of `pattern-groups`, and two near misses."
  (let [alphabet shape.alphabet
        symbols (tuple (filter any (.choices rng alphabet.segments-by-number :k shape.window)))
        context (right-justify symbols (.get-primary-window shape shape.empty-buffer))
        pattern (.choice rng (.choice rng pattern-groups))
        near-misses (lfor _ (range 2) (perturb-string pattern alphabet rng))]
    (lfor suffix [#() pattern #* near-misses] (.get-primary-window shape (+ context suffix)))))
