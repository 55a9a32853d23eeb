"The first paper's demo.  It imports online training and figures only when they are requested."

(import collections.abc [Iterable Iterator]
        itertools [repeat]
        pathlib [Path]
        typing [cast]
        touretzky.common.errors [TouretzkyError fail]
        touretzky.common.session [picture-listeners]
        touretzky.chunker.analysis.chunking-trace [ChunkingTrace trace-chunking-step]
        touretzky.chunker.analysis.diagnostics [describe-settling-error]
        touretzky.chunker.analysis.labels [label-firing]
        touretzky.chunker.analysis.tracing [Run SettlingError trace-steps]
        touretzky.chunker.api.architectures [Trainer get-architecture]
        touretzky.chunker.api.arguments [require-backpropagation select-side]
        touretzky.chunker.api.networks [resolve-network use]
        touretzky.chunker.display.printout [Step format-activation-lines format-chunking-lines
                                            format-step]
        touretzky.chunker.model.buffer [run-string]
        touretzky.chunker.model.network [Network]
        touretzky.chunker.rules.alphabets [String])

(defn #^ None demo-chunker [#^ object string #^ object network #^ bool inside #^ bool learn
                            #^ str side #^ (| str Path None) file #^ bool overwrite]
  "Print each step of `network` on `string`.  The arguments are those of `demo`."
  (let [original-network (resolve-network network)
        active-network (select-side original-network side)
        ;; parse-string checks the type.
        symbols (.parse-string active-network.shape.alphabet (cast Iterable string))
        trainer (when learn (.make-trainer (get-architecture active-network)))
        #^ (get list ChunkingTrace) traces []
        runs (cond (not trainer) (zip (repeat active-network) (run-string active-network symbols))
                   inside (generate-traced-runs trainer symbols traces)
                   True (.generate-runs trainer symbols))
        steps []]
    (when (not symbols)
      (fail "The string is empty, so there is nothing to shift in."))
    (when (or inside (is-not file None))
      (require-backpropagation active-network (if inside "demo with :inside" "demo with :file")))
    (when (and learn (is-not active-network original-network))
      (fail "β learns while α acts, so :learn cannot be combined with :side 'beta."))
    (try
      (for [[step-network previous-buffer buffer step-index] (trace-steps runs [])
            :setv label (if step-index (label-firing step-network previous-buffer) None)]
        (.append steps (Step (cast Network step-network) buffer label))
        (print (format-step (get steps -1)))
        (when (and inside (not learn))
          (print #* (format-activation-lines (. steps [-1] network) buffer) :sep "\n")))
      (except [error SettlingError]
        (raise (TouretzkyError (describe-settling-error active-network symbols error)) :from None)))
    (cond traces
            (do (import touretzky.chunker.display.figure-three [draw-figure-three])
                (draw-figure-three traces file overwrite))
          (or inside (is-not file None)
              (and picture-listeners (isinstance active-network Network)))
            (do (import touretzky.chunker.display.figure-one [draw-figure-one])
                (draw-figure-one steps file overwrite)))
    (when trainer
      (use (.get-verified-network trainer))))
  None)

(defn #^ (get Iterator Run) generate-traced-runs
  [#^ Trainer trainer #^ String string #^ (get list ChunkingTrace) traces]
  "Yield each run of `trainer` on `string`, and then print its trace and append that to `traces`."
  (let [runs (list (.generate-runs trainer string))
        updated-networks [#* (gfor [network _] (cut runs 1 None) network) trainer.network]]
    (for [[[network states] updated-network] (zip runs updated-networks :strict True)]
      (yield #(network states))
      (.append traces (trace-chunking-step (cast Network network) (get states 0)
                                           (cast Network updated-network)))
      (print #* (format-chunking-lines (get traces -1)) :sep "\n"))))
