"Errors in the net inputs of a module's change units, computed for a batch of windows."

(import collections.abc [Iterable]
        functools [lru-cache]
        math [atanh]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array split-blocks]
        touretzky.chunker.analysis.windows [WINDOW-BLOCK-SIZE compute-window-keys decode-strings
                                            encode-window-array select-test-windows]
        touretzky.chunker.model.network [THRESHOLD Network activate-rule-units quantize-outputs]
        touretzky.chunker.rules.alphabets [String])

;; The net inputs at which a change unit's output reaches its target, and its threshold.
(setv TARGET-NET-INPUT (* 2 (atanh 0.5))
      FIRING-NET-INPUT (* 2 (atanh THRESHOLD))
      NET-INPUT-MARGIN (- TARGET-NET-INPUT FIRING-NET-INPUT))

(defn #^ (get list Array) compute-net-inputs
  [#^ Network network #^ (get Iterable str) sides #^ Array windows]
  "Return the net inputs, (window, slot, unit), for `windows` from each of `sides`: alpha or beta."
  (let [inputs (encode-window-array network.shape.alphabet windows)
        activations (activate-rule-units network inputs)]
    (lfor side sides
          (.reshape (@ activations (getattr network.weights side)) #* windows.shape -1))))

(defn #^ Array compute-alpha-changes [#^ Network network #^ Array windows]
  "Return the tri-state α outputs, (window, slot, unit), of `network` for `windows`."
  (quantize-outputs (get (compute-net-inputs network ["alpha"] windows) 0) FIRING-NET-INPUT))

(defclass NetInputErrors [NamedTuple]
  "The maximum errors of net inputs, by window and by change unit."
  (#^ Array windows)  ; (window)
  (#^ Array units)    ; (positive or negative, slot, unit)

  (defn [property] #^ float max-overlap-error [self]
    "The maximum sum of the errors of overlapping modules.

    If it is below `NET-INPUT-MARGIN`, no error moves a change unit across its threshold."
    (float (.max (.sum self.units 1)))))

(defn #^ NetInputErrors compute-errors [#^ Array net-inputs #^ Array targets]
  "Return the errors of `net-inputs`, (window, slot, unit), against the tri-state `targets`.

  Overshooting a nonzero target is not an error."
  (let [errors (.copy net-inputs)
        active-indexes (np.flatnonzero targets)
        signs (.take targets active-indexes)
        magnitudes (* signs (.take net-inputs active-indexes))]
    (.put errors active-indexes (* signs (np.minimum 0 (- magnitudes TARGET-NET-INPUT))))
    (NetInputErrors (.max (abs (.reshape errors (len errors) -1)) 1)
                    (np.array [(.max errors 0 :initial 0) (- (.min errors 0 :initial 0))]))))

(defn #^ NetInputErrors concatenate-errors [#^ (get list NetInputErrors) block-errors]
  "Combine `block-errors`, one for each block of windows, into the errors for all the windows."
  (NetInputErrors (np.concatenate (lfor errors block-errors errors.windows))
                  (np.maximum.reduce (lfor errors block-errors errors.units))))

(defclass AlphaProfile [NamedTuple]
  "A summary of a module's α outputs over all windows."
  (#^ (get list String) patterns)  ; the shortest strings that determine the module's change
  (#^ bool is-separable))          ; whether every buffer's change is that of its modules alone

(defn [(lru-cache 16)] #^ AlphaProfile profile-alpha [#^ Network network]
  "Evaluate the α weights of `network` on every test window, and summarize the outputs."
  (let [alphabet network.shape.alphabet
        symbol-count (len alphabet.names)
        windows (select-test-windows network)
        block-errors []
        #^ (get list int) change-hashes []]
    (for [block (split-blocks windows WINDOW-BLOCK-SIZE)
          :setv [net-inputs] (compute-net-inputs network ["alpha"] block)
          :setv changes (quantize-outputs net-inputs FIRING-NET-INPUT)]
      (.append block-errors (compute-errors net-inputs changes))
      (.extend change-hashes (map hash (map bytes changes))))
    (let [keys (compute-window-keys windows symbol-count)
          suffixes (* windows (> (np.cumsum (> windows 0) 1) 1))  ; each without its first symbol
          suffix-indexes (np.searchsorted keys (compute-window-keys suffixes symbol-count))
          minimal-windows (get windows (!= change-hashes (np.take change-hashes suffix-indexes)))]
      (AlphaProfile (decode-strings alphabet minimal-windows)
                    (< (. (concatenate-errors block-errors) max-overlap-error) NET-INPUT-MARGIN)))))
