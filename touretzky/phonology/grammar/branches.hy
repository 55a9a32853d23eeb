"Expansion of a rule whose sets contain sequences, such as {a i, a u} -> {eː, oː}, into branches.

A branch is a rule with one target sequence and one change sequence."

(import collections.abc [Iterator]
        dataclasses [replace]
        itertools [islice]
        typing [TypeGuard]
        touretzky.common.errors [fail]
        touretzky.syntax.rule-parser [Rule join-elements]
        touretzky.syntax.tokens [NULLS Element Group sequence?])

(setv MAX-BRANCHES 256
      Elements (get list Element))

(defn #^ (get list Rule) expand-branches [#^ Rule rule]
  "Return the branches of `rule` in the order written. A rule with nothing to expand has one."
  (let [sides (list (islice (expand-sides (list-elements rule.target) (list-elements rule.change))
                            (+ MAX-BRANCHES 1)))]
    (when (> (len sides) MAX-BRANCHES)
      (fail f"its sets expand to more than {MAX-BRANCHES} alternatives."))
    (lfor [target change] sides
          (replace rule :target (join-elements target) :change (join-elements change)))))

(defn #^ (get Iterator (get tuple #(Elements Elements))) expand-sides
  [#^ Elements target #^ Elements change]
  "Yield `target` and `change` with each variable-length set replaced by each of its members."
  (when (not (any (map variable-length? (+ target change))))
    (yield #(target change))
    (return))
  (let [set-pairs (pair-sets target change)
        index (next (gfor [i element] (enumerate target)
                          :if (or (variable-length? element)
                                  (and (in i set-pairs)
                                       (variable-length? (get change (get set-pairs i)))))
                          i))]
    (for [member-index (range (len (list-members (get target index))))]
      (yield :from (expand-sides (substitute-member target index member-index)
                                 (if (in index set-pairs)
                                     (substitute-member change (get set-pairs index) member-index)
                                     change))))))

(defn #^ (get dict #(int int)) pair-sets [#^ Elements target #^ Elements change]
  "Map the index of a set in `target` to the index of the set in `change` that it maps onto."
  (let [[target-sets change-sets] (gfor side [target change]
                                        (lfor [i element] (enumerate side) :if (set? element) i))
        set-pairs (cond (= (len target-sets) (len change-sets))
                          (dict (zip target-sets change-sets :strict True))
                        (= (len target) (len change)) (dfor i change-sets i i)
                        True {})]
    (for [index change-sets :if (not-in index (.values set-pairs))]
      (fail f"the set {(get change index)} in the change has no corresponding set in the target."))
    (for [[i j] (.items set-pairs)
          :setv [target-size change-size] (gfor x [(get target i) (get change j)]
                                                (len (list-members x)))
          :if (!= target-size change-size)]
      (fail "its sets are of unequal size: "
            f"{target-size} before the arrow and {change-size} after."))
    set-pairs))

(defn #^ (get TypeGuard Group) set? [#^ object element]
  (and (isinstance element Group) (= element.kind "{}")))

(defn #^ bool variable-length? [#^ (| Element None) element]
  "Return whether `element` is a set with a member that is not exactly one segment long."
  (and (set? element)
       (any (gfor x element.members (or (sequence? x) (in x NULLS) (variable-length? x))))))

(defn #^ Elements list-members [#^ Element element]
  "Return the members of `element` if it is a set, and otherwise `element` alone."
  (if (set? element) (list element.members) [element]))

(defn #^ Elements list-elements [#^ (| Element None) side]
  "Return the elements of one `side` of an arrow, in order."
  (cond (is side None) []
        (and (isinstance side Group) (sequence? side)) (list side.members)
        True [side]))

(defn #^ Elements substitute-member [#^ Elements elements #^ int index #^ int member-index]
  "Return `elements` with the set at `index` replaced by its member at `member-index`."
  (let [member (get (list-members (get elements index)) member-index)]
    [#* (cut elements index)
     #* (list-elements (if (in member NULLS) "∅" member))
     #* (cut elements (+ index 1) None)]))
