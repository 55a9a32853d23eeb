(require touretzky.phonology.macros [deflanguage])

(deflanguage slovak
  "Slovak's rhythmic law: long-long-long becomes long-short-short, as in /t͡ʃiːt+aːv+aː+m/.

  The rule reads M, so a vowel that it shortens still shortens the next.  Compare gidabal.
  The paper only names the language.  This statement of the law and the underlying forms are
  model-made, and leave out diphthongs, long liquids and the morphological exceptions."
  (:tier vowels V)
  (shortening :m-p  V -> [-long] / [V +long] _ :on vowels))
