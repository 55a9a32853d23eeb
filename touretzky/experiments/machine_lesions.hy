"What errors does a lesion of each part of the many-maps network cause?"

(import re
        collections [Counter]
        unicodedata [normalize]
        touretzky [build-machine lesion mohawk score]
        touretzky.common.models [Mismatch]
        touretzky.experiments.findings [Chart Control Finding Measured report]
        touretzky.experiments.measures [each mean-curve]
        touretzky.experiments.word-samples [generate-words])

(setv PROPORTION 0.05
      LESION-COUNT 4
      WORD-COUNT 6
      ERROR-KINDS ["segments lost" "rule misapplied" "unknown segment" "no result"]
      ;; Each claim, with its part, its kind of error, and the part that is damaged as a control.
      CLAIMS [#("A damaged map mostly loses segments" "map" "segments lost" "rules")
              #("Damaged rule units mostly misapply rules" "rules" "rule misapplied" "buffers")
              #("Damaged buffers mostly corrupt segments" "buffers" "unknown segment" "map")])

(defn #^ str classify-error [#^ Mismatch mistake]
  (let [[output expected] (gfor form [mistake.output mistake.expected]
                                (re.sub "[\u0300-\u036fː]" "" (normalize "NFD" form)))]
    (cond (= output "*") "no result"
          (in "□" output) "unknown segment"
          (and (!= output expected) (re.search (.join ".*" output) expected)) "segments lost"
          True "rule misapplied")))

(defn #^ (get dict #(str float)) measure-errors [#^ int seed #^ str part]
  "Return the percentage of Mohawk-like words with each kind of error, over several lesions."
  (let [machine (build-machine mohawk :slots 12)
        counts (Counter (gfor index (range (* LESION-COUNT seed) (* LESION-COUNT (+ seed 1)))
                              :setv damaged (lesion machine :part part
                                                    :share PROPORTION :seed index)
                              :setv words (generate-words index WORD-COUNT "k t h r n ʔ" "a e")
                              mistake (. (score damaged words) mistakes)
                              (classify-error mistake)))]
    (dfor kind ERROR-KINDS kind (/ (* 100 (get counts kind)) LESION-COUNT WORD-COUNT))))

(defn #^ (get list Measured) test-main-error [#^ (get list dict) results #^ str kind]
  (lfor percentages results
        :setv others (- (sum (.values percentages)) (get percentages kind))
        (Measured (> (get percentages kind) others) (get percentages kind) others)))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [results (dfor part ["map" "rules" "buffers"]
                      part (each (fn [seed] (measure-errors seed part)) seeds))
        chart (Chart f"Removing {PROPORTION :.0%} of one part's units" "" "% of words"
                     (dfor [part percentages] (.items results) part (mean-curve percentages)))]
    (lfor [claim part kind control] CLAIMS
          (Finding claim "A lab question"
                   f"with {PROPORTION :.0%} of its units removed, that is most errors in Mohawk"
                   (test-main-error (get results part) kind) (if (= part "map") chart None)
                   :control (Control f"with the {control} damaged instead"
                                     (test-main-error (get results control) kind))))))

(when (= __name__ "__main__") (report findings))
