"Read the activations of the rule modules' hidden units, which the network does not keep."

(import typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.phonology.grammar.language [Language]
        touretzky.mapping.units [make-layer]
        touretzky.manymaps.derivation [derive-levels]
        touretzky.manymaps.machine.readout [WordRun]
        touretzky.manymaps.machine.recording [RecordingEngine]
        touretzky.manymaps.network.circuits [Circuit settle-circuit]
        touretzky.manymaps.network.engine [Level Requests]
        touretzky.manymaps.network.wiring [RuleBank Wiring])

(defclass RuleActivity [NamedTuple]
  "The hidden units of one `rule`, which writes to the deriv buffer of the level `target`."
  (#^ str target)
  (#^ str rule)
  (#^ Array units)    ; (column, unit): whether it was on in any pass
  (#^ Array firings)) ; (column): whether a request from there made a change

(defclass ProbingEngine [RecordingEngine]
  "An engine that also records, for each module, which hidden units are ever on in each column."

  (defn #^ None __init__ [self #^ Wiring wiring]
    (.__init__ (super) wiring)
    (setv #^ (get dict #(int Array)) self.inputs {}  ; the latest of each circuit, by its id
          self.activations (dfor [level bank] (.items wiring.banks)
                                 [tier circuit] (.items bank.modules)
                                 #(level tier)
                                 (np.zeros [(* 2 wiring.slots) (len circuit.labels)] bool))))

  (defn #^ Array run-circuit [self #^ Circuit circuit #^ Array inputs]
    (setv (get self.inputs (id circuit)) inputs)
    (.run-circuit (super) circuit inputs))

  (defn #^ Requests run-modules
    [self #^ RuleBank bank #^ (get list Level) levels #^ Array leftmost-end]
    (let [requests (.run-modules (super) bank levels leftmost-end)]
      (for [level levels
            :setv circuit (get bank.modules level.tier)
            :setv rows (read-hidden-units circuit (get self.inputs (id circuit)))]
        (|= (get self.activations #(bank.level level.tier)) (> (@ level.state.T rows) 0)))
      requests)))

(defn #^ Array read-hidden-units [#^ Circuit circuit #^ Array inputs]
  "Return the settled hidden units of `circuit`, (position, unit), through an identity output."
  (let [identity (make-layer (np.eye (len circuit.labels)) -0.5)]
    (get (settle-circuit (._replace circuit :output identity) inputs) 0)))

(defn #^ (get list RuleActivity) list-rule-activity [#^ Language language #^ WordRun run
                                                     #^ slice columns]
  "Run the network again on the M buffer of `run`, and return each rule's activity in `columns`."
  (let [wiring run.engine.wiring
        engine (ProbingEngine wiring)]
    (derive-levels engine language (. run derivs [0] m))
    (lfor [[level tier] activations] (.items engine.activations)
          :setv rules (lfor [rule _] (. wiring banks [level] modules [tier] labels) rule)
          rule (filter None (dict.fromkeys rules))
          :setv sources (lfor recorded engine.passes :if (= recorded.level level)
                              firing recorded.firings :if (= firing.action.name rule)
                              firing.source)
          (RuleActivity (if (in level ["m-p" "p"]) "P" "F") rule
                        (get activations #(columns (lfor name rules (= name rule))))
                        (get (np.isin (np.arange (len activations)) sources) columns)))))
