"The first paper's Figure 1 for each step: input buffer, rule modules and change buffer."

(import collections.abc [Iterator]
        functools [partial]
        math [ceil]
        pathlib [Path]
        touretzky.common.arrays [Array]
        touretzky.common.errors [fail]
        touretzky.common.heat-maps [create-unit]
        touretzky.common.pictures [publish-frames try-render-picture]
        touretzky.common.shapes [BORDER CELL-FILL FOREGROUND HIGHLIGHT MUTED TITLE-SIZE Color
                                 Picture Polyline Rectangle Shape Text arrange-panels]
        touretzky.chunker.display.printout [Step]
        touretzky.chunker.model.changes [Buffer Change Slot edit-string]
        touretzky.chunker.model.network [Network activate-change-units activate-rule-units
                                         compute-change decode-change encode-windows list-windows]
        touretzky.chunker.rules.alphabets [Segment])

(setv Interval (get tuple #(float float))
      MAX-CELL-COUNT 240  ; the step count times the buffer length
      CELL-WIDTH 38
      CHANGE-Y-RANGE #(0 38)
      MODULE-Y-RANGE #(68 106)
      INPUT-Y-RANGE #(136 162))

(defn #^ None draw-figure-one [#^ (get list Step) steps #^ (| str Path None) file #^ bool overwrite]
  "Draw `steps` in `file` or a notebook, or else publish a frame for each."
  (when (not (try-render-picture (partial make-steps-picture steps) file overwrite))
    (publish-frames (len steps) (partial make-step-frame steps))))

(defn #^ Picture make-steps-picture [#^ (get list Step) steps]
  "Return a picture with a panel for each of `steps`, showing the forward pass that follows it."
  (let [width (. steps [0] network shape buffer)
        column-count (max 1 (// 18 width))]
    (when (> (* width (len steps)) MAX-CELL-COUNT)
      (fail f"A picture of this buffer holds {(// MAX-CELL-COUNT width)} steps, and this string "
            f"takes {(len steps)}. Draw a shorter one."))
    (Picture f"The buffers and rule modules at each of {(len steps)} steps"
             (arrange-panels (lfor [index step] (enumerate steps)
                                   (list (create-step-panel step index
                                                            (= 0 (% index column-count)))))
                             column-count))))

(defn #^ Picture make-step-frame [#^ (get list Step) steps #^ int index]
  (let [step (get steps index)
        contents (step.network.shape.alphabet.format-segments step.buffer " ")]
    (Picture f"{(describe-step step index)}, the input buffer holds {contents}"
             (list (create-step-panel step index True)))))

(defn #^ str describe-step [#^ Step step #^ int index]
  (let [newest (step.network.shape.alphabet.format-segments (cut step.buffer -1 None))]
    f"{(+ index 1)}. After {(or step.label f"shifting in {newest}")}"))

(defn #^ (get Iterator Shape) create-step-panel [#^ Step step #^ int index #^ bool labelled?]
  "Yield the forward pass that follows `step`, with the names of the layers if `labelled?`."
  (yield (Text (* CELL-WIDTH (/ (len step.buffer) 2)) -13 (describe-step step index)
               :size TITLE-SIZE))
  (yield :from (create-forward-pass step.network step.buffer))
  (for [[label y-range] [#("input buffer" INPUT-Y-RANGE) #("rule modules" MODULE-Y-RANGE)
                         #("change buffer" CHANGE-Y-RANGE)]
        :if labelled?
        [word offset] (zip (.split label) [-5.5 5.5] :strict True)]
    (yield (Text -7 (+ (/ (sum y-range) 2) offset) word "end" :color MUTED))))

(defn #^ (get Iterator Shape) create-forward-pass [#^ Network network #^ Buffer buffer]
  "Yield the forward pass of `network` on `buffer`, highlighting each module that fires."
  (let [shape network.shape
        start (- shape.buffer shape.span)
        windows (list-windows (cut buffer start None) shape.window)
        inputs (encode-windows windows)
        outputs (activate-change-units network inputs)
        change (decode-change outputs)
        slots (dict (enumerate change (- shape.buffer (len change))))
        module-width (* CELL-WIDTH (/ shape.buffer shape.modules))]
    (for [[index activations] (enumerate (activate-rule-units network inputs))
          :setv left (* CELL-WIDTH (+ start index))]
      (yield :from (create-module activations #(left (+ left (* CELL-WIDTH shape.window)))
                                  #((* module-width (+ index 0.06)) (* module-width (+ index 0.94)))
                                  (bool (compute-change network (get windows index))))))
    (for [[index segment] (enumerate buffer)
          :setv edit (if (in index slots)
                         (format-segment-edit network (get slots index) segment)
                         "")]
      (yield :from (create-cell index INPUT-Y-RANGE (shape.alphabet.format-segments [segment]) 13))
      (yield :from (create-cell index CHANGE-Y-RANGE edit 9)))
    (for [[index slot-outputs] (enumerate outputs start)]
      (yield :from (create-output-bars (* CELL-WIDTH index) slot-outputs)))))

(defn #^ (get Iterator Shape) create-output-bars [#^ float left #^ Array outputs]
  "Yield a bar for each of the change units' `outputs`, in the cell whose edge is at `left`."
  (let [pitch (/ (- CELL-WIDTH 4) (len outputs))
        baseline 26]
    (yield (Polyline [#((+ left 2) baseline) #((+ left CELL-WIDTH -2) baseline)] None BORDER 0.4))
    (for [[index height] (enumerate (.tolist (* 17 outputs)))]
      (yield (Rectangle (+ left 2 (* pitch (+ index 0.1))) (- baseline (max 0 height))
                        (* 0.8 pitch) (abs height) FOREGROUND)))))

(defn #^ (get Iterator Shape) create-module
  [#^ Array activations #^ Interval window-x-range #^ Interval x-range #^ bool fires?]
  "Yield a module's `activations` in `x-range`, and its connections to `window-x-range`."
  (let [row-count (ceil (/ (** (len activations) 0.5) 2))
        column-count (ceil (/ (len activations) row-count))
        [left right] x-range
        [window-left window-right] window-x-range
        [top bottom] MODULE-Y-RANGE
        x-pitch (/ (- right left) column-count)
        y-pitch (/ (- bottom top) row-count)]
    (for [[module-y buffer-y] [#(bottom (get INPUT-Y-RANGE 0)) #(top (get CHANGE-Y-RANGE 1))]]
      (yield (Polyline [#(left module-y) #(right module-y)
                        #(window-right buffer-y) #(window-left buffer-y)]
                       (if fires? (Color HIGHLIGHT.rgb 0.45) (Color None 0.07)))))
    (yield (Rectangle left top (- right left) (- bottom top) None (if fires? HIGHLIGHT BORDER) 1))
    (for [[index activation] (enumerate activations)
          :setv [row column] (divmod index column-count)]
      (yield (create-unit (+ left (* x-pitch (+ column 0.5))) (+ top (* y-pitch (+ row 0.5)))
                          (* 0.39 (min x-pitch y-pitch)) activation)))))

(defn #^ (get list Shape) create-cell [#^ int index #^ Interval y-range #^ str text #^ float text-y]
  "Return the buffer cell at `index`, spanning `y-range`, with `text` at `text-y` from its top."
  (let [[top bottom] y-range]
    [(Rectangle (* CELL-WIDTH index) top CELL-WIDTH (- bottom top) CELL-FILL BORDER)
     (Text (* CELL-WIDTH (+ index 0.5)) (+ top text-y) text)]))

(defn #^ str format-segment-edit [#^ Network network #^ Slot slot #^ Segment segment]
  "Return the effect of `slot` on `segment`, as in C→E, or an empty string if it has none."
  (let [format-segments network.shape.alphabet.format-segments
        result (edit-string (Change [slot]) #(segment))]
    (if (= result (tuple (filter any [segment])))
        ""
        f"{(format-segments [segment])}→{(or (format-segments result) "∅")}")))
