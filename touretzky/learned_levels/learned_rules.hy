"Run a chunker network as a rule module of the many-maps model, replacing wired rule units."

(import collections.abc [Iterator]
        dataclasses [dataclass]
        functools [cached-property]
        typing [NamedTuple]
        numpy :as np
        numpy.lib.stride-tricks [sliding-window-view]
        touretzky.common.arrays [Array find-nonzero-rows split-blocks]
        touretzky.common.bits [mutate-bits]
        touretzky.common.memoization [memoize-per-instance]
        touretzky.syntax.rule-parser [Rule]
        touretzky.phonology.grammar.elements [FeatureBundle]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.phonology.segments.features [list-differences select-features]
        touretzky.chunker.analysis.labels [label-firing]
        touretzky.chunker.analysis.window-errors [compute-alpha-changes]
        touretzky.chunker.analysis.windows [WINDOW-BLOCK-SIZE compute-window-keys decode-buffers]
        touretzky.chunker.model.changes [pad-slots]
        touretzky.chunker.model.network [Network compute-change]
        touretzky.chunker.rules.alphabets [SymbolNumbers]
        touretzky.manymaps.array-engine.environments [LookupTable]
        touretzky.manymaps.array-engine.levels [DerivationFailure Level]
        touretzky.manymaps.array-engine.requests [Request invert-map]
        touretzky.manymaps.array-engine.rule-modules [map-tier run-rule-module]
        touretzky.manymaps.array-engine.sites [MatchSites]
        touretzky.manymaps.array-engine.symbol-table [EDGE NULL OPEN-END SymbolTable]
        touretzky.learned-levels.inventories [SegmentEncoding])

