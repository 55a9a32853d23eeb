"An engine that records each pass of the network, and stops a word that cannot be derived."

(import collections.abc [Sequence]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.errors [fail]
        touretzky.phonology.segments.segment [Segment]
        touretzky.manymaps.conflicts [CYCLE-MESSAGE MAX-PASSES NO-SLOT-MESSAGE]
        touretzky.manymaps.inventory [UNKNOWN-SEGMENT Action]
        touretzky.manymaps.network.circuits [Circuit]
        touretzky.manymaps.network.engine [Deriv Level NetworkEngine Requests]
        touretzky.manymaps.network.wiring [Wiring])

(defclass Firing [NamedTuple]
  "An `action` that was requested in the column `source`, and changed `old` to `new` in `column`."
  (#^ Action action)
  (#^ int source)
  (#^ int column)
  (#^ (| Segment None) old)
  (#^ (| Segment None) new))

(defclass RecordedPass [NamedTuple]
  "The `firings` of the rules of one `level`, and the `columns` that they read."
  (#^ str level)
  (#^ (get list Firing) firings)
  (#^ Array columns))

(defclass RecordingEngine [NetworkEngine]
  "It only reads units.  It raises TouretzkyError on a conflict, a full slot or a cycle."

  (defn #^ None __init__ [self #^ Wiring wiring]
    (.__init__ (super) wiring)
    (setv #^ (get list RecordedPass) self.passes []
          #^ (get dict #(int Array)) self.outputs {}  ; the latest of each circuit, by its id
          #^ (get dict #((get tuple #(str bytes)) int)) self.pass-indexes {}
          self.stable-level ""))

  (defn #^ Array run-circuit [self #^ Circuit circuit #^ Array inputs]
    (setv (get self.outputs (id circuit)) (.run-circuit (super) circuit inputs))
    (get self.outputs (id circuit)))

  (defn #^ (| Requests None) select-leftmost [self #^ (| Requests None) requests]
    "Return None too if the last pass changed nothing, as when its requests cancelled."
    (when (and requests (!= requests.bank.level self.stable-level))
      (.select-leftmost (super) requests)))

  (defn #^ Deriv record-requests [self #^ (| Requests None) requests #^ Deriv deriv]
    (let [result (.record-requests (super) requests deriv)]
      (when requests
        (let [firings (.list-firings self requests result)
              level requests.bank.level]
          (if (and firings (not (all (map np.array-equal result.changes deriv.changes))))
              (.add-pass self (RecordedPass level firings (. requests levels [0] columns)))
              (setv self.stable-level level))))
      result))

  (defn #^ None add-pass [self #^ RecordedPass recorded]
    (let [first (.setdefault self.pass-indexes #(recorded.level (.tobytes recorded.columns))
                             (len self.passes))]
      (when (or (< first (len self.passes)) (= first MAX-PASSES))
        (let [names (sfor x (cut self.passes (min first (- MAX-PASSES 1)) None) firing x.firings
                          firing.action.name)]
          (fail (% CYCLE-MESSAGE (.join " and " (sorted names))))))
      (.append self.passes recorded)))

  (defn #^ (get list Firing) list-firings [self #^ Requests requests #^ Deriv result]
    "Return the requests that changed a column on the way to `result`."
    (let [inventory self.wiring.inventory
          #^ (get dict #((get tuple #(int bool)) (get list Action))) requested {}
          #^ (get list Firing) firings []]
      (for [[line column] (.tolist (np.argwhere (cut requests.lines.T 1 None)))
            :setv action (get requests.bank.actions line)]
        (.append (.setdefault requested #(column action.inserts?) []) action))
      (for [[[source inserts?] actions] (.items requested)
            :setv [old] (if inserts?
                            [None]
                            (.decode inventory (get (. requests levels [0] columns) [source])))
            :if (or inserts? (and old (is-not old UNKNOWN-SEGMENT)))]
        ;; The network changes nothing on a conflict, so this is only to raise the error for one.
        (let [deleted? (not (.combine-actions inventory old actions))
              column (if inserts? (.find-slot self (get actions 0) source) source)
              [new] (.decode inventory (get (.merge-buffers self result) [column]))]
          (.extend firings (gfor action actions
                                 :if (if deleted?
                                         (not action.change)
                                         (and (!= old new) (.changes? inventory old action)))
                                 (Firing action source column old (if deleted? None new))))))
      firings))

  (defn #^ int find-slot [self #^ Action action #^ int source]
    "Return the column to which the gates sent the insertion that `action` requested in `source`."
    (let [gates (np.pad (get self.outputs (id self.wiring.insertion-slots)) [[0 2] [0 0]])
          distances (lfor distance (range 3) :if (get gates (+ source distance) distance) distance)]
      (when (or (not distances) (get gates (+ source (get distances 0)) 3))
        (fail (% NO-SLOT-MESSAGE action.name)))
      (+ source (get distances 0)))))

(defn #^ (get list (get tuple #(int Segment))) read-rows [#^ Wiring wiring #^ Level level]
  "Return the column and the segment of each row of `level` that has one."
  (lfor [column segment] (zip (.tolist (.argmax level.state 1))
                              (.decode wiring.inventory level.rows)
                              :strict True)
        :if segment
        #(column segment)))

(defn #^ Array load-buffer
  [#^ NetworkEngine engine #^ (get Sequence Segment) segments #^ (get Sequence int) morphemes]
  "Return M after `segments`, each with its one of `morphemes`, have shifted into an empty buffer."
  (let [inventory engine.wiring.inventory
        buffer (np.zeros [(* 2 engine.wiring.slots) (len inventory.lines)] np.float32)]
    (for [code (.encode inventory segments morphemes)]
      (setv buffer (.shift-in engine buffer code)))
    buffer))
