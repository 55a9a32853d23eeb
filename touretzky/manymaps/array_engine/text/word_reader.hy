"Parsing of input words into the engine's arrays, and the messages for parse errors."

(import re
        collections.abc [Sequence]
        functools [lru-cache partial]
        unicodedata [normalize]
        touretzky.common.errors [describe-characters]
        touretzky.common.files [describe-converted-cell]
        touretzky.syntax.out-of-scope [WORD-PATTERNS describe-unsupported]
        touretzky.phonology.segments.articulation [make-placeless-nasal]
        touretzky.phonology.segments.diacritics [JOINER PREFIX-MARKER STRESS-MARKS TIES
                                                 TONE-LETTERS diacritic?]
        touretzky.manymaps.array-engine.annotations [Annotations]
        touretzky.manymaps.array-engine.limits [MAX-SEGMENT-LENGTH MAX-WORD-LENGTH]
        touretzky.manymaps.array-engine.symbol-table [NULL OPEN-END SymbolTable]
        touretzky.manymaps.array-engine.text.lexer [Lexer ParsedLines]
        touretzky.manymaps.array-engine.text.preprocessing [APOSTROPHES CONTEXTUAL-PUNCTUATION
                                                            SUPERSCRIPT-NASALS VARIANT-SEPARATORS
                                                            ZERO-WIDTH-JOINERS preprocess-lines]
        touretzky.manymaps.array-engine.text.token-types [BLANK DIACRITIC DOT MORPHEME-BOUNDARY
                                                          NEWLINE PUNCTUATION SECONDARY-STRESS
                                                          STRESS TIE TONE UNKNOWN WORD-BREAK]
        touretzky.manymaps.array-engine.text.word-annotations [LOCATED-CHARACTERS MARK-PLACEHOLDER
                                                               ExceptionMarks find-phrase-starts])

