"Curves averaged over seeds, with 95% confidence bands."

(import collections.abc [Iterable Mapping]
        statistics [fmean]
        touretzky.experiments.trials [compute-mean-interval compute-wilson-interval converged?])

(defclass Curve [dict]
  "A dictionary from x to y, whose `band` maps x to the bounds of a confidence interval for y."

  (defn #^ None __init__ [self #^ Mapping points #^ Mapping band]
    (.__init__ (super) points)
    (setv self.band band)))

(defn #^ Curve mean-curve [#^ (get Iterable Mapping) curves]
  "Return the mean of `curves`, which map x to y, at every x that they all contain.

  With two or more curves, a chart draws a band for the mean's 95% confidence interval."
  (let [samples (collect-samples curves)]
    (Curve (dfor [x values] (.items samples) x (fmean values))
           (dfor [x values] (.items samples)
                 :if (> (len values) 1)
                 x (compute-mean-interval values)))))

(defn #^ Curve percent-curve [#^ (get Iterable Mapping) curves]
  "Return the percentage of `curves` that map x to a true value, at every x that they all contain.

  A chart draws a band for its 95% confidence interval."
  (let [samples (collect-samples curves)]
    (Curve (dfor [x trials] (.items samples) x (* 100 (fmean (map bool trials))))
           (dfor [x trials] (.items samples)
                 x (tuple (gfor bound (compute-wilson-interval trials) (* 100 bound)))))))

(defn #^ (get dict #(object list)) collect-samples [#^ (get Iterable Mapping) curves]
  "Return the y values of `curves` at each common x, ignoring seeds that did not converge."
  (let [valid-curves (list (filter converged? curves))]
    (dfor x (get (or valid-curves [{}]) 0)
          :if (all (gfor curve valid-curves (in x curve)))
          x (lfor curve valid-curves (get curve x)))))
