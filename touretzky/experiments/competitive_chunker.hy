"The sequel's competitive chunker: its tables, and how it compares with back propagation."

(import collections.abc [Callable]
        random [Random]
        typing [Any]
        touretzky [chunk chunks hear plain-stream practice rewrite score teach]
        touretzky.common.arrays [split-blocks]
        touretzky.chunker.model.network [Chunker Network]
        touretzky.chunker.training.practice-loop [adopt-beta-weights]
        touretzky.experiments.findings [Control Finding Measured report]
        touretzky.experiments.measures [SHORT-STRINGS attempt converged? each takes?]
        touretzky.experiments.sequel [R1-R2 R1-R2-R3])

(setv MODEL-SOURCE "Sequel: Chunking via Competitive Learning"
      DISCUSSION-SOURCE "Sequel: Discussion"
      ;; S3 changes two symbols, so it is written as two rules, which one unit learns.
      TABLE-2 "S1: A -> B / _ ?x F
               S2: D -> F / B _
               S3a: {D E F} -> {A B C} / _ ?x E
               S3b: E -> A / {D E F} ?x _
               S4: {B E} -> C / _ B
               S5: {A D} -> {C F} / _ C"
      ;; The scan has DEB -> FEB, where S4 and S5 give FCB.
      TABLE-3 {"EA*F" "CB*F" "ABD" "CBF" "AADF" "CBFF" "BE*E" "CB*A" "DEB" "FCB"}
      TABLE-STRING-COUNT 1500
      SIX-RULES (+ R1-R2-R3 "\n R4: C -> D / _ F E \n R5: E -> A / D F _ \n R6: F -> C / D _ A")
      ;; A rule set in which no rule but R1 and R2 applies to ADE.
      FOUR-RULES (+ R1-R2 "\n R3: F -> A / C _ \n R4: C -> D / B _ B")
      ADE-ALONE (* ["ade"] 1000)
      OTHER-STRINGS (lfor x SHORT-STRINGS :if (and (<= (len x) 3) (not-in "DE" x)) x))

(defn #^ (get list str) make-table-stream [#^ (get list str) patterns #^ int seed]
  "Return strings of three to six symbols.  Each ends with one of `patterns`, with * at random."
  (let [rng (Random seed)]
    (lfor _ (range TABLE-STRING-COUNT)
          :setv pattern (.choice rng patterns)
          (.join "" (gfor x (.rjust pattern (.randint rng 3 6) "*")
                          (if (= x "*") (.choice rng "ABCDEF") x))))))

(defn #^ Measured count-table-chunks [#^ Chunker network #^ (get list str) patterns]
  "Train `network` on a stream of `patterns`, and count the chunks of `TABLE-3` that it forms.

  A chunk needs a unit whose weights read as its row, and must take an instance in one firing."
  (let [trained (hear (make-table-stream patterns network.seed) :network network)
        rows (sfor edit (chunks trained) #((simplify-pattern edit.input)
                                           (simplify-pattern edit.output)))
        count (sum (gfor [input output] (.items TABLE-3)
                         (and (in #(input output) rows)
                              (takes? trained (.replace input "*" "F")
                                      (.replace output "*" "F")))))]
    (Measured (= count (len TABLE-3)) count)))

(defn #^ str simplify-pattern [#^ str pattern]
  "Return `pattern` with no excluded left context, and without AEB, which may share DEB's unit."
  (let [suffix (get (.split pattern "]") -1)]
    (.get {"{A,D}EB" "DEB" "{C,F}CB" "FCB"} suffix suffix)))

(defn #^ list make-ade-stream [#^ Chunker network #^ int block-count #^ bool withheld?]
  "Return `block-count` blocks in which one string in ten is ADE, or none if it is `withheld?`."
  (plain-stream (if withheld? None "ade") block-count network.seed :network network
                :without (if withheld? "ade" None)))

