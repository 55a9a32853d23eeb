"Read and write a network as an .npz file of arrays.  docs/chunker.md specifies the format."

(import io
        dataclasses [replace]
        pathlib [Path]
        numpy :as np
        touretzky.common.errors [TouretzkyError fail]
        touretzky.common.output-files [write-output]
        touretzky.syntax.text-parser [read-forms]
        touretzky.chunker.competitive.network [CompetitiveNetwork]
        touretzky.chunker.model.network [Chunker Network Shape Weights]
        touretzky.chunker.rules.alphabets [LETTERS MAX-SYMBOLS Alphabet]
        touretzky.chunker.rules.rewrites [MAX-REWRITES Rules]
        touretzky.chunker.rules.rule-reader [read-rules]
        touretzky.chunker.storage.archive [MEGABYTE parse-archive read-archive]
        touretzky.chunker.storage.competitive-units [decode-units encode-units]
        touretzky.chunker.storage.fields [Fields get-array get-scalar]
        touretzky.chunker.training.convergence [CurvePoint]
        touretzky.chunker.training.hyperparameters [MAX-RULE-UNITS make-hyperparameters make-shape])

(setv FORMAT-NAME "touretzky network"
      COMPETITIVE-VERSION 3
      SUPPORTED-VERSIONS [1 2 COMPETITIVE-VERSION]
      MAX-CURVE-POINTS 1,000,000
      MAX-DECLARATIONS 1000
      MAX-STRING-CHARACTERS 5000  ; in one rule or declaration
      MAX-RULE-CHARACTERS 100,000  ; in the rules, declarations and symbols together
      MAX-WEIGHTS 4,000,000  ; in one layer; the largest network that teach makes has 3.6 million
      ;; The fields that are read, and the limit on each one's uncompressed size.
      MAX-FIELD-BYTES
        {#** (dict.fromkeys ["format" "version" "buffer" "window" "modules" "seed" "rate" "target"
                             "derivative" "symmetric" "confidence" "phonemes" "damaged" "name"]
                            4096)
         #** (dict.fromkeys ["symbols" "segments" "counters" "biases" "idle" "chunks"] MEGABYTE)
         #** (dict.fromkeys ["rules" "declarations"] (* 8 MEGABYTE))
         #** (dict.fromkeys ["inputs" "alpha" "beta" "sides" "curve" "changes" "inhibition"]
                            (* 32 MEGABYTE))})

