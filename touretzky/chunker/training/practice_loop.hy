"Train β until it converges, and verify it before its weights replace α's."

(import collections.abc [Iterable Sequence]
        dataclasses [replace]
        functools [partial]
        random [Random]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array find-nonzero-rows]
        touretzky.common.errors [fail]
        touretzky.chunker.analysis.change-notation [encode-change]
        touretzky.chunker.analysis.diagnostics [rewrite-string]
        touretzky.chunker.analysis.probing [make-window]
        touretzky.chunker.analysis.tracing [trace-settling]
        touretzky.chunker.analysis.window-errors [compute-alpha-changes profile-alpha]
        touretzky.chunker.analysis.windows [decode-buffers decode-strings select-test-windows
                                            too-many-windows?]
        touretzky.chunker.model.backprop [LearningRates]
        touretzky.chunker.model.buffer [run-string]
        touretzky.chunker.model.chunking [use-chunks]
        touretzky.chunker.model.network [Network Window compute-change]
        touretzky.chunker.model.practice [Chains TeacherModel collect-chains compute-window-target
                                          find-trigger generate-training-strings select-target
                                          train-on-stream]
        touretzky.chunker.rules.alphabets [String]
        touretzky.chunker.training.chunk-errors [make-chunking-error]
        touretzky.chunker.training.convergence [BATCH-SIZE EvaluationSet LabeledWindows NotConverged
                                                train-until-converged]
        touretzky.chunker.training.equivalence [find-mismatches])

(defclass PracticeOptions [NamedTuple]
  "The input `strings`, whether to `rehearse` α, and the `order` in which chunks form."
  (#^ (get Sequence String) strings)
  (setv #^ bool rehearse True
        #^ str order "pairs"))

(defn #^ Network train-until-chunked [#^ Network network #^ PracticeOptions options]
  "Train β and copy it to α until no shift of `options.strings` causes more than one firing."
  (while (setx chained-count (count-chained-firings network options.strings))
    (let [[trained-network counterexamples]
            (if (collect-chains network options.strings options.order)
                (train-beta network options)
                #(None []))]
      (when (or (not trained-network)
                (>= (count-chained-firings (use-chunks trained-network) options.strings)
                    chained-count))
        (raise (make-chunking-error network options.strings counterexamples)))
      (setv network (adopt-beta-weights trained-network))))
  network)

(defn #^ int count-chained-firings [#^ Network network #^ (get Iterable String) strings]
  "Count the firings on `strings` that follow another.  Raise an error if a string cannot settle."
  (check-strings-settle network strings)
  (sum (gfor string strings states (run-string network string) (len (cut states 2 None)))))

(defn #^ None check-strings-settle [#^ Network network #^ (get Iterable String) strings]
  (for [string strings
        :setv error (. (rewrite-string network string) error)
        :if error]
    (fail error)))

(defn #^ Network adopt-beta-weights [#^ Network network]
  "Copy β's weights to α.  Raise `NotConverged` if their results differ in any buffer state."
  (let [chunked-network (use-chunks network)]
    (for [state (find-mismatches network chunked-network)]
      (raise (NotConverged (+ "β is not ready: it differs from α on "
                              f"{(.format-segments network.shape.alphabet state)}. "
                              "Use practice first."))))
    chunked-network))

(defn #^ bool has-new-chunk? [#^ Network network]
  "Return whether β, which gives α's results, makes another change than α in some window."
  (let [beta (use-chunks network)]
    (any (gfor side [network beta]
               string (. (profile-alpha side) patterns)
               :setv window (make-window network string)
               (!= (compute-change beta window) (compute-change network window))))))

(defn #^ (get tuple #(Network (get list String))) train-beta
  [#^ Network network #^ PracticeOptions options]
  "Train β on α's rules and on the chunks of `options.strings` that preserve every result.

  Return the trained network, and the states whose results the excluded chunks would change.
  A chunk skips a buffer state, in which a rule outside its window might have fired."
  (check-strings-settle network options.strings)
  (let [alpha network
        chains (| (collect-chains alpha options.strings options.order)
                  (collect-learned-chains network))
        teacher (TeacherModel alpha (if options.strings chains None))
        #^ (get list String) counterexamples []]
    (while True
      (setv network (train-until-converged network (make-evaluation-set teacher options.rehearse)
                                           (partial run-practice-round teacher options)
                                           "Practice"))
      (let [beta (use-chunks network)
            mismatches (list (find-mismatches alpha beta))
            unsafe-chains (find-unsafe-chains teacher beta mismatches)]
        (when (not unsafe-chains)
          (return #(network counterexamples)))
        (.extend counterexamples mismatches)
        (setv teacher (replace teacher
                               :excluded-chains (| teacher.excluded-chains unsafe-chains)))))))

(defn #^ Chains collect-learned-chains [#^ Network network]
  "Return the chains whose chunks β has already learned, so that further training preserves them."
  (let [beta (use-chunks network)]
    (frozenset (gfor string (. (profile-alpha beta) patterns)
                     :setv window (make-window network string)
                     :if (= (compute-change beta window) (compute-window-target network window))
                     (find-trigger network window)))))

(defn #^ EvaluationSet make-evaluation-set [#^ TeacherModel teacher #^ bool rehearse]
  "Return an evaluation set with the targets of `teacher` for β and, if `rehearse`, for α."
  (let [alpha-entry (if rehearse {"alpha" (partial compute-alpha-changes teacher.alpha)} {})]
    (EvaluationSet (select-test-windows teacher.alpha)
                   {#** alpha-entry "beta" (partial compute-beta-targets teacher)}
                   (too-many-windows? teacher.alpha))))

(defn #^ Array compute-beta-targets [#^ TeacherModel teacher #^ Array windows]
  "Return the targets, (window, slot, unit), that `teacher` selects for `windows`."
  (let [shape teacher.alpha.shape
        changes (compute-alpha-changes teacher.alpha windows)
        rows (np.flatnonzero (find-nonzero-rows changes))]
    (for [[row window] (zip rows (decode-buffers shape.alphabet (get windows rows)) :strict True)]
      (setv (get changes row) (encode-change shape (select-target teacher window))))
    changes))

(defn #^ Network run-practice-round
  [#^ TeacherModel teacher #^ PracticeOptions options #^ Network network #^ int window-count
   #^ LabeledWindows working-set #^ (get list float) cumulative-weights #^ LearningRates rates
   #^ Random rng]
  "Train `network` on a stream of strings sampled from `working-set` by `cumulative-weights`."
  (let [alphabet network.shape.alphabet
        rows (.choices rng (range (len cumulative-weights)) :cum-weights cumulative-weights
                       :k (// window-count network.shape.window))
        hard-examples (decode-strings alphabet (get working-set.windows rows))
        stream (generate-training-strings options.strings hard-examples alphabet rng)]
    (train-on-stream network teacher stream BATCH-SIZE rates options.rehearse)))

(defn #^ (get set Window) find-unsafe-chains
  [#^ TeacherModel teacher #^ Network beta #^ (get list String) mismatches]
  "Return the windows in which `beta` fires a chunk, on the `mismatches` with the fewest of them."
  (let [window-sets (lfor state mismatches
                          (sfor buffer (trace-settling beta state)
                                window (.list-module-windows beta.shape buffer)
                                :if (!= (select-target teacher window)
                                        (compute-change teacher.alpha window))
                                window))
        min-size (min (filter None (map len window-sets)) :default 0)]
    (sfor windows window-sets :if (= (len windows) min-size) window windows window)))
