"Online training on a stream, with and without confidence levels."

(import re
        dataclasses [replace]
        pytest
        command-line [run-session]
        touretzky *)

(defn [pytest.mark.slow] test-hear-learns-chunk-from-plain-stream []
  (setv initial-network (teach paper-rules))
  (hear #* (plain-stream "ACD" 14))
  (assert (= (. (rewrite "acd") firings) 2))
  (use-chunks)
  (assert (= (repr (rewrite "acd")) "#<ACD -> BED in 1 firing>"))
  (assert (= (. (rewrite "acd" initial-network) firings) 2)))

(defn test-hear-raises-and-preserves-current-network-if-alpha-diverges []
  (setv network (teach paper-rules)
        hyperparameters (._replace network.hyperparameters :rate 9))
  (with [(pytest.raises TouretzkyError :match "did not converge .* left α wrong")]
    (hear (* ["acd" "ae" "dcd"] 100) :network (replace network :hyperparameters hyperparameters)))
  (assert (is (current-network) network)))

(defn test-demo-with-learn-trains-beta-and-prints-same-output []
  (assert (= (run-session "(demo '(a c d) :learn True)") (run-session "(demo '(a c d))")))
  (demo '(a c d) :learn True)
  (assert (.any (. (current-network) weights beta))))

(defn test-figure-three-shows-composed-target-and-falling-error [tmp-path]
  (let [lines (.splitlines (run-session "(demo '(a c d) :learn True :inside True)"))
        [first second target] (gfor line (cut lines -5 -2) (.strip (get (.split line ":") 1)))
        [error updated-error] (map float (re.findall r"0\.\d+" (get lines -1)))
        path (/ tmp-path "figure.svg")]
    (assert (= target f"{second}, {first}"))
    (assert (< updated-error error))
    (demo '(a c d) :learn True :inside True :file path)
    (assert (= (lfor edit ["C→E" "A→B"] (.count (.read-text path :encoding "utf-8") edit)) [2 2]))))

(defn [pytest.mark.slow] test-pseudo-rehearsal-preserves-rare-rule-over-phonemes []
  (let [network (teach "(:alphabet p t k b d ɡ a i e)
                        [-sonorant] -> [+voice] / V _ V \n a -> e / _ d"
                       :seed 1)  ; with some seeds, α survives this stream unaided
        strings (plain-stream "ata" 5)]
    (with [(pytest.raises TouretzkyError :match "left α wrong")]
      (hear strings :pseudo-rehearse False))
    (hear strings :network network)
    (assert (not (. (score) mistakes)))
    (assert (= (repr (rewrite "ata" :side 'beta)) "#<ata -> eda in 1 firing>"))))

(defn test-pseudo-rehearsal-is-optional-over-letters []
  (setv network (current-network))
  (defn train-alpha-weights [#** options]
    (.tolist (. (hear "acd" :network network #** options) weights alpha)))
  (assert (= (train-alpha-weights) (train-alpha-weights :pseudo-rehearse False)))
  (assert (!= (train-alpha-weights) (train-alpha-weights :pseudo-rehearse True)))
  (with [(pytest.raises TouretzkyError :match "no effect")]
    (train-alpha-weights :pseudo-rehearse True :rehearse False)))

(defn test-side-with-higher-confidence-acts []
  (setv network (replace (practice "acd") :confidence #(0.5 1.0))
        [alpha-confidence beta-confidence]
          (. (hear (* ["acd"] 3) :network network :confidence True) confidence))
  (assert (= beta-confidence 1))
  (assert (< alpha-confidence 0.2)))

(defn [pytest.mark.slow] test-confidence-transfers-chunk-from-beta-to-alpha []
  (setv network (teach paper-rules)
        results (lfor confidence [False True]
                      (hear #* (plain-stream "ACD" 24) :network network :confidence confidence)))
  (assert (= (lfor result results (. (rewrite "acd" result) firings)) [2 1])))
