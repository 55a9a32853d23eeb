"Validate and convert the arguments of the chunker's public functions."

(import collections.abc [Iterable]
        itertools [chain islice]
        typing [TypeGuard cast]
        touretzky.common.errors [describe-type fail]
        touretzky.chunker.analysis.damage [force-beta-weights]
        touretzky.chunker.model.network [Chunker Network]
        touretzky.chunker.rules.alphabets [Alphabet String]
        touretzky.chunker.training.convergence [NotConverged]
        touretzky.chunker.training.hyperparameters [check-seed])

(setv MAX-SEED-COUNT 1000
      StringInput (| str (get Iterable str))  ; text, or a list of symbols
      StringsInput (| str (get Iterable StringInput))  ; one string, or a list of them
      ;; In a list of networks, an error replaces each one whose training failed.
      NetworksInput (| Chunker (get Iterable (| Chunker NotConverged)) None)
      TrainingResult (| Chunker (get list (| Chunker NotConverged))))

(defn #^ (get TypeGuard Iterable) collection? [#^ object value]
  (and (isinstance value Iterable) (not (isinstance value str))))

(defn #^ dict select-given-options [#^ object #** options]
  "Return the `options` that are not None."
  (dfor [name value] (.items options) :if (is-not value None) name value))

(defn #^ None check-overwrite [#^ object file #^ bool overwrite]
  (when (and overwrite (is file None))
    (fail ":overwrite has no effect without a :file.")))

(defn #^ Chunker check-network [#^ object value]
  "Return `value` if it is a network, and otherwise raise an error."
  (when (isinstance value NotConverged)
    (raise value))
  (if (isinstance value Chunker)
      value
      (fail f"Expected a network; got {(describe-type value)}. "
            (cond (and (isinstance value str) (in "." value))
                    "To save a picture, put :file before its name."
                  (isinstance value list) "Select one network from the list with get."
                  True "teach makes a network from rules."))))

(defn #^ Network require-backpropagation [#^ Chunker network #^ str feature]
  "Return `network`, or raise an error that names `feature` if it is a competitive chunker."
  (if (isinstance network Network)
      network
      (fail f"{feature} is for the backpropagation chunker, and this network is competitive.")))

(defn #^ (get list (| Chunker NotConverged)) check-networks [#^ (get Iterable object) values]
  "Return `values` as a list, if each is a network or a training error."
  (lfor value values (if (isinstance value NotConverged) value (check-network value))))

(defn #^ Chunker select-side [#^ Chunker network #^ object side]
  "Return `network` with the weights of `side`, alpha or beta, driving the change buffer."
  (let [name (.lower (.lstrip (str side) ":"))]
    (cond (in name ["alpha" "α"]) network
          (in name ["beta" "β"]) (force-beta-weights (require-backpropagation network ":side"))
          True (fail f":side is 'alpha or 'beta, not {(hy.repr side)}."))))

(defn #^ (get list int) read-seeds [#^ (get Iterable object) values]
  (let [seeds (list (islice values (+ MAX-SEED-COUNT 1)))]
    (when (> (len seeds) MAX-SEED-COUNT)
      (fail f"At most {MAX-SEED-COUNT :,} seeds can train in one list."))
    (list (map check-seed seeds))))

(defn #^ (get tuple #((get list String) bool)) read-string-or-list
  [#^ Alphabet alphabet #^ object value]
  "Return the strings in `value`, and whether it is a list of strings.

  A list of single symbols is one string."
  (when (or (isinstance value hy.models.Expression) (not (collection? value)))
    (return #([(.parse-string alphabet (cast Iterable value))] False)))  ; it checks the type
  (let [items (list value)
        strings (list (map alphabet.parse-string items))]
    (if (and items (all (gfor [item string] (zip items strings :strict True)
                              (and (isinstance item str) (= (len string) 1)))))
        #([(tuple (chain #* strings))] False)
        #(strings True))))

(defn #^ (get list String) read-strings [#^ Chunker network #^ object #* values]
  "Return all the strings in `values`, over the alphabet of `network`."
  (lfor value values string (get (read-string-or-list network.shape.alphabet value) 0) string))
