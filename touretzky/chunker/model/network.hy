"The three-layer network of Figures 1 and 2: input buffer, rule modules and change buffer."

(import collections.abc [Sequence]
        dataclasses [dataclass]
        functools [cache lru-cache]
        itertools [chain]
        typing [Any NamedTuple]
        numpy :as np
        touretzky.common.arrays [Array ReadOnlyArrays]
        touretzky.common.memoization [Memoizing memoize-per-instance]
        touretzky.chunker.model.changes [NO-CHANGE Buffer Change Slot make-change]
        touretzky.chunker.rules.alphabets [Alphabet]
        touretzky.chunker.rules.rewrites [Rules])

(setv THRESHOLD 0.3
      Window Buffer)  ; the adjacent segments that one module reads

(defclass [dataclass] Shape []
  "A network's dimensions.  In the paper, `buffer` is 6, `window` is 3 and `modules` is 3."
  (#^ Alphabet alphabet)
  (#^ int buffer)   ; segments in the input buffer
  (#^ int window)   ; segments that one module reads
  (#^ int modules)  ; rule modules, each one segment downstream of the previous one

  (defn #^ None __post-init__ [self]
    (setv self.span (+ self.window self.modules -1)  ; segments that at least one module reads
          self.bit-count (* self.window (len self.alphabet.null))  ; one module's input features
          self.change-unit-count (+ self.window (* 2 self.bit-count))
          self.empty-buffer (* #(self.alphabet.null) self.buffer)))

  (defn #^ Window get-primary-window [self #^ Buffer buffer]
    "Return the segments of `buffer` that the primary module reads."
    (cut buffer (- self.window) None))

  (defn #^ Buffer get-input-segments [self #^ Buffer buffer]
    "Return the segments of `buffer` that at least one module reads."
    (cut buffer (- self.span) None))

  (defn #^ (get list Window) list-module-windows [self #^ Buffer buffer]
    "Return each module's window in `buffer`.  The last is the primary module's."
    (list-windows (.get-input-segments self buffer) self.window)))

(defclass [(dataclass :frozen True :eq False)] Weights [ReadOnlyArrays]
  "The weight matrices of the primary rule module, which every other module shares."
  (#^ Array inputs)  ; (input unit, rule unit); the last row is the bias
  (#^ Array alpha)   ; (rule unit, change unit), to the Current Change Buffer
  (#^ Array beta))   ; (rule unit, change unit), to the Chunked Change Buffer

(defclass Hyperparameters [NamedTuple]
  "The learning `rate`, and the paper's three settings that prevent loss of plasticity."
  (setv #^ float rate 0.3
        #^ float target 0.5        ; "+0.5 and -0.5 rather than +1 and -1"
        #^ bool derivative False   ; "the derivative term is omitted for output units"
        #^ bool symmetric False))  ; "rule units use the standard sigmoid"

(defclass Chunker [Memoizing]
  "A dataclass for a network of either architecture: this paper's, or that of ../competitive/."
  (#^ Shape shape)
  (#^ (| Rules None) rules)
  (#^ int seed)
  (#^ bool damaged)

  (defn #^ Array compute-net-inputs [self #^ Array inputs]
    "Return the net inputs to the change units, (module, change unit), for each module's `inputs`."
    (raise NotImplementedError)))

(defclass [(dataclass :frozen True :eq False :repr False)] Network [Chunker]
  "A chunking network.  It is immutable: a training step returns a new one."
  (#^ Shape shape)
  (#^ Hyperparameters hyperparameters)
  (#^ Weights weights)
  (setv #^ (get tuple #(float float)) confidence #(1.0 0.0)  ; α's and β's
        ;; The remaining fields are metadata, which the forward pass never reads.
        #^ (| Rules None) rules None
        #^ int seed 0
        #^ (get tuple #(Any ...)) curve #()
        #^ bool damaged False)

  (defn #^ Array compute-net-inputs [self #^ Array inputs]
    (.dot (activate-rule-units self inputs) self.weights.alpha)))

;;; The forward pass, and "Position-Independent Rules"

(defn #^ Change forward [#^ Chunker network #^ Buffer buffer]
  "Run a forward pass on `buffer`, and return the change that the α connections output."
  (compute-change network (.get-input-segments network.shape buffer)))

(defn [memoize-per-instance] #^ Change compute-change [#^ Chunker network #^ Buffer segments]
  "Return the superimposed change of one module for each window of `segments`."
  (let [inputs (encode-windows (list-windows segments network.shape.window))]
    (decode-change (activate-change-units network inputs))))

(defn #^ (get list Window) list-windows [#^ Buffer segments #^ int width]
  "Return each slice of `segments` of length `width`.  The last is in standard position."
  (lfor end (range width (+ (len segments) 1)) (cut segments (- end width) end)))

(defn #^ Array activate-change-units [#^ Chunker network #^ Array inputs]
  "Return the change units' outputs, (slot, unit), for `inputs`, (module, input unit).

  Every module has the same weights, and their outputs are \"superimposed by addition\"."
  (let [[#* batch-shape module-count _] inputs.shape
        width network.shape.window
        net-inputs (.compute-net-inputs network inputs)
        slots (.reshape net-inputs #* batch-shape (* module-count width) -1)]
    (apply-symmetric-sigmoid (@ (build-slot-wiring module-count width) slots))))

(defn #^ Array activate-rule-units [#^ Network network #^ Array inputs]
  "Return the rule units' activations, (module, rule unit), for `inputs`, (module, input unit)."
  (let [activations (apply-symmetric-sigmoid (.dot inputs network.weights.inputs))]
    (if network.hyperparameters.symmetric
        activations
        (+ 0.5 (* 0.5 activations)))))  ; the standard sigmoid

(defn #^ Array apply-symmetric-sigmoid [#^ Array x]
  "Return the paper's 2 / (1 + exp(-x)) - 1, in a form that cannot overflow."
  (np.tanh (* 0.5 x)))

(defn [cache] #^ Array build-slot-wiring [#^ int module-count #^ int width]
  "Return the binary matrix that adds slot s of module m into slot m + s of the change buffer."
  (np.hstack (lfor module (range module-count)
                   (np.eye (+ module-count width -1) width (- module)))))

;;; Input encoding and output decoding

(defn #^ Array encode-windows [#^ (get Sequence Window) windows]
  "Return the input matrix, (window, input unit), for `windows`."
  (np.array (list (map encode-window windows))))

(defn [(lru-cache 32768)] #^ Array encode-window [#^ Window window]
  "Return the concatenated features of `window`, followed by a 1 for the bias."
  (np.array [#* (chain #* window) 1] float))

(defn #^ Change decode-change [#^ Array outputs]
  "Return the change that the change units' `outputs`, (slot, unit), encode."
  (if (np.count-nonzero (> (abs outputs) THRESHOLD))
      (make-change (gfor [delete #* bits] (.tolist (quantize-outputs outputs))
                         :setv midpoint (// (len bits) 2)
                         (Slot delete (tuple (cut bits midpoint))
                               (tuple (cut bits midpoint None)))))
      NO-CHANGE))

(defn #^ Array quantize-outputs [#^ Array outputs #^ float [threshold THRESHOLD]]
  "Map `outputs` to +1, -1 or 0, at ±`threshold`.

  \"For deletion and insertion operations, -1 is treated like zero.\""
  (let [feature-count (// (get outputs.shape -1) 2)
        mutation-mask (np.array [False #* (* [True] feature-count) #* (* [False] feature-count)])]
    (np.subtract (> outputs threshold) (& (< outputs (- threshold)) mutation-mask) :dtype np.int8)))
