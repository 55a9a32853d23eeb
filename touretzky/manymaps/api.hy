"The public functions for the second paper."

(import collections.abc [Iterable]
        pathlib [Path]
        touretzky.common.arrays [split-blocks]
        touretzky.common.errors [check-count fail]
        touretzky.common.pictures [try-draw-picture]
        touretzky.syntax.tokens [format-form]
        touretzky.phonology.grammar.elements [read-segment]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.features [PHONETIC-FEATURES RARE-FEATURES describe-pattern
                                               get-value select-features]
        touretzky.manymaps.arguments [LanguageSource RuleNames format-entries format-entry
                                      resolve-config resolve-language resolve-level-config
                                      single-word?]
        touretzky.manymaps.batch [DerivationConfig]
        touretzky.manymaps.display.map-states [MapState build-map-state list-settling-states]
        touretzky.manymaps.display.maps [create-map-picture format-map]
        touretzky.manymaps.inventory [NotWired]
        touretzky.manymaps.machine.model [MAP-WIRINGS MAX-SLOTS Machine create-machine
                                          wire-segments]
        touretzky.manymaps.results [ENTRY-BLOCK-SIZE Derivation Derivations OrderedDerivations
                                    derive-entries])

(setv MAX-TABLE-WORDS 40
      Word (| str (get Iterable str)))  ; text, or a sequence of segments

(defn #^ (| Derivation Derivations OrderedDerivations) derive
  [#^ (| LanguageSource Machine) language #^ (| Word (get Iterable Word)) word *
   #^ bool [ordered False]
   #^ RuleNames [order None] #^ RuleNames [without None] #^ bool [table False]]
  "Derive `word` in `language`: (derive mohawk \"je+ʌ̃k+hrek+ʔ\").

  The result has .surface, .m, .p, .f, .fired and, for optional rules, .variants.  With a machine
  from build-machine as `language`, its network derives the word, and there is a .step-count too.
  `ordered` applies the rules sequentially, as in the classical account.  `order` implies it, and
  permutes the rules that it names.  `without` names rules to omit.  A list of words runs as one
  batch and returns a list, in which a word that fails has the surface * and an .error.  `table`
  displays an ordered derivation with a column for each word and a row for each rule."
  (when (and (isinstance language Machine) (or ordered order without table))
    (fail "A machine runs the rules that it was built from, by levels. Give the language itself "
          "with :ordered, :order, :without or :table."))
  (let [model (if (isinstance language Machine)
                  language
                  (resolve-config language (or ordered table) order without))]
    (cond table (derive-table model (format-entries word))
          (single-word? word) (derive-word model word)
          True (derive-list model (format-entries word)))))

(defn #^ Machine build-machine
  [#^ LanguageSource language * #^ int [slots 24] #^ str [wiring "counting"]]
  "Wire `language` into a network of threshold units: (setv machine (build-machine mohawk)).

  The machine works with derive, demo, score, lesion, add-noise and show-weights, and has a
  .unit-count and a .connection-count.  M has so many `slots`, for a word and its two edges.
  The maps' `wiring` is 'counting, which takes constant time, or 'paper, by lateral inhibition."
  (let [map-wiring (.lstrip (.lower (format-form wiring)) ":")]
    (when (not-in map-wiring MAP-WIRINGS)
      (fail f":wiring must be 'counting or 'paper, not {(hy.repr wiring)}."))
    (try
      (setv machine (create-machine (. (resolve-level-config language "build-machine") language)
                                    (check-count ":slots" slots 3 MAX-SLOTS) map-wiring))
      (wire-segments machine (frozenset))
      (except [cause NotWired] (fail f"The network cannot be wired: {cause}.")))
    machine))

(defn #^ None show-map
  [#^ LanguageSource language #^ Word word * #^ str [level "p"] #^ (| str None) [on None]
   #^ bool [settling False] #^ (| str Path None) [file None] #^ bool [overwrite False]]
  "Draw the map that derives `level` for `word`.  `level` is 'p, 'f, or the name of a tier.

  A tier belongs to P, unless `level` is 'f and `on` names the tier.
  `settling` shows each step of lateral inhibition up to the stable state.
  `file`, such as \"map.png\", is the path to save the picture to.
  `overwrite` replaces `file` even if it is not unchanged output of this program."
  (let [derivation (derive-word (resolve-level-config language "show-map") word)
        final-state (select-map derivation (format-form level) on)
        states (if settling (list-settling-states final-state) [final-state])]
    (when (not (try-draw-picture (fn [] (create-map-picture states)) file overwrite))
      (print (format-map states)))))

(defn #^ str features [#^ str segment #^ (| LanguageSource None) [language None]]
  "Return the feature values of `segment`, in `language` if one is given: (features \"k\").

  An omitted feature is unspecified, and neither [+feature] nor [-feature] matches it."
  (let [chart (if (is language None) (Chart) (. (resolve-language language) chart))
        bits (. (read-segment (format-form segment) chart) bits)
        specified-features [#* (gfor feature [#* PHONETIC-FEATURES
                                              #* (.values chart.custom-features)]
                                     :if (get-value bits feature)
                                     feature)
                            #* (gfor feature RARE-FEATURES
                                     :if (> (get-value bits feature) 0)
                                     feature)]]
    (describe-pattern (select-features specified-features bits) chart.custom-features)))

(defn #^ MapState select-map [#^ Derivation derivation #^ str level #^ object on]
  "Return the stable state of the map in `derivation` that show-map's `level` and `on` name."
  (let [tiers derivation.config.language.tiers
        [level-name tier] (if (in level tiers)
                              ["P" level]
                              [(.upper level) (if (is on None) "" (format-form on))])]
    (when (or (not-in level-name ["P" "F"]) (and tier (not-in tier tiers)))
      (fail f"There is no map {(or tier level)}. Choose from {(.join ", " ["p" "f" #* tiers])}."))
    (build-map-state derivation.batch (.strip f"{level-name} {tier}") (+ 1 (= level-name "F"))
                     (.get tiers tier))))

(defn #^ Derivation derive-word [#^ (| DerivationConfig Machine) config #^ object word]
  "Return the derivation of `word`.  Raise TouretzkyError if it fails or is empty."
  (let [[derivation] (derive-list config [(format-entry word)])]
    (when derivation.error
      (fail derivation.error))
    (when (not derivation.m)
      (fail "The word is empty, so there is nothing to derive."))
    derivation))

(defn #^ OrderedDerivations derive-table
  [#^ (| DerivationConfig Machine) config #^ (get list str) entries]
  (when (not (<= 1 (len entries) MAX-TABLE-WORDS))
    (fail f":table requires 1 to {MAX-TABLE-WORDS} words, not {(len entries) :,}."))
  (OrderedDerivations (gfor entry entries (derive-word config entry))))

(defn #^ Derivations derive-list [#^ (| DerivationConfig Machine) config #^ (get list str) entries]
  (if (isinstance config Machine)
      (.derive-entries config entries)
      (Derivations (gfor block (split-blocks entries ENTRY-BLOCK-SIZE)
                         derivation (derive-entries config block)
                         derivation))))