(defclass [(dataclass :frozen True)] NetworkDescription [Rule]
  "A placeholder rule that displays as `text` in the rule list of a language."
  (setv #^ str text "")

  (defn #^ str __str__ [self]
    self.text))

(defclass ColumnEdit [NamedTuple]
  "The change that one firing of a network requests in one column of the map."
  (#^ str rule-name)
  (#^ int offset)  ; in columns, backward from the window's last row
  (#^ int old-segment)
  (#^ int new-segment))

(defclass [(dataclass :frozen True :eq False)] LearnedRule []
  "A `network` that replaces `rules`, which are retained to label and to verify its edits."
  (#^ Network network)
  (#^ SegmentEncoding encoding)
  (#^ SymbolTable symbol-table)
  (#^ (get tuple #(CompiledRule ...)) rules)

  (defn [cached-property] #^ Rule parsed [self]
    (let [first-rule (. self rules [0] parsed)]
      (NetworkDescription f"{(or first-rule.tier first-rule.level)}-network" None None
                          :level first-rule.level
                          :text (+ f"{(len self.network.weights.alpha)} rule units, taught "
                                   (.join ", " (gfor rule self.rules rule.parsed.name)))))))

(defn #^ LookupTable build-encoding-table [#^ SegmentEncoding encoding #^ SymbolTable symbol-table]
  "Map the segment numbers of `symbol-table` to symbols of `encoding`.  Unknown segments map to #."
  (LookupTable (fn [number]
                 (if (in number [NULL OPEN-END])
                     0
                     (.get encoding.symbol-numbers (get symbol-table.segments number) 1)))))

(defn #^ Array build-decoding-table [#^ SegmentEncoding encoding #^ SymbolTable symbol-table]
  "Map the symbols of `encoding` to segment numbers.  Null maps to one that no rule matches."
  (np.array [OPEN-END EDGE #* (map symbol-table.intern-segment (cut encoding.phonemes 1 None))]))

(defn [(run-rule-module.register LearnedRule)]
  #^ (get Iterator (| Request DerivationFailure)) run-learned-rule
  [#^ LearnedRule rule #^ Level full-level]
  "Yield the requests of `rule`, in standard position, for the window that ends at each row.

  Yield a failure for the words of `full-level` that have a segment outside the network's alphabet."
  (let [tier (. rule rules [0] tier)
        level (if tier (map-tier full-level tier) full-level)]
    (for [segment (sorted (.list-segments level) :key str)
          :if (not-in segment rule.encoding.symbol-numbers)]
      (yield (DerivationFailure
               (get level.word-indexes
                    (= level.segments (.intern-segment rule.symbol-table segment)))
               (+ f"the {rule.parsed.name} was not trained on {segment}. "
                  "Pass learn-level a word that contains it."))))
    (for [[edit row-groups] (.items (collect-edits rule level))]
      (yield (build-request rule level edit (np.sort (np.concatenate row-groups)))))))

(defn #^ (get dict #(ColumnEdit (get list Array))) collect-edits
  [#^ LearnedRule rule #^ Level level]
  "Map each edit that `rule` requests in `level` to the rows at which its windows end."
  (let [shape rule.network.shape
        symbols ((build-encoding-table rule.encoding rule.symbol-table)
                  (get level.segments (!= level.segments OPEN-END)))
        windows (sliding-window-view (np.pad symbols [(- shape.window 1) 0]) shape.window)
        [_ unique-indexes window-ids] (np.unique
                                        (compute-window-keys windows (len shape.alphabet.names))
                                        True True)
        firing-mask (np.concatenate
                      (lfor block (split-blocks (get windows unique-indexes) WINDOW-BLOCK-SIZE)
                            (find-nonzero-rows (compute-alpha-changes rule.network block))))
        firing-rows (np.flatnonzero (get firing-mask window-ids))
        sorted-rows (get firing-rows (np.argsort (get window-ids firing-rows)))
        group-starts (+ 1 (np.flatnonzero (np.diff (get window-ids sorted-rows))))
        #^ (get dict #(ColumnEdit (get list Array))) rows-by-edit {}]
    (for [rows (np.split sorted-rows group-starts)
          :if (len rows)
          edit (compute-window-edits rule (tuple (.tolist (get windows (get rows 0)))))]
      (.append (.setdefault rows-by-edit edit []) rows))
    rows-by-edit))

(defn #^ Request build-request
  [#^ LearnedRule rule #^ Level level #^ ColumnEdit edit #^ Array end-rows]
  "Return the request for `edit` in the windows of `level` that end at `end-rows`."
  (let [[name offset old-segment new-segment] edit
        symbol-table rule.symbol-table
        columns (- (* 2 end-rows) offset)
        ;; Nothing can be inserted before the first # or after the last.
        bounds-mask (& (>= columns 0) (< columns (- (* 2 (len level.segments)) 1)))
        [old-bits new-bits] (gfor number [old-segment new-segment] (get symbol-table.bits number))
        ;; A mutation specifies features, so that it can combine with another module's mutation.
        change (cond (not new-segment) None
                     (not old-segment) (FeatureBundle
                                         :segment (get symbol-table.segments new-segment))
                     True (FeatureBundle
                            (select-features (list-differences old-bits new-bits) new-bits)))
        parsed-rule (Rule name (if old-segment (get symbol-table.names old-segment) None) None
                          :level rule.parsed.level)
        sites (MatchSites (// (get columns bounds-mask) 2) (get end-rows bounds-mask))
        request (invert-map level parsed-rule change sites)]
    (.replace-positions request :new (np.full-like request.positions.new new-segment))))

(defn [memoize-per-instance] #^ (get list ColumnEdit) compute-window-edits
  [#^ LearnedRule rule #^ SymbolNumbers symbols]
  "Return the column edits that the network of `rule` requests for the window `symbols`."
  (let [alphabet rule.network.shape.alphabet
        [window] (decode-buffers alphabet (np.array [symbols]))
        slots (pad-slots (compute-change rule.network window) (len window) (len alphabet.null))
        label (label-firing rule.network window)
        decoding-table (.tolist (build-decoding-table rule.encoding rule.symbol-table))
        segment-numbers (dfor [bits symbol] (.items alphabet.numbers-by-segment)
                              :if symbol
                              bits (get decoding-table symbol))
        old-columns (lfor segment window
                          bits [segment alphabet.null]
                          (.get segment-numbers bits NULL))
        new-columns (lfor [segment slot] (zip window slots :strict True)
                          bits [(if slot.delete alphabet.null (mutate-bits segment slot.mutate))
                                slot.insert]
                          (.get segment-numbers bits NULL))
        name (or (.join "+" (dict.fromkeys label.names)) (str label))]
    (lfor [column [old-segment new-segment]] (enumerate (zip old-columns new-columns :strict True))
          :if (!= old-segment new-segment)
          (ColumnEdit name (- (len old-columns) 2 column) old-segment new-segment))))
