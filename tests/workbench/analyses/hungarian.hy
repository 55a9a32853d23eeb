(require touretzky [deflanguage])

(deflanguage hungarian
  (:tier vowels V)
  (harmony :p  {a oː} -> {e øː} / [+front] _ :on vowels)
  (voicing :p  [-sonorant] -> [αvoice] / _ [-sonorant αvoice]))
