"Text formatting of findings and their trials."

(import textwrap
        collections.abc [Iterator Sequence]
        statistics [median]
        touretzky.common.errors [TouretzkyError]
        touretzky.common.tables [Cells Table]
        touretzky.experiments.trials [Measured Trials borne-out compute-wilson-interval])

(setv HEADER ["verdict" "claim" "result" "measure" "control" "source" "positive control" "stream"])

(defn #^ Table make-findings-table [#^ (get Sequence (| Cells str)) rows]
  (Table rows HEADER format-row))

(defn #^ str format-row [#^ Cells cells]
  "Format the `cells` of one finding as indented paragraphs."
  (let [[verdict claim result measure control source positive-control stream] cells]
    (.join "\n" [(wrap-paragraph verdict claim)
                 (wrap-paragraph "" f"{result}: {measure}. [{source}]")
                 #* (gfor [label text] [#("Stream:" stream) #("Control," control)
                                        #("Positive control," positive-control)]
                          :if text
                          (wrap-paragraph "" f"{label} {text}."))])))

(defn #^ str wrap-paragraph [#^ str label #^ str text]
  (textwrap.fill text 79 :initial-indent f"{label :15}" :subsequent-indent (* " " 15)
                 :break-on-hyphens False))

(defn #^ str format-trials [#^ Trials trials #^ str unit #^ bool [exhaustive False]]
  "Summarize `trials` of `unit`, with a confidence interval unless they are `exhaustive`."
  (let [[lower-bound upper-bound] (compute-wilson-interval trials)
        error-count (sum (gfor trial trials (isinstance trial TouretzkyError)))
        notes [#* (* [f"{lower-bound :.0%} to {upper-bound :.0%}"] (not exhaustive))
               #* (format-medians (lfor trial trials :if (isinstance trial Measured) trial))
               #* (* [f"{error-count} did not converge"] (> error-count 0))]]
    (+ f"{(borne-out trials) :,} of {(len trials) :,} {unit}"
       (* f" ({(.join "; " notes)})" (bool notes)))))

(defn #^ (get Iterator str) format-medians [#^ (get list Measured) trials]
  "Yield the median value and median baseline of `trials`, and the number of ties."
  (let [baselines (lfor x trials :if (is-not x.against None) x.against)
        tie-count (sum (gfor x trials (= x.value x.against)))]
    (when trials
      (yield (+ f"median {(format-number (median (gfor x trials x.value)))}"
                (if baselines f" against {(format-number (median baselines))}" ""))))
    (when tie-count
      (yield f"{tie-count} tied"))))

(defn #^ str format-number [#^ float value]
  (cond (= value Inf) "never"
        (>= (abs value) 100) f"{value :,.0f}"
        True f"{value :.2g}"))
