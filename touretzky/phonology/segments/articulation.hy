"Place of articulation: the primary place of a segment, and the places of a double articulation.

A segment that takes a place keeps its own secondary articulation.  j and ɥ are palatal, and w is
velar.  A nasal is unchanged before a pharyngeal.  A vowel's place is its height, backness and
rounding; a consonant that takes it becomes a fronted, plain or backed velar."

(import enum [Enum]
        functools [lru-cache]
        touretzky.common.bits [Bits mutate-bits overlay-patterns]
        touretzky.phonology.segments.features [PLACE-FEATURES get-value matches-pattern?
                                               parse-pattern select-features]
        touretzky.phonology.segments.segment [Segment])

(setv SECONDARY-MARKS (frozenset "ʲˠˤʷ")
      ;; Each articulator's features when it is inactive, in the order of writing a tied pair.
      INACTIVE-VALUES {"dorsal" "-dorsal 0high 0low 0front 0back"
                       "coronal" "-coronal 0anterior 0distributed"
                       "labial" "-labial -round -labiodental"}
      NO-PLACE (.join " " (.values INACTIVE-VALUES))
      VOWEL "+syllabic -consonantal"
      VELAR "+dorsal +high -low 0front 0back"
      FRONTED-VELAR "+dorsal +high -low +front -back"
      BACKED-VELAR "+dorsal +high -low -front +back"
      PALATAL (+ "+coronal -anterior +distributed " FRONTED-VELAR)
      PHARYNGEAL "-labial -coronal +low +back"
      ;; Secondary articulations that are part of a letter, as in ɫ or a declared kw: the values
      ;; that identify one, and the values that remove it.
      SECONDARY-VALUES [#("+labialized +dorsal" (get INACTIVE-VALUES "labial"))
                        #("+labialized +coronal" (get INACTIVE-VALUES "labial"))
                        #("+labialized" "-round")
                        #("+palatalized +labial" (get INACTIVE-VALUES "dorsal"))
                        #("+palatalized +coronal" (get INACTIVE-VALUES "dorsal"))
                        #("+palatalized +dorsal" VELAR)
                        #("+coronal +dorsal +back" (get INACTIVE-VALUES "dorsal"))
                        #("+coronal +anterior -distributed +dorsal +front"
                          (get INACTIVE-VALUES "dorsal"))])

(defclass PlaceMode [Enum]
  "How a place variable treats vowels and glides."
  (setv CONSONANTAL 1  ; A glide is palatal or velar, and a vowel has no place.
        DORSAL 2       ; As CONSONANTAL, but a vowel is a fronted, plain or backed velar.
        VOCALIC 3))    ; Vowels and glides keep their height, backness and rounding.

(defn [(lru-cache 4096)] #^ Bits find-primary-place [#^ Segment segment #^ PlaceMode mode]
  "Return the pattern over `PLACE-FEATURES` for `segment`, without any secondary articulation."
  (let [bits (. (.replace-diacritics segment (- segment.marks SECONDARY-MARKS)) bits)
        front? (matches-pattern? bits (parse-pattern "+front"))]
    (cond
      (not (matches-pattern? bits (parse-pattern "-consonantal +dorsal")))
        (select-features PLACE-FEATURES (remove-secondary-articulation bits))
      (= mode PlaceMode.VOCALIC) (select-features PLACE-FEATURES bits)
      (not (matches-pattern? bits (parse-pattern VOWEL))) (make-place (if front? PALATAL VELAR))
      (= mode PlaceMode.CONSONANTAL) (make-place "")
      front? (make-place FRONTED-VELAR)
      True (make-place (if (matches-pattern? bits (parse-pattern "+back"))
                           BACKED-VELAR
                           VELAR)))))

(defn #^ Bits remove-secondary-articulation [#^ Bits bits]
  "Return `bits` without the secondary articulations in `SECONDARY-VALUES`."
  (for [[condition values] SECONDARY-VALUES :if (matches-pattern? bits (parse-pattern condition))]
    (setv bits (mutate-bits bits (parse-pattern values)))
    (when (= values (get INACTIVE-VALUES "dorsal"))
      (break)))
  bits)

(defn #^ Segment make-placeless-nasal [#^ Segment nasal]
  "Return the archiphoneme N: `nasal` with no articulator, like h and ʔ."
  (._replace nasal :base "N" :base-bits (mutate-bits nasal.base-bits (parse-pattern NO-PLACE))))

(defn #^ Bits make-place [#^ str values]
  "Return the pattern over `PLACE-FEATURES` that has `values` and no other active articulator."
  (parse-pattern f"{NO-PLACE} {values}"))

(defn #^ (get list str) list-articulators [#^ Bits bits]
  "Return the articulators that are active in `bits`, which is a segment's bits or a pattern."
  (lfor articulator INACTIVE-VALUES :if (> (get-value bits articulator) 0) articulator))

(defn #^ Bits select-articulator [#^ Bits pattern #^ str articulator]
  "Return `pattern` with every articulator but `articulator` inactive."
  (let [inactive-values (gfor [name values] (.items INACTIVE-VALUES)
                              :if (!= name articulator)
                              values)]
    (overlay-patterns pattern (parse-pattern (.join " " inactive-values)))))

(defn #^ bool double-articulation? [#^ Segment first #^ Segment second]
  "Return whether `first` and `second` are consonants that use different articulators."
  (let [[first-articulators second-articulators]
          (gfor x [first second] (set (list-articulators x.base-bits)))]
    (and (all (gfor x [first second] (matches-pattern? x.base-bits (parse-pattern "+consonantal"))))
         (bool (and first-articulators second-articulators))
         (.isdisjoint first-articulators second-articulators))))

(defn #^ Bits merge-places [#^ Bits first #^ Bits second]
  "Return the bits `first` with the active articulators of the bits `second` added."
  (let [articulators (list-articulators second)
        features (lfor name articulators
                       literal (.split (get INACTIVE-VALUES name))
                       (cut literal 1 None))
        coronal-features (if (in "coronal" articulators) ["strident"] [])]
    (mutate-bits first (select-features (+ features coronal-features) second))))
