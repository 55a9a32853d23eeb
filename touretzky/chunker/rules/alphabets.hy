"A chunker's symbols, which are binary feature vectors, and conversion to and from text."

(import re
        collections.abc [Iterable Mapping Sequence]
        dataclasses [dataclass field]
        itertools [compress product]
        string [ascii-uppercase]
        unicodedata [normalize]
        touretzky.common.bits [Bits]
        touretzky.common.errors [TouretzkyError describe-characters fail]
        touretzky.syntax.tokens [format-form]
        touretzky.phonology.segments.diacritics [normalize-ipa]
        touretzky.phonology.segments.features [FEATURES])

(setv MAX-SYMBOLS 500
      Segment Bits
      String (get tuple #(Segment ...))
      SymbolNumbers (get tuple #(int ...)))  ; a string as 1-based indices into its alphabet

(defclass [(dataclass :unsafe-hash True)] Alphabet []
  "A set of symbols: their `names`, and their feature vectors, `segments`."
  (#^ (get tuple #(str ...)) names)
  (#^ String segments)
  (setv #^ bool phonemes False  ; whether `names` are IPA, and so case-sensitive
        #^ (get tuple #(str ...)) features (field :default #() :compare False))  ; optional names

  (defn #^ None __post-init__ [self]
    (setv self.null (* #(0) (len (get self.segments 0)))
          self.segments-by-number [self.null #* self.segments]
          self.numbers-by-segment (dfor [number segment] (enumerate self.segments-by-number)
                                        segment number)
          self.names-by-segment (dict (zip self.segments-by-number ["_" #* self.names]
                                           :strict True))
          self.normalize-name (if self.phonemes normalize-ipa str.upper)
          self.segments-by-name (dict (zip (map self.normalize-name self.names) self.segments
                                           :strict True))
          ;; Match the longest name, or else any character.
          alternatives (.join "|" (map re.escape
                                       (sorted self.segments-by-name :key len :reverse True)))
          self.symbol-regex (re.compile f"(?:{alternatives}|\\S)[\u0300-\u036f]*")))

  (defn #^ String parse-string [self #^ (get Iterable object) string]
    "Parse `string`, which is text or a list of symbol names, into segments."
    (when (not (isinstance string Iterable))
      (fail f"{(hy.repr string)} is not a string of symbols, like '(a c d) or \"acd\"."))
    (try
      (tuple (map self.segments-by-name.__getitem__
                  (if (isinstance string str)
                      (.findall self.symbol-regex (self.normalize-name string))
                      (gfor form string (self.normalize-name (format-form form))))))
      (except [error KeyError]
        (raise (TouretzkyError (+ (describe-characters (normalize "NFC" (get error.args 0)))
                                  f" is not a symbol. The alphabet is {(.join " " self.names)}."))
               :from None))))

  (defn #^ str format-segments [self #^ (get Iterable Segment) segments #^ str [separator ""]]
    "Join the names of `segments` with `separator`, with _ for null and ? for an unknown segment."
    (.join separator (lfor segment segments (.get self.names-by-segment segment "?"))))

  (defn #^ (get list str) list-feature-names [self]
    "Return the name of each feature, which defaults to the first six symbols that have it."
    (or (list self.features)
        (lfor bits (zip #* self.segments :strict True)
              :setv symbol-names (list (compress self.names bits))
              (+ (.join "" (cut symbol-names 6)) (* "…" (> (len symbol-names) 6))))))

  (defn #^ SymbolNumbers encode-segments [self #^ (get Iterable Segment) segments]
    "Return the symbol numbers of the non-null `segments`, with -1 for an unknown segment."
    (tuple (lfor segment segments :if (any segment) (.get self.numbers-by-segment segment -1)))))

(defn #^ Alphabet make-letter-alphabet [#^ (get Sequence int) group-sizes]
  "Return the symbols A, B, C and so on, each with a one-hot code for each of `group-sizes`."
  (let [segments (tuple (gfor indices (product #* (map range group-sizes))
                              (tuple (gfor [size hot-index] (zip group-sizes indices :strict True)
                                           index (range size)
                                           (int (= index hot-index))))))
        names (gfor index (range (len segments))
                    :setv [quotient remainder] (divmod index 26)
                    (+ (get ascii-uppercase remainder) (if quotient (str (+ quotient 1)) "")))]
    (Alphabet (tuple names) segments)))

;; "One group of two features and one of three", mutually exclusive within a group.
(setv LETTERS (make-letter-alphabet [2 3]))

(defn #^ Alphabet make-phoneme-alphabet [#^ (get Mapping #(str Bits)) phonemes]
  "Return an alphabet of `phonemes`, a mapping from names to phonetic feature bits.

  The first bit is always set, to distinguish a phoneme from null.  Each other bit is set for the
  less frequent value of a feature.  Duplicate and all-zero columns are omitted."
  (when (> (len phonemes) MAX-SYMBOLS)
    (fail f"An alphabet has at most {MAX-SYMBOLS} symbols; got {(len phonemes)}."))
  (let [column-names {(* #(1) (len phonemes)) "segment"}
        bit-names (gfor feature FEATURES sign "+-" (+ sign feature))]
    (for [[name bits] (zip bit-names (zip #* (.values phonemes) :strict True) :strict True)
          :setv column (min bits (tuple (gfor bit bits (- 1 bit))) :key (fn [x] #((sum x) x)))
          :if (any column)]
      ;; Prefer a name such as -voice to one such as ¬+voice.
      (setv (get column-names column) (min (.get column-names column "¬¬")
                                           (if (= column bits) name f"¬{name}")
                                           :key (fn [x] (.count x "¬")))))
    (Alphabet (tuple phonemes) (tuple (zip #* column-names :strict True)) True
              (tuple (.values column-names)))))
