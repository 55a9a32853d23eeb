"The defrules macro."

(import touretzky.syntax.macros [expand-definition])

(defmacro defrules [name #* rules]
  "Define `name` as `rules` over the symbols A to F, each written like (R1 C --> E / _ D).

  (:groups 3 4) among them gives twelve symbols, from one group of three features and one of four.
  (:alphabet p t k a i) gives real phonemes, and then rules are written as in deflanguage."
  (expand-definition 'touretzky.chunker.rules.rule-reader 'read-rules name rules '{}))
