"The mapping matrix, as show-map displays it."

(import functools [partial]
        pytest
        command-line [run-session]
        picture-checks [assert-saves-pictures]
        touretzky [show-map])

(defn parse-rows [text]
  (lfor line (.splitlines text) :if (.startswith line "row") (.split line)))

(defn test-settling-option-shows-steps-from-initial-to-final-state []
  (setv final-output (run-session "(show-map mohawk \"je+ʌ̃k\")")
        steps (.split (run-session "(show-map mohawk \"je+ʌ̃k\" :settling True)") "P, step "))
  (assert (= (parse-rows (get steps -1)) (parse-rows final-output)))
  ;; Initially every unit that has a segment is active, and no row has a winner.
  (assert (= (get (parse-rows (get steps 1)) 0) (.split "row 1 j · · · ʌ̃ · k ·"))))

(defn [(pytest.mark.parametrize "options, expected" [
        #("" "jʌ̃́krekʔ") #(":level 'f" "jɔ́kreɡeʔ") #(":level 'vowels" "ʌ̃́e")
        #(":level 'f :on 'vowels" "ɔ́ee")])]
  test-show-map-draws-selected-level-and-tier [options expected]
  (setv rows (parse-rows (run-session f"(show-map mohawk \"je+ʌ̃k+hrek+ʔ\" {options})")))
  (assert (= (.join "" (gfor row (reversed rows) :if (!= (get row -1) "·") (get row -1)))
             expected)))

(defn [pytest.mark.slow] test-show-map-saves-segment-names-as-literal-text [tmp-path]
  (assert-saves-pictures (partial show-map #[[(:segment "$<a$" a) (r :p t -> "$<a$")]] "ti")
                         "$<a$" tmp-path))
