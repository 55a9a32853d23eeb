"Batches of windows, as arrays (window, position) of symbol numbers, with 0 for null."

(import functools [lru-cache]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.chunker.model.changes [Buffer]
        touretzky.chunker.model.network [Chunker]
        touretzky.chunker.rules.alphabets [Alphabet String]
        touretzky.chunker.rules.rewrites [Rewrite])

(setv MAX-WINDOW-COUNT 1,000,000  ; above this count, a network is evaluated on a sample
      SAMPLE-SIZE 100,000
      WINDOW-BLOCK-SIZE 1024)  ; small enough that a block's arrays fit the processor's cache

(defn #^ Array select-test-windows [#^ Chunker network]
  "Return every possible window of `network`, or a sample if there are too many."
  (let [symbol-count (len network.shape.alphabet.names)
        width network.shape.window]
    (if (too-many-windows? network)
        (sample-windows symbol-count width (if network.rules network.rules.rewrites #()))
        (enumerate-windows symbol-count width))))

(defn #^ bool too-many-windows? [#^ Chunker network]
  (> (** (len network.shape.alphabet.names) network.shape.window) MAX-WINDOW-COUNT))

(defn [(lru-cache 4)] #^ Array enumerate-windows [#^ int symbol-count #^ int width]
  "Return every string of length up to `width` over `symbol-count` symbols, shortest first."
  (np.vstack (lfor length (range (+ width 1))
                   :setv strings (.reshape (np.indices (* [symbol-count] length) np.int16)
                                           length (** symbol-count length))
                   (np.pad (+ strings.T 1) [[0 0] [(- width length) 0]]))
             :dtype np.int16))

(defn [(lru-cache 4)] #^ Array sample-windows
  [#^ int symbol-count #^ int width #^ (get tuple #(Rewrite ...)) rewrites]
  "Return random windows of `width` over `symbol-count` symbols, and all their suffixes.

  Most approximate one pattern of `rewrites` or two overlapping ones, since chunks fire and errors
  occur in such windows."
  (let [rng (np.random.default-rng 0)
        windows (.integers rng 1 (+ symbol-count 1) [SAMPLE-SIZE width] np.int16)]
    (for [layer (range (if rewrites 3 0))
          :setv rewrite-indexes (.integers rng (len rewrites) :size SAMPLE-SIZE)
          :setv end-indexes (- width (.integers rng (if (= layer 2) 1 width) :size SAMPLE-SIZE))
          [rewrite-index rewrite] (enumerate rewrites)
          [offset symbols] (enumerate (reversed rewrite.pattern) 1)]
      (let [candidate-rows (np.flatnonzero (& (= rewrite-indexes rewrite-index)
                                              (>= end-indexes offset)))
            rows (get candidate-rows (< (.random rng (len candidate-rows)) 0.8))]
        (setv (get windows #(rows (- (get end-indexes rows) offset)))
              (.choice rng (sorted symbols) (len rows)))))
    (sort-windows (np.vstack (lfor start (range (+ width 1))
                                   (* windows (>= (np.arange width) start))))
                  symbol-count)))

(defn #^ Array sort-windows [#^ Array windows #^ int symbol-count]
  "Return the distinct rows of `windows`, shortest first."
  (get windows (get (np.unique (compute-window-keys windows symbol-count) :return-index True) 1)))

(defn #^ Array compute-window-keys [#^ Array windows #^ int symbol-count]
  "Return a unique integer for each of `windows`: its value in base `symbol-count` + 1."
  (@ windows (** (+ symbol-count 1) (np.flip (np.arange (get windows.shape 1) :dtype np.int64)))))

(defn #^ Array generate-near-misses [#^ Array windows #^ int symbol-count]
  "Return `windows` with each of `symbol-count` symbols substituted at each non-null position."
  (let [[rows columns] (.repeat (np.array (np.nonzero windows)) symbol-count 1)
        variants (get windows rows)
        indexes (np.arange (len rows))]
    (setv (get variants #(indexes columns)) (+ 1 (% indexes symbol-count)))
    variants))

(defn [(lru-cache 8)] #^ Array build-feature-table [#^ Alphabet alphabet]
  "Return the features, (symbol, feature), of `alphabet`.  Row 0 is null."
  (np.array alphabet.segments-by-number float))

(defn #^ Array encode-window-array [#^ Alphabet alphabet #^ Array windows]
  "Return the input units' activations for `windows`, whose last axis is the position."
  (let [batch-shape (cut windows.shape -1)
        features (.reshape (.take (build-feature-table alphabet) windows 0) #* batch-shape -1)]
    (np.concatenate [features (np.ones [#* batch-shape 1])] -1)))

(defn #^ (get list Buffer) decode-buffers [#^ Alphabet alphabet #^ Array windows]
  "Return `windows` as tuples of segments, including nulls."
  (lfor window (.tolist windows) (tuple (map alphabet.segments-by-number.__getitem__ window))))

(defn #^ (get list String) decode-strings [#^ Alphabet alphabet #^ Array windows]
  "Return `windows` as tuples of segments, without nulls."
  (lfor window (decode-buffers alphabet windows) (tuple (filter any window))))
