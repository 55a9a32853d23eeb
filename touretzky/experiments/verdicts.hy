"A claim with its trials and controls, and the verdict that they support."

(import textwrap
        collections.abc [Iterable Sequence]
        dataclasses [dataclass]
        typing [NamedTuple]
        touretzky.common.charts [Chart]
        touretzky.common.errors [describe-type fail]
        touretzky.common.tables [Table TableResult]
        touretzky.experiments.display [format-trials make-findings-table]
        touretzky.experiments.trials [Trials compute-success-rate compute-wilson-interval])

(setv MIN-HOLDING-RATE 0.9
      VERDICT-NOTES {"consistent" "no seed failed, but \"holds\" needs 35 seeds or more"
                     "undecided" "the interval includes 50%, or overlaps a control's"})

(defclass Control [NamedTuple]
  "The `trials` of a Finding's test under another `condition`: (Control \"at 0.5\" trials).

  As :control, they should fail.  As :positive-control, they should succeed."
  (#^ str condition)
  (#^ Trials trials))

(defclass [(dataclass :frozen True :repr False)] Finding [TableResult]
  "The result of testing one `claim`, which displays with its verdict.

  `where` is the claim's source, `measure` says what a successful trial is, and `stream` what the
  network was trained on.  `trials` has True, False or a Measured for each seed.  `control` and
  `positive-control` are each a Control, and `chart` is a Chart.  `unit` names what the trials
  range over.  If `exhaustive`, they are all the cases and not a sample, so there is no interval."
  (#^ str claim)
  (#^ str where)
  (#^ str measure)
  (#^ Trials trials)
  (setv #^ (| Chart None) chart None
        #^ str unit "seeds"
        #^ (| Control None) control None
        #^ (| Control None) positive-control None
        #^ str stream ""
        #^ bool exhaustive False)

  (defn #^ None __post-init__ [self]
    (for [[name value expected] [#(":chart" self.chart Chart) #(":control" self.control Control)
                                 #(":positive-control" self.positive-control Control)]
          :if (not (or (is value None) (isinstance value expected)))]
      (fail f"A Finding's {name} must be a {expected.__name__}; got {(describe-type value)}."))
    (for [trials [self.trials #* (gfor x [self.control self.positive-control] :if x x.trials)]
          :if (or (isinstance trials str) (not (hasattr trials "__len__")) (not (len trials)))]
      (fail f"The trials of \"{self.claim}\" and of its controls must be nonempty lists; "
            f"got {(describe-type trials)}.")))

  (defn #^ Table to-table [self]
    (make-findings-table [(format-cells self)])))

(defclass Findings [TableResult (get list Finding)]
  "A list of findings that displays as a table, followed by `notes`."
  (setv #^ (get Sequence str) notes #())

  (defn #^ Table to-table [self]
    (make-findings-table [#* (map format-cells self) #* self.notes])))

(defn #^ str compute-verdict [#^ Finding finding]
  "Return the verdict on `finding`, from the confidence intervals of its trials and its controls.

  A result is \"not shown\" if the control that should give the opposite one gives it too."
  (let [compute-interval (fn [trials] (if finding.exhaustive
                                          (* #((compute-success-rate trials)) 2)
                                          (compute-wilson-interval trials)))
        [lower upper] (compute-interval finding.trials)
        control (if (<= upper 0.5) finding.positive-control finding.control)]
    (when (and (<= lower 0.5) (< 0.5 upper))
      (return "undecided"))
    (when control
      (let [[control-lower control-upper] (compute-interval control.trials)]
        (when (if (<= upper 0.5) (<= control-lower upper) (>= control-upper lower))
          (return (if (<= control-lower 0.5 control-upper) "undecided" "not shown")))))
    (cond (<= upper 0.5) "does not hold"
          (>= lower (if finding.exhaustive 1 MIN-HOLDING-RATE)) "holds"
          (= (compute-success-rate finding.trials) 1) "consistent"
          True "not always")))

(defn #^ (get list str) format-cells [#^ Finding finding]
  "Return the table row for `finding`."
  (let [summarize (fn [trials] (format-trials trials finding.unit finding.exhaustive))
        [control positive-control] (gfor x [finding.control finding.positive-control]
                                         (if x f"{x.condition}: {(summarize x.trials)}" ""))]
    [(compute-verdict finding) finding.claim (summarize finding.trials) finding.measure
     control finding.where positive-control finding.stream]))

(defn #^ (get list str) list-notes
  [#^ (get Iterable Finding) findings #^ (get Sequence str) [omitted #()] #^ str [all-option ""]]
  "Return paragraphs that explain the inconclusive verdicts of `findings`, and that name the
  `omitted` experiments.  `all-option` is the user's syntax for running those too."
  (let [verdicts (set (map compute-verdict findings))
        notes (lfor [verdict text] (.items VERDICT-NOTES)
                    :if (in verdict verdicts)
                    f"Note: \"{verdict}\" means that {text}.")]
    (when omitted
      (.append notes (+ f"Note: these slow experiments were left out: {(.join ", " omitted)}. "
                        f"Name them to run them, or use {all-option}.")))
    (lfor note notes (textwrap.fill note 79 :subsequent-indent "      " :break-on-hyphens False))))
