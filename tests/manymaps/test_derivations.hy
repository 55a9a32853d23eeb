"End-to-end tests of the second paper.  The example words are from the languages' cited sources."

(import subprocess
        sys
        unicodedata [normalize]
        pytest
        command-line [run-session]
        touretzky *)
(require touretzky *)

(defn derive-surface [language word #** options]
  (. (derive language word #** options) surface))

(defn get-derivation-error [rules [word "ta"]]
  (with [exception-info (pytest.raises TouretzkyError)]
    (derive rules word))
  (str exception-info.value))

(defn [(pytest.mark.parametrize "ordered" [False True])
       (pytest.mark.parametrize "language, word, expected" [
         #(mohawk "je+ʌ̃k+hrek+ʔ" "jɔ́kreɡeʔ")
         #(mohawk "ye+ʌ̃k+hrek+?" "jɔ́kreɡeʔ")
         #(slovak "t͡ʃiːt+aːv+aː+m" "t͡ʃiːtavam")
         #(gidabal "ɡunuːm+baː+daːŋ+beː" "ɡunuːmbadaːŋbe")
         #(lardil "muŋkumuŋku" "muŋkumu")
         #(lardil "papi" "pape")])]
  test-built-in-language-derives-expected-surface [language word expected ordered]
  (assert (= (derive-surface language word :ordered ordered) expected)))

(defn test-derivation-exposes-levels-and-changes []
  (setv derivation (derive mohawk '(j e + ʌ̃ k + h r e k + ʔ)))
  (assert (= (lfor level [derivation.m derivation.p derivation.f] (.join " " level))
             ["j e ʌ̃ k h r e k ʔ" "j ʌ̃́ k r e k ʔ" "j ɔ́ k r e ɡ e ʔ"]))
  (assert (= derivation.fired
             #("omission" "h-deletion" "stress" "epenthesis" "vowel-change" "voicing")))
  (assert (= (cut (get derivation.changes -1) 5) #(4 "f" "voicing" "k" "ɡ"))))

(defn test-order-permutes-rules-and-without-omits-them []
  (assert (= (derive-surface mohawk "je+ʌ̃k+hrek+ʔ" :order '(epenthesis stress)) "jʌ̃kréɡeʔ"))
  (assert (= (derive-surface mohawk "je+ʌ̃k+hrek+ʔ" :without 'epenthesis) "jʌ̃́krekʔ")))

(setv PAPER-NOTATION-PROGRAM
  "(deflanguage printed
     (Omission: V → ∅ / _ + V)
     (Stress: V → [+stress] / _ C₀ V C₀ #)
     (Epenthesis: ∅ → e / C _ ? #)
     (Voicing: C → [+voice] / V _ V))
   (print (. (derive printed \"je+ʌ̃k+hrek+ʔ\") surface))")

(defn test-paper-notation-is-accepted-verbatim [tmp-path]
  (setv file (/ tmp-path "printed.hy"))
  (.write-text file PAPER-NOTATION-PROGRAM "utf-8")
  (assert (= (run-session PAPER-NOTATION-PROGRAM) (run-session f"(load \"{(.as-posix file)}\")")
             "jʌ̃́khreɡeʔ\n"))
  (setv preamble "(import touretzky *) (require touretzky * :readers *) #word-edges ")
  (.write-text file (+ preamble PAPER-NOTATION-PROGRAM) "utf-8")
  (assert (= (subprocess.check-output [sys.executable "-Xutf8" "-m" "hy" file] :encoding "utf-8")
             "jʌ̃́khreɡeʔ\n")))

(defn [(pytest.mark.parametrize "rules, words" [
        #("t -> d / a _ a" "atata:adada")
        #("r :p t -> d / a _ a" "atata:adada")
        #("r :m-p 0 -> e / # _ s\nq :m-p 0 -> i / C _ #" "stat:estati")
        #("r :p 0 -> e / \"#\" _ s\nq :f 0 -> i / C _ #" "stat:estati")
        #("r :m-p 0 -> e / k _ t\nq :m-p k -> 0 / _ t" "akta:aeta")
        #("r :m-p 0 -> e / k _ t\nq :m-p t -> 0 / k _" "akta:akea")
        #("r :m-p 0 -> e / k _ t\nq :m-p {k t} -> [+voice]" "akta:aɡeda")
        #("r :m-p 0 -> e / k _ t\nq :p e -> i\nz :f i -> 0 / _ t #" "kta:kita kt:kt")
        #("r :m-p V -> [+long]\nq :m-p V -> [+high]" "te:tiː")
        ;; Canadian raising, which flapping counterbleeds.
        #("raising :m-p a -> ʌ / _ {ɪ ʊ} [-voice]\nflapping :p-f {t d} -> ɾ / V _ [V -stress]"
          "ɹáɪtəɹ:ɹʌ́ɪɾəɹ ɹáɪdəɹ:ɹáɪɾəɹ ɹáɪt:ɹʌ́ɪt")
        ;; Korean nasalisation.
        #("[-continuant -sonorant] -> [+nasal] / _ [+nasal]"
          "kukmul:kuŋmul pat+nɨn:pannɨn apʰ+ni:amni")
        #("n -> [αplace] / _ [C αplace]"
          "inpa:impa inka:iŋka inta:inta infa:iɱfa inha:inha inθa:in̪θa")
        #("[C ?x] -> 0 / _ ?x" "atta:ata atka:atka attta:ata taa:taa")
        #("0 -> ?x / [V ?x] C _ C" "ákti:ákati ukta:ukuta")
        #("[-sonorant] -> [αvoice] / _ [-sonorant αvoice] :iterate" "azdka:astka aspda:azbda")
        #("V -> [-αhigh] / [V αhigh] C _" "ite:ite iti:ite")
        #("{b d ɡ} -> [+continuant] / V _ V" "abadaɡa:aβaðaɣa")
        #("i -> [+round]" "ti:ty")
        #("a -> [+nasal] / _ n" "an:ãn")
        #("C -> [+voice] / V _ V" "aʔata:aʔada")
        #("V -> [+high]" "téː:tíː")
        #("a -> e" "tátaː:tétaː")
        #("k' -> k / _ a" "k'a:ka kʼi:kʼi")
        #("{p, t} -> [+voice] / V_#" "ap:ab")
        #("V -> [+stress] / # (* C0 V C0 V) C0 _" "tatatatata:tátatátatá")
        #("t -> s / _ (C) + i" "at+i:asi atk+i:aski ati:ati")
        #("(:inventory i y ɯ u e ø a o) (V -> [-back] / [+front] C0 _)" "ipɯn:ipin")
        #("(:segment ts t͡s) (d -> t / _ s) (ts -> t͡ʃ)" "adsatsa:atsat͡ʃa")
        #("(:inventory a e i) ; (\nV -> [+high] / _ #" "ate:ati")
        #("[+nasal] -> [αplace] / _ [-sonorant αplace]" "amʃ:an̠ʃ aŋt͡ʃ:an̠t͡ʃ")
        #("C -> [+nasal]" "t͡ʃa:n̠a")
        #("C -> [+high -back] / _ i" "ti:tʲi")
        #("(:inventory p t k s t͡ʃ) (k -> [+coronal -anterior])" "ki:t͡ʃi")
        #("t -> d / a _ a" "at+∅+a:ada")
        #("(:segment š ʃ) (ʒ -> [-voice])" "šaʒ:šaš")])]
  test-textbook-rule-derives-expected-surface [rules words]
  (for [pair (.split words)]
    (let [[word expected] (.split pair ":")]
      (assert (= (derive-surface rules word) (normalize "NFC" expected))))))

(defn [(pytest.mark.parametrize "rules, word, cause" [
        #("r :p 0 -> a / a _" "ta" "In ta, r finds no free slot")
        #("r :p a -> e\nq :p e -> a" "ta"
          "In ta, the rules cycle: q and r would fire indefinitely.")
        #("r :f {a e} -> {e a}" "ta" "In ta, the rules cycle: r would fire indefinitely.")
        #("r :p t -> d\nq :p t -> s" "ta"
          "In ta, q and r conflict: t cannot become d and s at once.")
        #("r :m-p t -> [+voice]\nq :m-p C -> [-voice]" "ta"
          "q and r conflict: they give t opposite values of voice")
        #("r :m-p 0 -> e / t _\nq :m-p 0 -> i / _ a" "ta" "q and r conflict: there is no free slot")
        #("r :m-p 0 -> e / t _ a\nq :f 0 -> i / e _ a" "ta" "q finds no free slot")
        #("r: a -> [+lateral]" "ta"
          "In ta, r cannot apply: a with [+lateral] has no spelling. The nearest are")
        #("r: a -> [-low]" "ta" "could be")
        #("(:inventory t a) (r t -> [+voice])" "ta" "is not in the inventory")
        #("(:inventory p m a) (r p -> [+voice])" "pa" "is not in the inventory")
        #("(:inventory p h a) (r p -> [+spread-glottis])" "pa" "is not in the inventory")
        #("(:inventory t ɡ a) (r t -> [+voice])" "ta" "is not in the inventory")
        #("r: a -> [+round]" "ta" "has no spelling")
        #("r: t -> d" "t%a" "In t%a, % (U+0025 PERCENT SIGN) is not a segment.")
        #("r: t -> d" (* "ta" 501) "more than 1,000 segments")
        #("r: t -> d" (+ "ta" (* "\u0303" 15)) "fewer than 16 code points")
        #("r: t -> d" "" "The word is empty")])]
  test-failed-derivation-reports-cause [rules word cause]
  (assert (in cause (get-derivation-error rules word))))

(defn [(pytest.mark.parametrize "rules, cause" [
        #("r: t -> [+vioce]" "Rule r: vioce is not a feature. Did you mean voice?")
        #("r: t -> d / a a" "Rule r: its environment has no _")
        #("r: {u i} -> {a e o}" "Rule r: its sets are of unequal size")
        #("r: 0 -> t a / _ #" "cannot insert two segments")
        #("r: t -> d / _ (* C0)" "Rule r: what (* C0) repeats can match nothing")
        #("r: t -> d / _ a\u2060" "invisible U+2060 WORD JOINER")
        #("r: t -> [αvoice]" "α has no value to copy")
        #("r: t -> d / _ # # a" "one edge between them")
        #("r: 0 -> [+high] / t _" "an insertion must name its segment")
        #("(:tier vowels V) (r 0 -> e / a _ :on vowels)" "a rule on a tier cannot insert")
        #("r: a -> e :on vowels" "there is no tier vowels")
        #("r :p a -> e\nq: e -> i" "Rule q: it names no level")
        #("r :mp a -> e" "Did you mean :m-p?")
        #("(:class x)" "write (:class NAME ELEMENT)")])]
  test-read-language-rejects-invalid-definition [rules cause]
  (with [exception-info (pytest.raises TouretzkyError)]
    (read-language rules))
  (assert (in cause (str exception-info.value))))

(defn test-discard-prefix-in-rule-is-an-error []
  (assert (in "write # _" (run-session "(deflanguage x (r t -> d / #_ a))"))))

(defn test-show-map-reproduces-figure-2 [capsys]
  (show-map mohawk "je+ʌ̃k")
  (setv lines (.splitlines (. (.readouterr capsys) out))
        rows (lfor line (cut lines 3 None) (cut (.split line) 2 None)))
  (assert (= (lfor row (cut rows 3) #((.index row (get row -1)) (get row -1)))
             [#(6 "k") #(4 "ʌ̃") #(0 "j")]))
  (assert (= (lfor row rows (get row 2)) (* ["·"] 4))))

(defn [(pytest.mark.parametrize "form" ["NFC" "NFD"])
       (pytest.mark.parametrize "word, segments" [
         #("ga" "ɡ a") #("ta:" "t aː") #("çe" "ç e") #("x̌a" "x̌ a") #("ad͡ʒi" "a d͡ʒ i")
         #("ʧa" "t͡ʃ a") #("t͜ʃa" "t͡ʃ a") #("t'a" "tʼ a") #("a?" "a ʔ") #("/ta/" "t a")
         #("[t a]" "t a") #("#ta#" "t a") #("ta-k" "t a k")
         #("ˈta" "t á") #("ˌstaˈkiː" "s t à k íː") #(" ta\r" "t a")])]
  test-input-spelling-variants-parse-to-expected-segments [word segments form]
  (assert (= (.join " " (. (derive "(:segment x̌ χ)" (normalize form word)) m))
             (normalize "NFC" segments))))

(defn test-each-word-in-phrase-has-word-edges []
  (assert (= (derive-surface "[-sonorant] -> [-voice] / _ #" "rad  bab") "rat bap")))

(defn test-invalid-word-does-not-abort-batch []
  (setv results (derive "t -> d" ["ta" "t%" "" "at"]))
  (assert (= (lfor x results x.surface) ["da" "*" "" "ad"]))
  (assert (in "U+0025" (. results [1] error))))

(defn test-whitespace-at-morpheme-boundary-does-not-split-word []
  (assert (= (derive-surface mohawk "ye + ʌ̃k + hrek + ?") "jɔ́kreɡeʔ"))
  (assert (= (derive-surface "d -> t / _ #" "rad +a  bad") "rada bat")))

(defn test-features-omits-unspecified-values []
  (assert (in "+dorsal +high -low]" (features "k")))
  (assert (in "+back" (features 'a turkish))))

(defn [(pytest.mark.parametrize "form, cause" [
        #("(deflanguage (r t -> d))" "must be a name")
        #("(teach mohawk)" "Expected a set of rules, as made by defrules; got a language")
        #("(teach paper-rules :examples \"acd\")" ":examples is a list")
        #("(compose 1 2)" "Expected a change")
        #("(read-language 3)" "Expected the text of a language")
        #("(show-weights \"w.png\")" "put :file before")
        #("(derive \"ta\" mohawk)" "first argument must be a language")
        #("(setv chunks 1) (chunks)" "(del chunks)")])]
  test-invalid-argument-reports-cause [form cause]
  (assert (in cause (run-session form))))

(defn test-demo-accepts-either-argument-order []
  (assert (= (run-session "(demo mohawk \"ta\")") (run-session "(demo \"ta\" mohawk)"))))
