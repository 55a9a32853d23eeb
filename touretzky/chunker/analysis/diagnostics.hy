"Rewrite a string with a network, or report why its buffer cannot settle and how to fix that."

(import collections.abc [Iterable Sequence]
        dataclasses [dataclass field replace]
        typing [Any cast]
        touretzky.common.printing [format-count]
        touretzky.common.tables [Table]
        touretzky.chunker.analysis.labels [find-matches label-firing]
        touretzky.chunker.analysis.steps [RewriteSteps list-rewrite-steps]
        touretzky.chunker.analysis.symbolic-rewriter [rewrite-symbolically]
        touretzky.chunker.analysis.tracing [SettlingError SettlingFailure collect-output
                                            compute-result list-module-changes trace-settling]
        touretzky.chunker.model.buffer [run-string]
        touretzky.chunker.model.changes [Buffer edit-string]
        touretzky.chunker.model.network [Chunker compute-change forward list-windows]
        touretzky.chunker.rules.alphabets [String]
        touretzky.chunker.training.hyperparameters [MAX-BUFFER-LENGTH])

(defclass [(dataclass :slots True :repr False)] RewriteResult []
  "A network's `output` for `input`, and its number of `firings`; or the output * and an `error`."
  (#^ str input)
  (#^ str output)
  (#^ int firings)
  (#^ (| str None) error)
  (setv #^ Chunker _network (field :compare False)
        #^ String _string (field :compare False))

  (defn [property] #^ RewriteSteps steps [self]
    "Each shift and firing, traced on demand because most results of a list never need them."
    (list-rewrite-steps self._network self._string))

  (defn #^ Table to-table [self]
    (.to-table self.steps))

  (defn #^ str __repr__ [self]
    (if self.error
        f"#<{self.error}>"
        f"#<{(format-edit self.input self.output)} in {(format-count self.firings "firing")}>")))

(defclass RewriteResults [(get list RewriteResult)]
  "A list of results, which write-table formats as one row per result."

  (defn #^ Table to-table [self]
    (Table (lfor result self
                 [result.input result.output (str result.firings)
                  (or result.error (.join "; " (gfor x result.steps :if x.is-firing x.event)))])
           ["input" "output" "firings" "rules"])))

(defn #^ str format-edit [#^ str input #^ str output]
  "Return `input` -> `output`, with _ for an empty string."
  f"{(or input "_")} -> {(or output "_")}")

(defn #^ RewriteResult rewrite-string [#^ Chunker network #^ String string]
  "Run `string` through `network`.  A failure to settle is stored in the result, not raised."
  (let [format-segments network.shape.alphabet.format-segments]
    (try
      (let [[output firing-count] (collect-output network (run-string network string))]
        (RewriteResult (format-segments string) (format-segments output) firing-count None
                       network string))
      (except [error SettlingError]
        (RewriteResult (format-segments string) "*" 0
                       (describe-settling-error network string error) network string)))))

(defn #^ str describe-settling-error [#^ Chunker network #^ String string #^ SettlingError error]
  "Return a message that explains why `network` raised `error` on `string`."
  (let [format-segments network.shape.alphabet.format-segments
        input-text (if (> (len string) 40)
                       (+ (format-segments (cut string 37)) "...")
                       (format-segments string))
        unexplained-windows (lfor window (list-windows error.buffer network.shape.window)
                                  :if (and (compute-change network window)
                                           (not (. (label-firing network window) names)))
                                  (format-segments (filter any window)))]
    (+ f"On {input-text}, "
       (cond network.damaged
               "the network does not settle: it is damaged, or β is not ready."
             unexplained-windows
               (+ "the network does not settle: "
                  f"it fires on {(or (get unexplained-windows -1) "_")}. "
                  "If it should not, add that to its :examples.")
             (training-error? network string error)
               "the network does not settle, though its rules do: its weights are inaccurate."
             (= error.failure SettlingFailure.CONFLICT)
               (describe-module-conflict network error.buffer)
             True
               (describe-cycle-or-range-error network error)))))

(defn #^ bool training-error? [#^ Chunker network #^ String string #^ SettlingError error]
  "Return whether `error` is a cycle or conflict that the rules of `network` avoid on `string`."
  (and (is-not network.rules None)
       (bool network.rules.rules)
       (!= error.failure SettlingFailure.OUT-OF-RANGE)
       (is-not (rewrite-symbolically network.rules string) None)))

(defn #^ str describe-module-conflict [#^ Chunker network #^ Buffer buffer]
  "Return a message that names the rules of `network` whose changes conflict in `buffer`."
  (let [alphabet network.shape.alphabet
        buffer-text (.format-segments alphabet (filter any buffer))
        rewrites (if network.rules network.rules.rewrites #())
        matches (find-matches rewrites (.encode-segments alphabet buffer))
        rule-names (join-rule-names (gfor [rewrite _] matches rewrite.name))]
    (if (in -1 (.encode-segments alphabet (edit-string (forward network buffer) buffer)))
        (+ f"the edit that {rule-names} would make to {buffer-text} yields no legal symbol. "
           "Narrow the environments, so that one rule changes a segment.")
        (+ f"{rule-names} request different changes at one position in {buffer-text}. "
           "Narrow the environments, so that only one applies."))))

(defn #^ str describe-cycle-or-range-error [#^ Chunker network #^ SettlingError error]
  "Return a message for `error`, by resuming `network` with the maximum number of modules."
  (let [shape network.shape
        wide-network (widen-buffer network)
        string #(#* (cut error.emitted-segments (- shape.buffer) None) #* (filter any error.buffer))
        states (trace-settling wide-network string)
        module-counts (lfor state states (count-required-modules wide-network state))
        first-rule-names (describe-firings wide-network (cut states 1))]
    (cond
      (or (= error.failure SettlingFailure.CYCLE)
          (in (compute-result wide-network string)
              [SettlingFailure.CYCLE SettlingFailure.OUT-OF-RANGE]))
        (+ f"the rules cycle: {(describe-firings wide-network states)} would fire indefinitely. "
           "Change one so that it stops.")
      (> (get module-counts 0) shape.modules)
        (+ f"{first-rule-names} would apply beyond the last of "
           f"{(format-count shape.modules "module")}. Teach with :modules {(max module-counts)}.")
      True
        (+ f"{first-rule-names} would apply to symbols that have left the buffer "
           f"of {shape.buffer}. Teach with a longer :buffer."))))

(defn #^ Chunker widen-buffer [#^ Chunker network #^ int [buffer-length MAX-BUFFER-LENGTH]]
  "Return `network` with a buffer of `buffer-length` segments, and a module at every position."
  (let [module-count (- buffer-length network.shape.window -1)]
    (replace (cast Any network)
             :shape (replace network.shape :buffer buffer-length :modules module-count))))

(defn #^ int count-required-modules [#^ Chunker network #^ Buffer buffer]
  "Return the 1-based index of the leftmost module that fires on `buffer`, or 0 if none does."
  (max (gfor [module-number change] (enumerate (list-module-changes network buffer) 1)
             (* module-number (bool change)))))

(defn #^ str describe-firings [#^ Chunker network #^ (get Sequence Buffer) states]
  "Return the names of the rules that label the firings of `network` on the first 20 `states`."
  (join-rule-names (gfor state (cut states 20) name (. (label-firing network state) names) name)))

(defn #^ str join-rule-names [#^ (get Iterable str) names]
  (or (.join " and " (dict.fromkeys names)) "the network's rules"))
