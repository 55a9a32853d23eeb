"The teacher shows \"input buffer states and desired change buffer states\", one rule at a time."

(import dataclasses [replace]
        itertools [cycle]
        random [Random]
        numpy :as np
        touretzky.common.arrays [Array find-nonzero-rows split-blocks]
        touretzky.common.errors [fail]
        touretzky.common.printing [format-count]
        touretzky.chunker.analysis.windows [WINDOW-BLOCK-SIZE decode-buffers encode-window-array
                                            select-test-windows]
        touretzky.chunker.competitive.learning [Learner present-example update-network]
        touretzky.chunker.competitive.network [ACTIVE-COUNT NO-WINNER CompetitiveNetwork
                                               select-winners]
        touretzky.chunker.competitive.verification [inhibit-unit]
        touretzky.chunker.model.network [Window decode-change]
        touretzky.chunker.rules.rule-reader [read-rules]
        touretzky.chunker.training.convergence [TargetFunction]
        touretzky.chunker.training.training-set [make-rule-targets])

(setv RULE-BIAS -1e-5)  ; times its index, so that a rule loses a tie to a chunk or an earlier rule

(defn #^ CompetitiveNetwork train-initial-rules
  [#^ CompetitiveNetwork network #^ TargetFunction compute-targets #^ (| Array None) [windows None]]
  "Train `network` until it matches `compute-targets` on `windows`, or by default on every window."
  (let [learner (Learner network)
        rng (Random network.seed)
        inputs (if (is windows None) (select-test-windows network) windows)
        targets (compute-targets inputs)
        groups (group-windows network inputs targets)]
    (defn #^ None teach-group [#^ Array mask]
      (let [rows (np.flatnonzero mask)]
        (teach-unit learner (get inputs rows) (get targets (get rows 0)) rng)))
    (for [group (range (+ (.max groups) 1))]
      (teach-group (= groups group)))
    (while (.any (setx errors (find-errors learner.network inputs targets)))
      (let [row (.argmax errors)  ; the shortest window with an error
            [window] (decode-buffers network.shape.alphabet (get inputs [row]))
            [winner] (find-winners learner.network (get inputs [row]))]
        (cond (= winner NO-WINNER) (teach-group (& errors (= groups (get groups row))))
              (not (inhibit-unit learner winner window))
                (fail (describe-unlearnable-rules network window)))))
    (update-network learner)))

(defn #^ None teach-unit [#^ Learner learner #^ Array windows #^ Array target #^ Random rng]
  "Present examples from `windows`, whose change pattern is `target`, until a unit is active."
  (let [alphabet learner.network.shape.alphabet
        change (decode-change target)
        rows (.sample rng (range (len windows)) (min (len windows) ACTIVE-COUNT))
        sampled-windows (cycle (decode-buffers alphabet (get windows rows)))]
    (when (not (.all (.any windows 1)))
      (fail "The competitive chunker cannot learn a change to the empty string."))
    (when (not-in None learner.units)
      (fail f"These rules need more than {(format-count (len learner.units) "rule unit")}. "
            "Teach with more :units."))
    (for [window sampled-windows]
      (when (present-example learner window change False)
        (break)))
    ;; A unit that is still plastic would capture the examples of the next rule with this change.
    (setv learner.units (lfor [index unit] (enumerate learner.units 1)
                              (if (and unit unit.is-active)
                                  (._replace unit :bias (* index RULE-BIAS))
                                  None)))
    (update-network learner))
  None)

(defn #^ Array group-windows [#^ CompetitiveNetwork network #^ Array windows #^ Array targets]
  "Return a group index for each of `windows`, or -1 if its row of `targets` is no change.

  The windows of a group have one target, and match the same rules of `network`."
  (let [mask (find-nonzero-rows targets)
        groups (np.full (len windows) -1)
        rules (or network.rules (read-rules []))
        rule-columns (lfor rule rules.rules
                           :setv rewrites (tuple (gfor x rules.rewrites :if (= x.name rule.name) x))
                           :setv compute-targets (make-rule-targets
                                                   network.shape (replace rules :rewrites rewrites))
                           (find-nonzero-rows (compute-targets (get windows mask))))
        keys (np.column-stack [(get (.reshape targets (len targets) -1) mask) #* rule-columns])
        #^ (get dict #(bytes int)) indexes {}]
    (setv (get groups mask) (lfor key keys (.setdefault indexes (.tobytes key) (len indexes))))
    groups))

(defn #^ Array find-errors [#^ CompetitiveNetwork network #^ Array windows #^ Array targets]
  "Return a mask of the `windows` on which the change that `network` makes is not in `targets`."
  (let [outputs (get (.astype network.layer.outputs np.int8) (find-winners network windows))]
    (.any (!= outputs (.reshape targets (len targets) -1)) 1)))

(defn #^ Array find-winners [#^ CompetitiveNetwork network #^ Array windows]
  (np.concatenate (lfor block (split-blocks windows WINDOW-BLOCK-SIZE)
                        (select-winners network
                                        (encode-window-array network.shape.alphabet block)))))

(defn #^ str describe-unlearnable-rules [#^ CompetitiveNetwork network #^ Window window]
  (+ "The competitive chunker cannot learn these rules: a unit also fires on "
     f"{(or (.format-segments network.shape.alphabet (filter any window)) "_")}. "
     "A unit's environment is one conjunction of features. "
     "Write each alternative as a rule of its own, or use back propagation."))
