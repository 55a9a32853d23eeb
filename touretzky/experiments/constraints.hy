"Which of the constraints at the end of the second paper does the machine really enforce?"

(import itertools [combinations-with-replacement]
        touretzky [TouretzkyError derive]
        touretzky.experiments.findings [Control Finding report])

(setv LEVELS [":m-p" ":p" ":p-f" ":f"])

(defn #^ bool blocked? [#^ str rules #^ str word #^ str form]
  "Return whether `rules` are rejected, or fail to derive the forbidden `form` from `word`."
  (try
    (!= (. (derive rules word) surface) form)
    (except [TouretzkyError] True)))

(defn #^ str format-swap-rules [#^ int length #^ int first-index #^ int second-index]
  "Return rules that swap `first-index` and `second-index` in words of `length` segments."
  (let [[before between after] (gfor count [first-index (- second-index first-index 1)
                                            (- length second-index 1)]
                                     (* "{V C} " count))]
    (+ f"to-{first-index} :m-p ?x -> ?y / # {before} _ {between} ?y {after} # \n"
       f"to-{second-index} :m-p ?y -> ?x / # {before} ?x {between} _ {after} # \n")))

(defn #^ bool reversal-blocked? [#^ str word]
  (let [length (len word)]
    (blocked? (.join "" (gfor i (range (// length 2)) (format-swap-rules length i (- length i 1))))
              word (cut word None None -1))))

(defn #^ Finding make-constraint-finding
  [#^ str claim #^ str section #^ str measure #^ list attempts #^ str condition
   #^ list control-attempts]
  "Return the finding that `attempts` are blocked, with `control-attempts` under `condition`."
  (Finding claim f"2: {section}" measure attempts :unit "attempts are blocked" :exhaustive True
           :control (Control condition control-attempts)))

(defn #^ list test-second-insertion [#^ str environment]
  "Return whether inserting i in `environment` fails for lack of a slot after e is inserted, for
  each pair of levels at which the first insertion feeds the second."
  (lfor [first-level second-level] (combinations-with-replacement LEVELS 2)
        :if (not (and (in second-level [":m-p" ":p-f"]) (= first-level second-level)))
        :setv rules f"a {first-level} ∅ -> e / k _ t \n b {second-level} ∅ -> i / {environment}"
        :setv [result] (derive rules ["kt"])
        (in "no free slot" (or result.error ""))))

(defn #^ list test-spreading [#^ list environments #^ str form]
  (lfor level [":p" ":f"]
        (blocked? (.join "\n" (gfor [number x] (enumerate environments)
                                    f"r{number} {level} V -> [+nasal] / {x}"))
                  "oanao" form)))

(defn #^ (get list Finding) findings [#^ range seeds]
  "Return the findings.  `seeds` is unused, because the weights are fixed."
  (let [section "On the Reality of Rules"]
    [(make-constraint-finding
       "The map has room for one insertion between two segments" "Discussion"
       "two rules that insert side by side, the second fed by the first"
       (test-second-insertion "e _ t")
       "in two places" (test-second-insertion "e t _ #"))
     (make-constraint-finding
       "Segments that are not adjacent cannot switch" section
       "two M-P rules that copy them onto each other"
       [(blocked? (format-swap-rules 3 0 2) "tak" "kat")
        (blocked? (format-swap-rules 4 1 3) "tiku" "tuki")]
       "for adjacent ones" [(blocked? (format-swap-rules 3 1 2) "ask" "aks")])
     (make-constraint-finding
       "A word cannot be reversed" section
       "such copies, for three to six segments; but each length needs rules of its own"
       (list (map reversal-blocked? ["tak" "tiku" "patik" "patiku"]))
       "for two segments" [(reversal-blocked? "ta")])
     (make-constraint-finding
       "Consonants and vowels never change into each other" section
       "t -> a, and a -> t"
       [(blocked? "r :p t -> a" "it" "ia") (blocked? "r :p a -> t" "ia" "it")]
       "for t -> d" [(blocked? "r :p t -> d" "it" "id")])
     (make-constraint-finding
       "Harmony never spreads from the interior outward" section
       "nasality spreads both ways from the middle of a word, at P and at F"
       (test-spreading ["[+nasal] _" "_ [+nasal]"] "õãnãõ")
       "for one way" (test-spreading ["[+nasal] _"] "oanãõ"))]))

(when (= __name__ "__main__") (report findings))
