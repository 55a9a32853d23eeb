"The derivation from M to P to F by unordered rules, and the classical one, for any engine."

(import collections.abc [Callable Iterator Sequence]
        touretzky.phonology.grammar.language [Language]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.manymaps.engine [Deriv Engine Level Requests SequentialEngine Words])

(setv Rules (get Sequence CompiledRule))

;;; The "Many Maps" Architecture

(defn #^ (get tuple #(Deriv Deriv)) derive-levels
  [#^ (get Engine #(Words Deriv Level Requests)) engine #^ Language language #^ Words m
   #^ (| Callable None) [iterate None]]
  "Return P-deriv and F-deriv for the M level `m`, after all the rules of `language` have fired.

  F comes straight from M, through both buffers, with F-deriv given priority (Figure 3).
  `iterate` is a faster equivalent of fire-until-stable, if the engine has one."
  (let [[m-p p p-f f] (map language.get-level-rules ["m-p" "p" "p-f" "f"])
        iterate (or iterate fire-until-stable)
        p-deriv (iterate engine p (fire-once engine m-p (.open-deriv engine m)))
        f-deriv (iterate engine f (fire-once engine p-f (.open-deriv engine p-deriv)))]
    #(p-deriv f-deriv)))

(defn #^ Deriv fire-once
  [#^ (get Engine #(Words Deriv Level Requests)) engine #^ Rules rules #^ Deriv deriv]
  "Return `deriv` after `rules`, which read one level and write the next, fire everywhere at once.

  \"All the rule modules operate in parallel, and their requests for changes are combined and
  recorded in P-deriv.\""
  (.record-requests engine (.collect-requests engine rules (.map-level engine deriv)) deriv))

(defn #^ Deriv fire-until-stable
  [#^ (get Engine #(Words Deriv Level Requests)) engine #^ Rules rules #^ Deriv deriv]
  "Return `deriv` after `rules`, which read their own output, have fired until none would change it.

  All rules read the level on each pass, but only the matches that end leftmost fire.  That is our
  choice: it is the order in which segments shifting in from the right would complete them."
  (setv level (.map-level engine deriv))
  (while (setx requests (.select-leftmost engine (.collect-requests engine rules level)))
    (setv deriv (.record-requests engine requests deriv)
          level (.remap-level engine deriv)))
  deriv)

;;; Six Rules for Mohawk Speakers: the classical account

(defn #^ (get Iterator Deriv) derive-in-order
  [#^ (get SequentialEngine #(Words Deriv Level Requests)) engine
   #^ Rules rules #^ Words words]
  "Yield a deriv buffer for each of `rules`.  Each reads the output of the one before, or `words`."
  (for [rule rules]
    (let [deriv (apply-rules engine [rule] words)]
      (yield deriv)
      (setv words (.read-output engine deriv)))))

(defn #^ Deriv apply-rules
  [#^ (get Engine #(Words Deriv Level Requests)) engine #^ Rules rules #^ Words words]
  "Return the deriv buffer in which `rules`, all of one type, record their changes to `words`."
  (if (any (map iterates? rules))
      (fire-until-stable engine rules (.open-deriv engine words))
      (fire-once engine rules (.open-deriv engine words))))

(defn #^ bool iterates? [#^ CompiledRule rule]
  "Return whether `rule` reads its own output."
  (or rule.parsed.iterate rule.parsed.right-to-left (in rule.parsed.level ["p" "f"])))
