"The steps of induce: search a sample of the pairs, refine on the rest, and compile the language."

(import collections.abc [Iterator]
        contextlib [suppress]
        zlib [crc32]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.errors [fail]
        touretzky.common.progress [show-status]
        touretzky.induction.corpus [MAX-WORD-LENGTH Corpus Pair]
        touretzky.induction.declarations [infer-declarations]
        touretzky.induction.grammar-search [descend escape-optimum find-optimum]
        touretzky.induction.objective [INDEL-UNITS]
        touretzky.induction.problem [Analysis Problem Row]
        touretzky.induction.results [InductionResult score-language]
        touretzky.induction.rule-hypotheses [Grammar])

(setv SAMPLE-SIZE 300  ; words
      ERROR-SAMPLE-SIZE 200  ; incorrectly derived words that are added to the sample
      MAX-RESAMPLING-ROUNDS 6
      MAX-WORK 45,000,000  ; after which the search stops at the next local optimum
      MAX-EDITS-PER-SEGMENT 0.6
      ;; Pairs are noise if this many differ, and the best few rules leave these proportions of the
      ;; words wrong and of the bits unexplained.
      MIN-NOISE-WORDS 15
      NOISE-RULE-COUNT 6
      NOISE-ERROR-PROPORTION 0.5
      NOISE-BITS-PROPORTION 0.8)

(defn #^ InductionResult induce-language [#^ (get list Pair) pairs #^ float held-out #^ str name]
  "Induce a language called `name` from `pairs`, reserving the proportion `held-out` for testing."
  (let [shuffled-pairs (shuffle-pairs pairs)
        test-count (round (* held-out (len shuffled-pairs)))
        test-pairs (cut shuffled-pairs test-count)
        training-pairs (cut shuffled-pairs test-count None)
        corpus (Corpus (lfor pair training-pairs form pair form)
                       (infer-declarations training-pairs))
        problem (make-problem corpus)
        #^ Grammar grammar #()
        interrupted True]
    (with [_ (suppress KeyboardInterrupt) set-status (show-status "Inducing")]
      (for [[sample improved] (search-problem corpus problem)]
        (setv grammar improved)
        (set-status (format-status sample grammar)))
      (setv interrupted False))
    (let [language (.build-language corpus grammar (.list-derived-words problem grammar) name)]
      (InductionResult language training-pairs #* (score-language language training-pairs)
                       (if test-pairs (score-language language test-pairs) None)
                       interrupted))))

(defn #^ (get list Pair) shuffle-pairs [#^ (get list Pair) pairs]
  "Return the distinct `pairs` in a deterministic order that is independent of the input order."
  (sorted (set pairs) :key (fn [pair] #((crc32 (.encode (get pair 0) "utf-8" "replace")) pair))))

(defn #^ Problem make-problem [#^ Corpus corpus]
  (let [rows (lfor [word surface] (.list-word-pairs corpus) (Row [surface] [(Analysis [word])]))]
    (when (not rows)
      (fail "No pair has the same number of words on each side, with at most "
            f"{MAX-WORD-LENGTH} segments per word."))
    (Problem corpus.workspace rows)))

(defn #^ str format-status [#^ Problem problem #^ Grammar grammar]
  (let [accuracy (- 1 (.compute-error-rate problem grammar))]
    f"rules: {(len grammar)}, right: {accuracy :.1%}. Ctrl-C stops."))

(defn #^ (get Iterator (get tuple #(Problem Grammar))) search-problem
  [#^ Corpus corpus #^ Problem problem]
  "Yield successively better grammars for `problem`, each with the sample that it was found on."
  (setv error-mask (np.zeros (len problem.rows) bool)
        sample (sample-problem problem error-mask)
        #^ Grammar grammar #())
  (check-forms-related sample)
  (for [grammar (descend sample #())]
    (when (= (len grammar) NOISE-RULE-COUNT)
      (check-regularity sample grammar))
    (yield #(sample grammar)))
  (check-regularity sample grammar)
  (for [improved (escape-optimum sample grammar MAX-WORK)]
    (yield #(sample (setx grammar improved))))
  ;; Each new sample has the words that the best grammar, or a rejected one, derives incorrectly.
  (setv candidate grammar)
  (for [_ (range (* MAX-RESAMPLING-ROUNDS (is-not sample problem)))
        :setv errors (> (.count-errors problem candidate) 0)
        :if (.any (> errors error-mask))]
    (|= error-mask errors)
    (setv sample (sample-problem problem error-mask)
          candidate (find-optimum sample grammar)
          grammar (min grammar candidate :key problem.compute-length))
    (yield #(sample grammar)))
  (yield #(sample (.confirm-grammar corpus sample grammar))))

(defn #^ Problem sample-problem [#^ Problem problem #^ Array error-mask]
  "Return `problem` if it is small, or else a weighted sample that is stratified by `error-mask`."
  (if (<= (len problem.rows) SAMPLE-SIZE)
      problem
      (Problem problem.workspace
               (lfor [mask size] [#((bnot error-mask) SAMPLE-SIZE) #(error-mask ERROR-SAMPLE-SIZE)]
                     :setv indexes (.tolist (np.flatnonzero mask))
                     index (cut indexes size)
                     (._replace (get problem.rows index)
                                :weight (if (.any error-mask) (max 1 (/ (len indexes) size)) 1))))))

(defn #^ None check-forms-related [#^ Problem problem]
  "Reject `problem` if its edit distance exceeds `MAX-EDITS-PER-SEGMENT`."
  (let [distances (. (.evaluate-forms problem problem.underlying) distances)
        segment-count (max (gfor words [(.list-words problem.underlying) problem.surfaces]
                                 (sum (map len words))))]
    (when (and (> (len distances) 2)
               (> (.sum distances) (* MAX-EDITS-PER-SEGMENT INDEL-UNITS segment-count)))
      (fail "These forms differ in nearly every segment, so no rules relate them. "
            "Is the second column a gloss, or misaligned with the first?"))))

(defn #^ None check-regularity [#^ Problem problem #^ Grammar grammar]
  "Reject `problem` if `grammar`, the best so far, shows that it is mostly noise."
  (let [error-rate (.compute-error-rate problem grammar)]
    (when (and (>= (.sum (.count-errors problem #())) MIN-NOISE-WORDS)
               (> error-rate NOISE-ERROR-PROPORTION)
               (> (problem.compute-length grammar)
                  (* NOISE-BITS-PROPORTION (problem.compute-length #()))))
      (fail f"These pairs are mostly irregular: the best rules leave {error-rate :.0%} of them "
            "wrong, and are hardly shorter than a list of the differences."))))
