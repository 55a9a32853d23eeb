"\"Running the network on sequences such as ACD allows it to learn chunks.\"

The paper's own procedure is `train-on-string`, in chunking.hy.  But α drifts during training, and a
user's strings contain few negative examples of a chunk.  Practice must converge, so it takes its
targets from a frozen copy of α, generates its own strings, and trains on every forward pass."

(import collections.abc [Iterable Iterator Sequence]
        dataclasses [dataclass]
        random [Random]
        touretzky.common.memoization [memoize-per-instance]
        touretzky.chunker.model.backprop [LearningRates backpropagate-errors]
        touretzky.chunker.model.buffer [run-string]
        touretzky.chunker.model.changes [Change right-justify]
        touretzky.chunker.model.chunking [compute-beta-target]
        touretzky.chunker.model.network [Network Window compute-change forward]
        touretzky.chunker.rules.alphabets [Alphabet String])

(setv Chains (get frozenset Window))  ; pairs of successive firings, each identified by its trigger

(defclass [(dataclass :frozen True)] TeacherModel []
  "The source of β's targets in teacher-student training: a frozen α, and the chains to chunk."
  (#^ Network alpha)
  (#^ (| Chains None) chains)  ; None selects every chain
  (setv #^ Chains excluded-chains (frozenset)))

(defn #^ Network train-on-stream
  [#^ Network network #^ TeacherModel teacher #^ (get Iterable String) stream
   #^ int batch-size #^ LearningRates rates #^ bool rehearse]
  "Return `network` with β trained on `teacher`'s targets for `stream`, in batches of `batch-size`."
  (let [windows (gfor string stream window (list-training-windows teacher.alpha string) window)]
    (for [batch (zip #* (* [windows] batch-size) :strict False)  ; a last partial batch is dropped
          :setv alpha-targets (lfor window batch (compute-change teacher.alpha window))
          :setv beta-targets (lfor window batch (select-target teacher window))]
      (setv network (backpropagate-errors network batch (if rehearse alpha-targets None)
                                          beta-targets rates))))
  network)

(defn [memoize-per-instance] #^ (get list Window) list-training-windows
  [#^ Network alpha #^ String string]
  "Return the distinct primary windows of each forward pass on `string`, and of `string` unedited."
  (let [unedited-buffer (right-justify string alpha.shape.empty-buffer)
        buffers [#* (gfor states (run-string alpha string) buffer states buffer) unedited-buffer]]
    (list (dict.fromkeys (map alpha.shape.get-primary-window buffers)))))

;;; Only chains that occur in the input are chunked

(defn #^ Chains collect-chains [#^ Network alpha #^ (get Iterable String) strings #^ str order]
  "Return each pair of successive firings on `strings`.

  If `order` is \"left\", return only the first pair after each shift."
  (frozenset (gfor string strings
                   states (run-string alpha string)
                   :setv start-states (cut states -2)  ; at least two firings follow each
                   buffer (if (= order "left") (cut start-states 1) start-states)
                   window (.list-module-windows alpha.shape buffer)
                   :if (!= (compute-window-target alpha window) (compute-change alpha window))
                   (find-trigger alpha window))))

(defn [memoize-per-instance] #^ Change select-target [#^ TeacherModel teacher #^ Window window]
  "Return β's target for `window`: a chunk if `teacher` selects its chain, or else α's change."
  (let [alpha teacher.alpha
        alpha-change (compute-change alpha window)]
    (if (and alpha-change
             (or (is teacher.chains None) (in (find-trigger alpha window) teacher.chains))
             (.isdisjoint teacher.excluded-chains (list-suffixes window)))
        (compute-window-target alpha window)
        alpha-change)))

(defn [memoize-per-instance] #^ Change compute-window-target [#^ Network alpha #^ Window window]
  "Return β's target for `window`, from running `alpha` on a buffer that contains only `window`."
  (let [buffer (right-justify window alpha.shape.empty-buffer)
        alpha-change (compute-change alpha window)]
    (if (= (forward alpha buffer) alpha-change) (compute-beta-target alpha buffer) alpha-change)))

(defn #^ Window find-trigger [#^ Network alpha #^ Window window]
  "Return the trigger of the chain in `window`: its shortest suffix that has the same target."
  (next (gfor suffix (list-suffixes window)
              :if (= (compute-window-target alpha suffix) (compute-window-target alpha window))
              suffix)))

(defn #^ (get list Window) list-suffixes [#^ Window window]
  "Return the nonempty suffixes of `window`, shortest first, each left-padded with nulls."
  (lfor start (reversed (range (len window))) (right-justify (cut window start None) window)))

;;; The training stream

(defn #^ (get Iterator String) generate-training-strings
  [#^ (get Sequence String) practice-strings #^ (get Iterable String) hard-examples
   #^ Alphabet alphabet #^ Random rng]
  "Yield a mixture of `practice-strings`, `hard-examples` (where β's error is high) and random ones.

  One in ten has a symbol replaced, because β needs near misses as negative examples of a chunk."
  (for [example hard-examples
        :setv variate (.random rng)
        :setv string (cond (and practice-strings (< variate 0.1)) (.choice rng practice-strings)
                           (< variate 0.9) example
                           True (tuple (.choices rng alphabet.segments :k (len example))))]
    (yield (if (and string (< (.random rng) 0.1)) (perturb-string string alphabet rng) string))))

(defn #^ String perturb-string [#^ String string #^ Alphabet alphabet #^ Random rng]
  "Return `string` with the symbol at a random index replaced by a random symbol of `alphabet`."
  (let [index (.randrange rng (len string))]
    #(#* (cut string index) (.choice rng alphabet.segments) #* (cut string (+ index 1) None))))
