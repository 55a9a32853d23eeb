"The segments that a machine is wired for: their binary code, and the rule instances over them."

(import collections.abc [Iterable Sequence]
        itertools [combinations compress product]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.errors [TouretzkyError]
        touretzky.common.memoization [memoize-per-instance]
        touretzky.phonology.grammar.elements [EDGE-SEGMENT SEGMENTAL-FEATURES FeatureBundle
                                              SegmentTest tests-syllables?]
        touretzky.phonology.grammar.language [Language]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.phonology.grammar.variables [VariableValues bind-change compute-unit-weights
                                               enumerate-values get-feature-values
                                               list-required-places]
        touretzky.phonology.segments.features [EMPTY-PATTERN FEATURES matches-pattern?]
        touretzky.phonology.segments.segment [Segment]
        touretzky.manymaps.conflicts [combine-changes])

(setv OPEN-END (Segment "" EMPTY-PATTERN)  ; follows a word whose closing # has yet to shift in
      EDGES [EDGE-SEGMENT OPEN-END]
      UNKNOWN-SEGMENT (Segment "□" EMPTY-PATTERN)
      PRESENT "present"
      MORPHEME-LINES (lfor bit (range 7) f"morpheme-{bit}")
      FEATURE-LINES (lfor feature FEATURES sign "+-" (+ sign feature)))

(defclass NotWired [TouretzkyError]
  "The network cannot run a rule or a word, for the cause in the message.")

