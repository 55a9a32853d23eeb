"The result of solve-paradigm, and its display as a worked solution, a language and a lexicon."

(import csv
        io [StringIO]
        collections.abc [Iterator]
        dataclasses [dataclass]
        os.path [commonprefix]
        touretzky.common.errors [fail]
        touretzky.common.table-files [BOM format-csv]
        touretzky.common.tables [Cells Table TableResult]
        touretzky.phonology.grammar.language [Language]
        touretzky.manymaps.batch [DerivationConfig]
        touretzky.manymaps.results [OrderedDerivations derive-entries]
        touretzky.workbench.api.analysis [orderings]
        touretzky.workbench.display.analyses [format-language-source]
        touretzky.induction.corpus [Pair]
        touretzky.induction.paradigms.surface-table [SurfaceTable]
        touretzky.induction.results [InductionResult Mismatch format-summary-lines score-language])

(setv DERIVATIONS-PER-TABLE 5)

(defclass [(dataclass :frozen True :repr False)] Solution [TableResult]
  "The `stems` of the rows of `table`, the `prefixes` and `suffixes` of its columns, and the `rules`
  that take those morphemes to its forms."
  (#^ SurfaceTable table)
  (#^ (get list str) stems)
  (#^ (get list str) prefixes)
  (#^ (get list str) suffixes)
  (#^ InductionResult rules)

  (defn [property] #^ Language language [self] self.rules.language)
  (defn [property] #^ (get list Mismatch) exceptions [self] self.rules.exceptions)
  (defn [property] #^ (get list Pair) pairs [self] self.rules.pairs)
  (defn [property] #^ int derived [self] self.rules.derived)
  (defn [property] #^ int total [self] self.rules.total)
  (defn [property] #^ bool interrupted [self] self.rules.interrupted)

  (defn [property] #^ (get list str) frames [self]
    "Each column's affixes round _, which stands for the stem."
    (lfor [prefix suffix] (zip self.prefixes self.suffixes :strict True)
          (join-morphemes prefix "_" suffix)))

  (defn #^ str format-language [self]
    "Return the rules as a deflanguage form."
    (format-language-source self.language (.join "\n  " (format-summary-lines self.rules "form"))))

  (defn #^ str format-lexicon [self #^ str [delimiter "\t"]]
    "Return the stems and their forms as a paradigm that check reads."
    (let [rows (lfor [stem forms #* labels]
                       (zip self.stems self.table.rows #* (.values self.table.labels) :strict True)
                     [stem #* forms #* labels])
          text (format-csv (Table rows ["stem" #* self.frames #* self.table.labels]))
          stream (StringIO)]
      (.writerows (csv.writer stream :delimiter delimiter :lineterminator "\n")
                  (csv.reader (StringIO (.removeprefix text BOM))))
      (.getvalue stream)))

  (defn #^ Table to-table [self]
    (let [#^ (get list (| str Table)) rows []]
      (for [section (generate-sections self)]
        (.extend rows section))
      (Table [#* rows #* (format-summary-lines self.rules "form")]))))

(defn #^ str join-morphemes [#^ str #* morphemes]
  (.join "+" (filter None morphemes)))

(defn #^ Solution build-solution
  [#^ SurfaceTable table #^ Language language #^ (get list str) stems #^ (get list Pair) frames
   #^ bool interrupted]
  "Return the solution of `table` that has these parts, with the engine's score."
  (check-header table.columns frames)
  (let [pairs (lfor [stem row] (zip stems table.rows :strict True)
                    [[prefix suffix] form] (zip frames row :strict True)
                    :if form
                    #((join-morphemes prefix stem suffix) form))]
    (Solution table stems (lfor [x _] frames x) (lfor [_ x] frames x)
              (InductionResult language pairs #* (score-language language pairs) None
                               interrupted))))

(defn #^ None check-header [#^ (get list str) columns #^ (get list Pair) frames]
  "Fail if the names of the `columns` are forms of one stem in `frames`: that row would be lost."
  (let [stems (lfor [name [prefix suffix]] (zip columns frames :strict True)
                    :if (and (.startswith name prefix) (.endswith name suffix) (.isalpha name))
                    (cut name (len prefix) (- (len name) (len suffix))))]
    (when (and (= (len stems) (len columns)) (> (len stems) 1)
               (any (map any frames))
               (>= (len (commonprefix stems)) (max 1 (- (max (map len stems)) 2))))
      (fail f"The first line, {(.join ", " columns)}, is a row of forms. Add a header above it."))))

(defn #^ (get Iterator (get tuple #(str Table))) generate-sections [#^ Solution solution]
  "Yield each heading of the worked `solution`, with its table."
  (let [table solution.table
        language solution.language
        #^ (get list Cells) stem-rows (lfor [stem forms #* labels]
                                              (zip solution.stems table.rows
                                                   #* (.values table.labels) :strict True)
                                            [f"/{stem}/" #* forms #* labels])
        wrong-forms (sfor x solution.exceptions x.underlying)
        words (sorted (- (sfor [x _] solution.pairs x) wrong-forms) :key (fn [x] #((len x) x)))]
    (yield #("Morphemes" (Table [["" #* table.columns #* table.labels] ["stem" #* solution.frames]
                                 #* stem-rows])))
    (when language.rules
      (yield #("Rules" (Table [#* language.declarations
                               #* (gfor x language.rules [x.parsed.name (str x.parsed)])]))))
    (when (and words (> (len language.rules) 1))
      (let [rows (lfor x (orderings language words)
                       f"{x.before} before {x.after}: {x.relation}, in {x.witness}")]
        (yield #("Orderings" (Table (or rows ["No one rule must precede another."]))))))
    (when (and words language.rules)
      (let [derivations (derive-entries (DerivationConfig language True) words)
            examples (list (dict.fromkeys
                             (gfor rule language.rules
                                   :setv example (next (gfor x derivations
                                                             :if (in rule.parsed.name x.fired)
                                                             x.underlying)
                                                       None)
                                   :if example
                                   example)))]
        (for [start (range 0 (len examples) DERIVATIONS-PER-TABLE)
              :setv block (cut examples start (+ start DERIVATIONS-PER-TABLE))]
          (yield #("Derivations" (.to-table (OrderedDerivations
                                              (derive-entries (DerivationConfig language True)
                                                              block))))))))))
