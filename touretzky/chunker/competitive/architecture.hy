"The competitive chunker's implementation of the protocol in api/architectures.hy."

(import typing [NamedTuple]
        touretzky.common.errors [check-count fail]
        touretzky.chunker.analysis.probing [LearnedEditList]
        touretzky.chunker.competitive.chunking [CompetitiveTrainer train-until-chunked]
        touretzky.chunker.competitive.display [PrintableCompetitiveNetwork list-unit-edits]
        touretzky.chunker.competitive.network [CompetitiveNetwork]
        touretzky.chunker.competitive.teaching [train-initial-rules]
        touretzky.chunker.rules.alphabets [String]
        touretzky.chunker.rules.rewrites [Rules]
        touretzky.chunker.training.hyperparameters [MAX-RULE-UNITS make-shape]
        touretzky.chunker.training.training-set [make-training-set])

(setv SPARE-UNIT-COUNT 100)  ; for chunks, beyond two units for each rule

(defclass CompetitiveArchitecture [NamedTuple]
  (#^ CompetitiveNetwork network)

  (defn #^ CompetitiveTrainer make-trainer
    [self #^ bool [rehearse True] #^ bool [confidence False]
     #^ (| bool None) [pseudo-rehearse None]]
    (reject-options {"rehearse" (not rehearse) "confidence" confidence
                     "pseudo-rehearse" (is-not pseudo-rehearse None)})
    (CompetitiveTrainer self.network))

  (defn #^ CompetitiveNetwork chunk-strings
    [self #^ (get list String) strings #^ (| str None) order]
    (reject-options {"order" (is-not order None)})
    (train-until-chunked self.network strings))

  (defn #^ LearnedEditList list-edits [self]
    (list-unit-edits self.network))

  (defn #^ CompetitiveNetwork make-printable [self]
    (let [network self.network]
      (PrintableCompetitiveNetwork network.shape network.units network.rules network.seed))))

(defn #^ CompetitiveNetwork teach-competitive-network
  [#^ Rules rules #^ (| list None) examples #^ int seed #^ (| int None) [buffer None]
   #^ int [window 3] #^ int [modules 3] #^ (| int None) [units None] #^ object #** other-options]
  "Return a network that has been taught `rules` or `examples`.  The options are those of `teach`."
  (reject-options (dict.fromkeys (map hy.unmangle other-options) True))
  (let [shape (make-shape rules.alphabet buffer window modules)
        default-unit-count (min MAX-RULE-UNITS (+ SPARE-UNIT-COUNT (* 2 (len rules.rewrites))))
        unit-count (check-count ":units" (if (is units None) default-unit-count units)
                                1 MAX-RULE-UNITS)]
    (train-initial-rules (PrintableCompetitiveNetwork shape (* #(None) unit-count) rules seed)
                         #* (make-training-set shape rules examples))))

(defn #^ None reject-options [#^ (get dict #(str bool)) given-options]
  "Raise an error that names the first option whose value in `given-options` is true."
  (for [[name given?] (.items given-options) :if given?]
    (fail f":{name} is for the backpropagation chunker, and this network is competitive.")))
