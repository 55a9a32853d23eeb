"Streams, snapshots, damage and scores."

(import dataclasses [replace]
        numpy :as np
        pytest
        command-line [run-session]
        touretzky *
        touretzky.chunker.display.curves [accumulate-window-counts]
        touretzky.chunker.training.convergence [CurvePoint])

(defn flatten-stream [stream]
  (sum stream []))

(defn assert-raises [message function #* arguments #** options]
  (with [(pytest.raises TouretzkyError :match message)]
    (function #* arguments #** options)))

(defn test-stream-contains-typical-strings-and-omits-excluded-substrings []
  (let [strings (flatten-stream (plain-stream {"acd" 10 "fcd" 50} 5 :seed 3 :without ["ae" "cd"]))]
    (assert (= (len strings) 1000))
    (assert (= (lfor x ["ACD" "FCD"] (.count strings x)) [98 20]))
    (assert (= (sfor x strings :if (or (in "AE" x) (in "CD" x)) x) #{"ACD" "FCD"})))
  (assert (!= (plain-stream "acd" 1 :seed 1) (plain-stream "acd" 1 :seed 2))))

(defn test-stream-uses-network-alphabet-and-parses-unambiguously []
  (teach "(:alphabet t s t͡s a) \n t -> s / _ a")
  (let [stream (plain-stream "ta" 1)]
    (assert (= (sfor x (flatten-stream stream) symbol (.split x) symbol) #{"t" "s" "t͡s" "a"}))
    (assert (= (get (list (snapshots stream)) -1 0) (+ (* 20 2) (* 180 6))))))

(defn test-final-snapshot-equals-result-of-hear []
  (let [network (current-network)
        stream (plain-stream "acd" 1)
        networks-by-count (dict (snapshots stream :every 500))]
    (assert (is (current-network) network (get networks-by-count 0)))
    (assert (= (list networks-by-count) [0 500 1000 1140]))
    (assert (np.array-equal (. networks-by-count [1140] weights beta)
                            (. (hear stream) weights beta)))))

(defn test-snapshots-uses-rehearse-and-confidence-options []
  (let [network (current-network)
        stream (plain-stream "acd" 1)
        [default-result unrehearsed-result confidence-result]
          (gfor options [{} {"rehearse" False} {"confidence" True}]
                (get (dict (snapshots stream #** options)) 1140))]
    (assert (not (np.array-equal default-result.weights.alpha network.weights.alpha)))
    (assert (np.array-equal unrehearsed-result.weights.alpha network.weights.alpha))
    (assert (= default-result.confidence network.confidence))
    (assert (!= confidence-result.confidence network.confidence))))

(defn test-hear-records-curve-point-every-forty-symbols []
  (let [initial-point-count (len (. (current-network) curve))
        points (cut (. (hear (plain-stream "acd" 2)) curve) initial-point-count None)]
    (assert (= (lfor point points point.window-count) (list (range 0 2281 40))))
    (assert (< (. points [-1] error) (. points [0] error)))))

(defn test-window-counts-accumulate-across-training-phases []
  (let [points [#("alpha" 0) #("alpha" 800) #("stream" 100) #("stream" 500)  ; as 0.1.2 saved them
                #("stream" 0) #("stream" 40) #("stream" 80)]
        network (replace (current-network)
                         :curve (lfor [side count] points (CurvePoint side count 0 0)))]
    (assert (= (list (accumulate-window-counts network)) [0 800 900 1400 1400 1440 1480]))))

(defn test-side-beta-uses-current-beta-weights []
  (assert (= (. (rewrite "acd" :side 'beta) output) "ACD"))
  (assert (= (. (score :side 'beta) right) 232))
  (practice "acd")
  (assert (= (lfor side ['alpha 'beta] (. (rewrite "acd" :side side) firings)) [2 1]))
  (assert (in "(chunk R1-R2)" (run-session "(practice \"acd\") (demo \"acd\" :side 'beta)")))
  (assert-raises "'alpha or 'beta" rewrite "acd" :side 'gamma)
  (assert-raises ":learn cannot be combined" demo "acd" :side 'beta :learn True))

(defn test-tune-changes-later-training-and-preserves-weights []
  (let [network (current-network)
        train-beta-weights (fn [network] (. (hear "acd" :network network) weights beta))]
    (for [options [{"rate" 0.1} {"target" 1} {"derivative" True}]
          :setv tuned-network (tune network #** options)]
      (assert (is tuned-network (current-network)))
      (assert (is tuned-network.weights network.weights))
      (assert (not (np.allclose (train-beta-weights tuned-network) (train-beta-weights network))))))
  (assert-raises "needs a :rate" tune)
  (assert-raises ":rate must be" tune :rate -1))

(defn test-lesion-disables-only-the-rule-of-the-removed-units [seed]
  (let [network (teach paper-rules :seed seed)
        unit-numbers (+ 1 (np.flatnonzero (> (rule-units "cd") 0.1)))
        lesioned-network (lesion network :units unit-numbers)]
    (assert (is lesioned-network (current-network)))
    (assert (= (lfor x (. (score ["cd" "ae"]) mistakes) (tuple x)) [#("CD" "CD" "ED")]))
    (assert (= (. (score network) right) (. (score network) total) 258))))

(defn test-lesion-samples-proportion-of-units-by-seed []
  (setv network (current-network))
  (defn find-removed-units [seed]
    (let [weights (. (lesion network :share 0.25 :seed seed) weights alpha)]
      (tuple (np.flatnonzero (bnot (.any weights 1))))))
  (assert (= (len (find-removed-units 1)) 4))
  (assert (= (find-removed-units 1) (find-removed-units 1)))
  (assert (!= (find-removed-units 1) (find-removed-units 2))))

(defn test-noise-has-requested-standard-deviation-in-every-layer []
  (let [network (current-network)
        [first-weights second-weights] (gfor seed [1 2]
                                             (. (add-noise network 0.2 :seed seed) weights))]
    (for [layer ["inputs" "alpha" "beta"]
          :setv noise (- (getattr first-weights layer) (getattr network.weights layer))]
      (assert (< 0.17 (.std noise) 0.23)))
    (assert (not (np.allclose first-weights.inputs second-weights.inputs)))))

(defn test-damaged-network-returns-outputs-and-reports-damage-in-errors []
  (let [network (current-network)
        results (lfor seed (range 12)
                      result (rewrite ["acd" "aefcd" "ffffffae"] (add-noise network 0.4 :seed seed))
                      result)]
    (assert (any (gfor result results (in "?" result.output))))
    (assert (= (sfor x results :if x.error #(x.output (get (.partition x.error ", ") 2)))
               #{#("*" "the network does not settle: it is damaged, or β is not ready.")}))))

(defn test-error-reports-rule-cycle-only-if-rules-cycle []
  (let [cyclic-network (teach "A -> B / _ D \n B -> A / _ D")
        mislabeled-network (replace cyclic-network :rules (read-rules "A -> B / _ D"))]
    (assert-raises "the rules cycle" rewrite "ad" cyclic-network)
    (assert-raises "network does not settle" rewrite "ad" mislabeled-network)
    (assert-raises "rules cycle or conflict" score cyclic-network "ad")
    (assert (< (. (score cyclic-network) total) 258))))

(defn test-damaged-flag-round-trips-through-file [tmp-path]
  (let [path (/ tmp-path "network.npz")
        expected-score (repr (score (add-noise 0.4 :seed 2)))]
    (save-network path)
    (assert (= (repr (load-network path)) "#<damaged network paper-rules: R1 R2>"))
    (assert (= (repr (score)) expected-score))))

(defn test-errors-name-invalid-arguments []
  (assert-raises "either :units" lesion)
  (assert-raises ":units .* from 1 to 16, not 17" lesion :units [17])
  (assert-raises ":share must be" lesion :share 2)
  (assert-raises ":deviation must be" add-noise (current-network) -1)
  (assert-raises "no rules to score by" score (teach :examples [["cd" "ed"] ["c" "c"]]))
  (assert-raises ":stretches must be" plain-stream "acd" 0)
  (assert-raises ":every must be" snapshots "acd" :every 0)
  (assert-raises "A curve is" show-curve {"one" [1 2]}))
