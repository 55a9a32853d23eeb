"The combination of simultaneous requests to change one segment."

(import functools [lru-cache reduce]
        itertools [combinations]
        touretzky.common.bits [Bits overlay-patterns]
        touretzky.common.errors [TouretzkyError fail]
        touretzky.phonology.grammar.elements [FeatureBundle]
        touretzky.phonology.segments.chart [Chart]
        touretzky.phonology.segments.features [ACCENT-FEATURES EMPTY-PATTERN list-conflicts
                                               list-differences select-features]
        touretzky.phonology.segments.mutation [change-segment]
        touretzky.phonology.segments.segment [Segment])

(setv MAX-PASSES 20,000
      CYCLE-MESSAGE "the rules cycle: %s would fire indefinitely."
      NO-SLOT-MESSAGE (+ "%s finds no free slot: only one segment can be inserted between two that "
                         "are adjacent in M. If the rule feeds itself, narrow its environment."))

;; The name and the change of each rule that requests one segment.
(setv CompetingChanges (get tuple #((get tuple #(str (| FeatureBundle None))) ...)))

(defn [(lru-cache 4096)] #^ (| Segment None) combine-changes
  [#^ Chart chart #^ (| Segment None) segment #^ CompetingChanges requests]
  "Return the result of applying all `requests` to `segment`, which is None for an insertion.

  Deletion takes priority over mutation, and mutations are merged unless they conflict."
  (let [changes (lfor [_ change] requests :if change change)
        rule-names (.join " and " (sorted (sfor [name _] requests name)))]
    (when (< (len changes) (len requests))  ; a change of None is a deletion
      (return None))
    (when (setx cause (describe-conflict segment changes))
      (fail f"{rule-names} conflict: {cause}"))
    (try
      (change-segment chart segment
                      (next (gfor change changes :if change.segment change.segment) None)
                      (reduce overlay-patterns (gfor change changes change.pattern)))
      (except [error TouretzkyError]
        (raise (TouretzkyError f"{rule-names} cannot apply: {error}") :from error)))))

(defn #^ (| str None) describe-conflict
  [#^ (| Segment None) segment #^ (get list FeatureBundle) changes]
  "Return why `changes` cannot apply to `segment` simultaneously, or None if they can."
  (let [replacements (sorted (sfor change changes :if change.segment (str change.segment)))
        patterns (gfor change changes
                       (compute-assigned-values (if segment segment.bits EMPTY-PATTERN) change))]
    (cond
      (and (not segment) (> (len (set changes)) 1))
        "there is no free slot for two different insertions at one position."
      (> (len replacements) 1) f"{segment} cannot become {(.join " and " replacements)} at once."
      (setx features (sfor pair (combinations patterns 2) x (list-conflicts #* pair) x))
        f"they give {segment} opposite values of {(.join ", " (sorted features))} at once."
      True None)))

(defn #^ Bits compute-assigned-values [#^ Bits old-bits #^ FeatureBundle change]
  "Return the values that `change` assigns in `old-bits`, explicitly or by replacing the segment."
  (let [new-bits (if change.segment change.segment.bits old-bits)
        changed-features (gfor feature (list-differences old-bits new-bits)
                               :if (not-in feature ACCENT-FEATURES)
                               feature)]
    (overlay-patterns (select-features changed-features new-bits) change.pattern)))
