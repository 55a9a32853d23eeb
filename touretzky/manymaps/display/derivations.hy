"Tables of derivations, by levels (the second paper's Figure 1) or by ordered rules."

(import collections.abc [Iterable Sequence]
        itertools [pairwise]
        typing [NamedTuple Protocol]
        touretzky.common.arrays [Array]
        touretzky.common.tables [Table]
        touretzky.manymaps.array-engine.levels [Words]
        touretzky.manymaps.array-engine.tags [get-morpheme-ids]
        touretzky.manymaps.batch [Batch DerivationConfig Event])

(setv Row (get list str))

(defclass ColumnLayout [NamedTuple]
  "The index of the cell for each column of the map that a table shows, and of each boundary."
  (#^ (get dict #(int int)) cell-indexes)
  (#^ (get list int) boundary-indexes))

(defclass DerivationLike [Protocol]
  "The attributes that the tables read from `results.Derivation`, which imports this module."
  (#^ DerivationConfig config)
  (#^ str underlying)
  (#^ str surface)
  (#^ (| str None) error)

  (defn [property] #^ Batch batch [self]
    "A batch of this entry alone."
    (raise NotImplementedError))

  (defn [property] #^ (get Sequence "DerivationLike") variants [self]
    "A derivation for each surface form."
    (raise NotImplementedError)))

(defn #^ Table tabulate-derivation [#^ DerivationLike derivation]
  (cond derivation.error (Table [f"#<{derivation.error}>"])
        derivation.config.ordered (tabulate-ordered-steps [derivation])
        (= (len (setx variants derivation.variants)) 1) (tabulate-levels derivation.batch)
        True (Table (lfor x variants row [f"[{x.surface}]" (tabulate-levels x.batch)] row))))

(defn #^ Table tabulate-surfaces [#^ (get Iterable DerivationLike) derivations]
  "Return a table with the underlying and surface form, or the error, of each of `derivations`."
  (Table (or (lfor derivation derivations
                   [derivation.underlying
                    (if derivation.error f"*  {derivation.error}" derivation.surface)])
             ["[]"])
         ["underlying" "surface"]))

(defn #^ Table tabulate-levels [#^ Batch batch]
  "Return the aligned M, P and F of the single entry in `batch`, with the changes between them."
  (let [[p-deriv f-deriv] batch.derivs
        names batch.symbol-table.names
        changes (.list-changes batch)
        layout (compute-layout batch changes)]
    (Table [["M " #* (format-cells layout (get-column-names p-deriv.base-columns names)
                                   :boundary "+")]
            #* (format-firing-rows layout changes ["m-p" "p"])
            ["P " #* (format-cells layout (get-column-names p-deriv.columns names))]
            #* (format-firing-rows layout changes ["p-f" "f"])
            ["F " #* (format-cells layout (get-column-names f-deriv.columns names))]]
           :gap " ")))

(defn #^ ColumnLayout compute-layout [#^ Batch batch #^ (get list Event) changes]
  "Return the columns inside the outer edges of `batch` that hold an M segment or a change."
  (let [p-deriv (get batch.derivs 0)
        m-columns p-deriv.base-columns
        changed-columns (sfor change changes change.column)
        layout (ColumnLayout {} [])
        [cell-indexes boundary-indexes] layout]
    (for [column (range 1 (- (len m-columns) 2))
          :if (or (get m-columns column) (in column changed-columns))]
      (when (starts-morpheme? p-deriv.words column)
        (.append boundary-indexes (+ (len cell-indexes) (len boundary-indexes))))
      (setv (get cell-indexes column) (+ (len cell-indexes) (len boundary-indexes))))
    layout))

(defn #^ (get dict #(int str)) get-column-names [#^ Array columns #^ (get Sequence str) names]
  "Map the index of each non-empty one of `columns` to its segment's name in `names`."
  (dfor [column segment-id] (enumerate columns) :if segment-id column (get names segment-id)))

(defn #^ Row format-cells
  [#^ ColumnLayout layout #^ (get dict #(int str)) contents #^ str [boundary ""]]
  "Return a cell of `contents` for each column of `layout`, with `boundary` between morphemes."
  (let [cells (* [""] (sum (map len layout)))]
    (for [index (if boundary layout.boundary-indexes [])]
      (setv (get cells index) boundary))
    (for [[column content] (.items contents) :if (in column layout.cell-indexes)]
      (setv (get cells (get layout.cell-indexes column)) content))
    cells))

(defn #^ (get list Row) format-firing-rows
  [#^ ColumnLayout layout #^ (get list Event) changes #^ (get list str) levels]
  "Return a row for each pass and rule among the `changes` that were made at one of `levels`."
  (let [#^ (get dict #(tuple (get list Event))) firings {}]
    (for [change changes :if (in change.level levels)]
      (.append (.setdefault firings #(change.number change.level change.rule) []) change))
    (lfor [[pass-number level rule] rule-changes] (.items firings)
          ["" #* (format-cells layout (dfor change rule-changes change.column change.new))
           f"  pass {pass-number}" (.upper level) f" {rule}" f" {(format-changes rule-changes)}"])))

(defn #^ bool starts-morpheme? [#^ Words words #^ int column]
  "Return whether `column` holds the first segment of a morpheme in `words`."
  (let [[slot inserted?] (divmod column 2)]
    (and (not inserted?)
         (!= #* (.tolist (get-morpheme-ids (cut words.tags (- slot 1) (+ slot 1))))))))

(defn #^ str format-changes [#^ (get Iterable Event) changes]
  "Return the distinct `changes` as comma-separated text, each in the form old -> new."
  (.join ", " (dict.fromkeys (gfor change changes f"{change.old} -> {change.new}"))))

(defn #^ Table tabulate-ordered-steps [#^ (get Iterable DerivationLike) derivations]
  "Return a table with a column for each variant of `derivations` and a row for each rule."
  (let [columns (lfor derivation derivations x derivation.variants (list-ordered-steps x))]
    (Table (lfor row (zip #* columns :strict True)
                 [(get row 0 0) #* (gfor [_ form] row form)]))))

(defn #^ (get list Row) list-ordered-steps [#^ DerivationLike derivation]
  "Return [label form] rows for an ordered `derivation`.  A rule that changes nothing has a dash."
  (let [batch derivation.batch
        forms (list (map batch.format-stage batch.stages))]
    [["underlying" f"/{(get forms 0)}/"]
     #* (gfor [rule [old new]] (zip derivation.config.language.rules (pairwise forms) :strict True)
              [rule.parsed.name (if (= old new) " -" f" {new}")])
     ["surface" f"[{derivation.surface}]"]]))
