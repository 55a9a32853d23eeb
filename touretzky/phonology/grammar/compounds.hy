"Decomposition of a rule that changes two or three segments into single-segment rules.

Each of these has the other targets in its environment, so that either all match or none does."

(import re
        collections [Counter]
        collections.abc [Callable Container Iterator]
        dataclasses [replace]
        itertools [combinations]
        typing [NamedTuple]
        unicodedata [normalize]
        touretzky.common.errors [fail]
        touretzky.syntax.rule-parser [Rule]
        touretzky.syntax.tokens [NULLS Element Group make-sequence sequence?]
        touretzky.phonology.grammar.branches [Elements list-elements list-members set?
                                              variable-length?])

(setv MAX-CHANGED-SEGMENTS 3
      BOUNDARIES ["+" "$"]
      ACCENT-OR-SET-PATTERN r"[{\u0300\u0301]|stress|[-+][HL]\b")

(defn #^ bool compound? [#^ Rule rule]
  "Return whether `rule` needs more than a mapping from single segments to segments or ∅."
  (or (sequence? rule.target) (sequence? rule.change) (variable-length? rule.target)
      (and (set? rule.change)
           (any (gfor x rule.change.members (or (sequence? x) (set? x)))))))

(defn #^ Elements list-segments [#^ (| Element None) side]
  "Return the elements of `side` that are not boundaries."
  (lfor x (list-elements side) :if (not-in x BOUNDARIES) x))

