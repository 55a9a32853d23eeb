"Parse and expand rewrite rules over an alphabet of letters, such as the paper's A to F."

(import collections.abc [Iterator]
        dataclasses [replace]
        math [prod]
        typing [Any NamedTuple]
        hy.models [Expression]
        touretzky.common.errors [TouretzkyError attach-source-form fail suggest-name]
        touretzky.syntax.rule-parser [Rule check-names parse-rules]
        touretzky.syntax.tokens [Element Group fail-rule format-form sequence?]
        touretzky.chunker.rules.alphabets [LETTERS MAX-SYMBOLS Alphabet make-letter-alphabet]
        touretzky.chunker.rules.rewrites [CANDIDATE-STEPS ExpansionBudget ParsedRuleSet Rewrite
                                          check-width generate-bindings generate-rewrites])

(defclass LetterTokenParser [NamedTuple]
  "The `TokenParser` for an `alphabet` of letters, in which each token is a single symbol."
  (#^ Alphabet alphabet)

  (defn #^ bool target? [self #^ str name]
    (or (in (.upper name) self.alphabet.names) (variable? name) (= name "#")))

  (defn #^ bool possible-target? [self #^ str token]
    False)

  (defn #^ None find-modifier [self #^ str name #^ str rule-text]
    None)

  (defn #^ (get list (get list Element)) parse-sides
    [self #^ (get list (get list Element)) sides #^ bool handout?]
    sides))

(defn #^ ParsedRuleSet parse-letter-rules
  [#^ list declarations #^ list rule-forms #^ ExpansionBudget budget]
  "Parse `rule-forms` over the :groups in `declarations`, or by default over the paper's symbols."
  (let [size-lists (lfor form declarations
                         (with [(attach-source-form form)]
                           (parse-group-sizes form (len declarations))))
        alphabet (if size-lists (make-letter-alphabet #* size-lists) LETTERS)
        rules (list (map uppercase-rule (parse-rules rule-forms "R" (LetterTokenParser alphabet))))]
    (check-names rules rule-forms)
    #((tuple (gfor sizes size-lists f"(:groups {(.join " " (map str sizes))})"))
      alphabet
      (lfor rule rules #(rule (expand-letter-rule rule alphabet budget))))))

(defn #^ (get list int) parse-group-sizes [#^ Expression form #^ int declaration-count]
  "Return the sizes in `form`, such as (:groups 3 4).  `declaration-count` must be 1."
  (let [keyword (. form [0] name)
        sizes (lfor x (cut form 1 None) (.rstrip (format-form x) ","))]
    (cond
      (!= keyword "groups")
        (fail f":{keyword} is not :groups or :alphabet."
              (or (suggest-name keyword ["groups" "alphabet"])
                  " A class or a segment needs an :alphabet of phonemes."))
      (> declaration-count 1)
        (fail f":groups must be the only declaration; got {declaration-count} declarations.")
      (not (and sizes (all (gfor size sizes (and (.isdecimal size) (> (int size) 1))))))
        (fail ":groups takes feature counts of at least 2, as in (:groups 3 4).")
      (> (prod (map int sizes)) MAX-SYMBOLS)
        (fail f"These :groups make more than {MAX-SYMBOLS} symbols."))
    (list (map int sizes))))

(defn #^ Rule uppercase-rule [#^ Rule rule]
  (defn #^ Any uppercase-element [#^ object element]
    (cond (isinstance element str) (.upper element)
          (isinstance element Group) (Group element.kind (uppercase-element element.members))
          (isinstance element tuple) (tuple (map uppercase-element element))))
  (replace rule #** (dfor field-name ["name" "target" "change" "left" "right"]
                          field-name (uppercase-element (getattr rule field-name)))))

(defn #^ (get Iterator Rewrite) expand-letter-rule
  [#^ Rule rule #^ Alphabet alphabet #^ ExpansionBudget budget]
  "Yield the variable-free rewrites of `rule` over `alphabet`."
  (let [elements [rule.target rule.change #* rule.left #* rule.right]
        variables (sorted (sfor x elements :if (variable? x) (str x)))]
    (when (or (sequence? rule.target) (sequence? rule.change))
      (fail-rule rule.name
                 "a network's rule changes one symbol. Put the others in its environment."))
    (check-width rule.name (+ (len rule.left) (bool rule.target) (len rule.right)))
    (when (and (variable? rule.change) (= (.count elements rule.change) 1))
      (fail-rule rule.name
                 f"{rule.change} has no value to copy: it must be matched somewhere too."))
    (for [bindings (generate-bindings variables alphabet.names)]
      (let [#^ dict substitutions bindings
            [targets changes #* symbol-sets]
              (gfor element elements
                    (resolve-element rule.name (.get substitutions element element) alphabet))
            context (tuple (map frozenset symbol-sets))]
        (.add-steps budget (+ CANDIDATE-STEPS (sum (map len [targets changes #* symbol-sets]))))
        (when (not-in (len changes) [1 (len targets)])
          (fail-rule rule.name "the sets on each side of the arrow are of unequal size."))
        (yield :from (generate-rewrites rule.name
                                        (cut context (len rule.left))
                                        (zip targets (* changes (len targets)) :strict False)
                                        (cut context (len rule.left) None)))))))

(defn #^ bool variable? [#^ (| Element None) element]
  (and (isinstance element str) (.startswith element "?") (> (len element) 1)))

(defn #^ (get tuple #(int ...)) resolve-element
  [#^ str rule-name #^ (| Element None) element #^ Alphabet alphabet]
  "Return the numbers of the symbols of `alphabet` that `element` matches."
  (try
    (cond
      (is element None) #(0)
      (isinstance element str) (.encode-segments alphabet (.parse-string alphabet [element]))
      (= element.kind "{}") (.encode-segments alphabet
                                              (.parse-string alphabet (map str element.members)))
      True (fail f"{element} belongs in deflanguage, or needs an :alphabet. Use {{A B}} or ?x."))
    (except [error TouretzkyError]
      (fail-rule rule-name (str error)))))
