"Find the rules and chunks that a network has learned, by evaluating it on every window."

(import dataclasses [dataclass]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.errors [fail]
        touretzky.common.printing [format-count]
        touretzky.common.tables [Table TableResult]
        touretzky.chunker.analysis.change-notation [encode-change]
        touretzky.chunker.analysis.diagnostics [format-edit]
        touretzky.chunker.analysis.labels [MAX-SEARCH-STATES Label apply-matches find-matches
                                           label-firing]
        touretzky.chunker.analysis.window-errors [profile-alpha]
        touretzky.chunker.analysis.windows [select-test-windows]
        touretzky.chunker.model.changes [edit-string right-justify]
        touretzky.chunker.model.network [Chunker Network Window activate-rule-units
                                         compute-change encode-windows]
        touretzky.chunker.rules.alphabets [String])

(setv LabeledEdit (get tuple #(Label String String))  ; a firing's label, input and output
      ;; Limits on find-chunk-labels, which runs whenever a network is printed.
      MAX-PROBE-MULTIPLICATIONS (** 10 11)
      MAX-LABEL-STEPS 5,000,000
      FORWARD-PASS-STEPS 100)  ; where matching one rewrite against a window costs 1

(defclass [(dataclass :frozen True :repr False)] LearnedEdit []
  "A rule or chunk, `name`, that maps `input` to `output` in one firing and `saves` others."
  (#^ str name)
  (#^ str input)
  (#^ str output)
  (#^ (| int None) saves)

  (defn #^ (get list str) format-cells [self]
    [self.name
     (format-edit self.input self.output)
     (if self.saves f"saves {(format-count self.saves "firing")}" "")])

  (defn #^ str __repr__ [self]
    f"#<{(.join ", " (filter None (.format-cells self)))}>"))

(defclass LearnedEditList [TableResult (get list LearnedEdit)]
  "A list of a network's rules and chunks, which displays as a table."

  (defn #^ Table to-table [self]
    (Table (or (lfor edit self (.format-cells edit)) ["No window makes this network fire."])
           ["name" "edit" "saving"])))

(defn #^ LearnedEditList list-learned-edits [#^ Network network]
  "Return each distinct edit that `network` makes in one firing."
  (let [format-segments network.shape.alphabet.format-segments
        edits (probe-edits network)
        labeled-inputs (sfor [label input _] edits #(label input))]
    (LearnedEditList
      (gfor [label input output] edits
            ;; An edit is redundant if a suffix of its input has the same label.
            :if (not (any (gfor start (range 1 (len input))
                                (in #(label (cut input start None)) labeled-inputs))))
            (LearnedEdit (str label) (format-segments input) (format-segments output)
                         (count-saved-firings network (len label.names) input output))))))

(defn #^ (get list LabeledEdit) probe-edits [#^ Network network]
  "Return the edits that `network` makes in standard position, each with its shortest input.

  Rules come before chunks, and unexplained edits come last."
  (sorted (gfor string (. (profile-alpha network) patterns)
                :setv window (make-window network string)
                :setv change (compute-change network window)
                :if change
                #((label-firing network window) string (edit-string change window)))
          :key (fn [edit] (let [names (. edit [0] names)] #((not names) (len names) names)))))

(defn #^ (| int None) count-saved-firings
  [#^ Chunker network #^ int rule-count #^ String input #^ String output]
  "Return the firings, minus one, in which the rules of `network` map `input` to `output`.

  `rule-count` is the number of rules in the edit's label.  Return None if it is 0."
  (let [[string target] (map network.shape.alphabet.encode-segments [input output])]
    (when (not (and rule-count network.rules))
      (return None))
    ;; Rules that apply simultaneously count as one firing.
    (for [saved-count (range rule-count)]
      (setv string (apply-matches string (list (find-matches network.rules.rewrites string))))
      (when (= string target)
        (return saved-count)))
    (- rule-count 1)))

(defn #^ (| (get list Label) None) find-chunk-labels [#^ Network network #^ int rewrite-count]
  "Return the labels of the chunks in `network`, whose rules have `rewrite-count` rewrites.

  Return None if probing would exceed its limits, as it can with huge or arbitrary weights."
  (let [weight-count (+ network.weights.inputs.size network.weights.alpha.size)]
    (when (> (* weight-count (len (select-test-windows network))) MAX-PROBE-MULTIPLICATIONS)
      (return None))
    (setv patterns (. (profile-alpha network) patterns)
          step-count (* (len patterns) (+ FORWARD-PASS-STEPS rewrite-count (// weight-count 1000)))
          #^ (get list Label) labels [])
    (for [string patterns]
      (when (> step-count MAX-LABEL-STEPS)
        (return None))
      (let [window (make-window network string)]
        (when (compute-change network window)
          (.append labels (setx label (label-firing network window)))
          (when (not label.names)  ; a failed search may have visited MAX-SEARCH-STATES strings
            (+= step-count (* MAX-SEARCH-STATES rewrite-count))))))
    (sorted (sfor label labels :if label.is-chunk label)
            :key (fn [label] #((len label.names) label.names)))))

(defn #^ Window make-window [#^ Network network #^ String string]
  "Return `string`, padded on the left with nulls to the window width of `network`."
  (when (> (len string) network.shape.window)
    (fail f"{(.format-segments network.shape.alphabet string)} is wider than the window. "
          f"Teach with :window {(len string)}."))
  (right-justify string (cut network.shape.empty-buffer network.shape.window)))

(defn #^ Array compute-module-activations [#^ Network network #^ String string]
  "Return the activations, (module, rule unit), for a buffer of `string`, primary module first."
  (let [shape network.shape]
    (when (> (len string) shape.buffer)
      (fail f"{(.format-segments shape.alphabet string)} is longer than the buffer "
            f"of {shape.buffer}."))
    (let [windows (.list-module-windows shape (right-justify string shape.empty-buffer))]
      (activate-rule-units network (encode-windows (cut windows None None -1))))))

(defn #^ Array compute-unit-contributions [#^ Network network #^ String string]
  "Return the net input that each rule unit of `network` contributes to α's change for `string`."
  (let [window (make-window network string)
        change-values (encode-change network.shape (compute-change network window))]
    (* (get (activate-rule-units network (encode-windows [window])) 0)
       (@ network.weights.alpha (.ravel change-values)))))

(defn #^ (get list int) select-active-units [#^ Array contributions]
  "Return the indexes of the `contributions` that are 5% or more of their total."
  (.tolist (np.flatnonzero (>= contributions (* 0.05 (.sum contributions))))))
