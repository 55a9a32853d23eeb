"Tokenize the forms of a rule, reversing the transformations of Hy's reader."

(import re
        dataclasses [dataclass field replace]
        collections.abc [Iterable Iterator]
        itertools [groupby]
        typing [NoReturn]
        hy.models [Dict Expression Keyword List String]
        touretzky.common.errors [TouretzkyError]
        touretzky.syntax.adjacency [attached?])

(setv ARROWS ["->" "-->" "→" "⟶" ">"]
      NULLS ["∅" "0" "Ø" "⌀"]
      EXCEPTION-SLASHES "//"
      PUNCTUATION (re.compile "(-{0,2}>|[→⟶/,]|#+|[_＿]+)|\\s+")
      SLASHED-ALTERNATIVES (re.compile r"[^,_>→⟶/#+*]/[^,_>→⟶/]+/[^,_>→⟶/#+]")
      SIGNED-FEATURE (re.compile r"(?:^| )(?:[-+−–0]|[-+−–]?[αβγδ]) ?[A-Za-z]"))

(defclass [(dataclass :frozen True)] Group []
  "A compound element.

  `kind` is [] for a conjunction, {} for a set of alternatives, * for a repetition, ? for an
  optional sequence, and a space for a sequence. `attached` is true if no whitespace separates the
  group from a preceding segment or class."
  (#^ str kind)
  (#^ (get tuple #("Element" ...)) members)
  (setv #^ bool attached (field :default False :compare False))

  (defn #^ str __str__ [self]
    (let [separator (if (any (map sequence? self.members)) ", " " ")
          content (format-elements self.members separator)]
      (cond (sequence? self) content
            (untied-pair? self) (.replace (str (get self.members 0)) " " "")
            (in self.kind "*?") f"({self.kind} {content})"
            True (.join content self.kind)))))

(setv Element (| str Group)
      Elements (get tuple #(Element ...)))

(defn #^ bool sequence? [#^ object element]
  (and (isinstance element Group) (= element.kind " ")))

(defn #^ bool untied-pair? [#^ object element]
  "Return whether `element` is a set such as {t ʃ, t͡ʃ}, which is spelt tʃ."
  (match element
    (Group "{}" [(Group " " [(str first) (str second)]) tied]) (= tied f"{first}\u0361{second}")
    _ False))

(defn #^ str format-elements [#^ Iterable elements #^ str [separator " "]]
  "Return `elements` as parseable text, joined by `separator`."
  (.removeprefix (.join "" (gfor x elements
                                 (cond (= x ",") x
                                       (getattr x "attached" False) (str x)
                                       True (+ separator (format-element x)))))
                 separator))

(defn #^ (get Iterator Group) walk-groups [#^ Iterable items]
  "Yield every group in `items`, depth first."
  (for [item items :if (isinstance item Group)]
    (yield item)
    (yield :from (walk-groups item.members))))

(defn #^ str format-element [#^ object element]
  "Return `element` as text, quoted if it would not parse otherwise."
  (if (and (isinstance element str) (re.search r"[][(){}'\"`~;,.\s]|^[:#].|.[#/>]" element))
      (hy.repr element)
      (str element)))

(defn #^ str format-form [#^ object form]
  "Return `form`, a string or a quoted Hy form, as text."
  (if (isinstance form str) (str form) (.lstrip (hy.repr form) "'")))

(defn #^ bool declaration? [#^ object form]
  (and (isinstance form #(Expression List)) (bool form) (isinstance (get form 0) Keyword)))

(defn #^ NoReturn fail-rule [#^ str name #^ str cause]
  "Raise a `TouretzkyError` that reports `cause` for the rule `name`."
  (raise (TouretzkyError f"Rule {name}: {cause}")))

(defn #^ list tokenize [#^ Iterable forms #^ str name]
  "Return the elements, punctuation and keywords in `forms`, which belong to the rule `name`."
  (lfor run (tokenize-runs forms name) token run token))

(defn #^ (get list list) tokenize-runs [#^ Iterable forms #^ str name]
  "Return the tokens of `forms`, as one list for each whitespace-delimited run."
  (let [#^ (get list list) runs []]
    (for [form forms]
      (setv attached (and runs (attached? form)))
      ;; Hy reads k' a as k 'a.
      (while (and (isinstance form Expression) (= (cut form 1) '(quote)))
        (when (not (and runs (isinstance (get runs -1 -1) str)
                        (not (.fullmatch PUNCTUATION (get runs -1 -1)))))
          (fail-rule name "a ' must follow the consonant that it marks."))
        (+= (get runs -1 -1) "'")
        (setv form (get form 1)
              attached False))
      (let [items (list (tokenize-form form name))]
        (when (and attached (isinstance form List) (isinstance (get runs -1 -1) str)
                   (not (.fullmatch PUNCTUATION (get runs -1 -1))))
          (setv items [(replace (get items 0) :attached True)]))
        (cond attached (.extend (get runs -1) items)
              items (.append runs items))))
    runs))

(defn #^ Iterator tokenize-form [#^ object form #^ str name]
  "Yield the tokens in `form`: one, or several if whitespace was omitted, as in V_#."
  (defn #^ Group make-group [#^ str kind #^ list members]
    (Group kind (tuple (or members (fail-rule name "it has empty brackets.")))))
  (cond
    (isinstance form Keyword) (yield form)
    (isinstance form String) (yield (str form))
    (isinstance form List)
      (let [items (tokenize form name)
            matrix? (.search SIGNED-FEATURE (.join " " (map str items)))]
        (yield (make-group "[]" (lfor x items :if (not (and matrix? (= x ","))) x))))
    (isinstance form Dict)
      (yield (make-group "{}" (lfor alternative (split-alternatives (tokenize-runs form name))
                                    (make-sequence (parse-transcriptions alternative name)))))
    (and (isinstance form Expression) (= (cut form 1) '(.)) (> (len form) 2))  ; Hy's reading of V.C
      (yield :from (tokenize-form (format-form form) name))
    (and (isinstance form Expression) (in (cut form 1) ['(*) '(?)]) (> (len form) 1))
      (yield (make-group (str (get form 0)) (tokenize-parenthesized (cut form 1 None) name)))
    (isinstance form Expression) (yield (make-group "?" (tokenize-parenthesized form name)))
    ;; With no space before them, two slashes end a /transcription/ or start one.
    (and (not (attached? form)) (re.match "//(?!/)" (format-form form)))
      (yield :from [EXCEPTION-SLASHES #* (tokenize-form (cut (format-form form) 2 None) name)])
    (.search SLASHED-ALTERNATIVES (format-form form))
      (fail-rule name
                 f"{(format-form form)} has slashes between elements. Put alternatives in braces.")
    True (yield :from (gfor token (.split PUNCTUATION (format-form form))
                            :if token
                            (re.sub "^#+$" "#" (re.sub "^[_＿]+$" "_" token))))))

(defn #^ list tokenize-parenthesized [#^ Iterable forms #^ str name]
  (reject-commas (parse-transcriptions (tokenize forms name) name) name))

(defn #^ list parse-transcriptions [#^ list items #^ str name]
  "Return `items`, from the rule `name`, with each /transcription/ replaced by its tokens or by a
  set."
  (when (not-in "/" items)
    (return items))
  (let [start (.index items "/")
        remaining (cut items (+ start 1) None)
        content (if (in "/" remaining) (cut remaining (.index remaining "/")) [])]
    (when (not content)
      (fail-rule name "it has an unexpected /. Write TARGET -> CHANGE / LEFT _ RIGHT."))
    (when (and (> (len content) 1) (not (any (gfor x content (in x ["," "+" "-" "#" "_"])))))
      (fail-rule name (+ f"/{(format-elements content)}/ is ambiguous. Write "
                         f"/{(format-elements content ", ")}/ for any one of them, or "
                         f"{(format-elements content)} for the sequence.")))
    [#* (cut items start) #* (parse-comma-list content)
     #* (parse-transcriptions (cut remaining (+ (len content) 1) None) name)]))

(defn #^ (get list list) split-alternatives [#^ (get list list) runs]
  "Split `runs`, the tokens in braces, at commas or, if there are none, at whitespace."
  (let [items (lfor run runs token run token)]
    (if (in "," (cut items 1 -1))
        (split-at-commas items)
        (lfor run runs alternative (split-at-commas run) alternative))))

(defn #^ (get list list) split-at-commas [#^ list items]
  "Split `items` into lists at each comma."
  ;; Hy reads 0, as a number, and loses its comma.
  (let [tokens (lfor x items token (if (and (= x "0") (in "," items)) [x ","] [x]) token)]
    (lfor [comma? run] (groupby tokens (fn [x] (= x ","))) :if (not comma?) (list run))))

(defn #^ list reject-commas [#^ list items #^ str name]
  "Return `items`, a sequence in the rule `name`. Raise an error if commas make it a list."
  (let [runs (split-at-commas items)]
    (when (> (len runs) 1)
      (fail-rule name f"alternatives go in braces: {(make-set runs)}."))
    (if runs (get runs 0) [])))

(defn #^ list parse-comma-list [#^ list items]
  "Return `items`, combined into one set if they are separated by commas."
  (let [runs (split-at-commas items)]
    (if (> (len runs) 1) [(make-set runs)] (sum runs []))))

(defn #^ Element make-sequence [#^ list items]
  "Return the only element of `items`, or a sequence group if there are several."
  (if (= (len items) 1) (get items 0) (Group " " (tuple items))))

(defn #^ Group make-set [#^ (get list list) alternatives]
  "Return a set group with one member for each token list in `alternatives`."
  (Group "{}" (tuple (map make-sequence alternatives))))
