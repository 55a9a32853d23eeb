"\"Sequences of typical inputs\": random strings, interleaved with periodic typical ones."

(import collections.abc [Iterator Mapping Sequence]
        itertools [count islice]
        random [Random]
        touretzky.common.printing [format-count]
        touretzky.chunker.rules.alphabets [Alphabet Segment String])

(setv BLOCK-SIZE 200  ; strings
      RANDOM-STRING-LENGTH 6)

(defclass Stream [(get list (get list str))]
  "A list of blocks, each a list of strings."

  (defn #^ str __repr__ [self]
    f"#<stream of {(format-count (sum (map len self)) "string")}>"))

(defn #^ Stream split-stream
  [#^ Alphabet alphabet #^ (get Iterator String) strings #^ int block-count]
  "Return the first `block-count` blocks of `strings`, as text that `alphabet` can parse."
  (let [separator (if (all (gfor name alphabet.names (= (len name) 1))) "" " ")]
    (Stream (gfor _ (range block-count)
                  (lfor string (islice strings BLOCK-SIZE)
                        (.format-segments alphabet string separator))))))

(defn #^ (get Iterator String) generate-mixture
  [#^ Alphabet alphabet #^ (get Mapping #(String int)) periods
   #^ (get Sequence String) excluded-strings #^ Random rng]
  "Yield each string in `periods` once per period, and a random string at every other step.

  No random string contains one of `excluded-strings`."
  (for [step (count)]
    (yield :from (or (lfor [string period] (.items periods) :if (= (% step period) 0) string)
                     [(remove-substrings excluded-strings
                                         (.choices rng alphabet.segments
                                                   :k RANDOM-STRING-LENGTH))]))))

(defn #^ String remove-substrings
  [#^ (get Sequence String) substrings #^ (get Sequence Segment) symbols]
  "Return `symbols` without each symbol that would complete one of `substrings`."
  (setv #^ String prefix #())
  (for [symbol symbols
        :setv candidate #(#* prefix symbol)
        :if (not (and substrings
                      (any (gfor x substrings (= (cut candidate (- (len x)) None) x)))))]
    (setv prefix candidate))
  prefix)
