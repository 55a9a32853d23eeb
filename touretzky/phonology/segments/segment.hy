"Segments: a base letter from the segment table, and its diacritics (marks).

The values in segments.csv are those of Hayes (2009), Introductory Phonology, tables 4.7 to 4.9,
with the rest of the IPA chart added."

(import functools [cache lru-cache reduce]
        collections.abc [Iterable]
        pathlib [Path]
        typing [NamedTuple]
        unicodedata [normalize]
        zlib [crc32]
        touretzky.common.bits [Bits mutate-bits]
        touretzky.phonology.segments.chart-files [read-chart-file]
        touretzky.phonology.segments.diacritics [ACCENTS DIACRITICS FEATURELESS-CONTEXTS Marks
                                                 insert-mark normalize-ipa order-marks remove-mark
                                                 tag-prefix]
        touretzky.phonology.segments.features [CHECKSUM-FEATURES EMPTY-PATTERN FEATURES get-value
                                               make-pattern matches-pattern? parse-pattern])

;; Custom features, each with the patterns of the segments that are + for it.
(setv FeatureDefinitions (get tuple #((get tuple #(str (get tuple #(Bits ...)))) ...))
      ALL-MINUS (mutate-bits EMPTY-PATTERN (make-pattern (gfor feature FEATURES #(feature -1)))))

(defclass Segment [NamedTuple]
  "A `base` letter with features `base-bits`, and its diacritics `marks`.  `spelling` is the input
  spelling if that is not canonical, and `definitions` are the language's custom features."
  (#^ str base)
  (#^ Bits base-bits)
  (setv #^ Marks marks (frozenset)
        #^ str spelling ""
        #^ FeatureDefinitions definitions #())

  (defn [property] #^ Bits bits [self]
    (if (or self.marks self.definitions)
        (compute-segment-bits self.base-bits self.marks self.definitions)
        self.base-bits))

  (defn #^ "Segment" add-diacritics [self #^ (get Iterable str) marks]
    (.replace-diacritics self (| self.marks (frozenset marks))))

  (defn [property] #^ "Segment" unstressed [self]
    "This segment without stress or tone marks."
    (.replace-diacritics self (- self.marks ACCENTS)))

  (defn #^ "Segment" replace-diacritics [self #^ Marks marks]
    "Return this letter with exactly `marks`, preserving the spelling of those that it has."
    (let [canonical (Segment self.base self.base-bits marks "" self.definitions)]
      (if self.spelling
          (.respell canonical (reduce insert-mark (get (order-marks (- marks self.marks)) 1)
                                      (reduce remove-mark (- self.marks marks) self.spelling)))
          canonical)))

  (defn #^ "Segment" respell [self #^ str text]
    "Return this segment with the spelling `text`."
    (let [canonical (._replace self :spelling "")]
      (if (= (normalize-ipa text) (normalize-ipa (str canonical)))
          canonical
          (._replace self :spelling (normalize-ipa text)))))

  (defn #^ bool featureless-mark? [self #^ str mark]
    "Return whether `mark` is featureless on this segment."
    (and (in mark FEATURELESS-CONTEXTS)
         (matches-pattern? (. (.replace-diacritics self (- self.marks #{mark})) bits)
                           (parse-pattern (get FEATURELESS-CONTEXTS mark)))))

  (defn [property] #^ bool syllabic [self]
    (> (get-value self.bits "syllabic") 0))

  (defn #^ str __str__ [self]
    (normalize "NFC" (or self.spelling (.join self.base (order-marks self.marks))))))

(defn [(lru-cache 32,768)] #^ Bits compute-segment-bits
  [#^ Bits base-bits #^ Marks marks #^ FeatureDefinitions definitions]
  "Return `base-bits` with the values of `marks`, later ones overriding, then of `definitions`."
  (let [mutations (gfor mark [(tag-prefix "ʰ") #* DIACRITICS]
                        :if (in mark marks)
                        (get-mark-pattern mark))
        bits (reduce mutate-bits mutations
                     (encode-featureless-marks base-bits (- marks (.keys DIACRITICS))))]
    (for [[feature patterns] definitions
          :setv member? (any (gfor pattern patterns (matches-pattern? bits pattern)))]
      (setv bits (mutate-bits bits (make-pattern [#(feature (if member? 1 -1))]))))
    bits))

(defn #^ Bits encode-featureless-marks [#^ Bits bits #^ Marks marks]
  "Return `bits` with a checksum of the featureless `marks` in `CHECKSUM-FEATURES`."
  (let [checksum (crc32 (.encode (.join " " (sorted marks)) "utf-8" "surrogatepass"))]
    (if marks
        (mutate-bits bits (make-pattern (gfor [index feature] (enumerate CHECKSUM-FEATURES)
                                              :if (& checksum (<< 1 index))
                                              #(feature (- (get-value bits feature))))))
        bits)))

(defn #^ Bits get-mark-pattern [#^ str mark]
  "Return the pattern of the feature values that `mark` sets."
  (parse-pattern (.get DIACRITICS (if (= mark (tag-prefix "ʰ")) "ʰ" mark) "")))

(defn [cache] #^ (get tuple #(Segment ...)) load-ipa-segments [#^ str [file-name "segments.csv"]]
  "Return the segments of the table `file-name`.  A feature that has no column has the value -."
  (let [[features rows] (read-chart-file (.with-name (Path __file__) file-name))]
    (tuple (gfor [name values] (.items rows)
                 :setv pattern (make-pattern (zip features values :strict True))
                 (Segment name (mutate-bits ALL-MINUS pattern))))))
