"Run the network on typed words, and read its units out as the values that a derivation shows."

(import collections.abc [Callable]
        dataclasses [dataclass replace]
        itertools [accumulate pairwise zip-longest]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.errors [TouretzkyError]
        touretzky.syntax.rule-parser [LEVELS Rule]
        touretzky.phonology.grammar.language [Language]
        touretzky.manymaps.array-engine.deriv-buffers [DerivBuffer Pass assign-onset-syllables]
        touretzky.manymaps.array-engine.levels [DerivationFailure Words]
        touretzky.manymaps.array-engine.requests [Request RequestPositions]
        touretzky.manymaps.array-engine.symbol-table [NULL OPEN-END]
        touretzky.manymaps.array-engine.tags [get-morpheme-ids get-syllable-ids has-text-indexes]
        touretzky.manymaps.derivation [derive-levels]
        touretzky.manymaps.inventory [EDGES NotWired]
        touretzky.manymaps.machine.recording [Firing RecordingEngine load-buffer read-rows]
        touretzky.manymaps.network.engine [Deriv Level]
        touretzky.manymaps.network.wiring [Wiring])

(defclass WordRun [NamedTuple]
  "The `engine` after a word's derivation, and its `derivs` and `levels` for P and F, or an `error`.

  Column 0 of the network is column `offset` of the entry, whose slots `start` to `end` it holds."
  (#^ RecordingEngine engine)
  (#^ int start)
  (#^ int end)
  (#^ int offset)
  (#^ (get tuple #(Deriv ...)) derivs)
  (#^ (get tuple #(Level ...)) levels)
  (#^ (| str None) error))

(defclass [(dataclass :frozen True :eq False)] DecodedBuffer [DerivBuffer]
  "A deriv buffer whose output is `decoded` from the rows of the network's map."
  (setv #^ (| Words None) decoded None)

  (defn [property] #^ Words output [self]
    (or self.decoded self.words)))

(setv Schedule (get Callable #([RecordingEngine Language Array] (get tuple #(Deriv Deriv)))))

(defn #^ (get list WordRun) run-words
  [#^ Language language #^ Wiring wiring #^ Words words #^ Schedule [schedule derive-levels]]
  "Run each of `words` through the network by itself.  Raise NotWired if one does not fit."
  (for [name words.annotations.exemptions]
    (raise (NotWired f"a word is a lexical exception to {name}, and M has no bit for that")))
  (lfor [start end] (pairwise (.tolist (np.flatnonzero (<= words.segments OPEN-END))))
        (run-word language wiring words start end schedule)))

(defn #^ WordRun run-word
  [#^ Language language #^ Wiring wiring #^ Words words #^ int start #^ int end
   #^ Schedule schedule]
  (let [[ids tags] (gfor x [words.segments words.tags] (cut x start (+ end 1)))
        engine (RecordingEngine wiring)
        run (WordRun engine start end (* 2 (- (+ end 1) wiring.slots)) #() #() None)]
    (when (> (len ids) wiring.slots)
      (raise (NotWired (+ f"the word needs {(len ids)} slots with its edges, and the machine has "
                          f"{wiring.slots}. Give build-machine more :slots"))))
    (when (and wiring.syllabifier (.any (np.diff (get-syllable-ids tags))))
      (raise (NotWired "the network finds syllables itself, and takes no typed dots")))
    (try
      (let [morphemes (accumulate (gfor [left right] (pairwise (get-morpheme-ids tags))
                                        (int (!= left right)))
                                  :initial 0)
            m (load-buffer engine (lfor x (.tolist ids) (get words.symbol-table.segments x))
                           (list morphemes))
            derivs (schedule engine language m)]
        (._replace run :derivs derivs :levels (tuple (map engine.map-level derivs))))
      (except [error TouretzkyError] (._replace run :error (str error))))))

(defn #^ (get tuple #(DerivBuffer DerivBuffer)) decode-buffers
  [#^ Words words #^ (get list WordRun) runs]
  "Return P-deriv and F-deriv for `words`, as the units of `runs` hold them."
  (let [failures (.merge-failures words.failures
                                  (gfor [index run] (enumerate runs) :if run.error
                                        (DerivationFailure (np.array [index]) (str run.error))))
        m (DerivBuffer.create-empty words)
        p (decode-buffer (replace m :failures failures) runs 0)]
    #(p (decode-buffer p runs 1))))

(defn #^ DerivBuffer decode-buffer [#^ DerivBuffer below #^ (get list WordRun) runs #^ int depth]
  "Return the buffer over `below` for P if `depth` is 0, and for F if it is 1."
  (let [words below.words
        [columns tags] (map np.copy [below.columns below.tags])
        passes (lfor level (cut LEVELS (* 2 depth) (+ (* 2 depth) 2))
                     firings (merge-passes runs level)
                     (decode-pass words level firings columns tags))
        rows [#(0 (get words.segments 0))]]
    (for [run runs]
      (.extend rows (gfor [column segment] (if run.error [] (read-rows run.engine.wiring
                                                                       (get run.levels depth)))
                          :if (not-in segment EDGES)
                          #((np.clip (+ column run.offset) (* 2 run.start) (* 2 run.end))
                            (.intern-segment words.symbol-table segment))))
      (.append rows #((* 2 run.end) (get words.segments run.end))))
    (let [[sources ids] (np.transpose rows)
          output (Words words.symbol-table (.astype ids np.int16) (get tags sources)
                        below.failures)]
      (DecodedBuffer words below.columns (if (= (len (set sources)) (len rows))
                                             (scatter-ids columns sources ids)
                                             columns)
                     tags below.failures below.is-changed columns #(#* below.passes #* passes)
                     :decoded output))))

(defn #^ Array scatter-ids [#^ Array columns #^ Array sources #^ Array ids]
  (let [result (np.zeros-like columns)]
    (setv (get result sources) ids)
    result))

(defn #^ (get list (get list Firing)) merge-passes [#^ (get list WordRun) runs #^ str level]
  "Return the firings of each pass at `level`, in all `runs` at once, in the entry's columns."
  (lfor passes (zip-longest #* (gfor run runs
                                     (lfor x run.engine.passes :if (= x.level level)
                                           #(run.offset x))))
        (lfor [offset recorded] (filter None passes)
              firing recorded.firings
              (._replace firing :source (+ firing.source offset)
                         :column (+ firing.column offset)))))

(defn #^ Pass decode-pass
  [#^ Words words #^ str level #^ (get list Firing) firings #^ Array columns #^ Array tags]
  "Return `firings` as requests, and update the `columns` and `tags` that a derivation prints by."
  (let [[earlier-columns earlier-tags] (map np.copy [columns tags])
        requests []]
    (for [[action source column #* segments] (sorted firings :key (fn [x] x.action.inserts?))
          :if (<= 0 source column (- (len columns) 2))  ; which damage can make false
          :setv [old new] (gfor x segments (if x (.intern-segment words.symbol-table x) NULL))
          :setv distance (np.argmax (np.not-equal (cut earlier-columns (+ source 1) None) NULL))
          :setv fields [column (+ source 1 (int distance)) column 0 old new]
          :setv positions (RequestPositions #* (np.reshape fields [-1 1]))]
      (setv (get columns column) new
            (get tags column) (get earlier-tags source))
      (when (and action.inserts? (has-text-indexes tags))
        (assign-onset-syllables positions columns tags words.symbol-table.syllabic))
      (.append requests (Request (Rule action.name None None :level level)
                                 action.change positions)))
    (tuple requests)))
