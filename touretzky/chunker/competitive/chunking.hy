"The loops that run strings through a competitive chunker as it learns."

(import collections.abc [Iterator Sequence]
        touretzky.common.errors [fail]
        touretzky.common.progress [track-progress]
        touretzky.chunker.analysis.diagnostics [rewrite-string]
        touretzky.chunker.analysis.tracing [Run]
        touretzky.chunker.competitive.learning [Learner decay-units run-chunking-step
                                                update-network]
        touretzky.chunker.competitive.network [ACTIVE-COUNT CompetitiveNetwork]
        touretzky.chunker.competitive.verification [Verifier]
        touretzky.chunker.model.buffer [run-string shift-buffer]
        touretzky.chunker.model.network [forward]
        touretzky.chunker.rules.alphabets [String]
        touretzky.chunker.training.chunk-errors [make-chunking-error])

(defclass CompetitiveTrainer []
  "The state of training `network` on a stream.  If `decay`, idle chunks are recycled."

  (defn #^ None __init__ [self #^ CompetitiveNetwork network #^ bool [decay True]]
    (setv self.learner (Learner network)
          self.verifier (Verifier self.learner)
          self.decay decay
          self.symbol-count 0))

  (defn [property] #^ CompetitiveNetwork network [self]
    self.learner.network)

  (defn #^ (get Iterator Run) generate-runs [self #^ String string]
    "Train on `string`, which is one input presentation.  Yield the run that follows each shift."
    (setv buffer self.network.shape.empty-buffer)
    (for [symbol string]
      (setv buffer (shift-buffer symbol buffer))
      (.correct-state self.verifier buffer)  ; or a wrong result would be the next chunk's example
      (let [network self.network
            states (run-chunking-step self.learner buffer)]
        (+= self.symbol-count 1)
        (yield #(network states))
        (setv buffer (get states -1))
        (when (forward network buffer)  ; the rules cycle on this string
          (break))))
    (when self.decay
      (decay-units self.learner)))

  (defn #^ "CompetitiveTrainer" train-on-strings [self #^ (get list String) strings]
    "Train on `strings`, and return `self`."
    (for [string (track-progress strings "Training online" "strings")]
      (list (.generate-runs self string)))
    self)

  (defn #^ CompetitiveNetwork get-snapshot [self]
    "Return the current network, whose chunks are verified only on the strings so far."
    (update-network self.learner))

  (defn #^ CompetitiveNetwork get-verified-network [self]
    (.correct-all-states self.verifier)))

(defn #^ CompetitiveNetwork train-until-chunked
  [#^ CompetitiveNetwork network #^ (get Sequence String) strings]
  "Present `strings` repeatedly, with no decay, until none of them needs a chain of firings."
  (for [string strings]
    (when (setx error (. (rewrite-string network string) error))
      (fail error)))
  (let [trainer (CompetitiveTrainer network :decay False)]
    (for [string strings]
      (while (setx firing-count (count-chained-firings trainer.network string))
        ;; Twice the count, since the first examples may go to a plastic unit that is killed.
        (.train-on-strings trainer (* [string] 2 ACTIVE-COUNT))
        (when (>= (count-chained-firings trainer.network string) firing-count)
          (break))))
    (let [full? (not-in None trainer.learner.units)
          result (.get-verified-network trainer)]
      (cond (not (any (gfor string strings (count-chained-firings result string)))) result
            full? (fail f"These chunks need more than {(len result.units)} rule units. "
                        "Teach with more :units.")
            True (raise (make-chunking-error result strings []))))))

(defn #^ int count-chained-firings [#^ CompetitiveNetwork network #^ String string]
  "Return how many firings of `network` on `string` follow another firing."
  (sum (gfor states (run-string network string) (len (cut states 2 None)))))
