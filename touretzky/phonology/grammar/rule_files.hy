"Reading of plain-text rule files. They are never evaluated, so untrusted files are safe."

(import os
        functools [partial]
        pathlib [Path PureWindowsPath]
        touretzky.common.errors [TouretzkyError fail]
        touretzky.common.files [open-text]
        touretzky.syntax.text-parser [MAX-TEXT-LENGTH]
        touretzky.phonology.grammar.language [Language compile-language])

(defn #^ Language read-rule-file [#^ Path path]
  "Return the language in the rule file at `path`. Error messages include the line number."
  (let [text (with [stream (open-text path)] (.read stream (+ MAX-TEXT-LENGTH 1)))
        resolve-path (partial resolve-chart-path (.expanduser path))]
    (when (> (len text) MAX-TEXT-LENGTH)
      (fail f"{path} exceeds the limit of {MAX-TEXT-LENGTH :,} characters of rules."))
    (try
      (setv language (compile-language text path.stem :_locate resolve-path))
      (except [error TouretzkyError]
        (let [line (getattr error.form "start_line" None)]
          (fail f"{path}{(if line f", line {line}" "")}: {error}"))))
    (when (not language.rules)
      (fail f"{path} has no rules. Write one to a line, as in a -> e / _ #."))
    language))

(defn #^ Path resolve-chart-path [#^ Path rule-path #^ str name]
  "Return the path of the chart `name`, a regular file in or under the directory of `rule-path`."
  (let [path (/ rule-path.parent name)]
    ;; One message for every cause, so that it does not reveal which files exist elsewhere.
    (when (not (and (local-name? name)
                    (.is-relative-to (Path (os.path.realpath path))
                                     (os.path.realpath rule-path.parent))
                    (os.path.isfile path)))
      (fail f"there is no {name} beside {rule-path.name}. "
            "Put the chart itself, not a link, in the same directory."))
    path))

(defn #^ bool local-name? [#^ str name]
  "Return whether `name` is relative and has no `..`, under both Windows and POSIX path rules."
  (let [path (PureWindowsPath name)]  ; which accepts both separators
    (and (.isprintable name)
         (not (or path.drive path.root (in ".." path.parts) (.startswith name "~"))))))
