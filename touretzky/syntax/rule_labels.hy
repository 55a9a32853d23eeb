"Split a rule's form into its number, name and body: the `label` production of the grammar."

(import re
        collections.abc [Sequence]
        itertools [takewhile]
        string [ascii-lowercase]
        typing [NamedTuple Protocol]
        hy.models [Expression Keyword List String]
        touretzky.common.errors [TouretzkyError attach-source-form fail]
        touretzky.syntax.adjacency [attached?]
        touretzky.syntax.tokens [ARROWS Element format-form tokenize])

(setv RULE-NUMBER-PATTERN (re.compile r"([1-9]\d*[a-z]?)(\.0?)?"))

(defclass TokenParser [Protocol]
  "The interface through which the rule parser parses the elements of a language or alphabet."
  (defn #^ bool target? [self #^ str token] (raise NotImplementedError))
  (defn #^ bool possible-target? [self #^ str token] (raise NotImplementedError))
  (defn #^ (| str None) find-modifier [self #^ str name #^ str rule-text]
    (raise NotImplementedError))
  (defn #^ (get list (get list Element)) parse-sides
    [self #^ (get list (get list Element)) sides #^ bool plain-text?]
    (raise NotImplementedError)))

(defclass LabeledRule [NamedTuple]
  "A rule's `number`, its `name` or an empty string, and the forms of its `body`."
  (#^ str number)
  (#^ str name)
  (#^ list body))

(defn #^ (get list LabeledRule) split-labels [#^ Sequence forms #^ str prefix #^ TokenParser parser]
  "Split each of `forms` into label and body. The default name is `prefix` plus the number."
  (let [candidates (lfor [index form] (enumerate forms 1)
                         (with [(attach-source-form form)] (split-label form index prefix parser)))
        names (lfor x candidates (.lower x.name))
        ;; Names are unambiguous if all end in a colon, or if they are consecutive letters.
        unambiguous? (and (> (len forms) 1)
                          (or (all (gfor x names (.endswith x ":")))
                              (and (all (gfor x names (= (len x) 1)))
                                   (in (.join "" names) ascii-lowercase)
                                   (not (any (gfor form forms (isinstance form List)))))))]
    (lfor [form candidate] (zip forms candidates :strict True)
          :setv [number name body] (with [(attach-source-form form)]
                                     (if unambiguous?
                                         candidate
                                         (resolve-name form candidate (all names) parser)))
          (LabeledRule number (or (.strip (.rstrip name ":")) (+ prefix number)) body))))

(defn #^ LabeledRule split-label [#^ object form #^ int index #^ str prefix #^ TokenParser parser]
  "Split `form`, the rule at `index`, after the longest prefix that could be its label."
  (when (not (and (isinstance form #(Expression list tuple)) form))
    (raise (TouretzkyError
             f"{(format-form form)} is not a rule, such as (R1 C -> E / _ D).")))
  (let [number-match (.fullmatch RULE-NUMBER-PATTERN (format-form (get form 0)))
        number (if number-match (get number-match 1) (str index))
        parts (list (cut form (bool number-match) None))
        texts (list (map format-form parts))
        words (list (takewhile (fn [x] (not (re.search r"[][{}/_>→⟶]|^:." x))) texts))]
    (defn #^ bool target-starts-at? [#^ int start]
      (let [tokens (tokenize (cut parts start (+ start 1)) (+ prefix number))]
        (bool (and tokens (not-in (get tokens 0) ["," #* ARROWS])))))
    (for [[end word] (enumerate words 1)
          :if (and (> end 1) (.endswith word ":") (not (.possible-target? parser word))
                   (target-starts-at? end))]
      (return (LabeledRule number (.join " " (cut words end)) (cut parts end None))))
    (if (and parts (isinstance (get parts 0) str) (target-starts-at? 1)
             (or (isinstance (get parts 0) String)
                 (and (not (re.search "[,/>→⟶]" (get texts 0)))
                      (or (.endswith (get texts 0) ":") (not (attached? (get parts 1)))))))
        (LabeledRule number (get texts 0) (cut parts 1 None))
        (LabeledRule number "" parts))))

(defn #^ LabeledRule resolve-name
  [#^ Sequence form #^ LabeledRule rule #^ bool all-named? #^ TokenParser parser]
  "Return `rule`, with its name moved into the body if that is part of the target.

  In parentheses a name comes first, so if the rules are `all-named?` a target there is ambiguous."
  (let [[number name body] rule
        plain-text? (isinstance form List)
        rule-text (.join " " (map format-form body))]
    (cond
      (or (not name) (isinstance (next (iter body) None) Keyword)) rule
      ;; In parentheses, r is the conventional name of a rule, and a colon always ends a name.
      (and (not plain-text?) all-named?
           (or (.endswith name ":") (and (= name "r") (not-in "r" (.split rule-text)))))
        rule
      (and (.target? parser name) (or plain-text? (not all-named?)))
        (LabeledRule number "" [(next (gfor x form :if (= (format-form x) name) x)) #* body])
      (or (.target? parser name) (.possible-target? parser name))
        (fail f"{name} could be this rule's name, or the start of its target. Choose a longer "
              "name; or put a name first, as in "
              (if plain-text? f"raising: {name} {rule-text}." f"(raising {name} {rule-text})."))
      (and plain-text? (setx feature (.find-modifier parser name rule-text)))
        (fail f"{name} could be this rule's name, or a feature of its target. Write {name}: for a "
              f"name, or [{(get body 0)} +{feature}] for a feature.")
      True rule)))
