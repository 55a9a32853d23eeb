"Split a rule's tokens into environments: the `environments` and `exceptions` productions."

(import collections.abc [Iterator Sequence]
        itertools [groupby]
        typing [NamedTuple]
        touretzky.syntax.tokens [ARROWS EXCEPTION-SLASHES Elements Group fail-rule format-element
                                 format-elements parse-transcriptions reject-commas walk-groups])

(setv EXCEPTION-MARKERS ["except" EXCEPTION-SLASHES]
      SEPARATORS ["," "or"]
      DISCARD-HINT "Hy skips #_ and what follows it: write # _."
      TokenSides (get tuple #(list list)))  ; the tokens on the left and on the right of a _

(defclass Context [NamedTuple]
  "The elements on the `left` and on the `right` of a rule's target."
  (#^ Elements left)
  (#^ Elements right)

  (defn #^ str __str__ [self]
    (.join " " (map format-element [#* self.left "_" #* self.right]))))

(defn #^ str format-contexts [#^ (get Sequence Context) contexts]
  (.join ", " (map str contexts)))

(defn #^ (get tuple #(list (| list None))) split-at-delimiter [#^ list delimiters #^ list items]
  "Return the `items` before the first of `delimiters`, and those after it or None if it is absent."
  (for [[index item] (enumerate items)]
    (when (in item delimiters)
      (return #((cut items index) (cut items (+ index 1) None)))))
  #(items None))

(defn #^ (get tuple #(list (| list None) (| list None))) split-after-arrow [#^ list items]
  "Split `items` into the tokens of the change, the environments and the exceptions."
  (let [[main exceptions] (split-at-delimiter EXCEPTION-MARKERS items)]
    (when (and exceptions (= (cut main -1 None) [","]))
      (.pop main))
    (when (and exceptions (= (get exceptions 0) "/") (% (.count exceptions "/") 2))
      (.pop exceptions 0))
    #(#* (split-at-slash main) exceptions)))

(defn #^ (get tuple #(list (| list None))) split-at-slash [#^ list items]
  "Split `items`, the tokens after the arrow, at the first slash that opens no /transcription/."
  (setv open? False)
  (for [[index item] (enumerate items) :if (= item "/")]
    (if (or open? (and (in (cut ["," #* items] index (+ index 1)) [[","] ["*"]])
                       (in "/" (get (split-at-delimiter ["_"] (cut items (+ index 1) None)) 0))))
        (setv open? (not open?))
        (return #((cut items index) (cut items (+ index 1) None)))))
  #(items None))

(defn #^ (get list TokenSides) parse-environments [#^ list tokens #^ str name #^ str description]
  "Return the sides of each environment in `tokens`, the `description` part of the rule `name`."
  (let [items (lfor [focus? run] (groupby tokens (fn [x] (= x "_")))
                    item (if focus? run (parse-transcriptions (list run) name))
                    item)
        focus-count (sum (map has-focus? items))]
    (for [token items :if (in token [#* ARROWS #* EXCEPTION-MARKERS])]
      (fail-rule name (+ f"it has an unexpected {token}. "
                         "Write TARGET -> CHANGE / LEFT _ RIGHT except LEFT _ RIGHT.")))
    (when (not focus-count)
      (fail-rule name
                 f"its {description} has no _ to show where the change is made. ({DISCARD-HINT})"))
    (lfor run (if (> focus-count 1)
                  (gfor [separator? run] (groupby items (fn [x] (in x SEPARATORS)))
                        :if (not separator?)
                        (list run))
                  [items])
          environment (distribute-braces run name)
          (split-at-focus environment name))))

(defn #^ bool has-focus? [#^ object item]
  "Return whether `item` is _ or a group that contains one."
  (or (= item "_") (any (gfor group (walk-groups [item]) (in "_" group.members)))))

(defn #^ (get Iterator list) distribute-braces [#^ list items #^ str name]
  "Yield `items` with a set of environments, as in V {_ #, _ C}, replaced by each of its members."
  (match (lfor [index item] (enumerate items) :if (has-focus? item) #(index item))
    [#(index (Group "{}" members))]
      (for [member members]
        (yield :from (distribute-braces [#* (cut items index)
                                         #* (match member (Group " " inner) inner _ [member])
                                         #* (cut items (+ index 1) None)]
                                        name)))
    [#(_ "_")] (yield items)
    _ (fail-rule name (+ f"{(format-elements items)} is not one environment. Give each one _, "
                         "and separate them as in _ #, _ {p t} except s _."))))

(defn #^ TokenSides split-at-focus [#^ list items #^ str name]
  "Return the `items` on each side of their one _."
  (let [[left right] (split-at-delimiter ["_"] items)]
    #((reject-commas left name) (reject-commas (or right []) name))))
