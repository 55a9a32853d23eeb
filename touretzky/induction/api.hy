"The public functions that learn rules from pairs of forms, or from surface forms alone."

(import re
        collections.abc [Iterable Iterator Mapping Sequence]
        itertools [islice]
        pathlib [Path]
        unicodedata [normalize]
        touretzky.common.errors [check-number describe-type fail]
        touretzky.common.files [describe-source]
        touretzky.manymaps.arguments [format-entry]
        touretzky.workbench.word-lists.block-reader [read-blocks]
        touretzky.workbench.word-lists.headers [Column ColumnSelection]
        touretzky.induction.corpus [Pair]
        touretzky.induction.paradigms.solution [Solution]
        touretzky.induction.paradigms.solver [solve-table]
        touretzky.induction.paradigms.surface-table [read-surface-table]
        touretzky.induction.pipeline [induce-language]
        touretzky.induction.results [InductionResult])

(setv MAX-PAIRS 200,000)

(defn #^ InductionResult induce
  [#^ (| str Path (get Mapping #(str str)) (get Iterable (get Sequence str)) None) pairs *
   #^ float [held-out 0] #^ Column [column None] #^ Column [surface-column None]]
  "Learn ordered rules from `pairs` of underlying and surface forms: (induce \"nouns.csv\").

  `pairs` is a table or paradigm, as for check, or a list such as [[\"lod\" \"lut\"] ...].  Capitals
  in underlying forms are archiphonemes.  The result prints as a deflanguage form, and has that
  .language, the counts .derived and .total, and the .exceptions.  `held-out` is a proportion of the
  pairs to score separately, in .held-out.  Ctrl-C returns the best grammar so far."
  (let [source (if (or (is pairs None) (isinstance pairs #(str Path)))
                   (read-pairs pairs (ColumnSelection column surface-column))
                   (normalize-pairs pairs))
        pair-list (list (islice source (+ MAX-PAIRS 1)))
        proportion (check-number ":held-out" held-out 0.9)
        distinct-count (len (set pair-list))]
    (cond (not pair-list) (fail "There are no pairs to learn from.")
          (> (len pair-list) MAX-PAIRS) (fail f"induce takes up to {MAX-PAIRS :,} pairs."))
    (when (= (round (* proportion distinct-count)) distinct-count)
      (fail f"With :held-out {proportion}, there are no pairs left to learn from."))
    (check-consistency pair-list)
    (induce-language pair-list proportion
                     (if (isinstance pairs #(str Path)) (make-language-name pairs) "induced"))))

(defn #^ Solution solve-paradigm [#^ (| str Path (get Iterable (get Sequence str)) None) table]
  "Find the stems, affixes and ordered rules of a paradigm: (solve-paradigm \"nouns.csv\").

  `table` is a file or a list of rows: a header of column names, then the surface forms of each
  stem.  The result prints as a worked solution, and has its .language, .stems, .prefixes, .suffixes
  and .exceptions.  Ctrl-C returns the best solution so far."
  (solve-table (read-surface-table table)
               (if (isinstance table #(str Path)) (make-language-name table) "induced")))

(defn #^ (get Iterator Pair) read-pairs [#^ (| str Path None) file #^ ColumnSelection columns]
  (for [block (read-blocks file columns True)
        [line underlying surface] (zip block.lines block.underlying block.surface :strict True)]
    (when (not (and underlying surface))
      (fail f"{(describe-source file)}, line {line}: a form is missing."))
    (yield #(underlying surface))))

(defn #^ (get Iterator Pair) normalize-pairs [#^ Iterable pairs]
  "Validate `pairs`, an iterable or a mapping, and yield each as two strings in NFC."
  (when (not (isinstance pairs Iterable))
    (fail f"induce: `pairs` must be a file name or a list of pairs; got {(describe-type pairs)}."))
  (for [pair (if (isinstance pairs Mapping) (.items pairs) pairs)]
    (when (not (and (isinstance pair #(list tuple)) (= (len pair) 2)))
      (fail f"{(hy.repr pair)} is not a pair, such as [\"lod\" \"lut\"]."))
    (let [[underlying surface] (gfor form pair (normalize "NFC" (format-entry form)))]
      (when (not (and underlying surface))
        (fail f"In {(hy.repr pair)}, a form is missing."))
      (yield #(underlying surface)))))

(defn #^ None check-consistency [#^ (get list Pair) pairs]
  "Reject `pairs` if over a quarter give an underlying form a second surface form."
  (let [#^ (get dict #(str str)) first-surfaces {}
        distinct-pairs (sorted (set pairs))
        conflicts (lfor [form surface] distinct-pairs
                        :if (!= (.setdefault first-surfaces form surface) surface)
                        f"/{form}/ is both [{(get first-surfaces form)}] and [{surface}]")
        unlisted-count (- (len conflicts) 1)]
    (when (> (* 4 (len conflicts)) (len distinct-pairs))
      (fail f"These pairs contradict each other: {(get conflicts 0)}"
            (if unlisted-count f", and {unlisted-count :,} more conflict likewise." ".")))))

(defn #^ str make-language-name [#^ (| str Path) file]
  "Return a name based on `file` that is a valid identifier and shadows no public function."
  (let [stem (re.sub "[^a-z0-9]+" "-" (.lower (. (Path file) stem)))]
    (if (re.match "[a-z]" stem) f"{(.rstrip stem "-")}-rules" "induced")))
