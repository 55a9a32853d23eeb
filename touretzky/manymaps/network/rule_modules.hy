"Rule modules.  \"Their input and output connections are forced by link equality constraints to
mimic the behavior of the primary module\", so one circuit serves every position."

(import collections.abc [Sequence]
        typing [NamedTuple]
        touretzky.phonology.grammar.elements [Terms]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.phonology.grammar.stress [Environment]
        touretzky.manymaps.derivation [iterates?]
        touretzky.manymaps.inventory [Action Instance Inventory]
        touretzky.manymaps.network.circuits [FALSE TRUE Circuit Signal]
        touretzky.manymaps.network.patterns [OCCUPIED PatternBuilder]
        touretzky.manymaps.network.syllables [SYLLABLE-LINES])

(setv CONTEXT-LINES [#* SYLLABLE-LINES "leftmost-end"])

(defclass Match [NamedTuple]
  "The `signal` that an `instance` of a rule matches here, with this `right` environment."
  (#^ Signal signal)
  (#^ Instance instance)
  (#^ Terms right))

(defn #^ Circuit wire-rule-module
  [#^ Inventory inventory #^ (get Sequence CompiledRule) rules #^ (get Sequence Action) actions]
  "Return the circuit for `rules`.  Its outputs say that a match ends here, and then which of
  `actions` are requested here.  A rule that iterates requests only if its match ends leftmost."
  (let [builder (PatternBuilder inventory CONTEXT-LINES)
        #^ (get list Signal) ends []
        #^ (get dict #(Action (get list Signal))) requests (dfor action actions action [])]
    (for [rule rules]
      (setv builder.label #(rule.parsed.name 0))
      (for [match (match-rule builder rule) :if (!= match.signal FALSE)]
        (setv [signal instance right] match)
        (when (iterates? rule)
          (setv signal (detect-change builder match))
          (.append ends (.match-terms builder right -1 signal instance.bindings))
          (setv signal (.all-of builder signal
                                (.shift (.match-terms builder right 1 (Signal "leftmost-end" -1)
                                                      instance.bindings)
                                        1))))
        (.append (get requests instance.action) signal)))
    (.build builder [ends #* (.values requests)])))

(defn #^ (get list Match) match-rule [#^ PatternBuilder builder #^ CompiledRule rule]
  (cond rule.branches (match-branches builder rule)
        rule.parsed.cluster (match-clusters builder rule rule.parsed.cluster.bounded)
        True (match-ranks builder rule)))

(defn #^ Match match-instance
  [#^ PatternBuilder builder #^ Instance instance #^ Environment environment]
  "Return the match of the target of `instance` in `environment`, or of a gap on the right."
  (let [[target _ bindings _] instance
        left (.match-terms builder environment.left -1 TRUE bindings)
        right (.match-terms builder environment.right 1 TRUE bindings)]
    (Match (if target
               (.all-of builder (.shift left -1) (.match-test builder target bindings)
                        (.shift right 1))
               (.all-of builder left OCCUPIED (.shift OCCUPIED 1) (.shift right 1)))
           instance environment.right)))

(defn #^ Signal detect-change [#^ PatternBuilder builder #^ Match match]
  "Return the signal of `match`, inhibited by a target that already has its change."
  (.all-of builder match.signal (.negate (.detect builder match.instance.unchanged))))

(defn #^ Match gate-match [#^ PatternBuilder builder #^ Match match #^ Signal gate]
  (._replace match :signal (.all-of builder match.signal gate)))

(defn #^ (get list Match) match-ranks [#^ PatternBuilder builder #^ CompiledRule rule]
  "Return the matches of `rule`.  In a stress rule, a longer expansion inhibits every shorter one."
  (let [#^ (get list Match) matches []]
    (for [rank rule.ranked-environments]
      (let [longer (.any-of builder #* (gfor match matches match.signal))
            inhibition (gfor direction (if matches [1 -1] [])
                             (.negate (.spread builder longer OCCUPIED direction)))
            gate (.all-of builder #* inhibition)]
        (.extend matches (lfor environment rank
                               instance (.list-instances builder.inventory rule)
                               (gate-match builder (match-instance builder instance environment)
                                           gate)))))
    matches))

(defn #^ (get list Match) match-branches [#^ PatternBuilder builder #^ CompiledRule rule]
  "Return the matches of a `rule` with several targets.  Of those that overlap, the leftmost wins."
  (let [parts (lfor branch rule.branches
                    (lfor [offset part] branch.parts
                          match (match-ranks builder part) #(offset match)))
        #^ (get list (get tuple #(Signal int))) spans []
        #^ (get list Signal) earlier []]
    (for [[branch matches] (zip rule.branches parts :strict True)]
      (let [changes (gfor [offset match] matches (.shift (detect-change builder match) offset))]
        (.append spans #((.all-of builder (.any-of builder #* changes)
                                  #* (map Signal.negate earlier))
                         branch.width)))
      (.extend earlier (gfor [offset match] matches (.shift match.signal offset))))
    (lfor [branch matches winner] (zip rule.branches parts (.select-spans builder spans)
                                       :strict True)
          :if (not branch.identity)
          [offset match] matches
          (gate-match builder match (.shift winner (- offset))))))

(defn #^ (get list Match) match-clusters
  [#^ PatternBuilder builder #^ CompiledRule rule #^ bool bounded?]
  "Return the elements of the clusters of `rule`, after Touretzky and Wheeler (1989).

  \"Given a choice, our model prefers to mark segments as elements rather than triggers.\""
  (let [trigger rule.trigger
        inward (if rule.left -1 1)
        #^ (get list Match) matches []]
    (defn #^ (get list Signal) list-elements [#^ Signal any-element]
      (for [instance (.list-instances builder.inventory rule)
            :setv [target _ bindings _] instance
            :setv starts (.all-of builder (.match-test builder trigger bindings)
                                  (.negate any-element))
            :setv eligible (.match-test builder (or target trigger) bindings)
            :setv first (.all-of builder eligible (.shift starts inward))]
        (.append matches (Match (if bounded? first (.spread builder first eligible (- inward)))
                                instance #())))
      (lfor match matches match.signal))
    (.recur builder list-elements)
    matches))
