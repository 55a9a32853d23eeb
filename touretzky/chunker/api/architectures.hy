"The protocol through which the public functions train and probe either architecture."

(import collections.abc [Iterator]
        typing [TYPE-CHECKING Protocol Self]
        touretzky.chunker.analysis.tracing [Run]
        touretzky.chunker.model.network [Chunker Network]
        touretzky.chunker.rules.alphabets [String])

(when TYPE-CHECKING
  (import touretzky.chunker.analysis.probing [LearnedEditList]))

(defclass Trainer [Protocol]
  "The state of online training.  training/online_training.hy documents the methods."
  (#^ int symbol-count)
  (defn [property] #^ Chunker network [self] (raise NotImplementedError))
  (defn #^ (get Iterator Run) generate-runs [self #^ String string] (raise NotImplementedError))
  (defn #^ Self train-on-strings [self #^ (get list String) strings] (raise NotImplementedError))
  (defn #^ Chunker get-snapshot [self] (raise NotImplementedError))
  (defn #^ Chunker get-verified-network [self] (raise NotImplementedError)))

(defclass Architecture [Protocol]
  "The operations on one network that depend on its architecture."

  (defn #^ Trainer make-trainer
    [self #^ bool [rehearse True] #^ bool [confidence False]
     #^ (| bool None) [pseudo-rehearse None]]
    "Return a trainer with the options of `hear`."
    (raise NotImplementedError))

  (defn #^ Chunker chunk-strings [self #^ (get list String) strings #^ (| str None) order]
    "Return the network, trained until none of `strings` needs a chain of firings."
    (raise NotImplementedError))

  (defn #^ "LearnedEditList" list-edits [self]
    "Return the network's rules and chunks."
    (raise NotImplementedError))

  (defn #^ Chunker make-printable [self]
    "Return a copy of the network that prints its rules and chunks."
    (raise NotImplementedError)))

(defn #^ Architecture get-architecture [#^ Chunker network]
  "Return the operations on `network`.  Each architecture's are imported on first use."
  (when (isinstance network Network)
    (import touretzky.chunker.training.architecture [BackpropagationArchitecture])
    (return (BackpropagationArchitecture network)))
  (import touretzky.chunker.competitive.architecture [CompetitiveArchitecture]
          touretzky.chunker.competitive.network [CompetitiveNetwork])
  (assert (isinstance network CompetitiveNetwork))
  (CompetitiveArchitecture network))
