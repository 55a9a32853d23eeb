"The `Language` class, and its compilation from the clauses of a `deflanguage` form."

(import re
        collections.abc [Callable Iterable]
        dataclasses [dataclass]
        inspect [cleandoc]
        pathlib [Path]
        hy.models [Expression String]
        touretzky.common.errors [attach-source-form check-iterable fail]
        touretzky.common.tables [Table TableResult]
        touretzky.syntax.out-of-scope [explain-unsupported]
        touretzky.syntax.rule-parser [Rule check-names parse-rules]
        touretzky.syntax.text-parser [read-forms]
        touretzky.syntax.tokens [ARROWS declaration? fail-rule format-form tokenize walk-groups]
        touretzky.phonology.grammar.declarations [compile-declarations read-declaration]
        touretzky.phonology.grammar.element-parser [ElementParser]
        touretzky.phonology.grammar.elements [Classes]
        touretzky.phonology.grammar.rule-compiler [compile-rule]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.feature-names [find-features])

(setv LEVEL-HEADINGS {"m-p" "M-P rules read M and write P"
                      "p" "P rules read and write P"
                      "p-f" "P-F rules read P and write F"
                      "f" "F rules read and write F"
                      None "Ordered rules"})

(defclass [(dataclass :frozen True :eq False :repr False)] Language [TableResult]
  "A language: its segments, tiers and rules.

  `rule-names` and `spans-words` determine how entries are parsed, so a copy with fewer rules keeps
  them."
  (#^ str name)
  (#^ str doc)
  (#^ (get tuple #(str ...)) declarations)
  (#^ Chart chart)
  (#^ Classes tiers)
  (#^ tuple rules)
  (setv #^ (get tuple #(str ...)) rule-names #()
        #^ bool spans-words False)

  (defn #^ None __post-init__ [self]
    (object.__setattr__ self "__doc__" (or self.doc Language.__doc__)))

  (defn [property] #^ bool has-levels [self]
    "Whether the rules specify levels. If not, they can only apply in order."
    (any (gfor rule self.rules rule.parsed.level)))

  (defn [property] #^ (get list str) optional-rule-names [self]
    (lfor rule self.rules :if rule.parsed.optional rule.parsed.name))

  (defn #^ list get-level-rules [self #^ (| str None) level]
    "Return the rules assigned to `level`."
    (lfor rule self.rules :if (= rule.parsed.level level) rule))

  (defn #^ Table to-table [self]
    "Return the rules, grouped by the levels that they read and write (the paper's Figure 4)."
    (Table [self.name
            #* (gfor declaration self.declarations f"  {declaration}")
            #* (gfor [level heading] (.items LEVEL-HEADINGS)
                     :setv rules (lfor rule (.get-level-rules self level)
                                       [f"    {rule.parsed.name}" (str rule.parsed)])
                     row (if rules [f"  {heading}" #* rules] [])
                     row)])))

(defn #^ Language compile-language
  [#^ (| str (get Iterable object)) clauses #^ str [name "language"] #^ str [_prefix "rule-"]
   #^ (get Callable #([str] Path)) [_locate Path]]
  "Compile `clauses`: quoted forms, or text with a `deflanguage` form or one rule per line.

  `_prefix` starts the default rule names, and `_locate` maps a chart file's name to its path."
  (check-iterable clauses "the text of a language")
  (let [forms (if (isinstance clauses str) (read-forms clauses) (list clauses))]
    (when (and (= (len forms) 1) (isinstance (get forms 0) Expression)
               (= (cut (get forms 0) 1) '(deflanguage)) (> (len (get forms 0)) 1))
      (return (compile-language (cut (get forms 0) 2 None) (format-form (get forms 0 1))
                                :_locate _locate)))
    (let [has-docstring? (and forms (in (type (get forms 0)) [str String]))
          doc (if has-docstring? (cleandoc (str (get forms 0))) "")
          body (cut forms (bool has-docstring?) None)
          declarations (lfor form body :if (declaration? form) (read-declaration form))
          [chart classes tiers] (compile-declarations declarations _locate)
          rule-forms (lfor form body :if (not (declaration? form)) form)
          rules (parse-rules rule-forms _prefix (ElementParser chart classes) :extensions? True)
          has-levels? (any (gfor rule rules rule.level))]
      (when (and (not rules) (any (gfor arrow ARROWS (in arrow doc))))
        (fail "A string is the language's docstring. Put a rule in brackets: (raising a -> e)."))
      (check-names rules rule-forms)
      (setv chart.tonal (tonal? body chart))
      (let [compiled (tuple (gfor [rule form] (zip rules rule-forms :strict True)
                                  (with [_ (attach-source-form form)
                                         _ (explain-unsupported rule f"Rule {rule.name}: ")]
                                    (check-level rule has-levels?)
                                    (compile-rule rule chart classes tiers))))]
        (Language name doc (tuple (map str declarations)) chart tiers compiled
                  (tuple (gfor rule rules rule.name))
                  (any (gfor rule compiled rule.spans-words)))))))

(defn #^ bool tonal? [#^ list forms #^ Chart chart]
  "Return whether `forms` use the tone feature H or L, so that accents denote tone, not stress."
  (let [matrices (gfor form forms x (walk-groups (tokenize form "")) :if (= x.kind "[]") x)
        names (set (re.findall r"[-+−–αβγδ] ?([A-Za-z]+)" (.join " " (map str matrices))))
        tones (sfor x (& names #{"H" "L"}) :if (not-in (.lower x) chart.custom-features) x)]
    (when (and tones (any (gfor x names (= (find-features x) ["stress"]))))
      (fail "These rules name both tone and stress, but an accent can be only one of them."))
    (bool tones)))

(defn #^ None check-level [#^ Rule rule #^ bool has-levels?]
  "Raise an error if `rule` lacks a level although `has-levels?`, or iterates at :m-p or :p-f."
  (when (and has-levels? (not rule.level))
    (fail-rule rule.name "it names no level, but others do. Add :m-p, :p, :p-f or :f."))
  (when (and (or rule.iterate rule.right-to-left) (in rule.level ["m-p" "p-f"]))
    (fail-rule rule.name f"a :{rule.level} rule fires once, so it cannot :iterate. Use :p or :f.")))
