"Parse rules into plain data, for both papers.  docs/notation.md shows this grammar.

rule        = [label] [level] (rewrite {option} | cluster)
rewrite     = side arrow side ['/' contexts] [[','] ('except' | '//') ['/'] contexts]
label       = [NUMBER] [WORD | WORD {WORD} ['(optional)'] ':']
level       = ':m-p' | ':p' | ':p-f' | ':f'
arrow       = '->' | '-->' | '→' | '>'
option      = ':on' TIER | ':iterate' | ':right-to-left' | ':optional' | '(optional)'
cluster     = ':cluster' (TIER | element) ':trigger' element ':element' element ':change' side
              [':bounded'] [':right-to-left']
side        = null | sequence | element ',' element {',' element}
null        = '∅' | '0' | 'Ø'
contexts    = environment {(',' | 'or') environment}
environment = [sequence] ('_' | '{' environment {',' environment} '}') [sequence]
sequence    = element {element}
element     = ['*'] ['ˈ' | 'ˌ'] unit [suffix] | boundary
boundary    = '#' | '##' | '+' | '-' | '=' | '$' | '.'
unit        = SEGMENT | VARIABLE | CLASS {DIACRITIC} [matrix] | matrix | set
            | '/' SEGMENTS '/' | '[' SEGMENTS ']' | '(' ['?' | '*'] sequence ')'
matrix      = '[' {CLASS | SEGMENT | VARIABLE | feature} ']'
feature     = ['+' | '-' | '0' | ['-'] GREEK] FEATURE
set         = '{' element {element} '}' | '{' list '}' | '[' list ']' | '/' list '/'
list        = sequence ',' sequence {',' sequence}
suffix      = '₀' | '0' | '*' | '₁' | '1' | 'ᵢ' | 'ⱼ' | 'ₖ' | 'ₓ'"

(import re
        collections.abc [Sequence]
        dataclasses [dataclass replace]
        typing [NamedTuple]
        hy.models [Keyword List]
        touretzky.common.errors [TouretzkyError attach-source-form suggest-name]
        touretzky.syntax.environment-parser [Context TokenSides format-contexts parse-environments
                                             split-after-arrow split-at-delimiter]
        touretzky.syntax.out-of-scope [explain-unsupported]
        touretzky.syntax.rule-labels [TokenParser split-labels]
        touretzky.syntax.tokens [ARROWS NULLS Element Elements Group fail-rule format-element
                                 format-form make-sequence make-set parse-transcriptions
                                 split-at-commas tokenize])

