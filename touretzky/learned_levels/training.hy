"Train networks on the rules of one level by backpropagation, then chunk and verify them."

(import collections.abc [Sequence]
        dataclasses [replace]
        functools [partial]
        itertools [groupby islice]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.errors [fail]
        touretzky.syntax.rule-parser [LEVELS]
        touretzky.phonology.grammar.language [Language]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.phonology.segments.segment [Segment]
        touretzky.chunker.analysis.windows [build-feature-table]
        touretzky.chunker.display.networks [make-printable-network]
        touretzky.chunker.model.backprop [initialize-network]
        touretzky.chunker.model.network [Hyperparameters]
        touretzky.chunker.rules.phonemes [expand-phoneme-rule measure-span]
        touretzky.chunker.rules.rewrites [MAX-REWRITES Rules]
        touretzky.chunker.training.hyperparameters [choose-unit-count make-shape]
        touretzky.chunker.training.practice-loop [PracticeOptions adopt-beta-weights train-beta]
        touretzky.chunker.training.training-set [train-alpha]
        touretzky.manymaps.array-engine.deriv-buffers [DerivBuffer]
        touretzky.manymaps.array-engine.engine [ARRAY-ENGINE]
        touretzky.manymaps.array-engine.levels [Words]
        touretzky.manymaps.array-engine.symbol-table [EDGE SymbolTable]
        touretzky.manymaps.array-engine.text.lexer [spell-lines]
        touretzky.manymaps.derivation [apply-rules iterates?]
        touretzky.workbench.evaluation-sets [EvaluationSet]
        touretzky.learned-levels.inventories [SegmentEncoding build-segment-encoding
                                              compute-segment-closure]
        touretzky.learned-levels.learned-rules [LearnedRule build-decoding-table
                                                build-encoding-table])

(setv VERIFICATION-SEGMENT-COUNT 200,000)  ; random segments on which networks must match the rules

