"Label an edit that a network has made, by searching for rules that produce the same edit."

(import collections [deque]
        collections.abc [Iterator Sequence]
        typing [NamedTuple]
        touretzky.common.memoization [memoize-per-instance]
        touretzky.chunker.model.changes [Buffer edit-string]
        touretzky.chunker.model.network [Chunker forward]
        touretzky.chunker.rules.alphabets [SymbolNumbers]
        touretzky.chunker.rules.rewrites [Rewrite])

(setv MAX-SEARCH-STATES 2000  ; after which an edit is labeled unexplained
      MAX-SIMULTANEOUS-STEPS 8
      Match (get tuple #(Rewrite int)))  ; a rewrite that applies, and the index of its _

(defclass Label [NamedTuple]
  "The `names` of the rules that explain an edit.  `is-chunk` is true if one feeds another."
  (#^ (get tuple #(str ...)) names)
  (#^ bool is-chunk)

  (defn #^ str __str__ [self]
    (cond (not self.names) "unexplained"
          self.is-chunk (+ "chunk " (.join "-" self.names))
          (= (len self.names) 1) (+ "rule " (get self.names 0))
          True (+ "rules " (.join ", " self.names)))))

(defn [memoize-per-instance] #^ Label label-firing [#^ Chunker network #^ Buffer buffer]
  "Return the label of the shortest rule sequence that reproduces `network`'s edit to `buffer`.

  The search is breadth-first.  `buffer` may be a single window."
  (let [rewrites (if network.rules network.rules.rewrites #())
        [source target] (map network.shape.alphabet.encode-segments
                             [buffer (edit-string (forward network buffer) buffer)])
        matches (list (find-matches rewrites source))
        #^ (get dict #(SymbolNumbers (get tuple #(str ...)))) paths {source #()}
        frontier (deque [source])]
    (when (and matches (= (apply-matches source matches) target))
      (return (Label (tuple (dict.fromkeys (gfor [rewrite _] matches rewrite.name))) False)))
    (while (and frontier (not-in target paths) (< (len paths) MAX-SEARCH-STATES))
      (let [string (.popleft frontier)]
        (for [[rewrite index] (find-matches rewrites string)]
          (let [successor (apply-matches string [#(rewrite index)])]
            (when (not-in successor paths)
              (setv (get paths successor) #(#* (get paths string) rewrite.name))
              (.append frontier successor))))))
    (let [names (or (.get paths target) (follow-simultaneous-rules rewrites source target))]
      (Label names (> (len names) 1)))))

(defn #^ (get tuple #(str ...)) follow-simultaneous-rules
  [#^ (get Sequence Rewrite) rewrites #^ SymbolNumbers source #^ SymbolNumbers target]
  "Return the names of the `rewrites` that take `source` to `target`, with all matches at once.

  This explains a chunk of two rules that bleed each other.  Return () if `target` is not reached."
  (setv string source
        #^ (get tuple #(str ...)) names #())
  (for [_ (range MAX-SIMULTANEOUS-STEPS)
        :setv matches (list (find-matches rewrites string))]
    (+= names (tuple (dict.fromkeys (gfor [rewrite _] matches rewrite.name))))
    (when (= (setx string (apply-matches string matches)) target)
      (return names)))
  #())

(defn #^ (get Iterator Match) find-matches
  [#^ (get Sequence Rewrite) rewrites #^ SymbolNumbers string]
  "Yield each of `rewrites` that applies to `string`, with the index at which it applies."
  (gfor start (range (len string))
        rewrite rewrites
        :if (and (<= (+ start (len rewrite.pattern)) (len string))
                 (all (map frozenset.__contains__ rewrite.pattern (cut string start None))))
        #(rewrite (+ start rewrite.target-index))))

(defn #^ SymbolNumbers apply-matches [#^ SymbolNumbers string #^ (get Sequence Match) matches]
  "Return `string` with all of `matches` applied simultaneously."
  (let [edits (dfor [rewrite index] matches #(index (bool rewrite.target)) rewrite.change)]
    (tuple (gfor [index symbol] (enumerate [#* string 0])
                 :setv insertion (.get edits #(index False) 0)
                 :setv replacement (.get edits #(index True) symbol)
                 output-symbol [insertion replacement]
                 :if output-symbol
                 output-symbol))))
