"The options that check and derive-file share with derive."

(import touretzky [check derive-file])

(defn test-check-and-derive-file-accept-derive-options [tmp-path]
  (setv path (/ tmp-path "words.csv")
        language "raising :f a -> i / _ # \n softening :p t -> s / _ i")
  (defn count-correct [#** options]
    (. (check language path #** options) derived))
  (defn derive-surface [#** options]
    (. (derive-file language path #** options) [0] surface))
  (.write-text path "underlying,surface\nta,si\na t,it\n")
  (assert (= [(derive-surface) (derive-surface :ordered True) (derive-surface :segmented True)]
             ["ti" "si" "*"]))
  (assert (= [(count-correct) (count-correct :ordered True) (count-correct :segmented False)]
             [0 1 1]))
  (assert (= (count-correct :ordered True :order "softening raising") 0))
  (assert (= (count-correct :ordered True :without "raising") 0)))
