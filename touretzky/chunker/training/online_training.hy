"Online training on a user's strings, with a learning curve and a final check of α."

(import collections.abc [Iterator]
        dataclasses [replace]
        functools [cached-property partial]
        touretzky.common.errors [fail]
        touretzky.common.progress [track-progress]
        touretzky.chunker.analysis.probing [make-window]
        touretzky.chunker.analysis.tracing [Run]
        touretzky.chunker.analysis.window-errors [profile-alpha]
        touretzky.chunker.model.changes [Change]
        touretzky.chunker.model.chunking [run-chunking-step train-on-string]
        touretzky.chunker.model.confidence [run-stochastic-step]
        touretzky.chunker.model.network [Network compute-change]
        touretzky.chunker.model.practice [TeacherModel]
        touretzky.chunker.model.pseudo-rehearsal [PatternGroups run-pseudo-rehearsal-step]
        touretzky.chunker.rules.alphabets [LETTERS String]
        touretzky.chunker.training.convergence [CurvePoint LabeledWindows NotConverged
                                                make-curve-point make-training-rng
                                                sample-initial-windows]
        touretzky.chunker.training.equivalence [find-mismatches]
        touretzky.chunker.training.practice-loop [make-evaluation-set])

(setv CURVE-INTERVAL 40)  ; symbols between two points of the learning curve

(defclass OnlineTrainer []
  "The state of training `network` on a stream, with one gradient step per symbol.

  If `rehearse`, α is trained on its own outputs, and if `pseudo-rehearse`, in generated windows
  too: the default except over the paper's alphabet.  If `confidence`, either side may act."

  (defn #^ None __init__ [self #^ Network network #^ bool [rehearse True] #^ bool [confidence False]
                          #^ (| bool None) [pseudo-rehearse None]]
    (when (and pseudo-rehearse (not rehearse))
      (fail ":pseudo-rehearse adds to rehearsal, and has no effect with :rehearse False."))
    (let [rng (make-training-rng network)
          run-step (if (if (is pseudo-rehearse None)
                           (and rehearse (!= network.shape.alphabet LETTERS))
                           pseudo-rehearse)
                       (partial run-pseudo-rehearsal-step rng (group-patterns network)
                                (if confidence None network))
                       (partial run-chunking-step :rehearse rehearse))]
      (setv self.initial-network network
            self.network network
            self.run-step (if confidence (partial run-stochastic-step rng run-step) run-step)
            self.symbol-count 0
            #^ (get list CurvePoint) self.curve-points [])))

  (defn #^ (get Iterator Run) generate-runs [self #^ String string]
    "Train on `string`.  For each symbol, yield the network before the step, and the buffer states."
    (for [result (train-on-string self.network string self.run-step)]
      (yield #(self.network result.states))
      (setv self.network result.network)
      (+= self.symbol-count 1)))

  (defn #^ (get Iterator (get tuple #(int Network))) generate-snapshots
    [self #^ (get list String) strings #^ int interval]
    "Train on `strings`.  Yield (symbol count, network) every `interval` symbols, and at the end."
    (for [string (track-progress strings "Training online" "strings")
          _ (.generate-runs self string)
          :if (= (% self.symbol-count interval) 0)]
      (yield #(self.symbol-count self.network)))
    (yield #(self.symbol-count self.network)))

  (defn #^ "OnlineTrainer" train-on-strings [self #^ (get list String) strings]
    "Train on `strings`, extend the learning curve, and return `self`."
    (.extend self.curve-points
             (gfor [symbol-count _] (.generate-snapshots self strings CURVE-INTERVAL)
                   :if (= symbol-count (* CURVE-INTERVAL (len self.curve-points)))
                   (.compute-curve-point self)))
    self)

  (defn #^ CurvePoint compute-curve-point [self]
    (make-curve-point "stream" self.symbol-count
                      (.compute-errors self.evaluation-windows self.network)))

  (defn [cached-property] #^ LabeledWindows evaluation-windows [self]
    "The windows on which β is evaluated.  Their targets include every chunk of the initial α."
    (let [teacher (TeacherModel self.initial-network None)
          evaluation-set (make-evaluation-set teacher :rehearse False)]
      (LabeledWindows evaluation-set (sample-initial-windows evaluation-set.windows))))

  (defn #^ Network get-snapshot [self]
    "Return the current network, with its learning curve."
    (let [points (dict.fromkeys [#* self.curve-points (.compute-curve-point self)])]
      (replace self.network :curve #(#* self.initial-network.curve #* points))))

  (defn #^ Network get-verified-network [self]
    "Return the current network, or raise `NotConverged` if α no longer gives its initial results."
    (let [network (.get-snapshot self)]
      (for [state (find-mismatches self.initial-network network)]
        (raise (NotConverged
                 (+ f"The stream did not converge with seed {network.seed}: it left α wrong on "
                    f"{(.format-segments network.shape.alphabet state)}. "
                    "The updates were discarded. "
                    "Lower the :rate with tune, vary the strings or use :pseudo-rehearse so that α "
                    "rehearses all its rules, or use practice."))))
      network)))

(defn #^ PatternGroups group-patterns [#^ Network network]
  "Return the patterns to which probing finds that α responds, grouped by its change."
  (let [#^ (get dict #(Change (get list String))) groups {}
        patterns (. (profile-alpha network) patterns)]
    (for [pattern (or patterns [(cut network.shape.alphabet.segments 1)])  ; α may never fire
          :setv change (compute-change network (make-window network pattern))]
      (.append (.setdefault groups change []) pattern))
    (list (.values groups))))
