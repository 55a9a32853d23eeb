"Diacritics (marks), and the normalization of input spellings.

A mark that is not in `DIACRITICS` is featureless: it sets no feature, but distinguishes its segment
from the bare letter.  A prefixed mark, as in ᵐb, and a tied second letter are treated likewise."

(import functools [cache]
        unicodedata [category normalize])

(setv TONES {"\u0302" "falling" "\u030c" "rising" "\u0304" "mid"
             "\u030b" "extra-high" "\u030f" "extra-low"
             #** (dfor code (range 0x1dc4 0x1dca) (chr code) f"contour-{(- code 0x1dc3)}")}
      ;; In the order in which they are written.
      DIACRITICS {"\u032a" "+anterior +distributed"                ; dental
                  "\u0320" "-anterior +distributed"                ; retracted
                  "\u0329" "+syllabic"
                  "\u032f" "-syllabic"
                  "\u0325" "-voice"
                  "\u032c" "+voice"
                  "\u0324" "+spread-glottis +voice"                ; breathy
                  "\u0330" "+constricted-glottis +voice"           ; creaky
                  "\u0303" "+nasal"
                  #** (dfor [mark tone] (.items TONES) mark f"+{tone}")
                  "\u0301" "+stress"
                  "\u0300" "+secondary-stress"
                  "\u031a" "+unreleased"
                  "˞" "+rhotic"
                  "ʲ" "+palatalized +dorsal +high -low +front -back"
                  "ˠ" "+dorsal +high -low -front +back"
                  "ˤ" "+dorsal -high +low -front +back"
                  "ʷ" "+labialized +labial +round"
                  "ʰ" "+aspirated +spread-glottis"
                  "ʼ" "+glottalized +constricted-glottis"
                  "ː" "+long"}
      MARK-ORDER (.join "" [#* DIACRITICS "ˑ"])
      STRESS-MARKS {"ˈ" "\u0301" "ˌ" "\u0300"}
      ACCENTS (frozenset [#* (.values STRESS-MARKS) #* TONES])
      ;; The segments on which a mark is featureless: ś is not stressed, and eʲ is not high.
      FEATURELESS-CONTEXTS {#** (dict.fromkeys ACCENTS "-syllabic")
                            #** (dict.fromkeys "\u032a\u0320" "+syllabic -consonantal")
                            "\u0303" "+nasal"
                            #** (dict.fromkeys "ʲˠˤʷʰʼ" "+syllabic -consonantal")}
      ;; Featureless marks, each with the feature values that remove it.
      MARK-REMOVING-VALUES {"ˑ" ["+long" "-long"] "\u0306" ["+long"] "\u0303\u034f" ["-nasal"]}
      ;; These occur between segments, and are invisible to rules.
      TONE-LETTERS "˥˦˧˨˩꜒꜓꜔꜕꜖ꜛꜜ↑↓↗↘0123456789⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
      SUBSCRIPTS {"ᵢ" "i" "ⱼ" "j" "ₖ" "k" "ₓ" "x"}
      TIE "\u0361"
      TIES "\u0361\u035c"
      ;; These delimit a segment within a word: ts needs a joiner, and ᵐb an opener.
      JOINER "\u034f"
      PREFIX-MARKER "\ufdd0"
      ;; Keyboard substitutes are replaced in the output; variants of a mark are preserved.
      KEYBOARD-SPELLINGS {"g" "ɡ" ":" "ː" "?" "ʔ" "'" "ʼ" "’" "ʼ" "\u035c" TIE
                          JOINER "" PREFIX-MARKER ""
                          "ʧ" "t͡ʃ" "ʤ" "d͡ʒ" "ʦ" "t͡s" "ʣ" "d͡z" "ʨ" "t͡ɕ" "ʥ" "d͡ʑ"}
      MARK-VARIANTS {"ʱ" "ʰ" "\u030a" "\u0325" "\u030d" "\u0329" "\u0311" "\u032f" "ˁ" "ˤ"}
      [KEYBOARD-TRANSLATION VARIANT-TRANSLATION]
        (map str.maketrans [KEYBOARD-SPELLINGS MARK-VARIANTS])
      Marks (get frozenset str))

(defn #^ str tag-featureless [#^ str mark]
  "Return the key that denotes a featureless use of `mark`."
  (+ mark JOINER))

(defn #^ str tag-prefix [#^ str mark]
  "Return the key that denotes `mark` before its letter."
  (+ PREFIX-MARKER mark))

(defn [cache] #^ bool diacritic? [#^ str character]
  "Return whether `character` modifies a letter."
  (and (not (or (in character STRESS-MARKS) (in character TONE-LETTERS) (in character SUBSCRIPTS)))
       (or (in (category character) ["Mn" "Me" "Lm"]) (in character ":'’˞˔˕˖˗˭"))))

(defn #^ str normalize-ipa [#^ str text]
  "Return `text` in NFD, with `KEYBOARD-SPELLINGS` replaced."
  (.translate (normalize "NFD" text) KEYBOARD-TRANSLATION))

(defn #^ (get tuple #(str Marks)) split-diacritics [#^ str text]
  "Return the letters of `text`, with any ties, and its marks.  A repeated mark is featureless."
  (let [letters ""
        #^ (get set str) marks (set)]
    (for [character (.translate (normalize-ipa text) VARIANT-TRANSLATION)]
      (cond (or (= character TIE) (not (diacritic? character))) (+= letters character)
            (not letters) (.add marks (tag-prefix character))
            True (.add marks (if (in character marks) (tag-featureless character) character))))
    ;; A language may declare a mark as a letter, such as ʻ.
    (if letters #(letters (frozenset marks)) #((normalize-ipa text) (frozenset)))))

(defn [cache] #^ (get tuple #(str str)) order-marks [#^ Marks marks]
  "Return the prefix and the suffix that spell `marks` in canonical order."
  (let [suffixes (sorted (gfor x marks
                               :if (not (.startswith x PREFIX-MARKER)) (.removesuffix x JOINER))
                         :key (fn [x] #((!= (get x 0) TIE) (!= (category (get x 0)) "Mn")
                                        (.find MARK-ORDER x) x)))]
    #((.join "" (sorted (gfor x marks :if (.startswith x PREFIX-MARKER) (cut x 1 None))))
      (.join "" suffixes))))

(defn #^ str remove-mark [#^ str spelling #^ str mark]
  "Return `spelling` without `mark` or any variant of it."
  (if (.startswith mark PREFIX-MARKER)
      (.replace spelling (cut mark 1 None) "" 1)
      (+ (get spelling 0)
         (.join "" (gfor x (cut spelling 1 None)
                         :if (!= (.get MARK-VARIANTS x x) (.removesuffix mark JOINER))
                         x)))))

(defn #^ str insert-mark [#^ str spelling #^ str mark]
  "Return `spelling` with `mark` inserted before the marks that follow it in `MARK-ORDER`."
  (let [later-marks (get (.partition MARK-ORDER mark) 2)
        index (max 1 (len (.rstrip (.translate spelling VARIANT-TRANSLATION) later-marks)))]
    (+ (cut spelling index) mark (cut spelling index None))))
