"Parse a rule's tokens into elements: the `element` production in syntax/rule_parser.hy."

(import re
        collections.abc [Iterable]
        difflib [get-close-matches]
        touretzky.common.errors [fail]
        touretzky.syntax.tokens [NULLS SIGNED-FEATURE Element Group make-sequence make-set
                                 split-at-commas]
        touretzky.phonology.grammar.ambiguity
          [check-final-period check-indexes check-null-lookalikes check-parallel-lists
           check-unspaced-sequence fail-ambiguous fail-unseparated]
        touretzky.phonology.grammar.attachment [attach-matrix merge-matrices]
        touretzky.phonology.grammar.element-lexer [BOUNDARIES STRESS-PREFIXES SUFFIX-PATTERN
                                                   ElementLexer Elements]
        touretzky.phonology.grammar.elements [Classes bare-feature? describe-unknown-segment
                                              read-test]
        touretzky.phonology.grammar.stress [get-bundle-value]
        touretzky.phonology.grammar.ties [expand-target-pairs pair-untied]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.diacritics [SUBSCRIPTS TIES]
        touretzky.phonology.segments.feature-names [find-features-and-classes short-name?]
        touretzky.phonology.segments.natural-classes [PLACE-NAMES])

(setv MAX-REPEATED-LENGTH 500)

