"Chunks with insertions and deletions, chunks of chunks, and the chunks of a self-feeding rule."

(import touretzky [teach]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Control Finding report]
        touretzky.experiments.measures [each own-stream]
        touretzky.experiments.timing [in-time one-round times-to-chunk])

(setv CLAIM-SOURCE "1: Experimental Results")

(defn #^ Finding make-chunk-finding
  [#^ str claim #^ str source #^ str measure #^ (get list Network) networks #^ str string
   #^ int block-count #^ str trigger #^ str #* other-strings]
  "Test whether `networks` chunk `string` within `block-count` blocks in which it and
  `other-strings` are typical.  The control's stream excludes `trigger`."
  (let [run-trials (fn [typical #** options]
                     (in-time (times-to-chunk networks string typical block-count :turn 1
                                              #** options)))]
    (Finding claim source measure (run-trials [string #* other-strings])
             :stream (+ f"one {(.upper (.join ", " [string #* other-strings]))} to every nine "
                        f"random strings; {(* block-count 200) :,} strings")
             :control (Control f"on a stream without {(.upper trigger)}"
                               (run-trials (list other-strings) :without trigger)))))

(defn #^ (get list Network) train-first-round [#^ (get list Network) networks #^ str string]
  (each (fn [network] (one-round network (own-stream network string 14))) networks))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [three-rule-networks (teach "C -> E / _ D \n A -> B / _ E \n D -> F / B E _" :seed seeds)]
    [(make-chunk-finding
       "Insertions are chunked" CLAIM-SOURCE
       "∅ -> E / A _ D feeds A -> B / _ E, and β has the chunk of AD within 3,400 symbols"
       (teach "∅ -> E / A _ D \n A -> B / _ E" :seed seeds) "ad" 3 "ad")
     (make-chunk-finding
       "Deletions are chunked" CLAIM-SOURCE
       "C -> ∅ / _ E feeds A -> B / _ E, and β has the chunk of ACE within 10,600 symbols"
       (teach "C -> ∅ / _ E \n A -> B / _ E" :seed seeds) "ace" 10 "ace"
       "ce")  ; Without CE, α may lose the deletion rule.
     (make-chunk-finding
       "A chunk and a rule make a bigger chunk" CLAIM-SOURCE
       (+ "three rules take ACD to BEF; after one round and a copy, β takes it in one "
          "firing within 6,800 more symbols")
       (train-first-round three-rule-networks "acd") "acd" 6 "acd")
     (make-chunk-finding
       "R6 takes BEEEF to BF in one firing" "1: Interesting Chunking Phenomena"
       "with a window of four, after one round and a copy, β does so within 9,400 more"
       (train-first-round (teach "R6: E -> ∅ / _ F" :seed seeds :window 4) "beeef")
       "beeef" 8 "eeef")]))

(when (= __name__ "__main__") (report findings))
