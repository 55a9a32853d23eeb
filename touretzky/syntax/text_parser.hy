"Parse plain text, with one rule or declaration per line, into forms. Nothing is evaluated."

(import re
        collections.abc [Iterator]
        itertools [accumulate]
        hy.errors [HyLanguageError]
        hy.models [List Symbol]
        touretzky.common.errors [attach-source-form fail]
        touretzky.syntax.adjacency [find-attached mark-attached]
        touretzky.syntax.out-of-scope [explain-unsupported])

(setv MAX-TEXT-LENGTH 1,000,000
      MAX-TOKEN-COUNT 50,000
      MAX-RULE-COUNT 2000
      MAX-LINE-LENGTH 10,000  ; applies to a rule without parentheses
      MAX-NESTING-DEPTH 20
      STRING-PATTERN r"\"(?:[^\"\\]|\\.)*\""
      LINE-PATTERN (re.compile f"(?:{STRING-PATTERN}|[^;\n])*")
      LIST-MARKER-PATTERN
        (re.compile r"^\s*(?:\(([1-9]\d*[a-z]?)\)|([1-9]\d*[a-z]?)[.)]|[•*–-](?=\s))")
      ;; The characters that word processors substitute for an arrow.
      TYPESET-ARROW-PATTERN (re.compile "(?<![–—−])[–—−]+>|=>|[⇒➔➝\uf0e0\uf0ae]"))

(defclass PlainTextReader [hy.HyReader]
  "A Hy reader for brackets, strings and keywords. Any other token is a symbol, even 0, a.b or k'a."

  (defn #^ None __init__ [self]
    (.__init__ (super))
    (for [character "#'`~"]
      (.pop self.reader-table character None)
      (.discard self.ends-ident character)))

  (defn #^ Symbol read-default [self #^ str key]
    (Symbol (+ key (.read-ident self)) :from-parser True)))

(defn #^ list read-forms [#^ str text]
  "Return the forms in `text`, each with its `start-line`.

  A line without enclosing parentheses becomes one form in square brackets."
  (when (> (len text) MAX-TEXT-LENGTH)
    (fail f"These rules are over {MAX-TEXT-LENGTH :,} characters long."))
  (let [reader (PlainTextReader)
        statements (lfor x (split-statements (.lstrip text "\ufeff")) :if (get x 1) x)
        code (re.sub STRING-PATTERN "\"\"" (.join "\n" (gfor [_ statement] statements statement)))]
    (when (> (len (re.findall "[>→⟶]" code)) MAX-RULE-COUNT)
      (fail f"There are more than {MAX-RULE-COUNT :,} rules."))
    (when (> (len (re.findall r"[^\s()[\]{},]{1,8}|[([{,]" code)) MAX-TOKEN-COUNT)
      (fail f"These rules have more than {MAX-TOKEN-COUNT :,} tokens."))
    (lfor [line statement] statements form (read-statement reader line statement) form)))

(defn #^ List make-line-marker [#^ int line]
  "Return an empty form whose `start-line` is `line`, as the location of an error."
  (let [form (List)]
    (setv form.start-line line)
    form))

