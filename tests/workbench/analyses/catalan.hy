(require touretzky [deflanguage])

(deflanguage catalan
  (elision        :m-p  V -> ∅ / V C0 _ + V)
  (n-r-deletion   :m-p  {n r} -> ∅ / V _ #)
  (t-deletion     :m-p  {t d} -> ∅ / {l r n} _ #)
  (k-deletion     :m-p  k -> ∅ / ŋ _ #)
  (devoicing      :p    [-sonorant] -> [-voice] / _ #)
  (spirantisation :p-f  {b d ɡ d͡ʒ} -> {β ð ɣ ʒ} / {V r l} _ {V l}))
