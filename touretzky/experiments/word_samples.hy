"Random words for the experiments on the many-maps network."

(import random [Random])

(defn #^ (get list str) generate-words
  [#^ int seed #^ int count #^ str consonants #^ str vowels]
  "Return `count` words of three morphemes, from the blank-separated `consonants` and `vowels`."
  (let [rng (Random seed)
        segments {"C" (.split consonants) "V" (.split vowels)}]
    (lfor _ (range count)
          (.join "+" (gfor shape (.choices rng ["CV" "CVC" "VC" "CCV" "C"] :k 3)
                           (.join "" (gfor kind shape (.choice rng (get segments kind)))))))))
