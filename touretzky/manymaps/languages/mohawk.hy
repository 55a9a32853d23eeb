(require touretzky.phonology.macros [deflanguage]
         touretzky.syntax.macros :readers [word-edges]) #word-edges

(deflanguage mohawk
  "Mohawk, after Halle and Clements (1983): /je+ʌ̃k+hrek+ʔ/ is [jɔ́kreɡeʔ], 'I will push it'.

  The paper gives omission, stress, epenthesis and voicing, and their levels.  It voices any
  consonant; here it is t, k and s, also before w.  That, the other four rules and their levels
  are model-made inferences from twelve of the textbook's forms, and the vowel change rests on
  five.  Two more of its forms, which lose j, or ʔ and r, are not derived."
  (:tier vowels V)
  (:segment y j)  ; the paper spells j as y
  (omission      :m-p  V -> ∅ / _ + V)
  (h-deletion    :m-p  h -> ∅ / _ r)
  (stress        :p    V -> [+stress] / _ V # :on vowels)
  (lengthening   :p    [V +stress] -> [+long] / _ C V)
  (epenthesis    :f    ∅ -> e / C _ ʔ #)
  (kn-epenthesis :f    ∅ -> e / k _ n)
  (vowel-change  :f    {ʌ̃́ ʌ̃́ː} -> {ɔ ɔː} / _ V V :on vowels)
  (voicing       :f    {t k s} -> [+voice] / V _ (? w) V))
