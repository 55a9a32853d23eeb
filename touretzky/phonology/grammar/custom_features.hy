"Language-specific features, defined by their members or by a feature chart file."

(import functools [partial]
        pathlib [Path]
        touretzky.common.bits [mutate-bits]
        touretzky.common.errors [fail]
        touretzky.phonology.grammar.elements [SegmentTest tests-syllables?]
        touretzky.phonology.grammar.variables [compute-unit-weights]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.chart-files [MAX-SEGMENT-LENGTH read-chart-file]
        touretzky.phonology.segments.diacritics [TIE]
        touretzky.phonology.segments.feature-names [find-features]
        touretzky.phonology.segments.features [CUSTOM-FEATURES FEATURES make-pattern]
        touretzky.phonology.segments.segment [ALL-MINUS Segment])

(defn #^ None define-feature [#^ Chart chart #^ str name #^ SegmentTest members]
  "Add the feature `name` to `chart`, with the value + for exactly the segments in `members`."
  (when (tests-syllables? [members])
    (fail "a feature cannot depend on syllable position. Make this a :class."))
  (.define-features chart
                    #(#((allocate-feature chart name) (compute-unit-weights members.bundles #())))))

(defn #^ str allocate-feature [#^ Chart chart #^ str name]
  "Assign the next unused custom feature of `chart` to `name`, and return it."
  (let [key (.join "-" (.split (.lower name)))]
    (when (in key chart.custom-features)
      (fail f"there are two features called {name}."))
    (when (= (len chart.custom-features) (len CUSTOM-FEATURES))
      (fail f"a language has at most {(len CUSTOM-FEATURES)} features that are not in the table."))
    (.setdefault chart.custom-features key (get CUSTOM-FEATURES (len chart.custom-features)))))

(defn #^ None load-chart [#^ Chart chart #^ Path path]
  "Declare in `chart` each segment in the chart file at `path`, with its feature values."
  (let [[names rows] (read-chart-file path (partial known-segment? chart))
        base-segments (dfor name rows name (or (.read chart name) (.read chart (.join TIE name))))]
    (for [name names]
      (.append chart.columns (resolve-column-feature chart name)))
    (for [[name values] (.items rows)]
      (when (not (or (get base-segments name) (in "syllabic" chart.columns)))
        (fail f"{name} is not in the IPA, so {path.name} needs a column for syllabic."))
      (let [base (get base-segments name)
            bits (mutate-bits (if base base.bits ALL-MINUS)
                              (make-pattern (zip chart.columns values :strict True)))]
        (.declare-segment chart name (Segment name bits) (make-pattern [#("edge" -1)]))
        (.append chart.custom-segments (. chart declared-segments [-1] base))))))

(defn #^ bool known-segment? [#^ Chart chart #^ str name]
  "Return whether `name` spells one segment of `chart`, or an affricate without its tie."
  (and (<= (len name) MAX-SEGMENT-LENGTH)
       (or (is-not (.read chart name) None)
           (let [tied (.read chart (.join TIE name))]
             (and (is-not tied None) (not tied.marks))))))

(defn #^ str resolve-column-feature [#^ Chart chart #^ str name]
  "Return the built-in feature that the column `name` denotes, or allocate a custom one in `chart`."
  (match (find-features (.join "-" (.split name)))
    [feature] :if (and (in feature FEATURES) (not-in feature chart.columns)) feature
    _ (allocate-feature chart name)))
