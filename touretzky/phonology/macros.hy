"The deflanguage macro."

(import touretzky.syntax.macros [expand-definition])

(defmacro deflanguage [name #* clauses]
  "Define `name` as a language, with rules like (voicing :f C -> [+voice] / V _ V).

  A rule is (NAME [LEVEL] TARGET -> CHANGE [/ LEFT _ RIGHT, ...] [except LEFT _ RIGHT] OPTION...).
  A level is :m-p, :p, :p-f or :f, and an option is :on TIER, :iterate, :right-to-left or :optional.
  The other `clauses` are a docstring, (:tier NAME ELEMENT),
  (:class NAME ELEMENT), (:segment NAME BASE [FEATURES]), (:inventory SEGMENT...),
  (:spelling americanist), (:feature NAME ELEMENT), (:features \"chart.csv\"), and for syllables
  (:onset PATTERN), (:nucleus PATTERN), (:coda PATTERN) and (:moras ELEMENT)."
  (expand-definition 'touretzky.phonology.api 'read-language name clauses
                     '{"_source" (. (hy.I.inspect.currentframe) f-code co-filename)}))
