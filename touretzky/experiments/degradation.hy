"How gracefully does a network degrade, as units are lesioned or noise is added?"

(import statistics [fmean]
        touretzky [add-noise lesion paper-rules score teach]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.findings [Chart Control Finding Measured report]
        touretzky.experiments.measures [each mean-curve])

;; Only where a rule applies, since a network with no units is correct on all other strings.
(setv TEST-STRINGS (lfor suffix ["CD" "AE"] prefix ["" #* "ABCDEF"] (+ prefix suffix))
      NOISE-LEVEL 0.1)

(defn #^ float compute-percent-correct [#^ Network network]
  (let [result (score network TEST-STRINGS)]
    (/ (* 100 result.right) result.total)))

(defn #^ Measured test-single-lesions [#^ Network network]
  (let [min-percent (min (gfor unit (range (len network.weights.alpha))
                               (compute-percent-correct (lesion network :units [(+ unit 1)]))))]
    (Measured (> min-percent 50) min-percent)))

(defn #^ Measured test-noise [#^ Network network #^ float standard-deviation]
  (let [result (score (add-noise network standard-deviation :seed network.seed))]
    (Measured (not result.mistakes) (len result.mistakes))))

(defn #^ dict compute-lesion-curve [#^ Network network]
  (dfor eighths (range 9)
        (* 12.5 eighths)
        (fmean (gfor repetition (range 4)
                     :setv seed (+ (* 4 network.seed) repetition)
                     (compute-percent-correct (lesion network :share (/ eighths 8) :seed seed))))))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [networks (teach paper-rules :seed seeds)
        symmetric-networks (teach paper-rules :seed seeds :symmetric True)]
    [(Finding "No rule unit is indispensable" "A lab question"
              "whichever one is cut, over 50% of the strings that a rule applies to stay right"
              (each test-single-lesions networks)
              (Chart "Cutting rule units" "% of units cut" "% right, where a rule applies"
                     {"the paper's units" (mean-curve (each compute-lesion-curve networks))
                      "symmetric units" (mean-curve (each compute-lesion-curve
                                                          symmetric-networks))})
              :control (Control "with three units"
                                (each test-single-lesions
                                      (teach paper-rules :seed seeds :units 3))))
     (Finding "A little noise does no harm" "A lab question"
              (+ f"with noise of {NOISE-LEVEL} on every weight, no string that fits the window "
                 "goes wrong")
              (each (fn [network] (test-noise network NOISE-LEVEL)) networks)
              :control (Control "with four times as much"
                                (each (fn [network] (test-noise network (* 4 NOISE-LEVEL)))
                                      networks)))]))

(when (= __name__ "__main__") (report findings))
