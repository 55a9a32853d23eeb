"Link-equal circuits: every position has the same units, which read it and its neighbours."

(import collections.abc [Callable Hashable Iterable Sequence]
        typing [NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.mapping.units [Layer fire make-layer]
        touretzky.manymaps.inventory [NotWired])

(setv MAX-UNITS 2000
      Label (get tuple #(str int)))

(defclass Circuit [NamedTuple]
  "Hidden units with `input` and `lateral` weights from `reach` positions on each side, and the
  `output` units that they drive.  `labels` give each hidden unit's rule and its number in that."
  (#^ int reach)
  (#^ Layer input)
  (#^ Layer lateral)
  (#^ Layer output)
  (#^ (get tuple #(Label ...)) labels))

(defn #^ (get tuple #(Array int)) settle-circuit [#^ Circuit circuit #^ Array inputs]
  "Return the outputs of `circuit` on `inputs`, (position, line), and the number of steps taken.

  All hidden units update together, from all off, until none changes."
  (let [[lines nearby-lines] (make-receptive-field (len inputs) (len inputs.T) circuit.reach)
        [state nearby-state] (make-receptive-field (len inputs) (len circuit.labels) circuit.reach)]
    (np.copyto lines inputs)
    (setv threshold (- (+ (np.dot nearby-lines circuit.input.weights) circuit.input.biases)))
    (setv [step-count previous] [0 b""])
    (while (and (!= previous (setx current (.tobytes state)))
                (<= step-count (+ (* 4 (len inputs)) (len circuit.labels))))  ; damage may oscillate
      (np.greater (np.dot nearby-state circuit.lateral.weights) threshold :out state)
      (setv [step-count previous] [(+ step-count 1) current]))
    #((fire circuit.output (@ state circuit.output.weights)) step-count)))

(defn #^ (get tuple #(Array Array)) make-receptive-field [#^ int length #^ int width #^ int reach]
  "Return `length` positions of `width` units, and a view of what each position sees of them."
  (let [padded (np.zeros [(+ length (* 2 reach)) width] np.float32)]
    #((cut padded reach (+ reach length))
      (np.ndarray [length (* width (+ 1 (* 2 reach)))] np.float32 padded 0 padded.strides))))

;;; Wiring a circuit from Boolean formulas

(defclass Signal [NamedTuple]
  "The output of a `unit`, `offset` positions to the right, and negated if `sign` is -1."
  (#^ Hashable unit)  ; the name of an input line, or the number of a hidden unit
  (setv #^ int offset 0
        #^ int sign 1)

  (defn #^ "Signal" shift [self #^ int offset]
    (if (is self.unit None) self (Signal self.unit (+ self.offset offset) self.sign)))

  (defn #^ "Signal" negate [self]
    (Signal self.unit self.offset (- self.sign))))

(setv TRUE (Signal None)
      FALSE (.negate TRUE))

(defclass CircuitBuilder []
  "A circuit under construction, over the named input `lines`."

  (defn #^ None __init__ [self #^ (get Sequence Hashable) lines]
    (setv self.lines lines
          self.label #("" 0)
          #^ (get dict #(tuple Signal)) self.signals {}
          #^ (get list (get tuple #(Label int (get Sequence Signal)))) self.units []))

  (defn #^ Signal add-unit [self #^ int count #^ (get Sequence Signal) signals]
    "Return a new unit that is on when at least `count` of `signals` are."
    (when (= (len self.units) MAX-UNITS)
      (raise (NotWired f"the rule {(get self.label 0)} needs more than {MAX-UNITS :,} units")))
    (.append self.units #(self.label count signals))
    (Signal (- (len self.units) 1)))

  (defn #^ Signal at-least [self #^ int count #^ (get Iterable Signal) signals]
    "Return the signal that at least `count` of `signals` are on, adding a unit only if needed."
    (let [given (list signals)
          variable (tuple (gfor x given :if (is-not x.unit None) x))
          needed (- count (.count given TRUE))]
      (setv self.label #((get self.label 0) (+ (get self.label 1) 1)))
      (cond (<= needed 0) TRUE
            (> needed (len variable)) FALSE
            (and (= (len variable) 1) (not (. variable [0] offset))) (get variable 0)
            (in #(needed variable) self.signals) (get self.signals #(needed variable))
            True (.setdefault self.signals #(needed variable) (.add-unit self needed variable)))))

  (defn #^ Signal all-of [self #^ Signal #* signals]
    (.at-least self (len signals) signals))

  (defn #^ Signal any-of [self #^ Signal #* signals]
    (.at-least self 1 signals))

  (defn #^ Signal recur [self #^ (get Callable #([Signal] (get Sequence Signal))) alternatives]
    "Return a unit that is on when any of its `alternatives` is, which may read its neighbours."
    (let [#^ (get list Signal) signals []
          unit (.add-unit self 1 signals)]
      (.extend signals (alternatives unit))
      unit))

  (defn #^ Signal spread [self #^ Signal source #^ Signal passable #^ int direction]
    "Return `source`, carried on in `direction` through each position that is `passable`."
    (.recur self (fn [unit] [source (.all-of self passable (.shift unit (- direction)))])))

  (defn #^ Circuit build [self #^ (get Sequence (get Sequence Signal)) outputs]
    "Return the circuit, with an output unit for each list of alternatives in `outputs`."
    (let [sources (lfor signals outputs
                        (lfor x (dict.fromkeys signals) :if (!= x FALSE)
                              (if (and (isinstance x.unit int) (= x (Signal x.unit)))
                                  x
                                  (.add-unit self 1 [x]))))
          reach (max (gfor [_ _ signals] self.units x signals (abs x.offset)) :default 0)
          size (len self.units)
          lines (dfor [index line] (enumerate self.lines) line index)
          #^ (get dict #(Hashable int)) indexes (| lines (dict (enumerate (range size))))
          [input lateral] (gfor width [(len lines) size] (np.zeros [(+ reach 1 reach) width size]))
          output (np.zeros [size (len outputs)])
          biases (lfor [_ count signals] self.units
                       (+ 0.5 (- count) (sum (gfor x signals (= (is x.unit None) (> x.sign 0))))))]
      (for [[unit [_ _ signals]] (enumerate self.units) x signals :if (is-not x.unit None)]
        (+= (get (if (in x.unit lines) input lateral)
                 #((+ reach x.offset) (get indexes x.unit) unit))
            x.sign))
      (for [[line signals] (enumerate sources) x signals]
        (setv (get output #((get indexes x.unit) line)) 1))
      (Circuit reach (make-layer (np.concatenate input) biases)
               (make-layer (np.concatenate lateral) 0)
               (make-layer output -0.5) (tuple (gfor [label _ _] self.units label))))))
