"Load words and their expected surface forms, on which rule orders and placements are evaluated."

(import collections.abc [Iterable Iterator]
        itertools [zip-longest]
        pathlib [Path]
        typing [NamedTuple]
        touretzky.common.arrays [split-blocks]
        touretzky.common.errors [describe-type fail]
        touretzky.common.skipped-input [SkipLog]
        touretzky.manymaps.arguments [format-entries]
        touretzky.manymaps.batch [DerivationConfig]
        touretzky.manymaps.results [ENTRY-BLOCK-SIZE]
        touretzky.workbench.checking [make-ruleless-config]
        touretzky.workbench.word-lists.block-reader [read-blocks]
        touretzky.workbench.word-lists.headers [Column ColumnSelection])

(setv WordSource (| str Path (get Iterable (get Iterable str)))  ; a file name or a list of words
      FormPair (get tuple #(str (| str None))))  ; an underlying form and its surface form, if any

(defclass EvaluationSet [NamedTuple]
  "Underlying `entries`, and the surface forms `expected` from the rules of `config`."
  (#^ DerivationConfig config)
  (#^ (get list str) entries)
  (#^ (get list str) expected)

  (defn [property] #^ (get list str) rule-names [self]
    (lfor rule self.config.language.rules rule.parsed.name)))

(defn #^ EvaluationSet derive-evaluation-set
  [#^ DerivationConfig config #^ WordSource words #^ Column [column None]]
  "Pair `words` with the forms that `config` derives.  `column` selects the column of a file."
  (let [entries (lfor [entry _] (load-form-pairs words (ColumnSelection column) False) entry)]
    (EvaluationSet config entries (derive-surfaces config entries))))

(defn #^ EvaluationSet load-evaluation-set
  [#^ DerivationConfig config #^ WordSource words #^ ColumnSelection selection]
  "Pair `words` with their table's surface forms, or else with the forms that `config` derives."
  (let [[entries surfaces] (map list (zip #* (load-form-pairs words selection None) :strict True))
        ruleless-config (make-ruleless-config config)]
    (when (in None surfaces)
      (return (EvaluationSet config entries (derive-surfaces config entries))))
    (derive-surfaces ruleless-config entries)  ; raises if an entry cannot be parsed
    (EvaluationSet config entries (derive-surfaces ruleless-config surfaces))))

(defn #^ (get list FormPair) load-form-pairs
  [#^ WordSource words #^ ColumnSelection selection #^ (| bool None) with-surfaces]
  "Return the distinct form pairs in `words`, shortest first.  See `read-blocks` for the options."
  (when (not (isinstance words #(Iterable Path)))
    (fail "`words` must be a list of words, such as [\"ta+k\" \"at\"], or a file name; "
          f"got {(describe-type words)}."))
  (let [pairs (if (isinstance words #(str Path))
                  (read-form-pairs words selection with-surfaces)
                  (zip-longest (format-entries words) []))]
    (or (sorted (gfor pair (dict.fromkeys pairs) :if (get pair 0) pair)
                :key (fn [pair] (len (get pair 0))))
        (fail "`words` contains no words; at least one is required."))))

(defn #^ (get Iterator FormPair) read-form-pairs
  [#^ (| str Path) file #^ ColumnSelection selection #^ (| bool None) with-surfaces]
  "Yield each underlying form in `file` with its surface form or None.  Report incomplete rows."
  (setv skip-log (SkipLog))
  (for [block (read-blocks file selection with-surfaces skip-log :with-exceptions True)
        [line underlying surface] (zip-longest block.lines block.underlying block.surface)]
    (if (and underlying (!= surface ""))
        (yield #(underlying surface))
        (.add-row skip-log "row with a missing form" line)))
  (.print-note skip-log (str file)))

(defn #^ (get list str) derive-surfaces [#^ DerivationConfig config #^ (get list str) entries]
  "Return the surface forms that `config` derives for `entries`.  Raise the first error, if any."
  (defn #^ (get list str) derive-block-surfaces [#^ (get list str) block]
    (let [batch (.derive-batch config block)]
      (when batch.error-causes
        (fail (get (.format-errors batch block) (min batch.error-causes))))
      (.list-surfaces batch)))
  (lfor block (split-blocks entries ENTRY-BLOCK-SIZE) form (derive-block-surfaces block) form))
