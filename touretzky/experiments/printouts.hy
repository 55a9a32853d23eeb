"The first paper's \"Experimental Results\", and what survives on the β side."

(import io
        contextlib [redirect-stdout]
        importlib.resources [files]
        typing [Any]
        touretzky [demo lesion paper-rules score teach]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Control Finding report]
        touretzky.experiments.measures [TypicalStrings attempt each names own-stream takes?]
        touretzky.experiments.timing [one-round])

(setv CLAIM-SOURCE "1: Experimental Results"
      BLOCK-COUNT 14)

(defn #^ list test-printout [#^ (get list Network) networks #^ str string #^ str file-name]
  "Test whether the demo of `string` on each of `networks` matches the printout in `file-name`."
  (let [expected-text (.read-text (/ (files "touretzky.transcripts") "paper" file-name) "utf-8")]
    (each (fn [network]
            (with [output (redirect-stdout (io.StringIO))]
              (attempt demo string network))
            (= (.splitlines (.getvalue output))
               (lfor line (.splitlines expected-text) :if (.startswith line "  ") line)))
          networks)))

(defn #^ list train-one-round
  [#^ (get list Network) networks #^ TypicalStrings typical #^ int block-count #^ Any #** options]
  (each (fn [network] (one-round network (own-stream network typical block-count #** options)))
        networks))

(defn #^ bool retains-both-rules? [#^ Network network]
  (and (takes? network "acd" "BED") (takes? network "cd" "ED") (takes? network "ae" "BE")))

(defn #^ bool r1-replaced? [#^ Network network]
  (and (= (names network) #{"rule R2" "chunk R1-R2"}) (not (. (score network) mistakes))))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach paper-rules :seed seeds)
        chunked (train-one-round networks "acd" BLOCK-COUNT)
        ;; This R1 needs the A that R2 then changes, so it always feeds R2.
        always-feeding-networks (teach "C -> E / A _ D \n A -> B / _ E" :seed seeds)]
    [(Finding "R2 and R1 apply independently" CLAIM-SOURCE
              "AEFCD gives the first printout"
              (test-printout networks "aefcd" "1-two-rules.txt")
              :control (Control "with the rule units cut"
                                (test-printout (each (fn [network] (lesion network :share 1))
                                                     networks)
                                               "aefcd" "1-two-rules.txt")))
     (Finding "R1 feeds R2 downstream, which was never taught" CLAIM-SOURCE
              "ACD gives the second printout"
              (test-printout networks "acd" "2-feeding.txt")
              :control (Control "with no secondary modules"
                                (test-printout (teach paper-rules :seed seeds :modules 1)
                                               "acd" "2-feeding.txt")))
     (Finding "Hearing ACD makes the chunk R1-R2" CLAIM-SOURCE
              "after 16,000 symbols and a copy of β to α, ACDCD gives the third printout"
              (test-printout chunked "acdcd" "3-chunk.txt")
              :stream "one ACD in ten strings; 16,000 symbols"
              :control (Control "on a stream without ACD"
                                (test-printout (train-one-round networks [] BLOCK-COUNT
                                                                :without "acd")
                                               "acdcd" "3-chunk.txt")))
     (Finding "R1 and R2 survive on the β side" CLAIM-SOURCE
              "beside the chunk, CD and AE take one firing"
              (each retains-both-rules? chunked)
              :stream "one ACD in ten strings; 16,000 symbols"
              :control (Control "on a stream where they never fire alone"
                                (each retains-both-rules?
                                      (train-one-round networks "acd" BLOCK-COUNT
                                                       :without ["cd" "ae"]))))
     (Finding "A rule that never fires alone is replaced by its chunk" "1: The Chunking Mechanism"
              "with R1 as C -> E / A _ D, probing finds R2 and the chunk, and R1 no longer"
              (each r1-replaced? (train-one-round always-feeding-networks "acd" 4))
              :stream "one ACD in ten strings; 4,600 symbols"
              :control (Control "with the paper's R1" (each r1-replaced? chunked)))]))

(when (= __name__ "__main__") (report findings))
