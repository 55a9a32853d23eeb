"Conventional phonological names for induced rules and tiers."

(import re
        collections [Counter]
        collections.abc [Iterable]
        touretzky.syntax.tokens [format-element]
        touretzky.induction.rule-hypotheses [Grammar Rule])

;; The first pattern that a rule's text matches gives its name.
(setv NAME-PATTERNS
  [[r"\?y.* -> ∅" "degemination"]
   [r"^\[?V.* -> ∅ .*_ #" "apocope"]
   [r"^\[?V.* -> ∅ (.*_ (\+ )?\[?V|.*V[^ ]* (\+ )?_)" "elision"]
   [r"^\[?V.* -> ∅" "syncope"]
   [r"^(?!C )(\w\W?) -> ∅" r"\1-deletion"]
   [r" -> ∅ .*(C\S* _|_ C\b)" "cluster-reduction"]
   [r" -> ∅ .*_ #" "final-deletion"]
   [r" -> ∅" "deletion"]
   [r"^∅ -> \?x" "copy-epenthesis"]
   [r"^∅ -> (\w+)" r"\1-epenthesis"]
   [r"-> \?x" "total-assimilation"]
   [r"-> \[αplace" "place-assimilation"]
   [r"-> \[-α" "dissimilation"]
   [r"-> \[α(\w+).*(C0|\(\*)" r"\1-harmony"]
   [r"-> \[α(\w+)" r"\1-assimilation"]
   [r"-> \[-voice\] .*_ #" "final-devoicing"]
   [r"-> \[[^]]*([-+](back|front|round|tense)).* / .*\1" "harmony"]
   [r"^(C|\[.*(coronal|sonorant|consonantal).*\]) -> \[\+high" "palatalization"]
   #* (gfor [value name] (.items {"-voice" "devoicing" "+voice" "voicing" "+nasal" "nasalization"
                                  "-nasal" "denasalization" "+stress" "stress"
                                  "-stress" "destressing" "+long" "lengthening"
                                  "-long" "shortening" "+high" "raising" "-low" "raising"
                                  "-high" "lowering" "+low" "lowering" "+round" "rounding"
                                  "-round" "unrounding" "-back" "fronting" "+front" "fronting"
                                  "+back" "backing" "+tense" "tensing" "-tense" "laxing"
                                  "+continuant" "spirantization" "-continuant" "hardening"
                                  "+tap" "flapping" "+spread-glottis" "aspiration"
                                  "-spread-glottis" "deaspiration" "-syllabic" "gliding"
                                  "+syllabic" "vocalization" "-anterior" "palatalization"
                                  "+dorsal" "palatalization" "-dorsal" "depalatalization"
                                  "+lateral" "lateralization" "+delayed-release" "affrication"
                                  "+constricted-glottis" "glottalization"
                                  "+unreleased" "unrelease"})
            [f"-> \\[{(re.escape value)}" name])
   [r"-> ɾ" "flapping"]
   [r"-> ə" "reduction"]
   [r"^(\w\W?) -> (\w\W?)(?: |$)" r"\1-to-\2"]
   [r"-> (\w\W?)(?: |$)" r"change-to-\1"]
   ["" "mutation"]])

(defn #^ (get list str) number-duplicates [#^ (get Iterable str) names]
  "Return `names`, with a number after each that repeats an earlier one."
  (let [#^ (get Counter str) counts (Counter)]
    (lfor name names
          :do (+= (get counts name) 1)
          (if (> (get counts name) 1) f"{name}-{(get counts name)}" name))))

(defn #^ str name-rule [#^ Rule rule]
  (next (gfor [pattern template] NAME-PATTERNS
              :setv pattern-match (re.search pattern (+ (str rule) (* " C0" (bool rule.tier))))
              :if pattern-match
              (re.sub r"\s" "" (.expand pattern-match template)))))

(defn #^ (get list str) format-clauses [#^ Grammar grammar]
  "Return the tier declarations and the named rules of `grammar` as deflanguage clauses."
  (let [tiers (list (dict.fromkeys (gfor rule grammar :if rule.tier rule.tier)))
        tier-names (dict (zip tiers (number-duplicates (map name-tier tiers)) :strict True))]
    [#* (gfor [members name] (.items tier-names) f"(:tier {name} {members})")
     #* (gfor [name rule] (zip (number-duplicates (map name-rule grammar)) grammar :strict True)
              :setv tier-option (if rule.tier f" :on {(get tier-names rule.tier)}" "")
              f"({(format-element name)} {rule}{tier-option})")]))

(defn #^ str name-tier [#^ str members]
  (.get {"C" "consonants" "[+strident]" "stridents" "[+nasal]" "nasals"} members "projection"))
