"Rule notation gives the expected surface forms or an error, and unchanged segments round-trip."

(import itertools [permutations]
        unicodedata [normalize]
        pytest
        command-line [run-session]
        touretzky *
        touretzky.phonology.segments.features [matches-pattern? parse-pattern]
        touretzky.phonology.segments.segment [load-ipa-segments])

(defn derive-surfaces [rules words]
  (lfor x (derive rules words) (or x.error x.surface)))

(setv NASAL-ASSIMILATION "(:inventory m n ɲ ŋ t͡ʃ a) ([+nasal] -> [αplace] / _ [C αplace])")

(defn [(pytest.mark.parametrize "rules, words" [
        ;; Commas, and alternatives that are sequences
        #("V -> [-long] / _ {C C, C #}" "taːpa:taːpa taːp:tap taːpta:tapta")
        #("V -> [-long] / _ {C# V}" "taːpa:taːpa taːp:tap taːi:tai")
        #("V -> [-long] / {#C V} _" "taːpaː:tapaː")
        #("a -> e / _ {t#, k}" "at:et ata:ata")
        #("p, t, k → b, d, g" "pataka:badaɡa")
        #("{a, i, u} -> {e, 0, o}" "aitu:eto")
        #("(:inventory {p t, b d}, a) (C -> [+voice])" "pata:bada")
        ;; Names
        #("r: t -> d" "tra:dra")
        #("(r t -> d)" "tra:dra")
        #("pal t -> d\nVel k -> ɡ\nr1 p -> b" "ptk:bdɡ")
        ;; The longest expansion of a stress rule
        #("V -> [+stress] / _ C0 (V C0) #" "patata:patáta pat:pát t:t")
        #("V -> [+stress] / _ C0 (V C0) # :iterate" "patata:patáta pat:pát")
        #("V -> [+stress] / _ C0 (V C0 (V C0)) #" "patataka:patátaka pata:páta")
        #("a -> á / # (C0 V) C0 _" "patata:patáta pat:pát")
        #("V -> [+stress] / [V +stress] (C) C V (C) C _ :iterate" "pátaktatatata:pátaktátatáta")
        #("V -> [+long] / _ C0 (V C0) #" "patata:pataːtaː")
        ;; Stress
        #("á -> a / _ #" "bá:ba")
        #("á -> e" "bá:bé")
        #("{á é} -> {a e}" "báké:bake")
        #("[a +stress] -> a" "bá:ba")
        #("à -> a" "bàbá:babá")
        ;; Diacritics with no phonetic feature
        #("s -> z / _ #" "woś:woś wos:woz")
        #("ś -> ʃ" "ś:ʃ s:s s̀:s̀")
        #("[+stress] -> [+long]" "śá:śáː")
        #("C -> [+voice]" "woś:woź")
        #("[C ?x] -> 0 / _ ?x" "sśa:sśa śśa:śa")
        #("n -> m" "ñan:ñam")
        #("i -> a" "teʲ:teʲ")
        #("C -> [+long]" "bʱaŋ̊:bʱːaŋ̊ː")
        #("bʱ -> b" "bʰa:ba")
        ;; Declared spellings
        #("(:segment ʰt t [+spread-glottis]) (:segment ᵐb b [+nasal]) (a -> e / _ C)"
          "maʰta:meʰta kaᵐba:keᵐba ᵐbaʰt:ᵐbeʰt atʰ:etʰ")
        #("(:segment ⁿd d [+nasal]) (ⁿd -> n / # _)" "ⁿdaⁿda:naⁿda")
        #("(:segment ś ɕ) (ʑ -> [-voice])" "śaʑ:śaś")
        #("(:segment ai a [+front]) (ai -> e)" "tái:té")
        ;; A segment variable copies the matched segment
        #("C -> ?x / _ [C ?x]" "apta:atta d̥a:d̥a d̥apta:d̥atta apd̥at:ad̥d̥at")
        #("(:segment š ʃ) (0 -> ?x / [C ?x] V _ #)" "ʃaša:ʃašaš šaʃa:šaʃaʃ")
        #("(:segment š ʃ) ([C ?x] -> 0 / _ ?x)" "aʃša:aša")
        #("0 -> ə / [C ?x] [C ?y] _ ?x ?y" "ptpt:ptəpt ptp:ptp ktktkt:ktəkətəkt")
        ;; Place of articulation
        #("[+nasal] -> [αplace] / _ [C αplace]" "anʟa:aŋʟa")
        #(NASAL-ASSIMILATION "ant͡ʃa:aɲt͡ʃa anfa:amfa amθa:anθa anqa:aŋqa ankʷa:aŋkʷa")
        #("C -> [-voice] / _ #" "aʕ:aħ")])]
  test-rules-derive-expected-surface-forms [rules words]
  (let [pairs (lfor pair (.split (normalize "NFC" words)) (.split pair ":"))]
    (assert (= (derive-surfaces rules (lfor [word _] pairs word))
               (lfor [_ form] pairs form)))))

(defn [(pytest.mark.parametrize "rules, message" [
          #("a: i -> e" "a: could be this rule's name, or the start of its target")
          #("V: V -> 0" "V: could be")
          #("tʃ a -> e" "tʃ could be")
          #("kw a -> o" "kw could be")
          #("a -> e / _ p, t" "alternatives go in braces: {p t}")
          #("a -> e / _ (p, t) #" "alternatives go in braces")
          #("a -> e / _ {C C #}" "Put commas between the alternatives")
          #("(:class x {s t, s p})" "only the commas separate")
          #("(deflanguage x \"a -> e\")" "Put a rule in brackets")
          #("(:segment y j) (:segment y i)" "conflicts with (:segment y j)")
          #("(:segment ñ nʲ) (:segment nʲ ñ)" "circular segment declaration: ñ -> nʲ -> ñ.")
          #((+ "V -> [+stress] / _ " (* "(V) " 40) "#") "more than 256 rules")])]
  test-ambiguous-notation-raises-error [rules message]
  (with [error-info (pytest.raises TouretzkyError)]
    (read-language rules))
  (assert (in message (str error-info.value))))

(defn test-read-rules-does-not-parse-first-symbol-as-rule-name []
  (with [(pytest.raises TouretzkyError :match "changes one symbol")]
    (read-rules "a c -> e")))

(defn test-alternatives-print-in-parseable-form []
  (assert (in "a -> e / _ {C #, V, C C}"
              (run-session "(deflanguage x (r a -> e / _ {C #, V, C C})) x"))))

(defn [pytest.mark.slow] test-segment-declarations-are-order-independent []
  (for [order (permutations ["(:segment y j)" "(:segment ü y)" "(:segment üü üː)"
                             "(:segment a a [+back])" "(:segment ä a [+nasal])"])]
    (assert (= (derive-surfaces (+ #* order "([V +round] -> i) ([+back] -> u)") ["yüyüüyä"])
               ["jijiju"]))))

(defn test-unmatched-words-are-unchanged []
  (let [words (.split (normalize "NFC" "bʱai på kʰʷa kʷʰa t͡s̪a ŋ̊a ŋ̍ ñeʲ aː̃ tʲʲ ǹ"))]
    (assert (= (derive-surfaces "q -> k" words) words))
    (assert (= (derive-surfaces "q -> k" ["ˈpå" "ˈbʱaːʲ"]) ["ˈpå" "ˈbʱaːʲ"]))))

(defn test-undeclared-preaspiration-is-not-parsed-as-vowel-diacritic []
  (assert (= (derive-surfaces "a -> e" ["maʰta"]) ["meʰte"])))

(defn test-ipa-segments-have-distinct-features []
  (assert (= (len (sfor x (load-ipa-segments) x.base-bits)) (len (load-ipa-segments)))))

(defn test-each-voiced-ipa-obstruent-has-voiceless-counterpart []
  (let [voiced (lfor x (load-ipa-segments)
                     :if (matches-pattern? x.base-bits
                                           (parse-pattern "-sonorant +voice -implosive"))
                     x.base)]
    (assert (<= (set (derive-surfaces "C -> [-voice]" voiced))
                (sfor x (load-ipa-segments) (str x))))))

(defn [(pytest.mark.parametrize "text" [
        "(deflanguage x\n  (a1 t -> d)\n\n  (a2 t -> [+vioce]))"
        "(deflanguage x\n  (a1 t -> d)\n  (a2 k -> g)\n  (a1 p -> b))"
        "(deflanguage x\n  (t -> d)\n  (k -> g)\n  (p -> b / #))"
        "(when True\n  (deflanguage x\n    (a1 t -> d)\n    (:class k @)))"
        "(deflanguage x\n  (a1 t -> d)\n  (a2 k -> g)\n  (a1 t -> d))"
        "(deflanguage x\n  (a1 t -> d)\n  (a2 k -> g)\n  a3 p -> b)"
        "(defn f []\n  (deflanguage x\n    (a1 t -> d)\n    (a2 @ -> d)))\n(f)"
        "1\n2\n3\n(print (+ 1 2)\n5\n6"
        "\n(defrules x\n  (r1 a -> b)\n  (r2 a -> z))"])]
  test-error-in-loaded-file-reports-line-number [text tmp-path]
  (.write-text (/ tmp-path "x.hy") text "utf-8")
  (assert (.endswith (run-session f"(load \"{(.as-posix tmp-path)}/x.hy\")") "x.hy, line 4.\n")))
