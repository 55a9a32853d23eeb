"Measures of which rule units represent a rule or a chunk."

(import numpy :as np
        touretzky [rule-units]
        touretzky.common.arrays [Array]
        touretzky.chunker.analysis.probing [select-active-units]
        touretzky.chunker.model.network [Network])

(defn #^ Array compute-mean-contributions [#^ Network network #^ list strings]
  "Return the contribution of each rule unit of `network` to its change, averaged over `strings`."
  (np.mean (lfor string strings (rule-units string network)) 0))

(defn #^ set find-active-units [#^ Network network #^ list strings]
  "Return the 0-based indices of the units of `network` that produce the change for `strings`."
  (set (select-active-units (compute-mean-contributions network strings))))

(defn #^ set find-specific-units [#^ Network network #^ list strings #^ list other-strings]
  "Return the units of `network` that are active for `strings`, and contribute under half as much
  for `other-strings`."
  (let [contributions (compute-mean-contributions network strings)
        other-contributions (compute-mean-contributions network other-strings)]
    (sfor unit (find-active-units network strings)
          :if (< (get other-contributions unit) (/ (get contributions unit) 2))
          unit)))

(defn #^ float compute-overlap [#^ Network network #^ str first #^ str second]
  "Return the cosine between the unit contributions of `network` for `first` and for `second`."
  (let [[x y] (gfor string [first second] (rule-units string network))]
    (float (/ (@ x y) (or (* (np.linalg.norm x) (np.linalg.norm y)) 1)))))
