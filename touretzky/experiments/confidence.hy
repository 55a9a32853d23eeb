"Running confidence levels, by which α and β teach each other with no copying of weights."

(import touretzky [paper-rules teach]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Chart Control Finding report]
        touretzky.experiments.measures [each own-stream]
        touretzky.experiments.timing [has-chunk in-time share-by when-lasting])

(setv BLOCK-COUNT 24)

(defn #^ list measure-chunk-times [#^ (get list Network) networks #^ bool confidence]
  "Return the number of symbols after which α has the chunk of ACD, for each of `networks`."
  (each (fn [network] (when-lasting (has-chunk "acd" "alpha") network
                                    (own-stream network "acd" BLOCK-COUNT)
                                    :confidence confidence))
        networks))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach paper-rules :seed seeds)
        [with-confidence alpha-only] (gfor confidence [True False]
                                           (measure-chunk-times networks confidence))]
    [(Finding "Confidence levels let β teach its chunk back to α" "1: Experimental Results"
              "with no copying, α has the chunk of ACD within 27,000 symbols"
              (in-time with-confidence)
              (Chart "α and β teach each other" "symbols heard" "% whose α has had the chunk"
                     {"either side acts" (share-by with-confidence 27,000)
                      "only α acts" (share-by alpha-only 27,000)})
              :stream "one ACD in ten strings; 27,000 symbols"
              :control (Control "when only α acts" (in-time alpha-only)))]))

(when (= __name__ "__main__") (report findings))
