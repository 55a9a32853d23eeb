"Text and pictures of a mapping matrix (the second paper's Figures 2 and 3)."

(import collections.abc [Iterator]
        touretzky.common.errors [fail]
        touretzky.common.heat-maps [create-unit]
        touretzky.common.shapes [BORDER CELL-FILL MUTED Picture Rectangle Shape Text arrange-panels]
        touretzky.common.text-columns [format-columns]
        touretzky.manymaps.display.map-states [MapState list-unit-rows])

(setv CELL-SIZE 18
      UNIT-RADIUS 5.3
      MAX-PICTURE-COLUMNS 200)

(defn #^ str compute-row-output [#^ (get list str) row]
  "Return the segment of the active unit in `row`, or an empty string unless exactly one is active."
  (let [segments (list (filter None row))]
    (* (.join "" segments) (= (len segments) 1))))

(defn #^ str format-map [#^ (get list MapState) states]
  "Return text with the input buffers, then each of `states` with its output on the right."
  (let [[first-state #* _] states
        empty-row (* [""] (len first-state.columns))]
    (format-columns
      [#* (gfor [name cells] (.items first-state.inputs) [f"{name} " #* cells])
       #* (gfor state states
                line [["" #* empty-row f"  {state.name}"]
                      #* (gfor [row-number row] (enumerate (list-unit-rows state) 1)
                               [f"row {row-number}" #* (gfor cell row (or cell "·"))
                                #* (cut empty-row (len row) None) f"  {(compute-row-output row)}"])]
                line)])))

(defn #^ Picture create-map-picture [#^ (get list MapState) states]
  "Return a picture with a panel for each of `states`."
  (when (> (len (. states [0] columns)) MAX-PICTURE-COLUMNS)
    (fail f"A picture of a map holds {(// MAX-PICTURE-COLUMNS 2)} segments at most."))
  (Picture (.join "; " (map describe-map states))
           (arrange-panels (lfor state states (list (create-map-panel state))) 2 20)))

(defn #^ str describe-map [#^ MapState state]
  (let [output (filter None (map compute-row-output (reversed (list-unit-rows state))))]
    f"The map for {state.name}, whose output is {(or (.join " " output) "empty")}"))

(defn #^ (get Iterator Shape) create-map-panel [#^ MapState state]
  "Yield the input buffers of `state`, over its units and their output."
  (for [[row [name cells]] (enumerate (.items state.inputs) (- (len state.inputs)))]
    (yield :from (create-buffer-row name cells (* CELL-SIZE row))))
  (yield :from (create-matrix state (* CELL-SIZE 0.5))))

(defn #^ (get Iterator Shape) create-buffer-row [#^ str name #^ (get list str) cells #^ float top]
  (let [y (+ top (/ CELL-SIZE 2))]
    (yield (Text -6 y name "end"))
    (for [[column cell] (enumerate cells)]
      (yield (Rectangle (* CELL-SIZE column) (+ top 1) CELL-SIZE (- CELL-SIZE 2) CELL-FILL BORDER))
      (when cell
        (yield (Text (* CELL-SIZE (+ column 0.5)) y cell))))))

(defn #^ (get Iterator Shape) create-matrix [#^ MapState state #^ float top]
  "Yield a circle for each mapping unit of `state`, solid if it is active, and each row's output."
  (let [output-x (* CELL-SIZE (+ (len state.columns) 1.5))]
    (yield (Text (- output-x 4) (- top 8) state.name "start"))
    (for [[index row] (enumerate (list-unit-rows state))
          :setv y (+ top (* CELL-SIZE (+ index 0.5)))]
      (yield (Text -6 y f"row {(+ index 1)}" "end" :color MUTED))
      (for [[column cell] (enumerate row)]
        (yield (create-unit (* CELL-SIZE (+ column 0.5)) y UNIT-RADIUS (bool cell))))
      (yield (Rectangle (- output-x 13) (- y (/ CELL-SIZE 2)) 26 CELL-SIZE CELL-FILL BORDER))
      (yield (Text output-x y (compute-row-output row))))))
