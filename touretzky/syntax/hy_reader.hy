"A Hy reader that reads a bare # as a word boundary."

(defn #^ None enable-word-edges [#^ hy.HyReader reader]
  "Make `reader` read a bare # as \"#\". Dispatch forms such as #( and #* are unaffected."
  (setv (get reader.reader-table "#") read-hash))

(defn #^ object read-hash [#^ hy.HyReader reader #^ str key]
  "Return the string \"#\" if a delimiter or a second # follows, and otherwise the dispatched form."
  (if (or (.peek-and-getc reader "#") (in (.strip (.peekc reader)) ["" ")" "]" "}" ","]))
      (hy.models.String "#")
      (.tag-dispatch reader key)))

(defn #^ hy.HyReader make-edge-reader []
  "Return a new reader that reads a bare # as \"#\"."
  (let [reader (hy.HyReader)]
    (enable-word-edges reader)
    reader))
