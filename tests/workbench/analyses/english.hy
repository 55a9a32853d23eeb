(require touretzky [deflanguage])

(deflanguage english
  (past      :m-p  ∅ -> ə / {t d} _ d #)
  (plural    :m-p  ∅ -> ə / [+strident] _ z #)
  (devoicing :p    [-sonorant] -> [-voice] / [-voice] _ #))
