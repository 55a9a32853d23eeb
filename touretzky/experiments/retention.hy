"Is a chunk retained once its string is no longer heard?  The sequel predicts that it fades."

(import typing [Any]
        touretzky [paper-rules snapshots teach]
        touretzky.chunker.model.chunking [use-chunks]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Chart Control Finding Measured report]
        touretzky.experiments.measures [each own-stream percent-curve takes?]
        touretzky.experiments.sequel [WHERE]
        touretzky.experiments.timing [after])

(setv TYPICAL {"acd" 4}
      TRAINING-BLOCK-COUNT 6
      SYMBOL-COUNT 4000
      EVALUATION-INTERVAL 100
      STREAM "one ACD in four strings for 6,300 symbols, and then 4,000 random symbols")

(defn #^ dict track-chunk [#^ Network network #^ str side #^ dict typical #^ Any #** options]
  "Return whether `side` of `network` takes ACD in one firing, by symbols of a further stream."
  (let [curve {}]
    (for [[symbol-count snapshot] (snapshots (own-stream network typical 4 1 #** options)
                                             :network network :every EVALUATION-INTERVAL)]
      (when (> symbol-count SYMBOL-COUNT)
        (break))
      (setv (get curve symbol-count) (takes? snapshot "acd" "BED" :side side)))
    curve))

(defn #^ Measured test-retention [#^ dict curve]
  "Test whether `curve` ends with the chunk.  The value is the last time at which it has it."
  (Measured (get curve (max curve)) (max (filter curve.get curve) :default 0)))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [initial (teach paper-rules :seed seeds)
        trained (each (fn [network]
                        (after network (own-stream network TYPICAL TRAINING-BLOCK-COUNT)))
                      initial)
        track (fn [networks side typical #** options]
                (each (fn [network] (track-chunk network side typical #** options)) networks))
        curves {"ACD still heard" (track trained "beta" TYPICAL)
                "no ACD" (track trained "beta" {} :without "acd")
                "no CD" (track trained "beta" {} :without "cd")
                "no ACD, copied to α" (track (each use-chunks trained) "alpha" {} :without "acd")}
        [heard withheld undisturbed copied] (gfor x (.values curves) (each test-retention x))
        control (Control "if it was never learned"
                         (each test-retention (track initial "beta" {} :without "acd")))
        positive-control (Control "if ACD is still heard" heard)]
    [(Finding "β retains a chunk that is no longer used" WHERE
              "with ACD withheld, β still takes it in one firing" withheld
              (Chart "Forgetting a chunk" "further symbols heard" "% of seeds with the chunk"
                     (dfor [name x] (.items curves) name (percent-curve x)))
              :stream STREAM :control control :positive-control positive-control)
     (Finding "It does if no near miss is heard" WHERE
              "the same, with every CD withheld" undisturbed
              :stream STREAM :control control :positive-control positive-control)
     (Finding "Once the chunk is copied to α, α retains it" WHERE
              "with ACD withheld, α still takes it in one firing" copied
              :stream STREAM :control control :positive-control positive-control)]))

(when (= __name__ "__main__") (report findings))
