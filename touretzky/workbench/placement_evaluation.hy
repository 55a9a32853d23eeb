"Evaluate many level placements in one batch, in which each word has a separate placement."

(import collections.abc [Iterator]
        dataclasses [replace]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array split-blocks]
        touretzky.syntax.rule-parser [LEVELS Rule]
        touretzky.phonology.grammar.language [Language]
        touretzky.manymaps.array-engine.levels [Level]
        touretzky.manymaps.array-engine.requests [Request]
        touretzky.manymaps.array-engine.rule-modules [run-rule-module]
        touretzky.manymaps.batch [Batch DerivationConfig]
        touretzky.manymaps.results [ENTRY-BLOCK-SIZE]
        touretzky.workbench.evaluation-sets [EvaluationSet])

;; A timing is an order in which matches fire: a weight on the end column of the environment, and a
;; weight on the rule index.  Timing 0 is the engine's default.
(setv RULE-INDEX-WEIGHT (** 2 40)
      TIMINGS (np.array [[1 0] [-1 0] [1 RULE-INDEX-WEIGHT] [1 (- RULE-INDEX-WEIGHT)]]))

(defclass MaskedRule [NamedTuple]
  "A `rule`, at the level of `parsed`, that applies only to the words selected by `word-mask`.

  In each word, matches fire in ascending order of `direction` times end column, plus `delay`."
  (#^ Rule parsed)
  (#^ object rule)
  (#^ Array word-mask)
  (#^ Array direction)
  (#^ Array delay))

(defn [(run-rule-module.register MaskedRule)] #^ (get Iterator Request) run-masked-rule
  [#^ MaskedRule masked-rule #^ Level level]
  "Yield the requests of `masked-rule` for its selected words in `level`, with each word's timing."
  (gfor request (run-rule-module masked-rule.rule level)
        :if (isinstance request Request)
        :setv mask (.take masked-rule.word-mask request.positions.words)
        :setv positions (. (.filter-positions request mask) positions)
        :setv ends (+ (* positions.ends (.take masked-rule.direction positions.words))
                      (.take masked-rule.delay positions.words))
        (Request request.rule request.change (._replace positions :ends ends))))

(defn #^ Language build-masked-language
  [#^ Language language #^ Array placements #^ Array timing-indexes]
  "Return `language` with masked rules: word i uses row i of `placements` and `timing-indexes`."
  (let [[direction delay] (. TIMINGS [timing-indexes] T)
        masked-rules (gfor [rule-index rule] (enumerate language.rules)
                           :setv level-indexes (get placements #(... rule-index))
                           [level-index level] (enumerate LEVELS)
                           :if (in level-index level-indexes)
                           :setv placed-rule (.assign-level rule level)
                           (MaskedRule placed-rule.parsed placed-rule (= level-indexes level-index)
                                       direction (* rule-index delay)))]
    (replace language :rules (tuple masked-rules))))

(defn #^ Array compute-failure-mask
  [#^ EvaluationSet evaluation-set #^ Array placements #^ (| Array int) entry-indexes
   #^ (| Array int) timing-indexes]
  "Return whether each trial derives an incorrect form for its entry of `evaluation-set`.

  `placements` has shape (trial, rule), and is broadcast with `entry-indexes` and `timing-indexes`."
  (let [index-arrays (np.broadcast-arrays (np.arange (len placements)) entry-indexes timing-indexes)
        blocks (lfor indexes index-arrays (split-blocks indexes ENTRY-BLOCK-SIZE))]
    (np.concatenate (lfor [placement-block entry-block timing-block] (zip #* blocks :strict True)
                          (compute-block-failure-mask evaluation-set
                                                      (get placements placement-block)
                                                      (.tolist entry-block) timing-block)))))

(defn #^ (get list bool) compute-block-failure-mask
  [#^ EvaluationSet evaluation-set #^ Array placements #^ (get list int) entry-indexes
   #^ Array timing-indexes]
  "Return `compute-failure-mask` for arguments of equal length that fit in one batch."
  (let [[config entries expected] evaluation-set
        lines (.parse-entries config (map entries.__getitem__ entry-indexes))
        ;; An entry may have several words, and the final # starts no entry.
        trial-indexes (.clip (.get-line-indexes lines) :max (- (len entry-indexes) 1))
        language (build-masked-language config.language (get placements trial-indexes)
                                        (get timing-indexes trial-indexes))
        forms (.list-surfaces (Batch (DerivationConfig language False) lines))]
    (lfor [index form] (zip entry-indexes forms :strict True) (!= form (get expected index)))))
