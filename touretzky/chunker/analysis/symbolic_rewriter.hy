"Apply rules without a network.  This is a reference for evaluation, and never produces output."

(import touretzky.common.memoization [memoize-per-instance]
        touretzky.chunker.analysis.labels [Match apply-matches find-matches]
        touretzky.chunker.model.buffer [MAX-PASSES]
        touretzky.chunker.rules.alphabets [String SymbolNumbers]
        touretzky.chunker.rules.rewrites [Rules]
        touretzky.chunker.training.hyperparameters [MAX-BUFFER-LENGTH])

(defn [memoize-per-instance] #^ (| SymbolNumbers None) rewrite-symbolically
  [#^ Rules rules #^ String string]
  "Apply `rules` to `string` as it shifts in.  Return None if they cycle or conflict."
  (let [#^ (get list int) emitted-symbols []
        #^ SymbolNumbers buffer #()]
    (for [symbol (.encode-segments rules.alphabet string)]
      (.extend emitted-symbols (cut buffer (- MAX-BUFFER-LENGTH)))
      (setv buffer #(#* (cut buffer (- MAX-BUFFER-LENGTH) None) symbol)
            #^ (get set SymbolNumbers) visited-states (set))
      (while (setx matches (list (find-matches rules.rewrites buffer)))
        (when (or (conflict? matches) (in buffer visited-states)
                  (> (len visited-states) MAX-PASSES) (> (len buffer) (* 2 MAX-BUFFER-LENGTH)))
          (return None))
        (.add visited-states buffer)
        (setv buffer (apply-matches buffer matches))))
    #(#* emitted-symbols #* buffer)))

(defn #^ bool conflict? [#^ (get list Match) matches]
  "Return whether two of `matches` request different changes at the same index."
  (let [requests (sfor [rewrite index] matches #(index rewrite.target rewrite.change))]
    (> (len requests) (len (sfor [index target _] requests #(index target))))))
