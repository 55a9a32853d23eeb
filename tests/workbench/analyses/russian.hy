(require touretzky [deflanguage])

(deflanguage russian
  (devoicing :m-p  [-sonorant] -> [-voice] / _ #))
