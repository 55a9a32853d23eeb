"Find which rules must precede which to derive the expected forms."

(import collections.abc [Iterable]
        dataclasses [dataclass]
        itertools [combinations compress permutations]
        numpy :as np
        touretzky.common.errors [fail]
        touretzky.common.progress [track-progress]
        touretzky.common.tables [Table TableResult]
        touretzky.manymaps.results [Derivation]
        touretzky.workbench.display.analyses [Counterexample format-ordering-notes
                                              tabulate-derivation-pair tabulate-orderings]
        touretzky.workbench.evaluation-sets [EvaluationSet]
        touretzky.workbench.interactions [find-pair-interactions]
        touretzky.workbench.order-evaluation [MAX-BLOCK-SIZE OrderEvaluator RuleOrder])

(setv MAX-EXHAUSTIVE-RULES 8       ; up to this rule count, every permutation is evaluated
      MIN-REGULAR-PROPORTION 0.8   ; of the forms, which some order must derive correctly
      RulePair (get tuple #(int int)))  ; the indexes of a rule and of a rule that it precedes

(defclass [(dataclass :frozen True :repr False)] Ordering [TableResult]
  "The constraint that rule `before` precedes rule `after`, because of their `relation`.

  `right` is the correct derivation of the word `witness`, and `wrong` has the two rules reversed."
  (#^ str before)
  (#^ str after)
  (#^ str relation)
  (#^ str witness)
  (#^ Derivation right)
  (#^ Derivation wrong)

  (defn #^ Table to-table [self]
    (tabulate-orderings
      [[self.before self.after self.relation self.witness]
       (tabulate-derivation-pair self.right self.wrong #{self.before self.after})])))

(defclass Orderings [TableResult (get list Ordering)]
  "The ordering constraints that an evaluation set requires."

  (setv #^ (get list (get tuple #(str str))) implied []  ; pairs that follow by transitivity
        #^ (get list str) order []  ; one valid order
        ;; Excluded words, which no order derives together with the rest.
        #^ (get list str) exceptions []
        ;; An order that satisfies every constraint and still fails, and a word on which it fails.
        #^ (| Counterexample None) counterexample None
        exact True  ; whether every order was evaluated
        listed-order-valid True)

  (defn #^ Table to-table [self]
    (tabulate-orderings
      [#* (gfor ordering self row (. (.to-table ordering) rows) row)
       #* (format-ordering-notes :ordering-count (len self) :implied self.implied :exact self.exact
                                 :counterexample self.counterexample :exceptions self.exceptions
                                 :corrected-order (if self.listed-order-valid None self.order))])))

(defn #^ Orderings find-orderings [#^ EvaluationSet evaluation-set]
  "Return the ordering constraints that are required to derive the forms of `evaluation-set`."
  (let [names evaluation-set.rule-names
        listed-order (tuple (range (len names)))
        exact? (<= (len names) MAX-EXHAUSTIVE-RULES)
        evaluator (OrderEvaluator evaluation-set (if exact? 4 MAX-BLOCK-SIZE))
        candidates (if exact? (list (permutations listed-order)) [listed-order])
        valid-orders (if exact?
                         (.filter-valid-orders evaluator candidates)
                         (search-neighboring-orders listed-order evaluator))]
    (when (not valid-orders)
      (return (find-orderings-without-exceptions evaluator candidates exact?)))
    (let [required-pairs (find-required-pairs valid-orders)
          direct-pairs (compute-transitive-reduction required-pairs)
          result (Orderings (gfor pair direct-pairs (build-ordering pair valid-orders evaluator)))
          get-names (fn [indexes] (lfor index indexes (get names index)))
          valid-order-set (set valid-orders)]
      (setv result.implied (lfor pair required-pairs
                                 :if (not-in pair direct-pairs)
                                 (tuple (get-names pair)))
            result.order (get-names (get valid-orders 0))
            result.exact exact?
            result.listed-order-valid (in listed-order valid-order-set)
            result.counterexample (next (gfor order candidates
                                              :if (and (not-in order valid-order-set)
                                                       (satisfies-pairs? order direct-pairs))
                                              #((get-names order) (.find-witness evaluator order)))
                                        None))
      result)))

(defn #^ Orderings find-orderings-without-exceptions
  [#^ OrderEvaluator evaluator #^ (get list RuleOrder) orders #^ bool exact?]
  "Return the orderings for the words of `evaluator` that the best of `orders` derives correctly.

  Raise if their proportion is below `MIN-REGULAR-PROPORTION`."
  (let [[config entries expected] evaluator.evaluation-set
        exceptions (dict.fromkeys (.find-exceptions evaluator orders))
        regular-mask (lfor entry entries (not-in entry exceptions))]
    (when (< (sum regular-mask) (* MIN-REGULAR-PROPORTION (len regular-mask)))
      (fail (if exact? "No order of these rules gives" "These rules, as listed, do not give")
            f" every form: {(.find-witness evaluator (get orders 0))} is derived incorrectly "
            "in the listed order. Use check to see its derivation."))
    (let [result (find-orderings (EvaluationSet config (list (compress entries regular-mask))
                                                (list (compress expected regular-mask))))]
      (setv result.exceptions (list exceptions))
      result)))

(defn #^ (get list RulePair) find-required-pairs [#^ (get list RuleOrder) orders]
  "Return the rule pairs that have the same relative order in all of `orders`."
  (let [positions (np.argsort (np.transpose orders) 0)]  ; (rule, order)
    (lfor [before after] (combinations (get orders 0) 2)
          :if (.all (< (get positions before) (get positions after)))
          #(before after))))

(defn #^ (get list RulePair) compute-transitive-reduction [#^ (get list RulePair) pairs]
  (lfor pair pairs :if (not (transitively-implied? pair pairs)) pair))

(defn #^ bool satisfies-pairs? [#^ RuleOrder order #^ (get Iterable RulePair) pairs]
  (all (gfor [before after] pairs (< (.index order before) (.index order after)))))

(defn #^ bool transitively-implied? [#^ RulePair pair #^ (get list RulePair) pairs]
  "Return whether `pair` follows from two of `pairs` that share an intermediate rule."
  (not (.isdisjoint (sfor [before after] pairs :if (= before (get pair 0)) after)
                    (gfor [before after] pairs :if (= after (get pair 1)) before))))

(defn #^ Ordering build-ordering
  [#^ RulePair pair #^ (get list RuleOrder) orders #^ OrderEvaluator evaluator]
  "Return `pair` with the shortest word that fails when it is reversed in one of `orders`."
  (let [[valid-order invalid-order] (reverse-pair pair orders)
        witness (.find-witness evaluator invalid-order)
        [correct incorrect] (gfor order [valid-order invalid-order]
                                  (.derive-word evaluator order witness))
        [before after] (gfor index pair (get evaluator.evaluation-set.rule-names index))
        [first last] (map valid-order.index pair)
        relations (lfor interaction (find-pair-interactions correct first last)
                        f"{interaction.rule} {interaction.relation} {interaction.other}")]
    (Ordering before after (or (.join ", and " relations) f"{before} precedes {after}")
              witness correct incorrect)))

(defn #^ (get tuple #(RuleOrder RuleOrder)) reverse-pair
  [#^ RulePair pair #^ (get list RuleOrder) orders]
  "Return the order in `orders` where the rules of `pair` are closest, and a copy that swaps them."
  (let [[before after] pair
        closest-order (min orders :key (fn [order] (- (.index order after) (.index order before))))]
    #(closest-order (move-rule-before closest-order after before []))))

(defn #^ RuleOrder move-rule-before
  [#^ RuleOrder order #^ int rule #^ int target-rule #^ (get list RulePair) pairs]
  "Return `order` with `rule`, and its predecessors in `pairs`, moved before `target-rule`."
  (let [[start end] [(.index order target-rule) (+ (.index order rule) 1)]
        moved-rules (lfor x (cut order start end) :if (or (= x rule) (in #(x rule) pairs)) x)]
    #(#* (cut order start)
      #* moved-rules
      #* (gfor x (cut order start None) :if (not-in x moved-rules) x))))

(defn #^ (get list RuleOrder) search-neighboring-orders
  [#^ RuleOrder listed-order #^ OrderEvaluator evaluator]
  "Return `listed-order`, if valid, and the valid orders obtained by reversing its rule pairs."
  (let [orders (.filter-valid-orders evaluator [listed-order])
        #^ (get list RulePair) required-pairs []
        pairs-by-distance (sorted (combinations listed-order 2)
                                  :key (fn [pair] (- #* (reversed pair))))]
    (for [[before after] (track-progress (* pairs-by-distance (len orders)) "Ordering" "pairs")
          :setv neighbors (if (transitively-implied? #(before after) required-pairs)
                              []
                              (.filter-valid-orders
                                evaluator
                                [(move-rule-before listed-order after before required-pairs)]))]
      (if neighbors (.extend orders neighbors) (.append required-pairs #(before after))))
    ;; A pair that cannot be reversed in the listed order may be reversible in another valid order.
    (while (setx new-orders
                 (.filter-valid-orders
                   evaluator
                   (gfor pair (compute-transitive-reduction (find-required-pairs orders))
                         (get (reverse-pair pair orders) 1))))
      (.extend orders new-orders))
    orders))
