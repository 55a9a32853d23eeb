"Parse, format and apply changes in their written notation, slot by slot."

(import re
        collections.abc [Iterable]
        operator [sub]
        numpy :as np
        touretzky.common.arrays [Array]
        touretzky.common.bits [Bits]
        touretzky.common.errors [check-iterable fail]
        touretzky.syntax.tokens [NULLS format-form]
        touretzky.chunker.model [composition]
        touretzky.chunker.model.backprop [encode-target]
        touretzky.chunker.model.changes [Change Slot edit-string make-change]
        touretzky.chunker.model.network [Shape]
        touretzky.chunker.rules.alphabets [LETTERS Alphabet String])

(setv ChangeInput (| Change str (get Iterable object))  ; a change, or its slots as text or forms
      SLOT-PATTERN f"(?:_|({(.join "|" NULLS)})|(.)-*>(.))?(?:\\+(.))?")

(defclass PrintableChange [Change]
  "A change that prints its slots."

  (defn #^ str __repr__ [self]
    f"#<change {(or (.join " " (map format-slot self)) "_")}>"))

(setv PrintableChange.__name__ "Change")  ; the type's name in error messages

(defn #^ Change change [#^ (| str (get Iterable object)) slots]
  "Return the change that applies `slots` at the end of a string: (change '(a>b ∅ +f _)).

  A slot is _ for no change, A>B to mutate or ∅ to delete, and +F inserts on its right."
  (check-iterable slots "a change, like '(a>b _)")
  (PrintableChange (make-change (gfor slot (if (isinstance slots str) (.split slots) slots)
                                      (parse-slot (format-form slot))))))

(defn #^ Change coerce-change [#^ ChangeInput value]
  (if (isinstance value Change) value (change value)))

(defn #^ Change compose [#^ ChangeInput first #^ ChangeInput second]
  "Return the single change that is equivalent to `first` followed by `second`."
  (PrintableChange (composition.compose (coerce-change first) (coerce-change second))))

(defn #^ str apply-change [#^ ChangeInput change #^ (| str (get Iterable str)) string]
  "Apply `change` to the right-hand end of `string`, as the String Editing Network does."
  (.format-segments LETTERS
                    (apply-checked-change LETTERS (coerce-change change)
                                          (.parse-string LETTERS string))))

(defn #^ String apply-checked-change [#^ Alphabet alphabet #^ Change change #^ String string]
  "Apply `change` to `string`.  Raise an error if a resulting segment is not in `alphabet`."
  (when (and change (!= (len (. change [0] mutate)) (len alphabet.null)))
    (fail "A change in slot notation applies only to the symbols A to F."))
  (let [result (edit-string change (+ (* #(alphabet.null) (len change)) string))]
    (when (in -1 (.encode-segments alphabet result))
      (fail f"On {(.format-segments alphabet string)} this change yields no legal symbol."))
    result))

(defn #^ Slot parse-slot [#^ str text]
  (let [slot-match (or (re.fullmatch SLOT-PATTERN text)
                       (fail f"{text} is not a slot of a change. Write _, A>B, ∅, +F or A>B+F."))
        symbol-numbers (gfor name (.group slot-match 2 3 4)
                             (sum (.encode-segments LETTERS (.parse-string LETTERS (or name "")))))]
    (._replace (make-slot LETTERS #* symbol-numbers) :delete (int (bool (get slot-match 1))))))

(defn #^ Slot make-slot
  [#^ Alphabet alphabet #^ int old-symbol #^ int new-symbol #^ int [inserted-symbol 0]]
  "Return the slot that replaces `old-symbol` with `new-symbol` and inserts `inserted-symbol`.

  Each is a symbol number in `alphabet`, or 0 for null."
  (let [segments alphabet.segments-by-number]
    (Slot (int (and (bool old-symbol) (not new-symbol)))
          (if new-symbol
              (tuple (map sub (get segments new-symbol) (get segments old-symbol)))
              alphabet.null)
          (get segments inserted-symbol))))

(defn #^ str format-slot [#^ Slot slot]
  "Return `slot` in slot notation, except that a mutation shows its effect on each feature."
  (or (+ (* "∅" slot.delete)
         (* f"[{(format-signs slot.mutate)}]" (any slot.mutate))
         (if (in slot.insert LETTERS.segments)
             (+ "+" (.format-segments LETTERS [slot.insert]))
             (* f"+[{(format-signs slot.insert)}]" (any slot.insert))))
      "_"))

(defn #^ str format-signs [#^ Bits values]
  "Return the tri-state `values` as +, - and a dot for 0."
  (.join "" (gfor value values (get ".+-" value))))

(defn #^ Array encode-change [#^ Shape shape #^ Change change]
  "Return the tri-state values, (slot, unit), of `change` in a window of `shape`."
  (let [row (encode-target change shape.window (len shape.alphabet.null) 1)]
    (.reshape (.astype row np.int8) shape.window -1)))
