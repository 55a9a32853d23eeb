"One frame of the second paper's demo: M, then the rule units, deriv buffer and maps of P and F."

(import collections.abc [Iterator]
        math [ceil]
        touretzky.common.heat-maps [create-unit]
        touretzky.common.shapes [BORDER FOREGROUND HIGHLIGHT MUTED TITLE-SIZE Circle Color Picture
                                 Rectangle Shape Text arrange-panels]
        touretzky.manymaps.display.map-states [MapState list-unit-rows]
        touretzky.manymaps.display.maps [CELL-SIZE compute-row-output create-buffer-row
                                         describe-map]
        touretzky.manymaps.machine.rule-activity [RuleActivity])

(setv MAP-ROW-HEIGHT 10.5
      MAX-DRAWN-UNITS 36  ; in one cell; for a larger rule, one circle shows the proportion on
      INACTIVE (Color None 0.15))

(defn #^ Picture create-frame [#^ str heading #^ (get list MapState) states
                               #^ (get list int) row-counts #^ (get list RuleActivity) rules]
  "Return a picture of `rules`, and of `row-counts` rows of each of `states`."
  (let [buffers (. states [-1] inputs)
        width (* CELL-SIZE (len (get buffers "M")))
        panels [[(Text 0 -12 heading "start" TITLE-SIZE)
                 #* (create-buffer-row "M" (get buffers "M") 0)]]]
    (for [[state row-count] (zip states row-counts :strict True)]
      (when (in (setx buffer f"{state.name}-deriv") buffers)
        (let [level-rules (lfor x rules :if (= x.target state.name) x)]
          (.append panels
                   [#* (gfor [index rule] (enumerate level-rules (- (len level-rules)))
                             shape (create-rule-row rule (* CELL-SIZE index))
                             shape)
                    #* (create-buffer-row buffer (get buffers buffer) 0)])))
      (.append panels (list (create-compact-map state row-count))))
    (.append panels [(Text 0 0 "A rule's dots are its units; orange marks a firing."
                           "start" 7 MUTED)
                     (Rectangle 0 0 (+ width 36) 0)])
    (Picture (.join ". " [heading #* (map describe-map states)]) (arrange-panels panels 1 5))))

(defn #^ (get Iterator Shape) create-rule-row [#^ RuleActivity activity #^ float top]
  "Yield a cell for each column of `activity`, with a dot for each hidden unit."
  (yield (Text -6 (+ top (/ CELL-SIZE 2)) activity.rule "end" :color MUTED))
  (for [[column units] (enumerate activity.units)
        :setv left (* CELL-SIZE column)
        :setv side (ceil (** (len units) 0.5))
        :setv pitch (/ (- CELL-SIZE 2) side)]
    (yield (Rectangle left top CELL-SIZE CELL-SIZE
                      (if (get activity.firings column) (Color HIGHLIGHT.rgb 0.6) None)
                      INACTIVE 0.5))
    (if (> (len units) MAX-DRAWN-UNITS)
        (yield (create-unit (+ left (/ CELL-SIZE 2)) (+ top (/ CELL-SIZE 2)) 5 (.mean units)))
        (for [[index on?] (enumerate units)
              :setv [y x] (divmod index side)]
          (yield (Circle (+ left 1 (* pitch (+ x 0.5))) (+ top 1 (* pitch (+ y 0.5)))
                         (min 2.5 (* 0.38 pitch)) (if on? FOREGROUND INACTIVE)))))))

(defn #^ (get Iterator Shape) create-compact-map [#^ MapState state #^ int row-count]
  "Yield the first `row-count` rows of the units of `state`, each with its output on the right."
  (let [output-x (* CELL-SIZE (+ (len state.columns) 1))
        height (* MAP-ROW-HEIGHT row-count)]
    (yield (Text -6 (/ height 2) f"{state.name} map" "end"))
    (yield (Rectangle (- output-x 13) -2 26 (+ height 4) None BORDER))
    (for [[index row] (enumerate (cut (list-unit-rows state) row-count))
          :setv y (* MAP-ROW-HEIGHT (+ index 0.5))]
      (yield (Text output-x y (compute-row-output row) :size 8))
      (for [[column cell] (enumerate row)]
        (yield (create-unit (* CELL-SIZE (+ column 0.5)) y 3.8 (bool cell)))))))
