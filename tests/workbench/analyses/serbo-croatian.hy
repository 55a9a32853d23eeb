(require touretzky [deflanguage])

(deflanguage serbo-croatian
  (epenthesis   :m-p  ∅ -> a / C _ C #)
  (vocalisation :m-p  l -> o / _ #)
  (devoicing    :p    [-sonorant] -> [-voice] / _ [-sonorant -voice]))
