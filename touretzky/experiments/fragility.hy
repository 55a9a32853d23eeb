"\"The primary flaw of this model is fragility\": does α need constant rehearsal and low rates?"

(import typing [Any]
        touretzky [score snapshots teach tune]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Chart Control Finding report]
        touretzky.experiments.measures [TypicalStrings each own-stream percent-curve]
        touretzky.experiments.sequel [R1-R2-R3 STREAM TYPICAL WHERE])

(setv BLOCK-COUNT 9
      HIGH-RATE 1.5)

(defn #^ list track-corruption
  [#^ (get list Network) networks #^ TypicalStrings typical #^ int block-count #^ Any #** options]
  "Return a curve for each of `networks`: whether α has an error, at each snapshot."
  (each (fn [network]
          (dfor [symbol-count snapshot] (snapshots (own-stream network typical block-count)
                                                   :network network :every 500 #** options)
                symbol-count (bool (. (score snapshot) mistakes))))
        networks))

(defn #^ list get-final-results [#^ list curves]
  (each (fn [curve] (bool (get curve (max curve)))) curves))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach R1-R2-R3 :seed seeds)
        default-curves (track-corruption networks TYPICAL BLOCK-COUNT)
        no-rehearsal-curves (track-corruption networks TYPICAL BLOCK-COUNT :rehearse False)
        ;; A fifth of the symbols at five times the rate gives the same total learning.
        high-rate-curves (track-corruption (tune networks :rate HIGH-RATE) TYPICAL 2)]
    [(Finding "Without rehearsal, α is corrupted" WHERE
              "with the sequel's three rules, α has some string wrong after 8,000 symbols"
              (get-final-results no-rehearsal-curves)
              (Chart "What corrupts α" "symbols heard" "% of seeds whose α is wrong"
                     {"the paper's procedure" (percent-curve default-curves)
                      "no rehearsal" (percent-curve no-rehearsal-curves)
                      "five times the rate" (percent-curve high-rate-curves)})
              :stream f"{STREAM}; 8,300 symbols"
              :control (Control "with rehearsal" (get-final-results default-curves)))
     (Finding "At a high rate, α is corrupted" WHERE
              f"at a rate of {HIGH-RATE}, α has some string wrong after 1,800 symbols"
              (get-final-results high-rate-curves)
              :stream f"{STREAM}; 1,800 symbols"
              :control (Control "at a fifth of the rate, for 8,000 symbols"
                                (get-final-results default-curves)))]))

(when (= __name__ "__main__") (report findings))