(defn #^ Language learn-rules
  [#^ EvaluationSet evaluation-set #^ str level #^ int seed #^ (| int None) window]
  "Return the language of `evaluation-set`, with a network per tier replacing the `level` rules."
  (let [config evaluation-set.config
        rules (.get-level-rules config.language level)
        other-rules (lfor rule config.language.rules :if (not-in rule rules) rule)
        inventory (compute-level-inventory level evaluation-set)
        get-tier-name (fn [rule] (or rule.parsed.tier ""))
        learned-rules (lfor [_ group] (groupby (sorted rules :key get-tier-name) get-tier-name)
                            (learn-tier (tuple group) config.symbol-table inventory seed window))]
    (verify-networks (replace config.language :rules #(#* other-rules #* learned-rules)))))

(defn #^ Language chunk-rules [#^ Language language]
  "Return `language` after one round of chunking by each network that reads its own output."
  (verify-networks
    (replace language :rules (tuple (gfor rule language.rules
                                          (if (chunkable? rule) (chunk-rule rule) rule))))))

(defn #^ LearnedRule chunk-rule [#^ LearnedRule rule]
  "Train the β weights of the network of `rule`, and return `rule` with them as its α weights."
  (let [[network _] (train-beta rule.network (PracticeOptions []))]
    (replace rule :network (adopt-beta-weights network))))

(defn #^ bool chunkable? [#^ object rule]
  "Return whether `rule` is a network that reads its own output."
  (and (isinstance rule LearnedRule) (iterates? (get rule.rules 0))))

(defn #^ (get list Segment) compute-level-inventory [#^ str level #^ EvaluationSet evaluation-set]
  "Return the closure of the segments of `evaluation-set` under the rules at or before `level`."
  (let [config evaluation-set.config
        words (. (.parse-entries config evaluation-set.entries) words)
        written-rules (lfor rule config.language.rules
                            :if (<= (.index LEVELS rule.parsed.level) (.index LEVELS level))
                            written-rule (if (isinstance rule LearnedRule) rule.rules [rule])
                            written-rule)]
    (compute-segment-closure written-rules config.language.chart
                             (set (.list-segments (.map-level (DerivBuffer.create-empty words)))))))

(defn #^ LearnedRule learn-tier
  [#^ (get tuple #(CompiledRule ...)) rules #^ SymbolTable symbol-table
   #^ (get list Segment) inventory #^ int seed #^ (| int None) window]
  "Train one network on `rules`, which share a tier, over the segments of `inventory`."
  (let [encoding (build-segment-encoding rules symbol-table.chart inventory)
        ;; The rewrites label the edits, and select training windows if there are too many to list.
        rewrites (gfor rule rules
                       rewrite (expand-phoneme-rule rule symbol-table.chart encoding.phonemes)
                       rewrite)
        rewrite-rules (Rules "" #() encoding.alphabet #() (tuple (islice rewrites MAX-REWRITES)))
        width (max (or window 1) #* (map measure-span rules))
        shape (make-shape encoding.alphabet None width width)
        unit-count (choose-unit-count shape (sum (gfor rule rules (len rule.cases))))
        network (make-printable-network
                  (replace (initialize-network shape (Hyperparameters) unit-count seed)
                           :rules rewrite-rules))]
    (LearnedRule (train-alpha network (partial compute-target-changes rules symbol-table encoding))
                 encoding symbol-table rules)))

(defn #^ Array compute-target-changes
  [#^ (get Sequence CompiledRule) rules #^ SymbolTable symbol-table #^ SegmentEncoding encoding
   #^ Array windows]
  "Return the training targets: the changes of the wired `rules` in standard position in `windows`."
  (let [width (get windows.shape 1)
        ;; Concatenate the windows, with a separator segment that no rule matches.
        segments (get (build-decoding-table encoding symbol-table) (np.pad windows [[0 0] [0 1]]))
        empty-buffer (DerivBuffer.create-empty (Words.from-segments symbol-table (.ravel segments)))
        standard-position? (fn [positions] (= (% (// positions.ends 2) (+ width 1)) width))
        requests (.filter-positions (.collect-requests ARRAY-ENGINE rules (.map-level empty-buffer))
                                    standard-position?)
        deriv (.record-requests ARRAY-ENGINE requests empty-buffer)
        ;; Each edge and each separator has two columns, which belong to no window.
        columns (.reshape ((build-encoding-table encoding symbol-table) (cut deriv.columns 2 -2))
                          -1 (+ width 1) 2)
        [outputs insertions] (gfor column [0 1] (get columns #(... (slice -1) column)))
        features (.astype (build-feature-table encoding.alphabet) np.int8)]
    (when deriv.failures.first-cause
      (fail f"The rules cannot be learned: in a training window, {deriv.failures.first-cause}"))
    (np.dstack [(& (!= windows 0) (= outputs 0))
                (- (get features (np.where outputs outputs windows)) (get features windows))
                (get features insertions)])))

(defn #^ Language verify-networks [#^ Language language]
  "Return `language` if each level's networks match their written rules on random words, or raise."
  (for [level (sfor rule language.rules :if (isinstance rule LearnedRule) rule.parsed.level)]
    (let [learned-rules (.get-level-rules language level)
          written-rules (lfor learned-rule learned-rules rule learned-rule.rules rule)
          words (generate-random-words learned-rules (. learned-rules [0] symbol-table))
          rows (zip #* (gfor rules [[] written-rules learned-rules] (derive-forms rules words))
                    :strict True)]
      (for [[word expected actual] (sorted rows :key (fn [row] (len (get row 0))))
            :if (not-in expected ["*" actual])]
        (fail f"The networks would map {word} to {actual} at :{level}, "
              f"where the rules give {expected}. Nothing was changed."))))
  language)

(defn #^ Words generate-random-words
  [#^ (get list LearnedRule) learned-rules #^ SymbolTable symbol-table]
  "Return words of random length over the segments that `learned-rules` encode."
  (let [segments (sorted (sfor rule learned-rules segment rule.encoding.symbol-numbers segment)
                         :key str)
        choices [#* (map symbol-table.intern-segment segments)
                 #* (* [EDGE] (+ 1 (// (len segments) 8)))]]
    (Words.from-segments
      symbol-table (.choice (np.random.default-rng 0) choices VERIFICATION-SEGMENT-COUNT))))

(defn #^ (get list str) derive-forms
  [#^ Sequence rules #^ Words words]
  "Apply `rules`, all at one level, to `words`.  Return each word's form, or * if it fails."
  (let [output (. (apply-rules ARRAY-ENGINE rules words) output)
        valid-mask output.failures.is-valid
        text (spell-lines output.segments (np.ones-like valid-mask) words.symbol-table.names)
        forms (.split (.decode text) "\n")]
    (lfor [form valid?] (zip forms valid-mask :strict False) (if valid? form "*"))))
