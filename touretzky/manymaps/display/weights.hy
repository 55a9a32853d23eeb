"The weights of the machine's rule modules, as a list of units and as Hinton diagrams."

(import typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.heat-maps [create-hinton-diagram]
        touretzky.common.shapes [TITLE-SIZE Picture Shape Text arrange-panels]
        touretzky.common.text-columns [format-columns]
        touretzky.manymaps.network.rule-modules [CONTEXT-LINES]
        touretzky.manymaps.network.wiring [Wiring])

(setv CELL-SIZE 10)

(defclass ModuleWeights [NamedTuple]
  "One rule module's `weights`, (source, unit), from the `sources` that reach some unit."
  (#^ str title)
  (#^ (get list str) sources)
  (#^ (get list str) units)
  (#^ Array weights)
  (#^ Array biases)
  (#^ (get list str) outputs))  ; what each unit drives

(defn #^ (get list ModuleWeights) list-modules [#^ Wiring wiring]
  (lfor [level bank] (.items wiring.banks)
        [tier circuit] (.items bank.modules)
        :setv units (lfor number (range (len circuit.labels)) f"u{(+ number 1)}")
        :setv sources (lfor names [[#* wiring.inventory.lines #* CONTEXT-LINES] units]
                            offset (range (- circuit.reach) (+ circuit.reach 1))
                            name names
                            (+ (* "<" (- offset)) name (* ">" offset)))
        :setv weights (np.vstack [circuit.input.weights circuit.lateral.weights])
        :setv used (np.flatnonzero (.any weights 1))
        :setv outputs ["a match ends" #* (gfor action bank.actions f"request {action.name}")]
        (ModuleWeights (+ f"{(.upper level)} rules" (* f" on {tier}" (bool tier)))
                       (lfor index used (get sources index))
                       (lfor [unit [rule _]] (zip units circuit.labels :strict True)
                             f"{unit} {rule}")
                       (get weights used) circuit.input.biases
                       (lfor row circuit.output.weights
                             (.join ", " (dict.fromkeys (gfor x (np.flatnonzero row)
                                                              (get outputs x))))))))

(defn #^ str format-weights [#^ Wiring wiring]
  "Return a line for each rule unit, with its weights and its threshold."
  (.join "\n" [#* (gfor module (list-modules wiring)
                        line [module.title (format-units module)]
                        line)
               "<x is x one position to the left, and x> one to the right."]))

(defn #^ str format-units [#^ ModuleWeights module]
  (format-columns
    (gfor [unit weights bias output] (zip module.units module.weights.T module.biases module.outputs
                                          :strict True)
          :setv terms (gfor index (np.flatnonzero weights)
                            :setv weight (get weights index)
                            (+ (if (< weight 0) "− " "+ ")
                               (* f"{(abs weight) :.2g}·" (bool (!= (abs weight) 1)))
                               (.format (if (in (get module.sources index 0) "+-") "[{}]" "{}")
                                        (get module.sources index))))
          [f"  {unit}" (+ (if (< bias -1e6)
                              "lesioned"
                              f"{(.removeprefix (.join " " terms) "+ ")} > {(- bias) :g}")
                          (* f"  → {output}" (bool output)))])
    "  "))

(defn #^ Picture create-weights-picture [#^ Wiring wiring]
  "Return a Hinton diagram for each rule module, in which white excites and black inhibits."
  (let [panels (lfor module (list-modules wiring) :if module.units (create-module-panel module))]
    (Picture "A Hinton diagram of each rule module's weights. White excites and black inhibits."
             (arrange-panels (or panels [[(Text 0 0 "There are no rule units.")]]) 1))))

(defn #^ (get list Shape) create-module-panel [#^ ModuleWeights module]
  [(Text 0 -10 module.title "start" TITLE-SIZE)
   #* (create-hinton-diagram (/ module.weights.T (.max (abs module.weights) :initial 1))
                             module.units module.sources CELL-SIZE)])