(defn #^ list read-statement [#^ PlainTextReader reader #^ int line #^ str statement]
  (with [(attach-source-form (make-line-marker line))]
    (with [(explain-unsupported (.removeprefix statement "[") "These rules cannot be read: ")]
      (check-brackets statement))
    (try
      (setv forms (list (hy.read-many statement :reader reader)))
      (except [error HyLanguageError]
        (fail f"These rules cannot be read: {error.msg}."))))
  (mark-attached forms (find-attached forms))
  (for [form forms
        part [form #* (if (isinstance form hy.models.Sequence) form [])]]
    (+= part.start-line (- line 1)))
  forms)

(defn #^ (get Iterator (get tuple #(int str))) split-statements [#^ str text]
  "Yield the line number and text of each statement in `text`: a line, or a multi-line form."
  (setv [start-line statement depth start line-number] [1 "" 0 0 1]
        text (re.sub r"\r\n?" "\n" text))
  (while (<= start (len text))
    (setv line (.group (or (.match LINE-PATTERN text start) (fail)))
          end (% (.find text "\n" (+ start (len line))) (+ (len text) 1))
          comment (cut text (+ start (len line)) end)
          start (+ end 1))
    (cond depth (+= statement "\n" line)
          (.strip line) (with [(attach-source-form (make-line-marker line-number))]
                          (setv [start-line statement] [line-number (wrap-rule-line line)])
                          (check-comment line statement comment))
          True (setv statement ""))
    (+= line-number 1 (.count line "\n"))
    (when (or depth (.startswith statement "("))
      (let [unquoted (re.sub STRING-PATTERN "" line)]
        (setv depth (max 0 (+ depth (.count unquoted "(") (- (.count unquoted ")")))))))
    (when (or (not depth) (> start (len text)))
      (yield #(start-line statement)))))

(defn #^ None check-comment [#^ str line #^ str statement #^ str comment]
  "Raise an error if `line`, split into `statement` and `comment`, may have a rule in a comment."
  (cond (and (.startswith statement "[") (not (.isspace (get line -1)))
             (re.match ";(?!;).*[_>→⟶]" comment))
          (fail "The text after ; could be a comment or a rule. Put a space before the ; "
                "of a comment, and each rule on a line of its own.")
        (and (in "/" statement) (.startswith statement "[") (re.match ";(?!;).*_" comment)
             (not (re.search r"[a-z]{3}" (re.sub r"\[.*?\]" "" comment))))
          (fail "The text after ; could be a comment or an environment. Put a comma between "
                "environments, and start such a comment with ;;.")
        (and (not statement) (re.fullmatch r"#[^\s#/>→⟶-]{1,4} ?(-*>|→|⟶)[^/]*" (.strip line)))
          (fail f"{(.strip line)} could be a comment or a rule. Start a comment with ;, and put "
                "the edge of a word in the environment, as in h -> ∅ / # _.")))

(defn #^ str wrap-rule-line [#^ str line]
  "Return the top-level `line` in square brackets if it is a rule, or empty if it is a comment."
  (when (and (> (len line) MAX-LINE-LENGTH) (not (re.match r"\s*([\"#]|\((?!\d))" line)))
    (fail f"A rule's line has at most {MAX-LINE-LENGTH :,} characters, not {(len line) :,}."))
  (let [normalized (.sub LIST-MARKER-PATTERN
                         (fn [marker] (if (any (.groups marker))
                                          f"{(or (get marker 1) (get marker 2))}. "
                                          ""))
                         (.strip line))
        text (.sub TYPESET-ARROW-PATTERN "→" (.strip normalized))]
    (cond (re.match "#(?![^/>→⟶]*[>→⟶][^/]*#)" text) ""  ; a comment, unless it is # a -> # ʔ a
          (re.match r"[(\"]|$" text) text
          True f"[{(normalize-syllable-boundaries text)} ]")))

(defn #^ str normalize-syllable-boundaries [#^ str text]
  "Return `text` with each unmatched syllable bracket, ]σ or σ[, replaced by $."
  (cond (> (.count text "]") (.count text "[")) (re.sub r"\]σ" " $ " text)
        (< (.count text "]") (.count text "[")) (re.sub r"σ\[|\[σ" " $ " text)
        True text))

(defn #^ None check-brackets [#^ str statement]
  "Raise an error if the brackets in `statement` are unbalanced or exceed `MAX-NESTING-DEPTH`."
  (let [unquoted (re.sub STRING-PATTERN "" statement)]
    (for [[opener closer] (zip "([{" ")]}" :strict True)
          :setv imbalance (- (.count unquoted opener) (.count unquoted closer))
          :if imbalance]
      (fail f"These rules cannot be read: a {(if (> imbalance 0) opener closer)} is unmatched."))
    (when (> (max (accumulate (gfor x unquoted (- (in x "([{") (in x ")]}")))) :default 0)
             MAX-NESTING-DEPTH)
      (fail "These rules cannot be read: "
            f"brackets are nested more than {MAX-NESTING-DEPTH} deep."))))
