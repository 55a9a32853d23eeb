"Validation and default values for a network's shape and hyperparameters."

(import dataclasses [replace]
        math [isqrt]
        touretzky.common.errors [check-count fail]
        touretzky.chunker.model.network [Hyperparameters Network Shape]
        touretzky.chunker.rules.alphabets [Alphabet]
        touretzky.chunker.rules.rewrites [MAX-WINDOW-WIDTH])

(setv MAX-BUFFER-LENGTH 64
      MAX-RULE-UNITS 1024
      MAX-SEARCH-SIZE 4500)  ; symbols × window², to which the search for errors is proportional

(defn #^ Shape make-shape [#^ Alphabet alphabet #^ (| int None) buffer #^ int window #^ int modules]
  "Return a validated shape.  `buffer` defaults to the span of the modules, and at least 6."
  (let [window (check-count ":window" window 1 MAX-WINDOW-WIDTH)
        modules (check-count ":modules" modules 1 (- MAX-BUFFER-LENGTH window -1))
        span (+ window modules -1)
        length (check-count ":buffer" (if (is buffer None) (max 6 span) buffer)
                            1 MAX-BUFFER-LENGTH)]
    (when (< length span)
      (fail f"{modules} modules with a window of {window} do not fit a buffer "
            f"of {length}. Use :buffer {span}, or fewer :modules."))
    (Shape alphabet length window modules)))

(defn #^ None check-trainable [#^ Shape shape]
  "Raise an error if `shape` has too many windows to evaluate repeatedly during training."
  (let [symbol-count (len shape.alphabet.names)
        max-symbol-count (// MAX-SEARCH-SIZE (** shape.window 2))]
    (when (> symbol-count max-symbol-count)
      (fail f"A :window of {shape.window} has a limit of {max-symbol-count} symbols, and this "
            f"alphabet has {symbol-count}. "
            f"Use :window {(isqrt (// MAX-SEARCH-SIZE symbol-count))}, or fewer symbols."))))

(defn #^ Hyperparameters make-hyperparameters
  [#^ float rate #^ float target #^ bool derivative #^ bool symmetric]
  "Return hyperparameters, or raise an error if `rate` or `target` is out of range."
  (when (not (and (isinstance rate #(int float)) (< 0 rate 10)
                  (isinstance target #(int float)) (<= 0.5 target 1)))
    (fail ":rate must be above 0 and below 10, and :target from 0.5 to 1; "
          f"got :rate {(hy.repr rate)} and :target {(hy.repr target)}."))
  (Hyperparameters (float rate) (float target) (bool derivative) (bool symmetric)))

(defn #^ Network override-hyperparameters [#^ Network network #^ dict overrides]
  "Return `network` with the hyperparameters in `overrides`, which are validated."
  (replace network :hyperparameters
           (make-hyperparameters #* (._replace network.hyperparameters #** overrides))))

(defn #^ int check-seed [#^ object seed]
  "Return `seed`, or raise an error if it is not an integer from 0 to 2**63."
  (check-count ":seed" seed 0 (** 2 63)))

(defn #^ int choose-unit-count [#^ Shape shape #^ int rule-count]
  "Return a number of rule units that is sufficient for `rule-count` rules and their chunks."
  (min 256 (* 8 (max (if shape.alphabet.phonemes 4 2) rule-count) (max 1 (- shape.window 2)))))
