"What the rules of a language can make of each segment, alone and in combination."

(import collections.abc [Iterable Iterator]
        contextlib [suppress]
        itertools [islice]
        typing [NamedTuple]
        touretzky.common.errors [TouretzkyError]
        touretzky.common.memoization [memoize-per-instance]
        touretzky.syntax.rule-parser [LEVELS]
        touretzky.phonology.grammar.language [Language]
        touretzky.phonology.segments.segment [Segment]
        touretzky.manymaps.conflicts [describe-conflict]
        touretzky.manymaps.inventory [Action Inventory NotWired list-parts])

(setv MAX-SEGMENTS 200
      MAX-OUTCOMES 1500
      Actions (get tuple #(Action ...)))

(defclass Outcome [NamedTuple]
  "The segment `old`, or a gap, becomes `new` if these `actions` and no `others` are requested."
  (#^ (| Segment None) old)
  (#^ Actions actions)
  (#^ Actions others)
  (#^ (| Segment None) new))

(defn [memoize-per-instance] #^ (get tuple #(Actions (get tuple #(Outcome ...)))) list-outcomes
  [#^ Inventory inventory #^ (| str None) level]
  "Return the actions of the rules at `level`, and the outcome of each set that can be combined."
  (let [instances (lfor rule (.get-level-rules inventory.language level)
                        part (list-parts rule)
                        instance (.list-instances inventory part)
                        instance)
        #^ (get dict #((| Segment None) (get dict #(Action None)))) rivals {}]
    (for [[target action bindings _] instances :if action.change
          old (if target (.list-targets inventory target bindings) [None])]
      (setv (get (.setdefault rivals old {}) action) None))
    (let [outcomes (tuple (islice (gfor [old actions] (.items rivals)
                                        x (generate-outcomes inventory old (tuple actions) #())
                                        x)
                                  (+ MAX-OUTCOMES 1)))]
      (when (> (len outcomes) MAX-OUTCOMES)
        (raise (NotWired f"the :{level} rules have more than {MAX-OUTCOMES :,} outcomes")))
      #((tuple (dict.fromkeys (gfor instance instances instance.action))) outcomes))))

(defn #^ (get Iterator Outcome) generate-outcomes
  [#^ Inventory inventory #^ (| Segment None) old #^ Actions rivals #^ Actions chosen]
  "Yield the outcome for `old` of each set of `rivals` that extends `chosen` without a conflict."
  (for [action (cut rivals (if chosen (+ (.index rivals (get chosen -1)) 1) 0) None)
        :setv actions #(#* chosen action)
        :if (not (and chosen (describe-conflict old (lfor x actions :if x.change x.change))))]
    (with [(suppress TouretzkyError)]  ; no segment has those features, so no unit stands for it
      (yield (Outcome old actions (tuple (gfor x rivals :if (not-in x actions) x))
                      (.combine-actions inventory old actions))))
    (yield :from (generate-outcomes inventory old rivals actions))))

(defn #^ Inventory close-inventory [#^ Language language #^ (get Iterable Segment) segments]
  "Return the inventory of `segments`, and of all that the rules of `language` can make of them."
  (let [inventory (Inventory language segments)]
    (when (> (len inventory.segments) MAX-SEGMENTS)
      (raise (NotWired f"the rules can make more than {MAX-SEGMENTS} different segments")))
    (let [results (sfor level LEVELS
                        outcome (get (list-outcomes inventory level) 1)
                        :if (and outcome.new (not-in outcome.new inventory.indexes))
                        outcome.new)]
      (if results (close-inventory language [#* inventory.segments #* results]) inventory))))
