"Local search for the grammar with the minimum description length.  The paper has no such learner."

(import collections.abc [Callable Iterable Iterator]
        itertools [chain combinations]
        touretzky.induction.objective [EDGE-SLOTS MIRROR-TESTS PROSODIC-TESTS compute-rule-bits
                                       is-prosodic]
        touretzky.induction.problem [Problem]
        touretzky.induction.rule-hypotheses [LEFT RIGHT Change Condition Grammar Rule Slot]
        touretzky.induction.rule-proposals [insert-best-rules])

(setv COMPLEX-RULE-BITS 25
      MAX-SIMPLE-RULE-COUNT 3
      MAX-SIMPLE-ERROR-RATE 0.03
      MAX-FORCED-RULES 2
      SAFE-LOSS-WEIGHT 8
      MAX-REFUND-BITS 12
      Grammars (get Iterator Grammar)
      Stage (get Callable #([Problem Grammar] (get Iterable Grammar))))

(defn #^ Grammars descend
  [#^ Problem problem #^ Grammar grammar #^ (| (get list Stage) None) [stages None]]
  "Yield successive improvements of `grammar`, each the best from the first stage that has one."
  (while (< problem.workspace.work problem.workspace.max-work)
    (for [stage (or stages [#* QUICK-STAGES generate-replacements generate-specializations])
          :setv best (min [grammar #* (stage problem grammar)] :key problem.compute-length)
          :if (is-not best grammar)]
      (yield (setx grammar best))
      (break)
      (else (return)))))

(defn #^ Grammar find-optimum
  [#^ Problem problem #^ Grammar grammar #^ (| (get list Stage) None) [stages None]]
  (get [grammar #* (descend problem grammar stages)] -1))

(defn #^ Grammars escape-optimum [#^ Problem problem #^ Grammar grammar #^ int max-work]
  "Yield improvements of the local optimum `grammar`, until the workspace has done `max-work`."
  (while (or (> (len grammar) MAX-SIMPLE-RULE-COUNT)
             (> (max (map compute-rule-bits grammar) :default 0) COMPLEX-RULE-BITS)
             (> (.compute-error-rate problem grammar) MAX-SIMPLE-ERROR-RATE))
    (for [optimum (chain (generate-restarts problem) (generate-perturbations problem grammar))]
      (when (< (problem.compute-length optimum) (problem.compute-length grammar))
        (yield (setx grammar (find-optimum problem optimum)))
        (break))
      (when (> problem.workspace.work (min max-work problem.workspace.max-work))
        (return))
      (else (return)))))

;;; The stages of a descent

(defn #^ Grammars generate-simplifications [#^ Problem problem #^ Grammar grammar]
  "Yield `grammar` without one rule or one condition, with iteration toggled, or with two merged."
  (for [[index rule] (enumerate grammar)]
    (yield (splice grammar index 1))
    (yield :from (gfor variant (generate-variants rule) (splice grammar index 1 variant))))
  (for [[[first-index first] [second-index second]] (combinations (enumerate grammar) 2)
        merged (merge-rules first second)]
    (yield (splice (splice grammar second-index 1) first-index 1 merged))
    (yield (splice (splice grammar second-index 1 merged) first-index 1))))

(defn #^ Grammars generate-additions
  [#^ Problem problem #^ Grammar grammar #^ (get tuple #(Change ...)) [tabu-changes #()]]
  "Yield `grammar` with one new rule, which reads its input or its output."
  (insert-proposals problem grammar [(len grammar) 0] tabu-changes))

(defn #^ Grammars generate-safe-additions [#^ Problem problem #^ Grammar grammar]
  "Yield `grammar` with a new rule that has few counterexamples.

  The rule that gains the most may have many, and then lead to rules that only undo its errors."
  (gfor [index rule] (cut (insert-best-rules problem grammar [(len grammar) 0]
                                             :loss-weight SAFE-LOSS-WEIGHT)
                          1)
        (splice grammar index 0 rule)))

(defn #^ Grammars generate-moves [#^ Problem problem #^ Grammar grammar]
  "Yield `grammar` with one rule at another index."
  (gfor [index rule] (enumerate grammar)
        :if (.any (.count-errors problem grammar))
        new-index (range (len grammar))
        (splice (splice grammar index 1) new-index 0 rule)))

(defn #^ Grammars generate-replacements [#^ Problem problem #^ Grammar grammar]
  "Yield `grammar` with one rule relearned from the others, and then simplified.

  The first that is an improvement is the last, since relearning is the slowest stage."
  (for [index (rank-rules grammar)
        :setv remainder (splice grammar index 1)
        :setv gain (- (problem.compute-length remainder) (problem.compute-length grammar))
        :setv candidates (lfor x (insert-proposals problem remainder [index (len remainder)]
                                                   #() gain)
                               :if (!= (set x) (set grammar))
                               x)
        revised (cut (sorted candidates :key problem.compute-length) 2)
        :setv simplified (min [revised #* (gfor x (range (len revised)) (splice revised x 1))]
                              :key problem.compute-length)]
    (yield simplified)
    (when (< (problem.compute-length simplified) (problem.compute-length grammar))
      (return))))

(defn #^ Grammars generate-specializations [#^ Problem problem #^ Grammar grammar]
  "Yield `grammar` with a test that the objective may reward though no counterexample needs it."
  (gfor [index rule] (enumerate grammar)
        added (list-assumed-conditions rule)
        :setv slots (sfor x added x.slot)
        :setv retained (gfor x rule.conditions :if (not-in x.slot slots) x)
        :setv variant (.replace-conditions rule (frozenset [#* added #* retained]))
        :if (< (compute-rule-bits variant) (+ (compute-rule-bits rule) MAX-REFUND-BITS))
        (splice grammar index 1 variant)))

(defn #^ Grammars generate-restarts [#^ Problem problem]
  "Yield the optimum that is reached from no rules by adding safe ones first."
  (yield (find-optimum problem (find-optimum problem #() [generate-simplifications
                                                          generate-safe-additions
                                                          generate-additions]))))

(defn #^ Grammars generate-perturbations [#^ Problem problem #^ Grammar grammar]
  "Yield the optima that are reached after adding a rule that is no improvement alone, or after
  removing one rule or two.  At first, no new rule may make the change of a single removed one."
  (let [additions (sorted (generate-additions problem grammar) :key problem.compute-length)
        indexes (rank-rules grammar)
        removals [#* (combinations indexes 1) #* (combinations indexes 2) indexes]]
    (for [[start tabu-changes]
            [#* (gfor x (cut additions MAX-FORCED-RULES) #(x #()))
             #* (gfor removed removals
                      #((tuple (gfor [index x] (enumerate grammar) :if (not-in index removed) x))
                        (if (= (len removed) 2) #() #((. grammar [(get removed 0)] change)))))]
          :if (or start tabu-changes grammar)
          :setv add-rules (fn [_ current] (generate-additions problem current tabu-changes))
          :setv extended (min (add-rules problem start) :key problem.compute-length :default start)
          :setv detour (find-optimum problem extended [generate-simplifications add-rules])]
      (yield (find-optimum problem detour QUICK-STAGES)))))

(setv #^ (get list Stage) QUICK-STAGES
      [generate-simplifications generate-additions generate-moves])

;;; Edits to a grammar

(defn #^ Grammars insert-proposals
  [#^ Problem problem #^ Grammar grammar #^ (get list int) indexes
   #^ (get tuple #(Change ...)) tabu-changes #^ float [min-gain 0]]
  "Yield `grammar` with each of the best rules for `indexes`, and the very best at every index."
  (let [additions (insert-best-rules problem grammar indexes tabu-changes min-gain)]
    (yield :from (gfor [index rule] additions (splice grammar index 0 rule)))
    (yield :from (gfor [_ best] (cut additions 2)
                       rule (dict.fromkeys [best (toggle-iteration best)])
                       index (range (+ (len grammar) 1))
                       (splice grammar index 0 rule)))))

(defn #^ (get Iterator Rule) generate-variants [#^ Rule rule]
  (yield (toggle-iteration rule))
  (yield :from (gfor x (sorted rule.conditions)
                     (.replace-conditions rule (- rule.conditions #{x})))))

(defn #^ (get list (get list Condition)) list-assumed-conditions [#^ Rule rule]
  "Return the groups of conditions for which the objective may give `rule` a refund."
  (let [neighbors (lfor side [LEFT RIGHT] (Slot side #("")))]
    [#* (gfor slot EDGE-SLOTS [(Condition slot "#")])
     #* (gfor slot neighbors test PROSODIC-TESTS
              :if (is-prosodic rule.change (Condition slot test))
              [(Condition slot test)])
     #* (gfor test (sorted MIRROR-TESTS)
              :if (not rule.change.target)
              mirrored [[test] [test "[-sonorant]"]]
              (lfor slot neighbors x mirrored (Condition slot x)))]))

(defn #^ Rule toggle-iteration [#^ Rule rule]
  "Return `rule` with iteration toggled, if it has a context and neither inserts nor deletes."
  (if (and rule.change.target (!= rule.change.text "∅") (any (gfor x rule.slots x.side)))
      (Rule rule.change rule.conditions (not rule.iterative))
      rule))

(defn #^ (get Iterator Rule) merge-rules [#^ Rule first #^ Rule second]
  "If `first` and `second` differ in one test, yield the rule that has the set of the two."
  (match [(list (- first.conditions second.conditions))
          (list (- second.conditions first.conditions))]
    [[one] [other]] :if (and (= first.change second.change) (= one.slot other.slot)
                             (not (any one.slot.steps)) (not-in "[" (+ one.test other.test)))
      (let [members (sorted (sfor x [one other] member (.split (.strip x.test "{}")) member))
            union (Condition one.slot (+ "{" (.join " " members) "}"))]
        (yield (.replace-conditions first (| (& first.conditions second.conditions) #{union}))))))

(defn #^ (get list int) rank-rules [#^ Grammar grammar]
  "Return the indexes of `grammar`, with the longest rule first: it is the likeliest to be wrong."
  (sorted (range (len grammar)) :key (fn [index] (- (compute-rule-bits (get grammar index))))))

(defn #^ tuple splice [#^ tuple rules #^ int index #^ int count #^ Rule #* new-rules]
  "Return `rules` with `new-rules` in place of the `count` rules at `index`."
  (+ (cut rules index) new-rules (cut rules (+ index count) None)))
