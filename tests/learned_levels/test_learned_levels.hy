"A level of a many-maps language, learned and chunked by the first paper's network."

(import dataclasses [replace]
        itertools [product]
        numpy :as np
        pytest
        touretzky [TouretzkyError chunk-level demo derive gidabal learn-level mohawk slovak turkish
                   yawelmani]
        touretzky.learned-levels [training])

(defn derive-surfaces [language words]
  (lfor result (derive language words) result.surface))

(defn [pytest.mark.slow] test-mohawk-f-rules-are-learned-and-chunked [seed capsys]
  (setv word "je+ʌ̃k+hrek+ʔ"
        learned-language (learn-level mohawk [word] :seed seed)
        chunked-language (chunk-level learned-language)
        words (lfor letters (product "ekʔr" :repeat 5) (.join "" letters)))
  (defn list-f-changes [language]
    (lfor change (. (derive language word) changes)
          :if (in change.new ["e" "ɡ"])
          #(change.number change.rule)))
  (assert (= (list-f-changes learned-language) [#(3 "epenthesis") #(4 "voicing")]))
  (assert (= (list-f-changes chunked-language) (* [#(3 "epenthesis+voicing")] 2)))
  (assert (= (derive-surfaces learned-language words)
             (derive-surfaces chunked-language words)
             (derive-surfaces mohawk words)))
  (for [language [learned-language chunked-language]]
    (assert (.startswith (repr (. language rules [-1] network)) "#<network ")))
  (demo word chunked-language)
  (assert (.endswith (. (.readouterr capsys) out) "F jɔ́kreɡeʔ\n")))

(defn [pytest.mark.slow
       (pytest.mark.parametrize "language, level, words" [
        #(slovak "m-p" ["taːtaːtaː" "tataː"])
        #(gidabal "p" ["taːtaːtaːtaː" "tataː"])
        #(turkish "p" ["ip+lar+ɯn" "pul+ɯn"])
        #(yawelmani "p-f" ["ʔuːt+hin" "ʔuːt+it"])
        #("r :f n -> [αplace] / _ [C αplace] \n s :f ?x -> 0 / _ ?x" "f" ["anpa" "ankka" "anma"])
        #("r :f 0 -> e / # _ s C \n s :f C -> 0 / _ #" "f" ["stat stast" "sa"])])]
  test-learned-level-matches-its-rules [language level words]
  (assert (= (derive-surfaces (learn-level language words :level level) words)
             (derive-surfaces language words))))

(defn test-learned-level-output-depends-only-on-weights []
  (setv language (learn-level "r :f t -> d / a _ a" ["ata"])
        [level] language.rules
        weights level.network.weights
        zeroed-network (replace level.network :weights (replace weights :alpha (* 0 weights.alpha)))
        zeroed-language (replace language :rules #((replace level :network zeroed-network))))
  (assert (= (derive-surfaces language ["atata"]) ["adada"]))
  (assert (= (derive-surfaces zeroed-language ["ata"]) ["ata"])))

(defn [(pytest.mark.parametrize "rules, message" [
        #("r :f t -> d / V C0 _" "Rule r: a window .* or a repetition")
        #("r :f t -> d / + _" "Rule r: a window")
        #("r :p t -> d" "no written rules at :f")
        #("r :f t -> d / a _ \n s :f t -> s / a _" "r and s conflict")
        #("r :f t -> d / a _ a" "not trained on k")])]
  test-unsupported-rules-and-segments-are-rejected [rules message]
  (with [(pytest.raises TouretzkyError :match message)]
    (derive (learn-level rules ["ata"]) "aka")))

(defn [pytest.mark.slow] test-learn-level-uses-seed-and-window []
  (defn train-network [#** options]
    (. (learn-level "r :f t -> d / a _" ["ata"] #** options) rules [0] network))
  (setv network (train-network))
  (assert (np.array-equal network.weights.alpha (. (train-network) weights alpha)))
  (assert (not (np.array-equal network.weights.alpha (. (train-network :seed 1) weights alpha))))
  (assert (= [network.shape.window (. (train-network :window 3) shape window)] [2 3])))

(defn test-learn-level-rejects-network-that-differs-from-rules [monkeypatch]
  (.setattr monkeypatch training "train_alpha" (fn [network _] network))
  (with [(pytest.raises TouretzkyError :match "would map at to at at :f, where the rules give ad")]
    (learn-level "r :f t -> d / a _" ["ata"])))
