"Identify the segment column and the feature columns of a feature chart.

The segments, bare or as /a/, are in the column headed segment, symbol, phoneme or IPA, or else in
the only column that could hold them."

(import re
        collections.abc [Callable]
        functools [lru-cache]
        typing [NamedTuple]
        touretzky.common.errors [fail]
        touretzky.phonology.segments.feature-names [find-features])

(setv SEGMENT-HEADER (re.compile r"(?i)(segment|seg|symbol|phoneme|phone|sound|ipa)s?")
      METADATA-HEADER
        (re.compile r"(?i)(#|no\.?|nr\.?|number|id|index|name|note|comment|example)s?")
      ;; A sign, perhaps with punctuation as in (+); or another spelling of a binary value.
      VALUE-PATTERN (re.compile r"(?i)[^\w+−–—±-]*[-+−–—±01]\W*|yes|no|true|false|[✓✔✗]"))

(defclass Column [NamedTuple]
  "The zero-based `position` of a column, its header `name`, and its non-empty `cells`."
  (#^ int position)
  (#^ str name)
  (#^ (get list str) cells))

(defn #^ (get list str) match-features [#^ str name]
  "Return the built-in features that the header cell `name` could denote."
  (find-features (.join "-" (.split name))))

(defn [(lru-cache 64)] #^ bool value-like? [#^ str cell]
  (bool (VALUE-PATTERN.fullmatch cell)))

(defn #^ bool majority-satisfies? [#^ (get Callable #([str] object)) predicate
                                   #^ (get list str) cells]
  "Return whether `predicate` holds for more than half of `cells`."
  (> (* 2 (len (list (filter predicate cells)))) (len cells)))

(defn #^ bool feature-column? [#^ Column column]
  "Return whether `column` is meant to have feature values, whether or not they are valid."
  (let [[_ name cells] column]
    (cond (not cells) False
          (METADATA-HEADER.fullmatch name) (<= #{"+"} (set cells) #{"+" "-" "0"})
          (and (not name) (all (map str.isdecimal cells)) (= (len (set cells)) (len cells))) False
          True (or (majority-satisfies? value-like? cells)
                   (and (> (len name) 1) (bool (match-features name)))))))

(defn #^ Column find-segment-column [#^ str file-name #^ (get list Column) columns
                                     #^ (get Callable #([str] bool)) segment?]
  "Return the one of `columns` that has a segment header, or else the only plausible one.

  `segment?` tests a cell.  The error for `file-name` quotes no cell."
  (let [non-empty-columns (lfor x columns :if x.cells x)
        candidates (or (lfor x non-empty-columns :if (SEGMENT-HEADER.fullmatch x.name) x)
                       (lfor x non-empty-columns
                             :if (not (majority-satisfies? value-like? x.cells))
                             x))]
    (when (> (len candidates) 1)
      (setv candidates (or (lfor x candidates :if (= (.lower x.name) "segment") x)
                           (lfor x candidates :if (majority-satisfies? segment? x.cells) x))))
    (when (!= (len candidates) 1)
      (fail f"{file-name} needs exactly one column of segments. Name that column segment."))
    (get candidates 0)))
