"The data in the second paper's figures: the states of a map."

(import itertools [groupby]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.errors [fail]
        touretzky.phonology.grammar.elements [SegmentTest]
        touretzky.mapping.matrix [wire-matrix]
        touretzky.manymaps.array-engine.deriv-buffers [DerivBuffer]
        touretzky.manymaps.array-engine.rule-modules [map-tier]
        touretzky.manymaps.batch [Batch])

(setv MAX-SETTLING-COLUMNS 40)  ; each column adds about one step

(defclass Unit [NamedTuple]
  "A mapping unit.  Row 0 is the top one, and feeds the rightmost segment of the output."
  (#^ int row)
  (#^ int column))

(defn #^ (get frozenset Unit) list-active-units [#^ Array state #^ int [first-column 0]]
  "Return the active units of a matrix's `state`, with its columns counted from `first-column`."
  (frozenset (gfor [row column] (.tolist (np.argwhere state))
                   (Unit (- (len state) row 1) (- column first-column)))))

(defclass MapState [NamedTuple]
  "One state of a mapping matrix, with its inputs."
  (#^ str name)
  (#^ (get dict #(str (get list str))) inputs)  ; for each input buffer, a cell per column
  (#^ (get list str) columns)                   ; the segment in each column, or ""
  (#^ (get frozenset Unit) active-units))

(defn #^ MapState build-map-state
  [#^ Batch batch #^ str name #^ int buffer-count #^ (| SegmentTest None) tier-test]
  "Return the stable state of the map over the first `buffer-count` deriv buffers of `batch`.

  With `tier-test`, only the segments that pass it are mapped."
  (let [names batch.symbol-table.names
        derivs (cut batch.derivs buffer-count)
        m-columns (. derivs [0] base-columns)
        ;; The edges are not drawn, but a segment may be inserted just after the first.
        columns (range (if (any (gfor deriv derivs (get deriv.columns 1))) 1 2)
                       (- (len m-columns) 2))
        full-level (.map-level (get derivs -1))
        level (if tier-test (map-tier full-level tier-test) full-level)
        segments-by-column (dict (zip (.tolist (cut level.columns 1 -1)) (cut level.segments 1 -1)
                                      :strict True))]
    (defn #^ (get list str) format-buffer-cells [#^ DerivBuffer deriv]
      (lfor column columns
            :setv segment-id (get deriv.columns column)
            (* (get names segment-id) (bool (!= segment-id (get deriv.base-columns column))))))
    (MapState name
              {"M" (lfor column columns (* (get names (get m-columns column)) (= 0 (% column 2))))
               #** (dict (zip ["P-deriv" "F-deriv"] (map format-buffer-cells derivs)
                              :strict False))}
              (lfor column columns
                    (if (in column segments-by-column)
                        (get names (get segments-by-column column))
                        ""))
              (frozenset (gfor [row column] (enumerate (reversed segments-by-column))
                               (Unit row (- column columns.start)))))))

(defn #^ (get list (get list str)) list-unit-rows [#^ MapState state]
  "Return the reachable rows of `state`, with a cell per unit: its segment if active, else empty."
  (let [width (len state.columns)
        height (max (sum (map bool state.columns)) (// width 2))]
    (lfor row (range height)
          (lfor column (range (- width row))
                (* (get state.columns column) (in (Unit row column) state.active-units))))))

(defn #^ (get list MapState) list-settling-states [#^ MapState final-state]
  "Return the states through which the matrix converges to `final-state`, named by step number."
  (when (> (len final-state.columns) MAX-SETTLING-COLUMNS)
    (fail f":settling shows at most {(// MAX-SETTLING-COLUMNS 2)} segments."))
  (let [occupied (np.array (list (map bool final-state.columns)) np.float32)
        states (gfor state (.settle (wire-matrix (len occupied) "paper") occupied)
                     (._replace final-state :active-units (list-active-units state)))]
    ;; Omit a step that changes only rows that are not drawn.
    (or (lfor [step [_ [state #* _]]] (enumerate (groupby states list-unit-rows) 1)
              (._replace state :name f"{final-state.name}, step {step}"))
        [final-state])))
