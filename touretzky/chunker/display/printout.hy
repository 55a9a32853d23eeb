"Format the first paper's printouts, and the activations at each step."

(import collections.abc [Iterator]
        typing [NamedTuple]
        touretzky.common.arrays [Array]
        touretzky.chunker.analysis.change-notation [format-signs]
        touretzky.chunker.analysis.chunking-trace [ChunkingTrace]
        touretzky.chunker.analysis.labels [Label]
        touretzky.chunker.model.changes [Buffer Change Slot]
        touretzky.chunker.model.chunking [use-chunks]
        touretzky.chunker.model.network [Network activate-change-units activate-rule-units
                                         decode-change encode-windows])

(setv ACTIVATION-CHARACTERS ".123456789#")

(defclass Step [NamedTuple]
  "The `buffer` of `network` after the firing `label`, or after a shift if `label` is None."
  (#^ Network network)
  (#^ Buffer buffer)
  (#^ (| Label None) label))

(defn #^ str format-step [#^ Step step]
  "Return the line that the paper prints for `step`."
  (let [format-segments step.network.shape.alphabet.format-segments
        buffer-text (format-segments step.buffer " ")]
    (if step.label
        f"  Change due to rule firing:  {buffer-text}           ({step.label})"
        (+ f"  Shift {(format-segments (cut step.buffer -1 None))} "
           f"into input buffer:  {buffer-text}"))))

(defn #^ (get list str) format-activation-lines [#^ Network network #^ Buffer buffer]
  "Return a line for each module and change buffer of `network`, in a forward pass on `buffer`."
  (let [windows (.list-module-windows network.shape buffer)
        inputs (encode-windows windows)
        modules (list (zip windows (activate-rule-units network inputs) :strict True))]
    [#* (gfor [module-number [window activations]] (enumerate (reversed modules) 1)
              (+ f"      module {module-number} sees "
                 f"{(.format-segments network.shape.alphabet window " ")}"
                 f"     rule units {(format-activations activations)}"))
     (format-change-buffer "α" network inputs buffer)
     (format-change-buffer "β" (use-chunks network) inputs buffer)]))

(defn #^ str format-activations [#^ Array activations]
  "Return a character for each of `activations`, in tenths: a dot is 0 and # is 1."
  (.join "" (gfor x activations (get ACTIVATION-CHARACTERS (round (* 10 (abs (float x))))))))

(defn #^ str format-change-buffer
  [#^ str side-name #^ Network network #^ Array inputs #^ Buffer buffer]
  "Return a line, headed `side-name`, with the edits to `buffer` that `network` makes on `inputs`."
  (let [outputs (activate-change-units network inputs)]
    (+ f"      {side-name} change buffer, peak {(.max (abs outputs)) :.1f}: "
       (describe-change network (decode-change outputs) buffer))))

(defn #^ (get list str) format-chunking-lines [#^ ChunkingTrace trace]
  "Return the paper's Figure 3 as text: α's changes, and β's target, output and largest error."
  (let [describe (fn [change [buffer trace.buffer]] (describe-change trace.network change buffer))]
    [f"      α, first pass:   {(describe trace.first-change)}"
     #* (* [f"      α, second pass:  {(describe trace.second-change trace.edited-buffer)}"]
           (bool trace.first-change))
     f"      β target:        {(describe trace.target-change)}"
     (+ f"      β output:        {(describe (decode-change trace.outputs))}; "
        f"peak {(.max (abs trace.outputs)) :.2f}")
     f"      β error:         {trace.error :.2f}, then {trace.updated-error :.2f} after learning"]))

(defn #^ str describe-change [#^ Network network #^ Change change #^ Buffer buffer]
  "Return a description of each edit that `change` makes to `buffer`."
  (or (.join ", " (gfor [index slot] (enumerate change (- (len buffer) (len change)))
                        :setv symbol (.format-segments network.shape.alphabet [(get buffer index)])
                        edit (describe-slot-edits slot f"{symbol} in slot {(+ index 1)}")
                        edit))
      "no change"))

(defn #^ (get Iterator str) describe-slot-edits [#^ Slot slot #^ str segment-name]
  "Yield a description of each edit that `slot` makes at `segment-name`."
  (when slot.delete
    (yield f"delete {segment-name}"))
  (when (any slot.mutate)
    (yield f"mutate {segment-name} [{(format-signs slot.mutate)}]"))
  (when (any slot.insert)
    (yield f"insert after {segment-name} [{(format-signs slot.insert)}]")))
