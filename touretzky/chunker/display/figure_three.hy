"The first paper's Figure 3 for each shift: α's two changes, and β's target, output and error."

(import collections.abc [Iterator]
        functools [partial]
        pathlib [Path]
        touretzky.common.arrays [Array]
        touretzky.common.errors [fail]
        touretzky.common.pictures [publish-frames try-render-picture]
        touretzky.common.shapes [MUTED TITLE-SIZE Picture Shape Text arrange-panels
                                 translate-shapes]
        touretzky.chunker.analysis.chunking-trace [ChunkingTrace]
        touretzky.chunker.display.figure-one [CELL-WIDTH CHANGE-Y-RANGE create-cell
                                              create-output-bars format-segment-edit]
        touretzky.chunker.model.changes [NO-CHANGE Buffer Change]
        touretzky.chunker.model.network [Network activate-change-units decode-change
                                         encode-windows])

(setv MAX-CELL-COUNT 144  ; the shift count times the buffer length
      INPUT-HEIGHT 22
      CHANGE-HEIGHT (get CHANGE-Y-RANGE 1)
      ROW-GAP 7)

(defn #^ None draw-figure-three
  [#^ (get list ChunkingTrace) traces #^ (| str Path None) file #^ bool overwrite]
  "Draw `traces` in `file` or a notebook, or else publish a frame for each."
  (when (not (try-render-picture (partial make-traces-picture traces) file overwrite))
    (publish-frames (len traces)
                    (fn [index]
                      (Picture (describe-shift (get traces index) index)
                               (list (create-panel (get traces index) index True)))))))

(defn #^ Picture make-traces-picture [#^ (get list ChunkingTrace) traces]
  "Return a picture with a panel for each of `traces`."
  (let [width (len (. traces [0] buffer))
        column-count (max 1 (// 18 width))]
    (when (> (* width (len traces)) MAX-CELL-COUNT)
      (fail f"A picture of learning in this buffer holds {(// MAX-CELL-COUNT width)} symbols, and "
            f"this string has {(len traces)}. Draw a shorter one."))
    (Picture f"α's changes, and β's target, output and error, at each of {(len traces)} shifts"
             (arrange-panels (lfor [index trace] (enumerate traces)
                                   (list (create-panel trace index (= 0 (% index column-count)))))
                             column-count))))

(defn #^ str describe-shift [#^ ChunkingTrace trace #^ int index]
  (let [symbol (.format-segments trace.network.shape.alphabet (cut trace.buffer -1 None))]
    f"{(+ index 1)}. Shift {symbol}: β's error {trace.error :.2f} → {trace.updated-error :.2f}"))

(defn #^ (get Iterator Shape) create-panel [#^ ChunkingTrace trace #^ int index #^ bool labelled?]
  "Yield the rows of `trace` in the order of their computation, with their names if `labelled?`."
  (let [network trace.network
        buffer trace.buffer
        create-changes (partial create-change-row network)
        create-alpha-changes
          (fn [state change]
            (let [inputs (encode-windows (.list-module-windows network.shape state))]
              (create-changes state change (activate-change-units network inputs))))
        rows [#("input buffer" INPUT-HEIGHT (create-input-row network buffer))
              #("α, first pass" CHANGE-HEIGHT (create-alpha-changes buffer trace.first-change))
              #("edited buffer" INPUT-HEIGHT
                (if trace.first-change (create-input-row network trace.edited-buffer) []))
              #("α, second pass" CHANGE-HEIGHT
                (if trace.first-change
                    (create-alpha-changes trace.edited-buffer trace.second-change)
                    []))
              #("β target" CHANGE-HEIGHT (create-changes buffer trace.target-change trace.targets))
              #("β output" CHANGE-HEIGHT
                (create-changes buffer (decode-change trace.outputs) trace.outputs))
              #("target − output" CHANGE-HEIGHT
                (create-changes buffer NO-CHANGE (- trace.targets trace.outputs)))]
        top 0]
    (yield (Text (* CELL-WIDTH (/ (len buffer) 2)) -13 (describe-shift trace index)
                 :size TITLE-SIZE))
    (for [[label height shapes] rows]
      (when labelled?
        (yield (Text -7 (+ top (/ height 2)) label "end" :color MUTED)))
      (yield :from (translate-shapes shapes 0 top))
      (+= top height ROW-GAP))))

(defn #^ (get list Shape) create-input-row [#^ Network network #^ Buffer buffer]
  (lfor [index segment] (enumerate buffer)
        shape (create-cell index #(0 INPUT-HEIGHT)
                           (.format-segments network.shape.alphabet [segment]) (/ INPUT-HEIGHT 2))
        shape))

(defn #^ (get Iterator Shape) create-change-row
  [#^ Network network #^ Buffer buffer #^ Change change #^ Array values]
  "Yield a cell for each slot of `values`, (slot, unit), with the edit of `change` to `buffer`."
  (let [slots (dict (enumerate change (- (len buffer) (len change))))]
    (for [[index slot-values] (enumerate values (- (len buffer) (len values)))
          :setv edit (if (in index slots)
                         (format-segment-edit network (get slots index) (get buffer index))
                         "")]
      (yield :from (create-cell index CHANGE-Y-RANGE edit 9))
      (yield :from (create-output-bars (* CELL-WIDTH index) slot-values)))))
