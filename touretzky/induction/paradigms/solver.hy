"The steps of solve-paradigm: guess the affixes, search for rules, and revise each by the other.

The stems need no search of their own: each row takes its cheapest candidate under any grammar."

(import collections.abc [Iterator]
        contextlib [suppress]
        typing [NamedTuple]
        touretzky.common.errors [fail]
        touretzky.common.progress [show-status]
        touretzky.induction.corpus [MAX-WORD-LENGTH Corpus]
        touretzky.induction.declarations [infer-declarations]
        touretzky.induction.grammar-search [QUICK-STAGES descend escape-optimum find-optimum]
        touretzky.induction.objective [INDEL-UNITS]
        touretzky.induction.paradigms.affixes [OPTIMISMS Frames]
        touretzky.induction.paradigms.solution [Solution build-solution]
        touretzky.induction.paradigms.stems [Paradigm get-stems]
        touretzky.induction.paradigms.surface-table [SurfaceTable]
        touretzky.induction.pipeline [format-status]
        touretzky.induction.problem [Problem]
        touretzky.induction.rule-hypotheses [Grammar])

(setv MAX-WORK 200,000,000
      STAGE-WORK 40,000,000  ; for one revision of the affixes or the rules
      MAX-AFFIX-REVISIONS 8  ; that fail in succession
      MAX-EDITS-PER-SEGMENT 0.45)  ; between a stem and its row's other forms

