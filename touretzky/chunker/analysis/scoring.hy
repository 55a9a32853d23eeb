"Evaluate a network's outputs against those of the symbolic rewriter."

(import collections.abc [Sequence]
        dataclasses [replace]
        typing [Any cast]
        numpy :as np
        touretzky.common.errors [fail]
        touretzky.common.models [Mismatch Score]
        touretzky.chunker.analysis.diagnostics [rewrite-string]
        touretzky.chunker.analysis.symbolic-rewriter [rewrite-symbolically]
        touretzky.chunker.analysis.windows [decode-strings select-test-windows]
        touretzky.chunker.model.network [Chunker]
        touretzky.chunker.rules.alphabets [String]
        touretzky.chunker.rules.rewrites [Rules])

(setv MAX-TEST-STRINGS 10,000)

(defn #^ Score score-network [#^ Chunker network #^ (| (get Sequence String) None) strings]
  "Evaluate `network` on `strings`, or on those of `select-test-strings` if that is None."
  (let [rules (if (and network.rules network.rules.rules)
                  network.rules
                  (fail "This network was taught by examples, so it has no rules to score by."))
        unchecked-network (replace (cast Any network) :damaged True)
        test-strings (if (is strings None) (select-test-strings network rules) strings)
        mismatches (lfor string test-strings
                         :setv result (rewrite-string unchecked-network string)
                         :setv expected (compute-expected-output rules string)
                         :if (!= result.output expected)
                         (Mismatch result.input result.output expected))]
    (Score (- (len test-strings) (len mismatches)) (len test-strings) mismatches)))

(defn #^ (get list String) select-test-strings [#^ Chunker network #^ Rules rules]
  "Return the strings that fit the window of `network` and on which `rules` terminate.

  If there are more than `MAX-TEST-STRINGS` windows, use a random sample."
  (let [windows (cut (select-test-windows network) 1 None)
        rows (.choice (np.random.default-rng 0) (len windows) (min (len windows) MAX-TEST-STRINGS)
                      :replace False)]
    (lfor string (decode-strings rules.alphabet (get windows (np.sort rows)))
          :if (is-not (rewrite-symbolically rules string) None)
          string)))

(defn #^ str compute-expected-output [#^ Rules rules #^ String string]
  (let [alphabet rules.alphabet
        output (rewrite-symbolically rules string)]
    (if (is output None)
        (fail f"On {(.format-segments alphabet string)} the rules cycle or conflict, "
              "so there is no expected output.")
        (.format-segments alphabet (gfor number output (get alphabet.segments-by-number number))))))
