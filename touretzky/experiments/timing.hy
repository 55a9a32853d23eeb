"Measuring learning time, in stream symbols, under the paper's training procedure."

(import collections.abc [Callable Iterable Sequence]
        typing [Any]
        touretzky [rewrite score snapshots]
        touretzky.chunker.model.chunking [use-chunks]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.curves [Curve percent-curve]
        touretzky.experiments.measures [TypicalStrings converged? each own-stream]
        touretzky.experiments.trials [Measured])

(export :objects [after has-chunk in-time one-round share-by times-to-chunk when-lasting])

(setv EVALUATION-INTERVAL 10  ; symbols
      MIN-STABLE-SYMBOLS 500  ; for which a predicate must stay true, checked every 100
      NetworkPredicate (get Callable #([Network] bool)))

(defn #^ Network after [#^ Network network #^ list stream #^ bool #** options]
  "Train `network` on all of `stream` and return it, without checking that α is still correct."
  (let [[#* _ [_ trained]] (snapshots stream :network network :every 100,000 #** options)]
    trained))

(defn #^ Network one-round [#^ Network network #^ list stream]
  "Train `network` on `stream`, then copy β to α without validation, as in the paper."
  (use-chunks (after network stream)))

(defn #^ float when-lasting
  [#^ NetworkPredicate predicate #^ Network network #^ list stream #^ bool #** options]
  "Train `network` on `stream`, and return the symbol count from which `predicate` holds for
  `MIN-STABLE-SYMBOLS`, or Inf if there is none."
  (setv onset Inf)
  (for [[symbol-count snapshot] (snapshots stream :network network :every EVALUATION-INTERVAL
                                           #** options)
        :if (or (= onset Inf) (= 0 (% (- symbol-count onset) 100)))]
    (setv onset (if (predicate snapshot) (min onset symbol-count) Inf))
    (when (>= symbol-count (+ onset MIN-STABLE-SYMBOLS))
      (return onset)))
  Inf)

(defn #^ NetworkPredicate has-chunk [#^ str string #^ str [side "beta"] #^ int [firings 1]]
  "Return a predicate: `side` of a network rewrites `string` in `firings` firings, and agrees with
  the rules on `string` and on every string that fits the window."
  (let [test-strings [string]]  ; with the most recent errors, which are likeliest to recur
    (fn [network]
      (and (= (. (rewrite [string string] network :side side) [0] firings) firings)
           (not (. (score network test-strings :side side) mistakes))
           (let [mistakes (. (score network :side side) mistakes)]
             (setv (cut test-strings 1 None) (gfor x (cut mistakes 3) x.input))
             (not mistakes))))))

(defn #^ (get list float) times-to-chunk
  [#^ (get Sequence Network) networks #^ str string #^ TypicalStrings typical #^ int block-count
   #^ Any #** options]
  "Return the number of symbols after which β has the chunk of `string`, for each of `networks`."
  (each (fn [network] (when-lasting (has-chunk string) network
                                    (own-stream network typical block-count #** options)))
        networks))

(defn #^ (get list Measured) in-time [#^ (get Sequence float) times]
  "Return a trial for each of `times`, which succeeds if the time is finite."
  (each (fn [time] (Measured (< time Inf) time)) times))

(defn #^ Curve share-by [#^ (get Iterable float) times #^ int end]
  "Return the percentage of `times` that are at most x, for x every 200 symbols up to `end`."
  (percent-curve (gfor time times
                       (dfor symbol-count (range 0 (+ end 1) 200)
                             symbol-count (and (converged? time) (<= time symbol-count))))))
