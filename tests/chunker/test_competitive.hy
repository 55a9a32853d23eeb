"The sequel's competitive chunker."

(import itertools [product]
        numpy :as np
        pytest
        touretzky *
        touretzky.chunker.competitive [learning]
        touretzky.chunker.competitive.chunking [CompetitiveTrainer]
        touretzky.chunker.competitive.network [ACTIVE-COUNT]
        touretzky.chunker.competitive.verification [Verifier]
        touretzky.common.pictures [receive-pictures]
        touretzky.experiments.competitive-chunker [TABLE-2 TABLE-3 count-table-chunks]
        touretzky.experiments.sequel [R1-R2 R1-R2-R3])

(defn teach-competitive [rules #** options]
  (teach rules :architecture 'competitive #** options))

(defn list-edits [network]
  (lfor edit (chunks network) f"{edit.input} -> {edit.output}"))

(defn count-firings [string network]
  (. (rewrite string network) firings))

(defn list-plastic-units [learner]
  (lfor unit learner.units :if (and unit (not unit.is-active)) unit))

(defn test-table-2-is-learned-with-its-wildcards []
  (assert (= (list-edits (teach-competitive TABLE-2 :window 6))
             ["A*F -> B*F" "BD -> BF" "{D,E,F}*E -> {A,B,C}*A" "BB -> CB" "EB -> CB"
              "{A,D}C -> {C,F}C"])))

(defn test-s1-is-learned-from-acf-and-adf []
  (let [network (teach-competitive None :examples [["acf" "bcf"] ["adf" "bdf"]])]
    (assert (= (. (rewrite "abf" network) output) "BBF"))
    (for [unit (filter None network.units)]
      (assert (= (np.linalg.norm unit.weights) (pytest.approx 1)))
      (assert (< (np.linalg.norm (cut unit.weights 5 10)) 0.02)))))

(defn [pytest.mark.slow] test-table-3-is-formed-from-a-stream []
  (let [network (teach-competitive TABLE-2 :window 5 :modules 4)]
    (assert (count-table-chunks network [#* TABLE-3 "*"]))))

(defn test-chunk-is-active-after-25-examples-and-generalizes []
  (let [strings (lfor letters (product "FCA" :repeat 3) (.join "" [#* letters "ADE"]))
        plastic (hear (cut strings 24) :network (teach-competitive R1-R2 :window 6))
        active (hear (get strings 24) :network plastic)]
    (assert (= (count-firings "ade" plastic) 2))
    (assert (= (count-firings "bfdade" active) 1))
    (assert (= (. (rewrite "fde" active) output) "FBE"))))

(defn test-larger-chunk-supersedes-by-the-inhibitory-bias [monkeypatch]
  (let [network (teach-competitive R1-R2-R3)
        strings (* ["ade"] 2 ACTIVE-COUNT)]
    (assert (= (repr (rewrite "ade" (hear strings :network network))) "#<ADE -> CFE in 1 firing>"))
    (.setattr monkeypatch learning "INHIBITORY_BIAS" 0)
    (assert (= (count-firings "ade" (hear strings :network network)) 2))))

(defn test-superseded-chunk-decays-and-rules-do-not []
  (let [network (chunk "ade" :network (teach-competitive R1-R2-R3))]
    (assert (in "ADE -> CBE" (list-edits (hear (* ["ade"] 200) :network network))))
    (assert (= (list-edits (hear (* ["ade"] 201) :network network))
               ["DE -> BE" "AB -> CB" "CBE -> CFE" "ADE -> CFE"]))))

(defn test-runner-up-of-a-split-rule-is-killed []
  (let [trainer (CompetitiveTrainer (teach-competitive R1-R2 :window 7))
        alphabet trainer.network.shape.alphabet]
    (defn count-units-after [#* strings]
      (.train-on-strings trainer (list (map alphabet.parse-string strings)))
      (len (list-plastic-units trainer.learner)))
    (assert (= (count-units-after "aaaaade" "ffffade") 2))
    (assert (= (count-units-after "aaffade") 1))))

(defn test-chunk-is-inhibited-where-it-would-change-a-result [monkeypatch]
  (let [network (teach-competitive TABLE-2 :window 4 :modules 4)
        chunked (chunk "abd" :network network)]
    (assert (= (count-firings "abd" chunked) 1))
    (assert (= (. (rewrite "eabd" chunked) output) "CCBF"))
    (.setattr monkeypatch Verifier (hy.mangle "changes-result?") (fn [#* _] False))
    (assert (= (. (rewrite "eabd" (chunk "abd" :network network)) output) "ECBF"))))

(defn [(pytest.mark.parametrize
         "rules, string"
         [["e -> ∅ / _ f \n ∅ -> b / a _ f" "aef"]
          ["(:alphabet p t b d a e) \n [-sonorant] -> [+voice] / V _ V \n a -> e / _ d" "ata"]])]
  test-chunked-network-is-correct-and-survives-saving [rules string tmp-path]
  (let [network (chunk string :network (teach-competitive rules))]
    (save-network (setx path (/ tmp-path "network.npz")) network)
    (assert (= (get (np.load path) "version") 3))
    (assert (= (repr (setx loaded (load-network path))) (repr network)))
    (assert (= (count-firings string loaded) 1))
    (assert (= (. (score loaded) mistakes) []))))

(defn test-saved-network-keeps-its-plastic-units [tmp-path]
  (hear (* ["ade"] 24) :network (teach-competitive R1-R2))
  (save-network (setx path (/ tmp-path "network.npz")))
  (assert (= (count-firings "ade" (hear "ade" :network (load-network path))) 1)))

(defn [(pytest.mark.parametrize "name" ["inputs" "changes" "inhibition" "counters" "biases"])]
  test-damaged-file-is-an-error [name tmp-path]
  (save-network (setx path (/ tmp-path "network.npz")) (teach-competitive R1-R2))
  (let [fields (dict (np.load path))]
    (np.savez path #** (| fields {name (+ (get fields name) 30)})))
  (with [(pytest.raises TouretzkyError :match "is damaged")]
    (load-network path)))

(defn test-demo-learns-and-publishes-no-picture [capsys]
  (teach-competitive R1-R2)
  (with [(receive-pictures (fn [_] (pytest.fail "Figure 1 is of the other architecture.")))]
    (for [_ (range (+ ACTIVE-COUNT 1))]
      (demo "ade" :learn True)))
  (assert (= (.count (. (.readouterr capsys) out) "(chunk R1-R2)") 1)))

(setv UNSUPPORTED-CALLS
      {"practice" (fn [] (practice "ade"))
       "use-chunks" use-chunks
       "show-weights" show-weights
       "show-curve" show-curve
       "rule-units" (fn [] (rule-units "de"))
       "get-activations" (fn [] (get-activations "de"))
       "snapshots" (fn [] (snapshots "ade"))
       "tune" (fn [] (tune :rate 1))
       "lesion" (fn [] (lesion :units [1]))
       "add-noise" (fn [] (add-noise 0.1))
       "demo with :inside" (fn [] (demo "ade" :inside True))
       "demo with :file" (fn [] (demo "ade" :file "unwritten.svg"))
       "teach with :network" (fn [] (teach :network (current-network)))
       ":side" (fn [] (score :side 'beta))
       ":order" (fn [] (chunk "ade" :order "left"))
       ":confidence" (fn [] (hear "ade" :confidence True))
       ":rehearse" (fn [] (hear "ade" :rehearse False))
       ":max-steps" (fn [] (teach-competitive R1-R2 :max-steps 1))
       ":rate" (fn [] (teach-competitive R1-R2 :rate 1))})

(defn [(pytest.mark.parametrize "name" UNSUPPORTED-CALLS)] test-unsupported-feature-is-named [name]
  (teach-competitive R1-R2)
  (with [(pytest.raises TouretzkyError :match f"^{name} is for the backpropagation chunker")]
    ((get UNSUPPORTED-CALLS name))))

(defn test-limits-are-errors []
  (for [[message call] [["one conjunction" (fn [] (teach-competitive "c -> d / {a e} _"))]
                        ["more than 1 rule unit" (fn [] (teach-competitive R1-R2 :units 1))]
                        ["more than 2 rule units"
                         (fn [] (chunk "ade" :network (teach-competitive R1-R2 :units 2)))]
                        ["Teach with :window 3"
                         (fn [] (chunk "ade" :network (teach-competitive R1-R2 :window 2)))]
                        [":architecture is" (fn [] (teach R1-R2 :architecture 'hopfield))]]]
    (with [(pytest.raises TouretzkyError :match message)]
      (call))))
