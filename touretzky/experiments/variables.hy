"Can a rule with a variable be taught so that it generalizes to a held-out value?

As a positive control, the same network gets a sixth feature.  In an input it means \"equal to the
segment two to the left\"; in a change it means \"copy the left neighbour\"."

(import touretzky [score teach]
        touretzky.chunker.model.changes [edit-string]
        touretzky.chunker.model.network [compute-change]
        touretzky.experiments.findings [Control Finding report]
        touretzky.experiments.measures [SHORT-STRINGS each])

(setv CLAIM-SOURCE "1: Interesting Chunking Phenomena"
      VARIABLE-VALUES "ABDEF"
      PERMUTED-VALUES "FEABD"  ; the same values, in an order that no feature predicts
      ;; Each rule and its window, for a value x and a second one that is usually the same.
      RULE-TEMPLATES {"copies" #("C -> {y} / {x} _ D" "{x}CD")
                      "narrows" #("C -> E / {x} _ {y}" "{x}C{y}")}
      WINDOWS ["" #* (gfor string SHORT-STRINGS :if (<= (len string) 3) string)]
      ;; The letters of (:groups 2 3 2) for A to F, without the sixth feature and with it.
      UNMARKED (str.maketrans "ABCDEF" "ACEGIK")
      MARKED (str.maketrans "ABCDEF" "BDFHJL")
      STREAM "none; teach, on every window but one")

(defn #^ (get list dict) list-bindings [#^ str y-values]
  "Return the bindings that pair each value with one of `y-values`, and last that of C with C."
  (lfor [x y] (zip f"{VARIABLE-VALUES}C" f"{y-values}C" :strict True) {"x" x "y" y}))

(defn #^ str select-held-out-window [#^ int seed #^ str window #^ (get list dict) bindings]
  (.format window #** (get bindings (% seed (len VARIABLE-VALUES)))))

(defn #^ bool generalizes? [#^ int seed #^ str role #^ str y-values]
  "Return whether the network for `seed` learns the rule of `role` for one held-out value."
  (let [[rule window] (get RULE-TEMPLATES role)
        bindings (list-bindings y-values)
        held-out-window (select-held-out-window seed window bindings)
        rules (lfor binding bindings
                    :setv text (.format rule #** binding)
                    :if (not (.startswith text "C -> C"))
                    text)
        network (teach rules :seed seed :examples (lfor x WINDOWS :if (!= x held-out-window) x))]
    (not (. (score network held-out-window) mistakes))))

(defn #^ (get list str) encode-example [#^ str window #^ str role #^ (| dict None) binding]
  "Return the input and output for `window` with the sixth feature.  `binding` is that of the rule
  of `role` which applies in `window`, if any."
  (let [input (lfor symbol window (.translate symbol UNMARKED))]
    (when (and (= role "narrows") (= (len window) 3) (= (get window 0) (get window 2)))
      (setv (get input 2) (.translate (get window 2) MARKED)))
    (setv output (list input))
    (when binding
      (setv (get output 1) (cond (= role "narrows") (.translate "E" UNMARKED)
                                 (= (get binding "x") (get binding "y")) (.translate "C" MARKED)
                                 True (.translate (get binding "y") UNMARKED))))
    [(.join "" input) (.join "" output)]))

(defn #^ bool generalizes-with-feature? [#^ int seed #^ str role #^ str y-values]
  "Return the result of `generalizes?` for a network that has the sixth feature."
  (let [[_ window] (get RULE-TEMPLATES role)
        bindings (list-bindings y-values)
        bindings-by-window (dfor binding bindings (.format window #** binding) binding)
        examples (dfor x WINDOWS :if x x (encode-example x role (.get bindings-by-window x)))
        [input expected] (.pop examples (select-held-out-window seed window bindings))
        network (teach "(:groups 2 3 2)" :seed seed :examples (list (.values examples)) :units 40)
        segments (.parse-string network.shape.alphabet input)]
    ;; One firing only: an editor that copied would leave no marked segment in the buffer.
    (= (edit-string (compute-change network segments) segments)
       (.parse-string network.shape.alphabet expected))))

(defn #^ (get list Finding) findings [#^ range seeds]
  (lfor [role feature] [#("copies" "a change that copies") #("narrows" "an equality input")]
        :setv [plain plain-control extended extended-control]
          (gfor test [generalizes? generalizes-with-feature?]
                y-values [VARIABLE-VALUES PERMUTED-VALUES]
                (each (fn [seed] (test seed role y-values)) seeds))
        :setv rule (.format (get RULE-TEMPLATES role 0) :x "?x" :y "?x")
        :setv measure f"{rule} is right on the one value left out"
        :setv condition "with the values paired arbitrarily"
        finding [(Finding f"Open question: a variable that {role} carries over to a new value"
                          CLAIM-SOURCE measure plain :stream STREAM
                          :control (Control condition plain-control)
                          :positive-control (Control f"with {feature}" extended))
                 (Finding f"It does with {feature}" CLAIM-SOURCE measure extended :stream STREAM
                          :control (Control condition extended-control))]
        finding))

(when (= __name__ "__main__") (report findings))
