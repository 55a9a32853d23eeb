(require touretzky.phonology.macros [deflanguage])

(deflanguage gidabal
  "Gidabal shortening: long vowels in a row alternate, as in /ɡunuːm+baː+daːŋ+beː/.

  It is slovak's rule, but reading P, so a vowel that it shortens no longer shortens the next.
  The paper only names the language.  The rule and the forms that it was tried on were recalled
  by a model from the textbook example, and were checked against no source."
  (:tier vowels V)
  (shortening :p  V -> [-long] / [V +long] _ :on vowels))
