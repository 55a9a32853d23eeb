"The backpropagation chunker's implementation of the protocol in api/architectures.hy."

(import typing [NamedTuple]
        touretzky.chunker.analysis.probing [LearnedEditList list-learned-edits]
        touretzky.chunker.display.networks [make-printable-network]
        touretzky.chunker.model.network [Network]
        touretzky.chunker.rules.alphabets [String]
        touretzky.chunker.training.online-training [OnlineTrainer]
        touretzky.chunker.training.practice-loop [PracticeOptions train-until-chunked])

(defclass BackpropagationArchitecture [NamedTuple]
  (#^ Network network)

  (defn #^ OnlineTrainer make-trainer
    [self #^ bool [rehearse True] #^ bool [confidence False]
     #^ (| bool None) [pseudo-rehearse None]]
    (OnlineTrainer self.network rehearse confidence pseudo-rehearse))

  (defn #^ Network chunk-strings [self #^ (get list String) strings #^ (| str None) order]
    (train-until-chunked self.network (PracticeOptions strings True (or order "pairs"))))

  (defn #^ LearnedEditList list-edits [self]
    (list-learned-edits self.network))

  (defn #^ Network make-printable [self]
    (make-printable-network self.network)))
