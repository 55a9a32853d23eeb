"The second paper's demo: the network's levels, and its units, as a word shifts in."

(import functools [partial]
        pathlib [Path]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.errors [fail]
        touretzky.common.pictures [publish-frames try-render-picture]
        touretzky.common.shapes [Picture Text]
        touretzky.common.text-columns [format-columns]
        touretzky.phonology.grammar.language [Language]
        touretzky.manymaps.arguments [format-entry resolve-level-config]
        touretzky.manymaps.array-engine.deriv-buffers [DerivBuffer]
        touretzky.manymaps.array-engine.engine [ARRAY-ENGINE]
        touretzky.manymaps.array-engine.levels [Words]
        touretzky.manymaps.array-engine.symbol-table [EDGE]
        touretzky.manymaps.batch [Batch format-entry-error]
        touretzky.manymaps.derivation [derive-levels]
        touretzky.manymaps.display.map-states [MapState list-active-units]
        touretzky.manymaps.display.maps [create-map-picture]
        touretzky.manymaps.inventory [NotWired]
        touretzky.manymaps.machine.model [MAX-SLOTS Machine create-machine]
        touretzky.manymaps.machine.readout [WordRun decode-buffers run-words]
        touretzky.manymaps.network.engine [Level])

(defn #^ None demo-machine
  [#^ object model #^ object word #^ bool inside #^ (| str Path None) file
   #^ bool overwrite]
  "Print the levels after each segment of `word` shifts in.  The arguments are those of demo."
  (let [config (if (isinstance model Machine) model.config (resolve-level-config model "demo"))
        language config.language
        entry (format-entry word)
        lines (.parse-entries config [entry])
        words lines.words
        prefixes (lfor last (range 1 (len words.segments)) (.take-prefix words last))]
    (try
      (setv machine (if (isinstance model Machine)
                        model
                        (create-machine language (min MAX-SLOTS (+ 1 (int (.max words.sizes))))
                                        "counting"))
            wiring (.wire-words machine (get prefixes -1))
            runs (lfor prefix prefixes (run-words language wiring prefix))
            buffers (list (map decode-buffers prefixes runs)))
      (except [cause NotWired]
        (when (or inside file (isinstance model Machine))
          (fail f"The network cannot run this: {cause}."))
        (print f"  The array engine runs this, because {cause}.")
        (setv runs []
              buffers (lfor prefix prefixes (derive-levels ARRAY-ENGINE language prefix)))))
    (let [batch (Batch config lines (get buffers -1))
          rows (format-columns (map (partial format-shift batch) prefixes buffers) "  ")]
      (cond batch.error-causes (fail (format-entry-error entry (get batch.error-causes 0)))
            (= (len prefixes) 1) (fail "The word is empty, so there is nothing to derive."))
      (for [[index row] (enumerate (.split rows "\n"))]
        (print row)
        (when (and inside (not (. runs [index] [-1] error)))
          (print (format-units (get runs index -1)))))
      (when (or inside (is-not file None))
        (try-render-picture (fn [] (create-map-picture (list-map-states (get runs -1 -1))))
                            file overwrite))
      (when (and runs (is file None))
        (publish-frames (len runs) (partial make-shift-frame language prefixes runs)))))
  None)

(defn #^ Picture make-shift-frame [#^ Language language #^ (get list Words) prefixes
                                   #^ (get list (get list WordRun)) runs #^ int index]
  "Return the network's units after shift `index`, in the columns and rows of the whole word."
  (import touretzky.manymaps.machine.frames [create-frame]
          touretzky.manymaps.machine.rule-activity [list-rule-activity])
  (let [run (get runs index -1)
        heading f"{(+ index 1)}. After shifting {(get-newest-name (get prefixes index))} into M"
        valid-runs (lfor x runs :if (not (. x [-1] error)) (get x -1))
        first (min (map find-first-column valid-runs))
        row-counts (gfor x valid-runs
                         (lfor state (list-map-states x)
                               (max (gfor unit state.active-units (+ unit.row 1)) :default 1)))]
    (if run.error
        (Picture f"{heading}. {run.error}"
                 [(Text 0 0 heading "start") (Text 0 14 run.error "start")])
        (create-frame heading (list-map-states run first)
                      (lfor counts (zip #* row-counts :strict True) (max counts))
                      (list-rule-activity language run (slice first -1))))))

(defn #^ str get-newest-name [#^ Words m]
  (get m.symbol-table.names (get m.segments (if (= (get m.segments -1) EDGE) -1 -2))))

(defn #^ int find-first-column [#^ WordRun run]
  "Return the column of the network that holds the left edge of the word."
  (- (* 2 run.start) run.offset))

(defn #^ (get list str) format-shift
  [#^ Batch batch #^ Words m #^ (get tuple #(DerivBuffer DerivBuffer)) derivs]
  "Return the cells for the newest segment of `m`, for `m`, and for the output of its `derivs`."
  [f"  Shift {(get-newest-name m)} into M:" f"M {(.format-stage batch m)}"
   #* (gfor [name deriv] (zip "PF" derivs :strict True)
            (if (. derivs [1] failures first-cause)
                f"{name} *"
                f"{name} {(.replace (.format-stage batch deriv.output) "+" "")}"))])

(defn #^ (get dict #(str Level)) list-levels [#^ WordRun run]
  "Return the final state of each of the P, F and tier maps of `run`, by name."
  (dfor level run.levels
        [name tier] run.engine.wiring.maps
        :if (= name level.name)
        (.strip f"{name} {tier}") (if tier (.map-tier run.engine level tier) level)))

(defn #^ (get dict #(str (get list str))) read-buffers [#^ WordRun run]
  "Return the name of what M, P-deriv and F-deriv hold in each column of the network."
  (let [[m p f] (map run.engine.wiring.inventory.decode
                     [(. run derivs [0] m) #* (gfor level run.levels level.columns)])
        list-changes (fn [below above] (lfor [old new] (zip below above :strict True)
                                             (if (= old new) "" (str (or new "∅")))))]
    {"M" (lfor x m (str (or x ""))) "P-deriv" (list-changes m p) "F-deriv" (list-changes p f)}))

(defn #^ str format-units [#^ WordRun run]
  "Return a line for each buffer, each rule's request units, and each map, in M's columns.

  A map shows the row, counted from the right, of the unit that is on in each column."
  (let [width (* 2 run.engine.wiring.slots)
        buffers (read-buffers run)
        rows [#("M" (get buffers "M"))]]
    (for [name "PF"]
      (.extend rows (gfor [number recorded] (enumerate run.engine.passes 1)
                          :if (= name (if (in recorded.level ["m-p" "p"]) "P" "F"))
                          rule (dict.fromkeys (gfor x recorded.firings x.action.name))
                          :setv active (sfor x recorded.firings :if (= x.action.name rule) x.source)
                          #(f"pass {number} {rule}"
                            (lfor x (range width) (if (in x active) "●" "·")))))
      (.append rows #(f"{name}-deriv" (get buffers f"{name}-deriv")))
      (.extend rows (gfor [title level] (.items (list-levels run)) :if (= level.name name)
                          #(f"{title} map"
                            (lfor column level.state.T (format-active-rows column))))))
    (format-columns (gfor [title cells] rows
                          [f"      {title} " #* (cut cells (find-first-column run) (- width 1))]))))

(defn #^ str format-active-rows [#^ Array column]
  (or (.join "," (map str (- (len column) (np.flatnonzero column)))) "·"))

(defn #^ (get list MapState) list-map-states [#^ WordRun run #^ (| int None) [first-column None]]
  "Return the maps of `run` as the paper's Figures 2 and 3 draw them, with the word's edges."
  (let [first (if (is first-column None) (find-first-column run) first-column)
        buffers (dfor [name cells] (.items (read-buffers run)) name (cut cells first -1))]
    (lfor [title level] (.items (list-levels run))
          (MapState title
                    (dfor [name cells] (.items buffers)
                          :if (or (= level.name "F") (!= name "F-deriv"))
                          name cells)
                    (lfor x (cut (.decode run.engine.wiring.inventory level.columns) first -1)
                          (str (or x "")))
                    (list-active-units level.state first)))))
