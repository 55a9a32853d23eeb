"Read each active unit's weights as a pattern, in the notation of the sequel's tables."

(import collections.abc [Iterator Sequence]
        dataclasses [dataclass replace]
        itertools [islice]
        numpy :as np
        touretzky.common.bits [mutate-bits]
        touretzky.chunker.analysis.labels [Label label-firing]
        touretzky.chunker.analysis.probing [LearnedEdit LearnedEditList count-saved-firings]
        touretzky.chunker.competitive.network [CompetitiveNetwork Unit finalize-weights]
        touretzky.chunker.competitive.verification [find-first-position generate-patterns
                                                    list-excitatory-segments]
        touretzky.chunker.display.networks [format-network]
        touretzky.chunker.model.changes [edit-string pad-slots right-justify]
        touretzky.chunker.model.network [Shape Window compute-change decode-change]
        touretzky.chunker.rules.alphabets [Alphabet Segment])

(setv MAX-LABEL-ATTEMPTS 20  ; windows, for each unit
      MAX-LABELED-REWRITES 20,000)  ; units × rewrites, above which a network prints no chunks

(defclass [(dataclass :frozen True :eq False :repr False)] PrintableCompetitiveNetwork
  [CompetitiveNetwork]
  "A competitive chunker.  It is immutable, and prints its rules and its active chunks."

  (defn #^ str __repr__ [self]
    (let [chunk-units (lfor unit self.units :if (and unit unit.is-active unit.is-chunk) unit)
          rewrite-count (if self.rules (len self.rules.rewrites) 0)]
      (format-network self "competitive network"
                      (if (> (* (len chunk-units) rewrite-count) MAX-LABELED-REWRITES)
                          None
                          (sorted (sfor unit chunk-units (get (label-unit self unit) 0))
                                  :key rank-label))))))

(setv PrintableCompetitiveNetwork.__name__ "Network")  ; the type's name in error messages

(defn #^ LearnedEditList list-unit-edits [#^ CompetitiveNetwork network]
  "Return the pattern and the change of each active unit of `network`, rules first."
  (let [entries (lfor unit network.units
                      :if (and unit unit.is-active)
                      #(#* (label-unit network unit) #* (format-unit network.shape unit)))]
    (LearnedEditList
      (dict.fromkeys
        (gfor [label saves input output] (sorted entries
                                                 :key (fn [x] #((rank-label (get x 0)) (get x 2))))
              (LearnedEdit (str label) input output saves))))))

(defn #^ tuple rank-label [#^ Label label]
  #((not label.names) label.is-chunk (* label.is-chunk (len label.names)) label.names))

(defn #^ (get tuple #(Label (| int None))) label-unit [#^ CompetitiveNetwork network #^ Unit unit]
  "Return the label of the edit that `unit` makes with no competitor, and the firings it saves."
  (let [single-unit-network (replace network :units #(unit))]
    (for [window (islice (generate-firing-windows single-unit-network unit) MAX-LABEL-ATTEMPTS)
          :setv label (label-firing single-unit-network window)
          :if label.names]
      (return #(label
                (count-saved-firings network (len label.names) window
                                     (edit-string (compute-change single-unit-network window)
                                                  window))))))
  #((Label #() False) None))

(defn #^ (get Iterator Window) generate-firing-windows [#^ CompetitiveNetwork network #^ Unit unit]
  (gfor pattern (generate-patterns network.shape unit)
        :setv window (right-justify pattern (cut network.shape.empty-buffer network.shape.window))
        :if (compute-change network window)
        window))

(defn #^ (get tuple #(str str)) format-unit [#^ Shape shape #^ Unit unit]
  "Return the input and output patterns of `unit`, such as EA*F and CB*F."
  (let [alphabet shape.alphabet
        weights (finalize-weights unit.weights)
        change (decode-change (.reshape unit.change shape.window -1))
        first-required (find-first-position shape weights)
        start (min (find-first-position shape (+ weights unit.inhibition))
                   (- shape.window (len change)))
        #^ (get list str) inputs []
        #^ (get list str) outputs []]
    (for [[index [candidates inhibition slot]]
            (enumerate (zip (list-excitatory-segments shape unit)
                            (.reshape unit.inhibition shape.window -1)
                            (pad-slots change shape.window (len alphabet.null))
                            :strict True))
          :if (>= index start)
          :setv segments (lfor x candidates :if (not (np.dot x inhibition)) x)
          :setv excluded (lfor x candidates :if (not-in x segments) x)]
      (.append inputs (if (and excluded (< index first-required))
                          f"[^{(.format-segments alphabet excluded)}]"
                          (format-set alphabet segments)))
      (.append outputs
               (+ (cond slot.delete ""
                        (any slot.mutate)
                          (format-set alphabet (lfor x segments (mutate-bits x slot.mutate)))
                        True (get inputs -1))
                  (.format-segments alphabet (filter any [slot.insert])))))
    #((.join "" inputs) (.join "" outputs))))

(defn #^ str format-set [#^ Alphabet alphabet #^ (get Sequence Segment) segments]
  "Return * for all the symbols of `alphabet`, or else `segments`, in braces if there are several."
  (let [names (dict.fromkeys (gfor x segments (.format-segments alphabet [x])))]
    (cond (= (len names) 1) (.join "" names)
          (= (len names) (len alphabet.names)) "*"
          True (+ "{" (.join "," names) "}"))))
