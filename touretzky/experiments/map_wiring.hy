"Does the map take constant time, and what does each wiring cost in connections and in noise?"

(import statistics [fmean]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.mapping.matrix [settle-matrix wire-matrix]
        touretzky.manymaps.machine.damage [Noise]
        touretzky.manymaps.machine.sizes [count-matrix-connections]
        touretzky.experiments.findings [Chart Control Finding Measured report]
        touretzky.experiments.measures [each less mean-curve])

(setv SECTION "2: How to Build a Map"
      NOISE-LEVELS [0 0.01 0.02 0.05 0.1 0.2 0.3]
      INPUT-COUNT 20)

(defn #^ Array generate-columns [#^ int seed #^ int slots]
  "Return random inputs, in which a segment is deleted, or one is inserted, one time in five."
  (.astype (< (.random (np.random.default-rng seed) [INPUT-COUNT (* 2 slots)]) (* [0.8 0.2] slots))
           np.float32))

(defn #^ float count-steps [#^ int seed #^ int slots #^ str wiring]
  (fmean (gfor occupied (generate-columns seed slots)
               (len (list (.settle (wire-matrix (* 2 slots) wiring) occupied))))))

(defn #^ (get list Measured) test-constant-time [#^ range seeds #^ str wiring]
  (lfor seed seeds
        :setv [long short] (gfor slots [40 6] (count-steps seed slots wiring))
        (Measured (<= long short) long short)))

(defn #^ float compute-percent-correct [#^ int seed #^ str wiring #^ float deviation]
  "Return how often a matrix of 20 slots, with noise on its weights, settles as an intact one does."
  (let [matrix (wire-matrix 40 wiring)]
    (* 100 (fmean (gfor [index occupied] (enumerate (generate-columns seed 20))
                        :setv noisy ((Noise deviation (+ (* INPUT-COUNT seed) index)) matrix)
                        (np.array-equal (settle-matrix noisy occupied)
                                        (settle-matrix matrix occupied)))))))

(defn #^ (get list Measured) test-noise-tolerance [#^ range seeds #^ float deviation]
  (less #* (gfor wiring ["counting" "paper"]
                 (lfor seed seeds (compute-percent-correct seed wiring deviation)))))

(defn #^ dict compute-noise-curve [#^ range seeds #^ str wiring]
  (mean-curve (each (fn [seed]
                      (dfor x NOISE-LEVELS (* 100 x) (compute-percent-correct seed wiring x)))
                    seeds)))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [measure "the mean steps to settle are no more with 40 slots than with 6"
        [paper counting] (gfor wiring ["paper" "counting"] (test-constant-time seeds wiring))
        connections (fn [wiring] (count-matrix-connections (wire-matrix 40 wiring)))]
    [(Finding "With lateral inhibition, the map takes constant time" SECTION measure paper
              :positive-control (Control "with inhibition from the input columns" counting))
     (Finding "With inhibition from the input columns, it does" SECTION measure counting
              :control (Control "with lateral inhibition" paper))
     (Finding "That wiring tolerates less noise" SECTION
              (+ "with 10% noise on the weights of 20 slots, a lower percentage of maps is "
                 f"correct; it has {(connections "counting") :,} connections "
                 f"against {(connections "paper") :,}")
              (test-noise-tolerance seeds 0.1)
              (Chart "Noise on a map of 20 slots" "noise, as % of each weight" "% of maps correct"
                     {"lateral inhibition" (compute-noise-curve seeds "paper")
                      "counting" (compute-noise-curve seeds "counting")})
              :control (Control "with no noise" (test-noise-tolerance seeds 0)))]))

(when (= __name__ "__main__") (report findings))
