"The shifts and firings of a rewriting, as data and as a table."

(import contextlib [suppress]
        itertools [repeat]
        typing [NamedTuple]
        touretzky.common.tables [Table TableResult]
        touretzky.chunker.analysis.labels [label-firing]
        touretzky.chunker.analysis.tracing [SettlingError trace-steps]
        touretzky.chunker.model.buffer [run-string]
        touretzky.chunker.model.network [Chunker]
        touretzky.chunker.rules.alphabets [String])

(defclass RewriteStep [NamedTuple]
  "An `event`, such as \"shift A\" or \"rule R1\", and the `buffer` after it."
  (#^ str event)
  (#^ str buffer)
  (#^ bool is-firing))

(defclass RewriteSteps [TableResult (get list RewriteStep)]
  "A list of steps, which displays as a table."

  (defn #^ Table to-table [self]
    (Table (lfor step self [step.event step.buffer]) ["event" "buffer"])))

(defn #^ RewriteSteps list-rewrite-steps [#^ Chunker network #^ String string]
  "Return the steps of `network` on `string`, up to a failure to settle if there is one."
  (let [format-segments network.shape.alphabet.format-segments
        runs (zip (repeat network) (run-string network string))
        steps (RewriteSteps)]
    (with [(suppress SettlingError)]
      (for [[_ previous-buffer buffer step-index] (trace-steps runs [])]
        (.append steps (RewriteStep (if step-index
                                        (str (label-firing network previous-buffer))
                                        f"shift {(format-segments (cut buffer -1 None))}")
                                    (format-segments buffer " ")
                                    (> step-index 0)))))
    steps))