(setv LEVELS ["m-p" "p" "p-f" "f"]
      FLAGS ["iterate" "right-to-left" "optional"]
      KEYWORDS (lfor word [#* LEVELS "on" #* FLAGS] f":{word}")
      CLUSTER-PARTS ["cluster" "trigger" "element" "change"]
      CLUSTER-FLAGS ["bounded" "right-to-left"]
      MAX-ENVIRONMENTS 64
      OPTIONAL-LABEL (re.compile r"(?i) \(optional\)$")
      REMARK-START r"(?:[(,]| [-–—] ).*"
      ;; For each flag, the pattern of a remark in a rule's name that claims it.
      FLAG-REMARKS
        {"optional" (+ r"^optional |" REMARK-START r"\b(opt|optional(ly)?|variable|sometimes)\b")
         "right-to-left" (+ REMARK-START r"(right.to.left|leftwards?|\bR ?(-|to|→|->) ?L\b)")
         "iterate" (+ REMARK-START r"\b(iter|repeat|left.to.right)")})

(defclass Cluster [NamedTuple]
  "A clustering rule's `tier`, as a name or an element, and whether a cluster is `bounded`."
  (#^ Element tier)
  (#^ bool bounded))

(defclass [(dataclass :frozen True)] Rule []
  "A parsed rule: `target` -> `change` / `left` _ `right`.

  `target` is None for an insertion, and `change` is None for a deletion.  A clustering rule has
  its element as `target`, and its trigger as `left`, or as `right` if it goes from right to left.
  The rule also applies in the `alternatives` to that environment, but never in its `exceptions`."
  (#^ str name)
  (#^ (| Element None) target)
  (#^ (| Element None) change)
  (setv #^ Elements left #()
        #^ Elements right #()
        #^ (| str None) level None
        #^ (| str None) tier None
        #^ bool iterate False
        #^ (| Cluster None) cluster None
        #^ (get tuple #(Context ...)) alternatives #()
        #^ (get tuple #(Context ...)) exceptions #()
        #^ bool optional False
        #^ bool right-to-left False)

  (defn [property] #^ (get list Context) contexts [self]
    "The environments in which the rule applies."
    [(Context self.left self.right) #* self.alternatives])

  (defn [property] #^ (get list str) extensions [self]
    "The names of the rule's properties that only a language's rules can have."
    (+ (* ["several environments"] (bool self.alternatives))
       (* ["an exception"] (bool self.exceptions))
       (* [":right-to-left"] self.right-to-left)
       (* [":optional"] self.optional)))

  (defn #^ "Rule" select-context [self #^ Context context]
    "Return this rule with `context` as its only environment, and with no exceptions."
    (replace self :left context.left :right context.right :alternatives #() :exceptions #()))

  (defn #^ str __str__ [self]
    (when self.cluster
      (let [parts [self.cluster.tier #* self.left #* self.right self.target (or self.change "∅")]]
        (return (.join " " [#* (gfor [keyword element] (zip CLUSTER-PARTS parts :strict True)
                                     f":{keyword} {(format-element element)}")
                            #* (* [":bounded"] self.cluster.bounded)
                            #* (* [":right-to-left"] (len self.right))]))))
    (.join " " [(format-element (or self.target "∅")) "->" (format-element (or self.change "∅"))
                #* (if (or self.left self.right self.alternatives)
                       ["/" (format-contexts self.contexts)]
                       [])
                #* (if self.exceptions ["except" (format-contexts self.exceptions)] [])
                #* (if self.tier [":on" (format-element self.tier)] [])
                #* (gfor flag FLAGS :if (getattr self (hy.mangle flag)) f":{flag}")])))

(defn #^ (get list Rule) parse-rules
  [#^ Sequence forms #^ str prefix #^ TokenParser parser #^ bool [extensions? False]]
  "Parse `forms` as rules, which may have `Rule.extensions` only if `extensions?` is true.

  The default name of a rule is `prefix` plus its number."
  (lfor [form [_ name body]] (zip forms (split-labels forms prefix parser) :strict True)
        (with [_ (attach-source-form form)
               _ (explain-unsupported (.join " " (map format-form body)) f"Rule {name}: ")]
          (let [rule (apply-label (parse-rule body name parser (isinstance form List)))]
            (when (and rule.extensions (not extensions?))
              (fail-rule rule.name
                         f"a rule with {(get rule.extensions 0)} belongs in deflanguage."))
            rule))))

(defn #^ Rule apply-label [#^ Rule labeled-rule]
  "Return `labeled-rule` with a final (optional) in its name as a flag.

  Raise an error if the name claims any other mode of application that the rule does not have."
  (let [name (.sub OPTIONAL-LABEL "" labeled-rule.name)
        rule (replace labeled-rule :name name
                      :optional (or labeled-rule.optional (!= name labeled-rule.name)))
        flags {"optional" rule.optional
               "right-to-left" (or rule.right-to-left (and rule.cluster rule.right))
               "iterate" (or rule.iterate rule.right-to-left (in rule.level ["p" "f"]))}]
    (when (and rule.cluster rule.optional)
      (fail-rule name "a clustering rule cannot be optional."))
    (for [[flag pattern] (.items FLAG-REMARKS)
          :if (and (re.search pattern name re.IGNORECASE) (not (get flags flag)))]
      (fail-rule name f"a remark in its name has no effect. End the rule with :{flag}."))
    rule))

(defn #^ None check-names [#^ (get Sequence Rule) rules #^ Sequence forms]
  "Raise an error, located in `forms`, if two of `rules` have the same name."
  (let [#^ (get dict #(str Rule)) rules-by-name {}]
    (for [[rule form] (zip rules forms :strict True)
          :if (is-not (.setdefault rules-by-name rule.name rule) rule)]
      (with [(attach-source-form form)]
        (fail-rule rule.name "two rules have this name.")))))

(defn #^ Rule parse-rule
  [#^ Sequence form #^ str name #^ TokenParser parser #^ bool [plain-text? False]]
  "Parse `form`, the body of the rule `name`. `plain-text?` is true if it had no parentheses."
  (when (any (gfor x form (and (isinstance x Keyword) (in (.lower x.name) CLUSTER-PARTS))))
    (return (parse-cluster-rule (tokenize form name) name parser)))
  (let [[options body] (extract-options name (tokenize form name))
        [target after-arrow] (split-at-delimiter ARROWS body)
        [change environment exception] (split-after-arrow (or after-arrow []))]
    (when (is after-arrow None)
      (fail-rule name "it has no arrow. Write TARGET -> CHANGE / LEFT _ RIGHT."))
    (setv #^ (get list TokenSides) environments
            (if (is environment None)
                [#([] [])]
                (parse-environments environment name "environment"))
          exceptions (if (is exception None) [] (parse-environments exception name "exception"))
          [target change] (gfor side [target change] (parse-transcriptions side name)))
    (for [token [#* target #* change] :if (in token ["_" #* ARROWS])]
      (fail-rule name f"it has an unexpected {token}. Write TARGET -> CHANGE / LEFT _ RIGHT."))
    (when (not (and target change))
      (fail-rule name "the arrow needs something on each side. Write ∅ or 0 for nothing."))
    (when (> (+ (len environments) (len exceptions)) MAX-ENVIRONMENTS)
      (fail-rule name f"it has more than {MAX-ENVIRONMENTS} environments and exceptions."))
    (let [action [(parse-list target name) (parse-list change name)]
          parsed (try
                   (lfor sides (+ environments exceptions)
                         (.parse-sides parser [#* action #* sides] plain-text?))
                   (except [error TouretzkyError] (fail-rule name (str error))))
          [old new] (map join-elements (cut (get parsed 0) 2))
          contexts (tuple (gfor [_ _ left right] parsed (Context (tuple left) (tuple right))))]
      (when (not (or old new))
        (fail-rule name "∅ -> ∅ changes nothing."))
      (Rule name old new (. contexts [0] left) (. contexts [0] right) #** options
            :alternatives (cut contexts 1 (len environments))
            :exceptions (cut contexts (len environments) None)))))

(defn #^ Rule parse-cluster-rule [#^ list tokens #^ str name #^ TokenParser parser]
  "Parse `tokens`, the body of the clustering rule `name`."
  (let [#^ (get dict #(str list)) parts {"" []}
        keyword ""]
    (for [token tokens]
      (cond (not (isinstance token Keyword)) (.append (get parts keyword) token)
            (in (setx keyword (.lower token.name)) parts) (fail-rule name f"it has {token} twice.")
            True (setv (get parts keyword) [])))
    (let [levels (lfor x parts :if (in x LEVELS) x)]
      (when (or (> (len levels) 1) (not (all (map parts.get CLUSTER-PARTS)))
                (any (gfor [x values] (.items parts) :if (not-in x CLUSTER-PARTS)
                           (or values (not-in x ["" #* LEVELS #* CLUSTER-FLAGS])))))
        (fail-rule name (+ "write [LEVEL] :cluster TIER :trigger ELEMENT :element ELEMENT "
                           ":change ELEMENT, and optionally :bounded or :right-to-left.")))
      (let [[tier trigger element change]
              (gfor x CLUSTER-PARTS (parse-list (parse-transcriptions (get parts x) name) name))
            [old new triggers _] (try
                                   (.parse-sides parser [element change trigger []] False)
                                   (except [error TouretzkyError] (fail-rule name (str error))))
            leftward? (in "right-to-left" parts)]
        (Rule name (make-sequence old) (join-elements new)
              (* #((make-sequence triggers)) (not leftward?))
              (* #((make-sequence triggers)) leftward?)
              (next (iter levels) None) (format-element (make-sequence tier))
              :cluster (Cluster (make-sequence tier) (in "bounded" parts)))))))

(defn #^ (| Element None) join-elements [#^ (get list Element) elements]
  "Return `elements` as one side of an arrow, or None if all of them are ∅."
  (if (all (gfor x elements (in x NULLS))) None (make-sequence elements)))

(defn #^ list parse-list [#^ list items #^ str name]
  "Return `items`, one side of the arrow in the rule `name`, as a set if they have commas."
  (let [alternatives (split-at-commas items)]
    (when (< (len alternatives) 2)
      (return (sum alternatives [])))
    (for [alternative alternatives
          :if (> (sum (gfor x alternative (not (getattr x "attached" False)))) 1)]
      (fail-rule name (+ f"{(make-sequence alternative)} is a sequence beside a comma, which is "
                         "ambiguous. Put the alternatives in braces, as in {a i, e} or a {i, e}.")))
    [(make-set alternatives)]))

(defn #^ (get tuple #(dict list)) extract-options [#^ str name #^ list items]
  "Return the keyword options in `items`, the tokens of the rule `name`, and the other tokens."
  (let [#^ (get dict #(str (| str bool))) options {}
        body []
        tokens (iter items)]
    (for [token tokens]
      (let [keyword (and (isinstance token Keyword) (.lower token.name))]
        (cond
          (= token (Group "?" #("optional"))) (.update options :optional True)
          (in token ["optional" "optionally"]) (fail-rule name "write :optional or (optional).")
          (not keyword) (.append body token)
          (and (in keyword LEVELS) (in "level" options)) (fail-rule name "it names two levels.")
          (in keyword LEVELS) (.update options :level keyword)
          (in keyword FLAGS) (setv (get options (hy.mangle keyword)) True)
          (= keyword "on")
            (.update options :tier (str (or (next tokens None)
                                            (fail-rule name ":on needs a tier's name."))))
          True (fail-rule name (+ f"{token} is not a level (:m-p :p :p-f :f), :on, :iterate, "
                                  ":right-to-left or :optional."
                                  (suggest-name (str token) KEYWORDS))))))
    #(options body)))
