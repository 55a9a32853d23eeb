"The stages of a derivation, and what each can do to a segment, whatever its environment."

(import collections.abc [Iterable Iterator]
        contextlib [suppress]
        dataclasses [replace]
        typing [NamedTuple]
        touretzky.common.bits [Bits]
        touretzky.common.errors [TouretzkyError]
        touretzky.syntax.rule-parser [LEVELS]
        touretzky.phonology.grammar.elements [Boundary walk-bundles walk-terms]
        touretzky.phonology.grammar.language [Language]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.phonology.grammar.variables [bind-change enumerate-values]
        touretzky.phonology.segments.features [get-value list-specified-features make-pattern]
        touretzky.phonology.segments.mutation [change-segment]
        touretzky.phonology.segments.segment [Segment]
        touretzky.manymaps.batch [DerivationConfig]
        touretzky.manymaps.derivation [iterates?]
        touretzky.manymaps.inventory [EDGES Inventory NotWired list-parts]
        touretzky.manymaps.outcomes [MAX-SEGMENTS list-outcomes])

(setv BASIC-PLACES "ptk"  ; whose places a place variable may have overwritten
      Change (get tuple #((| Segment None) (| Segment None))))  ; old and new, with None for ∅

(defclass Stage [NamedTuple]
  "One ordered rule, or the rules of one level, as a `config`, and its possible `changes`.

  Its input has only `segments`."
  (#^ DerivationConfig config)
  (#^ (get list Segment) segments)
  (#^ (get set Change) changes))

(defn #^ (get list Stage) list-stages [#^ DerivationConfig config #^ (get list Segment) segments]
  "Return the stages of `config` in order, for underlying forms that consist of `segments`."
  (let [#^ (get list Stage) stages []]
    (for [stage-config (split-config config)
          :setv changes (find-changes stage-config.language segments)]
      (.append stages (Stage stage-config segments changes))
      (setv segments (add-outputs segments changes)))
    stages))

(defn #^ (get list DerivationConfig) split-config [#^ DerivationConfig config]
  (let [language config.language]
    (lfor rules (if config.ordered (zip language.rules) (map language.get-level-rules LEVELS))
          :if rules
          (DerivationConfig (replace language :rules (tuple rules)) config.ordered))))

(defn #^ (get list Segment) add-outputs [#^ (get list Segment) segments #^ (get set Change) changes]
  (list (dict.fromkeys [#* segments #* (sorted (gfor [_ new] changes :if new new) :key str)])))

(defn #^ (get set Change) find-changes [#^ Language language #^ (get list Segment) segments]
  "Return the changes that the rules of `language`, which form one stage, can make to `segments`."
  (when (> (len segments) MAX-SEGMENTS)
    (raise (NotWired f"the rules can make more than {MAX-SEGMENTS} different segments")))
  (let [rules (tuple (map remove-identity-branches language.rules))
        inventory (Inventory (replace language :rules rules) segments)
        [_ outcomes] (list-outcomes inventory (. rules [0] parsed level))
        changes (| (sfor x outcomes :if (!= x.old x.new) #(x.old x.new))
                   (sfor rule rules part (list-parts rule) instance (.list-instances inventory part)
                         :if (not instance.action.change)
                         old (.list-targets inventory instance.target instance.bindings)
                         :if (not-in old EDGES)
                         #(old None)))
        extended (add-outputs segments changes)]
    (cond (not (any (map iterates? rules))) changes
          (> (len extended) (len segments)) (find-changes language extended)
          True (close-transitively changes))))

(defn #^ CompiledRule remove-identity-branches [#^ CompiledRule rule]
  (replace rule :branches (tuple (gfor branch rule.branches :if (not branch.identity) branch))))

(defn #^ (get set Change) close-transitively [#^ (get set Change) changes]
  "Return `changes` with the result of each chain of them."
  (let [closure (set changes)]
    (for [middle (sfor [_ new] changes :if new new)]
      (.update closure (lfor old (lfor [x y] closure :if (= y middle) x)
                             new (lfor [x y] closure :if (= x middle) y)
                             #(old new))))
    (sfor [old new] closure :if (!= old new) #(old new))))

(defn #^ (get list Segment) choose-segments
  [#^ DerivationConfig config #^ (get Iterable Segment) surface]
  "Return the segments that an underlying form of `surface` may have.

  They are its own, those of the inventory or else those that the rules name, and those that a
  feature change takes to one of these."
  (let [chart config.language.chart
        named (gfor part (list-all-parts config.language)
                    bundle [#* (walk-bundles [#* part.left #* part.right
                                              #* (gfor [target _] part.cases :if target target)])
                            #* (gfor [_ change] part.cases :if change change)]
                    :if bundle.segment
                    bundle.segment)
        segments (list (dict.fromkeys [#* surface #* (or chart.inventory named)]))]
    (for [stage-config (reversed (split-config config))
          :setv guesses (list (dict.fromkeys (guess-sources stage-config.language segments)))
          :if guesses
          :setv changes (find-changes stage-config.language
                                      (list (dict.fromkeys (+ segments guesses))))
          :setv outputs (sfor x segments x.bits)
          :setv sources (sfor [old new] changes :if (and new (in new.bits outputs)) old)]
      (.extend segments (lfor x guesses :if (and (in x sources) (not-in x.bits outputs)) x)))
    segments))

(defn #^ (get list CompiledRule) list-all-parts [#^ Language language]
  (lfor rule language.rules part (list-parts (remove-identity-branches rule)) part))

(defn #^ (get Iterator Segment) guess-sources [#^ Language language #^ (get list Segment) segments]
  "Yield the segments that result if a feature change of `language` is undone in `segments`."
  (let [chart language.chart
        places (list (filter None (map chart.read BASIC-PLACES)))
        patterns (dict.fromkeys
                   (gfor part (list-all-parts language)
                         [target change] part.cases
                         :if (and target change (not (or change.segment
                                                         change.segment-variable-names)))
                         values (enumerate-values part (fn [] places))
                         :setv bound (bind-change change values None)
                         pattern [#* (list-opposites change.pattern)
                                  #* (if (and bound change.variables) [bound.pattern] [])]
                         pattern))]
    (for [pattern patterns segment segments]
      (with [(suppress TouretzkyError)]  ; no segment has those features
        (let [source (change-segment chart segment None pattern)]
          (when (or source.syllabic (= source source.unstressed))
            (yield source)))))))

(defn #^ (get list Bits) list-opposites [#^ Bits pattern]
  "Return a pattern for the opposite of each value in `pattern`, and one for all of them."
  (let [values (lfor x (list-specified-features pattern) #(x (- (get-value pattern x))))]
    (list (map make-pattern [#* (zip values) values]))))

(defn #^ bool names-morpheme-boundary? [#^ Language language]
  (any (gfor rule language.rules part (list-parts rule)
             (in (Boundary) (walk-terms (+ part.left part.right))))))
