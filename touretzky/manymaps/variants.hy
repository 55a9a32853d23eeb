"Optional rules.  A variant is an ordinary derivation in which they apply at some of their sites."

(import re
        collections.abc [Iterable Iterator Sequence]
        typing [NamedTuple]
        touretzky.common.arrays [split-blocks]
        touretzky.manymaps.array-engine.annotations [Site SiteChoices]
        touretzky.manymaps.batch [Batch DerivationConfig format-entry-error])

(setv MAX-DERIVATIONS 256  ; of one entry
      ENTRY-BLOCK-SIZE 500
      LIMIT-MESSAGE f"the optional rules can apply in more than {MAX-DERIVATIONS} ways."
      Sites (get frozenset Site))

(defclass Run [NamedTuple]
  "A derivation of the entry at `entry-index` that applies optional rules at the `accepted` sites.

  Other runs cover the opposite choice for the `decided` sites."
  (#^ int entry-index)
  (#^ Sites accepted)
  (#^ Sites decided))

(defn #^ (get Iterator (get tuple #((get list Run) Batch))) generate-runs
  [#^ DerivationConfig config #^ (get Sequence str) entries #^ (| bool None) segmented]
  "Yield batches that derive each of `entries` in every way, with fewer accepted sites first.

  Each comes with its runs.  An entry that exceeds MAX-DERIVATIONS has an error in its last batch."
  (setv run-counts (* [1] (len entries)))
  (for [indexes (split-blocks (list (range (len entries))) ENTRY-BLOCK-SIZE)]
    (setv runs (lfor index indexes (Run index (frozenset) (frozenset))))
    (while runs
      (let [choices (lfor run runs (SiteChoices run.accepted))
            batch (derive-with-choices config (gfor run runs (get entries run.entry-index))
                                       segmented choices)
            #^ (get list Run) next-runs []]
        (for [[index run] (enumerate runs)
              :setv sites (lfor x (. choices [index] encountered) :if (not-in x run.decided) x)]
          (+= (get run-counts run.entry-index) (len sites))
          (if (> (get run-counts run.entry-index) MAX-DERIVATIONS)
              (setv (get batch.error-causes index) LIMIT-MESSAGE)
              (.extend next-runs (branch-run run sites))))
        (yield #(runs batch))
        (setv runs (lfor x next-runs :if (<= (get run-counts x.entry-index) MAX-DERIVATIONS) x))))))

(defn #^ (get Iterator Run) branch-run [#^ Run run #^ (get list Site) sites]
  "Yield a run for each of `sites`, which `run` declined: it accepts that one and none before it."
  (let [rule-names (lfor site sites site.rule)
        ordered-sites (sorted sites :key (fn [site] #((.index rule-names site.rule) site)))]
    (gfor [count site] (enumerate ordered-sites 1)
          (Run run.entry-index (| run.accepted #{site})
               (.union run.decided (cut ordered-sites count))))))

(defn #^ Batch derive-with-choices
  [#^ DerivationConfig config #^ (get Iterable str) entries #^ (| bool None) segmented
   #^ (get Sequence SiteChoices) choices]
  "Derive each of `entries` with its one of `choices`."
  (let [lines (.parse-entries config entries segmented)
        line-indexes (.get-line-indexes lines)
        first-words (.searchsorted line-indexes line-indexes)
        line-choices [#* choices (SiteChoices (frozenset))]]  ; the final # starts no entry
    (setv lines.words.annotations
          (._replace lines.words.annotations
                     :choices (lfor [index [line first]]
                                      (enumerate (zip (.tolist line-indexes) (.tolist first-words)
                                                      :strict True))
                                    #((get line-choices line) (- index first)))))
    (Batch config lines)))

(defclass Variant [NamedTuple]
  "A `surface` form of `underlying`, as it is spelt for output if `spaced` and for comparison if
  `normalized`, and the `accepted` sites that give it."
  (#^ str underlying)
  (#^ str surface)
  (#^ str spaced)
  (#^ str normalized)
  (#^ Sites accepted))

(defclass VariantBatch []
  "The distinct `variants` of each line of `entries`.  The other members are as for Batch."

  (defn #^ None __init__
    [self #^ DerivationConfig config #^ (get Iterable str) entries #^ (| bool None) segmented]
    (setv lines (.split (.join "\n" entries) "\n")
          forms (lfor [index line] (enumerate lines) form (split-variants line) #(index form))
          self.config config
          #^ (get list (get dict #(str Variant))) self.variants (lfor _ lines {})
          #^ (get dict #(int str)) self.error-causes {}
          #^ (get set str) self.fired (set))
    (for [[runs batch] (generate-runs config (lfor [_ form] forms form) segmented)]
      (.update self.fired batch.fired)
      (for [[index cause] (.items batch.error-causes)]
        (.setdefault self.error-causes (get forms (. runs [index] entry-index) 0) cause))
      (for [[run surface spaced normalized]
              (zip runs (.list-surfaces batch) (.list-surfaces batch True)
                   (.normalize-surfaces batch) :strict True)
            :setv [index form] (get forms run.entry-index)]
        (.setdefault (get self.variants index) surface
                     (Variant form surface spaced normalized run.accepted)))))

  (defn #^ (get dict #(int str)) format-errors [self #^ (get Sequence str) entries]
    (dfor [index cause] (sorted (.items self.error-causes))
          index (format-entry-error (get entries index) cause)))

  (defn #^ (get list str) list-surfaces [self #^ bool [preserve-spacing False]]
    (lfor [index variants] (enumerate self.variants)
          (if (in index self.error-causes)
              "*"
              (.join " ~ " (gfor x (.values variants) (if preserve-spacing x.spaced x.surface))))))

  (defn #^ bytes encode-surfaces [self #^ bool preserve-spacing]
    (.encode (.join "\n" (.list-surfaces self preserve-spacing)))))

(defn #^ (get list str) split-variants [#^ str entry]
  "Return the forms that a tilde separates in `entry`, which may be in slashes or brackets."
  (let [unwrapped (re.sub r"^/([^/]*)/$|^\[([^][]*)\]$" r"\1\2" entry)
        forms (re.split r"(?<=\S)\s+[~∼]\s+" unwrapped)]
    (if (> (len forms) 1) forms [entry])))

(defn #^ (| Batch VariantBatch) derive-all-variants
  [#^ DerivationConfig config #^ (get Iterable str) entries #^ (| bool None) [segmented None]]
  "Derive `entries` as one batch, with their variants if `config` has optional rules."
  (if config.language.optional-rule-names
      (VariantBatch config entries segmented)
      (.derive-batch config entries segmented)))
