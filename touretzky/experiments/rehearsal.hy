"Do the first paper's two rules need rehearsal?  That depends on the length of the stream."

(import touretzky [paper-rules score snapshots teach]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Chart Control Finding report]
        touretzky.experiments.measures [each own-stream]
        touretzky.experiments.sequel [R1-R2-R3 TYPICAL]
        touretzky.experiments.timing [share-by])

(setv SHORT-LENGTH 10,000
      LONG-LENGTH 45,000
      BLOCK-COUNT 40
      EVALUATION-INTERVAL 2500)

(defn #^ float measure-corruption-time
  [#^ Network network #^ list typical #^ bool rehearse]
  "Return the symbol count at which α first has a string wrong, or Inf after `LONG-LENGTH`."
  (next (gfor [symbol-count snapshot] (snapshots (own-stream network typical BLOCK-COUNT)
                                                 :network network :rehearse rehearse
                                                 :every EVALUATION-INTERVAL)
              :if (and (<= symbol-count LONG-LENGTH) (. (score snapshot) mistakes))
              symbol-count)
        Inf))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach paper-rules :seed seeds)
        [unrehearsed rehearsed] (gfor rehearse [False True]
                                      (each (fn [network]
                                              (measure-corruption-time network ["acd"] rehearse))
                                            networks))
        sequel-times (each (fn [network] (measure-corruption-time network TYPICAL False))
                           (teach R1-R2-R3 :seed seeds))
        chart (Chart "Rehearsal and the two rules" "symbols heard" "% whose α has gone wrong"
                     {"no rehearsal" (share-by unrehearsed LONG-LENGTH)
                      "rehearsal" (share-by rehearsed LONG-LENGTH)})]
    (lfor length [SHORT-LENGTH LONG-LENGTH]
          :setv test (fn [times] (each (fn [time] (<= time length)) times))
          (Finding f"The first paper's two rules need rehearsal within {length :,} symbols"
                   "1: The Chunking Mechanism" "without it, α has had some string wrong"
                   (test unrehearsed) (if (= length LONG-LENGTH) chart None)
                   :stream f"one ACD in ten strings; {length :,} symbols"
                   :control (Control "with rehearsal" (test rehearsed))
                   :positive-control (Control "for the sequel's three rules"
                                              (test sequel-times))))))

(when (= __name__ "__main__") (report findings))
