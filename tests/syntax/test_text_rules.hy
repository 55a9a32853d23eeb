"Plain-text rule notation, rule files, and words in dictionary transcription."

(import itertools [combinations]
        unicodedata [normalize]
        pytest
        command-line [run-session run-touretzky]
        touretzky *
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.diacritics [DIACRITICS])

(defn derive-surfaces [rules words]
  (lfor x (derive rules words) (or x.error x.surface)))

(setv NO-OP-RULE "ʘ -> ǂ / ʙ _ ʙ")

(defn [(pytest.mark.parametrize "rules, words" [
        ;; Numbers, names, arrows and brackets
        #("1. Final Devoicing: [-son] → [-voi] / __#" "rad:rat rada:rada")
        #("(1) t > d\n2) d ⟶ n / _#\n# a comment -> x\n• a –> e" "tat:den")
        #("(deflanguage x (1. Final Devoicing: [-son] → [-voi] / __#))" "rad:rat")
        #("Grassmann's Law (roots): [+asp] → [-aspirated] / _V[+aspirated]" "tʰapʰ:tapʰ hapʰ:hapʰ")
        #("/t/ → [d] / V_V" "ata:ada")
        #("/ai/ → [e]" "kai:ke")
        #("/t/→[tʃ]/_i" "ti:tʃi")
        ;; Elements without whitespace
        #("V → ∅ / VC_CV" "patika:patka pika:pika")
        #("∅ → j / V+_V" "a+a:aja aa:aa")
        #("Vː → [-long] / _{CC, C#}" "taːpta:tapta taːp:tap taːpa:taːpa")
        #("Vː → [-long] / _{CC C#}" "taːpta:tapta taːpa:taːpa")
        #("a → e / _C*i" "ai:ei akti:ekti")
        #("a → e / _C₁i" "ai:ai akti:ekti")
        #("a → e / _[-syl]₀i" "akti:ekti akta:akta")
        #("a → e / #(CV)*C_#" "tatata:tatate tatta:tatta")
        #("(:class stop {p t k})\na → e / stopV_" "tia:tie nia:nia")
        #("Cᵢ → ∅ / _Cᵢ" "atta:ata atka:atka")
        #("∅ → Vᵢ / VᵢC_C" "ukta:ukuta")
        #("C → ∅ / _{N, G, L}" "atma:ama atwa:awa atɹa:aɹa atla:ala atsa:atsa")
        #("(:segment N n [0coronal])\nN → m / _p" "aNpa:ampa anpa:anpa")
        ;; Features
        #("[-cont, -del rel, -nas] → [+vce] / [nasal]_" "anta:anda ant͡sa:ant͡sa")
        #("[+cons] → [+palatalized] / _i" "si:sʲi ki:kʲi")
        #("s → [+high -back]" "si:sʲi")
        #("o → e / [+palatalized]_" "tʲo:tʲe jo:jo io:io")
        #("C → [-labialized]" "kʷaw:kaw")
        #("[-son] → [+glottalized] / _#" "ak:akʼ")
        #("[-cont -son] → [-released] / _#" "rak:rak̚")
        #("[+cor] → [+ant]" "at͡ʃ:at͡s aɲ:an aʃ:as")
        #("[+cor] → [-ant] / _i" "si:ʃi ti:t͡ʃi")
        #("[+cor] → [-ant -distr] / _i" "si:ʂi ti:ʈi")
        #("[-son] → [-cont -delayed-release -strident]" "pasa:pata")
        #("V → [+high]" "ta:tɨ")
        #("V → [+ATR]" "tɪka:tika")
        ;; Several segments
        #("a i -> e" "kai:ke káia:kéa ka+i:ke")
        #("a + i -> e" "kai:kai ka+i:ke")
        #("l t -> ʃ" "bilta:biʃa")
        #("a i -> i" "kaí:kí")
        #("VN -> [+nasal] ∅ / _{C #}" "tanta:tãta tana:tana")
        #("e -> j e / #_" "eke:jeke")
        #("a a -> aː" "taaa:taːa taaaa:taːaː")
        #("r :p a a -> a" "taaaa:ta")
        #("r :f e -> j e / # _\nq :m-p a i -> e" "ait:jet")
        #("Cᵢ Cⱼ -> Cⱼ Cᵢ / _#" "ask:aks")
        #("{p t} {i u} -> {b d} {e o}" "pitu:bedo pa:pa")
        #("V r → r V / _C" "gard:ɡrad gárd:ɡrád")
        #("[-son ?i] [N ?j] → ?j ?i" "akna:anka")
        #("ʔ C → Cː" "aʔta:atːa")
        #("a V → Vː" "tai:tiː")
        #("Cᵢ Cᵢ → Cᵢː" "atta:atːa atka:atka")
        #("o → we / _C" "ˈpodo:ˈpwedo")
        #("a u → o" "taú:tó táu:tó tau:to")
        #("Vː → V / _#" "taːtaː:taːta")
        #("Cʰ → C\nṼ → V" "tʰã:ta")
        #("[-son] → [-cont] / N_" "anʃa:ant͡ʃa ansa:anta")
        ;; Custom spellings and features
        #("č → [+voice]" "ča:ǰa t͡ʃa:d͡ʒa")
        #("[V +round] → [-round]" "tü:ti")
        #("(:spelling americanist)\ni → [-syl] / _V\nn → [αplace] / _[C αplace]"
          "tia:tya anča:añča")
        #("(:spelling americanist)\n[V +high] → [αback] / [V αback]C₀_" "tati:tatɨ tetu:tetü")
        #("(:feature grave {[+lab] [C +dors]})\n[-grave C] → ʔ / _#" "at:aʔ ap:ap ak:ak")
        #("(:feature ATR {i e o u})\nV → [αATR] / _C₀[V αATR]" "tɪke:tike tekɔ:tɛkɔ")
        #("(:feature big {aː o})\n[+big] → u" "taːta:tuta")
        ;; Syllables and tone
        #("d → t / _$" "adna:atna ada:ada ad:at a.dna:a.dna ad.a:at.a")
        #("d → t / _]σ" "adna:atna ada:ada")
        #("(:onset {C, [-son]L})\n[+coda] → ∅" "abra:abra arba:aba")
        #("(:coda (C))\n∅ → i / [+stray]_" "artka:artika")
        #("(:moras V)\n[+heavy] → [+stress] :on syllables" "tantaːta:tantáːta")
        #("[+heavy] → [+stress] :on syllables" "tantaːta:tántáːta")
        #("V → [-H] / [+H]C₀_" "tátáta:tátata ˈtatá:ˈtatá")
        #("[-H -L] → [+L] / [+L]_ :on syllables" "tàtatá:tàtàtá")
        #("V → [+H] / _#" "tâ:tá tà:tá")
        ;; Diacritics and prosodic marks
        #("a → e" "tâˈka˥˩:têˈke˥˩ ta2.ka3:te2.ke3 'a.ta:'e.te ta‿ka:te‿ke")
        #("[-son] → [-voi]" "aᵐba:aᵐpa ad͡ʐ:at͡ʂ ad̝:at̝")
        #("b → p" "aᵐbab:aᵐbap")
        #("V → ∅ / _#" "ta.ki:tak ta.i:ta taˈki:tak")
        #("i → ∅\n[+coda] → [-voi]" "pa.di.ga:pat.ɡa di.ga:dɡa")
        #("∅ → j / i_V" "pi.a:pi.ja piˈa:piˈja")
        #("∅ → ʔ / #_V" "ˈap:ˈʔap")
        #("V → [-stress]" "taˈki:taki")
        #("V → [+long] / _[+stress] :on syllables" "taˈki:taːˈki")
        #("∅ → e / #_s" "ˈsta:eˈsta")
        #("k → g / #_" "Kaka:ɡaka")])]
  test-text-rules-derive-expected-surface-forms [rules words]
  (for [pair (.split (normalize "NFC" words))
        :setv [word form] (.split pair ":")]
    (assert (= (derive-surfaces rules [word]) [form]))))

(defn [(pytest.mark.parametrize "rules, message" [
          #("(:class stop {p t})\na → e / _stp" "Did you mean stop?")
          #("a → e / _velar" "velar is not a segment or a class")
          #("Final Devoicing [-son] → [-voi]" "end that with a colon")
          #("Ci → ∅ / Ci_" "write Cᵢ or [C ?i]")
          #("∅ → V1 / V1 C_" "V1 is not an index")
          #("a → e / _C₂" "C C₁ for at least two")
          #("á C0 a → a C0 á" "put the rule on a tier")
          #("a b c d → e" "at most 3 segments")
          #("e → j e w" "inserts one segment")
          #("V [+high] → [-high]" "[V +high]")
          #("ə L → [+syl]" "write ∅ in the change")
          #("[V +high] → V" "is V already")
          #("s → z / {V_V, N}" "N is not one environment")
          #("a˨ → a˧" "cannot match tone letters")
          #("[+str] → ∅" "could be stress or strident or stray")
          #("V → [+heavy]" "syllables follow from the segments")
          #("V → [+H] / [+stress]C_" "both tone and stress")
          #("a → e / _σ" "for the edge of a syllable write $")
          #("a → e / _[+voice" "a [ is unmatched")
          #("# a → # ʔ a" "does not stand for one segment")
          #("(:onset [+coda])" "name a part of a syllable")
          #("(:onset C) (:onset V)" "once")
          #("(:spelling french)" "(:spelling americanist)")])]
  test-invalid-rule-error-names-cause [rules message]
  (with [error-info (pytest.raises TouretzkyError)]
    (read-language rules))
  (assert (in message (str error-info.value))))

(defn test-read-rules-rejects-compound-and-syllable-rules []
  (for [rule ["a i -> e" "t -> d / _ $" "[+coda] -> ∅"]]
    (with [(pytest.raises TouretzkyError :match "changes one segment, and cannot test syllables")]
      (read-rules f"(:alphabet a i e t d)\n{rule}"))))

(defn test-printed-rules-round-trip []
  (let [text "1. Glide Rule: a i > j e / V+_C₁$\nCᵢ → ∅ / _Cᵢ{CC, #}"
        words ["a+aitta" "attka" "a+aita"]
        leveled-text (repr (place-levels text words))]
    (assert (= (derive-surfaces leveled-text words) (derive-surfaces text words)
               ["ajetta" "attka" "aaita"]))))

;;; Files

(defn test-rule-file-is-parsed-without-evaluation [tmp-path monkeypatch]
  (.chdir monkeypatch tmp-path)
  (.write-text (/ tmp-path "mine.txt") "\ufeff; Mine\r\n\r\n1. Voicing: t → d / V_V\r\n" "utf-8")
  (assert (= (derive-surfaces "mine.txt" ["ata"]) ["ada"]))
  (assert (= (. (run-touretzky "derive" "mine.txt" :input-text "ata\n") stdout) "ata\tada\n"))
  (.write-text (/ tmp-path "bad.txt") "t → d\n\n(open \"made\" \"w\")" "utf-8")
  (assert (in "bad.txt, line 3: " (run-session "(derive \"bad.txt\" \"ta\")")))
  (assert (not (.exists (/ tmp-path "made")))))

(setv CHART-CSV "Vowels\n,hi,lo,back,Grave\ni,+,-,-,-\ne,-,-,-,-\nu,+,−,+,+\na,-,+,+,+\n")

(defn [pytest.mark.slow] test-chart-file-determines-result-of-feature-change [tmp-path]
  (.write-text (/ tmp-path "chart.csv") CHART-CSV "utf-8")
  (for [[name text] [#("rules.txt" "(:features \"chart.csv\")\nV → [-grave] / i C_")
                     #("rules.hy" "(deflanguage x (:features \"chart.csv\")
                                     (r V -> [-grave] / i C _))")]]
    (.write-text (/ tmp-path name) text "utf-8")
    (assert (= (. (run-touretzky "derive" (/ tmp-path name) :input-text "itu\nita\n") stdout)
               "itu\titi\nita\tite\n"))))

(defn [(pytest.mark.parametrize "name, chart, message" [
          #("../chart.csv" CHART-CSV "there is no ../chart.csv beside rules.txt")
          #("chart.csv" (+ CHART-CSV "o,-,yes,+,+") "line 7: the cell under lo is not")
          #("chart.csv" (+ CHART-CSV "i,-,-,-,-") "i already has other values")
          #("chart.csv" ",i,u\nhigh,+,+\nback,-,+" "Transpose it")])]
  test-invalid-chart-error-names-cause [name chart message tmp-path]
  (.mkdir (/ tmp-path "in"))
  (.write-text (/ tmp-path "in" name) chart "utf-8")
  (.write-text (/ tmp-path "in/rules.txt") f"(:features \"{name}\")\na → e" "utf-8")
  (with [(pytest.raises TouretzkyError :match message)]
    (read-language (/ tmp-path "in/rules.txt"))))

;;; Words

(setv IPA-LETTERS
        (+ "pbtdʈɖcɟkɡqɢʔmɱnɳɲŋɴʙrʀⱱɾɽɸβfvθðszʃʒʂʐçʝxɣχʁħʕhɦɬɮʋɹɻjɰlɭʎʟʘǀǃǂǁɓɗʄɠʛʍwɥʜʢʡɕʑɺɧ"
           "iyɨʉɯuɪʏʊeøɘɵɤoəɛœɜɞʌɔæɐaɶɑɒɚɝ")
      IPA-DIACRITICS
        (+ "\u0325\u032c\u0339\u031c\u031f\u0320\u0308\u033d\u0329\u032f\u0324\u0330\u033c"
           "\u031e\u0318\u0319\u032a\u033a\u033b\u0303\u031a\u0306\u030b\u0301\u0304\u0300"
           "\u031d\u030f\u030c\u0302\u1dc4\u1dc5\u1dc8ʰʷʲˠˤⁿˡʼ˞ːˑ"))

(defn [pytest.mark.slow] test-every-letter-and-diacritic-pair-round-trips []
  (let [words (lfor letter IPA-LETTERS mark ["" #* IPA-DIACRITICS]
                    (normalize "NFC" f"a{letter}{mark}"))]
    (assert (= (derive-surfaces NO-OP-RULE words) words))))

(defn test-featureless-diacritics-distinguish-segments []
  (let [chart (Chart)
        featureless-marks (lfor mark IPA-DIACRITICS :if (not-in mark DIACRITICS) mark)
        spellings (lfor count [0 1 2]
                        marks (combinations featureless-marks count)
                        (.join "" ["s" #* marks]))]
    (assert (> (len spellings) 100))
    (assert (= (len (sfor x spellings (. (.read chart x) bits))) (len spellings)))))

(defn test-entries-preserve-prosodic-marks-and-punctuation []
  (let [entries ["ˌəˈɫu.dɪd" "ma˥˩ ma˧, ma˨˦!" "ni3 hao3" "ta | ka ‖" "ʰta ᵑǃa" "a͡iŋ͡m" "aːː"
                 "(ə)ta." "²ɔ́ꜜfa" "'ɑv.'drɛi" "Nairobi" "φεǝ" "ˈvlk" "a˦ˀ˥"]]
    (assert (= (derive-surfaces NO-OP-RULE entries) (lfor x entries (normalize "NFC" x)))))
  (let [entries "k aː n ˧ r iː t̚ ˥˩\nˈt a . k a˥ # ˌa\nᵐb a\n"]
    (assert (= (. (run-touretzky "derive" NO-OP-RULE :input-text entries) stdout)
               (.join "" (gfor x (.splitlines entries) f"{x}\t{x}\n"))))))

(defn test-check-compares-tones-and-ignores-syllable-boundaries [tmp-path]
  (.write-text (/ tmp-path "t.csv") "UR,SR\ntaka,ta.ka\nˈta,tá\nta˥,ta˩\ntâ,ta\ntr̝a,tra\n" "utf-8")
  (assert (= (lfor x (. (check NO-OP-RULE (/ tmp-path "t.csv")) failures) x.line) [4 5 6])))
