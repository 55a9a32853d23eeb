"The meaning of # in an environment: any word edge, or an edge between two words of one entry."

(import collections.abc [Iterable]
        dataclasses [replace]
        touretzky.common.errors [fail]
        touretzky.phonology.grammar.elements [EDGE Choice Repeat SegmentTest Term Terms
                                              walk-bundles])

(setv INNER-EDGE-ROLE #("inner-edge" True)
      INNER-EDGE (._replace EDGE :roles #(INNER-EDGE-ROLE)))

(defn #^ Terms mark-inner-edges [#^ Terms terms #^ int direction #^ bool [followed? False]]
  "Return `terms` with INNER-EDGE for each # that has a required term beyond it.

  `direction` is -1 for a left context and 1 for a right one. `followed?` is true if a required term
  is beyond all of `terms`."
  (when (not-in EDGE (walk-bundles terms))
    (return terms))
  (let [#^ (get list Term) marked []]
    (for [term (cut terms None None (- direction))]  ; the farthest first
      (when (and marked (= term (SegmentTest #(EDGE)))
                 (in (get marked -1) [term (SegmentTest #(INNER-EDGE))]))
        (fail "two words have one edge between them. Write # or ##, with no space."))
      (.append marked (mark-term term direction followed?))
      (setv followed? (or followed? (required? term))))
    (tuple (cut marked None None (- direction)))))

(defn #^ Term mark-term [#^ Term term #^ int direction #^ bool followed?]
  (match term
    (SegmentTest bundles) :if followed?
      (replace term :bundles (tuple (gfor x bundles (if (= x EDGE) INNER-EDGE x))))
    (Choice options) (Choice (tuple (gfor x options (mark-inner-edges x direction followed?))))
    (Repeat inner) (Repeat (mark-inner-edges inner direction followed?))
    _ term))

(defn #^ bool required? [#^ Term term]
  "Return whether `term` can fail to match."
  (match term
    (Choice options) (all (gfor option options (any (map required? option))))
    (Repeat) False
    _ True))

(defn #^ bool crosses-words? [#^ (get Iterable Term) terms]
  (in INNER-EDGE (walk-bundles terms)))
