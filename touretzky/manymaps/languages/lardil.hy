(require touretzky.phonology.macros [deflanguage]
         touretzky.syntax.macros :readers [word-edges]) #word-edges

(deflanguage lardil
  "Lardil nouns, after Odden's Introducing Phonology: /muŋkumuŋku/ is [muŋkumu].

  Apocope and lowering read M, so they never see the vowel that the P rules expose.
  The paper only names the language.  The rules are a model-made statement of the classical
  analysis, and their levels are model-made too.  Dentals are not marked."
  (:class non-apical {[C -coronal] [C +dorsal]})
  (w-insertion         :m-p  ∅ -> w / i _ + u)
  (vowel-deletion      :p    V -> ∅ / V + _)
  (k-insertion         :m-p  ∅ -> k / [+nasal] _ + u)
  (ŋ-deletion          :m-p  ŋ -> ∅ / {[+nasal] k} + _)
  (apocope             :m-p  V -> ∅ / V C0 V C0 _ #)
  (lowering            :m-p  {u i} -> {a e} / _ #)
  (cluster-reduction   :p    C -> ∅ / C _ #)
  (non-apical-deletion :p    non-apical -> ∅ / _ #))
