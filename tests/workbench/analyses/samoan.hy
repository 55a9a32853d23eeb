(require touretzky [deflanguage])

(deflanguage samoan
  (vowel-deletion     :m-p  i -> ∅ / [V +front] + _)
  (consonant-deletion :m-p  C -> ∅ / _ #))
