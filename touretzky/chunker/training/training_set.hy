"Train a network's initial rules, on targets from a rule set or from a user's examples."

(import collections.abc [Iterable Sequence]
        dataclasses [replace]
        difflib [SequenceMatcher]
        functools [partial]
        itertools [combinations groupby]
        operator [and_]
        random [Random]
        typing [Any]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.errors [fail]
        touretzky.common.memoization [memoize-per-instance]
        touretzky.syntax.tokens [fail-rule]
        touretzky.chunker.analysis.change-notation [apply-checked-change encode-change make-slot]
        touretzky.chunker.analysis.windows [decode-buffers select-test-windows too-many-windows?]
        touretzky.chunker.model.backprop [LearningRates train-initial-rules]
        touretzky.chunker.model.changes [Change make-change]
        touretzky.chunker.model.network [Network Shape Window decode-change]
        touretzky.chunker.rules.alphabets [Alphabet String SymbolNumbers]
        touretzky.chunker.rules.rewrites [Rewrite Rules]
        touretzky.chunker.training.convergence [BATCH-SIZE EvaluationSet LabeledWindows
                                                TargetFunction train-until-converged]
        touretzky.chunker.training.hyperparameters [check-trainable])

(defn #^ Network train-on-rules
  [#^ Network network #^ (| list None) examples #^ (| int None) max-steps]
  "Train α on `examples`, or else on the rules of `network`, for at most `max-steps` steps."
  (let [trained (train-alpha network #* (make-training-set network.shape network.rules examples)
                             :max-steps max-steps)]
    ;; Convergence on every window repairs noise, but a lesion is permanent.
    (if (and (is examples None) (is max-steps None) (.all (.any trained.weights.inputs 0)))
        (replace trained :damaged False)
        trained)))

(defn #^ (get tuple #(TargetFunction (| Array None))) make-training-set
  [#^ Shape shape #^ (| Rules None) rules #^ (| list None) examples]
  "Return the target function and the windows of `examples`; or else that of `rules`, and None."
  (let [rule-targets (if (and rules rules.rules) (make-rule-targets shape rules) None)]
    (cond (is-not examples None) (make-example-targets shape examples rule-targets)
          rule-targets #(rule-targets None)
          True (fail "teach needs :examples or rules, such as paper-rules."))))

(defn #^ Network train-alpha
  [#^ Network network #^ TargetFunction compute-targets #^ (| Array None) [windows None] *
   #^ (| int None) [max-steps None]]
  "Train α until it matches `compute-targets` on `windows`, or by default on every window.

  With `max-steps`, stop after at most that many gradient steps."
  (when (is windows None)
    (check-trainable network.shape))
  (let [target-functions {"alpha" compute-targets}
        evaluation-set (if (is windows None)
                           (EvaluationSet (select-test-windows network) target-functions
                                          (too-many-windows? network))
                           (EvaluationSet windows target-functions))]
    (train-until-converged network evaluation-set run-supervised-round "Teaching" max-steps)))

(defn #^ Network run-supervised-round
  [#^ Network network #^ int window-count #^ LabeledWindows working-set
   #^ (get list float) cumulative-weights #^ LearningRates rates #^ Random rng]
  "Train α on `window-count` examples, sampled from `working-set` by `cumulative-weights`."
  (let [examples (decode-examples working-set network.shape.alphabet)
        batches (gfor _ (range (// window-count BATCH-SIZE))
                      (zip #* (.choices rng examples :cum-weights cumulative-weights :k BATCH-SIZE)
                           :strict True))]
    (train-initial-rules network batches rates)))

(defn [memoize-per-instance] #^ (get list (get tuple #(Window Change))) decode-examples
  [#^ LabeledWindows working-set #^ Alphabet alphabet]
  "Convert the arrays of `working-set` to (window, change) pairs."
  (list (zip (decode-buffers alphabet working-set.windows)
             (map decode-change (get working-set.targets "alpha"))
             :strict True)))

;;; Targets from rules

(defn #^ TargetFunction make-rule-targets [#^ Shape shape #^ Rules rules]
  "Return the target function of `rules`.  Raise an error if they conflict or do not fit `shape`."
  (let [patterns (lfor rewrite rules.rewrites
                       (encode-change shape (make-standard-change shape rewrite)))]
    (check-conflicts rules)
    (partial compute-rule-targets shape rules.rewrites patterns)))

(defn #^ Array compute-rule-targets
  [#^ Shape shape #^ (get Sequence Rewrite) rewrites #^ (get list Array) patterns #^ Array windows]
  "Return, for each of `windows`, the union of the `patterns` of the `rewrites` that match its end."
  (let [changes (np.zeros [(len windows) #* (. (encode-change shape (Change)) shape)] np.int8)]
    (for [[rewrite pattern] (zip rewrites patterns :strict True)]
      (setv rows (np.arange (len windows)))
      (for [[index members] (enumerate rewrite.pattern (- (len rewrite.pattern)))
            :setv mask (> (np.bincount (list members)
                                       :minlength (len shape.alphabet.numbers-by-segment)) 0)]
        (setv rows (get rows (.take mask (get windows #(rows index))))))
      (|= (get changes rows) pattern))
    changes))

(defn #^ Change make-standard-change [#^ Shape shape #^ Rewrite rewrite]
  "Return the change of `rewrite` in standard position, where its environment ends the buffer."
  (let [encode-slot (partial make-slot shape.alphabet)
        width (max (len rewrite.pattern) (+ rewrite.right-context-length 1))]
    (when (> width shape.window)
      (fail-rule rewrite.name (+ f"it spans {width} segments, but a module sees {shape.window}. "
                                 f"Teach with :window {width}.")))
    (when (not rewrite.pattern)
      (fail-rule rewrite.name "an insertion needs an environment, or it would not terminate."))
    (make-change [(if rewrite.target
                      (encode-slot rewrite.target rewrite.change)
                      (encode-slot 0 0 rewrite.change))
                  #* (* [(encode-slot 0 0)] rewrite.right-context-length)])))

(defn #^ None check-conflicts [#^ Rules rules]
  "Raise an error if two of `rules`, both in standard position, make different changes in one slot."
  (let [get-slot-key (fn [rewrite] #(rewrite.right-context-length rewrite.target))]
    (for [[_ group] (groupby (sorted rules.rewrites :key get-slot-key) get-slot-key)
          [first second] (combinations group 2)
          :if (!= first.change second.change)
          :setv [short-pattern long-pattern] (sorted [first.pattern second.pattern] :key len)
          :setv offset (- (len long-pattern) (len short-pattern))
          :setv intersection [#* (cut long-pattern offset)
                              #* (map and_ short-pattern (cut long-pattern offset None))]
          :if (all intersection)
          :setv witness (.join "" (gfor x intersection (get rules.alphabet.names (- (min x) 1))))]
      (fail f"Rules {first.name} and {second.name} conflict: they make different changes at "
            f"one position in {witness}."))))

;;; Targets from examples

(defn #^ (get tuple #(TargetFunction Array)) make-example-targets
  [#^ Shape shape #^ Iterable examples #^ (| TargetFunction None) rule-targets]
  "Return the target function of `examples`, and their windows.

  An example is an [input output] or [input change] pair, or an input for `rule-targets` to label."
  (let [#^ (get dict #(SymbolNumbers Array)) targets {}]
    (for [example examples
          :setv [string window pattern] (read-example shape example rule-targets)]
      (when (.any (!= (.setdefault targets window pattern) pattern))
        (fail "The :examples conflict: they give two results for "
              f"{(.format-segments shape.alphabet string)}.")))
    (when (not targets)
      (fail "There are no :examples to learn from."))
    #((fn [windows] (np.array (lfor row (.tolist windows) (get targets (tuple row)))))
      (np.array (sorted targets) np.int16))))

(defn #^ (get tuple #(String SymbolNumbers Array)) read-example
  [#^ Shape shape #^ Any example #^ (| TargetFunction None) rule-targets]
  "Return the input string of `example`, its window, and its target change pattern."
  (let [alphabet shape.alphabet
        pair? (and (isinstance example #(list tuple))
                   (= (len example) 2)
                   (not (isinstance example hy.models.Expression)))
        string (.parse-string alphabet (if pair? (get example 0) example))
        text (.format-segments alphabet string)
        change (cond (not pair?) None
                     (isinstance (get example 1) Change) (get example 1)
                     True (diff-strings alphabet string (.parse-string alphabet (get example 1))))
        window (+ (* #(0) (- shape.window (len string))) (.encode-segments alphabet string))
        width (max (len string) (len (or change #())))]
    (when (> width shape.window)
      (fail f"The example {text} is wider than the window. Use :window {width}."))
    (cond (is-not change None) (do (apply-checked-change alphabet change string)
                                   #(string window (encode-change shape change)))
          rule-targets #(string window (get (rule-targets (np.array [window])) 0))
          True (fail f"The example {text} has no result. Write it as [input output]."))))

(defn #^ Change diff-strings [#^ Alphabet alphabet #^ String source #^ String target]
  "Return a change that transforms the string `source` into `target`."
  (let [[source-numbers target-numbers] (map alphabet.encode-segments [source target])
        slots (lfor symbol [0 #* source-numbers] [symbol symbol 0])  ; [input output insertion]
        opcodes (if (= (len source-numbers) (len target-numbers))
                    [#("replace" 0 (len source-numbers) 0 (len target-numbers))]
                    (.get-opcodes (SequenceMatcher None source-numbers target-numbers)))]
    (for [[_ start end target-start target-end] opcodes]
      (let [symbols (iter (cut target-numbers target-start target-end))]
        (for [slot (cut slots (+ start 1) (+ end 1))]
          (setv (get slot 1) (next symbols 0)))
        (setv (get slots end 2) (or (next symbols 0) (get slots end 2)))
        (when (next symbols 0)
          (fail f"From {(.format-segments alphabet source)} "
                f"to {(.format-segments alphabet target)} takes "
                "two insertions at one position, and a slot holds one."))))
    (make-change (gfor slot slots (make-slot alphabet #* slot)))))
