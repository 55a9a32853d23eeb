"Classification of a rule's tokens, and splitting of a token such as VC₀ into elements."

(import re
        collections.abc [Iterator]
        unicodedata [normalize]
        touretzky.syntax.tokens [NULLS Element]
        touretzky.phonology.grammar.attachment [DIACRITIC-FEATURES apply-diacritics]
        touretzky.phonology.grammar.elements [Classes valid-element?]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.diacritics [SUBSCRIPTS TIES diacritic? normalize-ipa]
        touretzky.phonology.segments.feature-names [find-features-and-classes])

(setv MAX-TOKEN-LENGTH 40
      SUFFIX-PATTERN f"[0₀1₁*{(.join "" SUBSCRIPTS)}]"
      BOUNDARIES {"+" "+" "-" "+" "=" "+" "." "$" "$" "$"}
      STRESS-PREFIXES {"ˈ" "+stress" "ˌ" "+secondary-stress"}
      Elements (get list Element))

(defclass ElementLexer []
  "The lexer for a language with the segments of `chart` and the given `classes`."

  (defn #^ None __init__ [self #^ Chart chart #^ Classes classes]
    (setv [self.chart self.classes] [chart classes]))

  (defn #^ bool element? [self #^ str token]
    "Return whether `token` is exactly one element."
    (or (in token NULLS) (valid-element? token self.chart self.classes)))

  (defn #^ bool vowel? [self #^ str token]
    (bool (and (setx segment (.read self.chart token)) segment.syllabic)))

  (defn #^ bool element-name? [self #^ str token]
    "Return whether `token` is a class or a segment."
    (or (in token self.classes) (and (bool (.read self.chart token)) (not-in token "βγ"))))

  (defn #^ Elements split-token [self #^ str token]
    "Split `token` into the longest elements, from the left.  Return [] if that is impossible."
    (let [remaining (if (<= (len token) MAX-TOKEN-LENGTH) (normalize "NFD" token) "")
          #^ Elements elements []]
      (while remaining
        (let [[length element] (next (.match-prefixes self remaining) #(0 ""))]
          (when (not length)
            (return []))
          (.append elements element)
          (setv remaining (cut remaining length None))))
      elements))

  (defn #^ (get Iterator (get tuple #(int Element))) match-prefixes [self #^ str text]
    "Yield the length and element of each prefix of `text` that is an element, longest first."
    (for [length (range (len text) 0 -1)
          :setv [prefix remaining] [(normalize "NFC" (cut text length)) (cut text length None)]
          :if (not (or (and remaining (diacritic? (get remaining 0))
                            (not-in (get prefix -1) BOUNDARIES))
                       (in (get prefix -1) TIES)))
          :setv name (.rstrip (.rstrip (normalize-ipa prefix) (.join "" DIACRITIC-FEATURES))
                              (.join "" SUBSCRIPTS))]
      (cond (in prefix BOUNDARIES) (yield #(length (get BOUNDARIES prefix)))
            (or (in prefix STRESS-PREFIXES) (re.fullmatch SUFFIX-PATTERN prefix)
                (and (.element? self prefix) (not (re.fullmatch r"\?\w\w+|.+[0₀]" prefix))))
              (yield #(length prefix))
            (in name self.classes)
              (yield #(length (apply-diacritics name (cut (normalize-ipa prefix) (len name) None)
                                                self.chart self.classes))))))

  ;;; A rule's first token, which may be its name

  (defn #^ bool target? [self #^ str token]
    "Return whether `token` can only start a target: it is one element, or has only classes."
    (and (not (.endswith token ":"))
         (or (.element? self token) (bool (re.match "[*ˈˌ]" token))
             (and (not (re.search "[a-z]" token)) (bool (.split-token self token))))))

  (defn #^ bool possible-target? [self #^ str token]
    "Return whether `token` could start a target: a long vowel such as a:, or a short sequence."
    (let [stem (.removesuffix token ":")]
      (if (!= stem token)
          (or (= stem "V") (.vowel? self stem))
          (or (.element? self token)
              (and (not (re.search "[a-z]{2}.|.[a-z]{2}" token))
                   (all (gfor x token (or (diacritic? x) (in x BOUNDARIES) (.element? self x))))
                   (not (re.search r"\w\.$" token)))))))

  (defn #^ (| str None) find-modifier [self #^ str name #^ str rule-text]
    "Return the feature that `name` may add to the class after it, as in long V, if there is one.

    A feature that the rule of `rule-text` sets is the rule's name, as in stress V -> [+stress]."
    (match (find-features-and-classes name)
      [feature] :if (and (> (len name) 2) (in (get (.split rule-text) 0) self.classes)
                         (not-in f"+{(.lower (cut name 3))}" rule-text))
        feature
      _ None)))