(defn #^ None write-network [#^ Chunker network #^ (| str Path) path #^ bool overwrite]
  "Write `network` to `path`, in the earliest format version that can represent it."
  (let [rules (or network.rules (read-rules [] ""))
        shape network.shape
        #^ dict alphabet-fields (if rules.declarations
                                    {"symbols" shape.alphabet.names
                                     "segments" shape.alphabet.segments
                                     "phonemes" shape.alphabet.phonemes
                                     "declarations" (np.array rules.declarations str)}
                                    {})
        #^ dict fields {"format" FORMAT-NAME "version" (if alphabet-fields 2 1) #** alphabet-fields
                        "buffer" shape.buffer "window" shape.window "modules" shape.modules
                        "seed" (np.uint64 network.seed) "name" rules.name
                        "rules" (.reshape (np.array (lfor x rules.rules [x.name (str x)]) str) -1 2)
                        #** (encode-state network)}]
    (with [stream (io.BytesIO)]
      (np.savez stream #** fields)
      (let [contents (.getvalue stream)
            source "The network"]
        ;; A file that read-network would reject must not replace one that it can read.
        (check-counts (parse-archive contents MAX-FIELD-BYTES source) source)
        (write-output path contents overwrite)))))

(defn #^ (get dict #(str object)) encode-state [#^ Chunker network]
  "Return the fields that are specific to the architecture of `network`."
  (match network
    (CompetitiveNetwork) {"version" COMPETITIVE-VERSION #** (encode-units network)}
    (Network) {#** (vars network.weights) #** (._asdict network.hyperparameters)
               #** (if network.damaged {"damaged" True} {})
               "confidence" network.confidence
               "sides" (np.array (lfor point network.curve point.side) str)
               "curve" (np.reshape (lfor point network.curve (cut point 1 None)) [-1 3])}
    _ (raise (TypeError f"No format stores a {(type network)}."))))

(defn #^ Chunker read-network [#^ (| str Path) path]
  "Read and validate the network in the file at `path`."
  (let [fields (read-archive path MAX-FIELD-BYTES)
        format-field (.get fields "format")]
    (when (or (is format-field None) format-field.ndim (!= format-field.dtype.kind "U")
              (!= (.item format-field) FORMAT-NAME))
      (fail f"{path} is not a saved network: save-network did not write it."))
    (check-counts fields (str path))
    (try
      (setv version (get-scalar fields "version" "iu"))
      (when (in version SUPPORTED-VERSIONS)
        (return (decode-network fields version)))
      (except [error #(ValueError OverflowError)]
        (raise (TouretzkyError f"{path} is damaged: {error}") :from error)))
    (fail f"{path} has format version {version}, and this program reads "
          f"up to {(max SUPPORTED-VERSIONS)}. Use a newer touretzky.")))

(defn #^ None check-counts [#^ Fields fields #^ str source]
  "Raise an error that names `source` if `fields` has too many elements or characters to parse."
  (defn #^ None check-limit [#^ int count #^ int limit #^ str unit]
    (when (> count limit)
      (fail f"{source} is too large: it has {count :,} {unit}, and the limit is {limit :,}.")))
  (let [sizes (dfor name MAX-FIELD-BYTES name (np.size (.get fields name [])))
        texts (lfor name ["rules" "declarations" "symbols"]
                    :if (and (in name fields) (= (. fields [name] dtype kind) "U"))
                    (get fields name))]
    (check-limit (// (get sizes "rules") 2) MAX-REWRITES "rules")
    (check-limit (get sizes "declarations") MAX-DECLARATIONS "declarations")
    (check-limit (get sizes "symbols") MAX-SYMBOLS "symbols")
    (check-limit (max (get sizes "sides") (// (get sizes "curve") 3)) MAX-CURVE-POINTS
                 "curve points")
    (check-limit (max (gfor name ["inputs" "alpha" "beta"] (get sizes name))) MAX-WEIGHTS
                 "weights in a layer")
    (let [lengths (lfor array texts length (.ravel (np.strings.str-len array)) (int length))]
      (check-limit (max lengths :default 0) MAX-STRING-CHARACTERS "characters in one rule")
      (check-limit (sum lengths) MAX-RULE-CHARACTERS "characters of rules"))))

(defn #^ Chunker decode-network [#^ Fields fields #^ int version]
  "Return the network that `fields` encode in the format `version`."
  (let [own-alphabet? (if (= version COMPETITIVE-VERSION) (in "symbols" fields) (= version 2))
        shape (make-shape (if own-alphabet? (decode-alphabet fields) LETTERS)
                          #* (gfor name ["buffer" "window" "modules"]
                                   (get-scalar fields name "iu")))
        seed (get-scalar fields "seed" "iu")
        declarations (if own-alphabet? (.tolist (get-array fields "declarations" "U" None)) [])
        rules (decode-rules fields declarations)]
    (when (< seed 0)
      (raise (ValueError "its field seed is out of range.")))
    (when (and rules (!= rules.alphabet.names shape.alphabet.names))
      (raise (ValueError "the alphabet of its rules differs from its field symbols.")))
    (when (and rules (= rules.alphabet shape.alphabet))  ; only the rules' has feature names
      (setv shape (replace shape :alphabet rules.alphabet)))
    (setv rules (and rules (replace rules :alphabet shape.alphabet)))
    (if (= version COMPETITIVE-VERSION)
        (CompetitiveNetwork shape (decode-units fields shape) rules seed)
        (decode-backpropagation-network fields shape rules seed))))

(defn #^ Network decode-backpropagation-network
  [#^ Fields fields #^ Shape shape #^ (| Rules None) rules #^ int seed]
  (let [sides (.tolist (get-array fields "sides" "U" None))
        points (.tolist (get-array fields "curve" "f" (len sides) 3))
        [alpha-confidence beta-confidence] (.tolist (get-array fields "confidence" "f" 2))]
    (when (not (and (<= 0 alpha-confidence 1) (<= 0 beta-confidence 1)))
      (raise (ValueError "its field confidence is out of range.")))
    (Network shape
             (make-hyperparameters (get-scalar fields "rate" "f")
                                   (get-scalar fields "target" "f")
                                   (get-scalar fields "derivative" "b")
                                   (get-scalar fields "symmetric" "b"))
             (decode-weights fields shape)
             #(alpha-confidence beta-confidence)
             rules
             seed
             (tuple (gfor [side [window-count error error-count]] (zip sides points :strict True)
                          (CurvePoint side (int window-count) error (int error-count))))
             (and (in "damaged" fields) (get-scalar fields "damaged" "b")))))

(defn #^ Alphabet decode-alphabet [#^ Fields fields]
  (let [names (tuple (.tolist (get-array fields "symbols" "U" None)))
        bits (get-array fields "segments" "iu" (len names) None)
        segments (tuple (map tuple (.tolist bits)))]
    (when (not (and (<= 1 (len (set segments)) (len names) (len (set segments)) MAX-SYMBOLS)
                    (all (map any segments)) (.all (np.isin bits [0 1]))))
      (raise (ValueError "its symbols are not distinct binary vectors.")))
    (Alphabet names segments (get-scalar fields "phonemes" "b"))))

(defn #^ Weights decode-weights [#^ Fields fields #^ Shape shape]
  (let [input-weights (get-array fields "inputs" "f" (+ shape.bit-count 1) None)
        unit-count (get input-weights.shape 1)
        output-weights (lfor side ["alpha" "beta"]
                             (get-array fields side "f" unit-count shape.change-unit-count))]
    (when (not (<= 1 unit-count MAX-RULE-UNITS))
      (raise (ValueError f"it has {unit-count :,} rule units.")))
    (Weights #* (gfor layer [input-weights #* output-weights] (.astype layer float)))))

(defn #^ (| Rules None) decode-rules [#^ Fields fields #^ (get list str) declarations]
  (let [forms (lfor [name text] (.tolist (get-array fields "rules" "U" None 2))
                    form (read-forms text)
                    [name #* form])]
    (when (or forms declarations)
      (read-rules (+ declarations forms) (get-scalar fields "name" "U")))))
