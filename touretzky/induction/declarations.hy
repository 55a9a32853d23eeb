"Inference of the spelling and archiphoneme declarations that a corpus requires."

(import collections [Counter]
        unicodedata [normalize]
        touretzky.common.errors [fail]
        touretzky.syntax.tokens [format-element]
        touretzky.phonology.segments.features [PHONETIC-FEATURES get-value]
        touretzky.phonology.segments.segment [Segment]
        touretzky.induction.alphabet [NOTHING]
        touretzky.induction.corpus [Corpus Pair])

(setv MAX-ARCHIPHONEMES 12
      MAX-ALIGNED-PAIRS 150)  ; for each archiphoneme

(defn #^ (get list str) infer-declarations [#^ (get list Pair) pairs]
  "Return the declarations for `pairs`: Americanist spelling, if they use its letters, and an
  archiphoneme for each capital that only underlying forms have."
  (let [[underlying-letters surface-letters] (gfor forms (zip #* pairs :strict True)
                                                   (set (normalize "NFC" (.join "" forms))))
        americanist? (not (.isdisjoint (| underlying-letters surface-letters) "čǰšžñłƛ"))
        spelling (if americanist? ["(:spelling americanist)"] [])
        ;; A spreadsheet capitalizes the first letter of a cell.
        significant-letters
          (sfor [form surface] pairs
                :setv same-initial? (= (.lower (cut form 1)) (.replace (cut surface 1) "ɡ" "g"))
                letter (cut form same-initial? None)
                letter)
        capitals (sorted (gfor x (- significant-letters surface-letters) :if (<= "A" x "Z") x))]
    (when (> (len capitals) MAX-ARCHIPHONEMES)
      (fail f"The underlying forms have {(len capitals)} capitals, and each would be an "
            f"archiphoneme; the limit is {MAX-ARCHIPHONEMES}. Write them in lower case."))
    (+ spelling (if capitals (infer-archiphonemes pairs capitals spelling) []))))

(defn #^ (get list str) infer-archiphonemes
  [#^ (get list Pair) pairs #^ (get list str) capitals #^ (get list str) spelling]
  "Return a declaration for each of `capitals`, with the values common to its realizations."
  (let [placeholders (dfor [index capital] (enumerate capitals) capital f"ə{(chr (+ 0x363 index))}")
        table (str.maketrans placeholders)
        corpus (Corpus (lfor capital capitals
                             [form surface] (cut (lfor x pairs :if (in capital (get x 0)) x)
                                                 MAX-ALIGNED-PAIRS)
                             text [(.translate form table) surface]
                             text)
                       spelling)
        segments corpus.alphabet.segments
        discrepancies (Counter (gfor [word surface] (.list-word-pairs corpus)
                                     [_ old new] (.list-edits corpus.workspace.aligner
                                                              (.join "" word) surface)
                                     #(old new)))]
    (lfor capital capitals
          :setv counts (lfor [[old new] count] (.most-common discrepancies)
                             :if (and (!= new NOTHING)
                                      (= (str (get segments old)) (get placeholders capital)))
                             #((. segments [new] unstressed) count))
          (format-archiphoneme capital
                               (lfor [x count] counts :if (> count (/ (get counts 0 1) 40)) x)))))

(defn #^ str format-archiphoneme [#^ str capital #^ (get list Segment) realizations]
  "Return the declaration of `capital`, unspecified for the features that vary in `realizations`."
  (let [base (if realizations (get realizations 0) "ə")
        features (or (lfor feature PHONETIC-FEATURES
                           :if (> (len (sfor x realizations (get-value x.bits feature))) 1)
                           feature)
                     ;; It must differ from its realization, even if only one was observed.
                     (if (and realizations (not (. realizations [0] syllabic)))
                         ["voice"]
                         ["back" "front"]))
        zero-values (.join " " (gfor feature features f"0{feature}"))]
    f"(:segment {capital} {(format-element (str base))} [{zero-values}])"))
