"Public functions for experiments on a network: streams, snapshots, damage and scores."

(import collections.abc [Iterable Iterator Mapping]
        random [Random]
        touretzky.common.errors [check-count check-number fail]
        touretzky.common.models [Score WiredModel]
        touretzky.chunker.analysis.damage [add-weight-noise lesion-units]
        touretzky.chunker.analysis.scoring [score-network]
        touretzky.chunker.api.arguments [NetworksInput StringsInput TrainingResult collection?
                                         read-strings require-backpropagation select-given-options
                                         select-side]
        touretzky.chunker.api.chunking [collect-batches]
        touretzky.chunker.api.networks [resolve-network update-backpropagation-networks]
        touretzky.chunker.model.network [Chunker]
        touretzky.chunker.rules.alphabets [String]
        touretzky.chunker.training.hyperparameters [check-seed override-hyperparameters]
        touretzky.chunker.training.online-training [OnlineTrainer]
        touretzky.chunker.training.streams [Stream generate-mixture split-stream])

(setv MAX-STANDARD-DEVIATION 1000
      MAX-BLOCK-COUNT 10,000
      MAX-PERIOD 1,000,000
      DEFAULT-PERIOD 10)

(defn #^ Stream plain-stream
  [#^ (| StringsInput (get Mapping #(str int)) None) typical #^ int stretches #^ int [seed 0] *
   #^ (| StringsInput None) [without None] #^ (| Chunker None) [network None]]
  "Return a stream for hear, of `stretches` blocks of 200 strings: (plain-stream \"acd\" 5 :seed 1).

  One string in ten is `typical`, and the rest are six random symbols of `network`'s alphabet.
  A dictionary sets the periods: {\"acd\" 10 \"fcd\" 40} gives one in 10 and one in 40.
  `without`, a string or a list of them, never occurs in the random strings."
  (let [network (resolve-network network)
        alphabet network.shape.alphabet
        period-items (if (isinstance typical Mapping) (.items typical) [#(typical DEFAULT-PERIOD)])
        periods (dfor [value period] period-items
                      string (read-nonempty-strings network value)
                      string (check-count f"The period of {value}" period 1 MAX-PERIOD))]
    (split-stream alphabet
                  (generate-mixture alphabet periods (read-nonempty-strings network without)
                                    (Random (check-seed seed)))
                  (check-count "The block count :stretches" stretches 1 MAX-BLOCK-COUNT))))

(defn #^ (get list String) read-nonempty-strings [#^ Chunker network #^ (| Iterable None) value]
  (if (is value None) [] (list (filter None (read-strings network value)))))

(defn #^ (get Iterator (get tuple #(int Chunker))) snapshots
  [#^ StringsInput #* strings #^ (| Chunker None) [network None] #^ int [every 40]
   #^ bool [rehearse True] #^ bool [confidence False] #^ (| bool None) [pseudo-rehearse None]]
  "Train online on `strings`, yielding the symbol count and the network each `every` symbols.

  Use it in a loop: (for [[count net] (snapshots stream)] ...).  It trains as hear does, but
  lazily, without validating α or changing the current network."
  (let [network (require-backpropagation (resolve-network network) "snapshots")]
    (.generate-snapshots (OnlineTrainer network rehearse confidence pseudo-rehearse)
                         (read-strings network #* (collect-batches strings))
                         (check-count ":every" every 1 MAX-PERIOD))))

(defn #^ TrainingResult tune [#^ NetworksInput [network None] * #^ (| float None) [rate None]
                              #^ (| float None) [target None] #^ (| bool None) [derivative None]]
  "Return `network` with a new `rate`, `target` or `derivative`: (tune net :rate 1).

  These are the hyperparameters of teach, and apply to later training.  The weights do not change."
  (let [overrides (select-given-options :rate rate :target target :derivative derivative)]
    (when (not overrides)
      (fail "tune needs a :rate, a :target or a :derivative to change."))
    (update-backpropagation-networks
      "tune" (fn [network] (override-hyperparameters network overrides)) network)))

(defn #^ (| TrainingResult WiredModel) lesion
  [#^ (| NetworksInput WiredModel) [network None] * #^ (| int Iterable None) [units None]
   #^ (| float None) [share None] #^ int [seed 0] #^ (| str None) [part None]]
  "Remove the rule `units`, numbered as in show-weights, from `network`: (lesion net :units [3 7]).

  Or give `share`, the proportion of units to remove, which are sampled with `seed`.
  They take no part in later training.  The result becomes the current network.

  For a machine, `part` is 'map, 'rules or 'buffers: (lesion machine :part 'map :share 0.05).  Its
  `units` are rule names, or [ROW COLUMN] pairs of a map, counted from the right."
  (when (= (is units None) (is share None))
    (fail "lesion needs either :units, as [3 7], or a :share, as 0.25."))
  (when (and seed (is share None))
    (fail ":seed samples a :share of the units, and has no effect with :units."))
  (let [unit-numbers (if (collection? units) (list units) [units])]
    (cond (isinstance network WiredModel)
            (return (.lesion network part (* unit-numbers (is share None)) share (check-seed seed)))
          part (fail ":part is for a machine. A chunker's lesion is of its rule units."))
    (defn #^ (get list int) select-units [#^ int unit-count]
      (if (is share None)
          (lfor number unit-numbers (check-count "Each of :units" number 1 unit-count))
          (.sample (Random (check-seed seed)) (range 1 (+ unit-count 1))
                   (round (* unit-count (check-number ":share" share 1))))))
    (update-backpropagation-networks
      "lesion"
      (fn [network] (lesion-units network (select-units (len network.weights.alpha))))
      network)))

(defn #^ (| TrainingResult WiredModel) add-noise
  [#^ (| NetworksInput WiredModel float) [network None]
   #^ (| float NetworksInput) [deviation None] *
   #^ int [seed 0]]
  "Add Gaussian noise to every weight of `network`: (add-noise net 0.2 :seed 1).

  `deviation` is its standard deviation.  The result becomes the current network.
  For a machine, the result is a new machine, and the noise is in proportion to each weight."
  (let [[networks amount] (if (isinstance network #(int float))
                              #(deviation network)
                              #(network deviation))
        standard-deviation (check-number ":deviation" amount MAX-STANDARD-DEVIATION)]
    (when (isinstance networks WiredModel)
      (return (.add-noise networks standard-deviation (check-seed seed))))
    (update-backpropagation-networks
      "add-noise"
      (fn [network] (add-weight-noise network standard-deviation (check-seed seed)))
      networks)))

(defn #^ Score score [#^ (| Chunker WiredModel StringsInput None) [network None]
                      #^ (| StringsInput Chunker None) [strings None] * #^ str [side "alpha"]]
  "Evaluate `network` against its rules, and return the counts .right and .total, and .mistakes.

  The inputs are `strings`, or else all that fit its window.  `side` is 'alpha or 'beta.
  Each mistake has the attributes .input, .output and .expected.
  A machine is compared with the array engine, on the words `strings`."
  (when (isinstance network WiredModel)
    (when (!= (str side) "alpha")
      (fail ":side is for a chunker's network, not for a machine."))
    (return (.score network strings)))
  (when (and (isinstance network list) (any (gfor x network (isinstance x Chunker))))
    (fail "score takes one network. For a list, use (lfor net nets (score net))."))
  (when (or (isinstance strings Chunker) (and (is strings None) (isinstance network #(str list))))
    (setv [network strings] [strings network]))  ; rewrite's argument order
  (let [active-network (select-side (resolve-network network) side)]
    (score-network active-network
                   (if (is strings None) None (read-strings active-network strings)))))
