"Rule sets, and the variable-free rewrites into which their rules expand."

(import collections.abc [Collection Iterable Iterator Sequence]
        dataclasses [dataclass]
        itertools [product]
        typing [NamedTuple TypeVar]
        touretzky.common.errors [fail]
        touretzky.syntax.rule-parser [Rule]
        touretzky.syntax.tokens [fail-rule]
        touretzky.chunker.rules.alphabets [Alphabet])

(setv MAX-WINDOW-WIDTH 7
      MAX-REWRITES 2000
      CANDIDATE-STEPS 20  ; the cost of one candidate rewrite, where one comparison costs 1
      Context (get tuple #((get frozenset int) ...))  ; the symbols that match at each position
      Value (TypeVar "Value"))

(defclass Rewrite [NamedTuple]
  "A rule with no variables and one target, in symbol numbers.  0 stands for ∅."
  (#^ str name)
  (#^ Context pattern)   ; the left context, the target and the right context
  (#^ int target-index)  ; the index of the _ in `pattern`
  (#^ int target)
  (#^ int change)

  (defn [property] #^ int right-context-length [self]
    (- (len self.pattern) self.target-index (bool self.target))))

(defn #^ (get Iterator (get dict #(str Value))) generate-bindings
  [#^ (get Collection str) variables #^ (get Sequence Value) domain]
  "Yield every assignment of values from `domain` to `variables`."
  (gfor values (product domain :repeat (len variables))
        (dict (zip variables values :strict True))))

(defn #^ (get Iterator Rewrite) generate-rewrites
  [#^ str name #^ Context left #^ (get Iterable (get tuple #(int int))) pairs #^ Context right]
  "Yield a rewrite in the context `left` _ `right` for each unequal (target, change) in `pairs`."
  (gfor [target change] pairs
        :if (!= target change)
        :setv pattern (+ left (* #((frozenset [target])) (bool target)) right)
        (Rewrite name pattern (len left) target change)))

(defclass [dataclass] ExpansionBudget []
  "A limit on the steps of rule expansion, which also counts bindings that yield no rewrite."
  (#^ float max-step-count)
  (setv #^ int step-count 0)

  (defn #^ None add-steps [self #^ int step-count]
    "Add `step-count` to the total, and raise an error if the total exceeds `max-step-count`."
    (+= self.step-count step-count)
    (when (> self.step-count self.max-step-count)
      (fail f"These rules take more than {self.max-step-count :,} steps to expand. "
            "Use fewer variables or alternatives, or a smaller alphabet."))))

(defclass [(dataclass :frozen True :repr False)] Rules []
  "A rule set on which to train a network.  `rewrites` is the variable-free expansion of `rules`."
  (#^ str name)
  (#^ (get tuple #(str ...)) declarations)
  (#^ Alphabet alphabet)
  (#^ (get tuple #(Rule ...)) rules)
  (#^ (get tuple #(Rewrite ...)) rewrites)

  (defn #^ str __repr__ [self]
    (.join "\n" [#* self.declarations #* (gfor rule self.rules f"{rule.name}: {rule}")])))

;; The declarations as text, their alphabet, and each rule with its lazily generated rewrites.
(setv ParsedRuleSet (get tuple #((get tuple #(str ...)) Alphabet
                                 (get list (get tuple #(Rule (get Iterable Rewrite)))))))

(defn #^ None check-width [#^ str rule-name #^ int width]
  "Raise an error that names `rule-name` if `width` exceeds `MAX-WINDOW-WIDTH`."
  (when (> width MAX-WINDOW-WIDTH)
    (fail-rule rule-name f"it is wider than the widest window, {MAX-WINDOW-WIDTH} symbols.")))
