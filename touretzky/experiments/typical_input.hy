"Are \"sequences of typical inputs\" enough, with no random strings among them?"

(import touretzky [paper-rules score teach]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Control Finding Measured report]
        touretzky.experiments.measures [each own-stream takes?]
        touretzky.experiments.timing [after])

(setv CLAIM-SOURCE "1: A Rule-Following Connectionist Network"
      TYPICAL-STREAM (* ["acd" "cd" "ae"] 1430)
      CONTROL-STREAM (* ["cd" "ae"] 2500)
      MIXED-BLOCK-COUNT 9
      STREAM "ACD, CD and AE in turn; 10,000 symbols")

(defn #^ bool has-chunk-and-rules? [#^ Network network]
  (all (gfor [string output] [#("acd" "BED") #("cd" "ED") #("ae" "BE")]
             (takes? network string output :side "beta"))))

(defn #^ bool gives-third-printout? [#^ Network network]
  (takes? network "acdcd" "BEDED" 2 :side "beta"))

(defn #^ Measured test-all-strings [#^ Network network]
  (let [error-count (len (. (score network :side "beta") mistakes))]
    (Measured (not error-count) error-count)))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach paper-rules :seed seeds)
        typical (each (fn [network] (after network TYPICAL-STREAM)) networks)
        unchunked (each (fn [network] (after network CONTROL-STREAM)) networks)
        mixed (each (fn [network] (after network (own-stream network "acd" MIXED-BLOCK-COUNT)))
                    networks)
        condition "with nine random strings in ten"]
    [(Finding "Typical inputs alone give the chunk" CLAIM-SOURCE
              "β takes ACD, CD and AE in one firing each"
              (each has-chunk-and-rules? typical) :stream STREAM
              :control (Control "without ACD" (each has-chunk-and-rules? unchunked))
              :positive-control (Control condition (each has-chunk-and-rules? mixed)))
     (Finding "They give the third printout" CLAIM-SOURCE
              "β takes ACDCD to BEDED in two firings"
              (each gives-third-printout? typical) :stream STREAM
              :control (Control "without ACD" (each gives-third-printout? unchunked))
              :positive-control (Control condition (each gives-third-printout? mixed)))
     (Finding "They give a β that is right elsewhere" CLAIM-SOURCE
              "β has none of the 258 strings that fit the window wrong"
              (each test-all-strings typical) :stream STREAM
              :control (Control "before any stream" (each test-all-strings networks))
              :positive-control (Control condition (each test-all-strings mixed)))]))

(when (= __name__ "__main__") (report findings))
