"Least-squares fits of a power law and an exponential, each with three parameters."

(import collections.abc [Callable]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.experiments.trials [Measured])

(setv MIN-R-SQUARED 0.8
      SHAPE-PARAMETERS (* 0.01 (** 1.12 (np.arange 60)))  ; from 0.01 to 8
      BasisFunction (get Callable #([Array float] Array)))

(defclass Fit [NamedTuple]
  "A fitted curve's `r-squared`, and its `values` at the x values of the data."
  (#^ float r-squared)
  (#^ Array values))

(defn #^ Array compute-power [#^ Array times #^ float shape]
  (** times (- shape)))

(defn #^ Array compute-exponential [#^ Array times #^ float shape]
  (np.exp (* -1 shape times)))

(defn #^ Fit fit-curve [#^ dict curve #^ BasisFunction basis-function]
  "Fit a + b × `basis-function`(thousands of symbols, shape) to `curve`.  If it is flat, r² is 0."
  (let [times (/ (np.array (list curve)) 1000)
        observed (np.array (list (.values curve)) float)]
    (max (gfor shape SHAPE-PARAMETERS
               :setv basis (basis-function times shape)
               :setv fitted (np.polyval (np.polyfit basis observed 1) basis)
               (Fit (if (np.ptp observed) (float (/ (.var fitted) (.var observed))) 0) fitted))
         :key (fn [fit] fit.r-squared))))

(defn #^ Measured test-power-law [#^ dict curve #^ float [min-r-squared MIN-R-SQUARED]]
  "Test whether a power law fits `curve` above `min-r-squared`, and better than an exponential."
  (let [[power exponential] (gfor basis-function [compute-power compute-exponential]
                                  (. (fit-curve curve basis-function) r-squared))]
    (Measured (> power (max min-r-squared exponential)) power exponential)))

(defn #^ dict simulate-curve [#^ dict curve #^ BasisFunction basis-function #^ int seed]
  "Return the fit of `basis-function` to `curve`, plus the residuals in an order drawn by `seed`."
  (let [fitted (. (fit-curve curve basis-function) values)
        residuals (.permutation (np.random.default-rng seed) (- (list (.values curve)) fitted))]
    (dict (zip curve (.tolist (+ fitted residuals)) :strict True))))
