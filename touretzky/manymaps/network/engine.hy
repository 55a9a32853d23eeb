"The \"Many Maps\" Architecture at work: the operations that derivation.hy puts in order.

A buffer is an array (column, bit).  Column 2j holds slot j of M, and column 2j + 1 an insertion."

(import collections.abc [Sequence]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.mapping.matrix [invert-map map-columns]
        touretzky.mapping.units [fire fire-sum]
        touretzky.manymaps.network.circuits [Circuit settle-circuit]
        touretzky.manymaps.network.syllables [SYLLABLE-LINES]
        touretzky.manymaps.network.wiring [RuleBank Wiring])

(defclass Deriv [NamedTuple]
  "The buffer `m`, and for P-deriv and then F-deriv, the units that turn each bit on and off."
  (#^ Array m)
  (#^ (get tuple #(Array ...)) changes)
  (setv #^ bool written? False))

(defclass Level [NamedTuple]
  "The merged `columns` of the level `name`, and the `state` and output `rows` of a `tier`'s map."
  (#^ str name)
  (#^ str tier)
  (#^ Array columns)
  (#^ Array state)
  (#^ Array rows))

(defclass Requests [NamedTuple]
  "What the `bank` of rules puts out, (column, line), on reading these `levels`."
  (#^ RuleBank bank)
  (#^ (get list Level) levels)
  (#^ Array lines))

(defclass NetworkEngine []
  "The engine that runs a `wiring`, and counts the synchronous steps of its maps and circuits."

  (defn #^ None __init__ [self #^ Wiring wiring]
    (setv self.wiring wiring
          self.step-count 0))

  ;;; Buffers

  (defn #^ Array shift-in [self #^ Array buffer #^ Array segment]
    "\"Segments are shifted into the buffer from the right, and discarded when they reach the left
    edge.\""
    (fire-sum self.wiring.buffers.shift
              (shift-columns buffer -2)
              (np.outer (np.eye 1 (len buffer) (- (len buffer) 2)) segment)))

  (defn #^ Deriv open-deriv [self #^ (| Array Deriv) below]
    (let [[m changes _] (if (isinstance below Deriv) below (Deriv below #()))]
      (Deriv m (+ changes (* #((np.zeros-like m)) 2)))))

  (defn #^ Array merge-buffers [self #^ Deriv deriv]
    "\"F-level representations are derived directly from M-level by merging the P-deriv and F-deriv
    changes at the input to the F mapping matrix.\""
    (fire-sum self.wiring.buffers.merge deriv.m #* deriv.changes))

  (defn #^ Deriv latch-changes [self #^ Deriv deriv #^ Array turn-on #^ Array turn-off]
    "Return `deriv` with the requests to `turn-on` and `turn-off` bits held in its top buffer."
    (let [[#* lower on off] deriv.changes
          latch self.wiring.buffers.latch]
      (Deriv deriv.m #(#* lower (fire-sum latch on turn-on turn-off)
                       (fire-sum latch off turn-off turn-on))
             True)))

  ;;; Maps

  (defn #^ Level map-level [self #^ Deriv deriv]
    "Map M, P or F, whichever `deriv` has been written up to.  Syllable bits join its columns."
    (let [name (get "MPF" (- (// (len deriv.changes) 2) (not deriv.written?)))
          merged (.merge-buffers self deriv)
          level (.run-map self name "" merged (get-presence merged))
          syllables (if self.wiring.syllabifier
                        (.run-inverse-map self level
                                          (.run-circuit self self.wiring.syllabifier level.rows))
                        (np.zeros [(len merged) (len SYLLABLE-LINES)] np.float32))]
      (._replace level :columns (np.hstack [merged syllables]))))

  (setv remap-level map-level)

  (defn #^ Level map-tier [self #^ Level level #^ str tier]
    "\"The map that extracts the P vowel tier takes inputs from the same M-level and P-deriv buffers
    as the regular P-level map, but only vowels appear in its output.\""
    (.run-map self level.name tier level.columns
              (.ravel (.run-circuit self (get self.wiring.tiers tier) level.columns))))

  (defn #^ Level run-map [self #^ str name #^ str tier #^ Array columns #^ Array occupied]
    (let [matrix (get self.wiring.maps #(name tier))
          states [(np.zeros-like matrix.units.biases) #* (.settle matrix occupied)]]
      (+= self.step-count (len states))
      (Level name tier columns (get states -1) (map-columns matrix (get states -1) columns))))

  (defn #^ Array run-inverse-map [self #^ Level level #^ Array rows]
    "Align `rows` with M, \"by first inverting the mapping\" that produced `level`."
    (+= self.step-count 1)
    (invert-map (get self.wiring.maps #(level.name level.tier)) level.state rows))

  ;;; Rules

  (defn #^ (| Requests None) collect-requests
    [self #^ (get Sequence CompiledRule) rules #^ Level level]
    (when rules
      (let [bank (get self.wiring.banks (str (. rules [0] parsed level)))]
        (.run-modules self bank (lfor tier bank.modules (if tier (.map-tier self level tier) level))
                      (np.zeros [(len level.columns) 1] np.float32)))))

  (defn #^ (| Requests None) select-leftmost [self #^ (| Requests None) requests]
    "Let the leftmost end of a match inhibit the others, and enable the matches that end there."
    (when (and requests (.any (setx ends (cut-lines requests.lines 0 1))))
      (.run-modules self requests.bank requests.levels
                    (fire self.wiring.leftmost (@ self.wiring.leftmost.weights ends)))))

  (defn #^ Requests run-modules
    [self #^ RuleBank bank #^ (get list Level) levels #^ Array leftmost-end]
    "\"All the rule modules operate in parallel, and their requests for changes are combined.\""
    (let [outputs (lfor level levels
                        :setv matrix (get self.wiring.maps #(level.name level.tier))
                        :setv rows (map-columns matrix level.state
                                                (np.hstack [level.columns leftmost-end]))
                        :setv requests (.run-circuit self (get bank.modules level.tier) rows)
                        (.run-inverse-map self level requests))]
      (Requests bank levels (np.max outputs 0))))

  (defn #^ Deriv record-requests [self #^ (| Requests None) requests #^ Deriv deriv]
    "Record mutations and deletions in `deriv`, and then insertions among what is left."
    (when (not requests)
      (return (._replace deriv :written? True)))
    (let [[turn-on turn-off inserted] (.combine-requests self requests (len deriv.m.T))
          edited (.latch-changes self deriv turn-on turn-off)]
      (if (any (gfor action requests.bank.actions action.inserts?))
          (.latch-changes self edited (.route-insertions self inserted edited) (* 0 turn-off))
          edited)))

  (defn #^ (get list Array) combine-requests [self #^ Requests requests #^ int width]
    "Return the `width` bits of each column to turn on, to turn off and to insert after it."
    (let [inputs (np.hstack [(cut-lines (. requests levels [0] columns) 0 width)
                             (cut-lines requests.lines 1 None)])
          outputs (.run-circuit self requests.bank.changes inputs)]
      (lfor start [0 width (* 2 width)] (cut-lines outputs start (+ start width)))))

  (defn #^ Array route-insertions [self #^ Array inserted #^ Deriv deriv]
    "Return the segments `inserted`, each gated into a free insertion column of `deriv`."
    (let [inputs [(get-presence inserted) (get-presence (.merge-buffers self deriv))
                  (np.tile [0 1] self.wiring.slots)]
          gates (.run-circuit self self.wiring.insertion-slots (np.transpose inputs))]
      (fire-sum self.wiring.buffers.route
                #* (gfor distance (range 3)
                         (* (cut-lines gates distance (+ distance 1))
                            (shift-columns inserted distance))))))

  (defn #^ Array run-circuit [self #^ Circuit circuit #^ Array inputs]
    (let [[outputs step-count] (settle-circuit circuit inputs)]
      (+= self.step-count step-count)
      outputs)))

(defn #^ Array shift-columns [#^ Array buffer #^ int distance]
  "Return what each column receives by a link from the one `distance` to its left."
  (@ (np.eye (len buffer) :k (- distance) :dtype np.float32) buffer))

(defn #^ Array cut-lines [#^ Array units #^ int start #^ (| int None) end]
  (. (cut units.T start end) T))

(defn #^ Array get-presence [#^ Array buffer]
  "Return the first bit of each column, which every segment has."
  (get buffer.T 0))
