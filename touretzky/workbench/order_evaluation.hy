"Evaluate many orders of the same rules on the same words, caching each derivation step."

(import collections.abc [Iterable Iterator]
        dataclasses [replace]
        functools [lru-cache reduce]
        itertools [compress]
        typing [NamedTuple]
        touretzky.common.progress [track-progress]
        touretzky.manymaps.array-engine.engine [ARRAY-ENGINE]
        touretzky.manymaps.array-engine.levels [Words]
        touretzky.manymaps.batch [Batch DerivationConfig]
        touretzky.manymaps.derivation [apply-rules]
        touretzky.manymaps.results [Derivation derive-entries]
        touretzky.workbench.checking [find-mismatches make-ruleless-config]
        touretzky.workbench.evaluation-sets [EvaluationSet])

(setv MAX-BLOCK-SIZE 512  ; entries
      CACHE-SIZE 4096
      RuleOrder (get tuple #(int ...)))  ; indexes into the language's rules

(defclass DerivationState [NamedTuple]
  "Partly derived `words`.  States with equal `cache-key` give equal results under any rule."
  (#^ bytes cache-key)
  (#^ Words words)

  (defn [classmethod] #^ "DerivationState" from-words [cls #^ Words words]
    (cls (+ (.to-bytes (id words.annotations) 8)
            (.join b"" (map bytes [words.segments words.tags words.failures.is-valid])))
         words))

  (defn #^ int __hash__ [self]
    (hash self.cache-key))

  (defn #^ bool __eq__ [self #^ object other]
    (and (isinstance other DerivationState) (= self.cache-key other.cache-key))))

(defclass EvaluationBlock []
  "A slice of an evaluation set, with its entries and expected forms parsed once."

  (defn #^ None __init__
    [self #^ DerivationConfig config #^ (get list str) entries #^ (get list str) expected]
    (let [ruleless-config (make-ruleless-config config)]
      (setv self.entries entries
            self.input-batch (.derive-batch ruleless-config entries)
            self.expected-batch (.derive-batch ruleless-config expected False)
            self.initial-state (DerivationState.from-words self.input-batch.lines.words))))

  (defn #^ (get list str) find-mismatched-entries [self #^ DerivationState final-state]
    "Return the entries whose form in `final-state` differs from the expected form."
    (let [actual-batch (Batch self.input-batch.config
                              (._replace self.input-batch.lines :words final-state.words))]
      (lfor index (sorted (find-mismatches self.expected-batch actual-batch))
            (get self.entries index)))))

(defclass OrderEvaluator []
  "An evaluator of rule orders on `evaluation-set`.

  Its blocks grow from `first-block-size`, which is small if a few words eliminate most orders."

  (defn #^ None __init__ [self #^ EvaluationSet evaluation-set #^ int first-block-size]
    (let [[config entries expected] evaluation-set]
      (setv self.evaluation-set evaluation-set
            self.language config.language
            self.blocks (lfor [start end] (generate-block-bounds (len entries) first-block-size)
                              (EvaluationBlock config (cut entries start end)
                                               (cut expected start end)))
            self.apply-rule-cached ((lru-cache CACHE-SIZE) self.apply-rule)
            self.find-mismatches-cached ((lru-cache CACHE-SIZE)
                                          EvaluationBlock.find-mismatched-entries))))

  (defn #^ DerivationState apply-rule [self #^ DerivationState state #^ int rule-index]
    (DerivationState.from-words
      (. (apply-rules ARRAY-ENGINE [(get self.language.rules rule-index)] state.words) output)))

  (defn #^ (get list str) find-failed-entries [self #^ RuleOrder order #^ EvaluationBlock block]
    "Return the entries of `block` that `order` derives incorrectly."
    (self.find-mismatches-cached block (reduce self.apply-rule-cached order block.initial-state)))

  (defn #^ (get list RuleOrder) filter-valid-orders [self #^ (get Iterable RuleOrder) orders]
    "Return the `orders` that derive every expected form."
    (reduce (fn [candidates block]
              (lfor order (track-progress candidates "Ordering" "orders")
                    :if (not (.find-failed-entries self order block))
                    order))
            self.blocks (list orders)))

  (defn #^ (get Iterator str) find-exceptions [self #^ (get list RuleOrder) orders]
    "Yield the entries that the best of `orders` fails.  Earlier blocks have priority."
    (for [block self.blocks
          :setv failures-by-order (lfor order orders (.find-failed-entries self order block))
          :setv minimal-failures (min failures-by-order :key len)]
      (setv orders (list (compress orders (map minimal-failures.__eq__ failures-by-order))))
      (yield :from minimal-failures)))

  (defn #^ str find-witness [self #^ RuleOrder order]
    "Return the shortest entry that `order` derives incorrectly."
    (next (gfor block self.blocks entry (.find-failed-entries self order block) entry)))

  (defn #^ Derivation derive-word [self #^ RuleOrder order #^ str word]
    (let [rules (tuple (gfor index order (get self.language.rules index)))]
      (get (derive-entries (DerivationConfig (replace self.language :rules rules) True) [word])
           0))))

(defn #^ (get Iterator (get tuple #(int int))) generate-block-bounds
  [#^ int entry-count #^ int first-size]
  "Yield the start and end indexes of blocks of increasing size that cover `entry-count` entries."
  (setv start 0)
  (while (< start entry-count)
    (yield #(start (setx end (+ start (min MAX-BLOCK-SIZE (max first-size (* 3 start)))))))
    (setv start end)))
