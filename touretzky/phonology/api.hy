"The public function that reads a language."

(import os
        re
        pathlib [Path]
        typing [TypeGuard cast]
        collections.abc [Iterable]
        touretzky.common.errors [fail]
        touretzky.phonology.grammar.language [Language compile-language]
        touretzky.phonology.grammar.rule-files [read-rule-file])

(defn #^ Language read-language
  [#^ (| str Path (get Iterable object)) clauses #^ str [name "language"] #^ str [_source ""]]
  "Read a language from `clauses`: quoted forms, text with one rule per line, or a file path."
  (cond (not (file-name? clauses))
          (compile-language (cast Iterable clauses) name
                            :_locate (fn [file-name] (/ (. (Path _source) parent)
                                                        (os.path.expanduser file-name))))
        (= (.lower (. (Path clauses) suffix)) ".hy")
          (fail f"First (load \"{clauses}\"), and then pass the language by name.")
        True (read-rule-file (Path clauses))))

(defn #^ (get TypeGuard (| str Path)) file-name? [#^ object value]
  "Return whether `value` is a path, the name of an existing file, or a string with a file extension
  and no rule syntax."
  (or (isinstance value Path)
      (and (isinstance value str)
           (or (os.path.isfile (os.path.expanduser value))
               (bool (re.fullmatch r"([^\n>→⟶(]*|[^ >→⟶(]*)\w\.\w{2,5}" value))))))
