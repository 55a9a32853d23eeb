"Messages that name reduplication, morpheme tags and feet, which the model does not have.

They only replace the message of an error, so they never change what is accepted."

(import re
        collections.abc [Iterator]
        contextlib [contextmanager]
        touretzky.common.errors [TouretzkyError fail])

(setv GLOSS-TAGS "PL|SG|DU|NOM|ACC|GEN|DAT|LOC|ERG|ABS|PAST|PST|PRES|PRS|FUT|INF|DIM|POSS|NEG"
      CATEGORIES (+ "noun|verb|adjective|plural|singular|past|nominative|accusative|genitive|"
                    "dative|stem|root|prefix|suffix|affix")
      ;; Each is searched for in a word, and in the text of a rule.
      REDUPLICATION r"(?<![A-Z])RED(?:UP)?(?![A-Z])"
      MORPHEME-TAG f"(?<![A-Z])(?:{GLOSS-TAGS}|{(.title GLOSS-TAGS)})(?![A-Za-z])"
      MESSAGES ["reduplication is not supported. Type the copy in the underlying form."
                (+ "morpheme tags are not supported: a rule sees only segments and boundaries. "
                   "Spell the morpheme out, or mark a word that a rule skips, as in ata[-RULE].")
                (+ "feet are not supported. Count syllables instead, as in "
                   "V -> [+stress] / _ V # :on syllables.")]
      WORD-PATTERNS [REDUPLICATION MORPHEME-TAG]
      RULE-PATTERNS [(+ REDUPLICATION r"|[∅0Ø] ?-*[>→] ?C\S? ?V|[>→][^/]*(C\S? ?V\S?)[-+ ]*\1")
                     (+ MORPHEME-TAG f"|(?i:(?<![a-z])(?:{CATEGORIES})(?![a-z]))"
                        r"|^[^[]*\] ?_?(?:[NVA]|Adj)\b")
                     r"(?i:(?<![a-z])(?:foot|feet|ft)(?![a-z]))|Σ|\((?:\? )?\W?σ\W* ?\W?σ"])

(defn #^ (| str None) describe-unsupported [#^ str text #^ (get list str) [patterns RULE-PATTERNS]]
  "Return the message for the first of `patterns` that occurs in `text`, or None."
  (next (gfor [pattern message] (zip patterns MESSAGES :strict False)
              :if (re.search pattern (cut text 1000))
              message)
        None))

(defn [contextmanager] #^ (get Iterator None) explain-unsupported [#^ object source #^ str prefix]
  "If the body raises `TouretzkyError`, and the text of `source` is out of scope, raise that cause
  after `prefix` instead."
  (try
    (yield)
    (except [TouretzkyError]
      (when (setx message (describe-unsupported (str source)))
        (fail prefix message))
      (raise))))