(setv CHARACTER-TOKENS
        {"\n" NEWLINE "#" WORD-BREAK "∅" NULL MARK-PLACEHOLDER NULL "." DOT "ˌ" SECONDARY-STRESS
         #** (dict.fromkeys ["ˈ" #* (.values APOSTROPHES)] STRESS)
         #** (dict.fromkeys "+-‐‑–=" MORPHEME-BOUNDARY)
         #** (dict.fromkeys TONE-LETTERS TONE)
         #** (dict.fromkeys ",;!¡¿…|‖‿()⁽⁾\"“”«»—" PUNCTUATION)
         #** (dict.fromkeys [#* ZERO-WIDTH-JOINERS #* (.values CONTEXTUAL-PUNCTUATION)] PUNCTUATION)
         #** (dict.fromkeys (+ TIES JOINER) TIE)}
      STRESS-ACCENTS {STRESS (get STRESS-MARKS "ˈ") SECONDARY-STRESS (get STRESS-MARKS "ˌ")}
      BRACKETS-REGEX (re.compile r"(?<![^\s*])(?:/([^/\n]+)/|\[([^][\n]+)\])(?![^\s,;\ufdd6])")
      UNKNOWN-SYMBOL-REGEX (re.compile r"\S* ?\(?U\+[^()]*\)? is not a segment"))

(defn #^ ParsedLines read-lines
  [#^ SymbolTable symbol-table #^ str lines #^ (| bool None) segmented
   #^ (get Sequence str) [rule-names #()] #^ bool [spans-words? False]]
  "Parse `lines`.  Blanks separate segments if `segmented`; None detects that for each line.

  A word can be marked as an exception to any of `rule-names`.  If `spans-words?` is true, the words
  of an entry form a phrase."
  (let [marks (if (in "[" lines) (ExceptionMarks rule-names) None)
        text (if (or marks (in "/" lines))
                 (.sub BRACKETS-REGEX (fn [match] (or (get match 1) (get match 2)))
                       (if marks (.extract-marks marks lines) lines))
                 lines)
        annotated? (or spans-words? (bool (and marks marks.names-by-mark)))
        parsed (.parse-lines (get-lexer symbol-table) (preprocess-lines symbol-table.chart text)
                             segmented (* LOCATED-CHARACTERS annotated?))]
    (when parsed.errors
      (explain-unknown-symbols parsed.errors (.split text "\n")))
    (when annotated?
      (setv parsed.words.annotations
            (Annotations (if spans-words? (find-phrase-starts parsed) None)
                         (if marks (.compute-exemptions marks parsed) {}))))
    parsed))

(defn #^ None explain-unknown-symbols
  [#^ (get dict #(int (get tuple #(str str)))) errors #^ (get list str) lines]
  "Replace each of `errors` whose unknown symbol has a cause that its one of `lines` shows."
  (for [[index [error-type _]] (.items errors)
        :if (= error-type "unknown")
        :setv line (get lines index)
        :setv message (or (describe-converted-cell line) (describe-unsupported line WORD-PATTERNS))
        :if message]
    (setv (get errors index) #("message" message))))

(defn [(lru-cache 32)] #^ Lexer get-lexer [#^ SymbolTable symbol-table]
  "Return the lexer whose segment tokens are the IDs in `symbol-table`."
  (Lexer symbol-table
         (partial tokenize-character symbol-table)
         ((lru-cache 4096) (partial tokenize-segment symbol-table))
         (partial set-accent symbol-table)))

(defn #^ int tokenize-character [#^ SymbolTable symbol-table #^ str character]
  "Return the token for `character`.  A declared segment takes priority over a prosodic mark."
  (cond (and (in character CHARACTER-TOKENS) (not (.read symbol-table.chart character)))
          (get CHARACTER-TOKENS character)
        (.isspace character) BLANK
        (and (diacritic? character) (not (.read symbol-table.chart character))) DIACRITIC
        True (tokenize-segment symbol-table character)))

(defn #^ int tokenize-segment [#^ SymbolTable symbol-table #^ str spelling]
  "Return the ID of the segment with `spelling`, or UNKNOWN.

  `spelling` may be a word-initial capital, an isolated superscript nasal or an undeclared N."
  (let [chart symbol-table.chart
        base-spelling (if (in (cut spelling 1 None) (list SUPERSCRIPT-NASALS))
                          (normalize "NFKD" spelling)
                          (.lower spelling))
        base-segment (and (.startswith spelling PREFIX-MARKER) (.read chart base-spelling))
        segment (or (.read chart spelling)
                    (and base-segment (.respell base-segment spelling))
                    (and (= spelling "N") (setx nasal (.read chart "n"))
                         (make-placeless-nasal nasal)))]
    (if segment (.intern-segment symbol-table segment) UNKNOWN)))

(defn #^ int set-accent
  [#^ SymbolTable symbol-table #^ int stress-token #^ bool stressed? #^ int segment-id]
  "Return `segment-id` with the accent for `stress-token` added if `stressed?`, or else removed.

  Return NULL if the segment is not a vowel, or has no such accent to remove."
  (let [segment (get symbol-table.segments segment-id)
        accent (get STRESS-ACCENTS stress-token)]
    (cond (not (and (> segment-id OPEN-END) segment.syllabic
                    (or stressed? (in accent segment.marks))))
            NULL
          symbol-table.chart.tonal segment-id
          stressed? (.intern-segment symbol-table (.add-diacritics segment accent))
          True (.intern-segment symbol-table
                                (.replace-diacritics segment (- segment.marks #{accent}))))))

(defn #^ str format-parse-error [#^ str error-type #^ str invalid-text]
  "Return the message for a parse error of `error-type` at `invalid-text`."
  (let [text (normalize "NFC" (.replace (.replace invalid-text JOINER "") PREFIX-MARKER ""))]
    (match error-type
      "message" invalid-text
      "unknown" :if (>= (len invalid-text) MAX-SEGMENT-LENGTH)
        (+ "a segment is too long: with its diacritics, it must have fewer than "
           f"{MAX-SEGMENT-LENGTH} code points.")
      "unknown" (+ f"{(describe-characters text :include-ascii True)} is not a segment. "
                   (cond (in text VARIANT-SEPARATORS)
                           (+ "Between variants, put a space on each side (ja ~ jo); "
                              "for a nasal vowel write ã, and for a morpheme boundary +.")
                         (= text "[") "To mark a word that a rule skips, write ata[-RULE]."
                         (.isprintable text)
                           f"To add it, declare (:segment {text} BASE [FEATURES])."
                         True "Delete it."))
      "unspaced" f"{text} is not one segment. Put spaces between its segments, or declare it."
      "ambiguous" (+ f"the spaces might separate segments or words, since {text} is not one "
                     "segment. Put spaces between its segments, or declare it; or put # between "
                     "the words.")
      _ f"there are more than {MAX-WORD-LENGTH :,} segments.")))

(defn #^ (| str None) find-unknown-symbol [#^ (| str None) error]
  "Return the part of the message `error` that reports an unknown symbol, or None."
  (let [match (.search UNKNOWN-SYMBOL-REGEX (or error ""))]
    (if match (get match 0) None)))
