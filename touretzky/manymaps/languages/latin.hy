(require touretzky.phonology.macros [deflanguage]
         touretzky.syntax.macros :readers [word-edges]) #word-edges

(deflanguage latin
  "Latin stress: on the last syllable but one if that is heavy, and otherwise on the one before.

  It goes beyond the report, to the syllables of its sequel (Touretzky and Wheeler 1990).  A stop
  and a liquid make one onset, so the middle syllable of /tenebrae/ is light.  This statement of
  the school rule is model-made, and leaves out enclitics and words that have lost a syllable."
  (:onset {C, [-sonorant -continuant] L, f L, # C0})
  (:nucleus {V, a e, a u, o e})
  (stress :m-p  V -> [+stress] / _ (? (? [-heavy]) V) # :on syllables))
