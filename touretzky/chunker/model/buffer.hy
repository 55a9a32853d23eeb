"\"A Rule-Following Connectionist Network\": symbols shift through the input buffer."

(import collections.abc [Iterator]
        touretzky.chunker.model.changes [Buffer edit-buffer]
        touretzky.chunker.model.network [Chunker forward]
        touretzky.chunker.rules.alphabets [Segment String])

(setv MAX-PASSES 1000)  ; forward passes per shift, after which the rules are assumed to cycle

(defn #^ (get Iterator (get list Buffer)) run-string [#^ Chunker network #^ String string]
  "Shift in each symbol of `string`, and yield the list of buffer states that follows each shift."
  (setv buffer network.shape.empty-buffer)
  (for [symbol string]
    (let [states (settle-buffer network (shift-buffer symbol buffer))]
      (yield states)
      (setv buffer (get states -1)))))

(defn #^ Buffer shift-buffer [#^ Segment symbol #^ Buffer buffer]
  "Return `buffer` with `symbol` shifted in on the right and its leftmost segment discarded."
  (+ (cut buffer 1 None) #(symbol)))

(defn #^ (get list Buffer) settle-buffer [#^ Chunker network #^ Buffer buffer]
  "Return `buffer` and its state after each firing, until no rule fires or a state repeats."
  (setv states [buffer])
  (while (setx change (forward network buffer))
    (setv buffer (edit-buffer change buffer))
    (when (or (in buffer states) (> (len states) MAX-PASSES))
      (break))
    (.append states buffer))
  states)
