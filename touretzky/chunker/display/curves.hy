"Format and draw a network's learning curve, and user-supplied curves."

(import collections.abc [Iterator Mapping Sequence]
        itertools [groupby]
        math [isfinite]
        numbers [Real]
        touretzky.common.charts [Chart plot-series]
        touretzky.common.errors [fail]
        touretzky.common.shapes [Picture]
        touretzky.common.text-columns [align-columns]
        touretzky.chunker.model.network [Network])

(setv PHASE-LABELS {"alpha" "teaching α" "beta" "practising β" "stream" "on a stream"}
      MAX-BAR-WIDTH 36
      MAX-LINE-COUNT 50)

(defn #^ (get Iterator int) accumulate-window-counts [#^ Network network]
  "Yield the cumulative number of windows presented to `network`, at each point of its curve.

  A training phase counts from a point at 0.  A point outside any such phase is its own phase."
  (setv [total-count phase-start side] [0 0 None])
  (for [point network.curve]
    (when (or (= point.window-count 0) (!= point.side side))
      (setv phase-start total-count
            side (if (= point.window-count 0) point.side None)))
    (yield (setx total-count (+ phase-start point.window-count)))))

(defn #^ list downsample-points [#^ Sequence points #^ int max-count]
  "Return at most `max-count` evenly spaced `points`, starting with the first, and also the last."
  (let [stride (max 1 (- (// (- (len points)) max-count)))]
    (lfor [index point] (enumerate points)
          :if (or (= 0 (% index stride)) (= index (- (len points) 1)))
          point)))

(defn #^ (get list str) format-curve-lines [#^ Network network]
  "Return the learning curve of `network` as table rows, with a bar for the error at each point."
  (let [max-error (or (max (gfor point network.curve point.error) :default 0) 1)
        points (zip (accumulate-window-counts network) network.curve :strict True)]
    [f"{"" :12}  windows  wrong  error"
     #* (gfor [side phase-points] (groupby points (fn [pair] (. pair [1] side)))
              [window-count point] (downsample-points (list phase-points) MAX-LINE-COUNT)
              :setv bar (* "█" (round (* MAX-BAR-WIDTH (/ point.error max-error))))
              (+ f"{(.get PHASE-LABELS side side) :12} {window-count :8,} {point.error-count :6,}  "
                 f"{point.error :.3f} {bar}"))]))

(defn #^ Picture make-curve-picture [#^ Network network]
  "Return a chart of the error of `network` against the window count, with a line for each phase."
  (let [points (list (zip (accumulate-window-counts network) network.curve :strict True))]
    (plot-series (Chart "Learning curve" "windows shown" "mean error at the worst change unit" {})
                 (dfor side (dict.fromkeys (gfor point network.curve point.side))
                       (.get PHASE-LABELS side side)
                       (lfor [window-count point] points
                             :if (= point.side side)
                             ;; A NaN before each phase disconnects it from the previous one.
                             error (if point.window-count [point.error] [NaN point.error])
                             #(window-count error))))))

;;; User-supplied curves

(defn #^ Chart make-chart [#^ Mapping curves #^ str x-label #^ str y-label]
  "Return a chart of `curves`, which maps x to y, or names to such mappings."
  (let [series (if (all (gfor x (.values curves) (isinstance x Mapping))) curves {"" curves})]
    (when (not (and series
                    (all (.values series))
                    (all (gfor curve (.values series) point (.items curve) coordinate point
                               (and (isinstance coordinate Real) (isfinite coordinate))))))
      (fail "A curve is a dictionary from numbers to numbers, as {0 0.1 40 0.5}. "
            "For several, pass a dictionary from names to curves."))
    (Chart "" (str x-label) (str y-label)
           (dfor [name curve] (.items series) (str name) (dict (sorted (.items curve)))))))

(defn #^ (get list str) format-chart-lines [#^ Chart chart]
  "Return `chart` as table rows, with a column of bars for each curve."
  (let [curves (.values chart.series)
        x-values (sorted (sfor curve curves x curve x))
        y-values (lfor curve curves y (.values curve) (float y))
        baseline (min 0 #* y-values)
        scale (/ (max 4 (// MAX-BAR-WIDTH (len curves))) (or (- (max y-values) baseline) 1))
        format-cells (fn [y] (if (is y None)
                                 ["" ""]
                                 [f"{y :.4g}" (* "█" (round (* scale (- y baseline))))]))]
    (align-columns [[chart.x #* (gfor name chart.series cell ["" (or name chart.y)] cell)]
                    #* (gfor x (downsample-points x-values (// MAX-LINE-COUNT 2))
                             [f"{x :,.10g}"
                              #* (gfor curve curves cell (format-cells (.get curve x)) cell)])]
                   "  ")))
