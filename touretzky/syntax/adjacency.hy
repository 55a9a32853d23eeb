"Record which forms have no whitespace before them, which Hy's reader and `quote` discard."

(import collections.abc [Iterable Iterator]
        hy.models [Object Sequence])

(defn #^ (get Iterator (get tuple #((| Object None) Object))) walk-siblings [#^ Iterable forms]
  "Yield each of `forms` with its preceding sibling, depth first."
  (setv previous None)
  (for [form forms]
    (yield #(previous form))
    (when (isinstance form Sequence)
      (yield :from (walk-siblings form)))
    (setv previous form)))

(defn #^ (get list int) find-attached [#^ Iterable forms]
  "Return the depth-first indexes of the `forms` that start where their preceding sibling ends."
  (lfor [index [previous form]] (enumerate (walk-siblings forms))
        :if (and (isinstance previous Object) (isinstance form Object)
                 (= #(previous.end-line (+ previous.end-column 1))
                    #(form.start-line form.start-column)))
        index))

(defn #^ Iterable mark-attached [#^ Iterable forms #^ (get Iterable int) indexes]
  "Flag the `forms` at the depth-first `indexes` as attached, and return `forms`."
  (let [flattened (lfor [_ form] (walk-siblings forms) form)]
    (for [index indexes]
      (.update (vars (get flattened index)) :attached True)))
  forms)

(defn #^ bool attached? [#^ object form]
  (getattr form "attached" False))
