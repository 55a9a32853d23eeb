"The error that explains why two firings cannot be one chunk."

(import collections.abc [Sequence]
        touretzky.common.errors [TouretzkyError]
        touretzky.chunker.analysis.diagnostics [describe-firings]
        touretzky.chunker.analysis.tracing [trace-settling]
        touretzky.chunker.model.buffer [run-string]
        touretzky.chunker.model.changes [Buffer Change]
        touretzky.chunker.model.composition [DoubleInsertionError compose]
        touretzky.chunker.model.network [Chunker forward]
        touretzky.chunker.rules.alphabets [String])

(defn #^ TouretzkyError make-chunking-error
  [#^ Chunker network #^ (get Sequence String) strings #^ (get list String) counterexamples]
  "Return the error for the first chain of firings on `strings`, which practice cannot shorten.

  `counterexamples` are the buffer states, if any, whose results its chunks would change."
  (let [format-string network.shape.alphabet.format-segments
        states (next (gfor string strings run (run-string network string) :if (> (len run) 2) run))
        trigger (find-shortest-trigger network states)
        double-insertion? (try (compose #* (list-changes network (cut states 2))) False
                               (except [DoubleInsertionError] True))
        shortest-first (sorted counterexamples :key len)
        window network.shape.window]
    (TouretzkyError
      (+ f"On {(format-string trigger)}, {(describe-firings network (cut states 1))} and then "
         f"{(describe-firings network (cut states 1 2))} cannot be one chunk: "
         (cond
           double-insertion?
             "that takes two insertions at one position, and a slot holds one."
           (> (len trigger) window)
             (+ f"the chain spans {(len trigger)} segments, but a module sees {window}. "
                f"Teach with :window {(len trigger)}.")
           True
             (+ "it would change the result "
                (if counterexamples
                    f"of {(format-string (get shortest-first 0))}"
                    "in a longer chain")
                ", where a rule matches the intermediate string. "
                "A wider :window may distinguish the two contexts."))))))

(defn #^ String find-shortest-trigger [#^ Chunker network #^ (get list Buffer) states]
  "Return the shortest suffix of the first of `states` on which `network` makes the same changes."
  (let [string (tuple (filter any (get states 0)))]
    (next (gfor start (reversed (range (len string)))
                :setv suffix (cut string start None)
                :if (= (list-changes network (trace-settling network suffix))
                       (list-changes network states))
                suffix))))

(defn #^ (get list Change) list-changes [#^ Chunker network #^ (get list Buffer) states]
  (lfor state states (forward network state)))
