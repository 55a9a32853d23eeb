"Tests of the first paper's model through the public API."

(import pickle
        dataclasses [replace]
        pytest
        symbolic
        touretzky *
        touretzky.chunker.training.streams [Stream])
(require touretzky *)

(defn get-error-message [thunk]
  (with [exception-info (pytest.raises TouretzkyError)]
    (thunk))
  (str exception-info.value))

(defmacro capture-error [form]
  `(get-error-message (fn [] ~form)))

(defn run-rewrite [string]
  (let [result (rewrite string)]
    [result.output result.firings]))

(defn capture-labels [capsys string]
  (demo string)
  (lfor line (.splitlines (. (.readouterr capsys) out))
        :if (in "(" line)
        (cut line (.index line "(") None)))

(defn test-chunk-merges-two-firings-without-mutating-its-input-network []
  (setv network (teach paper-rules))
  (chunk '(a c d))
  (assert (= (run-rewrite "acd") ["BED" 1]))
  (assert (= [(run-rewrite "cd") (run-rewrite "ae")] [["ED" 1] ["BE" 1]]))
  (use network)
  (assert (= (run-rewrite "acd") ["BED" 2])))

(defn test-practice-changes-no-firing-count-before-use-chunks []
  (assert (in "β is not ready" (capture-error (use-chunks))))
  (practice '(a c d))
  (assert (= (run-rewrite "acd") ["BED" 2]))
  (use-chunks)
  (assert (= (run-rewrite "acd") ["BED" 1])))

(defn [pytest.mark.slow] test-practice-chunks-only-chains-in-its-input []
  (setv network (teach "C -> E / _ D \n A -> B / _ E \n E -> ∅ / _ F \n B -> ∅ / _ D")
        count-firings (fn [#* strings]
                        (use-chunks (practice #* strings :network network))
                        (lfor result (rewrite ["acd" "eef" "bbd"]) result.firings)))
  (assert (= (count-firings '(f f f)) [2 2 2]))
  (assert (= (count-firings "facd") [1 2 2]))
  ;; Both deletions have the same change pattern, so the pattern cannot identify a chain.
  (assert (= (count-firings "eef") [2 1 2]))
  (assert (= (count-firings) [1 1 1])))

(defn test-practice-preserves-chunks-already-in-beta []
  (teach "C -> E / _ D \n A -> B / _ E \n E -> ∅ / _ F")
  (practice "acd")
  (practice "eef")
  (use-chunks)
  (assert (= [(run-rewrite "acd") (run-rewrite "eef")] [["BED" 1] ["F" 1]])))

(defn test-practice-excludes-chunk-that-changes-a-result []
  (teach "d -> 0 / _ b \n a -> c / _ d b \n e -> 0 / _ f")
  (use-chunks (practice "ddb" "eef"))
  (assert (= [(run-rewrite "ddb") (run-rewrite "addb") (run-rewrite "eef")]
             [["B" 2] ["CB" 2] ["F" 1]])))

(defn test-zero-alpha-weights-leave-strings-unchanged []
  (setv network (teach paper-rules)
        zeroed-weights (replace network.weights :alpha (* 0 network.weights.alpha))
        zeroed-network (replace network :weights zeroed-weights))
  (assert (all (gfor result (rewrite (symbolic.list-strings 4) zeroed-network)
                     (and (= result.output result.input) (= result.firings 0))))))

(defn test-chunk-works-without-symbolic-rules [capsys]
  (use (replace (teach paper-rules) :rules None))
  (chunk "acd")
  (assert (= (run-rewrite "acd") ["BED" 1]))
  (assert (= (capture-labels capsys "acd") ["(unexplained)"])))

(defn [pytest.mark.slow] test-chunk-composes-deletions-insertions-and-chunks [capsys]
  (defrules edit-rules (r6 e -> ∅ / _ f) (r7 ∅ -> b / a _ f))
  (teach edit-rules :window 4)
  (assert (= (run-rewrite "beeef") ["BF" 3]))
  (chunk "beeef" "aef")
  (assert (= (lfor string ["beeef" "eef" "ef" "aef" "af"] (run-rewrite string))
             [["BF" 1] ["F" 1] ["F" 1] ["ABF" 1] ["ABF" 1]]))
  (assert (= (capture-labels capsys "beeefaef") ["(chunk R6-R6-R6)" "(chunk R6-R7)"])))

(defn test-simultaneous-firings-are-not-labeled-as-chunk [capsys]
  (teach "C -> E / _ D\nA -> B / _ E\nD -> F / E _")
  (assert (= (capture-labels capsys "acd") ["(rule R1)" "(rules R2, R3)"])))

(defn [(pytest.mark.parametrize "shape" [{"buffer" 2 "window" 2 "modules" 1}
                                         {"buffer" 12 "window" 2 "modules" 9}
                                         {"window" 4 "modules" 2}])]
  test-teach-supports-custom-shape [shape]
  (teach paper-rules #** shape)
  (assert (= (run-rewrite "fffaefcdfff") ["FFFBEFEDFFF" 2])))

(defn [(pytest.mark.parametrize "string" ['(a c d) '(A C D) "acd" "A C D"
                                          ["a" "c" "d"] #("A" "C" "D")])]
  test-rewrite-accepts-text-or-list [string]
  (assert (= (run-rewrite string) ["BED" 2])))

(defn test-rewrite-accepts-empty-strings-and-batches []
  (assert (= (run-rewrite "") ["" 0]))
  (assert (= (run-rewrite '()) ["" 0]))
  (assert (= (rewrite []) []))
  (assert (= (lfor result (rewrite ["acd" "" '(c d)]) result.output) ["BED" "" "ED"])))

(defn [(pytest.mark.parametrize "text" ["R1: C --> E / _ D\r\nR2: A --> B / _ E ; as printed"
                                        "c→e/_d\n\na->b/_e"
                                        "(r1 c -> e / _ d) (r2 a -> b / _ e)"
                                        ["C -> E / _ D" "A -> B / _ E"]])]
  test-read-rules-parses-text [text]
  (assert (= (. (read-rules text) rewrites) paper-rules.rewrites)))

(defn test-sets-and-variables-expand []
  (teach "{a b} -> {d e} / _ f\nc -> ?x / ?x _ d")
  (assert (= (lfor result (rewrite ["af" "bf" "ecd" "acd"]) result.output)
             ["DF" "EF" "EED" "AAD"])))

(defn test-teach-learns-user-examples []
  (teach :examples [["cd" "ed"] ["ef" "f"] ["af" "abf"] ["ba" (change "b>a _")]
                    #* (gfor x ["" "c" "e" "a" "b" "ed" "f" "ab" "abf" "aa"] [x x])])
  (assert (= (lfor result (rewrite ["cd" "ef" "af" "ba"]) result.output) ["ED" "F" "ABF" "AA"])))

(defn test-seed-list-gives-same-weights-as-single-seed []
  (setv networks (chunk "acd" :network (teach paper-rules :seed [3 4 5]))
        single-network (chunk "acd" :network (teach paper-rules :seed 4)))
  (assert (= (.tolist (. networks [1] weights alpha)) (.tolist single-network.weights.alpha))))

(defn test-demo-inside-option-prints-both-change-buffers [capsys]
  (practice "acd")
  (demo "acd" :inside True)
  (setv output (. (.readouterr capsys) out))
  (assert (in "module 1 sees A C D     rule units" output))
  (assert (in ": mutate C in slot 5 [-+.+-]\n" output))
  (assert (in ": mutate A in slot 4 [..-+.], mutate C in slot 5 [-+.+-]\n" output)))

(defn test-demo-prints-steps-before-error [capsys]
  (teach paper-rules :modules 1)
  (assert (= (capture-error (demo "acd"))
             "On ACD, R2 would apply beyond the last of 1 module. Teach with :modules 2."))
  (assert (.endswith (. (.readouterr capsys) out) "_ _ _ A E D           (rule R1)\n")))

(defn [(pytest.mark.parametrize "rules, options, action, string, expected_message" [
        #("c -> e / _ d" {} rewrite "ax" "X is not a symbol. The alphabet is A B C D E F.")
        #("c -> e / _ d" {} rewrite 5 "5 is not a string of symbols")
        #("a -> b\nb -> a" {} rewrite "a" "the rules cycle: R")
        #("0 -> b / a _" {} rewrite "a" "the rules cycle: R1")
        #("e -> 0 / _ f" {} rewrite "eeeeeef" "left the buffer of 6. Teach with a longer :buffer.")
        #("f -> a / d _ e\na -> b / _ e\na -> c / d _" {} rewrite "dfe" "yields no legal symbol")
        #("f -> a / d _ e\na -> b / _ e\na -> d / d _" {} rewrite "dfe"
          "different changes at one position")
        #("c -> e / _ d" {"examples" ["cd" "ca"]} rewrite "cd"
          "add that to its :examples")
        #("e -> 0 / _ f" {} chunk "eeef"
          "spans 4 segments, but a module sees 3. Teach with :window 4.")
        #("0 -> b / a _ f\n0 -> c / b _ f" {} chunk "af" "two insertions at one position")
        #("d -> 0 / _ b\na -> c / _ d b" {} chunk "ddb" "would change the result of ADDB")])]
  test-runtime-error-names-cause-and-preserves-network
  [rules options action string expected-message]
  (setv network (teach rules #** options))
  (assert (in expected-message (capture-error (action string))))
  (assert (is (current-network) network)))

(defn [(pytest.mark.parametrize "rules, options, expected_message" [
        #("a -> b / _ e\na -> c / d _ e" {} "Rules R1 and R2 conflict")
        #("a -> b / _ e\na -> 0 / _ e" {} "Rules R1 and R2 conflict")
        #("a -> b / c c _ e" {} "Rule R1: it spans 4 segments, but a module sees 3")
        #("" {} "teach needs :examples or rules")
        #("a -> x" {} "Rule R1: X is not a symbol")
        #("a b / _ e" {} "no arrow")
        #("a -> b / e" {} "no _")
        #("a -> ?x" {} "?X has no value to copy")
        #("a -> b" {"window" 1000000} ":window must be an integer from 1 to 7")
        #("a -> b" {"buffer" 4} "Use :buffer 5")
        #("a -> b" {"examples" [["a" "b"] ["a" "c"]]} "two results for A")
        #("c -> e / _ d\na -> b / _ e" {"units" 1} "did not converge with seed 0")])
       pytest.mark.slow]
  test-teach-rejects-invalid-rules-and-options [rules options expected-message]
  (assert (in expected-message (capture-error (teach rules #** options)))))

(defn test-practice-does-not-chunk-double-insertion []
  (teach "0 -> b / a _ f\n0 -> c / b _ f")
  (practice "af")
  (use-chunks)
  (assert (= (run-rewrite "af") ["ABCF" 2])))

(defn [(pytest.mark.parametrize "string, first, second, output" [
        #("acd" "c>e _" "a>b _ _" "BED")
        #("ad" "a>b _" "b>c _" "CD")
        #("aef" "∅ _" "a>b _" "BF")
        #("af" "+b _" "a>c _ _" "CBF")
        #("af" "+b _" "b>e _" "AEF")
        #("af" "+b _" "∅ _" "AF")
        #("aef" "+b ∅ _" "+c _" "ABCF")])]
  test-compose-combines-mutations-deletions-and-insertions [string first second output]
  (assert (= (apply-change (compose (change first) (change second)) string) output)))

(defn test-compose-rejects-double-insertion []
  (assert (in "two insertions at one position"
              (capture-error (compose (change "+b _") (change "+c _"))))))

(defn test-unpickled-stream-repr-reports-string-count []
  (setv stream (pickle.loads (pickle.dumps (Stream [["ACD" "EF"] ["B"]]))))
  (assert (= (repr stream) "#<stream of 3 strings>")))
