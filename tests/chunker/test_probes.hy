"Probes of either side, activations, and the steps of a rewriting."

(import csv
        numpy :as np
        pytest
        command-line [run-session]
        touretzky *
        touretzky.chunker.display.printout [format-activations])

(defn test-probes-read-beta-before-use-chunks []
  (practice "acd")
  (assert (= (lfor side ['alpha 'beta] (len (chunks :side side))) [2 3]))
  (let [contributions (rule-units "acd" :side 'beta)]
    (assert (not (np.allclose contributions (rule-units "acd"))))
    (assert (np.array-equal contributions (rule-units "acd" (use-chunks))))))

(defn test-activations-are-those-that-demo-prints []
  (let [activations (get-activations "cd")
        lines (.splitlines (run-session "(demo \"cd\" :inside True)"))]
    (assert (= activations.shape #(3 16)))
    (assert (= (lfor line (cut lines 7 10) (get (.split line) -1))
               (list (map format-activations activations))))))

(defn test-use-chunks-reports-absence-of-new-chunk [capsys]
  (setv network (current-network))
  (use-chunks (practice "acd" :network network))
  (assert (not (. (.readouterr capsys) err)))
  (use-chunks (practice "cd" :network network))
  (assert (in "β has no new chunk yet" (. (.readouterr capsys) err))))

(defn test-write-table-takes-rewriting-and-list [tmp-path]
  (setv path (/ tmp-path "steps.csv"))
  (defn write-lines [value]
    (write-table value path)
    (lfor row (csv.reader (.splitlines (.read-text path :encoding "utf-8-sig"))) (.join "," row)))
  (assert (= (write-lines (rewrite "cd"))
             (write-lines (. (rewrite "cd") steps))
             ["event,buffer" "shift C,_ _ _ _ _ C" "shift D,_ _ _ _ C D" "rule R1,_ _ _ _ E D"]))
  (assert (= (write-lines (rewrite ["acd" "ff"]))
             ["input,output,firings,rules" "ACD,BED,2,rule R1; rule R2" "FF,FF,0,"])))

(defn test-options-without-effect-are-errors []
  (for [call [(fn [] (demo "acd" :overwrite True))
              (fn [] (show-weights :overwrite True))
              (fn [] (show-curve :y "error"))
              (fn [] (lesion :units [1] :seed 1))
              (fn [] (practice :order "left"))]]
    (with [(pytest.raises TouretzkyError :match "no effect")]
      (call))))

(defn test-lesion-of-found-units-removes-only-their-rule []
  (let [network (teach paper-rules :seed 2)
        damaged (lesion network :units (find-rule-units "cd" network))]
    (assert (= (lfor string ["cd" "ae"] (. (rewrite string damaged) output)) ["CD" "BE"]))
    (assert (= (find-rule-units "ff" network) []))))

(defn test-score-refuses-a-list-of-networks []
  (with [(pytest.raises TouretzkyError :match "one network")]
    (score (teach paper-rules :seed [0 1]))))
