"Check that no chunk changes a result, and correct one that does.  This is not in the sequel.

A unit learns only where its chunk applies, and never where it must not.  Under the sequel's own
rules, ABD -> CBF skips the string EBBF of EABD, in which S4 would have applied twice."

(import collections [deque]
        collections.abc [Iterator]
        dataclasses [replace]
        itertools [islice product]
        typing [cast]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.chunker.analysis.diagnostics [widen-buffer]
        touretzky.chunker.analysis.tracing [States trace-settling]
        touretzky.chunker.competitive.learning [Learner update-network]
        touretzky.chunker.competitive.network [NO-WINNER CompetitiveNetwork Unit finalize-weights
                                               select-winners]
        touretzky.chunker.model.network [Shape Window encode-window encode-windows]
        touretzky.chunker.rules.alphabets [Segment String]
        touretzky.chunker.training.equivalence [MAX-STATES PrefixIndex reachable-by-shift?
                                                results-differ?])

(defclass Verifier []
  "Compares the results of the network of `learner` with those of its own initial rules."

  (defn #^ None __init__ [self #^ Learner learner]
    (let [rule-units (tuple (gfor unit learner.units (if (and unit unit.is-chunk) None unit)))]
      (setv self.learner learner
            self.taught-network (replace learner.network :units rule-units)
            self.wide-network (widen-buffer self.taught-network
                                            (* 2 learner.network.shape.buffer)))))

  (defn #^ bool correct-state [self #^ String state]
    "Inhibit or recycle each chunk that changes the result of `state`.  Return whether any did."
    (setv corrected? False)
    (while (.changes-result? self state)
      ;; The shortest counterexample has the fewest irrelevant inputs to become inhibitory.
      (let [suffixes (gfor start (reversed (range (len state))) (cut state start None))]
        (correct-first-chunk self.learner (next (filter self.changes-result? suffixes))))
      (setv corrected? True))
    corrected?)

  (defn #^ bool changes-result? [self #^ String state]
    (let [network self.learner.network]
      (and (!= (trace-settling self.taught-network state) (trace-settling network state))
           (results-differ? self.taught-network self.wide-network network state))))

  (defn #^ CompetitiveNetwork correct-all-states [self]
    "Correct every state that a search finds, and return the learner's network."
    (setv corrected? (any (gfor unit self.learner.units (and unit unit.is-chunk unit.is-active))))
    (while corrected?  ; a correction exposes other units, so the search is repeated
      (setv corrected? (any (list (map self.correct-state
                                       (generate-test-states self.taught-network self.learner))))))
    (update-network self.learner)))

(defn #^ None correct-first-chunk [#^ Learner learner #^ String state]
  "Stop the first chunk that fires on `state` from firing there."
  (let [network learner.network
        [index window] (next (gfor buffer (trace-settling network state)
                                   :setv windows (.list-module-windows network.shape buffer)
                                   [index window] (zip (select-winners network
                                                                       (encode-windows windows))
                                                       windows :strict True)
                                   :setv unit (and (!= index NO-WINNER) (get network.units index))
                                   :if (and unit unit.is-chunk)
                                   #(index window)))]
    (when (not (inhibit-unit learner index window))
      (setv (get learner.units index) None)
      (update-network learner)))
  None)

(defn #^ bool inhibit-unit [#^ Learner learner #^ int index #^ Window window]
  "Let the inputs of `window` that were off in all the examples of unit `index` inhibit it.

  Return whether there are any."
  (let [unit (cast Unit (get learner.units index))
        novel-inputs (* (cut (encode-window window) -1) (= unit.weights 0))]
    (setv (get learner.units index)
          (._replace unit :inhibition (np.maximum unit.inhibition novel-inputs)))
    (update-network learner)
    (bool (.any novel-inputs))))

;;; The search for a changed result

(defn #^ (get Iterator String) generate-test-states
  [#^ CompetitiveNetwork taught-network #^ Learner learner]
  "Yield each pattern that a unit responds to, and then its left extensions, breadth first.

  An extension completes another pattern with a segment that either network has changed."
  (let [patterns (dict.fromkeys (gfor unit learner.units
                                      :if (and unit unit.is-active)
                                      pattern (generate-patterns taught-network.shape unit)
                                      pattern))
        #^ PrefixIndex prefixes {}
        queue (deque (sorted patterns :key len))
        visited-states (set queue)]
    (for [pattern patterns
          index (range 1 (len pattern))]
      (.append (.setdefault prefixes (cut pattern index None) []) (cut pattern index)))
    (while queue
      (when (reachable-by-shift? taught-network (setx state (.popleft queue)))
        (yield state)
        (for [network [taught-network learner.network]
              extension (generate-extensions state (trace-settling network state) prefixes)
              :if (and (not-in extension visited-states) (< (len visited-states) MAX-STATES))]
          (.add visited-states extension)
          (.append queue extension))))))

(defn #^ (get Iterator String) generate-extensions
  [#^ String state #^ States successors #^ PrefixIndex prefixes]
  (gfor buffer successors
        :setv contents (tuple (filter any buffer))
        end (range 1 (+ (len contents) 1))
        :if (!= (cut contents end) (cut state end))
        prefix (.get prefixes (cut contents end) [])
        :if (<= (+ (len prefix) (len state)) (len buffer))
        (+ prefix state)))

(defn #^ (get Iterator String) generate-patterns [#^ Shape shape #^ Unit unit]
  "Yield the strings that excite `unit`, with every left context that could inhibit it."
  (let [positions (list-excitatory-segments shape unit)
        weights (finalize-weights unit.weights)]
    (gfor start (range (find-first-position shape (+ weights unit.inhibition))
                       (+ (find-first-position shape weights) 1))
          pattern (islice (product #* (cut positions start None)) MAX-STATES)
          pattern)))

(defn #^ int find-first-position [#^ Shape shape #^ Array weights]
  "Return the index of the leftmost position of a window that has one of the input `weights`."
  (// (int (.argmax (> weights 0))) (len shape.alphabet.null)))

(defn #^ (get list (get list Segment)) list-excitatory-segments [#^ Shape shape #^ Unit unit]
  "Return, for each position of a window, the segments that have every feature that `unit` needs."
  (lfor required-features (.reshape (> (finalize-weights unit.weights) 0) shape.window -1)
        (lfor segment shape.alphabet.segments :if (.all (<= required-features segment)) segment)))
