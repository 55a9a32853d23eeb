"\"Running confidence levels for each side\": either side may edit the buffer and train the other."

(import dataclasses [replace]
        random [Random]
        touretzky.chunker.model.backprop [encode-targets]
        touretzky.chunker.model.changes [Buffer]
        touretzky.chunker.model.chunking [StepFunction StepResult compute-beta-target]
        touretzky.chunker.model.network [Network activate-change-units encode-windows])

(setv RECOVERY-RATE 0.001      ; the fraction of (1 - confidence) that a correct output adds
      MAX-OUTPUT-ERROR 0.27    ; a larger error crosses the threshold, or nearly does
      CONFIDENCE-EXPONENT 40)  ; the odds between the sides are their confidence ratio to this power

(defn #^ StepResult run-stochastic-step
  [#^ Random rng #^ StepFunction run-step #^ Network network #^ Buffer buffer]
  "Settle `buffer` with α or with β, chosen \"stochastically\" by their relative confidence."
  (let [[alpha-odds beta-odds] (gfor level network.confidence (** level CONFIDENCE-EXPONENT))]
    (if (< (* (.random rng) (+ alpha-odds beta-odds)) beta-odds)
        (let [result (run-alpha-step run-step (swap-sides network) buffer)]
          (StepResult result.states (swap-sides result.network)))
        (run-alpha-step run-step network buffer))))

(defn #^ StepResult run-alpha-step [#^ StepFunction run-step #^ Network network #^ Buffer buffer]
  "Apply `run-step` to `buffer`.  Raise β's confidence if β was correct, or else lower it."
  (let [result (run-step network buffer)
        [alpha-level beta-level] network.confidence
        new-level (if (beta-correct? network buffer)
                      (+ beta-level (* RECOVERY-RATE (- 1 beta-level)))
                      (/ beta-level 4))]
    (StepResult result.states (replace result.network :confidence #(alpha-level new-level)))))

(defn #^ bool beta-correct? [#^ Network network #^ Buffer buffer]
  "Return whether each output of β for `buffer` is within `MAX-OUTPUT-ERROR` of its target."
  (let [inputs (encode-windows [(.get-primary-window network.shape buffer)])
        outputs (.ravel (activate-change-units (swap-sides network) inputs))
        targets (encode-targets network [(compute-beta-target network buffer)])]
    (< (.max (abs (- outputs targets))) MAX-OUTPUT-ERROR)))

(defn #^ Network swap-sides [#^ Network network]
  "Return `network` with the weights and confidence levels of α and β exchanged."
  (let [weights network.weights
        [alpha-level beta-level] network.confidence]
    (replace network :weights (replace weights :alpha weights.beta :beta weights.alpha)
                     :confidence #(beta-level alpha-level))))
