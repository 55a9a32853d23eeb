"The training loop: periodic evaluation, hard-example sampling and a convergence test."

(import collections.abc [Callable Mapping]
        dataclasses [replace]
        itertools [count]
        math [sqrt]
        random [Random]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array find-nonzero-rows split-blocks]
        touretzky.common.errors [TouretzkyError]
        touretzky.common.progress [track-progress]
        touretzky.chunker.analysis.window-errors [FIRING-NET-INPUT NET-INPUT-MARGIN NetInputErrors
                                                  compute-errors compute-net-inputs
                                                  concatenate-errors]
        touretzky.chunker.analysis.windows [WINDOW-BLOCK-SIZE generate-near-misses sort-windows]
        touretzky.chunker.model.backprop [LearningRates]
        touretzky.chunker.model.network [Network])

(setv BATCH-SIZE 16  ; windows per gradient step
      EVALUATION-INTERVAL 800  ; windows per round; an evaluation follows each round
      MAX-WORKING-SET-SIZE 2000  ; windows that can be evaluated after every round
      MAX-STALLED-EVALUATIONS 100
      MIN-RATE-SCALE 0.02)

(defclass NotConverged [TouretzkyError]
  "Training ended without meeting its convergence criterion.")

(defclass CurvePoint [NamedTuple]
  "One point of a learning curve."
  (#^ str side)          ; the side that has new targets, "alpha" or "beta", or "stream"
  (#^ int window-count)  ; windows presented since this training run began
  (#^ float error)       ; the mean, over windows, of the largest net-input error of a unit
  (#^ int error-count))  ; windows in which a change unit is on the wrong side of its threshold

(defn #^ CurvePoint make-curve-point [#^ str side #^ int window-count #^ NetInputErrors errors]
  (CurvePoint side window-count (float (.mean errors.windows))
              (int (.sum (> errors.windows FIRING-NET-INPUT)))))

;; Maps an array of windows to their target changes, (window, slot, unit).
(setv TargetFunction (get Callable #([Array] Array)))

(defclass EvaluationSet [NamedTuple]
  "The `windows` on which convergence is tested, and the target function of each trained side."
  (#^ Array windows)
  (#^ (get Mapping #(str TargetFunction)) target-functions)
  (setv #^ bool is-sample False))  ; whether `windows` omits some windows that must be correct

(defclass LabeledWindows []
  "An array of `windows`, with each side's precomputed `targets`."

  (defn #^ None __init__ [self #^ EvaluationSet evaluation-set #^ Array windows]
    (setv self.windows windows
          self.targets (dfor [side compute-targets] (.items evaluation-set.target-functions)
                             side (compute-targets windows))))

  (defn #^ NetInputErrors compute-errors [self #^ Network network]
    "Return the elementwise maximum of the errors of the sides of `network`."
    (let [side-errors (map compute-errors (compute-net-inputs network self.targets self.windows)
                           (.values self.targets))]
      (NetInputErrors #* (map np.maximum.reduce (zip #* side-errors :strict True))))))

;; Trains a network on a count of windows from a working set, given its cumulative sampling weights.
(setv RoundFunction
      (get Callable #([Network int LabeledWindows (get list float) LearningRates Random] Network)))

(defn #^ Network train-until-converged
  [#^ Network network #^ EvaluationSet evaluation-set #^ RoundFunction run-round #^ str description
   #^ (| int None) [max-steps None]]
  "Apply `run-round` to `network` until it converges on `evaluation-set`, and return the result.

  Each round is trained and evaluated on a working set.  If `evaluation-set` is too large to be the
  working set, it is evaluated periodically, and its highest-error windows join the working set.
  Raise `NotConverged`, naming `description`, if the error stalls at the minimum learning rate.
  With `max-steps`, stop after at most that many gradient steps, converged or not."
  (let [rng (make-training-rng network)
        side (max evaluation-set.target-functions)
        full-evaluation-interval (min 100 (+ 1 (// (len evaluation-set.windows) 400)))
        ;; An easy task is overtrained, or rehearsal would soon lose a marginal solution.
        min-rounds (min 40 (// (* 3 (len network.weights.alpha)) 4))
        working-set (LabeledWindows evaluation-set (sample-initial-windows evaluation-set.windows))
        errors (.compute-errors working-set network)
        max-window-count (if (is max-steps None) Inf (* max-steps BATCH-SIZE))
        window-count 0
        curve []
        [rate-scale best-network best-error checkpoint-round] [1.0 network Inf 0]]
    (for [round-index (track-progress (count) f"Training {side}" "rounds")]
      (.append curve (make-curve-point side window-count errors))
      (when (= window-count max-window-count)
        (break))
      (when (or (converged? errors (- min-rounds round-index))
                (= (% round-index full-evaluation-interval) 0))
        (setv [full-errors working-set errors]
              (run-full-evaluation network evaluation-set working-set errors))
        (cond (converged? full-errors (- min-rounds round-index))
                (break)
              (< full-errors.max-overlap-error (* 0.97 best-error))
                (setv [best-network best-error checkpoint-round]
                      [network full-errors.max-overlap-error round-index])
              (< rate-scale MIN-RATE-SCALE)
                (if (is max-steps None)
                    (raise (make-convergence-error description network (get curve -1)))
                    (break))
              ;; On a plateau, restore the best network and halve the learning rates.
              (> round-index (+ checkpoint-round MAX-STALLED-EVALUATIONS full-evaluation-interval))
                (setv [network rate-scale checkpoint-round]
                      [best-network (/ rate-scale 2) round-index])))
      (setv round-size (int (min EVALUATION-INTERVAL (- max-window-count window-count)))
            window-count (+ window-count round-size)
            network (run-round network round-size working-set
                               (compute-sampling-weights working-set errors)
                               (compute-learning-rates network rate-scale) rng)
            errors (.compute-errors working-set network)))
    (replace network :curve #(#* network.curve #* curve))))

(defn #^ Random make-training-rng [#^ Network network]
  "Return a random generator seeded by the seed of `network` and the length of its learning curve."
  (Random f"{network.seed} {(len network.curve)}"))

(defn #^ bool converged? [#^ NetInputErrors errors #^ int remaining-rounds]
  "Return whether `errors` are within the margin and no mandatory `remaining-rounds` are left."
  (and (<= remaining-rounds 0) (< errors.max-overlap-error (* 0.98 NET-INPUT-MARGIN))))

(defn #^ Array sample-initial-windows [#^ Array windows]
  "Return `windows`, or a seeded sample if there are more than `MAX-WORKING-SET-SIZE`."
  (if (<= (len windows) MAX-WORKING-SET-SIZE)
      windows
      (.choice (np.random.default-rng 0) windows (// MAX-WORKING-SET-SIZE 4) :replace False)))

(defn #^ (get tuple #(NetInputErrors LabeledWindows NetInputErrors)) run-full-evaluation
  [#^ Network network #^ EvaluationSet evaluation-set #^ LabeledWindows working-set
   #^ NetInputErrors errors]
  "Return the errors of `network` on `evaluation-set`, the next working set, and the errors on it.

  `errors` are those on the current `working-set`."
  (when (and (is working-set.windows evaluation-set.windows) (not evaluation-set.is-sample))
    (return #(errors working-set errors)))
  (let [symbol-count (len network.shape.alphabet.names)
        windows (np.vstack [working-set.windows evaluation-set.windows])
        full-errors (evaluate-windows network evaluation-set windows)]
    ;; Extend a sample by hill climbing from its highest-error windows.
    (for [_ (range (* evaluation-set.is-sample network.shape.window))
          :setv worst-windows (select-worst-windows windows full-errors 200)
          :setv neighbors (sort-windows (generate-near-misses worst-windows symbol-count)
                                        symbol-count)]
      (setv windows (np.vstack [windows neighbors])
            full-errors (concatenate-errors
                          [full-errors (evaluate-windows network evaluation-set neighbors)])))
    (let [subset-size (// MAX-WORKING-SET-SIZE 4)
          subsets [(sample-initial-windows evaluation-set.windows)
                   (select-worst-windows working-set.windows errors subset-size)
                   (select-worst-windows windows full-errors subset-size)]
          next-set (LabeledWindows evaluation-set (sort-windows (np.vstack subsets) symbol-count))]
      #(full-errors next-set (.compute-errors next-set network)))))

(defn #^ NetInputErrors evaluate-windows
  [#^ Network network #^ EvaluationSet evaluation-set #^ Array windows]
  "Return the errors of `network` on `windows`, against the targets of `evaluation-set`."
  (let [blocks (list (split-blocks windows WINDOW-BLOCK-SIZE))]
    (concatenate-errors (lfor block (track-progress blocks "Evaluating" "blocks")
                              (.compute-errors (LabeledWindows evaluation-set block) network)))))

(defn #^ Array select-worst-windows [#^ Array windows #^ NetInputErrors errors #^ int max-count]
  "Return at most `max-count` distinct `windows`, in descending order of their `errors`."
  (let [candidates (get windows (cut (np.argsort (- errors.windows)) (* 10 max-count)))
        [_ unique-indices] (np.unique candidates :return-index True :axis 0)]
    (get candidates (cut (np.sort unique-indices) max-count))))

(defn #^ (get list float) compute-sampling-weights
  [#^ LabeledWindows working-set #^ NetInputErrors errors]
  "Return the cumulative sampling weights of the windows in `working-set`.

  Of the total, 6/8 is proportional to squared `errors`, 1/8 is uniform over the windows in which a
  rule fires, and 1/8 is uniform over all windows."
  (let [firing-mask (find-nonzero-rows (get working-set.targets (max working-set.targets)))
        ;; Without clipping, a few wrong windows fill each batch, and its step saturates the units.
        squared-errors (** (np.minimum errors.windows 0.4) 2)
        components (gfor [coefficient weights] [#(6 squared-errors) #(1 firing-mask)
                                                #(1 (np.ones-like firing-mask))]
                         (/ (* coefficient weights) (max 1e-30 (.sum weights))))]
    (.tolist (np.cumsum (sum components) :dtype float))))

(defn #^ LearningRates compute-learning-rates [#^ Network network #^ float rate-scale]
  "Return the learning rates of `network` times `rate-scale`.  A larger fan-in lowers a rate."
  (let [shape network.shape
        hyperparameters network.hyperparameters
        mean-bit-count (/ (sum (map sum shape.alphabet.segments)) (len shape.alphabet.segments))
        ;; Symmetric units have twice the range, so a step has four times the effect.
        rate (* rate-scale (sqrt hyperparameters.rate) (if hyperparameters.symmetric 0.25 1))]
    (LearningRates (/ (* 2.5 rate shape.window) (** mean-bit-count 1.5))
                   (/ (* 0.9 rate) (sqrt (len network.weights.alpha)))
                   :slope-offset 0.02)))

(defn #^ NotConverged make-convergence-error
  [#^ str description #^ Network network #^ CurvePoint last-point]
  "Return the error for the training run `description`, which ended at `last-point`."
  (let [reason (if last-point.error-count
                   f"{last-point.error-count :,} are still wrong"
                   "its margins are too small")]
    (NotConverged (+ f"{description} did not converge with seed {network.seed}: "
                     f"after {last-point.window-count :,} windows {reason}. "
                     f"Teach with more :units than {(len network.weights.alpha)}, "
                     "or another :seed."))))
