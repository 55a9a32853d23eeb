"Read built-in and custom feature charts: one segment per row, with the values +, - and 0.

A submitted rule file can name any file in its directory, so no message quotes a cell until
`check-feature-chart` has passed."

(import csv
        io
        os
        re
        collections.abc [Callable]
        itertools [islice takewhile zip-longest]
        pathlib [Path]
        typing [NamedTuple]
        touretzky.common.errors [fail]
        touretzky.common.files [open-text]
        touretzky.common.skipped-input [SkipLog]
        touretzky.phonology.segments.chart-columns [Column feature-column? find-segment-column
                                                    majority-satisfies? match-features]
        touretzky.phonology.segments.diacritics [split-diacritics]
        touretzky.phonology.segments.features [SIGNS])

(setv MAX-ROWS 500
      MAX-RECORDS 2000  ; with titles, comments and repeated headers
      MAX-COLUMNS 200
      MAX-CHARACTERS 1,000,000
      MAX-SEGMENT-LENGTH 32
      CELL-VALUES {#** SIGNS "" 0}
      FORMAT-HINT "It needs a header of features, and a row of +, - and 0 for each segment.")

(defclass FeatureTable [NamedTuple]
  "The names of the `features`, and the `rows`, which map each segment to its values."
  (#^ (get list str) features)
  (#^ (get dict #(str (get list int))) rows))

(defclass Record [NamedTuple]
  "The `cells` of the row that ends on `line`, without trailing empty ones."
  (#^ int line)
  (#^ (get list str) cells)

  (defn #^ str get-cell [self #^ int index]
    (if (< index (len self.cells)) (get self.cells index) ""))

  (defn #^ bool comment? [self]
    (.startswith (get self.cells 0) "#"))

  (defn #^ int count-signs [self]
    (sum (map SIGNS.__contains__ self.cells))))

(defn #^ FeatureTable read-chart-file [#^ Path path #^ (get Callable #([str] bool)) [segment? bool]]
  "Read the chart at `path`, and print on standard error which columns and rows were skipped.

  `segment?` tests whether a cell spells a known segment."
  (let [skip-log (SkipLog)
        [header body] (split-header path.name (read-records path) skip-log)
        columns (list-columns header body)
        segments (find-segment-column path.name columns segment?)
        features (lfor x columns :if (and (is-not x segments) (feature-column? x)) x)]
    (check-feature-chart path.name segments features segment?)
    (check-feature-names path.name features)
    (for [x columns :if (and (or x.name x.cells) (not-in x [segments #* features]))]
      (.add-column skip-log x.position x.name))
    (let [rows (parse-rows path.name body segments features)]
      (.print-note skip-log path.name)
      (FeatureTable (lfor x features x.name) rows))))

(defn #^ (get list Record) read-records [#^ Path path]
  "Return the non-empty records at `path`, split by the delimiter that yields the most signs."
  (when (and (os.path.exists path) (not (os.path.isfile path)))
    (fail f"{path.name} is not a regular file."))
  (let [text (with [stream (open-text path)] (.read stream (+ MAX-CHARACTERS 1)))]
    (when (> (len text) MAX-CHARACTERS)
      (fail f"{path.name} exceeds a chart's limit of {MAX-CHARACTERS :,} characters."))
    (let [records (max (gfor delimiter ",\t;" (parse-records path.name text delimiter))
                       :key (fn [records] (sum (map Record.count-signs records))))]
      (for [[line cells] records]
        (when (> (len cells) MAX-COLUMNS)
          (fail f"{path.name}, line {line}: a chart has at most {MAX-COLUMNS} columns."))
        (when (any (gfor cell cells (and (in "\n" cell)
                                         (re.search r"(?m)[,;\t] ?[-+−–0] ?([,;\t]|$)" cell))))
          (fail f"{path.name}, line {line}: a quotation mark above this line is not closed.")))
      records)))

(defn #^ (get list Record) parse-records [#^ str file-name #^ str text #^ str delimiter]
  "Return the non-empty records of `text`.  A leading ' is a spreadsheet's escape for + or -."
  (let [unescaped (re.sub r"(?m)(?<![^,;\t\n\" ])'(?=[-+−–0])" "" text)
        reader (csv.reader (io.StringIO unescaped) :delimiter delimiter :skipinitialspace True)
        non-empty-rows (gfor row reader :if (.strip (.join "" row)) (list (map str.strip row)))
        #^ (get list Record) records []]
    (try
      (for [cells (islice non-empty-rows (+ MAX-RECORDS 1))]
        (while (not (get cells -1))
          (.pop cells))
        (.append records (Record reader.line-num cells)))
      (except [csv.Error]
        (fail f"{file-name}, line {reader.line-num}: "
              f"a cell exceeds the limit of {(csv.field-size-limit) :,} characters.")))
    records))

(defn #^ (get tuple #(Record (get list Record))) split-header
  [#^ str file-name #^ (get list Record) records #^ SkipLog skip-log]
  "Return the header, the widest of `records` above the first sign, and the rows below it."
  (let [preamble (takewhile (fn [x] (or (.comment? x) (not (.count-signs x)))) records)
        candidates (lfor x preamble
                         :if (or (not (.comment? x))
                                 (and (= (get x.cells 0) "#") (not (.count-signs x))))
                         x)]
    (when (not (and candidates (any (map Record.count-signs records))))
      (fail f"{file-name} is not a feature chart. {FORMAT-HINT}"))
    (let [header (max candidates :key (fn [x] (sum (map bool (cut x.cells 1 None)))))
          numbered? (= (get header.cells 0) "#")
          #^ (get list Record) body []]
      (for [record records :if (!= record.cells header.cells)]
        (cond (and (.comment? record) (not (and numbered? (.count-signs record))))
                (.add-row skip-log "comment" record.line)
              (< record.line header.line) (.add-row skip-log "title" record.line)
              True (.append body record)))
      (when (or (not (<= 1 (len body) MAX-ROWS)) (> (len records) MAX-RECORDS))
        (fail f"{file-name} needs a header of features, "
              f"and then 1 to {MAX-ROWS} rows of segments."))
      #(header body))))

(defn #^ (get list Column) list-columns [#^ Record header #^ (get list Record) body]
  "Return the columns of `body`.  A name in `header` may be written [high], ±high or +high."
  (lfor [index [title #* cells]]
          (enumerate (zip-longest header.cells #* (gfor x body x.cells) :fillvalue ""))
        :setv name (.join " " (.split (.strip title "[]")))
        (Column index (re.sub r"^(±|\+/?[-−–]|\+) ?" "" name)
                (lfor cell cells :if cell (if (in cell SIGNS) cell (strip-brackets cell))))))

(defn #^ str strip-brackets [#^ str cell]
  "Return `cell` without the slashes or brackets of /a/, [a] or <a>."
  (if (and (> (len cell) 2) (in (+ (get cell 0) (get cell -1)) #("//" "[]" "<>" "⟨⟩")))
      (.strip (cut cell 1 -1))
      cell))

(defn #^ None check-feature-chart [#^ str file-name #^ Column segments #^ (get list Column) features
                                   #^ (get Callable #([str] bool)) segment?]
  "Raise, quoting no cell, unless the file has signs, and known segments or a syllabic column."
  (let [sign-columns (lfor x features :if (majority-satisfies? SIGNS.__contains__ x.cells) x)]
    (when (majority-satisfies? (fn [cell] (and (> (len cell) 2) (match-features cell)))
                               segments.cells)
      (fail f"{file-name} has a feature in each row. Transpose it, with a segment in each row."))
    (when (not (any (gfor x sign-columns cell x.cells (.get SIGNS cell))))
      (fail f"{file-name} is not a feature chart. {FORMAT-HINT}"))
    (when (not (or (any (gfor x sign-columns (= (match-features x.name) ["syllabic"])))
                   (majority-satisfies? segment? segments.cells)))
      (fail f"{file-name} is not a feature chart: column {(+ segments.position 1)} is mostly not "
            "IPA segments, and there is no column of + and - for syllabic."))))

(defn #^ None check-feature-names [#^ str file-name #^ (get list Column) features]
  "Raise unless each of `features` has a distinct name that a rule could use."
  (let [names (lfor x features (.lower x.name))]
    (for [[position name _] features]
      (cond (not name)
              (fail f"{file-name}: there is a value in column {(+ position 1)}, which has no name.")
            (not (re.fullmatch r"\w[^][(){}+,;?!]*" name))
              (fail f"{file-name}: the header {name !r} is not a feature name, such as high.")
            (> (.count names (.lower name)) 1)
              (fail f"{file-name}: there are two features called {name}.")))))

(defn #^ (get dict #(str (get list int))) parse-rows
  [#^ str file-name #^ (get list Record) body #^ Column segments #^ (get list Column) features]
  "Return the values of `features` for each segment in `body`."
  (let [#^ (get dict #(str (get list int))) rows {}
        #^ (get dict #(tuple (get list int))) values-by-spelling {}]
    (for [record body]
      (let [location f"{file-name}, line {record.line}"
            name (strip-brackets (.get-cell record segments.position))
            cells (lfor x features (.get-cell record x.position))]
        (when (not (and name (any cells)))
          (fail f"{location}: a row needs a segment, and its values."))
        (when (or (> (len name) MAX-SEGMENT-LENGTH) (re.search r"[][\s,;/()]" name))
          (fail f"{location}: the cell in column {(+ segments.position 1)} is not one segment."))
        (for [[feature cell] (zip features cells :strict True) :if (not-in cell CELL-VALUES)]
          (fail f"{location}: the cell under {feature.name} is not +, - or 0."))
        (let [values (lfor cell cells (get CELL-VALUES cell))]
          (when (!= (.setdefault values-by-spelling (split-diacritics name) values) values)
            (fail f"{location}: {name} already has other values."))
          (setv (get rows name) values))))
    rows))
