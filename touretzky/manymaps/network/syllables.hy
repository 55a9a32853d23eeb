"Syllables as bits on segments, after Touretzky and Wheeler (1990)."

(import touretzky.phonology.grammar.elements [Terms]
        touretzky.phonology.grammar.syllable-patterns [SyllablePatterns]
        touretzky.manymaps.inventory [EDGES UNBOUND Inventory]
        touretzky.manymaps.network.circuits [Circuit Signal]
        touretzky.manymaps.network.patterns [OCCUPIED PatternBuilder])

(setv SYLLABLE-LINES ["peak" "nucleus" "onset" "coda" "stray" "heavy" "syllable-start"])

(defn #^ Circuit wire-syllabifier [#^ Inventory inventory #^ SyllablePatterns patterns]
  "Return the circuit whose outputs are SYLLABLE-LINES: longest nuclei, then onsets, then codas."
  (let [b (PatternBuilder inventory [])
        edge (.detect b EDGES)
        nuclei (sorted patterns.nuclei :key len :reverse True)
        peaks (.select-spans b (lfor terms nuclei #((.match-terms b terms 1) (len terms))))
        peak (.any-of b #* peaks)
        nucleus (.any-of b #* (gfor [start terms] (zip peaks nuclei :strict True)
                                    distance (range (len terms))
                                    (.shift start (- distance))))
        onset (match-margin b patterns.onset 1 peak nucleus nucleus)
        coda (match-margin b patterns.coda -1 nucleus nucleus (.any-of b nucleus onset))
        member (.any-of b onset nucleus coda)
        first (.all-of b (.any-of b onset peak) (.negate (.shift onset -1)))
        later (.all-of b member (.negate first))
        mora (.any-of b nucleus (.all-of b coda (.match-terms b patterns.moras 1)))
        second-mora (.any-of b (.all-of b mora later (.shift (.spread b mora later 1) -1))
                             (.all-of b nucleus (.match-terms b patterns.long-segment 1)))
        heavy (.spread b (.spread b second-mora later 1) (.shift later 1) -1)]
    (.build b [[peak] [nucleus] [onset] [coda] [(.negate member)] [heavy]
               [first edge (.shift edge -1) (.all-of b (.shift member -1) (.negate member))]])))

(defn #^ Signal match-margin [#^ PatternBuilder b #^ Terms terms #^ int direction #^ Signal goal
                              #^ Signal nucleus #^ Signal taken]
  "Return the longest run of `terms` that is not `taken`, and leads in `direction` to `goal`."
  (let [edge (.detect b EDGES)
        free (.all-of b OCCUPIED (.negate taken) (.negate edge))
        reaches (.match-terms b terms direction goal UNBOUND (.negate taken))
        start (.any-of b reaches (.shift (.all-of b reaches edge) (- direction)))]
    (.all-of b (.spread b (.all-of b start free) free direction)
             (.spread b nucleus free (- direction)))))
