"Public functions that create and run networks.  A newly trained network becomes the current one."

(import sys
        collections.abc [Callable Iterable]
        dataclasses [replace]
        functools [cache partial]
        itertools [chain]
        touretzky.common.arrays [split-blocks]
        touretzky.common.errors [check-count fail]
        touretzky.common.progress [track-progress]
        touretzky.common.session [session-state]
        touretzky.chunker.analysis.diagnostics [RewriteResult rewrite-string]
        touretzky.chunker.api.arguments [NetworksInput StringsInput TrainingResult check-network
                                         check-networks collection? read-seeds read-string-or-list
                                         require-backpropagation select-given-options select-side]
        touretzky.chunker.display.networks [make-printable-network]
        touretzky.chunker.model.backprop [initialize-network]
        touretzky.chunker.model.network [Chunker Hyperparameters Network]
        touretzky.chunker.model.paper-rules [paper-rules]
        touretzky.chunker.rules.rewrites [Rules]
        touretzky.chunker.rules.rule-reader [read-rules]
        touretzky.chunker.training.convergence [NotConverged]
        touretzky.chunker.training.hyperparameters [MAX-RULE-UNITS check-seed choose-unit-count
                                                    make-shape override-hyperparameters]
        touretzky.chunker.training.training-set [train-on-rules])

(setv STRINGS-PER-JOB 10,000
      MAX-STEPS (** 10 9))

