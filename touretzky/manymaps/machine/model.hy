"The machine that build-machine returns."

(import collections.abc [Callable Hashable Sequence]
        dataclasses [dataclass replace]
        functools [cached-property lru-cache reduce]
        pathlib [Path]
        touretzky.common.errors [check-count check-number fail suggest-name]
        touretzky.common.memoization [Memoizing]
        touretzky.common.models [Mismatch Score WiredModel]
        touretzky.common.pictures [try-draw-picture]
        touretzky.common.progress [track-progress]
        touretzky.phonology.grammar.elements [Boundary walk-bundles walk-terms]
        touretzky.phonology.grammar.language [Language]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.phonology.segments.segment [Segment]
        touretzky.manymaps.arguments [format-entries]
        touretzky.manymaps.array-engine.levels [Words]
        touretzky.manymaps.batch [Batch DerivationConfig format-entry-error]
        touretzky.manymaps.display.weights [create-weights-picture format-weights]
        touretzky.manymaps.inventory [NotWired list-parts]
        touretzky.manymaps.machine.damage [PARTS Lesion Noise]
        touretzky.manymaps.machine.readout [decode-buffers run-words]
        touretzky.manymaps.machine.sizes [count-connections count-units]
        touretzky.manymaps.network.wiring [Wiring wire-machine]
        touretzky.manymaps.outcomes [close-inventory]
        touretzky.manymaps.results [Derivation Derivations derive-entries])

(setv MAX-SLOTS 128
      MAP-WIRINGS ["counting" "paper"]
      TYPICAL-LETTERS "ptkbdɡsmnlrjwhaeiou")

