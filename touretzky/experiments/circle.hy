"From surface forms to chunks: rules are found, placed on levels, learned, and then chunked.

The solver is symbolic, and is the project's.  The paper only supposes such a learner."

(import random [Random]
        statistics [fmean]
        typing [NamedTuple]
        touretzky [chunk-level derive learn-level place-levels solve-paradigm]
        touretzky.phonology.grammar.language [Language]
        touretzky.manymaps.derivation [iterates?]
        touretzky.induction.paradigms.solution [Solution]
        touretzky.experiments.findings [Chart Control Finding Measured report]
        touretzky.experiments.measures [each less median])

(setv REFERENCE-RULES "d -> t / _ #\nV -> [+nasal] / _ [+nasal] :iterate"  ; the second feeds itself
      SUFFIXES ["" "+a" "+na"]
      CONTROL-SUFFIXES ["+a" "+ti"]  ; before which no stem alternates
      TRAINING-SIZE 50  ; stems
      TEST-SIZE 100
      CLAIM-SOURCE "1: Chunking and Language"
      STAGES ["solve-paradigm" "place-levels" "learn-level" "chunk-level"])

(defclass StageScore [NamedTuple]
  "The `accuracy` on the test words, and the mean number of firings per word."
  (#^ float accuracy)
  (#^ float mean-firings))

(defn #^ (get list str) generate-stems [#^ Random rng]
  "Return distinct random stems of one to three syllables, each with up to three vowels."
  (let [generate-syllable (fn [] (+ (.choice rng "tdn")
                                    (.join "" (.choices rng "ai" :k (.randint rng 1 3)))))
        words (gfor _ (range (* 3 (+ TRAINING-SIZE TEST-SIZE)))
                    (+ (.join "" (gfor _ (range (.randint rng 1 3)) (generate-syllable)))
                       (.choice rng ["" "t" "d"])))]
    (cut (list (dict.fromkeys words)) (+ TRAINING-SIZE TEST-SIZE))))

(defn #^ StageScore score-stage [#^ Language language #^ (get list str) words]
  "Score `language` on `words`.  All the changes of one pass count as one firing."
  (let [derivations (derive language words)]
    (StageScore (fmean (gfor [actual expected] (zip derivations (derive REFERENCE-RULES words)
                                                    :strict True)
                             (= actual.surface expected.surface)))
                (fmean (gfor x derivations (len (sfor change x.changes change.number)))))))

(defn #^ Solution solve-stems [#^ (get list str) stems #^ (get list str) suffixes]
  "Return the solution of the surface forms of `stems` with `suffixes`.  The solver sees no more."
  (let [columns (gfor suffix suffixes
                      (lfor x (derive REFERENCE-RULES (lfor stem stems (+ stem suffix)))
                            x.surface))]
    (solve-paradigm [(lfor index (range (len suffixes)) f"form{index}")
                     #* (zip #* columns :strict True)])))

(defn #^ (get dict #(str StageScore)) run-stages [#^ int seed]
  "Return the score of each stage for `seed`, and of a control that is solved with no alternations."
  (let [stems (generate-stems (Random seed))
        test-words (lfor stem (cut stems TRAINING-SIZE None) suffix SUFFIXES (+ stem suffix))
        solution (solve-stems (cut stems TRAINING-SIZE) SUFFIXES)
        training-words (lfor [underlying _] solution.pairs underlying)
        placed (. (place-levels solution training-words) language)
        level (next (gfor rule placed.rules :if (iterates? rule) rule.parsed.level) "p")
        learned (learn-level placed training-words :level level :seed seed :window 3)
        control (. (solve-stems (cut stems TRAINING-SIZE) CONTROL-SUFFIXES) language)]
    (dfor [stage language] (zip [#* STAGES "control"]
                                [solution.language placed learned (chunk-level learned) control]
                                :strict True)
          stage (score-stage language test-words))))

(defn #^ list test-accuracy [#^ list results #^ str stage]
  (each (fn [scores] (let [accuracy (. scores [stage] accuracy)]
                       (Measured (>= accuracy 0.98) accuracy)))
        results))

(defn #^ list compare-firings [#^ list results #^ str stage #^ str baseline-stage]
  (less #* (gfor key [stage baseline-stage]
                 (each (fn [scores] (. scores [key] mean-firings)) results))))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [results (each run-stages seeds)
        chart (Chart "From surface forms to chunks" "after" "median, on unseen words"
                     (dfor [index name] (enumerate ["proportion right" "firings a word"])
                           name (dfor stage STAGES
                                      stage (median (each (fn [x] (get x stage index)) results)))))]
    [(Finding "Rules that are found from surface forms can be learned and chunked" CLAIM-SOURCE
              "after solving (symbolic), place-levels, learn-level, chunk-level: 98% of new words"
              (test-accuracy results "chunk-level") chart
              :control (Control "solved from forms that do not alternate"
                                (test-accuracy results "control")))
     (Finding "Chunks of induced rules save firings" CLAIM-SOURCE
              "firings a word, on unseen words, are fewer after chunk-level than before"
              (compare-firings results "chunk-level" "learn-level")
              :control (Control "after learn-level than before"
                                (compare-firings results "learn-level" "place-levels")))]))

(when (= __name__ "__main__") (report findings))
