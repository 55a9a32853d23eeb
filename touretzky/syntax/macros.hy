"The expansion shared by `defrules` and `deflanguage`, and the reader macro for word boundaries."

(import re
        hy.models [Expression Object Symbol]
        touretzky.syntax.adjacency [find-attached]
        touretzky.syntax.hy-reader [enable-word-edges])

(defn #^ Object expand-definition
  [#^ Object module #^ Symbol reader #^ object name #^ tuple body #^ Object options]
  "Return a form that binds `name` to the result of calling `reader`, from `module`, on `body`.

  The body is only quoted, so that a compiled expansion cannot become stale."
  (let [[reader-alias mark-alias fail-alias] [(hy.gensym) (hy.gensym) (hy.gensym)]
        error (cond (not (isinstance name Symbol))
                      "The first argument must be a name, followed by the rules."
                    (any (map discards-environment? body))
                      "In a rule, Hy skips #_ and what follows it: write # _.")]
    (if error
        `(do (import touretzky.common.errors [fail :as ~fail-alias])
             (~fail-alias ~error))
        `(do (import ~module [~reader :as ~reader-alias]
                     touretzky.syntax.adjacency [mark-attached :as ~mark-alias])
             (setv ~name (~reader-alias (~mark-alias '~body ~(find-attached body))
                                        :name ~(str name) #** ~options))))))

(defn #^ bool discards-environment? [#^ object form]
  "Return whether the source of `form` has an environment that starts with #_.

  Hy reads that as a comment, which would silently drop one of several environments."
  (when (not (isinstance form Expression))
    (return False))
  (let [source (next (gfor x form :if (hasattr x "reader") (getattr x.reader "_source" "")) "")
        lines (or (cut (.split (or source "") "\n") (- form.start-line 1) form.end-line) [""])]
    (setv (get lines -1) (cut (get lines -1) form.end-column)
          (get lines 0) (cut (get lines 0) (- form.start-column 1) None))
    (bool (re.search r"(?:[/,{]|\bor|\bexcept)\s*#_" (re.sub ";.*" "" (.join "\n" lines))))))

(defreader word-edges
  "Read a bare # as a word boundary in the rest of the file."
  (enable-word-edges &reader))
