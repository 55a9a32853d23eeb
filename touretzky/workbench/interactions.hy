"Find which ordered rules feed, bleed, counterfeed and counterbleed which, by omitting each rule.

Insertions are compared by how many of each segment a word gets."

(import collections.abc [Iterator Sequence]
        dataclasses [astuple dataclass]
        itertools [accumulate]
        touretzky.common.arrays [Array split-blocks]
        touretzky.common.progress [track-progress]
        touretzky.common.tables [Table TableResult]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.manymaps.array-engine.change-tracking [TrackedWords]
        touretzky.manymaps.array-engine.engine [ARRAY-ENGINE]
        touretzky.manymaps.array-engine.levels [Words]
        touretzky.manymaps.derivation [apply-rules]
        touretzky.manymaps.results [ENTRY-BLOCK-SIZE Derivation]
        touretzky.workbench.display.analyses [tabulate-interactions]
        touretzky.workbench.evaluation-sets [EvaluationSet])

(setv RELATION-NAMES ["feeds" "bleeds" "counterfeeds" "counterbleeds"
                      "mutually bleeds" "overrides" "interacts with"]
      [FEEDS BLEEDS COUNTERFEEDS COUNTERBLEEDS MUTUALLY-BLEEDS OVERRIDES INTERACTS]
        (range (len RELATION-NAMES))
      InteractionKey (get tuple #(int int int)))  ; a relation index and two rule indexes

(defclass [(dataclass :frozen True :repr False)] Interaction []
  "A `relation` from `rule` to the rule `other`, with a `witness` word that exhibits it."
  (#^ str rule)
  (#^ str relation)
  (#^ str other)
  (#^ str witness)

  (defn #^ str __repr__ [self]
    f"#<{self.rule} {self.relation} {self.other} in {self.witness}>"))

(defclass Interactions [TableResult (get list Interaction)]
  "A list of interactions that displays as a table."

  (defn #^ Table to-table [self]
    (tabulate-interactions (lfor interaction self (list (astuple interaction))))))

(defn #^ Interactions find-interactions [#^ EvaluationSet evaluation-set]
  "Return the rule interactions in `evaluation-set`, each with the first entry that exhibits it."
  (let [[config entries _] evaluation-set
        names evaluation-set.rule-names
        #^ (get dict #(InteractionKey str)) witnesses {}]
    (for [block (track-progress (split-blocks entries ENTRY-BLOCK-SIZE) "Comparing rules" "blocks")
          :setv lines (.parse-entries config block)
          [key word-mask] (compute-interaction-masks config.language.rules lines.words)
          :if (.any word-mask)]
      (.setdefault witnesses key (get block (.item (.get-line-indexes lines) (.argmax word-mask)))))
    (Interactions (gfor [[relation-index i j] witness] (sorted (.items witnesses))
                        (Interaction (get names i) (get RELATION-NAMES relation-index) (get names j)
                                     witness)))))

(defn #^ (get list Interaction) find-pair-interactions
  [#^ Derivation derivation #^ int first #^ int last]
  "Return the interactions between the rules at indexes `first` and `last` in `derivation`."
  (let [rules (cut derivation.config.language.rules first (+ last 1))]
    (lfor [relation-index i j]
            (sorted (gfor [key word-mask] (compute-interaction-masks
                                            rules (get derivation.batch.stages first) 1)
                          :if (and (.any word-mask) (in (- last first) (cut key 1 None)))
                          key))
          (Interaction (. rules [i] parsed name) (get RELATION-NAMES relation-index)
                       (. rules [j] parsed name) derivation.underlying))))

(defn #^ (get Iterator (get tuple #(InteractionKey Array))) compute-interaction-masks
  [#^ (get Sequence CompiledRule) rules #^ Words words #^ (| int None) [earlier-count None]]
  "Yield each relation and pair of `rules`, with a mask of the `words` that exhibit it.

  With an `earlier-count`, the earlier rule of a pair is among that many first rules."
  (let [stages (derive-stages rules (TrackedWords.from-words words))]
    (for [[i earlier-rule] (enumerate (cut rules earlier-count))
          :setv ablated-stages (derive-stages (cut rules (+ i 1) None) (get stages i))
          ;; The results of postponing rule i until after each later rule.
          :setv delayed-stages (lfor stage ablated-stages (apply-rule stage earlier-rule))
          [offset j] (enumerate (range (+ i 1) (len rules)))]
      (let [actual (get stages (+ j 1))                ; the output of rule j
            ablated (get ablated-stages (+ offset 1))  ; the output of rule j without rule i
            ;; The outputs of rule i when it applies immediately before and after rule j.
            [before after] (cut delayed-stages offset (+ offset 2))
            feeds (.find-extra-changes actual ablated)
            bleeds (.find-extra-changes ablated actual)
            counterfeeds (.find-extra-changes after before)
            counterbleeds (.find-extra-changes before after)
            mutually-bleeds (& bleeds counterbleeds)
            unclassified (bnot (| feeds bleeds counterfeeds counterbleeds))]
        (yield #(#(FEEDS i j) feeds))
        (yield #(#(BLEEDS i j) (& bleeds (bnot mutually-bleeds))))
        (yield #(#(COUNTERFEEDS j i) counterfeeds))
        (yield #(#(COUNTERBLEEDS j i) (& counterbleeds (bnot mutually-bleeds))))
        (yield #(#(MUTUALLY-BLEEDS i j) mutually-bleeds))
        (let [later-rule (get rules j)
              inserts? (or earlier-rule.is-insertion later-rule.is-insertion)]
          (when (or inserts? (.overlaps-changes before ablated))
            (yield #(#((if inserts? INTERACTS OVERRIDES) j i)
                     (& unclassified
                        (.find-differing-words (apply-rule before later-rule) after))))))))))

(defn #^ (get list TrackedWords) derive-stages
  [#^ (get Sequence CompiledRule) rules #^ TrackedWords words]
  "Return `words`, followed by the output of each of `rules` applied in order."
  (list (accumulate rules apply-rule :initial words)))

(defn #^ TrackedWords apply-rule [#^ TrackedWords stage #^ CompiledRule rule]
  (.apply-deriv stage (apply-rules ARRAY-ENGINE [rule] stage.words)))
