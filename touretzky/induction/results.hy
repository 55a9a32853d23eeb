"The result of induce: an induced language, its scores, and its display as a deflanguage form."

(import collections.abc [Iterator]
        dataclasses [dataclass replace]
        functools [cached-property]
        typing [NamedTuple]
        touretzky.common.arrays [split-blocks]
        touretzky.common.printing [format-count]
        touretzky.phonology.grammar.language [Language]
        touretzky.manymaps.batch [DerivationConfig]
        touretzky.manymaps.results [ENTRY-BLOCK-SIZE]
        touretzky.workbench.checking [find-mismatches]
        touretzky.workbench.display.analyses [MAX-LISTED-WORDS format-language-source]
        touretzky.induction.corpus [Pair]
        touretzky.induction.grammar-search [splice])

(setv MAX-ABLATION-PAIRS 300  ; for which each rule's support is computed
      MAX-LOW-SUPPORT 2)  ; forms

(defclass Mismatch [NamedTuple]
  "An `underlying` form whose `derived` form differs from its expected `surface` form."
  (#^ str underlying)
  (#^ str surface)
  (#^ str derived))

(defclass LanguageScore [NamedTuple]
  "The count of correctly `derived` pairs, the `total` count, and the `exceptions`."
  (#^ int derived)
  (#^ int total)
  (#^ (get list Mismatch) exceptions))

(defclass [(dataclass :frozen True :repr False)] InductionResult []
  "An induced `language`, with its scores on the training `pairs` and on any `held-out` pairs."
  (#^ Language language)
  (#^ (get list Pair) pairs)
  (#^ int derived)
  (#^ int total)
  (#^ (get list Mismatch) exceptions)
  (#^ (| LanguageScore None) held-out)
  (#^ bool interrupted)

  (defn [cached-property] #^ (get dict #(str (get list str))) doubtful [self]
    "Map the name of each rule that at most `MAX-LOW-SUPPORT` forms require to those forms."
    (dfor [index rule] (enumerate self.language.rules)
          :if (<= self.total MAX-ABLATION-PAIRS)
          :setv ablated (replace self.language :rules (splice self.language.rules index 1))
          :setv support (- (get-exception-forms (score-language ablated self.pairs))
                           (get-exception-forms self))
          :if (<= 1 (len support) MAX-LOW-SUPPORT)
          rule.parsed.name (sorted support)))

  (defn #^ str __repr__ [self]
    (format-language-source self.language (.join "\n  " (format-summary-lines self)))))

(defn #^ (get set str) get-exception-forms [#^ (| LanguageScore InductionResult) result]
  (sfor mismatch result.exceptions mismatch.underlying))

(defn #^ (get Iterator str) format-summary-lines [#^ InductionResult result #^ str [noun "pair"]]
  "Yield the lines that report the scores, exceptions and warnings of `result`."
  (let [unlisted-count (- (len result.exceptions) MAX-LISTED-WORDS)]
    (when result.interrupted
      (yield "The search was interrupted, and this was the best so far."))
    (yield f"These rules derive {result.derived :,} of {(format-count result.total noun)}.")
    (when (setx test-score result.held-out)
      (yield (+ f"Of {test-score.total :,} that were held out, they derive {test-score.derived :,} "
                f"({(/ test-score.derived test-score.total) :.1%}).")))
    (when result.exceptions
      (yield "Exceptions:"))
    (yield :from (gfor [underlying surface derived] (cut result.exceptions MAX-LISTED-WORDS)
                       f"  /{underlying}/ should be [{surface}], but is [{derived}]"))
    (when (> unlisted-count 0)
      (yield f"  and {unlisted-count :,} more"))
    (yield :from (gfor [name forms] (.items result.doubtful)
                       f"The rule {name} rests only on /{(.join "/ and /" forms)}/."))
    (let [text (.join "" (gfor pair result.pairs form pair form))]
      (when (and (in "?" text) (.isascii text))
        (yield "? was read as ʔ. If it stands for lost letters, save the table as CSV UTF-8.")))))

(defn #^ LanguageScore score-language [#^ Language language #^ (get list Pair) pairs]
  "Score `language` on `pairs`, by the same criterion as check."
  (let [identity-config (DerivationConfig (replace language :rules #()) True)
        mismatches (lfor block (split-blocks pairs ENTRY-BLOCK-SIZE)
                         :setv [underlying surface] (zip #* block :strict True)
                         :setv batch (.derive-batch (DerivationConfig language True) underlying)
                         :setv indexes (find-mismatches (.derive-batch identity-config surface)
                                                        batch)
                         :setv derived (.list-surfaces batch True)
                         index (| indexes (set batch.error-causes))
                         (Mismatch (get underlying index) (get surface index) (get derived index)))]
    (LanguageScore (- (len pairs) (len mismatches)) (len pairs) (sorted mismatches))))
