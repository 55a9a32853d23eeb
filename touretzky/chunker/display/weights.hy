"Hinton diagrams of a rule module's weights, with a row for each rule unit."

(import itertools [groupby islice]
        textwrap [wrap]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.heat-maps [create-hinton-diagram]
        touretzky.common.shapes [TITLE-SIZE Color Picture Polyline Shape Text arrange-panels
                                 compute-bounds]
        touretzky.chunker.model.network [Network])

(setv POSITIVE-GLYPHS " ▫□"
      NEGATIVE-GLYPHS " ▪■"
      CELL-SIZE 8.5)

(defclass ColumnLabel [NamedTuple]
  "The input unit or change unit that a column of weights connects to."
  (#^ str slot)             ; its slot of the buffer, or empty for the bias
  (#^ str unit-type)        ; delete, mutate, insert, bias, or empty for an input
  (#^ int feature-number))  ; from 1, or 0 for none

(defclass Layer [NamedTuple]
  "One weight matrix of the diagram."
  (#^ str title)
  (#^ Array weights)  ; (rule unit, column), divided by the network's maximum absolute weight
  (#^ (get list ColumnLabel) columns))

(defn #^ (get list Layer) list-layers [#^ Network network]
  "Return the three layers of the primary module of `network`, which reads the last slots."
  (let [shape network.shape
        weights network.weights
        scale (or (find-max-weight network) 1)
        slots (lfor index (range (- shape.buffer shape.window) shape.buffer) (str (+ index 1)))
        features (range 1 (+ (len shape.alphabet.null) 1))
        input-columns (lfor slot slots feature features (ColumnLabel slot "" feature))
        change-columns (lfor slot slots
                             [unit-type numbers] [#("delete" [0]) #("mutate" features)
                                                  #("insert" features)]
                             feature numbers
                             (ColumnLabel slot unit-type feature))]
    [(Layer "input to rule units" (/ weights.inputs.T scale)
            [#* input-columns (ColumnLabel "" "bias" 0)])
     (Layer "rule units to α" (/ weights.alpha scale) change-columns)
     (Layer "rule units to β" (/ weights.beta scale) change-columns)]))

(defn #^ float find-max-weight [#^ Network network]
  "Return the maximum absolute weight of `network`."
  (let [weights network.weights]
    (max (gfor layer [weights.inputs weights.alpha weights.beta] (float (.max (abs layer)))))))

(defn #^ (get list (get tuple #(str int))) count-slot-columns [#^ Layer layer]
  "Return each slot of `layer`, with its number of columns."
  (lfor [slot columns] (groupby layer.columns (fn [column] column.slot))
        #(slot (len (list columns)))))

(defn #^ (get list str) format-hinton-lines [#^ Network network]
  "Return the Hinton diagram of `network` as lines of text, with its layers stacked vertically."
  (let [features (gfor [number name] (enumerate (.list-feature-names network.shape.alphabet) 1)
                       f"{number}={name}")
        max-weight (find-max-weight network)]
    [#* (gfor layer (list-layers network)
              line [layer.title #* (format-layer-lines layer) ""]
              (.rstrip line))
     "□ ▫ positive, ■ ▪ negative: over 40% and over 10% of the largest."
     f"b bias; d delete, m mutate, i insert. The largest weight is {max-weight :.1f}."
     #* (wrap f"Features: {(.join " " features)}" 79 :break-on-hyphens False)]))

(defn #^ (get list str) format-layer-lines [#^ Layer layer]
  "Return the header lines of `layer`, with vertical feature numbers, and a line for each unit."
  (let [slot-widths (count-slot-columns layer)
        digit-count (len (str (max (gfor column layer.columns column.feature-number))))
        numbers (gfor column layer.columns (.rjust (str (or column.feature-number "")) digit-count))
        rows [#("slot" (.join "" (gfor [slot width] slot-widths (cut (.ljust slot width) width))))
              #("" (gfor column layer.columns (cut (.ljust column.unit-type 1) 1)))
              #* (gfor digits (zip #* numbers :strict True) #("" digits))
              #* (gfor [unit-number weights] (enumerate layer.weights 1)
                       #((str unit-number) (map format-weight weights)))]]
    (lfor [label cells] rows
          :setv characters (iter cells)
          (+ f"{label :>4} "
             (.join "│" (gfor [_ width] slot-widths (.join "" (islice characters width))))))))

(defn #^ str format-weight [#^ float weight]
  (get (if (> weight 0) POSITIVE-GLYPHS NEGATIVE-GLYPHS) (np.digitize (abs weight) [0.1 0.4])))

(defn #^ Picture make-hinton-picture [#^ Network network]
  "Return the layers of `network` side by side.  Area shows magnitude, and white is positive."
  (let [feature-names ["" #* (.list-feature-names network.shape.alphabet)]
        panels (lfor [index layer] (enumerate (list-layers network))
                     (create-layer-panel layer feature-names (= index 0)))
        shapes (arrange-panels panels (len panels) 6)
        bounds (compute-bounds shapes)
        caption f"White is positive. The largest weight is {(find-max-weight network) :.1f}."]
    (Picture f"A Hinton diagram of the rule module's weights. {caption}"
             [#* shapes (Text (/ bounds.width 2) (+ bounds.height 8) caption :size 8)])))

(defn #^ (get list Shape) create-layer-panel
  [#^ Layer layer #^ (get list str) feature-names #^ bool labelled?]
  "Return `layer` with its slots above, `feature-names` below, and unit numbers if `labelled?`."
  (let [height (* CELL-SIZE (len layer.weights))
        shapes (create-hinton-diagram
                 layer.weights
                 (lfor index (range (len layer.weights)) :if labelled?
                       (if (% index 5) "" (str (+ index 1))))
                 (lfor column layer.columns
                       (.strip f"{column.unit-type} {(get feature-names column.feature-number)}"))
                 CELL-SIZE)]
    (setv left 0.0)
    (for [[slot column-count] (count-slot-columns layer)
          :setv width (* CELL-SIZE column-count)]
      (.append shapes (Text (+ left (/ width 2)) -7 (and slot f"slot {slot}") :size 8))
      (when left
        (.append shapes (Polyline [#(left 0) #(left height)] None (Color "#bfbfbf") 0.6)))
      (+= left width))
    (.append shapes (Text (/ left 2) -21 layer.title :size TITLE-SIZE))
    (when labelled?
      (.append shapes (Text -25 (/ height 2) "rule unit" :vertical True)))
    shapes))
