"Is a chunk represented by units that split off from R1's, or by previously inactive units?"

(import functools [partial]
        typing [Any]
        touretzky [teach tune]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Control Finding report]
        touretzky.experiments.measures [each own-stream]
        touretzky.experiments.representations [find-active-units find-specific-units]
        touretzky.experiments.sequel [OTHERS R1-R2 STREAM TYPICAL WHERE]
        touretzky.experiments.timing [one-round])

;; The sequel adjusted its parameters "so that the initial rules had a distributed
;; representation".  These give R1 about five units, where the defaults give it two.
(setv DISTRIBUTED-OPTIONS {"units" 64 "rate" 0.01}
      BLOCK-COUNT 14)

(defn #^ set find-chunk-units [#^ Network network]
  (find-specific-units network ["ade"] OTHERS))

(defn #^ bool split-from? [#^ list strings #^ Network initial #^ Network chunked]
  "Return whether a chunk unit of `chunked` is active for `strings` in the `initial` network."
  (bool (& (find-chunk-units chunked) (find-active-units initial strings))))

(defn #^ bool recruited? [#^ Network initial #^ Network chunked]
  "Return whether a chunk unit of `chunked` is active for neither rule in the `initial` network."
  (bool (- (find-chunk-units chunked) (find-active-units initial OTHERS)
           (find-active-units initial ["ab"]))))

(defn #^ list train-one-round [#^ (get list Network) networks #^ list typical #^ Any #** options]
  (each (fn [network] (one-round (tune network :rate 0.3)
                                 (own-stream network typical BLOCK-COUNT #** options)))
        networks))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [initial (teach R1-R2 :seed seeds #** DISTRIBUTED-OPTIONS)
        chunked (train-one-round initial TYPICAL)]
    [(Finding "Some of R1's units split off to represent the chunk" WHERE
              "with each rule spread over several of 64 units, one of the chunk's was one of R1's"
              (each (partial split-from? OTHERS) initial chunked)
              :stream f"{STREAM}; 13,000 symbols"
              :control (Control "one of R2's" (each (partial split-from? ["ab"]) initial chunked)))
     (Finding "The chunk recruits idle units" "A lab question"
              "in the same networks, a unit of the chunk's was one of neither rule's"
              (each recruited? initial chunked)
              :stream f"{STREAM}; 13,000 symbols"
              :control (Control "on a stream without ADE"
                                (each recruited? initial
                                      (train-one-round initial OTHERS :without "ade"))))]))

(when (= __name__ "__main__") (report findings))
