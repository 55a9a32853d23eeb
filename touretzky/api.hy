"The public functions that serve both papers.  Each imports only the feature that it is given."

(import collections.abc [Iterable]
        pathlib [Path]
        typing [TYPE-CHECKING Any]
        touretzky.common.errors [describe-type fail]
        touretzky.common.files [parse-path]
        touretzky.chunker.api.arguments [check-overwrite]
        touretzky.chunker.model.network [Chunker])

(when TYPE-CHECKING
  (import touretzky.common.models [WiredModel]
          touretzky.phonology.grammar.language [Language]))

(defn #^ None demo
  [#^ "str | Iterable[str] | Chunker | WiredModel | Language" string
   #^ "Chunker | WiredModel | Language | str | Iterable[str] | None" [network None] *
   #^ bool [inside False] #^ bool [learn False] #^ str [side "alpha"]
   #^ (| str Path None) [file None] #^ bool [overwrite False]]
  "Shift `string` through the input buffer, and print each step as the paper does: (demo '(a c d)).

  `inside` adds the activations of the rule units and both change buffers after each step.
  `file`, such as \"acd.png\", draws them as the paper's Figure 1, as `inside` does in a notebook.
  `overwrite` replaces `file` even if it is not unchanged output of this program.
  With `side` 'beta, the β weights act in place of α's.
  With `learn`, β learns from α at each symbol, and the resulting network becomes current.
  `inside` then shows the paper's Figure 3: α's two changes, and β's target, output and error.

  With a language or a machine for `network`, the second paper's network derives the word `string`
  as it shifts in: (demo \"ta+k\" mohawk).  `inside` then adds its buffers, rule units and maps, and
  `file` draws the maps as that paper's Figures 2 and 3."
  (check-overwrite file overwrite)
  (let [[input model] (if (or (isinstance string Chunker) (many-maps-model? string))
                          #(network string)  ; derive's argument order
                          #(string network))]
    (if (or (many-maps-model? model) (isinstance model #(str Path)))
        (do (import touretzky.manymaps.machine.demo [demo-machine])
            (when (or learn (!= (str side) "alpha"))
              (fail ":side and :learn are for a chunker's network, not for a language."))
            (demo-machine model input inside file overwrite))
        (do (import touretzky.chunker.api.demo [demo-chunker])
            (demo-chunker input model inside learn side file overwrite)))))

(defn #^ bool many-maps-model? [#^ object value]
  (when (or (is value None) (isinstance value #(Iterable Chunker)))
    (return False))
  (import touretzky.common.models [WiredModel]
          touretzky.phonology.grammar.language [Language])
  (isinstance value #(Language WiredModel)))

(defn #^ None write-table [#^ object value #^ (| str Path) file * #^ bool [overwrite False]]
  "Write `value` to `file` as Markdown, HTML, LaTeX or CSV: (write-table d \"d.tex\").

  The suffix of `file` selects the format.  `value` is any result that displays as a table: a
  derivation, a rewriting or a list of either, a language, or the result of check, interactions,
  orderings, induce, place-levels, chunks, score or replicate.
  `overwrite` replaces `file` even if it is not unchanged output of this program."
  (import touretzky.common.table-files [write-table-file]
          touretzky.chunker.analysis.diagnostics [RewriteResult RewriteResults])
  (let [#^ Any result (cond (hasattr value "to_table") value
                            (and (isinstance value #(list tuple)) value
                                 (all (gfor item value (isinstance item RewriteResult))))
                              (RewriteResults value)
                            True (getattr value "language" None))]
    (when (not (hasattr result "to_table"))
      (fail "write-table: `value` must be a result with a table format, such as a derivation; "
            f"got {(describe-type value)}."))
    (write-table-file (.to-table result) (parse-path file) overwrite)))
