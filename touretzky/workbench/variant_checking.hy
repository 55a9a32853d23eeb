"Compare the variants that optional rules derive with those that a table lists."

(import collections.abc [Iterator Sequence]
        touretzky.manymaps.batch [DerivationConfig]
        touretzky.manymaps.variants [Variant VariantBatch split-variants])

(defclass VariantLog []
  "The variants of each underlying form that has several, and whether any row lists each."

  (defn #^ None __init__ [self]
    (setv #^ (get dict #(str (get dict #(str bool)))) self.is-listed {}))

  (defn #^ None record-variant [self #^ str underlying #^ str surface #^ bool listed?]
    (let [variants (.setdefault self.is-listed underlying {})]
      (setv (get variants surface) (or listed? (.get variants surface False)))))

  (defn #^ (get dict #(str (get list str))) find-unlisted [self]
    "Return the variants that no row lists, by underlying form."
    (dfor [underlying variants] (.items self.is-listed)
          :if (not (all (.values variants)))
          underlying (lfor [surface listed?] (.items variants) :if (not listed?) surface))))

(defn #^ (get Iterator int) find-underived-rows
  [#^ VariantBatch batch #^ (get Sequence str) underlying #^ (get Sequence str) surfaces
   #^ DerivationConfig ruleless-config #^ VariantLog log]
  "Yield the index of each of `surfaces` that lists a form which `batch` lacks, and update `log`."
  (let [cells (list (map split-variants surfaces))
        expected (.derive-batch ruleless-config (gfor cell cells form cell form) False)
        spellings (zip (.list-surfaces expected) (.normalize-surfaces expected) :strict True)]
    (for [[index cell] (enumerate cells)
          :setv listed (lfor _ cell (next spellings))
          :if (not-in index batch.error-causes)
          :setv variants (.values (get batch.variants index))]
      (for [variant variants :if (> (len variants) 1)]
        (.record-variant log (get underlying index) variant.surface
                         (any (gfor form listed (matches-form? variant #* form)))))
      (when (not (all (gfor form listed (any (gfor x variants (matches-form? x #* form))))))
        (yield index)))))

(defn #^ bool matches-form? [#^ Variant variant #^ str surface #^ str normalized]
  "Return whether `variant` has the spelling `surface` or `normalized`, ignoring spaces."
  (any (gfor pair [#(variant.surface surface) #(variant.normalized normalized)]
             (= #* (gfor form pair (.replace form " " ""))))))
