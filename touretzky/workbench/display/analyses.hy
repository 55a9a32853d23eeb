"Format interactions and orderings as tables, and a level placement as a deflanguage form."

(import re
        collections.abc [Iterator Sequence]
        itertools [zip-longest]
        touretzky.common.printing [format-count]
        touretzky.common.tables [Cells Table]
        touretzky.common.text-columns [format-columns]
        touretzky.syntax.tokens [format-element]
        touretzky.phonology.grammar.language [Language]
        touretzky.manymaps.display.derivations [list-ordered-steps]
        touretzky.manymaps.results [Derivation])

(setv MAX-LISTED-WORDS 10
      WordFailure (get tuple #(str str str))  ; an entry, its expected form and its actual form
      Counterexample (get tuple #((get list str) str)))  ; an order of rule names, and a witness

(defn #^ Table tabulate-interactions [#^ (get Sequence Cells) rows]
  "Return a table of `rows`, each a rule name, a relation, another rule name and a witness."
  (Table (or rows ["No rule affects another in these words."])
         ["rule" "relation" "other" "witness"]
         (fn [cells] [#* (cut cells 3) f"in {(get cells 3)}"])))

(defn #^ Table tabulate-orderings [#^ (get Sequence (| Cells str Table)) rows]
  "Return a table of `rows`, in which each row of cells is displayed as a sentence."
  (Table rows ["before" "after" "relation" "witness"]
         (fn [cells] (.format "{} before {}: {}, in {}" #* cells))))

(defn #^ Table tabulate-derivation-pair
  [#^ Derivation correct #^ Derivation incorrect #^ (get set str) required-names]
  "Return the `correct` and `incorrect` derivations as adjacent columns.

  Omit the rules that fire in neither, unless they are in `required-names`."
  (let [correct-steps (list-ordered-steps correct)
        incorrect-steps (if incorrect.error [["" incorrect.error]] (list-ordered-steps incorrect))
        visible-names (| required-names
                         (sfor [name form] (+ correct-steps incorrect-steps)
                               :if (!= form " -")
                               name))
        [left right] (gfor steps [correct-steps incorrect-steps]
                           (lfor step steps :if (in (get step 0) visible-names) step))]
    (Table (lfor [[left-name left-form] [right-name right-form]]
                   (zip-longest left right :fillvalue ["" ""])
                 [left-name left-form f"  {right-name}"
                  (if (.startswith right-form "[") f"*{right-form}" right-form)]))))

(defn #^ (get Iterator str) format-ordering-notes
  [* #^ int ordering-count #^ (get list (get tuple #(str str))) implied #^ bool exact
   #^ (| Counterexample None) counterexample #^ (get list str) exceptions
   #^ (| (get list str) None) corrected-order]
  "Yield the summary lines of an orderings table.

  `corrected-order` is None if the listed order is valid.  See `Orderings` for the rest."
  (when implied
    (yield f"It follows that {(.join ", " (gfor pair implied (.join " before " pair)))}."))
  (yield (cond (not exact)
                 (+ "With over eight rules, only orders near the listed one were tried: "
                    "a distant one might do without some ordering.")
               counterexample
                 (+ (if ordering-count
                        "These are not enough"
                        "No one pair is ordered, yet order matters")
                    f": {(.join ", " (get counterexample 0))} fails on {(get counterexample 1)}.")
               ordering-count "Any order that has these gives every form."
               True "These words need no rule to precede another."))
  (when exceptions
    (yield (+ f"That leaves out {(format-count (len exceptions) "form")} that the rules miss: "
              (.join ", " (cut exceptions MAX-LISTED-WORDS))
              (if (cut exceptions MAX-LISTED-WORDS None) " and others." "."))))
  (when corrected-order
    (yield f"The listed order fails. One that works is {(.join ", " corrected-order)}.")))

(defn #^ (get Iterator str) format-placement-notes
  [#^ int word-count #^ (get list WordFailure) failures #^ (get list str) timing-dependent-words
   #^ bool exhaustive]
  "Yield the lines that summarize a placement's `failures` and `timing-dependent-words`."
  (let [count-text (format-count word-count "word")]
    (cond
      (not failures) (yield f"These levels give the ordered rules' forms for {count-text}.")
      exhaustive (yield "There is no placement that gives the ordered rules' forms.")
      True (yield "No placement was found, but with so many rules not all were tried."))
    (when failures
      (yield f"The closest found misses {(len failures) :,} of {count-text}:")
      (yield :from (gfor [word expected actual] (cut failures MAX-LISTED-WORDS)
                         f"  /{word}/ should be [{expected}], but is [{actual}]")))
    (when (and timing-dependent-words (not failures))
      (yield "They depend on which of two environments ends first,")
      (yield (+ f"as in /{(get timing-dependent-words 0)}/. "
                (if exhaustive
                    "So does every placement that works."
                    "None was found that does not."))))))

(defn #^ str format-language-source [#^ Language language #^ str docstring]
  "Return the source of a deflanguage form that defines `language` with `docstring`."
  (let [rule-source (format-columns
                      (gfor rule language.rules
                            :setv parsed rule.parsed
                            :setv level (if parsed.level [f":{parsed.level}"] [])
                            [f"({(format-element parsed.name)}" #* level f" {parsed})"]))
        escaped-docstring (re.sub r"[\"\\]" r"\\\g<0>" docstring)]
    (+ (.join "\n  " [f"(deflanguage {language.name}" f"\"{escaped-docstring}\""
                      #* language.declarations #* (.splitlines rule-source)])
       ")")))
