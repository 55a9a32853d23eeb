"Derive a word list block by block, and check a table's surface forms against a language."

(import collections.abc [Iterator]
        dataclasses [dataclass field replace]
        pathlib [Path]
        typing [NamedTuple]
        touretzky.common.errors [fail]
        touretzky.common.files [describe-source]
        touretzky.common.progress [track-total]
        touretzky.common.skipped-input [SkipLog]
        touretzky.common.tables [Table TableResult]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.manymaps.batch [Batch DerivationConfig]
        touretzky.manymaps.results [Derivation]
        touretzky.manymaps.variants [VariantBatch derive-all-variants]
        touretzky.workbench.display.reports [generate-report-rows tabulate-report]
        touretzky.workbench.variant-checking [VariantLog find-underived-rows]
        touretzky.workbench.word-lists.block-reader [Block read-blocks]
        touretzky.workbench.word-lists.headers [ColumnSelection]
        touretzky.workbench.word-lists.table-blocks [TableBlock])

(defclass FileJob [NamedTuple]
  "A word-list file, and the options for deriving its entries."
  (#^ DerivationConfig config)
  (#^ (| str Path None) file)   ; None for standard input
  (#^ (| bool None) segmented)  ; whether spaces separate segments; None to detect it per entry
  (#^ ColumnSelection selection)

  (defn #^ (get Iterator Block) iterate-blocks
    [self #^ bool [with-surfaces False] #^ (| SkipLog None) [skip-log None]]
    "Iterate over the file's blocks.  `with-surfaces` and `skip-log` are as for `read-blocks`."
    (track-total (read-blocks self.file self.selection with-surfaces skip-log
                              :with-exceptions True)
                 (fn [block] block.size) "Deriving" "lines")))

(defclass BlockResult [NamedTuple]
  "The `batch` derived from one `block`, with `errors` keyed by entry index."
  (#^ Block block)
  (#^ (| bool None) segmented)
  (#^ (| Batch VariantBatch) batch)
  (#^ (get dict #(int str)) errors)

  (defn #^ (get list str) list-surfaces [self]
    "Return each entry's surface form, or * if it has an error."
    (let [forms (.list-surfaces self.batch)]
      (for [index self.errors]
        (setv (get forms index) "*"))
      forms))

  (defn #^ Derivation make-derivation [self #^ int index #^ str surface]
    (Derivation self.batch.config (get self.block.underlying index) self.segmented surface
                (.get self.errors index))))

(defn #^ BlockResult derive-block [#^ FileJob job #^ Block block]
  (let [batch (derive-all-variants job.config [block.entries] job.segmented)
        ;; Only a table can have empty entries.
        errors-possible? (or batch.error-causes (isinstance block TableBlock))]
    (BlockResult block job.segmented batch
                 (if errors-possible? (collect-errors block.underlying batch "underlying") {}))))

(defn #^ (get dict #(int str)) collect-errors
  [#^ (get list str) forms #^ (| Batch VariantBatch) batch #^ str column-name]
  "Return an error message, by index, for each of `forms` that is empty or failed in `batch`."
  (| (.format-errors batch forms)
     (dict.fromkeys (find-empty-indexes forms) f"The {column-name} form is missing.")))

(defn #^ (get list int) find-empty-indexes [#^ (get list str) forms]
  (if (all forms)  ; fast path for the common case
      []
      (lfor [index form] (enumerate forms) :if (not form) index)))

(defclass Failure [NamedTuple]
  "A table row whose `derivation` differs from the `expected` form, or that has an `error`."
  (#^ int line)
  (#^ str expected)
  (#^ Derivation derivation)
  (#^ (| str None) error))

(defclass [(dataclass :repr False)] Report [TableResult]
  "The result of `check`: `derived` of the `total` forms are correct, and the rest are `failures`.

  `never-fired` lists the unused rules, and `skipped` the columns and rows that were not checked."
  (#^ (get list str) never-fired)
  (setv #^ int total 0
        #^ int derived 0
        #^ (get list Failure) failures (field :default-factory list)
        #^ SkipLog skipped (field :default-factory SkipLog)
        #^ VariantLog variant-log (field :default-factory VariantLog))

  (defn [property] #^ (get dict #(str (get list str))) unlisted [self]
    "The variants that optional rules derive and no row lists, by underlying form."
    (.find-unlisted self.variant-log))

  (defn #^ Table to-table [self]
    (tabulate-report (generate-report-rows self.failures self))))

(defn #^ Report create-report [#^ FileJob job]
  "Return an empty report for `job`, with every written rule in `never-fired`."
  (Report (lfor rule job.config.language.rules
                :if (isinstance rule CompiledRule)
                rule.parsed.name)))

(defn #^ (get Iterator Failure) check-rows [#^ FileJob job #^ Report report]
  "Yield each failing row of the table of `job`, and update the counts in `report`."
  (for [block (.iterate-blocks job :with-surfaces True :skip-log report.skipped)]
    (let [result (derive-block job block)
          failures (find-failures result report.variant-log)
          fired-names result.batch.fired]
      (+= report.total block.size)
      (+= report.derived (- block.size (len failures)))
      (setv report.never-fired (lfor name report.never-fired :if (not-in name fired-names) name))
      (yield :from failures)))
  (when (not report.total)
    (fail f"{(describe-source job.file)} has no forms under its header.")))

(defn #^ DerivationConfig make-ruleless-config [#^ DerivationConfig config]
  "Return `config` without rules.  It only normalizes spelling, so that ga equals ɡa."
  (DerivationConfig (replace config.language :rules #()) True))

(defn #^ (get list Failure) find-failures [#^ BlockResult result #^ VariantLog variant-log]
  (let [block result.block
        ruleless-config (make-ruleless-config result.batch.config)
        expected-batch (.derive-batch ruleless-config block.surface False)
        errors (| (collect-errors block.surface expected-batch "surface") result.errors)
        mismatches (if (isinstance result.batch VariantBatch)
                       (set (find-underived-rows result.batch block.underlying block.surface
                                                 ruleless-config variant-log))
                       (find-mismatches expected-batch result.batch))
        failed-indexes (sorted (.union mismatches errors))
        [expected-forms actual-forms] (if failed-indexes
                                          [(.list-surfaces expected-batch) (.list-surfaces result)]
                                          [[] []])]
    (lfor index failed-indexes
          :setv actual (get actual-forms index)
          :setv expected (get expected-forms index)
          (Failure (get block.lines index)
                   (if (or (in " " actual) (in "~" expected)) expected (.replace expected " " ""))
                   (.make-derivation result index actual) (.get errors index)))))

(defn #^ (get set int) find-mismatches [#^ Batch expected #^ Batch actual]
  "Return the indexes at which `actual` differs from `expected` in both spelling and features."
  (let [indexes (find-differing-indexes (.list-surfaces expected) (.list-surfaces actual))]
    (and indexes
         (& indexes (find-differing-indexes (.normalize-surfaces expected)
                                            (.normalize-surfaces actual))))))

(defn #^ (get set int) find-differing-indexes [#^ (get list str) expected #^ (get list str) actual]
  "Return the indexes where `actual` and `expected` differ, ignoring spaces, which no rule moves."
  (sfor [index [expected-form actual-form]] (enumerate (zip expected actual :strict True))
        :if (and (!= expected-form actual-form)
                 (!= (.replace expected-form " " "") (.replace actual-form " " "")))
        index))
