"Public functions that use the first paper's networks as rule modules of the second paper's model."

(import touretzky.common.errors [check-count fail]
        touretzky.syntax.tokens [format-form]
        touretzky.phonology.grammar.language [Language]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.chunker.rules.rewrites [MAX-WINDOW-WIDTH]
        touretzky.chunker.training.hyperparameters [check-seed]
        touretzky.manymaps.arguments [LanguageSource resolve-language resolve-level-config]
        touretzky.workbench.evaluation-sets [WordSource derive-evaluation-set]
        touretzky.learned-levels.training [chunk-rules chunkable? learn-rules])

(defn #^ Language learn-level [#^ LanguageSource language #^ WordSource words * #^ str [level "f"]
                               #^ int [seed 0] #^ (| int None) [window None]]
  "Return `language` with its rules at `level` replaced by networks trained by backpropagation.

  At that level, only the weights determine the output.  `words`, a list or a file name, supplies
  the segment inventory.  `seed` selects the initial weights.  A `window` wider than the widest rule
  allows wider chunks."
  (let [config (resolve-level-config language "learn-level")
        level-name (.lstrip (.lower (format-form level)) ":")
        rules (.get-level-rules config.language level-name)]
    (when (not (and rules (all (gfor rule rules (isinstance rule CompiledRule)))))
      (fail f"{config.language.name} has no written rules at :{level-name} to learn."))
    (learn-rules (derive-evaluation-set config words) level-name (check-seed seed)
                 (if (is window None) None (check-count ":window" window 1 MAX-WINDOW-WIDTH)))))

(defn #^ Language chunk-level [#^ LanguageSource language]
  "Return `language`, a result of learn-level, with each pair of successive firings chunked."
  (let [learned-language (resolve-language language)]
    (when (not (any (map chunkable? learned-language.rules)))
      (fail "chunk-level: `language` must have a P or F level that learn-level made; "
            f"{learned-language.name} has none."))
    (chunk-rules learned-language)))
