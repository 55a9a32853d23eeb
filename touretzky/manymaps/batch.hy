"Derivation of a batch of entries (words or phrases) and its results as text."

(import collections.abc [Iterable Sequence]
        functools [cached-property]
        typing [NamedTuple]
        touretzky.phonology.grammar.language [Language]
        touretzky.manymaps.array-engine.deriv-buffers [DerivBuffer Pass]
        touretzky.manymaps.array-engine.engine [ARRAY-ENGINE]
        touretzky.manymaps.array-engine.levels [Words]
        touretzky.manymaps.array-engine.spreading [spread-until-stable]
        touretzky.manymaps.array-engine.symbol-table [EDGE SymbolTable get-symbol-table]
        touretzky.manymaps.array-engine.tags [get-morpheme-ids]
        touretzky.manymaps.array-engine.text.lexer [ParsedLines spell-lines]
        touretzky.manymaps.array-engine.text.prosodic-marks [BACKSPACE]
        touretzky.manymaps.array-engine.text.word-reader [format-parse-error read-lines]
        touretzky.manymaps.derivation [derive-in-order derive-levels])

(setv MAX-QUOTED-LENGTH 60)  ; characters of an entry in an error message

(defclass DerivationConfig [NamedTuple]
  "A `language`, and whether its rules apply sequentially (`ordered`) or by levels."
  (#^ Language language)
  (#^ bool ordered)

  (defn [property] #^ SymbolTable symbol-table [self]
    (get-symbol-table self.language.chart))

  (defn #^ ParsedLines parse-entries
        [self #^ (get Iterable str) entries #^ (| bool None) [segmented None]]
    (let [language self.language
          lines (read-lines self.symbol-table (.join "\n" entries) segmented language.rule-names
                            language.spans-words)]
      (for [[name word-mask] (.items lines.words.annotations.exemptions)
            :if (learned? language name)
            line-index (.tolist (get (.get-line-indexes lines) word-mask))]
        (setv (get lines.errors line-index)
              #("message" f"{name} is learned, and a network takes no lexical exceptions.")))
      lines))

  (defn #^ "Batch" derive-batch
        [self #^ (get Iterable str) entries #^ (| bool None) [segmented None]]
    (Batch self (.parse-entries self entries segmented))))

(defn #^ bool learned? [#^ Language language #^ str rule-name]
  "Return whether a network of learn-level has replaced the rule `rule-name` of `language`."
  (any (gfor rule language.rules
             written-rule (getattr rule "rules" #())
             (= written-rule.parsed.name rule-name))))

(defclass Event [NamedTuple]
  "One change: in pass `number`, `rule` replaced `old` with `new` in `column` of the map."
  (#^ int number)
  (#^ (| str None) level)
  (#^ str rule)
  (#^ str old)
  (#^ str new)
  (#^ int column))

(defclass Batch []
  "The derivation of the entries in `lines` under `config`.

  `stages` holds the input and the output.  Intermediate stages, and the `passes` of all ordered
  rules, are stored only for a single entry.  `fired` always names every rule that fired."

  (defn #^ None __init__ [self #^ DerivationConfig config #^ ParsedLines lines
                          #^ (get tuple #(DerivBuffer ...)) [derivs #()]]
    "The array engine derives P-deriv and F-deriv, unless they are given as `derivs`."
    (setv self.config config
          self.symbol-table config.symbol-table
          self.lines lines
          self.derivs derivs
          #^ (get list Words) self.stages [lines.words]
          #^ (get list Pass) self.passes []
          #^ (get set str) self.fired (set))
    (when (not (or derivs config.ordered))
      (setv self.derivs (derive-levels ARRAY-ENGINE config.language lines.words
                                       spread-until-stable)))
    (let [single-entry? (= (.sum lines.starts-line) 2)]
      (for [deriv (or (cut self.derivs 1 None)
                      (derive-in-order ARRAY-ENGINE config.language.rules lines.words))]
        (when (not single-entry?)
          (del (cut self.stages 1 None))
          (.clear self.passes))
        (.append self.stages deriv.output)
        (.extend self.passes deriv.passes)
        (.update self.fired (gfor requests deriv.passes request requests request.rule.name)))))

  (defn [cached-property] #^ (get dict #(int str)) error-causes [self]
    "The cause of each entry's failure, by ascending entry index."
    (let [line-indexes (.get-line-indexes self.lines)
          rule-errors (dfor [word-index cause] (.items (. self stages [-1] failures causes))
                            (.item line-indexes word-index) cause)
          parse-errors (dfor [line-index error] (.items self.lines.errors)
                             line-index (format-parse-error #* error))]
      (dict (sorted (.items (| rule-errors parse-errors))))))

  (defn #^ (get dict #(int str)) format-errors [self #^ (get Sequence str) entries]
    "Return the error message for each of `entries` that failed, by ascending index."
    (dfor [index cause] (.items self.error-causes)
          index (format-entry-error (get entries index) cause)))

  (defn #^ bytes encode-surfaces [self #^ bool preserve-spacing]
    "Return the surface forms as UTF-8 lines.  `preserve-spacing` keeps segmented entries spaced."
    (let [output (.spell-words self.lines (get self.stages -1) self.symbol-table.names
                               preserve-spacing)]
      (spell-lines output.symbols self.lines.starts-line output.names
                   (and preserve-spacing self.lines.segmented))))

  (defn #^ (get list str) decode-forms [self #^ bytes text]
    "Return the lines of `text`, with * for each entry that failed."
    (let [lines (.split (.decode text) "\n")]
      (for [index self.error-causes]
        (setv (get lines index) "*"))
      lines))

  (defn #^ (get list str) list-surfaces [self #^ bool [preserve-spacing False]]
    (.decode-forms self (.encode-surfaces self preserve-spacing)))

  (defn #^ (get list str) normalize-surfaces [self]
    "Return the surface forms, with one spelling for all that have equal features and tones."
    (let [names (.list-canonical-names self.symbol-table)
          output (.spell-with-tones self.lines (get self.stages -1) names)]
      (.decode-forms self (spell-lines output.symbols self.lines.starts-line output.names))))

  (defn #^ str format-stage [self #^ Words words]
    "Return `words`, a stage of a single entry, as text with + between morphemes."
    (let [[symbols tags names] (.spell-words self.lines words self.symbol-table.names)
          morpheme-ids (.tolist (get-morpheme-ids tags))]
      (.strip (.join "" (gfor [symbol previous-id morpheme-id]
                                (zip (.tolist symbols) [0 #* morpheme-ids] morpheme-ids
                                     :strict False)
                              (+ (* "+" (!= previous-id morpheme-id))
                                 (if (= symbol EDGE)
                                     " "
                                     (.lstrip (get names symbol) BACKSPACE))))))))

  (defn #^ (get tuple #(str ...)) list-segment-names [self #^ Words words]
    "Return the name of each segment in `words`, a stage of a single entry."
    (tuple (gfor segment-id (cut words.segments 1 -1) (get self.symbol-table.names segment-id))))

  (defn #^ (get list Event) list-changes [self]
    "Return the changes to a single entry, sorted by pass and then by column."
    (let [names self.symbol-table.names]
      (sorted (sfor [pass-number requests] (enumerate self.passes 1)
                    [rule _ positions] requests
                    [old new column] (zip positions.old positions.new (.tolist positions.columns)
                                          :strict True)
                    (Event pass-number rule.level rule.name (get names old) (get names new) column))
              :key (fn [change] #(change.number change.column change.rule))))))

(defn #^ str format-entry-error [#^ str entry #^ str cause]
  (let [excerpt (.join "" (filter str.isprintable (cut entry MAX-QUOTED-LENGTH)))]
    f"In {excerpt}{(* "..." (> (len entry) MAX-QUOTED-LENGTH))}, {cause}"))
