"The array engine's implementation of the Engine protocol."

(import collections.abc [Sequence]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.manymaps.array-engine.deriv-buffers [DerivBuffer]
        touretzky.manymaps.array-engine.levels [Level Words]
        touretzky.manymaps.array-engine.requests [Requests]
        touretzky.manymaps.array-engine.rule-modules [run-rule-module]
        touretzky.manymaps.conflicts [combine-changes])

(defclass ArrayEngine []
  "An engine whose values each hold one word or a million.  engine.py documents the methods."

  (defn #^ DerivBuffer open-deriv [self #^ (| Words DerivBuffer) base]
    (DerivBuffer.create-empty base))

  (defn #^ Level map-level [self #^ DerivBuffer deriv]
    (.map-level deriv))

  (defn #^ Level remap-level [self #^ DerivBuffer deriv]
    (.remap-level deriv))

  (defn #^ Requests collect-requests [self #^ (get Sequence CompiledRule) rules #^ Level level]
    (Requests.from-outputs level (gfor rule rules output (run-rule-module rule level) output)))

  (defn #^ (| Requests None) select-leftmost [self #^ Requests requests]
    (or (.select-leftmost (.select-effective requests)) None))

  (defn #^ DerivBuffer record-requests [self #^ Requests requests #^ DerivBuffer deriv]
    (.record-requests deriv (.combine-requests requests combine-changes)))

  (defn #^ Words read-output [self #^ DerivBuffer deriv]
    deriv.output))

(setv ARRAY-ENGINE (ArrayEngine))
