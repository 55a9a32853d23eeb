"Which order suits back propagation: (((R1 R2) R3) R4), or ((R1 R2) (R3 R4))?

`hear` chunks every pair of firings that its stream triggers, so `practice` sets the order."

(import touretzky [practice teach tune use-chunks]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Chart Control Finding report]
        touretzky.experiments.measures [compare-with-next-seed each less mean-curve takes?])

(setv CLAIM-SOURCE "1: Interesting Chunking Phenomena"
      ;; ADE goes to ABE, CBE, CFE and CFA.
      RULES "D -> B / _ E \n A -> C / _ B \n B -> F / C _ E \n E -> A / C F _"
      ;; The strings of each round, whose first two firings become a chunk.
      LEFT-SCHEDULE [["ade"] ["ade"] ["ade"]]
      PAIR-SCHEDULE [["ade" "cbe"] ["ade"]]
      LOW-RATE 0.02
      STREAM "practice's own; two or three rounds of about 19,200 windows")

(defn #^ (get list Network) run-schedule [#^ Network network #^ list schedule]
  "Return `network`, and its state after each round of `schedule`."
  (let [stages [network]]
    (for [strings schedule]
      (.append stages (use-chunks (practice #* strings :network (get stages -1) :order "left"))))
    stages))

(defn #^ (get list int) count-windows [#^ (get list Network) stages]
  "Return the windows that each round of `stages` took until both sides were right on all."
  (lfor [before after] (zip stages (cut stages 1 None) :strict False)
        (next (gfor point (cut after.curve (len before.curve) None)
                    :if (not point.error-count)
                    point.window-count))))

(defn #^ list run-orders [#^ (get list Network) networks]
  "Return the stages of `networks` when chunked from the left, and when chunked in pairs."
  (lfor schedule [LEFT-SCHEDULE PAIR-SCHEDULE]
        (each (fn [network] (run-schedule network schedule)) networks)))

(defn #^ list count-total-windows [#^ list runs]
  (each (fn [stages] (sum (count-windows stages))) runs))

(defn #^ bool has-whole-chunk? [#^ Network network]
  (takes? network "ade" "CFA"))

(defn #^ dict compute-round-costs [#^ list runs]
  (mean-curve (each (fn [stages] (dfor [number count] (enumerate (count-windows stages) 1)
                                       f"round {number}" (/ count 1000)))
                    runs)))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach RULES :seed seeds)
        [left pairs] (run-orders networks)
        [slow-left slow-pairs] (run-orders (tune networks :rate LOW-RATE))
        compare-orders (fn [claim rate runs baseline-runs]
                         (Finding claim CLAIM-SOURCE
                                  f"at a rate of {rate}, β is right after fewer windows in all"
                                  (less (count-total-windows runs)
                                        (count-total-windows baseline-runs))
                                  :stream STREAM
                                  :control (Control "against the same order with the next seed"
                                                    (compare-with-next-seed
                                                      (count-total-windows runs)))))]
    [(Finding "Open question: either order chunks a chain of four" CLAIM-SOURCE
              "ADE goes to CFA in one firing after three rounds from the left, and two in pairs"
              (each (fn [#* runs] (all (gfor stages runs (has-whole-chunk? (get stages -1)))))
                    left pairs)
              (Chart "Two orders of chunking" "" "thousands of windows until β is right"
                     {"from the left" (compute-round-costs left)
                      "in pairs" (compute-round-costs pairs)
                      "from the left, low rate" (compute-round-costs slow-left)
                      "in pairs, low rate" (compute-round-costs slow-pairs)})
              :stream STREAM
              :control (Control "after two rounds from the left"
                                (each (fn [stages] (has-whole-chunk? (get stages 2))) left)))
     (compare-orders "At the default rate, pairs are learned sooner" 0.3 pairs left)
     (compare-orders "At a low rate, chunks from the left are" LOW-RATE slow-left slow-pairs)]))

(when (= __name__ "__main__") (report findings))
