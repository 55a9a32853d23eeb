"Measurement functions that several experiments share, built on the public API."

(import collections.abc [Callable Iterable Sequence]
        itertools [product]
        statistics
        typing [Any TypeVar]
        touretzky [TouretzkyError chunks plain-stream rewrite]
        touretzky.common.session [isolate-session]
        touretzky.chunker.api.networks [map-jobs]
        touretzky.chunker.model.network [Network]
        touretzky.experiments.curves [mean-curve percent-curve]
        touretzky.experiments.trials [Measured converged?])

(export :objects [SHORT-STRINGS TypicalStrings attempt compare-with-next-seed converged? each less
                  mean-curve median names own-stream percent-curve takes?])

(setv SHORT-STRINGS (lfor length (range 1 5)
                          letters (product "ABCDEF" :repeat length)
                          (.join "" letters))
      TypicalStrings (| str (get Iterable str))
      Result (TypeVar "Result"))

(defn #^ list each [#^ Callable function #^ Sequence #* sequences]
  "Map `function` over `sequences`, which have an item for each seed, in parallel.

  A seed whose training did not converge keeps that error as its result, and counts as a failure."
  (defn #^ object run-trial [#^ int index]
    (let [arguments (lfor sequence sequences (get sequence index))]
      (with [(isolate-session)]
        (if (all (map converged? arguments))
            (function #* arguments)
            (next (gfor x arguments :if (not (converged? x)) x))))))
  (map-jobs run-trial (list (range (len (get sequences 0)))) "Testing" "seeds"))

(defn #^ (get list Measured) less [#^ (get Sequence float) values #^ (get Sequence float) baselines]
  "Return a paired comparison for each seed: whether its item in `values` is below its baseline."
  (each (fn [value baseline] (Measured (< value baseline) value baseline)) values baselines))

(defn #^ (get list Measured) compare-with-next-seed [#^ (get Sequence float) values]
  "Return the control of a paired comparison: whether each of `values` is below the next seed's."
  (less values [#* (cut values 1 None) (get values 0)]))

(defn #^ list own-stream
  [#^ Network network #^ TypicalStrings typical #^ int block-count #^ int [turn 0]
   #^ Any #** options]
  "Return a plain-stream of `block-count` blocks, seeded by the seed of `network` and by `turn`.

  `typical` and `options`, such as :without, are passed to plain-stream."
  (plain-stream typical block-count (+ network.seed (* turn 1,000,000)) :network network
                #** options))

(defn #^ (| Result TouretzkyError) attempt
  [#^ (get Callable #(... Result)) function #^ object #* arguments #^ object #** options]
  "Call `function` with `arguments` and `options`, and return its result or its TouretzkyError."
  (try
    (function #* arguments #** options)
    (except [error TouretzkyError] error)))

(defn #^ bool takes?
  [#^ Network network #^ str string #^ str output #^ int [firings 1] #^ object #** options]
  "Return whether `network` rewrites `string` to `output` in `firings` firings.

  `options`, such as :side, are passed to rewrite."
  (let [#^ Any result (attempt rewrite string network #** options)]
    (and (converged? result) (= [result.output result.firings] [output firings]))))

(defn #^ (get set str) names [#^ Network network]
  "Return the names of the rules and chunks that probing finds in `network`."
  (sfor edit (chunks network) edit.name))

(defn #^ float median [#^ (get Iterable float) values]
  "Return the median of `values`, ignoring seeds that did not converge."
  (statistics.median (or (list (filter converged? values)) [NaN])))