(defn #^ TrainingResult teach
  [#^ (| Rules str Iterable None) [rules None] * #^ (| Iterable None) [examples None]
   #^ (| int (get Iterable int) None) [seed None] #^ NetworksInput [network None]
   #^ (| int None) [max-steps None] #^ (| int None) [buffer None] #^ (| int None) [window None]
   #^ (| int None) [modules None] #^ (| int None) [units None] #^ (| float None) [rate None]
   #^ (| float None) [target None] #^ (| bool None) [derivative None]
   #^ (| bool None) [symmetric None] #^ str [architecture "backpropagation"]]
  "Train a network on `rules` by back propagation: (teach paper-rules :seed 1).

  There are `modules` (3) copies of the rule module.  Each has `units` hidden units, and reads
  `window` (3) segments of an input buffer of length `buffer`.  Training continues until the output
  is correct for every window, or only for `examples`: pairs such as [\"cd\" \"ed\"], and
  [\"c\" \"c\"] for no change.  It stops after `max-steps` gradient steps, correct or not.
  `rate` (0.3), `target` (0.5), `derivative` and `symmetric` are the paper's hyperparameters.

  With `network`, training resumes from its weights, and by default on its rules.
  With `architecture` 'competitive, the result is the sequel's competitive learning chunker.
  A list for `seed` (0) or for `network` gives a list of networks."
  (when (not (or (is examples None) (collection? examples)))
    (fail ":examples is a list, such as [[\"cd\" \"ed\"] [\"ca\" \"ca\"]]."))
  (when (isinstance rules Chunker)
    (fail "Put :network before the network whose training is to resume."))
  (when (not-in (str architecture) ["backpropagation" "competitive"])
    (fail f":architecture is 'backpropagation or 'competitive, not {(hy.repr architecture)}."))
  (when (and (collection? seed) (collection? network))
    (fail "Only one of :seed and :network can be a list."))
  (let [rule-set (if (is rules None) None (read-rules rules))
        example-list (if (is examples None) None (list examples))
        step-limit (if (is max-steps None) None (check-count ":max-steps" max-steps 0 MAX-STEPS))
        structure (select-given-options :buffer buffer :window window :modules modules :units units
                                        :symmetric symmetric)
        overrides (select-given-options :rate rate :target target :derivative derivative)]
    (when (and structure (is-not network None))
      (fail f":{(next (iter structure))} is for a new network, and has no effect with :network."))
    (defn #^ Chunker train-network [#^ (| Chunker None) initial-network #^ object seed]
      (when (= (str architecture) "competitive")
        (import touretzky.chunker.competitive.architecture [teach-competitive-network])
        (return (teach-competitive-network
                  (or rule-set (read-rules [] "")) example-list
                  (check-seed (if (is seed None) 0 seed)) #** structure #** overrides
                  #** (select-given-options :network initial-network :max-steps step-limit))))
      (let [untrained (if (is initial-network None)
                          (make-network rule-set (check-seed (if (is seed None) 0 seed))
                                        #** structure)
                          (prepare-retraining
                            (require-backpropagation initial-network "teach with :network")
                            rule-set seed))]
        (train-on-rules (override-hyperparameters untrained overrides) example-list step-limit)))
    (cond (collection? seed)
            (map-jobs (partial train-network (if (is network None) None (check-network network)))
                      (read-seeds seed))
          (is network None) (use (train-network None seed))
          True (update-networks (fn [network] (train-network network seed)) network))))

(defn #^ Network make-network
  [#^ (| Rules None) rules #^ int seed #^ (| int None) [buffer None] #^ int [window 3]
   #^ int [modules 3] #^ (| int None) [units None] #^ bool [symmetric False]]
  "Return an untrained network for `rules`.  The other arguments are those of `teach`."
  (let [rule-set (or rules (read-rules [] ""))
        shape (make-shape rule-set.alphabet buffer window modules)
        default-unit-count (choose-unit-count shape (or (len rule-set.rewrites) 4))
        unit-count (check-count ":units" (if (is units None) default-unit-count units)
                                1 MAX-RULE-UNITS)
        network (initialize-network shape (Hyperparameters :symmetric (bool symmetric))
                                    unit-count seed)]
    (make-printable-network (replace network :rules rule-set))))

(defn #^ Network prepare-retraining [#^ Network network #^ (| Rules None) rules #^ object seed]
  "Return `network` with `rules` and `seed`, unless they are None, and with no confidence in β."
  (when (and rules (!= rules.alphabet network.shape.alphabet))
    (fail f"The rules' alphabet is {(.join " " rules.alphabet.names)}, and that of :network is "
          f"{(.join " " network.shape.alphabet.names)}. Their symbols and features must be equal."))
  (replace network :rules (or rules network.rules) :confidence Network.confidence
                   :seed (if (is seed None) network.seed (check-seed seed))))

(defn #^ (| RewriteResult (get list RewriteResult)) rewrite
  [#^ StringsInput string #^ (| Chunker None) [network None] * #^ str [side "alpha"]]
  "Run `string` through `network`, or the current one, and return its .output and .firings.

  Its .steps are those that demo prints, each with an .event and a .buffer.
  A list of strings gives a list, in which one that cannot settle has the output * and an .error.
  With `side` 'beta, the β weights act in place of α's, whether or not they have converged."
  (let [active-network (select-side (resolve-network network) side)
        [strings list?] (read-string-or-list active-network.shape.alphabet string)
        rewrite-block (fn [block] (lfor x block (rewrite-string active-network x)))
        results (list (chain #* (map-jobs rewrite-block (split-blocks strings STRINGS-PER-JOB)
                                          "Rewriting" "blocks")))]
    (when (and (not list?) (. results [0] error))
      (fail (. results [0] error)))
    (if list? results (get results 0))))

(defn #^ Chunker use [#^ Chunker network]
  "Make `network` the current network, and return it."
  (setv (get session-state "network") (check-network network))
  network)

(defn #^ Chunker current-network []
  "Return the default network of demo and rewrite, which is initially trained on paper-rules."
  (or (.get session-state "network") (use (teach-default-network))))

(defn [cache] #^ Chunker teach-default-network []
  "Return the network for paper-rules.  It is immutable, so sessions can share it."
  (check-network (teach paper-rules)))

(defn #^ Chunker resolve-network [#^ object value]
  "Return the current network if `value` is None, and otherwise `value`, which must be a network."
  (if (is value None) (current-network) (check-network value)))

(defn #^ TrainingResult update-networks
  [#^ (get Callable #([Chunker] Chunker)) transform #^ object networks]
  "Apply `transform` to each of `networks`; or to a single one, whose result becomes current."
  (if (collection? networks)
      (map-jobs transform (check-networks networks))
      (use (transform (resolve-network networks)))))

(defn #^ TrainingResult update-backpropagation-networks
  [#^ str function-name #^ (get Callable #([Network] Network)) transform #^ object networks]
  "Do as `update-networks`, but raise an error that names `function-name` for a competitive one."
  (update-networks (fn [network] (transform (require-backpropagation network function-name)))
                   networks))

(defn #^ list map-jobs
  [#^ Callable function #^ list jobs #^ str [description "Training"] #^ str [unit "networks"]]
  "Apply `function` to each of `jobs` in parallel.  `description` and `unit` label the progress bar.

  If a job raises `NotConverged`, or is such an error, that error is its result."
  (defn #^ object run-job [#^ object job]
    (try
      (if (isinstance job NotConverged) job (function job))
      (except [error NotConverged] error)))
  ;; A worker that is not forked would run the user's script again.
  (let [results (if (and (> (len jobs) 1) (= sys.platform "linux"))
                    (do (import touretzky.common.parallel [map-parallel])  ; slow to load
                        (map-parallel run-job jobs))
                    (map run-job jobs))]
    (list (track-progress results description unit (len jobs)))))
