"The trials of findings as CSV rows."

(import collections.abc [Iterator]
        itertools [zip-longest]
        touretzky.common.errors [TouretzkyError]
        touretzky.experiments.trials [Measured]
        touretzky.experiments.verdicts [Finding])

(setv TRIAL-HEADER ["experiment" "claim" "unit" "seed" "result" "value" "against"
                    "control_result" "control_value" "control_against"
                    "positive_control_result" "positive_control_value" "positive_control_against"])

(defn #^ (get Iterator list) generate-trial-rows [#^ str experiment #^ Finding finding]
  "Yield a row for each trial of `finding`, with the corresponding trials of its controls."
  (gfor [seed trials] (enumerate (zip-longest #* (gfor x [finding finding.control
                                                          finding.positive-control]
                                                       (getattr x "trials" []))))
        [experiment finding.claim finding.unit seed
         #* (gfor trial trials field (get-trial-fields trial) field)]))

(defn #^ list get-trial-fields [#^ object trial]
  "Return the result, value and baseline of `trial`, with None for any that it lacks."
  (cond (is trial None) [None None None]
        (isinstance trial TouretzkyError) ["did not converge" None None]
        (isinstance trial Measured) [(bool trial) trial.value trial.against]
        True [(bool trial) None None]))
