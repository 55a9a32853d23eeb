"Chunks of chunks, from the left: does the sequel's R1-R2-R3 supersede its R1-R2?"

(import typing [Any]
        touretzky [chunks practice score teach tune use-chunks]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Control Finding report]
        touretzky.experiments.measures [each own-stream]
        touretzky.experiments.sequel [OTHERS R1-R2-R3 STREAM TYPICAL WHERE]
        touretzky.experiments.timing [one-round])

(setv SECOND-ROUND-RATE 0.1)  ; The default rate fails even more often.

(defn #^ bool superseded? [#^ Network after-first-round #^ Network after-second-round]
  "Return whether R1-R2-R3 in `after-second-round` has replaced R1-R2 in `after-first-round`."
  (let [[before after] (gfor network [after-first-round after-second-round]
                             (sfor x (chunks network) #(x.name x.input x.output)))]
    (and (in #("chunk R1-R2" "ADE" "CBE") before)
         (in #("chunk R1-R2-R3" "ADE" "CFE") after)
         (all (gfor [name _ _] after (!= name "chunk R1-R2")))
         (not (. (score after-second-round) mistakes)))))

(defn #^ list test-second-stream [#^ (get list Network) networks #^ list typical #^ Any #** options]
  (each (fn [network]
          (superseded? network (one-round (tune network :rate SECOND-ROUND-RATE)
                                          (own-stream network typical 8 1 #** options))))
        networks))

(defn #^ list test-second-practice [#^ (get list Network) networks #^ str string]
  (each (fn [network] (superseded? network (use-chunks (practice string :network network))))
        networks))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach R1-R2-R3 :seed seeds)
        stream-trained (each (fn [network] (one-round network (own-stream network TYPICAL 12)))
                             networks)
        practice-trained (use-chunks (practice "ade" :network networks :order "left"))]
    [(Finding "R1-R2-R3 supersedes R1-R2" WHERE
              (+ "a round of hearing takes ADE to CBE; after a second it goes to CFE, R1-R2 is "
                 "gone, and every string that fits the window is right")
              (test-second-stream stream-trained TYPICAL)
              :stream f"{STREAM}; 11,000 symbols, and then 7,400"
              :control (Control "with no ADE in the second round"
                                (test-second-stream stream-trained OTHERS :without "ade")))
     (Finding "It does so if the teacher cannot drift" WHERE
              "the same, with two rounds of practice, which is not the paper's procedure"
              (test-second-practice practice-trained "ade")
              :stream "practice's own; two rounds of about 19,200 windows"
              :control (Control "with CDE practised in the second round"
                                (test-second-practice practice-trained "cde")))]))

(when (= __name__ "__main__") (report findings))
