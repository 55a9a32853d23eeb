(require touretzky [deflanguage])

(deflanguage polish
  (raising   :m-p  o -> u / _ [C +voice -nasal] #)
  (devoicing :m-p  [-sonorant] -> [-voice] / _ #))
