"Resuming and limiting supervised training."

(import numpy :as np
        pytest
        touretzky *)

(defn test-max-steps-stops-before-convergence []
  (let [networks (lfor count [0 7 57] (teach paper-rules :max-steps count))]
    (assert (= (lfor x networks (. x curve [-1] window-count)) [0 (* 7 16) (* 57 16)]))
    (assert (= (lfor x networks (bool (.any x.weights.alpha))) [False True True]))
    (assert (. (score (get networks 1)) mistakes))
    (assert (not (. (score (teach :network (get networks 1))) mistakes)))))

(defn test-unreached-step-limit-changes-nothing []
  (assert (np.array-equal (. (teach paper-rules :max-steps 100,000) weights alpha)
                          (. (teach paper-rules) weights alpha))))

(defn test-training-resumes-from-weights-with-other-rules []
  (let [network (teach paper-rules :rate 0.2)
        unchanged (teach "D -> F / _ B" :network network :max-steps 0)
        retrained (teach "D -> F / _ B" :network network :target 0.6)]
    (assert (is unchanged.weights network.weights))
    (assert (is retrained (current-network)))
    (assert (= (cut retrained.hyperparameters 2) #(0.2 0.6)))
    (assert (= (cut retrained.curve (len network.curve)) network.curve))
    (assert (= (lfor x (rewrite ["db" "cd"]) x.output) ["FB" "CD"]))))

(defn test-lesioned-units-stay-removed-while-others-relearn []
  (let [unit-indexes (np.flatnonzero (> (rule-units "cd") 0.1))
        lesioned (lesion :units (+ 1 unit-indexes))
        retrained (teach :network lesioned)]
    (assert (. (score lesioned) mistakes))
    (assert (not (. (score retrained) mistakes)))
    (for [network [retrained (hear "acd" :network retrained)]
          layer [network.weights.inputs.T network.weights.alpha network.weights.beta]]
      (assert (not (.any (get layer unit-indexes)))))))

(defn test-convergence-repairs-noise []
  (let [networks (teach :network (add-noise [(current-network)] 0.4))]
    (assert (= (repr networks) "[#<network paper-rules: R1 R2>]"))))

(defn test-seeds-resample-examples-for-one-network []
  (let [[first second] (teach :network (current-network) :seed [1 2] :max-steps 1)]
    (assert (not (np.array-equal first.weights.alpha second.weights.alpha)))))

(defn test-errors-name-invalid-options []
  (setv network (current-network))
  (for [[message options] [[":window is for a new network" {"window" 3}]
                           [":max-steps must be" {"max_steps" -1}]
                           ["alphabet" {"rules" "(:groups 2 2) \n A -> B / _ C"}]
                           ["Only one of" {"network" [network] "seed" [1]}]]]
    (with [(pytest.raises TouretzkyError :match message)]
      (teach #** {"network" network #** options}))))
