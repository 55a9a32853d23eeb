"The inducer's representation of a rule, a change and a set of conditions, and its notation."

(import re
        functools [cache]
        typing [NamedTuple]
        touretzky.phonology.segments.features [matches-pattern? parse-pattern]
        touretzky.phonology.segments.segment [load-ipa-segments])

(setv [LEFT RIGHT] [-1 1]
      BOUNDARIES #("+" "$")
      IDENTITY "?y"  ; the test for a segment that equals the target
      PLACE #("place")
      TIER-PREFIX ":on ")

(defclass Slot [NamedTuple]
  "A position on one `side` of the target, reached by `steps`, one for each segment.

  A step is the class of segments that it skips, which may be empty, or `TIER-PREFIX` and the class
  that it sees.  If `relation` is one of `BOUNDARIES`, the slot is the gap beyond that segment.  If
  it is `IDENTITY`, the slot is that segment's equality with the target."
  (#^ int side)
  (#^ (get tuple #(str ...)) steps)
  (setv #^ str relation "")

  (defn [property] #^ str tier [self]
    (next (gfor x self.steps :if (.startswith x TIER-PREFIX) (.removeprefix x TIER-PREFIX)) "")))

(setv TARGET (Slot 0 #()))

(defclass Condition [NamedTuple]
  "A `test` on a `slot`, in rule notation: a class, a segment, one feature value, or a set."
  (#^ Slot slot)
  (#^ str test))

(defclass Change [NamedTuple]
  "A change to the class `target`, V or C, or an insertion if that is empty; `text` is its notation.

  It copies `features`, or with none the whole segment, from the slot `source`, or else from the
  segment whose ID is `donor`.  An inserted segment may be `consonantal`."
  (#^ str target)
  (#^ str text)
  (#^ (get tuple #(str ...)) features)
  (#^ int donor)
  (setv #^ (| Slot None) source None
        #^ bool consonantal False)

  (defn [property] #^ bool harmony [self]
    "Whether a vowel copies features from another vowel."
    (bool (and self.source self.features (= self.target "V")))))

(defclass Rule [NamedTuple]
  "A candidate rule."
  (#^ Change change)
  (setv #^ (get frozenset Condition) conditions (frozenset)
        #^ bool iterative False)

  (defn [property] #^ (get frozenset Slot) slots [self]
    (frozenset (filter None [self.change.source #* (gfor x self.conditions x.slot)])))

  (defn [property] #^ str tier [self]
    (max (gfor slot self.slots slot.tier) :default ""))

  (defn #^ (get list str) list-tests [self #^ Slot slot]
    (sorted (gfor x self.conditions :if (= x.slot slot) x.test)))

  (defn #^ "Rule" replace-conditions [self #^ (get frozenset Condition) conditions]
    (Rule self.change conditions self.iterative))

  (defn #^ str __str__ [self]
    "Return the rule in rule notation, without its tier."
    (let [identity (* [IDENTITY] (any (gfor x self.conditions (= x.test IDENTITY))))
          target (if self.change.target
                     (format-tests (+ (.list-tests self TARGET) identity) self.change.target)
                     "∅")
          [left right] (gfor side [LEFT RIGHT] (cut (format-context self side) None None side))]
      (.join " " [target "->" self.change.text
                  #* (* ["/" #* left "_" #* right] (bool (or left right)))
                  #* (* [":iterate"] self.iterative)]))))

(setv Grammar (get tuple #(Rule ...)))

(defn #^ (get list str) format-context [#^ Rule rule #^ int side]
  "Return the elements of the environment of `rule` on `side`, nearest first."
  (let [path (max (gfor x rule.slots :if (= x.side side) x.steps) :key len :default #())
        #^ (get list str) elements []]
    (for [depth (range (+ (len path) 1))
          :setv slot (Slot side (cut path depth))]
      (when depth
        (let [skipped (if slot.tier "" (get slot.steps -1))
              tests (+ (.list-tests rule slot) (.list-tests rule (Slot side slot.steps IDENTITY)))]
          (when (= slot rule.change.source)
            (.append tests (.replace rule.change.text "[-α" "[α")))
          (when skipped
            (.append elements (if (= skipped "C") "C0" f"(* {skipped})")))
          (.append elements (format-tests tests (* "V" (bool skipped))))))
      (.extend elements (gfor x BOUNDARIES :if (in (Slot side slot.steps x) rule.slots) x)))
    elements))

(defn #^ str format-tests [#^ (get list str) tests #^ str class-name]
  "Return one element that matches all of `tests`, and `class-name` unless that is empty."
  (let [values (sorted (gfor x tests :if (.startswith x "[") (cut x 1 -1)))
        variables (lfor x tests :if (.startswith x "?") x)
        symbols (sfor x tests :if (not-in (get x 0) "[?") x)
        literals (- symbols #{"V" "C"})
        classes (sfor name [#* symbols class-name]
                      :if (and name (not literals) (not (class-implied? name (tuple values))))
                      name)
        parts [#* (sorted (| literals classes)) #* values #* variables]]
    (cond (in "#" parts) "#"
          (not parts) "{V C}"
          (and (= (len parts) 1) (not values)) (get parts 0)
          True f"[{(.join " " parts)}]")))

(defn [cache] #^ bool class-implied? [#^ str class-name #^ (get tuple #(str ...)) values]
  "Return whether every IPA segment with the feature `values` is in `class-name`, V or C."
  (let [pattern (parse-pattern (.join " " (gfor x values :if (re.match "[-+][a-z]" x) x)))
        syllabicity (sfor x (load-ipa-segments)
                          :if (matches-pattern? x.base-bits pattern) x.syllabic)]
    (or (= syllabicity #{(= class-name "V")}) (and (= class-name "V") (in "+stress" values)))))