(defclass Bindings [NamedTuple]
  "The `values` of feature variables, and for each segment variable its segment and binding test."
  (#^ VariableValues values)
  (#^ (get tuple #((get tuple #(str Segment (| SegmentTest None))) ...)) copies))

(setv UNBOUND (Bindings #() #()))

(defclass Action [NamedTuple]
  "A `change` that the rule `name` can request.  None is a deletion."
  (#^ str name)
  (#^ (| FeatureBundle None) change)
  (#^ bool inserts?))

(defclass Instance [NamedTuple]
  "One `target` of a rule and its `action`, with these `bindings` for its variables.  The action
  would leave the segments `unchanged` as they are."
  (#^ (| SegmentTest None) target)
  (#^ Action action)
  (#^ Bindings bindings)
  (#^ (get list Segment) unchanged))

(defclass Inventory []
  "Some `segments` of a `language`, coded by one line for each feature value that divides them."

  (defn #^ None __init__ [self #^ Language language #^ (get Iterable Segment) segments]
    (setv self.language language
          self.segments [#* EDGES #* (sorted (- (set segments) (set EDGES)) :key str)]
          #^ (get dict #((get tuple #(int ...)) str)) columns
            {(* #(1) (len self.segments)) PRESENT})
    (for [[line column] (zip FEATURE-LINES (zip #* (gfor x self.segments x.bits) :strict True)
                             :strict True)
          :if (any column)]
      (.setdefault columns column line))
    ;; Two spellings of one sound, such as š and ʃ, differ in no feature.
    (for [[one other] (combinations self.segments 2) :if (= one.bits other.bits)]
      (.setdefault columns (tuple (gfor x self.segments (int (= x other)))) f"spelling-{other}"))
    (setv self.codes (. (np.array (list columns) np.float32) T)
          self.lines [#* (.values columns) #* MORPHEME-LINES]
          self.segments-by-code (dfor [code segment] (zip self.codes self.segments :strict True)
                                      (.tobytes code) segment)
          self.indexes (dfor [index segment] (enumerate self.segments) segment index)))

  (defn #^ Array encode [self #^ (get Sequence Segment) segments #^ (get Sequence int) morphemes]
    "Return the lines, (segment, line), for `segments` and the numbers of their `morphemes`."
    (np.hstack [(get self.codes (lfor x segments (get self.indexes x)))
                (& 1 (>> (np.reshape morphemes [-1 1]) (np.arange (len MORPHEME-LINES))))]
               :dtype np.float32))

  (defn #^ (get list (| Segment None)) decode [self #^ Array rows]
    "Return the segment in each of `rows`: None if it is empty, and □ if it is no segment's code."
    (lfor row (. (cut rows.T (len self.codes.T)) T)
          (.get self.segments-by-code (.tobytes row) (if (get row 0) UNKNOWN-SEGMENT None))))

  (defn #^ (get set str) get-lines [self #^ (| Segment None) segment]
    "Return the lines that are on for `segment`."
    (set (compress self.lines (if segment (get self.codes (get self.indexes segment)) []))))

  (defn [memoize-per-instance] #^ (get list (get list (get tuple #(str int)))) list-conjunctions
    [self #^ (get frozenset Segment) members]
    "Return lists of lines and their signs, such that just the `members` satisfy one of the lists.

    Each has few lines, since a unit with fewer inputs tolerates more noise."
    (let [member? (np.array (lfor x self.segments (in x members)))
          signs (- (* 2 (np.vstack [self.codes (* 0 (get self.codes 0))])) 1)  ; and an empty column
          shared (np.trunc (/ (.sum (get (cut signs -1) member?) 0) (max 1 (len members))))
          rejects (< (* (get signs (np.append (bnot member?) True)) shared) 0)  ; (other, line)
          conjunction []]
      (while (and members (len rejects) (.all (.any rejects 1)))
        (let [best (.argmax (.sum rejects 0))]
          (.append conjunction #((get self.lines best) (int (get shared best))))
          (setv rejects (get rejects (bnot (get rejects.T best))))))
      (if (len rejects)
          (lfor x (compress self.segments member?)
                (get (.list-conjunctions self (frozenset [x])) 0))
          [conjunction])))

  (defn #^ (get list Segment) list-members
    [self #^ SegmentTest test #^ FeatureBundle bundle #^ Bindings bindings]
    "Return the segments that match `bundle`, which is one alternative of `test`."
    (lfor weights (compute-unit-weights #(bundle) bindings.values)
          segment self.segments
          :if (and (is-not segment OPEN-END) (matches-pattern? segment.bits weights)
                   (all (gfor place (list-required-places bundle bindings.values)
                              (.match-segment place segment)))
                   (all (gfor [name copy source] bindings.copies
                              :if (in name bundle.segment-variable-names)
                              (if (is test source) (= segment copy) (same-sound? segment copy)))))
          segment))

  (defn #^ (get list Segment) list-targets [self #^ (| SegmentTest None) test #^ Bindings bindings]
    "Return the segments that match `test`, or all of them for None."
    (if test
        (list (dict.fromkeys (gfor bundle test.bundles
                                   segment (.list-members self test bundle bindings)
                                   segment)))
        (cut self.segments (len EDGES) None)))

  (defn [memoize-per-instance] #^ (get list Instance) list-instances [self #^ CompiledRule rule]
    "Return the variable-free instances of `rule`, which changes one segment."
    (let [sounds (.list-targets self None UNBOUND)]
      (lfor values (enumerate-values rule (fn [] sounds))
            chosen (product #* (gfor test (.values rule.variable-sources)
                                     (.list-targets self test (Bindings values #()))))
            :setv copies (dict (zip rule.variable-sources chosen :strict True))
            :setv bindings (Bindings values (tuple (gfor [name test] (.items rule.variable-sources)
                                                         #(name (get copies name) test))))
            [target change] rule.cases
            :setv copy (next (map copies.get (if change change.segment-variable-names [])) None)
            :setv action (Action rule.parsed.name (bind-change change values copy) (not target))
            (Instance target action bindings
                      (lfor old (if target (.list-targets self target bindings) [])
                            :if (not (.changes? self old action))
                            old)))))

  (defn #^ (| Segment None) combine-actions
    [self #^ (| Segment None) old #^ (get Sequence Action) actions]
    "Return what `actions` make of `old`, or insert.  Raise TouretzkyError if they conflict."
    (combine-changes self.language.chart old (tuple (gfor x actions #(x.name x.change)))))

  (defn #^ bool changes? [self #^ (| Segment None) old #^ Action action]
    (try
      (!= old (.combine-actions self old [action]))
      (except [TouretzkyError] True))))

(defn #^ bool same-sound? [#^ Segment one #^ Segment other]
  (= (get-feature-values SEGMENTAL-FEATURES one) (get-feature-values SEGMENTAL-FEATURES other)))

(defn #^ (get list CompiledRule) list-parts [#^ CompiledRule rule]
  "Return the one-segment rules that `rule` consists of."
  (or (lfor branch rule.branches [_ part] branch.parts part) [rule]))

(defn #^ bool reads-syllables? [#^ CompiledRule rule]
  (any (gfor part (list-parts rule)
             (tests-syllables? [#* part.left #* part.right
                                #* (filter None [part.tier #* (gfor [x _] part.cases x)])]))))
