"The result types of `derive`."

(import collections.abc [Sequence]
        dataclasses [dataclass]
        functools [cached-property]
        touretzky.common.errors [fail]
        touretzky.common.tables [Table TableResult]
        touretzky.manymaps.array-engine.annotations [SiteChoices]
        touretzky.manymaps.batch [Batch DerivationConfig Event]
        touretzky.manymaps.display.derivations [tabulate-derivation tabulate-ordered-steps
                                                tabulate-surfaces]
        touretzky.manymaps.variants [Sites VariantBatch derive-all-variants derive-with-choices])

(setv ENTRY-BLOCK-SIZE 16,000)  ; entries per batch, so that its arrays fit the CPU cache

(defclass [(dataclass :repr False)] Derivation [TableResult]
  "The derivation of `surface` from `underlying`.  On failure, `surface` is * and `error` is set.

  With optional rules, `surface` lists all the `variants`, and the levels are those of the first."
  (#^ DerivationConfig config)
  (#^ str underlying)
  (#^ (| bool None) segmented)
  (#^ str surface)
  (setv #^ (| str None) error None
        #^ (| int None) step-count None  ; the synchronous updates, if the network derived it
        #^ (| Sites None) accepted-sites None)  ; of the optional rules, if this is one variant

  (defn [cached-property] #^ Batch batch [self]
    "A batch of this entry alone, computed lazily because most entries of a list never need it."
    (when self.error
      (fail self.error))
    (derive-with-choices self.config [self.underlying] self.segmented
                         [(SiteChoices (or self.accepted-sites (frozenset)))]))

  (defn [property] #^ (get list "Derivation") variants [self]
    "A derivation for each surface form.  Without optional rules there is only this one."
    (if (and self.config.language.optional-rule-names (is self.accepted-sites None)
             (not self.error))
        (let [[variants] (. (VariantBatch self.config [self.underlying] self.segmented) variants)]
          (Derivations (gfor x (.values variants)
                             (Derivation self.config x.underlying self.segmented x.surface
                                         :accepted-sites x.accepted))))
        [self]))

  (defn [property] #^ (get tuple #(str ...)) m [self]
    "The segments at the morphemic level."
    (.list-segment-names self.batch (get self.batch.stages 0)))

  (defn [property] #^ (| (get tuple #(str ...)) None) p [self]
    "The segments at the phonemic level, or None for an ordered derivation."
    (if self.batch.derivs (.list-segment-names self.batch (. self batch derivs [0] output)) None))

  (defn [property] #^ (get tuple #(str ...)) f [self]
    "The segments at the phonetic level."
    (.list-segment-names self.batch (get self.batch.stages -1)))

  (defn [cached-property] #^ (get tuple #(Event ...)) changes [self]
    "All changes, sorted by pass and then from left to right."
    (tuple (.list-changes self.batch)))

  (defn [property] #^ (get tuple #(str ...)) fired [self]
    "The rule name of each of `changes`."
    (tuple (gfor change self.changes change.rule)))

  (defn #^ Table to-table [self]
    (tabulate-derivation self))

  (defn #^ (get dict #(str object)) __getstate__ [self]
    "Omit the cached `batch`, whose lookup tables cannot be pickled."
    (dfor [name value] (.items (vars self)) :if (!= name "batch") name value)))

(defclass Derivations [TableResult (get list Derivation)]
  "A list of derivations that displays as one row per derivation."

  (defn #^ Table to-table [self]
    (tabulate-surfaces self)))

(defclass OrderedDerivations [TableResult (get list Derivation)]
  "A list of ordered derivations that displays as one column per derivation."

  (defn #^ Table to-table [self]
    (tabulate-ordered-steps self)))

(defn #^ (get list Derivation) derive-entries
  [#^ DerivationConfig config #^ (get Sequence str) entries]
  "Derive `entries` as one batch, and return a derivation for each."
  (let [batch (derive-all-variants config entries)
        results (lfor [entry surface] (zip entries (.list-surfaces batch) :strict True)
                      (Derivation config entry None surface))]
    (for [[index error] (.items (.format-errors batch entries))]
      (setv (. results [index] error) error))
    (when (and (= (len entries) 1) (isinstance batch Batch) (not batch.error-causes))
      (setv (. results [0] batch) batch))
    results))
