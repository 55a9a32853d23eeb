"Search for levels at which unordered rules derive the same forms as ordered rules.

A placement is an array with a level index for each rule.  Up to eight rules, every placement is a
candidate.  The search is counterexample-guided: it evaluates the best candidate on all words, then
evaluates the other candidates on one word that failed.  If no placement is correct, the search
for the closest stops after twelve more test words.  With more rules, six at a time are moved until
that stops improving, or until ten moves have left over a fifth of the words wrong.

A placement is preferred if its forms stay the same when P and F rules fire from the right, or rule
by rule in either order.  Ties go to the placement in which only the :iterate rules iterate, and
then to the one closest to the listed order."

(import dataclasses [dataclass replace]
        itertools [compress count product]
        random [Random]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.progress [track-progress]
        touretzky.syntax.rule-parser [LEVELS]
        touretzky.phonology.grammar.language [Language]
        touretzky.manymaps.batch [DerivationConfig]
        touretzky.manymaps.derivation [iterates?]
        touretzky.workbench.display.analyses [WordFailure format-language-source
                                              format-placement-notes]
        touretzky.workbench.evaluation-sets [EvaluationSet]
        touretzky.workbench.placement-evaluation [TIMINGS compute-failure-mask])

(setv MAX-EXHAUSTIVE-RULES 8    ; up to this rule count, every placement is a candidate
      MAX-EXTRA-TESTS 12        ; to find the closest candidate, once all are known to fail
      MAX-STALLED-ITERATIONS 6  ; consecutive local search iterations without improvement
      GRACE-ITERATIONS 10       ; iterations after which the search stops if too many words fail
      MIN-FAILURE-LIMIT 10      ; the limit on failed words is the greater of this and a fifth
      WRONG-FORM-COST 2         ; per incorrect form; having any failure, under any timing, adds 1
      TestCases (get list (get tuple #(int int))))  ; pairs of a timing index and an entry index

(defclass [(dataclass :frozen True :repr False)] Placement []
  "The result of `place-levels`: a `language` with a level for each rule."
  (#^ Language language)
  (#^ int word-count)
  (#^ (get list WordFailure) failures)
  (#^ (get list str) timed)  ; the words whose form depends on which environment ends first
  (#^ bool exhaustive)       ; whether every placement was considered

  (defn [property] #^ bool found [self]
    (not self.failures))

  (defn [property] #^ (get dict #(str str)) levels [self]
    (dfor rule self.language.rules rule.parsed.name rule.parsed.level))

  (defn #^ str __repr__ [self]
    (let [notes (format-placement-notes self.word-count self.failures self.timed self.exhaustive)]
      (format-language-source self.language (.join "\n  " notes)))))

(defn #^ Placement find-placement [#^ EvaluationSet evaluation-set]
  "Return the lowest-cost placement that the search finds for `evaluation-set`."
  (let [rng (Random 0)
        language evaluation-set.config.language
        best-placement (make-initial-placement language)
        exhaustive? (searchable-exhaustively? best-placement)
        best-cost Inf
        stalled-count 0]
    (for [iteration (count 1)]
      (let [rule-indexes (select-rules-to-move evaluation-set best-placement rng)
            candidates (sort-by-preference language
                                           (enumerate-placements best-placement rule-indexes))
            [placement cost] (select-best-candidate evaluation-set candidates
                                                    (if exhaustive? 0 best-cost))]
        (setv stalled-count (if (< cost best-cost) 0 (+ stalled-count 1)))
        (when (<= cost best-cost)
          (setv [best-placement best-cost] [placement cost])))
      (when (or (not best-cost)
                exhaustive?
                (>= stalled-count MAX-STALLED-ITERATIONS)
                (and (>= iteration GRACE-ITERATIONS)
                     (exceeds-failure-limit? best-cost (len evaluation-set.entries))))
        (break)))
    (build-placement-result evaluation-set best-placement)))

(defn #^ bool exceeds-failure-limit? [#^ float cost #^ int entry-count]
  (> (/ cost WRONG-FORM-COST) (max MIN-FAILURE-LIMIT (/ entry-count 5))))

(defn #^ Array make-initial-placement [#^ Language language]
  "Assign the first half of the rules of `language` to M-P and the rest to P-F.

  Iterating rules go to P and F instead."
  (np.array (lfor [index rule] (enumerate language.rules)
                  (+ (if (< (* 2 index) (len language.rules)) 0 2) (iterates? rule)))
            np.int8))

(defn #^ bool searchable-exhaustively? [#^ Array placement]
  (<= (len placement) MAX-EXHAUSTIVE-RULES))

(defn #^ (get tuple #(Array int)) select-best-candidate
  [#^ EvaluationSet evaluation-set #^ Array candidates #^ float target-cost]
  "Return the first of `candidates` with minimal cost, or any below `target-cost`, and its cost."
  (let [lower-bounds (np.zeros (len candidates) int)  ; on each cost, from the completed tests
        completed-tests (set)
        [best-index best-cost] [0 Inf]
        remaining-test-count MAX-EXTRA-TESTS]
    (for [_ (track-progress (count) "Placing rules" "tests")]
      (let [index (int (.argmin lower-bounds))
            failed-tests (find-failed-tests evaluation-set (get candidates index))]
        (setv [best-cost best-index] (min #(best-cost best-index)
                                          #((compute-cost failed-tests) index)))
        (when (>= (get lower-bounds index) WRONG-FORM-COST)
          (-= remaining-test-count 1))
        (when (or (<= best-cost (get lower-bounds index))
                  (< best-cost target-cost)
                  (< remaining-test-count 0))
          (break))
        (let [[timing-index entry-index] (next (gfor test failed-tests
                                                     :if (not-in test completed-tests)
                                                     test))
              active-indexes (np.flatnonzero (<= lower-bounds best-cost))
              failure-mask (compute-failure-mask evaluation-set (get candidates active-indexes)
                                                 entry-index timing-index)
              failed-indexes (get active-indexes failure-mask)]
          (.add completed-tests #(timing-index entry-index))
          (setv (get lower-bounds failed-indexes)
                (add-failure-cost (get lower-bounds failed-indexes) timing-index)))))
    #((get candidates best-index) (int best-cost))))

(defn #^ TestCases find-failed-tests [#^ EvaluationSet evaluation-set #^ Array placement]
  "Return the tests that `placement` fails under the default timing, or if none, under any other."
  (defn #^ TestCases run-tests [#^ range timing-range]
    (let [tests (list (product timing-range (range (len evaluation-set.entries))))
          [timing-indexes entry-indexes] (np.transpose tests)]
      (list (compress tests (compute-failure-mask evaluation-set (np.array [placement])
                                                  entry-indexes timing-indexes)))))
  (or (run-tests (range 1)) (run-tests (range 1 (len TIMINGS)))))

(defn #^ int compute-cost [#^ TestCases failed-tests]
  "Return 1 if there are `failed-tests`, plus `WRONG-FORM-COST` for each with the default timing."
  (+ (bool failed-tests)
     (* WRONG-FORM-COST (sum (gfor [timing-index _] failed-tests (not timing-index))))))

(defn #^ Array add-failure-cost [#^ Array costs #^ int timing-index]
  "Return `costs` updated for one more failure under the timing at `timing-index`."
  (+ (.clip costs :min 1) (if timing-index 0 WRONG-FORM-COST)))

(defn #^ (get list int) select-rules-to-move
  [#^ EvaluationSet evaluation-set #^ Array placement #^ Random rng]
  "Return the indexes of the rules to vary, preferring those that fire where `placement` fails."
  (when (searchable-exhaustively? placement)
    (return (list (range (len placement)))))
  (let [fired-names (sample-rules-from-failed-word evaluation-set placement rng)
        sort-keys (lfor [index name] (enumerate evaluation-set.rule-names)
                        #((not-in name fired-names) (.random rng) index))]
    (lfor [_ _ index] (cut (sorted sort-keys) (- MAX-EXHAUSTIVE-RULES 2)) index)))

(defn #^ (get set str) sample-rules-from-failed-word
  [#^ EvaluationSet evaluation-set #^ Array placement #^ Random rng]
  "Sample a word that `placement` fails, and name the rules that fire in it, ordered or by level."
  (let [failed-tests (find-failed-tests evaluation-set placement)
        entries (lfor [_ entry-index] (.sample rng failed-tests (min 1 (len failed-tests)))
                      (get evaluation-set.entries entry-index))
        language (apply-placement evaluation-set.config.language placement)]
    (sfor config [evaluation-set.config (DerivationConfig language False)]
          name (. (.derive-batch config entries) fired)
          name)))

(defn #^ Array enumerate-placements [#^ Array placement #^ (get list int) rule-indexes]
  "Return a copy of `placement` for each assignment of levels to the rules at `rule-indexes`."
  (let [rule-count (len rule-indexes)
        assignments (. (np.indices (* [(len LEVELS)] rule-count)) (reshape rule-count -1) T)
        candidates (np.tile placement [(len assignments) 1])]
    (setv (get candidates #(... (sorted rule-indexes))) assignments)
    candidates))

(defn #^ Array sort-by-preference [#^ Language language #^ Array candidates]
  "Sort `candidates` by agreement with `language` on which rules iterate, then on rule order."
  (let [iteration-mask (list (map iterates? language.rules))
        order-violations (.sum (- (np.maximum.accumulate candidates 1) candidates) 1)
        iteration-mismatches (.sum (!= (% candidates 2) iteration-mask) 1)]
    (get candidates (np.lexsort [(.sum candidates 1) order-violations iteration-mismatches]))))

(defn #^ Language apply-placement [#^ Language language #^ Array placement]
  "Return `language` with each rule at its level in `placement`."
  (replace language :rules (tuple (gfor [rule index] (zip language.rules placement :strict True)
                                        (.assign-level rule (get LEVELS index))))))

(defn #^ Placement build-placement-result [#^ EvaluationSet evaluation-set #^ Array placement]
  "Return the `Placement` for the array `placement`, with its failures on `evaluation-set`."
  (let [[config entries expected-forms] evaluation-set
        language (apply-placement config.language placement)
        actual-forms (.list-surfaces (.derive-batch (DerivationConfig language False) entries))
        timing-dependent-indexes (sfor [timing-index entry-index]
                                         (find-failed-tests evaluation-set placement)
                                       :if timing-index
                                       entry-index)]
    (Placement language (len entries)
               (lfor [entry expected actual] (zip entries expected-forms actual-forms :strict True)
                     :if (!= actual expected)
                     #(entry expected actual))
               (lfor index (sorted timing-dependent-indexes) (get entries index))
               (searchable-exhaustively? placement))))