(defn #^ Chunker hear-unchecked [#^ Chunker network #^ list stream]
  "Return `network` after `stream`, even if hear would reject it for a corrupted rule."
  (let [#^ (get list Chunker) snapshots []]
    (attempt hear stream :network network :watch (fn [_ networks] (.extend snapshots networks)))
    (get snapshots -1)))

(defn #^ Measured count-firings [#^ Chunker network #^ int block-count #^ bool [withheld? False]]
  "Count the firings on ADE after a stream of `block-count` blocks."
  (let [trained (hear (make-ade-stream network block-count withheld?) :network network)
        result (rewrite "ade" trained)]
    (Measured (and (= result.firings 1) (= result.output (. (rewrite "ade" network) output)))
              result.firings)))

(defn #^ Measured count-backpropagation-firings [#^ Network network #^ int block-count]
  "Do as `count-firings`, but copy β to α after each two blocks if use-chunks would accept it."
  (for [blocks (split-blocks (make-ade-stream network block-count False) 2)]
    (setv #^ Any heard (attempt hear #* blocks :network network))
    (when (converged? heard)
      (setv #^ Any copied (attempt adopt-beta-weights heard)
            network (if (converged? copied) copied heard))))
  (let [firing-count (. (rewrite "ade" network) firings)]
    (Measured (= firing-count 1) firing-count)))

(defn #^ Measured count-mistakes [#^ Chunker network #^ str side]
  "Count the `OTHER-STRINGS` on which `side` of `network` gives a wrong result."
  (let [mistake-count (len (. (score network OTHER-STRINGS :side side) mistakes))]
    (Measured (= mistake-count 0) mistake-count)))

(defn #^ bool keeps-chunk? [#^ Chunker network #^ bool withheld?]
  (let [#^ Any trained (hear-unchecked network (make-ade-stream network 2 withheld?))]
    (takes? trained "ade" "CBE")))

(defn #^ list run-trials [#^ Callable function #^ list networks #^ object #* arguments]
  (each (fn [network] (function network #* arguments)) networks))

(defn #^ (get list Finding) findings [#^ range seeds]
  (defn #^ list teach-competitive [#^ str rules #^ Any #** options]
    (teach rules :seed seeds :architecture "competitive" #** options))
  (let [table-networks (teach-competitive TABLE-2 :window 5 :modules 4)
        three-rule-networks (teach-competitive R1-R2-R3)
        overtrained-networks (run-trials hear-unchecked
                                         (practice "de" :network (teach FOUR-RULES :seed seeds))
                                         ADE-ALONE)
        chunked-networks (chunk "ade" :network (teach-competitive R1-R2))
        unused-chunk-trials (run-trials keeps-chunk? chunked-networks True)]
    [(Finding "The competitive chunker forms the chunks of Table 3" MODEL-SOURCE
              "taught Table 2, it has a unit for each of the five chunks"
              (run-trials count-table-chunks table-networks [#* TABLE-3 "*"])
              :stream f"{TABLE-STRING-COUNT :,} strings, of which 5 in 6 end with a chunk's input"
              :control (Control "random strings alone"
                                (run-trials count-table-chunks table-networks ["*"])))
     (Finding "The competitive chunker takes ADE to CFE in one firing" MODEL-SOURCE
              "R1-R2-R3 supersedes R1-R2"
              (run-trials count-firings three-rule-networks 3)
              :stream "600 strings, one in ten ADE and the rest random"
              :control (Control "on a stream without ADE"
                                (run-trials count-firings three-rule-networks 3 True)))
     (Finding "The competitive chunker handles longer chains" DISCUSSION-SOURCE
              "a chain of six rules on ADE becomes one firing"
              (run-trials count-firings (teach-competitive SIX-RULES) 8)
              :stream "1,600 strings, one in ten ADE and the rest random"
              :control (Control "back propagation, with use-chunks after each 400 strings"
                                (run-trials count-backpropagation-firings
                                            (teach SIX-RULES :seed seeds) 8)))
     (Finding "The competitive chunker avoids interference" DISCUSSION-SOURCE
              "under four rules, every string of up to three symbols without DE stays correct"
              (run-trials count-mistakes
                          (run-trials hear-unchecked (teach-competitive FOUR-RULES) ADE-ALONE)
                          "alpha")
              :stream "ADE alone, 1,000 times"
              :control (Control "back propagation's β, which had the rules and learns the chunk"
                                (run-trials count-mistakes overtrained-networks "beta"))
              :positive-control (Control "its α, which rehearses"
                                         (run-trials count-mistakes overtrained-networks "alpha")))
     (Finding "The competitive chunker keeps a chunk that is in use" MODEL-SOURCE
              "after chunk, and then the stream, ADE still becomes CBE in one firing"
              (run-trials keeps-chunk? chunked-networks False)
              :stream "400 strings, one in ten ADE and the rest random"
              :control (Control "on a stream without ADE" unused-chunk-trials))
     (Finding "Back propagation retains an unused chunk for longer" DISCUSSION-SOURCE
              "after chunk, and then the stream, α still takes ADE to CBE in one firing"
              (run-trials keeps-chunk? (chunk "ade" :network (teach R1-R2 :seed seeds)) True)
              :stream "400 random strings without ADE"
              :control (Control "the competitive chunker" unused-chunk-trials))]))

(when (= __name__ "__main__") (report findings))
