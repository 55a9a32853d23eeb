"Is a small training set enough?  By default, teach trains until every window is correct."

(import random [Random]
        touretzky [paper-rules score teach]
        touretzky.experiments.findings [Chart Control Finding borne-out report]
        touretzky.experiments.measures [SHORT-STRINGS each])

(setv WINDOWS ["" #* (gfor string SHORT-STRINGS :if (<= (len string) 3) string)]
      ;; The rules apply in these too, but they are never shown: a lookup table would fail.
      HELD-OUT-WINDOWS ["ECD" "FCD" "BAE" "DAE"]
      AVAILABLE-WINDOWS (lfor window WINDOWS :if (not-in window HELD-OUT-WINDOWS) window)
      FIRING-WINDOWS (lfor window AVAILABLE-WINDOWS :if (.endswith window #("CD" "AE")) window)
      ;; Each two-symbol suffix, after a prefix that cycles through the alphabet.
      CYCLIC-WINDOWS (lfor [i first] (enumerate "ABCDEF") [j second] (enumerate "ABCDEF")
                           (+ (get "ABCDEF" (% (+ i j) 6)) first second))
      SELECTED-WINDOWS (lfor window AVAILABLE-WINDOWS
                             :if (or (in window (+ FIRING-WINDOWS CYCLIC-WINDOWS))
                                     (< (len window) 3))
                             window))

(defn #^ (get list str) sample-windows [#^ int seed #^ int size]
  "Return `size` windows: all of `FIRING-WINDOWS`, and a random sample of the others."
  (+ FIRING-WINDOWS (.sample (Random seed)
                             (lfor x AVAILABLE-WINDOWS :if (not-in x FIRING-WINDOWS) x)
                             (- size (len FIRING-WINDOWS)))))

(defn #^ bool generalizes? [#^ int seed #^ list examples]
  (not (. (score (teach paper-rules :seed seed :examples examples) SHORT-STRINGS) mistakes)))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [size (len SELECTED-WINDOWS)
        selected-trials (each (fn [seed] (generalizes? seed SELECTED-WINDOWS)) seeds)
        random-trials (dfor count [40 size 130 180 (len AVAILABLE-WINDOWS)]
                            count (each (fn [seed] (generalizes? seed (sample-windows seed count)))
                                        seeds))
        compute-percent (fn [trials] (/ (* 100 (borne-out trials)) (len seeds)))]
    [(Finding "A small training set is enough" "1: Experimental Results"
              (+ f"taught {size} well-chosen windows of {(len WINDOWS)}, α is right on every short "
                 f"string; with as many at random, {(borne-out (get random-trials size))} are")
              selected-trials
              (Chart "How small a training set is enough?" "windows shown" "% of seeds right"
                     {"chosen at random" (dfor [count x] (.items random-trials)
                                              count (compute-percent x))
                      "well chosen" {size (compute-percent selected-trials)}})
              :control (Control "with only the windows where a rule applies"
                                (each (fn [seed] (generalizes? seed FIRING-WINDOWS)) seeds)))]))

(when (= __name__ "__main__") (report findings))
