"Test whether another network gives α's results in every state that a shift can produce.

Such a state is a settled buffer and one new symbol.  A breadth-first search tests few of them:
those that end with a pattern to which some module responds, and then each left extension that could
complete another pattern in some intermediate state of either network."

(import collections [deque]
        collections.abc [Iterator]
        numpy :as np
        numpy.lib.stride-tricks [sliding-window-view]
        touretzky.common.arrays [find-nonzero-rows split-blocks]
        touretzky.chunker.analysis.diagnostics [widen-buffer]
        touretzky.chunker.analysis.tracing [SettlingFailure States compute-result
                                            list-module-changes trace-settling]
        touretzky.chunker.analysis.window-errors [profile-alpha]
        touretzky.chunker.analysis.windows [WINDOW-BLOCK-SIZE decode-strings encode-window-array
                                            enumerate-windows]
        touretzky.chunker.model.changes [right-justify]
        touretzky.chunker.model.network [Chunker Network activate-change-units quantize-outputs]
        touretzky.chunker.rules.alphabets [String])

(setv MAX-STATES 20,000
      PrefixIndex (get dict #(String (get list String))))  ; maps a pattern's suffix to its prefixes

(defn #^ (get Iterator String) find-mismatches [#^ Network alpha #^ Network candidate]
  "Yield each buffer state for which the result of `candidate` differs from that of `alpha`."
  (let [patterns (lfor network [alpha candidate]
                       pattern (. (profile-alpha network) patterns)
                       pattern)
        #^ PrefixIndex prefixes {}
        initial-states [#* patterns #* (list-firing-spans alpha) #* (list-firing-spans candidate)]
        queue (deque (sorted (dict.fromkeys initial-states) :key len))
        visited-states (set queue)
        wide-alpha (widen-buffer alpha (* 2 alpha.shape.buffer))]
    (for [pattern (dict.fromkeys patterns)
          index (range 1 (len pattern))]
      (.append (.setdefault prefixes (cut pattern index None) []) (cut pattern index)))
    (while queue
      (let [state (.popleft queue)]
        (when (reachable-by-shift? alpha state)
          (when (results-differ? alpha wide-alpha candidate state)
            (yield state))
          (for [extension (generate-extensions
                            state (+ (trace-settling alpha state) (trace-settling candidate state))
                            prefixes)
                :if (and (not-in extension visited-states) (< (len visited-states) MAX-STATES))]
            (.add visited-states extension)
            (.append queue extension)))))))

(defn #^ (get Iterator String) generate-extensions
  [#^ String state #^ States successors #^ PrefixIndex prefixes]
  "Yield `state` after each of `prefixes` that forms a pattern with the start of a successor state."
  (gfor buffer (dict.fromkeys successors)
        :setv contents (tuple (filter any buffer))
        end (range 1 (+ (len contents) 1))
        prefix (.get prefixes (cut contents end) [])
        :if (<= (+ (len prefix) (len state)) (len buffer))
        (+ prefix state)))

(defn #^ (get list String) list-firing-spans [#^ Network network]
  "Return the strings, one span long, on which the summed output of the modules is a change.

  Return none if `network` is separable, because its patterns then determine every change."
  (when (. (profile-alpha network) is-separable)
    (return []))
  (let [shape network.shape
        symbol-count (len shape.alphabet.names)
        strings (if (<= (** symbol-count shape.span) MAX-STATES)
                    (enumerate-windows symbol-count shape.span)
                    (.integers (np.random.default-rng 0) 1 (+ symbol-count 1)
                               [MAX-STATES shape.span]))]
    (lfor block (split-blocks strings WINDOW-BLOCK-SIZE)
          :setv windows (sliding-window-view block shape.window 1)
          :setv outputs (activate-change-units network (encode-window-array shape.alphabet windows))
          :setv firing-mask (find-nonzero-rows (quantize-outputs outputs))
          string (decode-strings shape.alphabet (get block firing-mask))
          string)))

(defn #^ bool reachable-by-shift? [#^ Chunker network #^ String state]
  "Return whether `state` is a settled buffer followed by one new symbol."
  (let [nulls (* #(network.shape.alphabet.null) (+ (len state) network.shape.window))]
    (not (any (list-module-changes network (right-justify (cut state -1) nulls))))))

(defn #^ bool results-differ?
  [#^ Chunker alpha #^ Chunker wide-alpha #^ Chunker candidate #^ String state]
  "Return whether `candidate` and `alpha` give different results for `state`.

  Two failures count as equal.  If `alpha` has too few modules, `wide-alpha` gives the expected
  result, which a chunk may reach."
  (let [[expected actual] (gfor network [alpha candidate] (compute-result network state))]
    (cond (isinstance actual SettlingFailure) (not (isinstance expected SettlingFailure))
          (= expected SettlingFailure.OUT-OF-RANGE) (!= actual (compute-result wide-alpha state))
          True (!= actual expected))))
