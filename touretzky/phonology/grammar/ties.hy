"Matching of an affricate or diphthong that is spelt without a tie bar against the tied segment."

(import itertools [product]
        touretzky.syntax.tokens [Element Group make-sequence untied-pair?]
        touretzky.phonology.grammar.branches [list-elements list-members]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.diacritics [TIE])

(defn #^ (get list Element) pair-untied [#^ (get list Element) elements #^ Chart chart]
  "Return the `elements` of one token, with each pair such as tʃ replaced by {t ʃ, t͡ʃ}."
  (match elements
    [(str first) (str second) #* rest] :if (tieable? first second chart)
      [(Group "{}" #((Group " " #(first second)) (+ first TIE second))) #* (pair-untied rest chart)]
    [first #* rest] [first #* (pair-untied rest chart)]
    _ []))

(defn #^ bool tieable? [#^ str first #^ str second #^ Chart chart]
  "Return whether `first` and `second` are commonly tied: in the chart, or as two vowels."
  (let [[left right] (map chart.read [first second])]
    (bool (and left right (.read chart (+ first TIE second))
               (or (.letter? chart (+ left.base TIE right.base))
                   (and left.syllabic right.syllabic (!= left.base right.base)))))))

(defn #^ (get tuple #((get list Element) (get list Element))) expand-target-pairs
  [#^ (get list Element) target #^ (get list Element) change]
  "Return `target` and `change` with a branch for each way to tie the pairs in `target`."
  (let [[old new] (map make-sequence [target change])
        targets (if (untied-pair? old) [old] (list-members old))
        changes (if (= (len (list-members new)) (len targets))
                    (list-members new)
                    (* [new] (len targets)))
        branches (lfor [member replacement] (zip targets changes :strict True)
                       spelling (list-spellings member)
                       #(spelling replacement))]
    ;; The compiler rejects sets of unequal size.
    (if (or (= (len branches) (len targets)) (not-in (len (list-members new)) [1 (len targets)]))
        #(target change)
        #([(Group "{}" (tuple (gfor [x _] branches x)))]
          (if (= (list-members new) [new])
              change
              [(Group "{}" (tuple (gfor [_ y] branches y)))])))))

(defn #^ (get list Element) list-spellings [#^ Element element]
  "Return `element` with each of its untied pairs as two segments, and as one."
  (let [members (list-elements element)
        options (gfor x (cut members 3)
                      (match x
                        (Group _ [(Group _ untied) tied]) :if (untied-pair? x) [untied #(tied)]
                        _ [#(x)]))]
    (lfor choice (product #* options)
          (make-sequence [#* (sum choice #()) #* (cut members 3 None)]))))
