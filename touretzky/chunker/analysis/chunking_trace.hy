"The quantities of the paper's Figure 3, for one step of online training."

(import typing [NamedTuple]
        touretzky.common.arrays [Array]
        touretzky.chunker.model.backprop [encode-targets]
        touretzky.chunker.model.changes [NO-CHANGE Buffer Change edit-buffer]
        touretzky.chunker.model.chunking [compute-beta-target use-chunks]
        touretzky.chunker.model.network [Network activate-change-units encode-windows forward])

(defclass ChunkingTrace [NamedTuple]
  "What `network` computed, and trained β on, when a shift left it with `buffer`."
  (#^ Network network)
  (#^ Buffer buffer)
  (#^ Change first-change)     ; α's, on `buffer`
  (#^ Buffer edited-buffer)
  (#^ Change second-change)    ; α's, on `edited-buffer`
  (#^ Change target-change)    ; β's target: their composition
  (#^ Array targets)           ; (slot, unit), in the primary module's window
  (#^ Array outputs)           ; β's, before the weight update
  (#^ float error)             ; the largest difference between `targets` and `outputs`
  (#^ float updated-error))    ; the same after the weight update

(defn #^ ChunkingTrace trace-chunking-step
  [#^ Network network #^ Buffer buffer #^ Network updated-network]
  "Return the trace of the step on `buffer` that took `network` to `updated-network`."
  (let [first-change (forward network buffer)
        edited-buffer (edit-buffer first-change buffer)
        target-change (compute-beta-target network buffer)
        inputs (encode-windows [(.get-primary-window network.shape buffer)])
        [outputs updated-outputs] (gfor x [network updated-network]
                                        (activate-change-units (use-chunks x) inputs))
        targets (.reshape (encode-targets network [target-change]) outputs.shape)]
    (ChunkingTrace network buffer first-change edited-buffer
                   (if first-change (forward network edited-buffer) NO-CHANGE) target-change
                   targets outputs
                   #* (gfor x [outputs updated-outputs] (float (.max (abs (- targets x))))))))
