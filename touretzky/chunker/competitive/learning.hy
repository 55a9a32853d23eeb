"\"Chunking via Competitive Learning\": one dedicated unit is recruited for each rule and chunk."

(import dataclasses [replace]
        typing [cast]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.chunker.competitive.network [NO-WINNER CompetitiveNetwork Unit activate-units
                                               normalize-weights select-winners]
        touretzky.chunker.model.backprop [encode-target]
        touretzky.chunker.model.buffer [settle-buffer]
        touretzky.chunker.model.changes [Buffer Change]
        touretzky.chunker.model.chunking [compute-beta-target]
        touretzky.chunker.model.network [Window encode-window encode-windows forward])

(setv LEARNING-RATE 0.5
      WEIGHT-OFFSET 0.001     ; keeps the weight of any input that has been on above zero
      VIGILANCE 0.5           ; a pool whose best match is below this recruits another unit
      RUNNER-UP-RATIO 0.8     ; a runner-up is killed if it is this active, relative to the winner
      INHIBITORY-BIAS 1e-9    ; "a permanent, very small inhibitory bias"
      MAX-IDLE-TIME 200)      ; "a long time (200 input presentations)"

(defclass Learner []
  "The mutable `units` of a network in training.  `network` has the active ones, and is what fires."

  (defn #^ None __init__ [self #^ CompetitiveNetwork network]
    (setv self.network network
          self.units (list network.units))))

(defn #^ CompetitiveNetwork update-network [#^ Learner learner]
  "Copy the units of `learner` into its network, and return that."
  (setv learner.network (replace learner.network :units (tuple learner.units)))
  learner.network)

;;; Chunk formation

(defn #^ (get list Buffer) run-chunking-step [#^ Learner learner #^ Buffer buffer]
  "Settle `buffer` and return its states, \"watching for pairs of rules that fire sequentially\"."
  (let [network learner.network
        states (settle-buffer network buffer)
        window (.get-primary-window network.shape buffer)
        composed-change (compute-beta-target network buffer)]
    (for [state (cut states -1)]
      (reset-idle-times learner state))
    (when (and (!= composed-change (forward network buffer))
               (present-example learner window composed-change True))
      (inhibit-contributors learner network window))
    states))

(defn #^ None inhibit-contributors
  [#^ Learner learner #^ CompetitiveNetwork network #^ Window window]
  "Bias the chunks of `network` that `window` satisfies, so that a new chunk wins a tie with them."
  (for [index (np.flatnonzero (activate-units network (encode-window window)))]
    (when (and (setx unit (get learner.units index)) unit.is-chunk)
      (setv (get learner.units index) (._replace unit :bias (- unit.bias INHIBITORY-BIAS)))))
  (update-network learner)
  None)

;;; Competitive learning

(defn #^ bool present-example
  [#^ Learner learner #^ Window window #^ Change change #^ bool is-chunk]
  "Train one plastic unit to make `change` in `window`.  Return whether it has become active.

  \"Use the desired change pattern as the primary index for selecting a pool of plastic rule units;
  the input buffer pattern is then used as a secondary cue.\""
  (let [inputs (cut (encode-window window) -1)
        pattern (encode-target change (len window) (len (get window 0)) 1)
        matches (dfor [index unit] (enumerate learner.units)
                      :if (and unit (not unit.is-active) (np.array-equal unit.change pattern))
                      index (/ (@ unit.weights inputs) (.sum unit.weights)))
        pool (sorted matches :key matches.__getitem__ :reverse True)]
    (when (or (not pool) (< (get matches (get pool 0)) VIGILANCE))
      (recruit-unit learner (Unit (normalize-weights inputs) pattern (np.zeros-like inputs)
                                  :is-chunk is-chunk))
      (return False))
    (let [[winner #* losers] pool
          unit (adjust-weights (cast Unit (get learner.units winner)) inputs)]
      (setv (get learner.units winner) unit)
      ;; A rule that is "wrongly split" between two units must end up in one.
      (when (and losers (>= (get matches (get losers 0)) (* RUNNER-UP-RATIO (get matches winner))))
        (setv (get learner.units (get losers 0)) None))
      (when unit.is-active
        (update-network learner))
      unit.is-active)))

(defn #^ None recruit-unit [#^ Learner learner #^ Unit unit]
  "Replace an inactive unit of `learner`, if there is one, with the plastic `unit`."
  (when (in None learner.units)
    (setv (get learner.units (.index learner.units None)) unit)))

(defn #^ Unit adjust-weights [#^ Unit unit #^ Array inputs]
  "Return `unit` with its weight vector moved toward `inputs`, and its counter incremented.

  A weight grows in proportion to its size, so the inputs that are on in every example take
  \"virtually all of the weight vector's magnitude\"."
  (let [increments (* LEARNING-RATE inputs (+ unit.weights WEIGHT-OFFSET))]
    (._replace unit :weights (normalize-weights (+ unit.weights increments))
                    :counter (+ unit.counter 1)
                    :idle-time 0)))

;;; Decay

(defn #^ None reset-idle-times [#^ Learner learner #^ Buffer buffer]
  "Reset the idle time of each unit that fires on `buffer`, in any module."
  (let [inputs (encode-windows (.list-module-windows learner.network.shape buffer))]
    (for [index (select-winners learner.network inputs)]
      (when (and (!= index NO-WINNER) (setx unit (get learner.units index)))
        (setv (get learner.units index) (._replace unit :idle-time 0))))))

(defn #^ None decay-units [#^ Learner learner]
  "Count one input presentation.  A chunk's unit that has been idle for too long becomes inactive."
  (for [[index unit] (enumerate learner.units)
        :if (and unit unit.is-chunk)]
    (if (< unit.idle-time MAX-IDLE-TIME)
        (setv (get learner.units index) (._replace unit :idle-time (+ unit.idle-time 1)))
        (do (setv (get learner.units index) None)
            (when unit.is-active
              (update-network learner))))))
