"Do chunks form under the paper's training procedure, on a plain stream, and do they persist?"

(import touretzky [paper-rules teach use-chunks]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Chart Control Finding report]
        touretzky.experiments.measures [attempt converged? each own-stream takes?]
        touretzky.experiments.timing [after in-time share-by times-to-chunk])

(setv CLAIM-SOURCE "1: The Chunking Mechanism"
      BLOCK-COUNT 14)

(defn #^ list test-use-chunks [#^ (get list Network) networks #^ int block-count]
  "Test whether each of `networks` has a chunk that use-chunks accepts after `block-count` blocks."
  (each (fn [network]
          (let [trained (after network (own-stream network "acd" block-count))
                copied (attempt use-chunks trained)]
            (and (converged? copied) (takes? copied "acd" "BED"))))
        networks))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach paper-rules :seed seeds)
        times (times-to-chunk networks "acd" "acd" BLOCK-COUNT)
        control-times (times-to-chunk networks "acd" [] BLOCK-COUNT :without "acd")]
    [(Finding "Chunks form on a plain stream of strings" CLAIM-SOURCE
              "β has the chunk of ACD within a stream of 16,000 symbols"
              (in-time times)
              (Chart "Chunking on a plain stream" "symbols heard"
                     "% of seeds that have had the chunk"
                     {"one string in ten is ACD" (share-by times 16,000)
                      "no ACD" (share-by control-times 16,000)})
              :stream "one ACD in ten strings; 16,000 symbols"
              :control (Control "on a stream without ACD" (in-time control-times)))
     (Finding "β is then fit to replace α" "1: Experimental Results"
              "at the stream's end, β has the chunk and gives α's result in every buffer state"
              (test-use-chunks networks BLOCK-COUNT)
              :stream "one ACD in ten strings; 16,000 symbols"
              :control (Control "after the first 1,100 symbols" (test-use-chunks networks 1)))]))

(when (= __name__ "__main__") (report findings))
