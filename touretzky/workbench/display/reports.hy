"Format the report of `check`."

(import collections [Counter]
        collections.abc [Iterable Iterator]
        typing [Protocol]
        touretzky.common.skipped-input [SkipLog]
        touretzky.common.tables [Cells Table render-text]
        touretzky.manymaps.array-engine.text.word-reader [find-unknown-symbol]
        touretzky.manymaps.display.derivations [tabulate-derivation]
        touretzky.manymaps.results [Derivation])

(setv MAX-DERIVATIONS 1000
      MAX-WORD-LENGTH 100  ; characters; the size of a derivation table is quadratic in this
      LineError (get tuple #(int str))  ; a line number and an error message
      FailureFields (get tuple #(int str Derivation (| str None))))  ; see `checking.Failure`

(defclass ReportSummary [Protocol]
  "The attributes of a `checking.Report` that are displayed after its failures."
  (#^ (get list str) never-fired)
  (#^ int total)
  (#^ int derived)
  (#^ SkipLog skipped)

  (defn [property] #^ (get dict #(str (get list str))) unlisted [self]
    "The variants that no row lists, by underlying form."
    (raise NotImplementedError)))

(defclass UnknownSymbols []
  "A collector of unknown-symbol errors, which reports each symbol once."

  (defn #^ None __init__ [self]
    (setv #^ (get dict #(str LineError)) self.first-errors {}
          #^ (get Counter str) self.error-counts (Counter)))

  (defn #^ bool record-error [self #^ int line #^ (| str None) error]
    "Record `error` at `line` if it is an unknown-symbol error, and return whether it is."
    (when (setx symbol (find-unknown-symbol error))
      (.setdefault self.first-errors symbol #(line (str error)))
      (+= (get self.error-counts symbol) 1))
    (bool symbol))

  (defn #^ (get Iterator LineError) summarize-errors [self]
    "Yield each symbol's first line number and error message, with its error count appended."
    (gfor [symbol [line error]] (.items self.first-errors)
          :setv count (get self.error-counts symbol)
          #(line (+ error (* f" It affects {count :,} words." (> count 1)))))))

(defn #^ (get Iterator str) format-report-parts
  [#^ (get Iterable FailureFields) failures #^ ReportSummary summary]
  "Lazily yield the text of each of `failures`, then of `summary`."
  (gfor row (generate-report-rows failures summary) (render-text (tabulate-report [row]))))

(defn #^ Table tabulate-report [#^ (get Iterable (| Cells str Table)) rows]
  (Table (list rows) ["line" "underlying" "expected" "derived" "note"] format-failure-message))

(defn #^ (get Iterator (| Cells str Table)) generate-report-rows
  [#^ (get Iterable FailureFields) failures #^ ReportSummary summary]
  "Yield the rows for `failures`, then for `summary`, which is read only after the last failure."
  (setv unknown-symbols (UnknownSymbols)
        remaining-failures (gfor failure failures
                                 :if (not (.record-error unknown-symbols
                                                         (get failure 0) (get failure 3)))
                                 failure))
  (for [[index [line expected derivation error]] (enumerate remaining-failures)]
    (when (= index MAX-DERIVATIONS)
      (yield f"The failures after the first {index :,} are listed without their derivations."))
    (yield (format-failure-cells line expected derivation error))
    (when (and (< index MAX-DERIVATIONS) (not error))
      (yield (if (<= (len derivation.underlying) MAX-WORD-LENGTH)
                 (tabulate-derivation derivation)
                 "  Its derivation is too wide for this report: derive shows it."))))
  (yield :from (gfor [line error] (.summarize-errors unknown-symbols) [(str line) "" "" "*" error]))
  (for [[underlying surfaces] (.items summary.unlisted)]
    (yield f"Derived but not listed: /{(.strip underlying "/")}/ as [{(.join " ~ " surfaces)}]"))
  (when summary.skipped.labels
    (yield f"Skipped: {summary.skipped}"))
  (when summary.never-fired
    (yield f"Never fired: {(.join ", " summary.never-fired)}"))
  (yield f"{summary.derived} of {summary.total} forms derived"))

(defn #^ Cells format-failure-cells
  [#^ int line #^ str expected #^ Derivation derivation #^ (| str None) error]
  [(str line) (.strip derivation.underlying "/") expected (if error "*" derivation.surface)
   (or error
       (* "Only a tie differs: declare the untied spelling, as in (:segment ts t͡s)."
          (= (remove-tie-bars expected) (remove-tie-bars derivation.surface))))])

(defn #^ str format-failure-message [#^ Cells cells]
  (let [[line underlying expected actual note] cells]
    (if (= actual "*")
        f"line {line}: {note}"
        (+ f"line {line}: /{underlying}/ should be [{expected}], but is [{actual}]"
           (* f". {note}" (bool note))))))

(defn #^ str remove-tie-bars [#^ str form]
  (.replace form "\u0361" ""))
