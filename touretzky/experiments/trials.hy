"Trial results, and summary statistics over them."

(import collections.abc [Iterable Sequence]
        math [sqrt]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.errors [TouretzkyError])

;; The 97.5% quantiles of the normal distribution, and of Student's by degrees of freedom.
(setv Z-SCORE 1.96
      T-SCORES {1 12.71 2 4.3 3 3.18 4 2.78})

(defclass Measured [NamedTuple]
  "A trial with a numeric result: (Measured (< errors 3) errors).

  `bore-out` is whether it supports the claim, and `against` the baseline, if any, that `value` is
  compared with.  A Finding prints their medians, and its CSV rows have them."
  (#^ bool bore-out)
  (#^ float value)
  (setv #^ (| float None) against None)

  (defn #^ bool __bool__ [self]
    (bool self.bore-out)))

(setv Trials (get Sequence (| bool Measured TouretzkyError)))

(defn #^ bool converged? [#^ object result]
  "Return whether `result` is a value, as opposed to the error of a failed seed."
  (not (isinstance result TouretzkyError)))

(defn #^ int borne-out [#^ (get Iterable object) trials]
  "Count the successful `trials`.  An error counts as a failure."
  (sum (gfor trial trials (and (converged? trial) (bool trial)))))

(defn #^ float compute-success-rate [#^ Trials trials]
  (/ (borne-out trials) (max 1 (len trials))))

(defn #^ (get tuple #(float float)) compute-wilson-interval [#^ Trials trials]
  "Return the 95% Wilson score interval for the success rate of `trials`."
  (let [count (max 1 (len trials))
        rate (compute-success-rate trials)
        z-squared (* Z-SCORE Z-SCORE)
        center (+ (* count rate) (/ z-squared 2))
        margin (* Z-SCORE (sqrt (+ (* count rate (- 1 rate)) (/ z-squared 4))))]
    #((max 0 (/ (- center margin) (+ count z-squared)))
      (min 1 (/ (+ center margin) (+ count z-squared))))))

(defn #^ (get tuple #(float float)) compute-mean-interval [#^ (get Sequence float) values]
  "Return Student's 95% confidence interval for the mean of two or more `values`."
  (let [sample (np.array values float)
        degrees-of-freedom (- (len sample) 1)
        ;; Beyond the table, this approximation is within 0.01 of the quantile.
        t-score (.get T-SCORES degrees-of-freedom (+ Z-SCORE (/ 2.37 (- degrees-of-freedom 1.12))))
        margin (/ (* t-score (.std sample :ddof 1)) (sqrt (len sample)))]
    #((float (- (.mean sample) margin)) (float (+ (.mean sample) margin)))))
