"Both papers combined: Mohawk's F rules, learned by back propagation and then chunked."

(import dataclasses [replace]
        touretzky [chunk-level derive learn-level lesion mohawk]
        touretzky.learned-levels.learned-rules [LearnedRule]
        touretzky.phonology.grammar.language [Language]
        touretzky.experiments.findings [Control Finding report]
        touretzky.experiments.measures [each])

(setv TEST-WORD "je+ʌ̃k+hrek+ʔ")

(defn #^ int count-firings [#^ Language language]
  "Count the passes in which `language` inserts the e and voices the k of `TEST-WORD`."
  (len (sfor change (. (derive language TEST-WORD) changes)
             :if (in change.new ["e" "ɡ"])
             change.number)))

(defn #^ bool derives-word? [#^ Language language #^ int firing-count]
  (and (= (. (derive language TEST-WORD) surface) (. (derive mohawk TEST-WORD) surface))
       (= (count-firings language) firing-count)))

(defn #^ Language lesion-learned-rules [#^ Language language]
  (replace language :rules (tuple (gfor rule language.rules
                                        (if (isinstance rule LearnedRule)
                                            (replace rule :network (lesion rule.network :share 1))
                                            rule)))))

(defn #^ list run-trials [#^ int seed]
  "Return four results for `seed`: rule learning and its control, then chunking and its control."
  (let [learned (learn-level mohawk [TEST-WORD] :seed seed)]
    [(derives-word? learned 2) (derives-word? (lesion-learned-rules learned) 2)
     (derives-word? (chunk-level learned) 1) (derives-word? learned 1)]))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [results (each run-trials seeds)
        [learned lesioned chunked unchunked] (gfor index (range 4)
                                                   (each (fn [x] (get x index)) results))]
    [(Finding "Mohawk's F rules can be learned over phonetic features" "1: Chunking and Language"
              "networks give the paper's word, with epenthesis and voicing in two firings"
              learned
              :control (Control "with the rule units cut" lesioned))
     (Finding "Epenthesis and voicing become one chunk" "1: Chunking and Language"
              "after practice, which is not the paper's procedure, those two take one firing"
              chunked
              :stream "practice's own, until β converges"
              :control (Control "before practice" unchunked))]))

(when (= __name__ "__main__") (report findings))