(defclass ElementTraits [NamedTuple]
  "The properties of an element that determine how targets align with changes.

  `is-segment` is true if it denotes a whole segment, not only features. `features` are the names of
  the features that it specifies."
  (#^ bool is-segment)
  (#^ bool is-vowel)
  (#^ (get frozenset str) features))

(setv ElementClassifier (get Callable #([Element] ElementTraits))
      Alignment (get list tuple))  ; (target, change) pairs, with None for ∅

(defn #^ (get Iterator (get tuple #(int Rule))) decompose-rule
  [#^ Rule rule #^ ElementClassifier classify #^ (get Container str) classes]
  "Yield the offset from the first target, and a single-segment rule, for each change in `rule`."
  (let [alignment (align-segments (list-segments rule.target) (list-segments rule.change)
                                  classify classes)
        pairs (index-moved-segments alignment classes)]
    (check-permutation alignment classify classes)
    (for [[index [old new]] (enumerate pairs) :if (!= old new)]
      (yield (make-subrule rule pairs index)))
    (for [[variant index] (generate-accent-transfers pairs classify)]
      (yield (make-subrule rule variant index)))))

(defn #^ (get tuple #(int Rule)) make-target-matcher [#^ Rule rule]
  "Return the offset and a single-segment rule that matches wherever the target of `rule` does."
  (make-subrule rule (or (lfor x (list-segments rule.target) :if (not-in x NULLS) #(x None))
                         (fail "it changes nothing."))
                0))

(defn #^ (get tuple #(int Rule)) make-subrule [#^ Rule rule #^ Alignment pairs #^ int index]
  "Return the offset and the single-segment rule for the change at `index` in `pairs` of `rule`."
  (let [old-elements (iter (gfor [old _] pairs :if old old))
        sequence (lfor x (list-elements rule.target)
                       :if (not-in x NULLS)
                       (if (in x BOUNDARIES) x (next old-elements)))
        [old new] (get pairs index)
        preceding-count (sum (gfor [x _] (cut pairs index) (bool x)))
        ends [0 #* (gfor [end x] (enumerate sequence 1) :if (not-in x BOUNDARIES) end)]
        end (get ends (+ preceding-count (bool old)))]
    #((- preceding-count (not old))
      (replace rule :target old :change new
               :left #(#* rule.left #* (cut sequence (- end (bool old))))
               :right #(#* (cut sequence end None) #* rule.right)))))

(defn #^ Alignment align-segments
  [#^ Elements targets #^ Elements changes #^ ElementClassifier classify
   #^ (get Container str) classes]
  "Pair each of `targets` with one of `changes`.

  If their lengths differ, prefer to pair identical elements, then vowels, and otherwise leave the
  last elements unpaired."
  (defn #^ int score-pair [#^ Element old #^ Element new]
    (+ (* 2 (or (and (= old new) (. (classify old) is-segment))
                (bool (& (find-names old classes) (find-names new classes)))))
       (and (. (classify old) is-vowel) (. (classify new) is-vowel))))
  (let [size (max (len targets) (len changes))
        pairs (max (gfor padded-targets (generate-paddings targets size)
                         padded-changes (generate-paddings changes size)
                         (list (zip padded-targets padded-changes :strict True)))
                   :key (fn [alignment]
                          (sum (gfor pair alignment :if (all pair) (score-pair #* pair)))))]
    (cond
      (not size) (fail "a boundary is not a segment, so no rule can change it.")
      (> size MAX-CHANGED-SEGMENTS)
        (fail f"one firing changes at most {MAX-CHANGED-SEGMENTS} segments. "
              "Put the others in its environment.")
      (> (sum (gfor [old _] pairs (not old))) 1)
        (fail "one firing inserts one segment: the map cannot insert two segments at one position.")
      ;; Only two classes, as in V N -> [+nasal], determine which segment receives the features.
      (and (> (len targets) (len changes)) changes (not-in "∅" changes)
           (not (any (gfor x changes (or (. (classify x) is-segment) (find-names x classes)))))
           (or (> size 2) (not (all (gfor x targets (in x classes))))))
        (fail "write ∅ in the change for each deleted segment. For one segment, put all its "
              "features in one pair of brackets: [V +high]."))
    pairs))

(defn #^ set find-names [#^ (| Element None) element #^ (get Container str) classes]
  "Return the names of the `classes` and variables that occur in `element`."
  (sfor x (match element (Group "[]" members) members _ [element])
        :if (and (isinstance x str) (or (in x classes) (re.fullmatch r"\?\w+" x)))
        x))

(defn #^ Alignment index-moved-segments [#^ Alignment pairs #^ (get Container str) classes]
  "Return `pairs` with a variable for each class or set that moves, as in V r -> r V."
  (let [[old-elements new-elements] (map list (zip #* pairs :strict True))]
    (for [[index [old new]] (enumerate pairs)
          :if (and new (!= old new) (not (& (find-names old classes) (find-names new classes))))
          :setv sources (lfor [source [x _]] (enumerate pairs)
                              :if (or (& (find-names x classes) (find-names new classes))
                                      (and (= x new) (set? new) (not (maps-onto? old new))))
                              source)
          :if (and sources (not-in "?" (str new)))]
      (when (> (len sources) 1)
        (fail f"the source segment of {new} is ambiguous. Use indexes, as in Cᵢ Cⱼ -> Cⱼ Cᵢ."))
      (let [source (get sources 0)
            original (get pairs source 0)
            variable f"?moved{(get "abc" source)}"
            #^ list values (match new (Group "[]" members) :if (!= new original) (list members)
                                      _ [])]
        (setv (get old-elements source) (Group "[]" #(original variable))
              (get new-elements index)
                (Group "[]" #(variable #* (gfor x values :if (not-in x classes) x))))))
    (lfor [[original-old original-new] old new] (zip pairs old-elements new-elements :strict True)
          #(old (if (= original-old original-new) old new)))))

(defn #^ bool maps-onto? [#^ (| Element None) old #^ Element new]
  "Return whether `old` is a set with as many members as `new`."
  (and (set? old) (= (len old.members) (len (list-members new)))))

(defn #^ None check-permutation
  [#^ Alignment pairs #^ ElementClassifier classify #^ (get Container str) classes]
  "Raise an error if `pairs` can be read both as metathesis and as in-place feature changes."
  (let [[old-elements new-elements] (map list (zip #* pairs :strict True))]
    (when (and (= (Counter old-elements) (Counter new-elements))
               (any (gfor [old new] pairs (ambiguous? old new classify classes))))
      (let [variables (dfor [[old new] name] (zip pairs "ijk" :strict False)
                            :if (and (!= old new) (or (isinstance old Group) (in old classes)))
                            old (+ "?" name))
            target (make-sequence (lfor x old-elements :if x (add-variable x (.get variables x))))
            metathesis (make-sequence (lfor x new-elements :if x (.get variables x x)))
            feature-change (make-sequence (lfor [old new] pairs
                                                (if (or (not new) (. (classify new) is-segment))
                                                    (or new "∅")
                                                    (add-variable new (.get variables old)))))]
        (fail "it could reorder the segments or change each in its position. For metathesis, "
              f"write {target} -> {metathesis}. "
              f"For a feature change, write {target} -> {feature-change}.")))))

(defn #^ bool ambiguous?
  [#^ (| Element None) old #^ (| Element None) new #^ ElementClassifier classify
   #^ (get Container str) classes]
  "Return whether `new`, which is also another target, could either replace `old` or change it."
  (cond (or (not old) (not (isinstance new Group)) (= old new) (find-names new [])) False
        (set? new) (maps-onto? old new)
        ;; A class that moves is one segment.
        (- (find-names new classes) (find-names old classes)) False
        (in old (find-names new classes)) False  ; V -> Vː
        True (!= (. (classify old) features) (. (classify new) features))))

(defn #^ Element add-variable [#^ Element element #^ (| str None) variable]
  "Return `element` in square brackets with `variable`, unless that is None."
  (match element
    (Group "[]" members) :if variable (Group "[]" #(#* members variable))
    _ (if variable (Group "[]" #(element variable)) element)))

(defn #^ (get Iterator (get tuple #(Alignment int))) generate-accent-transfers
  [#^ Alignment pairs #^ ElementClassifier classify]
  "Yield variants of `pairs` that transfer a replaced vowel's accent, each with the recipient index.

  Yield none if the rule specifies accents itself, or maps one set onto another."
  (let [vowel? (fn [x] (bool (and x (. (classify x) is-vowel))))
        vowel-variables (sfor [old _] pairs :if (vowel? old) name (find-names old []) name)
        recipients (lfor [index [old new]] (enumerate pairs)
                         :if (and old (!= old new)
                                  (or (vowel? new) (& vowel-variables (find-names new []))))
                         index)]
    (for [recipient (cut recipients 1)
          :setv text (normalize "NFD" (.join " " (map str (sum pairs #()))))
          :if (not (re.search ACCENT-OR-SET-PATTERN text))
          [index [old new]] (enumerate pairs)
          :if (and (!= index recipient) (vowel? old) (not-in index recipients) (!= old new)
                   (or (not new) (. (classify new) is-segment)))
          accent ["+stress" "+secondary-stress"]
          :setv variant (list pairs)]
      (setv (get variant index) #((Group "[]" #(old accent)) new)
            (get variant recipient) #((get pairs recipient 0)
                                      (Group "[]" #((get pairs recipient 1) accent))))
      (yield #(variant recipient)))))

(defn #^ (get Iterator list) generate-paddings [#^ Elements elements #^ int size]
  "Yield each way to pad `elements` to length `size` with None, which also replaces ∅."
  (gfor indexes (combinations (range (min size (+ MAX-CHANGED-SEGMENTS 1)))
                              (min (len elements) (+ MAX-CHANGED-SEGMENTS 1)))
        :setv elements-by-index (dict (zip indexes elements :strict False))
        (lfor index (range size)
              :setv element (.get elements-by-index index)
              (if (in element NULLS) None element))))
