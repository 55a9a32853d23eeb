(require touretzky.phonology.macros [deflanguage]
         touretzky.syntax.macros :readers [word-edges]) #word-edges

(deflanguage jita
  "Jita infinitives, after Odden's Introducing Phonology: /oku+lúm+ir+a/ is [okulumíra].

  A high tone moves one vowel to the right, but not onto the last.  It goes beyond the report,
  which only suggests a map for such Bantu rules.  The rule is a model-made statement of the
  textbook analysis, tried on words that have one high tone or none."
  (:tier vowels V)
  (shift :m-p  [+H] V -> [-H] [+H] / _ V :on vowels))