(defclass ElementParser [ElementLexer]
  "The parser for a language with the segments of `chart` and these `classes`.

  With `change?` it parses the right side of the arrow, where nothing is matched."

  (defn #^ None __init__ [self #^ Chart chart #^ Classes classes #^ bool [change? False]]
    (.__init__ (super) chart classes)
    (setv self.change? change?))

  (defn #^ (get list Elements) parse-sides [self #^ (get list Elements) sides #^ bool plain-text?]
    "Parse `sides`, the tokens of a rule's target, change, left and right, into elements."
    (let [[target change left right] sides
          ;; Beside the arrow, a 0 is ∅ even after brackets.
          [target change] (gfor side [target change] (lfor x side (if (in x NULLS) "∅" x)))]
      (check-indexes (+ target change) (+ left right) self.classes)
      (check-final-period right)
      (when plain-text?
        (check-parallel-lists target change self.chart))
      (let [[old before after] (map self.parse-sequence [target left right])
            new (.parse-sequence (ElementParser self.chart self.classes True) change)]
        (match [old change]
          [[(Group "{}" members)] [(Group "[]" [(str)])]] :if (= (len members) (len new) 2)
            (when (not (re.search f"[{TIES}]" (str (get old 0))))
              (fail-unseparated (str (get change 0)) new)))
        (check-null-lookalikes [old new before after] self.chart self.classes plain-text?)
        [#* (expand-target-pairs old new) before after])))

  (defn #^ Elements parse-sequence [self #^ (get Iterable Element) tokens]
    "Parse `tokens` as a sequence of elements."
    (let [#^ Elements elements []]
      (for [token tokens
            element (if (isinstance token Group)
                        (.parse-group self token)
                        (.parse-token self (.strip-asterisk self token elements)))]
        (cond
          (and elements (isinstance element str) (re.fullmatch SUFFIX-PATTERN element)
               (or (not-in element NULLS) (isinstance (get elements -1) Group) (!= element token)))
            (.extend elements (apply-suffix (.pop elements) element))
          (and elements (isinstance token Group) token.attached
               (.attachable? self (get elements -1) element))
            (.extend elements (if self.change?
                                  [(merge-matrices (.pop elements) element)]
                                  (attach-matrix (.pop elements) token self.chart self.classes)))
          True (.append elements element)))
      (.apply-stress-prefixes self elements)))

  (defn #^ str strip-asterisk [self #^ str token #^ Elements preceding]
    "Return `token` without the asterisk of a reconstruction, which follows no element."
    (cond (not (.startswith token "*")) token
          (or (not preceding) (in (get preceding -1) ["#" "+"])) (cut token 1 None)
          (or (= token "*") (isinstance (get preceding -1) Group)) token
          True (fail-ambiguous f"{(get preceding -1)} {token}"
                               f"{(get preceding -1)}* {(cut token 1 None)} for a repetition"
                               "no asterisk for a reconstruction")))

  (defn #^ bool attachable? [self #^ Element element #^ Element matrix]
    "Return whether `matrix` has only features, and `element` is one segment that could have them."
    (and (isinstance matrix Group) (= matrix.kind "[]")
         (not (any (gfor x matrix.members (or (isinstance x Group) (.element-name? self x)))))
         (if (isinstance element Group)
             (in element.kind ["[]" "{}"])
             (not (or (in element [#* BOUNDARIES #* STRESS-PREFIXES #* NULLS "#"])
                      (and (re.search "[0₀]$" element) (not-in element self.classes)))))))

  (defn #^ Elements apply-stress-prefixes [self #^ Elements elements]
    "Return `elements` with each ˈ or ˌ merged into the vowel that follows it."
    (let [remaining (iter elements)]
      (lfor element remaining
            (if (in element STRESS-PREFIXES)
                (let [vowel (next remaining "C")]
                  (when (any (gfor bundle (. (read-test vowel self.chart self.classes) bundles)
                                   (< (get-bundle-value bundle "syllabic") 0)))
                    (fail f"{element} must go directly before a vowel, as in C {element}V."))
                  (merge-matrices vowel (get STRESS-PREFIXES element)))
                element))))

  ;;; Brackets

  (defn #^ Elements parse-group [self #^ Group group]
    (cond (= group.kind "[]") (.parse-brackets self group)
          (= group.kind "{}") [(.parse-set self group)]
          (= group.kind " ") (.parse-sequence self group.members)
          True [(Group group.kind (tuple (.parse-sequence self group.members)))]))

  (defn #^ Group parse-set [self #^ Group group]
    "Parse the alternatives of `group`.  A lone sequence, as in {ie}, may be a list."
    (match group.members
      [(str token)] :if (> (len (.split-token self token)) 1)
        (fail-unseparated (str group) (.split-token self token))
      [(Group " " members)] (fail-unseparated (str group) (list members)))
    (Group "{}" (tuple (gfor x group.members (make-sequence (.parse-sequence self [x]))))))

  (defn #^ Elements parse-brackets [self #^ Group group]
    "Parse square brackets: a feature matrix, a list with commas, or a phonetic transcription."
    (let [items (lfor x group.members :if (!= x ",") x)
          alternatives (split-at-commas (list group.members))]
      (cond
        (.matrix? self items)
          [(.check-matrix self (Group "[]" (tuple items)) (> (len alternatives) 1))]
        (> (len alternatives) 1) [(.parse-set self (make-set alternatives))]
        (any (gfor x items (or (isinstance x Group) (in x self.classes)))) [group]
        (> (len items) 1) (fail-unseparated (str group) items)
        (.element? self (str (get items 0))) [group]
        True (.parse-transcription self group))))

  (defn #^ bool matrix? [self #^ Elements items]
    "Return whether any of the bracketed `items` is a feature value or a variable."
    (let [text (.join " " (map str items))]
      (or (bool (or (.search SIGNED-FEATURE text) (re.search r"\?\w" text)))
          (any (gfor x items (and (isinstance x str)
                                  (bare-feature? x self.chart self.classes (> (len items) 1))))))))

  (defn #^ Group check-matrix [self #^ Group matrix #^ bool commas?]
    "Return `matrix`. Raise an error if it may have a misspelt variable, or be a list with
    `commas?`."
    (let [names (lfor x matrix.members :if (isinstance x str) x)
          places (& PLACE-NAMES (sfor x names name (find-features-and-classes x) name))]
      (when (setx variable-match (re.search r"[\[ ]-?([ab]) ([a-z]{2,})" (str matrix)))
        (fail-ambiguous (.strip (get variable-match 0) "[ ")
                        f"α{(get variable-match 2)} for a variable"
                        f"{(get variable-match 1)} +{(get variable-match 2)} for that segment"))
      (when (and commas? (> (len places) 1))
        (fail-ambiguous (str matrix) f"{{{(.join " " (gfor x names f"[{x}]"))}}} for any of them"
                        f"[{(.join " " (gfor x names f"+{x}"))}] for all at once")))
    matrix)

  (defn #^ Elements parse-transcription [self #^ Group group]
    "Parse `group`, one token of several segments in square brackets, such as [tʃ]."
    (let [token (str (get group.members 0))
          segments (.split-token self token)]
      (cond
        (not (and segments (all (gfor x segments (and (isinstance x str) (.read self.chart x))))))
          [group]  ; reading it as a matrix gives the error
        (short-name? token)
          (fail-ambiguous (str group) f"[+{token}] for the feature"
                          f"{(.join " " (map str segments))} for the segments")
        self.change? (.parse-token self token)
        ;; Other rule tools use [ie] for a set, so only an affricate is certainly a sequence.
        (and (= (len (setx paired (pair-untied segments self.chart))) 1)
             (not (any (gfor x segments (.vowel? self (str x))))))
          paired
        True (fail-unseparated (str group) segments))))

  ;;; Tokens

  (defn #^ Elements parse-token [self #^ str token]
    "Parse `token`, which is one element or several with no whitespace between them."
    (setv token (re.sub "^['’]" "ˈ" token))
    (when (not token)
      (return []))
    (let [#^ Elements elements (if (.element? self token) [token] (.split-token self token))
          class-names (lfor x self.classes :if (> (len x) 2) x)
          letters (.join "" (gfor x elements (if (and (isinstance x str) (not-in x class-names))
                                                 x
                                                 " ")))]
      (for [x elements :if (and (isinstance x str) (re.search "['’]$" x) (.vowel? self x))]
        (fail f"an apostrophe cannot follow a vowel, as in {x}. For stress, write ˈ{(cut x -1)}."))
      (when (!= elements [token])
        (when (or (not elements) (re.search "[a-z]{4}" letters)
                  (and (not (any (gfor x class-names (in x token))))
                       (get-close-matches token class-names)))
          (fail (describe-unknown-segment token self.chart self.classes)))
        (check-unspaced-sequence token
                                 (if (.startswith token "-") f"-{(cut letters 1 None)}" letters)
                                 elements))
      (if self.change? elements (pair-untied elements self.chart)))))

(defn #^ Elements apply-suffix [#^ Element element #^ str suffix]
  "Return the elements for `element` with `suffix`: a quantifier (₀, *, ₁) or an index."
  (let [members (match element (Group "?" inner) inner _ #(element))
        repetition (if (isinstance element str) f"{element}0" (Group "*" members))]
    (cond (in suffix SUBSCRIPTS) [(Group "[]" #(element f"?{(get SUBSCRIPTS suffix)}"))]
          (> (len (str element)) MAX-REPEATED-LENGTH)  ; nested ₁ would double it at each level
            (fail f"a repeated element has more than {MAX-REPEATED-LENGTH} characters.")
          (in suffix "1₁") [#* members repetition]
          True [repetition])))
