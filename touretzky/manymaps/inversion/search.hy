"Undo the stages from last to first.  Each proposes inputs, and the engine keeps those that work.

A variant of an optional rule counts as four candidates towards the limit on candidates."

(import collections.abc [Iterable Iterator Sequence]
        itertools [combinations-with-replacement product]
        math [comb prod]
        touretzky.common.errors [fail]
        touretzky.manymaps.batch [DerivationConfig]
        touretzky.manymaps.inversion.forms [BOUNDARY Form FormCodec insert-boundaries]
        touretzky.manymaps.inversion.stages [Stage names-morpheme-boundary?])

(setv MAX-CANDIDATES 300,000
      VARIANT-COST 4  ; a variant takes as long to derive as so many candidates
      LENGTH-UNIT 20  ; a longer candidate counts once for each so many segments
      Forms (get dict #(Form int)))  ; each with the fewest restored deletions that lead to it

(defclass Search []
  "The search for one surface form, with limits on restored deletions and on morpheme boundaries."

  (defn #^ None __init__ [self #^ FormCodec codec #^ int max-deletions #^ int max-boundaries]
    (setv self.codec codec
          self.max-deletions max-deletions
          self.max-boundaries max-boundaries
          self.candidate-count 0))

  (defn #^ (get list Form) find-forms
    [self #^ DerivationConfig config #^ (get Sequence Stage) stages #^ Form surface]
    "Return the forms that `config`, which consists of `stages`, takes to `surface`.

    A form has a morpheme boundary only if it needs that."
    (setv forms {surface 0})
    (for [stage (reversed stages)]
      (setv forms (.undo-stage self stage forms)))
    (.count-candidates self config (gfor form forms #((len form) 1)))
    (let [limit (.get-boundary-limit self config)
          candidates (lfor form forms :if form
                           x (insert-boundaries form (range 1 (len form)) limit)
                           x)
          results (list (.derive-candidates self config candidates))
          valid (- (sfor [form output] results :if (= output surface) form)
                   (sfor [form output] results :if (is output None) form))]
      (lfor form candidates
            :if (and (in form valid) (.isdisjoint valid (remove-each-boundary form)))
            form)))

  (defn #^ Forms undo-stage [self #^ Stage stage #^ Forms outputs]
    "Return the inputs, without their boundaries, that `stage` takes to one of `outputs`."
    (let [sources (.index-sources self stage)
          deletable (.get sources "" [])
          options (dfor output outputs output (lfor x output (.get sources x [x])))]
      (.count-candidates self stage.config
                         (gfor [output cost] (.items outputs)
                               count (range (+ (- self.max-deletions cost) 1))
                               #((+ (len output) count)
                                 (* (prod (map len (get options output)))
                                    (comb (+ (len output) count) count)
                                    (** (len deletable) count)))))
      (let [#^ (get dict #(Form Forms)) costs {}  ; by input, and then by output
            limit (.get-boundary-limit self stage.config)
            #^ Forms inputs {}]
        (for [[output cost] (.items outputs)
              segments (product #* (get options output))
              count (range (+ (- self.max-deletions cost) 1))
              form (restore-deletions (.join "" segments) deletable count)]
          (let [output-costs (.setdefault costs form {})]
            (setv (get output-costs output) (min (+ cost count)
                                                 (.get output-costs output self.max-deletions)))))
        (for [[marked output] (.derive-candidates
                                self stage.config
                                (lfor form costs
                                      x (insert-boundaries form (range (+ (len form) 1)) limit)
                                      x))
              :setv form (.replace marked BOUNDARY "")
              :setv output-costs (get costs form)
              ;; Alone, a level has fewer free slots than after an earlier level's deletions.
              :setv cost (if (is output None)
                             (if stage.config.ordered None (min (.values output-costs)))
                             (.get output-costs output))
              :if (is-not cost None)]
          (setv (get inputs form) (min cost (.get inputs form cost))))
        inputs)))

  (defn #^ (get dict #(Form (get list Form))) index-sources [self #^ Stage stage]
    "Map each output segment of `stage` to its possible inputs.  The empty form stands for ∅."
    (let [inputs (set [None #* stage.segments])
          #^ (get dict #(Form (get set Form))) sources {}]
      (for [[old new] [#* (zip stage.segments stage.segments :strict True) #* stage.changes]
            :if (in old inputs)]
        (.add (.setdefault sources (.encode-segment self.codec new) (set))
              (.encode-segment self.codec old)))
      (dfor [new olds] (.items sources) new (sorted olds))))

  (defn #^ int get-boundary-limit [self #^ DerivationConfig config]
    (* self.max-boundaries (names-morpheme-boundary? config.language)))

  (defn #^ None count-candidates
    [self #^ DerivationConfig config #^ (get Iterable (get tuple #(int int))) groups]
    "Count `groups`, each a length and a number of forms for `config`, against MAX-CANDIDATES."
    (let [boundary-counts (range (+ (.get-boundary-limit self config) 1))]
      (for [[length count] groups]
        (.add-candidates self length
                         (* count (sum (gfor x boundary-counts (comb (+ length 1) x))))))))

  (defn #^ (get Iterator (get tuple #(Form (| Form None)))) derive-candidates
    [self #^ DerivationConfig config #^ (get list Form) candidates]
    "Yield each of `candidates` with each of its outputs, and count the variants among them."
    (let [optional? (bool config.language.optional-rule-names)]
      (for [[form output] (.derive-forms self.codec config candidates)]
        (when optional?
          (.add-candidates self (len form) VARIANT-COST))
        (yield #(form output)))))

  (defn #^ None add-candidates [self #^ int length #^ int count]
    (+= self.candidate-count (* count (max 1 (// length LENGTH-UNIT))))
    (when (> self.candidate-count MAX-CANDIDATES)
      (fail f"there are more than {MAX-CANDIDATES :,} candidate forms. Allow fewer deletions "
            "or boundaries, or declare a smaller :inventory."))))

(defn #^ (get Iterator Form) restore-deletions
  [#^ Form form #^ (get Sequence Form) segments #^ int count]
  "Yield `form` with `count` of `segments` inserted, in every way."
  (for [restored (product segments :repeat count)
        indexes (combinations-with-replacement (range (+ (len form) 1)) count)]
    (yield (.join "" (gfor [start end segment] (zip [0 #* indexes] [#* indexes None]
                                                    [#* restored ""] :strict True)
                           (+ (cut form start end) segment))))))

(defn #^ (get Iterator Form) remove-each-boundary [#^ Form form]
  (gfor [index code] (enumerate form) :if (= code BOUNDARY)
        (+ (cut form index) (cut form (+ index 1) None))))
