"The printed representation of a network, which needs probing and so is outside the model."

(import collections.abc [Sequence]
        dataclasses [dataclass fields]
        touretzky.chunker.model.network [Chunker Network])

(setv MAX-DISPLAYED-CHUNKS 6)

(defclass [(dataclass :frozen True :eq False :repr False)] PrintableNetwork [Network]
  "A chunking network.  It is immutable, and prints its rules and the chunks that probing finds."

  (defn #^ str __repr__ [self]
    ;; Imported here because the first demo prints no network.
    (import touretzky.chunker.analysis.probing [find-chunk-labels])
    (format-network self (if self.damaged "damaged network" "network")
                    (if (and self.rules self.rules.rules)
                        (find-chunk-labels self (len self.rules.rewrites))
                        []))))

(defn #^ str format-network
  [#^ Chunker network #^ str type-name #^ (| (get Sequence object) None) labels]
  "Return the printed form of `network`, with the `labels` of its chunks, or None if unknown."
  (when (not (and network.rules network.rules.rules))
    (return f"#<{type-name} taught by examples, seed {network.seed}>"))
  (let [chunk-names (list (map str (or labels [])))
        omitted-count (- (len chunk-names) MAX-DISPLAYED-CHUNKS)
        parts [(.join " " (gfor rule network.rules.rules rule.name))
               #* (cut chunk-names MAX-DISPLAYED-CHUNKS)
               #* (* [f"{omitted-count} more"] (> omitted-count 0))
               #* (* ["chunks not listed"] (is labels None))]]
    f"#<{type-name} {network.rules.name}: {(.join ", " parts)}>"))

(setv PrintableNetwork.__name__ "Network")  ; the type's name in error messages

(defn #^ Network make-printable-network [#^ Network network]
  "Return a copy of `network` as a `PrintableNetwork`.  Training and pickling preserve the class."
  (PrintableNetwork #* (gfor field (fields network) (getattr network field.name))))
