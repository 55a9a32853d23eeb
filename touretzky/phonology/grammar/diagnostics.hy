"The error message for a name that is neither a segment nor a class."

(import collections.abc [Iterable]
        touretzky.common.errors [describe-characters suggest-name]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.diacritics [TIE]
        touretzky.phonology.segments.feature-names [find-features-and-classes]
        touretzky.phonology.segments.features [SIGNS])

(defn #^ str describe-unknown-segment [#^ str name #^ Chart chart #^ (get Iterable str) classes]
  "Return an error message, with a suggested fix, for a `name` not in `chart` or `classes`."
  (let [invisible (next (gfor x name :if (not (.isprintable x)) x) None)
        tied (.join TIE name)
        sequence? (and (> (len name) 1) (all (gfor x name (or (in x classes) (.read chart x)))))]
    (cond
      invisible f"there is an invisible {(describe-characters invisible)} in it. Delete it."
      (and (in (cut name 1) SIGNS) (> (len name) 2)) f"a feature goes in brackets: [{name}]."
      (not (.isdisjoint (set name) "˥˦˧˨˩"))
        "a rule cannot match tone letters. Write tones as accents."
      (in "σ" name) "for the edge of a syllable write $, and to count them, V with :on syllables."
      (and (in (cut name 1) classes) (in (cut name 1 2) (list "23₂₃")))
        (let [class-name (get name 0)]
          (+ f"{name} is not a class. Write {class-name} {class-name}₁ for at least two, "
             f"or {class-name}ⱼ as an index."))
      (and (> (len name) 2) (not-in name classes) (not (suggest-name name classes))
           (setx features (find-features-and-classes name)))
        f"{name} is not a segment or a class. For the feature, write [+{(get features 0)}]."
      (and (= (len name) 2) (.read chart tied))
        (+ f"{name} is two segments. Write {(.join " " name)} for two, {tied} for one, "
           f"or declare (:segment {name} {tied}).")
      True (+ f"{(describe-characters name)} is not a segment or a class."
              (or (suggest-name name classes)
                  (+ (if sequence? f" For {(len name)} segments, write {(.join " " name)}." "")
                     (if (and (> (len name) 3) (.isalpha name))
                         " If it is part of the rule's name, end that with a colon."
                         f" To add a segment, declare (:segment {name} BASE [FEATURES]).")))))))
