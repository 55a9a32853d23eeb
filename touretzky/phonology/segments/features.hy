"Phonetic features, and patterns over them in the first paper's change code.

A feature has two bits, one for + and one for -; with neither it is unspecified.  A pattern is
tri-state over those bits, so it serves both as a mutation and as a rule unit's weights."

(import collections.abc [Iterable]
        functools [lru-cache]
        touretzky.common.bits [Bits]
        touretzky.phonology.segments.diacritics [TONES])

;; Hayes's features, with one for a second degree of stress.
(setv PHONETIC-FEATURES (tuple (.split "syllabic stress secondary-stress long consonantal sonorant
                               continuant delayed-release approximant tap trill nasal voice
                               spread-glottis constricted-glottis labial round labiodental coronal
                               anterior distributed strident lateral dorsal high low front back
                               tense"))
      RARE-FEATURES #("click" "implosive" "rhotic" "unreleased")
      ;; Non-distinctive features that record the presence of a diacritic, each with the values
      ;; that imply it in a declared segment.
      DIACRITIC-FEATURES {"aspirated" "+spread-glottis +consonantal"
                          "glottalized" "+constricted-glottis +consonantal -implosive"
                          "labialized" "+round +consonantal"
                          "palatalized" ""}
      ;; Slots for the features that a language defines.
      CUSTOM-FEATURES (tuple (gfor number (range 12) f"own-{number}"))
      ACCENT-FEATURES #("stress" "secondary-stress" #* (.values TONES))
      ;; Rules cannot name the remaining features: edge, which only # has; variant, for a letter
      ;; such as ɜ that equals another in all other features; and a checksum of featureless marks.
      CHECKSUM-FEATURES (tuple (gfor number (range 20) f"rider-{number}"))
      FEATURES #("edge" #* PHONETIC-FEATURES #* RARE-FEATURES #* DIACRITIC-FEATURES
                 #* CUSTOM-FEATURES #* (.values TONES) "variant" #* CHECKSUM-FEATURES)
      ;; The index of each feature's + bit.
      FEATURE-INDEXES (dfor [index feature] (enumerate FEATURES) feature (* 2 index))
      DISTINCTIVE-FEATURES (tuple (gfor x FEATURES :if (not-in x DIACRITIC-FEATURES) x))
      PLACE-FEATURES (tuple (.split "labial round labiodental coronal anterior distributed
                            dorsal high low front back"))
      SIGNS {"+" 1 "-" -1 "−" -1 "–" -1 "0" 0})

(defn #^ Bits make-pattern [#^ (get Iterable (get tuple #(str int))) values]
  "Return the pattern for `values`, pairs of a feature and 1, -1, or 0 for unspecified."
  (let [bits (* [0] 2 (len FEATURES))]
    (for [[feature value] values]
      (let [index (get FEATURE-INDEXES feature)]
        (setv (cut bits index (+ index 2)) [(if (> value 0) 1 -1) (if (< value 0) 1 -1)])))
    (tuple bits)))

(defn [(lru-cache 1024)] #^ Bits parse-pattern [#^ str text]
  "Return the pattern for `text`, such as \"+voice -sonorant\"."
  (make-pattern (gfor literal (.split text)
                      #((cut literal 1 None) (get SIGNS (get literal 0))))))

(defn #^ int get-value [#^ Bits bits #^ str feature]
  "Return 1, -1 or 0 if `feature` is +, - or unspecified in `bits`."
  (let [index (get FEATURE-INDEXES feature)]
    (- (> (get bits index) 0) (> (get bits (+ index 1)) 0))))

(defn #^ Bits select-features [#^ (get Iterable str) features #^ Bits bits]
  "Return the pattern that has the values of `features` in `bits`."
  (make-pattern (gfor feature features #(feature (get-value bits feature)))))

(defn #^ (get list str) list-differences [#^ Bits first #^ Bits second]
  "Return the distinctive features whose values differ between the bits `first` and `second`."
  (lfor feature DISTINCTIVE-FEATURES
        :if (!= (get-value first feature) (get-value second feature))
        feature))

(defn [(lru-cache 4096)] #^ (get list str) list-specified-features [#^ Bits bits]
  "Return the features that the pattern `bits` constrains."
  (lfor [feature plus-bit] (zip FEATURES (cut bits None None 2) :strict True) :if plus-bit feature))

(defn #^ str describe-pattern [#^ Bits bits
                               #^ (| (get dict #(str str)) None) [custom-features None]]
  "Return the pattern `bits` as a feature matrix, using the names in `custom-features`."
  (let [names (dfor [name feature] (.items (or custom-features {})) feature name)
        literals (gfor feature (list-specified-features bits)
                       (+ (get "0+-" (get-value bits feature)) (.get names feature feature)))]
    f"[{(.join " " literals)}]"))

(defn #^ bool matches-pattern? [#^ Bits bits #^ Bits pattern]
  "Return whether the segment `bits` have every value in `pattern`."
  (all (gfor [index bit] (list-required-bits pattern) (= (get bits index) bit))))

(defn [(lru-cache 4096)] #^ (get list (get tuple #(int bool))) list-required-bits [#^ Bits pattern]
  "Return the index and the required state of each bit that `pattern` constrains."
  (lfor [index weight] (enumerate pattern) :if weight #(index (> weight 0))))

(defn #^ (get list str) list-conflicts [#^ Bits first #^ Bits second]
  "Return the features to which the patterns `first` and `second` give different values."
  (list (dict.fromkeys (gfor [index [x y]] (enumerate (zip first second :strict True))
                             :if (< (* x y) 0)
                             (get FEATURES (// index 2))))))

(setv EMPTY-PATTERN (make-pattern []))
