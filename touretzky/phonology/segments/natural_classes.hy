"The rows and columns of the IPA chart, as natural classes.  These definitions are model-made."

(import touretzky.common.errors [fail])

;; A class is a union of feature matrices.  A change to the class sets the first of them.
(setv NATURAL-CLASSES
  {"bilabial" ["+consonantal +labial -labiodental -coronal -dorsal"
               "+consonantal +labial -round -labiodental -coronal"]
   "dental" ["+coronal +anterior +distributed -dorsal -labial"
             "+coronal +anterior +distributed -dorsal" "+anterior +distributed +palatalized"]
   "alveolar" ["+coronal +anterior -distributed -dorsal -labial" "+coronal +anterior -distributed"]
   "postalveolar" ["+coronal -anterior +distributed -dorsal -labial"
                   "+coronal -anterior +distributed -dorsal" "-anterior +distributed +palatalized"]
   "retroflex" ["+coronal -anterior -distributed -dorsal -labial" "+coronal -anterior -distributed"]
   "alveolo-palatal" ["+coronal +anterior +distributed +dorsal -palatalized"]
   "palatal" ["+coronal -anterior +distributed +dorsal +front -labial -palatalized"
              "+coronal -anterior +distributed +dorsal +front -palatalized"
              "-syllabic -consonantal -coronal +high +front"]
   "velar" ["+consonantal +dorsal +high -coronal -labial"
            "+consonantal +dorsal +high -coronal -palatalized"
            "-syllabic -consonantal +high +back" "-syllabic -consonantal +high 0front"]
   "uvular" ["+consonantal +dorsal -high -low +back -coronal -labial"
             "+consonantal +dorsal -high -low -coronal"]
   "pharyngeal" ["+consonantal +dorsal +low -coronal -labial"]
   "glottal" ["-syllabic -sonorant -labial -coronal -dorsal"]
   "stop" ["-sonorant -continuant -delayed-release"]
   "affricate" ["-sonorant -continuant +delayed-release -click"]
   "fricative" ["-sonorant +continuant"]
   "sibilant" ["+strident"]
   "liquid" ["+consonantal +approximant" "-syllabic +approximant +coronal"]
   "glide" ["-syllabic -consonantal +sonorant -coronal"]
   "vowel" ["+syllabic -consonantal"]
   "close" ["+syllabic +high"]
   "near-close" ["+syllabic +high -tense"]
   "close-mid" ["+syllabic -high -low +tense"]
   "mid" ["+syllabic -high -low"]
   "open-mid" ["+syllabic -high -low -tense"]
   "open" ["+syllabic +low"]
   "central" ["+syllabic -front -back"]}
  CLASS-SYNONYMS {"plosive" "stop" "semivowel" "glide" "interdental" "dental"
                  "post-alveolar" "postalveolar" "palato-alveolar" "postalveolar"
                  "palatoalveolar" "postalveolar" "alveopalatal" "postalveolar"}
  CLASS-NAMES (| (dfor name NATURAL-CLASSES name name) CLASS-SYNONYMS)
  PLACE-NAMES #{"labial" "labiodental" "coronal" "dorsal" "bilabial" "dental" "alveolar"
                "postalveolar" "retroflex" "alveolo-palatal" "palatal" "velar" "uvular" "pharyngeal"
                "glottal"}
  TERNARY-FEATURES #{"anterior" "distributed" "strident" "high" "low" "front" "back" "tense"
                     "delayed-release"}
  MIN-PREFIX-LENGTH 3)

(defn #^ (get list str) find-natural-classes [#^ str name]
  "Return the class called `name`, in the singular or plural, or else those that start with it."
  (let [key (.lower name)]
    (or (lfor x #{key (.removesuffix key "s")} :if (in x CLASS-NAMES) (get CLASS-NAMES x))
        (let [matches (sorted (sfor [x class-name] (.items CLASS-NAMES)
                                    :if (and (>= (len key) MIN-PREFIX-LENGTH) (.startswith x key))
                                    class-name))]
          (if (= (cut key 3) "alv") (cut matches 1) matches)))))  ; alveolar, by convention

(defn #^ (get list str) list-class-matrices [#^ str name #^ int value]
  "Return the matrices whose union is the class `name`, or its complement if `value` is -1."
  (when (not value)
    (fail f"{name} is a class of segments, so it takes only + or -."))
  (if (> value 0)
      (get NATURAL-CLASSES name)
      (lfor matrix (complement-union (lfor x (get NATURAL-CLASSES name) (.split x)))
            (.join " " (sorted matrix)))))

(defn #^ (get list (get frozenset str)) complement-union [#^ (get list (get list str)) matrices]
  "Return the minimal matrices that contradict every one of `matrices`, by De Morgan's law."
  (let [#^ (get list (get frozenset str)) results [(frozenset)]]
    (for [matrix matrices]
      (let [extended (sfor result results
                           literal matrix
                           negation (list-other-values literal)
                           :if (all (gfor x result (or (= x negation)
                                                       (!= (cut x 1 None) (cut negation 1 None)))))
                           (| result #{negation}))]
        (setv results (sorted (gfor x extended :if (not (any (gfor y extended (< y x)))) x)
                              :key sorted))))
    results))

(defn #^ (get list str) list-other-values [#^ str literal]
  "Return the values that the feature of `literal`, such as +high, can have instead."
  (let [feature (cut literal 1 None)]
    (lfor sign (if (in feature TERNARY-FEATURES) "+-0" "+-")
          :if (!= sign (get literal 0))
          (+ sign feature))))
