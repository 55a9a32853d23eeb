"Each option of the training functions has an effect: these tests fail if it is ignored."

(import dataclasses [replace]
        numpy :as np
        pytest
        command-line [run-session]
        touretzky *)

(setv FOUR-RULE-CHAIN "C -> E / _ D \n A -> B / _ E \n D -> F / _ B \n F -> C / _ B")

(defn equal-weights? [first second [layer "alpha"]]
  (np.array-equal (getattr first.weights layer) (getattr second.weights layer)))

(defn try-online-training [network]
  "Return `network` after online training on ACD, or None if that raises an error."
  (try
    (hear "acd" "acd" :network network)
    (except [TouretzkyError] None)))

(defn list-chunk-names [network]
  (sfor edit (chunks network) :if (in "chunk" edit.name) (.removeprefix edit.name "chunk ")))

(defn [(pytest.mark.parametrize "option, value" [
        #("seed" 1) #("rate" 0.1) #("target" 1) #("derivative" True) #("symmetric" True)])]
  test-each-hyperparameter-affects-teach-and-hear [option value]
  (setv [baseline replica variant] (gfor options [{} {} {option value}]
                                         (teach paper-rules #** options)))
  (assert (equal-weights? baseline replica))
  (assert (not (equal-weights? baseline variant)))
  (when (!= option "seed")
    (setv [variant-result baseline-result]
          (gfor hyperparameters [variant.hyperparameters baseline.hyperparameters]
                (try-online-training (replace variant :hyperparameters hyperparameters))))
    (assert (or (is baseline-result None)
                (not (equal-weights? variant-result baseline-result "beta"))))))

(defn test-change-unit-outputs-converge-to-target []
  (for [target [0.5 0.8]]
    (assert (in f"α change buffer, peak {target}: mutate"
                (run-session f"(demo \"cd\" (teach paper-rules :target {target}) :inside True)")))))

(defn test-teach-uses-shape-options []
  (setv form "(demo \"a\" (teach paper-rules :buffer 9 :window 2 :modules 4 :units 5) :inside True)"
        lines (.splitlines (run-session form)))
  (assert (.endswith (get lines 0) ":  _ _ _ _ _ _ _ _ A"))
  (assert (.startswith (get lines 4) "      module 4 sees _ _     rule units "))
  (assert (= (len (get (.split (get lines 4)) -1)) 5)))

(defn test-examples-restrict-training-set []
  (teach paper-rules :examples ["" "c" "cd" "ed" "a" "e"])
  (assert (= (. (rewrite "cd") output) "ED"))
  (assert (!= (. (rewrite ["ae"]) [0] output) "BE")))

(defn [(pytest.mark.parametrize "train_network" [practice hear])]
  test-alpha-weights-change-only-with-rehearsal [train-network]
  (setv network (teach paper-rules)
        [rehearsed unrehearsed] (gfor rehearse [True False]
                                      (train-network "acd" :network network :rehearse rehearse)))
  (assert (equal-weights? unrehearsed network))
  (assert (not (equal-weights? rehearsed network)))
  (assert (not (equal-weights? unrehearsed network "beta"))))

(defn [pytest.mark.slow] test-order-selects-which-pairs-are-chunked []
  (setv network (teach FOUR-RULE-CHAIN :window 4))
  (assert (= (list-chunk-names (use-chunks (practice "dacd" :network network :order "left")))
             #{"R1-R2"}))
  (assert (= (list-chunk-names (use-chunks (practice "dacd" :network network)))
             #{"R1-R2" "R2-R3" "R3-R4"}))
  (assert (not-in "R3-R4" (list-chunk-names (chunk "dacd" :network network :order "left"))))
  (assert (in "R3-R4" (list-chunk-names (chunk "dacd" :network network)))))

(defn test-network-argument-overrides-current-network []
  (setv network (teach "E -> ∅ / _ F"))
  (teach paper-rules)
  (for [result [(chunk "eef" :network network) (hear "eef" :network network)
                (use-chunks (practice "eef" :network network))]]
    (assert (is result.rules network.rules))))

(defn test-watch-callback-receives-all-networks-after-each-block []
  (setv calls []
        results (hear ["acd" "ae"] "fcd" :network (teach paper-rules :seed [1 2])
                      :watch (fn [symbol-count networks]
                               (.append calls [symbol-count #* networks]))))
  (assert (= (lfor [symbol-count #* networks] calls [symbol-count #* (gfor x networks x.seed)])
             [[5 1 2] [8 1 2]]))
  (assert (equal-weights? (get calls -1 2) (get results 1) "beta"))
  (assert (not (equal-weights? (get calls 0 2) (get results 1) "beta"))))

(defn [pytest.mark.slow] test-convergence-error-propagates-through-later-training []
  (setv [error] (teach paper-rules :units 1 :seed [0])
        [propagated-error network]
          (hear "acd" :network (chunk "acd" :network [error (teach paper-rules)])))
  (assert (in "did not converge" (str propagated-error)))
  (assert (= (. (rewrite "acd" network) firings) 1)))
