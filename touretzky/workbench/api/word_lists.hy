"Public functions that derive and check word-list files."

(import pathlib [Path]
        touretzky.common.files [parse-path]
        touretzky.manymaps.arguments [LanguageSource RuleNames resolve-config]
        touretzky.manymaps.results [Derivations]
        touretzky.workbench.checking [FileJob Report check-rows create-report derive-block]
        touretzky.workbench.word-lists.headers [Column ColumnSelection])

(defn #^ Derivations derive-file
  [#^ LanguageSource language #^ (| str Path) file * #^ bool [ordered False]
   #^ (| bool None) [segmented None] #^ Column [column None]]
  "Derive each entry of `file`, a word list or a table, in `language`, and return the derivations.

  `ordered` is as for derive.  `segmented` is True if spaces separate segments, False if they
  separate words, and None to detect that for each entry.  `column` is the name or number of the
  column of underlying forms."
  (let [job (FileJob (resolve-config language ordered) (parse-path file) segmented
                     (ColumnSelection column))]
    (Derivations (gfor block (.iterate-blocks job)
                       :setv result (derive-block job block)
                       [index surface] (enumerate (.list-surfaces result))
                       (.make-derivation result index surface)))))

(defn #^ Report check
  [#^ LanguageSource language #^ (| str Path) file * #^ bool [ordered False]
   #^ RuleNames [order None] #^ RuleNames [without None] #^ (| bool None) [segmented None]
   #^ Column [column None] #^ Column [surface-column None]]
  "Compare the forms that `language` derives with the surface forms of the table in `file`.

  The table is a paradigm, or has columns named underlying and surface; `column` and
  `surface-column` select other columns by name or number.  `ordered`, `order` and `without` are as
  for derive, and `segmented` is as for derive-file.  The result has the counts .derived and .total,
  the .failures, the rules that .never-fired, the columns and rows that were .skipped, and the
  variants of optional rules that are .unlisted."
  (let [job (FileJob (resolve-config language ordered order without) (parse-path file) segmented
                     (ColumnSelection column surface-column))
        report (create-report job)]
    (.extend report.failures (check-rows job report))
    report))