(defclass [(dataclass :frozen True :eq False :repr False)] Machine [WiredModel Memoizing]
  "The many-maps network for a `language`, with `slots` in M, and any `damage` in order."
  (#^ Language language)
  (#^ int slots)
  (#^ str map-wiring)
  (setv #^ (get tuple #((get Callable #([Wiring] Wiring)) ...)) damage #())

  (defn [cached-property] #^ Wiring typical-wiring [self]
    "The weights for the segments that the language names, and for some common ones."
    (let [chart self.language.chart
          named (gfor rule self.language.rules part (list-parts rule)
                      bundle (walk-bundles [#* part.left #* part.right
                                            #* (gfor [target _] part.cases :if target target)])
                      bundle.segment)]
      (wire-segments self (frozenset (filter None [#* named #* chart.inventory
                                                   #* (map chart.read TYPICAL-LETTERS)])))))

  (defn [property] #^ int unit-count [self]
    (count-units self.typical-wiring))

  (defn [property] #^ int connection-count [self]
    (count-connections self.typical-wiring))

  (defn #^ str __repr__ [self]
    (+ f"#<{(* "damaged " (bool self.damage))}machine {self.language.name}: {self.slots} slots, "
       f"{self.unit-count :,} units>"))

  (defn [property] #^ DerivationConfig config [self]
    (DerivationConfig self.language False))

  (defn [cached-property] #^ bool shares-wiring [self]
    "Whether words can share a wiring.  With damage, the units for other words' segments could
    fire; with ?x, there would be too many."
    (not (or self.damage (any (gfor rule self.language.rules part (list-parts rule)
                                    part.variable-sources)))))

  (defn [cached-property] #^ (get set Segment) shared-segments [self]
    "The segments of the words derived so far, which share one wiring."
    (set))

  (defn #^ Wiring wire-words [self #^ Words words]
    (wire-segments self (collect-segments words)))

  (defn #^ Derivations derive-entries [self #^ (get Sequence str) entries]
    (when (and self.shares-wiring (> (len entries) 1))  ; so that the list is wired once
      (.update self.shared-segments
               (collect-segments (. (.parse-entries self.config entries) words))))
    (Derivations (map self.derive-entry (track-progress entries "Deriving" "words"))))

  (defn #^ Wiring share-wiring [self #^ Words words]
    "Return one wiring for `words` and all earlier ones, unless each needs its own."
    (when self.shares-wiring
      (.update self.shared-segments (collect-segments words))
      (try
        (return (wire-segments self (frozenset self.shared-segments)))
        (except [NotWired] (.clear self.shared-segments))))
    (.wire-words self words))

  (defn #^ Derivation derive-entry [self #^ str entry]
    (let [lines (.parse-entries self.config [entry])
          result (Derivation self.config entry None "*")]
      (try
        (setv runs (run-words self.language (.share-wiring self lines.words) lines.words)
              result.batch (Batch self.config lines (decode-buffers lines.words runs))
              result.step-count (sum (gfor run runs run.engine.step-count))
              [result.surface] (.list-surfaces result.batch)
              result.error (.get (.format-errors result.batch [entry]) 0))
        (except [error NotWired] (setv result.error (format-entry-error entry f"{error}."))))
      result))

  (defn #^ Score score [self #^ object words]
    "Compare the forms of `words` with those that the array engine derives."
    (when (is words None)
      (fail "For a machine, score needs words: (score machine [\"ta+k\" \"at\"])."))
    (let [entries (format-entries words)
          expected (derive-entries self.config entries)
          mistakes (lfor [result reference] (zip (.derive-entries self entries) expected
                                                 :strict True)
                         :if (!= result.surface reference.surface)
                         (Mismatch result.underlying result.surface reference.surface))]
      (Score (- (len entries) (len mistakes)) (len entries) mistakes "word")))

  (defn #^ "Machine" lesion
    [self #^ (| str None) part #^ (get Sequence object) units #^ (| float None) share
     #^ int seed]
    (let [name (.lstrip (.lower (str part)) ":")]
      (when (not-in name PARTS)
        (fail f"For a machine, :part must be 'map, 'rules or 'buffers, not {(hy.repr part)}."))
      (replace self :damage #(#* self.damage
                              (Lesion name (check-number ":share" (or share 0) 1)
                                      (frozenset (gfor unit units (.check-unit self name unit)))
                                      seed)))))

  (defn #^ Hashable check-unit [self #^ str part #^ object unit]
    "Return `unit` of `part`: a rule's name, or a mapping unit's row and column from the right."
    (let [names (lfor rule self.language.rules rule.parsed.name)
          width (* 2 self.slots)]
      (match [part unit]
        ["rules" _] (if (in (str unit) names)
                        (str unit)
                        (fail f"{self.language.name} has no rule {unit}."
                              (suggest-name (str unit) names)))
        ["map" [row column]] (let [first (check-count "A mapping unit's row" row 1 width)]
                               #(first (check-count "Its column" column first width)))
        _ (fail ":units are rule names with :part 'rules, or [ROW COLUMN] with :part 'map."))))

  (defn #^ "Machine" add-noise [self #^ float deviation #^ int seed]
    (replace self :damage #(#* self.damage (Noise deviation seed))))

  (defn #^ None show-weights [self #^ (| str Path None) file #^ bool overwrite]
    (when (not (try-draw-picture (fn [] (create-weights-picture self.typical-wiring))
                                 file overwrite))
      (print (format-weights self.typical-wiring)))))

(defn #^ (get frozenset Segment) collect-segments [#^ Words words]
  (frozenset (gfor x (set (.tolist words.segments)) (get words.symbol-table.segments x))))

(defn [(lru-cache 32)] #^ Wiring wire-segments
  [#^ Machine machine #^ (get frozenset Segment) segments]
  "Return the weights of `machine` for words of `segments`."
  (reduce (fn [wiring apply-damage] (apply-damage wiring)) machine.damage
          (wire-machine machine.language (close-inventory machine.language segments) machine.slots
                        machine.map-wiring)))

(defn #^ Machine create-machine [#^ Language language #^ int slots #^ str map-wiring]
  "Return the machine for `language`.  Raise NotWired, naming the rule, if one cannot be wired."
  (for [rule language.rules]
    (cond (not (isinstance rule CompiledRule))
            (raise (NotWired f"{rule.parsed.name} is learned, and runs in a chunker's network"))
          rule.spans-words (raise (NotWired f"the rule {rule.parsed.name} applies across words"))
          rule.parsed.right-to-left
            (raise (NotWired f"the rule {rule.parsed.name} iterates :right-to-left"))
          (and rule.tier (any (gfor part (list-parts rule)
                                    (in (Boundary True)
                                        (walk-terms (+ part.left part.right))))))
            (raise (NotWired f"the rule {rule.parsed.name} names a syllable boundary on a tier"))))
  (Machine language slots map-wiring))