(defclass Hypothesis [NamedTuple]
  "A prefix and a suffix for each column, the `problem` of their stems, and a `grammar` for that."
  (#^ Frames frames)
  (#^ Problem problem)
  (#^ Grammar grammar)

  (defn [property] #^ float length [self]
    (.compute-length self.problem self.grammar)))

(setv Hypotheses (get Iterator Hypothesis))

(defn #^ Solution solve-table [#^ SurfaceTable table #^ str name]
  "Return the solution of `table`, with a language called `name`."
  (let [forms (sorted (sfor row table.rows form row :if form form))
        corpus (Corpus forms (infer-declarations (lfor form forms #(form form))))
        words (read-words corpus forms)
        rows (lfor row table.rows (tuple (gfor form row (.get words form ""))))
        paradigm (Paradigm corpus.workspace (sorted rows))
        best (make-first-guess paradigm)
        interrupted True]
    (check-paradigm best)
    (setv corpus.workspace.max-work MAX-WORK)
    (with [_ (suppress KeyboardInterrupt) set-status (show-status "Solving")]
      (for [hypothesis (search-paradigm paradigm best) :if (< hypothesis.length best.length)]
        (setv best hypothesis)
        (set-status (format-status best.problem best.grammar)))
      (setv best (._replace best :grammar (.confirm-grammar corpus best.problem best.grammar))
            interrupted False))
    (let [[frames problem grammar] best
          stems (dict (zip paradigm.rows (get-stems problem grammar) :strict True))
          spell (fn [morpheme] (.spell-morphemes corpus.alphabet [morpheme]))]
      (build-solution table
                      (.build-language corpus grammar (.list-derived-words problem grammar) name)
                      (lfor row rows (spell (get stems row)))
                      (lfor [prefix suffix] frames #((spell prefix) (spell suffix)))
                      interrupted))))

(defn #^ Hypothesis make-first-guess [#^ Paradigm paradigm]
  (let [frames (.guess-frames paradigm.affixes (get OPTIMISMS 0))]
    (Hypothesis frames (.make-problem paradigm frames) #())))

(defn #^ Hypotheses search-paradigm [#^ Paradigm paradigm #^ Hypothesis best]
  "Yield hypotheses for `paradigm`.  Each stage starts from the best so far, at first `best`."
  (setv stages [generate-guesses revise-affixes revise-stems revise-rules]
        #^ (get dict #(object Hypothesis)) results {})
  ;; A stage is repeated if another has improved on its result.
  (while (setx stage (next (gfor x stages :if (is-not (.get results x) best) x) None))
    (for [hypothesis (stage paradigm best) :if (< hypothesis.length best.length)]
      (yield (setx best hypothesis)))
    (setv (get results stage) best
          stages (lfor x [#* (cut stages 1 None) (get stages 0)] :if (is-not x generate-guesses) x))
    (when (> paradigm.workspace.work MAX-WORK)
      (return))))

(defn #^ Hypotheses generate-guesses [#^ Paradigm paradigm #^ Hypothesis start]
  "Yield the descent from each guess at the affixes, and from one with no underlying accents."
  (for [frames (dict.fromkeys (map paradigm.affixes.guess-frames OPTIMISMS))
        :if (< paradigm.workspace.work (/ MAX-WORK 2))
        :setv problem (if (= frames start.frames) start.problem (.make-problem paradigm frames))]
    (yield :from (gfor grammar (descend problem #()) (Hypothesis frames problem grammar))))
  (when (any (gfor row paradigm.rows x row (!= x (.remove-accents paradigm x))))
    (let [frames (tuple (gfor [prefix suffix] start.frames
                              #((.remove-accents paradigm prefix)
                                (.remove-accents paradigm suffix))))
          grammar (find-optimum (.make-problem paradigm frames False) #())
          problem (.make-problem paradigm frames)]
      (yield (Hypothesis frames problem (find-optimum problem grammar))))))

(defn #^ Hypotheses revise-affixes [#^ Paradigm paradigm #^ Hypothesis best]
  "Yield improvements of `best` that change one affix, and adapt the rules to it."
  (setv max-work (+ paradigm.workspace.work STAGE-WORK))
  (while True
    (for [frames (cut (.list-neighbors paradigm.affixes best.frames) MAX-AFFIX-REVISIONS)
          :if (< paradigm.workspace.work max-work)
          :setv problem (.make-problem paradigm frames)
          ;; Rules that suit one position of a boundary may trap the search at another.
          :setv same-boundaries? (= #* (gfor x [frames best.frames] (lfor y x (list (map len y)))))
          :setv starts (dict.fromkeys [best.grammar (* best.grammar same-boundaries?)])
          :setv grammar (min (gfor start starts (find-optimum problem start QUICK-STAGES))
                             :key problem.compute-length)
          :if (< (.compute-length problem grammar) best.length)]
      (yield (setx best (Hypothesis frames problem (find-optimum problem grammar))))
      (break)
      (else (return)))))

(defn #^ Hypotheses revise-stems [#^ Paradigm paradigm #^ Hypothesis best]
  "Yield `best` with more abstract candidates for the stems of its exceptions."
  (when (.restore-stems paradigm best.problem best.grammar)
    (let [problem (.make-problem paradigm best.frames)]
      (yield (Hypothesis best.frames problem (find-optimum problem best.grammar))))))

(defn #^ Hypotheses revise-rules [#^ Paradigm paradigm #^ Hypothesis best]
  (gfor grammar (escape-optimum best.problem best.grammar (+ paradigm.workspace.work STAGE-WORK))
        (._replace best :grammar grammar)))

(defn #^ (get dict #(str str)) read-words [#^ Corpus corpus #^ (get list str) forms]
  "Return the word for each of the `forms` of `corpus`, or fail if one is not a plain word."
  (when corpus.has-tone-letters
    (fail "Tone letters and digits cannot be solved. Write tones as accents, as in á and à."))
  (dfor [form words] (zip forms corpus.entries :strict True)
        :setv word (.join "" (get words 0))
        form (if (and (= (len words) 1) (<= 1 (len word) MAX-WORD-LENGTH))
                 word
                 (fail f"Each cell must be one word of up to {MAX-WORD-LENGTH} segments; got "
                       f"{(cut form 60) !r}. If it is a gloss, name its column gloss."))))

(defn #^ None check-paradigm [#^ Hypothesis guess]
  "Fail unless the forms of each row share a stem or, if they are single, some have an affix."
  (let [[frames problem _] guess
        rows (lfor [row stem] (zip problem.rows (get-stems problem #()) :strict True)
                   :if (> (len row.surfaces) 1)
                   #(row stem))
        units (sum (gfor [row stem] rows
                         analysis row.analyses
                         :if (= (. analysis words [0] [1]) stem)
                         [word surface] (zip analysis.words row.surfaces :strict True)
                         (get problem.workspace.aligner.distances #((.join "" word) surface))))
        segment-count (sum (gfor [row _] rows (sum (cut (sorted (map len row.surfaces)) 1 None))))]
    (cond (> units (* MAX-EDITS-PER-SEGMENT INDEL-UNITS segment-count))
            (fail "This is no paradigm: the forms in a row share no stem. "
                  "If a column has glosses, name it gloss.")
          (not (or rows (any (map any frames))))
            (fail "This is no paradigm: each row has one form, and they share no affix."))))
