"The public function that runs a grammar backwards."

(import collections.abc [Iterable]
        touretzky.common.errors [TouretzkyError check-count fail]
        touretzky.common.tables [Table TableResult]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.manymaps.arguments [LanguageSource format-entry resolve-config single-word?]
        touretzky.manymaps.array-engine.symbol-table [EDGE]
        touretzky.manymaps.array-engine.text.lexer [ParsedLines]
        touretzky.manymaps.array-engine.text.token-types [TONE]
        touretzky.manymaps.array-engine.text.word-reader [format-parse-error]
        touretzky.manymaps.batch [DerivationConfig format-entry-error]
        touretzky.manymaps.inventory [NotWired]
        touretzky.manymaps.inversion.forms [BOUNDARY Form FormCodec]
        touretzky.manymaps.inversion.search [Search]
        touretzky.manymaps.inversion.stages [choose-segments list-stages]
        touretzky.manymaps.variants [split-variants])

(setv MAX-DELETIONS 4
      MAX-BOUNDARIES 3
      NO-FORM-MESSAGE "no underlying form was found.")

(defclass UnderlyingForms [TableResult (get list str)]
  "A list of underlying forms, and the `segments` over which they were searched for."

  (setv #^ (get list str) segments [])

  (defn #^ Table to-table [self]
    (Table (or (lfor form self [f"/{form}/"]) [(.capitalize NO-FORM-MESSAGE)]) ["underlying"]
           :max-row-count 200)))

(defn #^ UnderlyingForms find-underlying
  [#^ LanguageSource language #^ (| str (get Iterable str)) surface * #^ bool [ordered False]
   #^ int [deletions 1] #^ int [boundaries 1]]
  "List the forms that `language` takes to `surface`: (find-underlying lardil \"ŋalu\").

  A form restores up to so many `deletions`, and has up to so many morpheme `boundaries`, each of
  which it needs.  `ordered` is as for derive.  The result's .segments are those that a form may
  have: the inventory's, or else those of `surface` and the rules, and their sources by features."
  (when (not (single-word? surface))
    (fail "find-underlying takes one surface form, such as \"lut\"."))
  (invert-entry (check-invertible (resolve-config language ordered) deletions boundaries)
                (format-entry surface) None deletions boundaries))

(defn #^ DerivationConfig check-invertible
  [#^ DerivationConfig config #^ int deletions #^ int boundaries]
  "Return `config`.  Raise an error if it has a learned rule, or if a limit is out of range."
  (check-count "deletions" deletions 0 MAX-DELETIONS)
  (check-count "boundaries" boundaries 0 MAX-BOUNDARIES)
  (for [rule config.language.rules :if (not (isinstance rule CompiledRule))]
    (fail f"Only written rules can be inverted, and the {rule.parsed.name} is learned."))
  config)

(defn #^ UnderlyingForms invert-entry
  [#^ DerivationConfig config #^ str entry #^ (| bool None) segmented #^ int deletions
   #^ int boundaries]
  "Return the underlying forms of `entry`, shortest first.  See find-underlying for the limits."
  (try
    (let [lines (parse-surface config entry segmented)
          symbol-table config.symbol-table
          codec (FormCodec symbol-table)
          ;; Without its input spelling, an initial capital can occur anywhere.
          segments (choose-segments config (gfor x (.tolist lines.words.segments) :if (!= x EDGE)
                                                 (._replace (get symbol-table.segments x)
                                                            :spelling "")))
          alphabet (dict.fromkeys (map codec.encode-segment segments))
          [surface] (.encode-lines codec lines lines.words)
          forms (.find-forms (Search codec deletions boundaries) config
                             (list-stages config segments) surface)
          result (UnderlyingForms
                   (spell-forms config codec
                                (sorted forms :key (fn [x] #((len x) (!= x surface)
                                                             (.spell-form codec x))))))]
      (setv result.segments (sorted (map codec.spell-form alphabet)))
      result)
    (except [error NotWired]
      (fail (format-entry-error entry f"the rules cannot be inverted: {error}.")))
    (except [error TouretzkyError] (fail (format-entry-error entry (str error))))))

(defn #^ ParsedLines parse-surface
  [#^ DerivationConfig config #^ str entry #^ (| bool None) segmented]
  (let [lines (.parse-entries config [entry] segmented)]
    (cond lines.errors (fail (format-parse-error #* (get lines.errors 0)))
          (< (len lines.words.segments) 3) (fail "the surface form is empty.")
          (> (len (split-variants entry)) 1) (fail "there are several variants. Give one.")
          lines.words.annotations.exemptions (fail "a surface form takes no exception mark.")
          (and lines.marks (in TONE lines.marks.tokens))
            (fail "tone letters and digits cannot be inverted. Remove them, or use accents."))
    lines))

(defn #^ (get list str) spell-forms
  [#^ DerivationConfig config #^ FormCodec codec #^ (get list Form) forms]
  "Return `forms` as text, with spaces between the segments of any that would be misread without."
  (let [texts (list (map codec.spell-form forms))
        lines (.parse-entries config texts)]
    (lfor [form text parsed] (zip forms texts (.encode-lines codec lines lines.words) :strict False)
          (if (= parsed (.replace form BOUNDARY "")) text (.spell-segmented codec form)))))
