"Tests of user-defined alphabets: groups of abstract features, and phonemes."

(import numpy :as np
        pytest
        command-line [run-session]
        touretzky *
        touretzky.chunker.analysis [windows])
(require touretzky *)

(defrules twelve-symbol-rules (:groups 3 4) (r1 a -> l / _ b) (r2 k -> ∅ / _ l))
(defrules phoneme-rules (:alphabet p t k b d ɡ t͡ʃ d͡ʒ a i e aː)
  (voicing [-sonorant] -> [+voice] / V _ V)
  (raising a -> e / _ d))

(defn rewrite-strings [#* strings]
  (lfor string strings (. (rewrite string) output)))

(defn test-groups-declaration-creates-one-hot-symbols []
  (setv alphabet (. (read-rules "(:groups 5 6)") alphabet))
  (assert (= (cut alphabet.names 25 None) #("Z" "A2" "B2" "C2" "D2")))
  (assert (= (sfor x alphabet.segments #((sum (cut x 5)) (sum (cut x 5 None)))) #{#(1 1)}))
  (teach "(:groups 5 6) \n a2 -> z / _ a")
  (assert (= (rewrite-strings "a2a" '(a a2 b2 a2 a)) ["ZA" "AA2B2ZA"])))

(defn test-rewrite-normalizes-phoneme-input []
  (teach phoneme-rules)
  (assert (= (rewrite-strings "iki" '(i t͡ʃ a) "i t͡ʃ aː" "a:ti" ["i" "t͡ʃ" "i"] "iga" "tka")
             ["iɡi" "id͡ʒa" "id͡ʒaː" "aːdi" "id͡ʒi" "iɡa" "tka"]))
  (with [(pytest.raises TouretzkyError :match "^A is not a symbol. The alphabet is p t k")]
    (rewrite "Ata")))

(defn [(pytest.mark.parametrize "rules, strings, expected" [
        #("n -> [αplace] / _ [C αplace]" ["anpa" "ankt" "anta"] ["ampa" "aŋkt" "anta"])
        #("?x -> 0 / _ ?x" ["appa" "apta"] ["apa" "apta"])
        #("0 -> ?x / [V ?x] p _ k" ["ipk" "apk"] ["ipik" "apak"])
        #("(:class stop {p t k}) \n a -> i / stop (n) _" ["pa" "tna" "na"] ["pi" "tni" "na"])])]
  test-phoneme-rules-accept-deflanguage-notation [rules strings expected]
  (teach (+ "(:alphabet p t k m n ŋ a i) \n" rules))
  (assert (= (rewrite-strings #* strings) expected)))

(defn [(pytest.mark.parametrize "rules, string, output, label" [
        #(twelve-symbol-rules "kab" "LB" "chunk R1-R2")
        #(phoneme-rules "ata" "eda" "chunk voicing-raising")])
       pytest.mark.slow]
  test-custom-alphabet-supports-chunk-plot-and-save [rules string output label tmp-path]
  (setv network (chunk string :network (teach rules))
        path (/ tmp-path "net.npz"))
  (save-network path)
  (show-weights :file (/ tmp-path "weights.svg"))
  (setv loaded-network (load-network path))
  (assert (= [(repr loaded-network) (repr loaded-network.rules) loaded-network.shape]
             [(repr network) (repr rules) network.shape]))
  (assert (= (repr (rewrite string)) f"#<{(. (rewrite string) input)} -> {output} in 1 firing>"))
  (assert (in f"({label})"
              (run-session (+ f"(demo \"{string}\" "
                              f"(load-network \"{(.as-posix path)}\") :inside True)"))))
  (with [fields (np.load path)]
    (assert (= (get fields "version") 2))))

(defn test-teach-learns-rare-rule-among-frequent-rules [seed]
  (teach "(:alphabet p t k b d s m n a i u)
          (R1 i -> b / p _) (R2 i -> n / {i n} _ {t b}) (R3 n -> b / b _)" :seed seed)
  (assert (= (rewrite-strings "nit" "nid" "pi") ["nnt" "nid" "pb"])))

(defn [pytest.mark.slow] test-teach-samples-windows-above-window-limit [monkeypatch]
  (.setattr monkeypatch windows "MAX_WINDOW_COUNT" 1000)
  (.setattr monkeypatch windows "SAMPLE_SIZE" 1000)
  (setv network (chunk "kab" :network (teach twelve-symbol-rules :window 4))
        strings (lfor row (.tolist (windows.enumerate-windows 12 4))
                      (.join "" (gfor x row :if x (get "_ABCDEFGHIJKL" x)))))
  (assert (< (len (windows.select-test-windows network)) (/ (len strings) 5)))
  (for [result (rewrite strings network)]
    (setv expected (.replace result.input "AB" "LB"))
    (while (in "KL" expected)
      (setv expected (.replace expected "KL" "L")))
    (assert (= result.output expected))))

(defn [(pytest.mark.parametrize "rules, expected_message" [
        #("(:groups 3 x)" ":groups takes feature counts")
        #("(:groups 30 30)" "more than 500 symbols")
        #("(:group 3 4)" "Did you mean groups")
        #("(:groups 2 2) \n a -> e" "E is not a symbol. The alphabet is A B C D.")
        #("(:groups 2 2) (:alphabet a i)" "one :groups or one :alphabet")
        #("(:alphabet)" "one :groups or one :alphabet")
        #("(:alphabet a 5)" "5 is not a segment")
        #("(:alphabet t d̥)" "t and d̥ have the same features")
        #("(:alphabet s a) \n C -> [+voice]" "Rule R1: it changes s to z. Add z to the :alphabet.")
        #("(:alphabet s a) \n s -> 0 / _ #" "has no edges")
        #("(:alphabet s a) \n s -> 0 / _ C0 a" "or a repetition")
        #("(:alphabet s a) \n t -> s" "changes no string of the alphabet")
        #("(:alphabet s a) \n r :f a -> s" "levels, tiers and :iterate belong in deflanguage")
        #("[+voice] -> a" "needs an :alphabet")])]
  test-teach-rejects-invalid-alphabet [rules expected-message]
  (with [exception-info (pytest.raises TouretzkyError)]
    (teach rules))
  (assert (in expected-message (str exception-info.value))))
