"The one-segment rules that find where an exception to a rule's environment holds.

Each becomes an identity branch that precedes the rule's other branches, and so excludes them."

(import collections.abc [Iterator Sequence]
        dataclasses [replace]
        itertools [combinations]
        touretzky.common.errors [fail]
        touretzky.syntax.rule-parser [Rule]
        touretzky.phonology.grammar.branches [expand-branches]
        touretzky.phonology.grammar.compounds [compound? list-segments make-target-matcher]
        touretzky.phonology.segments.chart [Chart])

(setv PLACEHOLDER-SEGMENT "ə")  ; an identity branch never inserts it

(defn #^ (get Iterator (get tuple #(int Rule))) generate-exception-matchers
  [#^ Rule rule #^ Chart chart]
  "Yield an offset and a rule that matches each target of `rule` in each of its exceptions."
  (for [context rule.exceptions
        :setv excepted (.select-context rule context)]
    (if (compound? rule)
        (for [branch (check-distinct-starts (expand-branches excepted) chart)]
          (yield (if branch.target
                     (make-target-matcher branch)
                     #(-1 (replace branch :change PLACEHOLDER-SEGMENT)))))
        (yield #(0 (replace excepted :change (if rule.target None PLACEHOLDER-SEGMENT)))))))

(defn #^ (get Sequence Rule) check-distinct-starts [#^ (get Sequence Rule) branches #^ Chart chart]
  "Return `branches`. Raise an error if targets of different lengths can start at one segment,
  since an exception to one would exclude the other."
  (for [targets (combinations (gfor branch branches (list-segments branch.target)) 2)
        :if (!= #* (map len targets))]
    (let [starts (lfor target targets (and target (.read chart (str (get target 0)))))]
      (when (or (not (all starts)) (= #* (gfor x starts :if x x.unstressed.bits)))
        (fail "with an exception, targets of different lengths must start with different "
              "segments. Write a rule for each length."))))
  branches)
