(require touretzky [deflanguage])

(deflanguage tunica
  (fronting :m-p  a -> ɛ / i ʔ _)
  (rounding :m-p  a -> ɔ / {u o} ʔ _)
  (syncope  :m-p  [V -stress] -> ∅ / _ ʔ))
