(require touretzky.phonology.macros [deflanguage]
         touretzky.syntax.macros :readers [word-edges]) #word-edges

(deflanguage yawelmani
  "Yawelmani, after Odden and Halle and Clements (1983): /ʔuːt+hin/ is [ʔothun].

  Harmony reads P, where uː is still high.  Lowering and shortening read the settled P at once, so
  neither hides the other's environment.  The rules are a model-made statement of the classical
  abstract analysis, and their levels are model-made too."
  (:tier vowels V)
  (vowel-deletion :m-p  V -> ∅ / V + _)
  (epenthesis     :m-p  ∅ -> i / C _ C C)
  (high-harmony   :p    i -> u / {u uː} _ :on vowels)
  (low-harmony    :p    a -> o / {o oː} _ :on vowels)
  (lowering       :p-f  [V +long] -> [-high])
  (shortening     :p-f  V -> [-long] / _ C {C #}))
