"Compilation of declarations: segments, features, classes, tiers, inventory and syllables."

(import collections.abc [Callable Iterable Iterator]
        contextlib [contextmanager suppress]
        graphlib [CycleError TopologicalSorter]
        pathlib [Path]
        typing [NamedTuple]
        hy.models [Expression]
        touretzky.common.bits [Bits]
        touretzky.common.errors [TouretzkyError attach-source-form fail suggest-name]
        touretzky.syntax.out-of-scope [explain-unsupported]
        touretzky.syntax.tokens [NULLS Group format-elements make-sequence parse-comma-list
                                 parse-transcriptions tokenize]
        touretzky.phonology.grammar.custom-features [define-feature load-chart]
        touretzky.phonology.grammar.element-parser [ElementParser]
        touretzky.phonology.grammar.elements [Classes SegmentTest make-built-in-classes
                                              make-role-test read-segment read-term read-test]
        touretzky.phonology.grammar.rule-compiler [list-variables read-change]
        touretzky.phonology.grammar.syllable-patterns [SyllablePatterns
                                                       compile-syllable-declaration]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.diacritics [split-diacritics]
        touretzky.phonology.segments.features [EMPTY-PATTERN]
        touretzky.phonology.segments.segment [Segment])

(setv SYLLABLE-PARTS ["onset" "nucleus" "coda" "moras"]
      USAGE {"segment" "(:segment NAME BASE [FEATURES])"
             "class" "(:class NAME ELEMENT)"
             "tier" "(:tier NAME ELEMENT)"
             "inventory" "(:inventory SEGMENT...)"
             "spelling" "(:spelling americanist)"
             "feature" "(:feature NAME ELEMENT)"
             "features" "(:features \"chart.csv\")"
             #** (dfor kind SYLLABLE-PARTS kind f"(:{kind} PATTERN)")})

(defclass Declaration [NamedTuple]
  "A parsed declaration: its keyword `kind`, its argument tokens `parts`, and its source `form`."
  (#^ str kind)
  (#^ list parts)
  (#^ object form)

  (defn #^ str __str__ [self]
    f"(:{self.kind} {(format-elements self.parts)})"))

(defn #^ Declaration read-declaration [#^ Expression form]
  (with [(attach-source-form form)]
    (let [kind (. form [0] name)]
      (when (not-in kind USAGE)
        (with [(explain-unsupported kind f"In :{kind}: ")]
          (fail f":{kind} is not a declaration, such as :segment, :class or :tier."
                (or (suggest-name kind USAGE) " A rule begins with its name."))))
      (let [parts (tokenize (cut form 1 None) f":{kind}")]
        (when (in kind ["class" "tier" "feature"])
          (setv parts (parse-transcriptions parts f":{kind}")))
        (Declaration kind
                     (if (in kind SYLLABLE-PARTS)
                         (parse-comma-list parts)
                         (lfor x parts :if (!= x ",") x))
                     form)))))

(defn [contextmanager] #^ (get Iterator None) attach-declaration [#^ Declaration declaration]
  "Add the text and source location of `declaration` to any `TouretzkyError` from the body."
  (with [(attach-source-form declaration.form)]
    (try
      (yield)
      (except [error TouretzkyError]
        (fail f"In {declaration}: {error}")))))

(defn #^ (get tuple #(Chart Classes Classes)) compile-declarations
  [#^ (get list Declaration) declarations #^ (get Callable #([str] Path)) resolve-path]
  "Return the chart, classes and tiers that `declarations` define, in any order.

  `resolve-path` maps the name of a chart file to its path."
  (let [select-kinds (fn [#* kinds] (lfor kind kinds x declarations :if (= x.kind kind) x))
        chart (build-chart (select-kinds "spelling") (select-kinds "segment"))]
    (for [declaration (select-kinds "features" "feature")]
      (with [(attach-declaration declaration)]
        (match [declaration.kind #* declaration.parts]
          ["features" (str file-name)] :if (not chart.custom-segments)
            (load-chart chart (resolve-path file-name))
          ["feature" (str name) #* tokens] :if tokens
            (let [classes (compile-available-classes (select-kinds "class") chart)]
              (define-feature chart name (compile-test tokens chart classes)))
          _ (fail f"write {(get USAGE declaration.kind)}, once."))))
    (let [classes (make-built-in-classes chart)
          tiers {"syllables" (make-role-test "peak")}
          #^ dict syllable-patterns {}]
      (for [declaration (select-kinds "class" "tier" "inventory" #* SYLLABLE-PARTS)]
        (with [(attach-declaration declaration)]
          (match [declaration.kind #* declaration.parts]
            ["class" (str name) #* tokens] :if tokens
              (setv (get classes name) (compile-test tokens chart classes))
            ["tier" (str name) #* tokens] :if tokens
              (setv (get tiers name) (compile-test tokens chart classes))
            ["inventory" #* tokens]
              (.extend chart.inventory (gfor name (flatten-names tokens) (read-segment name chart)))
            [kind #* pattern] :if (and pattern (= (select-kinds kind) [declaration])
                                       (in kind SYLLABLE-PARTS))
              (.update syllable-patterns
                       (compile-syllable-declaration kind (compile-pattern pattern chart classes)))
            _ (fail f"write {(get USAGE declaration.kind)}, once."))))
      (setv chart.syllabary (SyllablePatterns #** syllable-patterns))
      #(chart classes tiers))))

(defn #^ Classes compile-available-classes [#^ (get list Declaration) declarations #^ Chart chart]
  "Return the classes of `declarations`, omitting any that use a feature not yet in `chart`."
  (let [classes (make-built-in-classes chart)]
    (for [declaration declarations :if (> (len declaration.parts) 1)]
      (with [(suppress TouretzkyError)]
        (setv [name #* element] declaration.parts
              (get classes (str name)) (compile-test element chart classes))))
    classes))

(defn #^ tuple compile-pattern [#^ list pattern #^ Chart chart #^ Classes classes]
  "Compile the tokens of `pattern` into terms. ∅ compiles to the empty sequence."
  (tuple (gfor x (.parse-sequence (ElementParser chart classes) pattern)
               :if (not-in x NULLS)
               (read-term x chart classes))))

(defn #^ (get list str) flatten-names [#^ (get Iterable object) elements]
  "Return the names in `elements` and their nested groups, without punctuation."
  (lfor x elements :if (not-in x ["," "/"])
        name (if (isinstance x Group) (flatten-names x.members) [(str x)]) name))

(defn #^ SegmentTest compile-test [#^ list items #^ Chart chart #^ Classes classes]
  "Compile the tokens `items` into a test for one segment, which must have no variables."
  (let [element (make-sequence (.parse-sequence (ElementParser chart classes) items))
        test (read-test element chart classes)]
    (when (list-variables [test])
      (fail "a variable is allowed only in a rule."))
    test))

;;; Segment declarations, which are order-independent

(defn #^ Chart build-chart
  [#^ (get list Declaration) spellings #^ (get list Declaration) declarations]
  "Return a chart with the `spellings` and the segment `declarations` applied.

  Letters that are reassigned to another sound are declared last, so that they keep their built-in
  value when used as a base."
  (let [chart (make-base-chart spellings)
        by-name (index-by-spelling declarations)
        reassigned (sfor [spelling x] (.items by-name)
                         :if (and (.letter? chart (get x.parts 0))
                                  (!= spelling (split-diacritics (get x.parts 1))))
                         spelling)
        #^ (get list tuple) deferred []]
    (for [spelling (sort-by-dependency by-name reassigned)]
      (let [definition (compile-segment (get by-name spelling) chart)]
        (if (in spelling reassigned)
            (.append deferred definition)
            (.declare-segment chart #* definition))))
    (for [definition deferred]
      (.declare-segment chart #* definition))
    chart))

(defn #^ Chart make-base-chart [#^ (get list Declaration) spellings]
  "Return a new chart with the :spelling declarations in `spellings` applied."
  (let [chart (Chart)]
    (for [declaration spellings]
      (with [(attach-declaration declaration)]
        (match (lfor x declaration.parts (.lower (str x)))
          ["americanist"] (.enable-americanist-letters chart)
          ["ipa"] None
          _ (fail f"write {(get USAGE "spelling")}, or ipa."))))
    chart))

(defn #^ (get dict #(tuple Declaration)) index-by-spelling [#^ (get list Declaration) declarations]
  "Return the segment `declarations`, keyed by the letters and diacritics of their names."
  (let [#^ (get dict #(tuple Declaration)) by-name {}]
    (for [declaration declarations]
      (with [(attach-declaration declaration)]
        (match declaration.parts
          (| [(str name) (str)] [(str name) (str) (Group "[]")]) :if name
            (let [previous (.setdefault by-name (split-diacritics name) declaration)]
              (when (!= (cut previous.parts 1 None) (cut declaration.parts 1 None))
                (fail f"it conflicts with {previous}.")))
          _ (fail f"write {(get USAGE "segment")}."))))
    by-name))

(defn #^ list sort-by-dependency [#^ (get dict #(tuple Declaration)) declarations #^ set reassigned]
  "Return the keys of `declarations`, each after the spellings that its base depends on.

  The spellings in `reassigned` do not count as dependencies."
  (let [dependencies (dfor [spelling declaration] (.items declarations)
                           :setv [letters marks] (split-diacritics (get declaration.parts 1))
                           spelling (lfor base declarations
                                          :if (and (= (get base 0) letters) (<= (get base 1) marks)
                                                   (!= base spelling) (not-in base reassigned))
                                          base))]
    (try
      (list (.static-order (TopologicalSorter dependencies)))
      (except [error CycleError]
        (let [cycle (lfor spelling (get error.args 1) (get declarations spelling))]
          (with [(attach-declaration (get cycle 0))]
            (fail "circular segment declaration: "
                  (.join " -> " (gfor declaration cycle (get declaration.parts 0))) ".")))))))

(defn #^ (get tuple #(str Segment Bits)) compile-segment [#^ Declaration declaration #^ Chart chart]
  "Return the name, base segment and feature changes of the segment `declaration`."
  (with [(attach-declaration declaration)]
    (let [[name base #* changes] declaration.parts]
      #(name (read-segment base chart)
        (if changes (. (read-change (get changes 0) chart {}) pattern) EMPTY-PATTERN)))))
