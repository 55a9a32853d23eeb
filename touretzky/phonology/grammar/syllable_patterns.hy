"The syllable patterns of a language, after the sequel, Touretzky and Wheeler (1990)."

(import collections.abc [Iterator]
        dataclasses [dataclass]
        itertools [islice]
        touretzky.common.errors [fail]
        touretzky.phonology.grammar.elements [EDGE Choice FeatureBundle Repeat SegmentTest Terms
                                              tests-syllables? walk-bundles]
        touretzky.phonology.segments.features [parse-pattern])

(setv MAX-NUCLEUS-LENGTH 4
      MAX-NUCLEI 100
      [VOWEL CONSONANT LONG-SEGMENT] (gfor x ["+syllabic" "-syllabic" "+long"]
                                           (SegmentTest #((FeatureBundle (parse-pattern x))))))

(defclass [(dataclass :frozen True :eq False)] SyllablePatterns []
  "The patterns for the `onset`, the `coda`, each of the `nuclei`, and moraic codas (`moras`)."
  (setv #^ Terms onset #((Choice #(#(CONSONANT) #((SegmentTest #(EDGE)) (Repeat #(CONSONANT))))))
        #^ (get tuple #(Terms ...)) nuclei #(#(VOWEL))
        #^ Terms coda #((Repeat #(CONSONANT)))
        #^ Terms moras #(CONSONANT)
        #^ Terms long-segment #(LONG-SEGMENT)))

(defn #^ dict compile-syllable-declaration [#^ str kind #^ Terms terms]
  "Return the `SyllablePatterns` fields that a `kind` declaration with the pattern `terms` sets."
  (when (or (tests-syllables? terms) (any (gfor bundle (walk-bundles terms) bundle.variables)))
    (fail "its pattern cannot have a variable, or name a part of a syllable."))
  (if (= kind "nucleus")
      (let [nuclei (tuple (islice (filter None (expand-nucleus terms MAX-NUCLEUS-LENGTH))
                                  (+ MAX-NUCLEI 1)))]
        (when (or (not (<= 1 (len nuclei) MAX-NUCLEI)) (in EDGE (walk-bundles terms)))
          (fail f"expected up to {MAX-NUCLEI} nuclei, "
                f"of 1 to {MAX-NUCLEUS-LENGTH} segments and no #."))
        {"nuclei" nuclei})
      {kind terms}))

(defn #^ (get Iterator Terms) expand-nucleus [#^ Terms terms #^ int max-length]
  "Yield each sequence of at most `max-length` segment tests that `terms` expand to."
  (match terms
    [] (yield #())
    [(Choice options) #* rest]
      (for [option options]
        (yield :from (expand-nucleus #(#* option #* rest) max-length)))
    [(Repeat inner) #* rest]
      (for [count (range (+ max-length 1))]
        (yield :from (expand-nucleus #(#* (* inner count) #* rest) max-length)))
    [(SegmentTest) :as test #* rest]
      (when max-length
        (for [suffix (expand-nucleus (tuple rest) (- max-length 1))]
          (yield #(test #* suffix))))
    _ (fail "a nucleus cannot contain a boundary.")))
