"Does a word that shifts in, with rules firing as it does, get the same form as a whole word?"

(import dataclasses [dataclass]
        touretzky [build-machine derive yawelmani]
        touretzky.common.arrays [Array]
        touretzky.phonology.grammar.language [Language]
        touretzky.manymaps.batch [Batch]
        touretzky.manymaps.derivation [fire-once fire-until-stable]
        touretzky.manymaps.machine.model [Machine]
        touretzky.manymaps.machine.readout [decode-buffers run-words]
        touretzky.manymaps.machine.recording [RecordingEngine]
        touretzky.manymaps.network.engine [Deriv get-presence]
        touretzky.experiments.findings [Control Finding Measured report]
        touretzky.experiments.measures [each]
        touretzky.experiments.word-samples [generate-words])

(setv WORD-COUNT 12)

(defclass [dataclass] ShiftingSchedule []
  "A schedule to run after each shift.  If it is `latching?`, earlier changes shift along with M."
  (#^ bool latching?)
  (setv #^ (| Deriv None) previous None)

  (defn #^ (get tuple #(Deriv Deriv)) __call__
    [self #^ RecordingEngine engine #^ Language language #^ Array m]
    (let [held (.shift-changes self engine m)
          #^ list derivs [m]]
      (for [[levels changes] [#(["m-p" "p"] (cut held 2)) #(["p-f" "f"] (cut held 2 None))]
            :setv [once iterating] (map language.get-level-rules levels)
            :setv fresh (fire-once engine once (.open-deriv engine (get derivs -1)))]
        (.append derivs (fire-until-stable engine iterating
                                           (if changes (.latch-changes engine fresh #* changes)
                                               fresh))))
      (setv self.previous (get derivs 2))
      #((get derivs 1) (get derivs 2))))

  (defn #^ (get list Array) shift-changes [self #^ RecordingEngine engine #^ Array m]
    "Return the latched changes, aligned with `m`.  The closing # takes the place of the open end."
    (when (not (and self.latching? self.previous))
      (return []))
    (let [shifted? (> (.sum (get-presence m)) (.sum (get-presence self.previous.m)))]
      (lfor units self.previous.changes
            (if shifted? (.shift-in engine units (* 0 (get units 0))) units)))))

(defn #^ str derive-shifted [#^ Machine machine #^ str word #^ bool latching?]
  (let [lines (.parse-entries machine.config [word])
        schedule (ShiftingSchedule latching?)]
    (for [last (range 1 (len lines.words.segments))]
      (setv runs (run-words machine.language (.wire-words machine lines.words)
                            (.take-prefix lines.words last) schedule)))
    (get (.list-surfaces (Batch machine.config lines (decode-buffers lines.words runs))) 0)))

(defn #^ Measured test-shifted-words [#^ int seed #^ bool latching?]
  (let [machine (build-machine yawelmani :slots 12)
        words (generate-words seed WORD-COUNT "s n l" "i oː uː")
        error-count (sum (gfor x (derive yawelmani words)
                               (!= x.surface (derive-shifted machine x.underlying latching?))))]
    (Measured (not error-count) error-count)))

(defn #^ (get list Finding) findings [#^ range seeds]
  (let [[latched cleared] (gfor latching? [True False]
                                (each (fn [seed] (test-shifted-words seed latching?)) seeds))
        measure f"none of {WORD-COUNT} random words of Yawelmani gets another form than when whole"]
    [(Finding "Changes can stay latched as a word shifts in" "2: How to Build a Map"
              measure latched :positive-control (Control "with changes cleared" cleared))
     (Finding "Clearing them at each shift gives the whole word's form" "Our choice" measure cleared
              :control (Control "with changes latched" latched))]))

(when (= __name__ "__main__") (report findings))
