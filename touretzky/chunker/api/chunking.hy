"Public functions that train a network's chunks."

(import sys
        collections.abc [Callable Iterable Iterator Sequence]
        touretzky.common.errors [describe-type fail]
        touretzky.common.progress [track-progress]
        touretzky.chunker.api.architectures [get-architecture]
        touretzky.chunker.api.arguments [NetworksInput StringsInput TrainingResult check-networks
                                         collection? read-strings require-backpropagation]
        touretzky.chunker.api.networks [map-jobs resolve-network update-backpropagation-networks
                                        update-networks use]
        touretzky.chunker.model.network [Chunker Network]
        touretzky.chunker.training.practice-loop [PracticeOptions adopt-beta-weights has-new-chunk?
                                                  train-beta]
        touretzky.chunker.training.streams [Stream])

(defn #^ TrainingResult practice [#^ StringsInput #* strings #^ NetworksInput [network None]
                                  #^ bool [rehearse True] #^ str [order "pairs"]]
  "Train β on α's rules, and on a chunk for each two successive firings that `strings` trigger.

  `strings` are mixed with generated ones until β converges; with none, every chain is chunked.
  With `rehearse`, α trains on its own output meanwhile.  If `order` is \"pairs\", any two
  successive firings become a chunk; if it is \"left\", only the first two of each chain do."
  (when (and (not strings) (= (str order) "left"))
    (fail ":order \"left\" has no effect without strings, since every chain is then chunked."))
  (let [batches (collect-batches strings)]
    (update-backpropagation-networks
      "practice"
      (fn [network]
        (get (train-beta network (PracticeOptions (read-strings network #* batches) rehearse
                                                  (check-order order)))
             0))
      network)))

(defn #^ TrainingResult use-chunks [#^ NetworksInput [network None]]
  "Replace the α weights of `network` with its β weights, if they agree in every buffer state.

  Print a note if that adds no chunk."
  (let [networks (if (collection? network) (check-networks network) [(resolve-network network)])
        results (map-jobs (fn [x] (adopt-beta-weights (require-backpropagation x "use-chunks")))
                          networks)
        unchunked-seeds (lfor [original result] (zip networks results :strict True)
                              :if (and (isinstance original Network) (isinstance result Network)
                                       (not (has-new-chunk? original)))
                              (str original.seed))]
    (when unchunked-seeds
      (print (+ "β has no new chunk yet"
                (* f" with seed {(.join ", " unchunked-seeds)}" (collection? network))
                ": it fires just as α does. Use practice, or hear more strings.")
             :file sys.stderr))
    (if (collection? network) results (use #* results))))

(defn #^ TrainingResult chunk
  [#^ StringsInput #* strings #^ NetworksInput [network None] #^ (| str None) [order None]]
  "Repeat practice and use-chunks until `strings` need no chain of firings: (chunk '(a c d)).

  `order` is as for practice.  A competitive `network` is shown `strings` until it has the chunks."
  (when (not strings)
    (fail "chunk needs a string to practise, as in (chunk '(a c d))."))
  (let [batches (collect-batches strings)]
    (update-networks
      (fn [network]
        (.chunk-strings (get-architecture network) (read-strings network #* batches)
                        (if (is order None) None (check-order order))))
      network)))

(defn #^ TrainingResult hear
  [#^ StringsInput #* strings #^ NetworksInput [network None] #^ bool [rehearse True]
   #^ bool [confidence False] #^ (| bool None) [pseudo-rehearse None]
   #^ (| (get Callable #([int (get list Chunker)] object)) None) [watch None]]
  "Train online on `strings` alone, one symbol at a time: the paper's training procedure.

  α acts while β learns, as in (demo string :learn True).  With `rehearse`, α trains on its own
  output; with `pseudo-rehearse`, also in windows that it generates.  That is not in the paper, and
  is the default except over the symbols A to F.
  With `confidence`, running confidence levels choose the side that acts at each symbol,
  and it trains the other.  After each argument, or each block of a stream, the callback `watch`
  receives the symbol count and the list of networks."
  (when (not (or (is watch None) (callable watch)))
    (fail ":watch must be a function of the symbol count and the networks; "
          f"got {(describe-type watch)}."))
  (let [batches (collect-batches strings)
        #^ list networks (if (collection? network)
                             (check-networks network)
                             [(resolve-network network)])
        trainers (lfor x networks
                       (if (isinstance x Chunker)
                           (.make-trainer (get-architecture x) rehearse confidence pseudo-rehearse)
                           x))]
    (when (not (any batches))
      (fail "hear needs strings to learn from, as in (hear \"acd\" \"fcd\")."))
    (for [block (track-progress (if watch (lfor x batches [x]) [batches]) "Hearing" "blocks")]
      (setv trainers (map-jobs (fn [trainer]
                                 (.train-on-strings trainer
                                                    (read-strings trainer.network #* block)))
                               trainers))
      (when (and watch
                 (setx active-trainers (lfor x trainers :if (not (isinstance x Exception)) x)))
        (watch (. active-trainers [0] symbol-count)
               (lfor trainer active-trainers (.get-snapshot trainer)))))
    (let [results (map-jobs (fn [trainer] (.get-verified-network trainer)) trainers)]
      (if (collection? network) results (use #* results)))))

(defn #^ (get list Iterable) collect-batches [#^ (get Sequence StringsInput) arguments]
  "Return `arguments` with each stream split into its blocks, and each iterator made a list.

  The result can be read repeatedly, once for each network."
  (when (any (gfor argument arguments (isinstance argument Chunker)))
    (fail "Put :network before the network that is to practise."))
  (lfor argument arguments
        batch (if (isinstance argument Stream) argument [argument])
        (if (isinstance batch Iterator) (list batch) batch)))

(defn #^ str check-order [#^ str order]
  (when (not-in (str order) ["pairs" "left"])
    (fail f":order is \"pairs\" or \"left\", not {(hy.repr order)}."))
  (str order))
