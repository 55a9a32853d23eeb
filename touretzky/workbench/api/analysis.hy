"Public functions that analyze ordered rules and assign them to Lakoff's levels."

(import touretzky.common.errors [fail]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.manymaps.arguments [LanguageSource reject-optional-rules resolve-config]
        touretzky.manymaps.batch [DerivationConfig]
        touretzky.workbench.evaluation-sets [WordSource derive-evaluation-set load-evaluation-set]
        touretzky.workbench.interactions [Interactions find-interactions]
        touretzky.workbench.level-placement [Placement find-placement]
        touretzky.workbench.orderings [Orderings find-orderings]
        touretzky.workbench.word-lists.headers [Column ColumnSelection])

(setv MAX-RULES 100)

(defn #^ Interactions interactions
  [#^ LanguageSource language #^ WordSource words * #^ Column [column None]]
  "List which ordered rules of `language` feed, bleed, counterfeed and counterbleed which.

  `words` is a list or a file name, and `column` is the name or number of the file's word column.
  Each result has a .rule, .relation, .other and .witness."
  (find-interactions (derive-evaluation-set (resolve-ordered-config language "interactions")
                                            words column)))

(defn #^ Orderings orderings [#^ LanguageSource language #^ WordSource words *
                              #^ Column [column None] #^ Column [surface-column None]]
  "List which rules of `language` must precede which to derive `words`, with a witness for each.

  `words` is a list or a file name; `column` and `surface-column` are as for check.  The expected
  forms are the table's, or else the output of the listed order.  Each result has a .before, .after,
  .relation and .witness, and its .right and .wrong derivations.  The list is .exact for up to
  eight rules, and .implied has the pairs that follow by transitivity."
  (find-orderings (load-evaluation-set (resolve-ordered-config language "orderings") words
                                       (ColumnSelection column surface-column))))

(defn #^ Placement place-levels
  [#^ LanguageSource language #^ WordSource words * #^ Column [column None]]
  "Find levels at which the rules of `language` derive the same forms for `words` as in order.

  `words` is a list or a file name, and `column` is the name or number of the file's word column.
  The result prints as a deflanguage form, and has that .language and its .levels.  If .found is
  False, it is the closest placement, and .failures lists the words that it derives incorrectly."
  (find-placement (derive-evaluation-set (resolve-ordered-config language "place-levels")
                                         words column)))

(defn #^ DerivationConfig resolve-ordered-config [#^ LanguageSource language #^ str function-name]
  "Return the ordered configuration of `language`, which must have 1 to `MAX-RULES` written rules."
  (let [config (resolve-config language :ordered True)
        rules config.language.rules]
    (when (not (<= 1 (len rules) MAX-RULES))
      (fail f"`language` must have 1 to {MAX-RULES} rules; got {(len rules)}."))
    (when (not (all (gfor rule rules (isinstance rule CompiledRule))))
      (fail f"`language` must have only written rules; {config.language.name} has a network."))
    (reject-optional-rules config.language function-name)
    config))
