"Conversion between the engine's languages and words and those of the search."

(import collections.abc [Sequence]
        contextlib [suppress]
        dataclasses [replace]
        functools [cache]
        itertools [groupby]
        numpy :as np
        touretzky.common.errors [TouretzkyError fail]
        touretzky.syntax.tokens [format-element]
        touretzky.phonology.grammar.language [Language compile-language]
        touretzky.manymaps.array-engine.symbol-table [OPEN-END]
        touretzky.manymaps.array-engine.tags [get-morpheme-ids]
        touretzky.manymaps.array-engine.text.lexer [ParsedLines]
        touretzky.manymaps.batch [DerivationConfig]
        touretzky.induction.alphabet [EDGE Alphabet is-archiphoneme]
        touretzky.induction.forms [Forms Morphemes]
        touretzky.induction.grammar-search [find-optimum splice]
        touretzky.induction.problem [Problem Workspace]
        touretzky.induction.rule-hypotheses [Grammar]
        touretzky.induction.rule-naming [format-clauses])

(setv Pair (get tuple #(str str))
      MAX-WORD-LENGTH 40)  ; segments

(defclass Corpus []
  "Some `forms`, parsed with `declarations`.  `entries` has a list of words for each."

  (defn #^ None __init__ [self #^ (get Sequence str) forms #^ (get list str) declarations]
    (let [config (DerivationConfig (compile-language (.join "\n" declarations)) True)
          batch (.derive-batch config forms)]
      (when batch.error-causes
        (fail (get (.format-errors batch forms) (min batch.error-causes))))
      (let [ids (np.unique batch.lines.words.segments)
            ids (get ids (> ids OPEN-END))
            segments (lfor x (.tolist ids)
                           (._replace (get config.symbol-table.segments x) :spelling ""))
            inventory (sorted (sfor x segments :if (not (is-archiphoneme x)) x.unstressed) :key str)
            names (gfor x inventory (format-element (str x)))]
        (setv self.declarations declarations
              self.inventory f"(:inventory {(.join " " names)})"
              self.has-tone-letters (is-not batch.lines.tones None)
              config.language.chart.inventory inventory
              self.alphabet (Alphabet config.language.chart segments)
              self.compile-grammar (cache self._compile-grammar)
              self.workspace (Workspace self.alphabet)
              new-ids (np.full (len config.symbol-table.segments) EDGE "<i2")
              (get new-ids ids) (list (map self.alphabet.get-id segments))
              self.entries (split-entries batch.lines (get new-ids batch.lines.words.segments))))))

  (defn #^ (get list (get tuple #(Morphemes str))) list-word-pairs [self]
    "Return each underlying word and its surface word, if the forms alternate between the two.

    Omit long words, and phrases that have different numbers of words."
    (lfor [words surfaces] (zip (cut self.entries 0 None 2) (cut self.entries 1 None 2)
                                :strict True)
          :if (= (len words) (len surfaces))
          [word parts] (zip words surfaces :strict True)
          :setv surface (.join "" parts)
          :if (<= (max (len surface) (sum (map len word))) MAX-WORD-LENGTH)
          #(word surface)))

  (defn #^ Language _compile-grammar [self #^ Grammar grammar #^ bool has-inventory]
    (compile-language (.join "\n" [#* self.declarations #* (* [self.inventory] has-inventory)
                                   #* (format-clauses grammar)])))

  (defn #^ Language build-language
    [self #^ Grammar grammar #^ (get Sequence Morphemes) words #^ str name]
    "Return `grammar` as a language.  It declares an inventory only if one of `words` needs that."
    (let [has-inventory (or self.workspace.has-archiphonemes
                            (not (.confirmed? self grammar words False)))]
      (replace (self.compile-grammar grammar has-inventory) :name name)))

  (defn #^ bool confirmed?
    [self #^ Grammar grammar #^ (get Sequence Morphemes) words #^ bool has-inventory]
    "Return whether the engine derives from `words` what the search predicts for `grammar`."
    (setv forms (Forms.from-words self.alphabet words))
    (for [rule grammar]
      (setv forms (.apply-rule forms rule)))
    (with [(suppress TouretzkyError)]
      (let [config (DerivationConfig (self.compile-grammar grammar has-inventory) True)
            actual (.derive-batch config (lfor x words (.spell-morphemes self.alphabet x)) False)
            ids (np.array (lfor x config.symbol-table.segments (.get-id self.alphabet x)) "<i2")
            segments (. actual stages [-1] segments)]
        (return (and (not actual.error-causes)
                     (np.array-equal (np.where (> segments OPEN-END) (get ids segments) EDGE)
                                     (cut forms.segments -1))))))
    False)

  (defn #^ Grammar confirm-grammar [self #^ Problem problem #^ Grammar grammar]
    "Return `grammar`, or a new optimum without the rules whose output the engine contradicts."
    (while (not (.confirmed? self grammar (setx words (.list-derived-words problem grammar)) True))
      (let [index (next (gfor x (range (len grammar))
                              :if (not (.confirmed? self (cut grammar (+ x 1)) words True))
                              x)
                        None)]
        (when (is index None)
          (break))
        (.add self.workspace.rejected-rules (get grammar index))
        (setv grammar (find-optimum problem (splice grammar index 1)))))
    grammar))

(defn #^ (get list (get list Morphemes)) split-entries [#^ ParsedLines lines #^ np.ndarray segments]
  "Return the words of each of `lines`, given their `segments` in the search's IDs."
  (let [morphemes (get-morpheme-ids lines.words.tags)
        starts (+ 1 (np.flatnonzero (& (!= (cut morphemes 1 None) (cut morphemes -1))
                                       (!= (cut segments 1 None) EDGE)
                                       (!= (cut segments -1) EDGE))))
        text (.decode (.tobytes (np.insert segments starts 1)) "utf-16-le")
        words (lfor word (cut (.split text (chr EDGE)) 1 -1) (tuple (.split word "\1")))
        line-indexes (.tolist (.get-line-indexes lines))]
    (lfor [_ group] (groupby (zip line-indexes words :strict False) (fn [x] (get x 0)))
          (lfor [_ word] group word))))
