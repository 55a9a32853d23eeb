(require touretzky.phonology.macros [deflanguage]
         touretzky.syntax.macros :readers [word-edges]) #word-edges

(deflanguage icelandic
  "Icelandic u-umlaut and syncope: /baɡɡ+ul+i/ is bøɡɡli, and /hamar+um/ is hømrum.

  No one order of the rules gives both: the first needs umlaut before syncope, the second after.
  Here both read P, and each fires when its environment is complete.  The u that F inserts causes
  no umlaut.  Forms are spellings, with ø for ö; rules and underlying forms are model-made."
  (:tier vowels V)
  (umlaut         :p  a -> ø / _ u :on vowels)
  (syncope        :p  V -> ∅ / V C0 _ {l r n} + V)
  (glide-deletion :p  {j v} -> ∅ / C _ {C #})
  (epenthesis     :f  ∅ -> u / C _ r #))
