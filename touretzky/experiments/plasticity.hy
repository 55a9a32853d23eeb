"Do targets of ±0.5 and the omitted derivative keep a network able to learn after long training?

This uses plain gradient descent, since `teach` has a device of its own against saturation."

(import collections.abc [Iterator]
        dataclasses [replace]
        random [Random]
        touretzky [paper-rules teach]
        touretzky.chunker.model.backprop [LearningRates train-initial-rules]
        touretzky.chunker.model.changes [Change]
        touretzky.chunker.model.network [Network Window compute-change]
        touretzky.chunker.analysis.probing [make-window]
        touretzky.experiments.findings [Chart Control Finding report]
        touretzky.experiments.measures [SHORT-STRINGS compare-with-next-seed each less median])

(setv CLAIM-SOURCE "1: The Chunking Mechanism"
      NEW-RULES {"added rule" "C -> E / _ D \n A -> B / _ E \n B -> F / _ C"
                 "changed rules" "C -> A / _ D \n A -> F / _ E"}
      #^ (get dict #(str dict)) CONDITIONS {"the paper's" {} "targets ±1" {"target" 1}
                                            "derivative" {"derivative" True}}
      ;; Each claim, the condition that it compares the paper's with, its description, and the task.
      CLAIMS [#("Saturated rule units lose plasticity" "saturated"
                "with its input weights five times as large" "added rule")
              #("After long training, targets of ±0.5 help to change rules" "targets ±1"
                "with targets of ±1" "changed rules")
              #("They help to add a rule" "targets ±1" "with targets of ±1" "added rule")
              #("Omitting the derivative helps to change rules" "derivative"
                "with the derivative, at twice the rates" "changed rules")
              #("It helps to add a rule" "derivative"
                "with the derivative, at twice the rates" "added rule")]
      SATURATION-SCALE 5
      INPUT-RATE 1.5  ; these two are about those of teach
      OUTPUT-RATE 0.12
      BATCH-SIZE 16
      PRETRAINING-STEPS 5000
      MAX-STEPS 2000
      EVALUATION-INTERVAL 5  ; steps
      STREAM f"none; {(* BATCH-SIZE PRETRAINING-STEPS) :,} random windows, and then the new rules"
      Examples (get list (get tuple #(Window Change))))

(defn #^ Examples make-examples [#^ Network teacher]
  "Return every window with the change that `teacher` makes in it, those with a change first."
  (sorted (gfor string ["" #* SHORT-STRINGS]
                :if (<= (len string) teacher.shape.window)
                :setv window (make-window teacher (.parse-string teacher.shape.alphabet string))
                #(window (compute-change teacher window)))
          :key (fn [example] (not (get example 1)))))

(defn #^ Network train-steps
  [#^ Network network #^ Examples examples #^ int step-count #^ Random rng]
  "Train α on `step-count` batches.  The derivative is at most a half, so it doubles the rates."
  (let [scale (if network.hyperparameters.derivative 2 1)
        #^ Iterator batches (gfor _ (range step-count)
                                  (zip #* (.choices rng examples :k BATCH-SIZE) :strict True))]
    (train-initial-rules network batches
                         (LearningRates (* scale INPUT-RATE) (* scale OUTPUT-RATE)))))

(defn #^ float count-steps [#^ Network network #^ Examples examples]
  "Return the steps until `network` is right on all of `examples`, or Inf after `MAX-STEPS`."
  (let [rng (Random f"new rules {network.seed}")]
    (for [step-count (range 0 MAX-STEPS EVALUATION-INTERVAL)]
      (when (all (gfor [window change] examples (= (compute-change network window) change)))
        (return step-count))
      (setv network (train-steps network examples EVALUATION-INTERVAL rng)))
    Inf))

(defn #^ Network saturate-units [#^ Network network]
  "Return `network` with its rule units far out on the tails of the sigmoid."
  (replace network :weights (replace network.weights
                                     :inputs (* SATURATION-SCALE network.weights.inputs))))

(defn #^ dict measure-steps [#^ int seed #^ Examples old-examples #^ dict new-examples]
  "Return the steps to learn each of `new-examples` after long training, by condition and task."
  (let [networks (dfor [condition options] (.items CONDITIONS)
                       condition (train-steps (teach paper-rules :seed seed #** options)
                                              old-examples PRETRAINING-STEPS (Random seed)))]
    (setv (get networks "saturated") (saturate-units (get networks "the paper's")))
    (dfor [condition network] (.items networks)
          [task examples] (.items new-examples)
          #(condition task) (count-steps network examples))))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [old-examples (make-examples (teach paper-rules))
        new-examples (dfor [task rules] (.items NEW-RULES) task (make-examples (teach rules)))
        results (each (fn [seed] (measure-steps seed old-examples new-examples)) seeds)
        get-steps (fn [#* key] (each (fn [steps] (get steps key)) results))
        positive-control (Control "against saturated units, for the added rule"
                                  (less (get-steps "the paper's" "added rule")
                                        (get-steps "saturated" "added rule")))
        chart (Chart "Learning after long training" "" "median steps until α is right"
                     (dfor task NEW-RULES
                           task (dfor condition [#* CONDITIONS "saturated"]
                                      condition (min MAX-STEPS
                                                     (median (get-steps condition task))))))]
    (lfor [claim condition baseline task] CLAIMS
          :setv steps (get-steps "the paper's" task)
          :setv premise? (= condition "saturated")
          (Finding claim CLAIM-SOURCE f"α learns the {task} in fewer steps than {baseline}"
                   (less steps (get-steps condition task)) (if premise? chart None) :stream STREAM
                   :control (Control "against the next seed" (compare-with-next-seed steps))
                   :positive-control (if premise? None positive-control)))))

(when (= __name__ "__main__") (report findings))
