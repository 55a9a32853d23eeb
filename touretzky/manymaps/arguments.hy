"Validation and conversion of the language and rule-name arguments of public functions."

(import collections.abc [Iterable]
        dataclasses [replace]
        pathlib [Path]
        typing [Protocol]
        touretzky.common.errors [fail suggest-name]
        touretzky.syntax.tokens [ARROWS format-form]
        touretzky.phonology.api [file-name? read-language]
        touretzky.phonology.grammar.language [Language]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.manymaps.array-engine.text.word-annotations [normalize-rule-name]
        touretzky.manymaps.batch [DerivationConfig]
        touretzky.manymaps.catalog [LANGUAGE-NAMES load-language])

(defclass LanguageResult [Protocol]
  "A result that contains a language, such as that of induce or place-levels."

  (defn [property] #^ Language language [self]
    "The resulting language."
    (raise NotImplementedError)))

(setv LanguageSource (| Language LanguageResult str Path)
      RuleNames (| str (get Iterable str) None))

(defn #^ Language resolve-language [#^ object source]
  "Return the language that `source` specifies.

  `source` is a language, a result that has one, a built-in language's name, a file, or rule text."
  (cond
    (isinstance source Language) source
    (isinstance (setx result-language (getattr source "language" None)) Language) result-language
    (not (isinstance source #(str Path)))
      (fail "The first argument must be a language, as in (derive mohawk \"ta\").")
    (and (isinstance source str) (in (.lower source) LANGUAGE-NAMES))
      (load-language (.lower source))
    (or (file-name? source)
        (any (gfor token ["(" "⇒" ":cluster" #* ARROWS] (in token (str source)))))
      (read-language source)
    True (fail f"There is no language {source}."
               (or (* (suggest-name (str source) LANGUAGE-NAMES) (> (len (str source)) 3))
                   (+ " The first argument must be a language, a rule file, a rule with ->, or "
                      f"one of {(.join ", " LANGUAGE-NAMES)}.")))))

(defn #^ DerivationConfig resolve-level-config [#^ object source #^ str function-name]
  "Return a config that derives `source` by levels.  Fail, naming `function-name`, without them."
  (let [language (resolve-language source)]
    (when (and language.rules (not language.has-levels))
      (fail f"{function-name} needs levels, and the rules of {language.name} name none."))
    (reject-optional-rules language function-name)
    (DerivationConfig language False)))

(defn #^ None reject-optional-rules [#^ Language language #^ str function-name]
  "Raise an error if `language` has an optional rule, since `function-name` needs one derivation."
  (for [name language.optional-rule-names]
    (fail f"{function-name} takes no optional rules, and {name} is optional. "
          "Make it obligatory, or remove it.")))

(defn #^ DerivationConfig resolve-config
  [#^ object source #^ bool [ordered False] #^ object [order None] #^ object [without None]]
  "Return a config for `source`, permuting the rules in `order` and omitting those in `without`."
  (let [language (resolve-language source)
        [permuted-rules omitted-rules] (gfor names [order without] (find-rules language names))
        replacements (iter permuted-rules)
        rules (gfor rule language.rules (if (in rule permuted-rules) (next replacements) rule))]
    (DerivationConfig
      (replace language :rules (tuple (gfor rule rules :if (not-in rule omitted-rules) rule)))
      (bool (or ordered permuted-rules (and language.rules (not language.has-levels)))))))

(defn #^ (get list CompiledRule) find-rules [#^ Language language #^ object names]
  "Return the rules of `language` that `names`, a list or text, specifies.

  A name such as Final Devoicing may be written final-devoicing."
  (let [rules-by-name (dfor rule language.rules rule.parsed.name rule)
        rules-by-alias (| (dfor [name rule] (.items rules-by-name)
                                (normalize-rule-name name) rule)
                          rules-by-name)
        name-forms (cond (is names None) []
                         (or (isinstance names str) (not (isinstance names Iterable))) [names]
                         True names)
        requested-names (lfor text (map format-form name-forms)
                              field (map str.strip (.split text ","))
                              name (if (in field rules-by-alias) [field] (.split field))
                              name)]
    (for [name requested-names]
      (when (not-in name rules-by-alias)
        (fail f"{language.name} has no rule {name}.{(suggest-name name rules-by-alias)}"))
      (when (> (sum (gfor alias requested-names
                          (is (.get rules-by-alias alias) (get rules-by-alias name))))
               1)
        (fail f"The rule {name} is named twice.")))
    (lfor name requested-names (get rules-by-alias name))))

(defn #^ str format-entry [#^ object word]
  "Return `word`, which is text or a list of segments, as one line of text."
  (cond (isinstance word str) (.replace (.strip word) "\n" " ")
        (isinstance word Iterable) (.join " " (map format-form word))
        True (fail f"{(hy.repr word)} is not a word, like \"ta+k\" or '(t a + k).")))

(defn #^ bool single-word? [#^ object words]
  (or (isinstance words #(str hy.models.Expression)) (not (isinstance words Iterable))))

(defn #^ (get list str) format-entries [#^ object words]
  "Return a line of text for each of `words`, which is one word or a collection of them."
  (list (map format-entry (if (and (isinstance words Iterable) (not (single-word? words)))
                              words
                              [words]))))
