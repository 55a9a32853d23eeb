"Rule modules, wired from the compiled rules.  Link equality gives every position the same module.

A threshold unit tests the features of one segment.  The units' responses at adjacent positions
are then chained into environments, outward from the target.  A morpheme boundary + is not a
segment, and affects only the rules that name it."

(import collections.abc [Iterator Sequence]
        functools [partial singledispatch]
        typing [Any NamedTuple]
        numpy :as np
        touretzky.common.memoization [memoize-per-instance]
        touretzky.phonology.grammar.elements [Boundary Choice FeatureBundle Repeat SegmentTest
                                              Terms]
        touretzky.phonology.grammar.rule-compiler [CompiledRule]
        touretzky.phonology.grammar.stress [Environment]
        touretzky.phonology.grammar.syllable-patterns [SyllablePatterns]
        touretzky.phonology.grammar.variables [VariableValues bind-change compute-unit-weights
                                               enumerate-values list-required-places]
        touretzky.phonology.grammar.word-edges [INNER-EDGE-ROLE]
        touretzky.manymaps.array-engine.branch-selection [select-matches]
        touretzky.manymaps.array-engine.clusters [find-cluster-elements]
        touretzky.manymaps.array-engine.environments
          [Activity Context intersect-matches make-empty-context prepend-boundary prepend-repeats
           prepend-segment unite-matches]
        touretzky.manymaps.array-engine.levels [DerivationFailure Level]
        touretzky.manymaps.array-engine.place-matching [match-place]
        touretzky.manymaps.array-engine.requests [Request invert-map select-first-rank]
        touretzky.manymaps.array-engine.sites [BoundSegments MatchSites enumerate-bindings
                                               find-match-sites group-by-copy]
        touretzky.manymaps.array-engine.syllabification [Syllables syllabify])

(setv LEFTWARD -1
      RIGHTWARD 1)

(defclass Bindings [NamedTuple]
  "The `values` of feature variables such as α, and the `segments` of variables such as ?x."
  (#^ VariableValues values)
  (#^ (get dict #(str (get tuple #(BoundSegments (| SegmentTest None))))) segments))

(setv EMPTY-BINDINGS (Bindings #() {}))

(defn [singledispatch] #^ (get Iterator (| Request DerivationFailure)) run-rule-module
  [#^ Any rule #^ Level level]
  "Return the changes that `rule` requests in `level`, or in the tier of it that `rule` reads.

  Most rules have one environment.  A stress rule with optional terms has several, in
  `rule.ranked-environments` by length, and only the longest match in a word applies.
  A rule with several targets or environments has `branches`."
  (let [input-level (if rule.tier (map-tier level rule.tier) level)]
    (cond rule.parsed.cluster
            (generate-cluster-requests rule rule.parsed.cluster.bounded input-level)
          rule.branches
            (select-matches rule.parsed input-level (gfor branch rule.branches
                                                          [offset part] branch.parts
                                                          request (run-rule-module part level)
                                                          :if (isinstance request Request)
                                                          #(branch offset request)))
          True (select-first-rank input-level
                                  (gfor rank rule.ranked-environments
                                        (lfor environment rank
                                              request (generate-requests environment rule
                                                                         input-level)
                                              request))))))

(defn #^ (get Iterator Request) generate-cluster-requests
  [#^ CompiledRule rule #^ bool bounded? #^ Level level]
  "Yield the requests of `rule` for the elements of its clusters in `level`."
  (let [instances (lfor values (enumerate-values rule level.list-segments)
                        [target change] rule.cases
                        #(values target change))
        find-rows (fn [test values]
                    (np.logical-not (match-segment-test test level (Bindings values {}))))
        tests (lfor [values target _] instances
                    #((find-rows rule.trigger values) (find-rows target values)))]
    (gfor [[values _ change] sites]
            (zip instances (find-cluster-elements tests (if rule.left RIGHTWARD LEFTWARD) bounded?)
                 :strict True)
          :if (len sites.rows)
          (invert-map level rule.parsed (bind-change change values None) sites))))

(defn [memoize-per-instance] #^ Level map-tier [#^ Level level #^ SegmentTest tier-test]
  "Return the tier of `level` that maps only word edges and the segments that pass `tier-test`."
  (.select-tier level (match-segment-test tier-test level EMPTY-BINDINGS)))

(defn [memoize-per-instance] #^ Syllables compute-syllables
  [#^ Level level #^ SyllablePatterns patterns]
  "Return the onset, nucleus and coda bits of `level`.  They are computed only on demand."
  (if level.parent
      (.restrict-to-tier (compute-syllables level.parent patterns) level)
      (syllabify level patterns
                 (fn [input-level #* arguments]
                   (match-context input-level EMPTY-BINDINGS #* arguments)))))

(defn #^ (get Iterator Request) generate-requests
  [#^ Environment environment #^ CompiledRule rule #^ Level level]
  "Yield the requests of `rule` for its targets in `environment`, mapped back to M.

  `rule.cases` are its pairs of target and change.  With one case and no variables, each loop runs
  once: search for the sites, and then invert the map."
  (gfor values (enumerate-values rule level.list-segments)  ; for feature variables such as α
        :setv sites-by-binding (list (search-sites environment rule level (Bindings values {})
                                                   (list (.items rule.variable-sources))))
        [case-index [_ change]] (enumerate rule.cases)
        [copy sites] (group-by-copy level (lfor sites-by-case sites-by-binding  ; for a change to ?x
                                                (get sites-by-case case-index)))
        (invert-map level rule.parsed (bind-change change values copy) sites)))

(defn #^ (get Iterator (get list MatchSites)) search-sites
  [#^ Environment environment #^ CompiledRule rule #^ Level level #^ Bindings bindings
   #^ (get Sequence tuple) unbound-variables]
  "Yield, for each binding, the sites in `level` where each target of `rule` has `environment`.

  Each of `unbound-variables`, such as ?x, is bound to each segment of the word in turn."
  (setv targets (lfor [target _] rule.cases
                      (if target (match-segment-test target level bindings) None)))
  (when (all (gfor activity targets (and (is-not activity None) (.min activity))))
    (return))  ; No target occurs, as is usual in a single word.
  (let [empty-context (make-empty-context level.segments)
        left (match-context level bindings LEFTWARD environment.left empty-context)
        right (match-context level bindings RIGHTWARD environment.right empty-context)
        sites-by-case (lfor activity targets (find-match-sites left activity right))]
    (if unbound-variables
        (for [segments (enumerate-bindings level sites-by-case)
              :setv [[name source] #* remaining-variables] unbound-variables
              :setv segment-bindings (| bindings.segments {name #(segments source)})]
          (yield :from (search-sites environment rule level
                                     (Bindings bindings.values segment-bindings)
                                     remaining-variables)))
        (yield (lfor [sites [_ change]] (zip sites-by-case rule.cases :strict True)
                     (if (and change change.segment-variable-names)
                         (.bind-copies sites
                                       (get bindings.segments
                                            (get change.segment-variable-names 0) 0))
                         sites))))))

(defn #^ Context match-context
  [#^ Level level #^ Bindings bindings #^ int direction #^ Terms terms #^ Context context]
  "Return the context that matches `terms` and then `context`, reading `level` in `direction`."
  (let [prepend-terms (partial match-context level bindings direction)]
    (for [term (cut terms None None (- direction))]  ; the farthest first
      (setv context
            (cond
              (isinstance term SegmentTest)
                (prepend-segment context (match-segment-test term level bindings) direction)
              (isinstance term Choice)
                (unite-matches (lfor option term.options (prepend-terms option context)))
              (isinstance term Repeat)
                (prepend-repeats context (partial prepend-terms term.terms))
              (= term (Boundary :is-syllable-boundary True))
                (prepend-boundary context (. (compute-syllables level level.syllabary) boundaries))
              True (prepend-boundary context level.boundaries))))
    context))

(defn #^ Activity match-segment-test [#^ SegmentTest test #^ Level level #^ Bindings bindings]
  "Return the activity of `test` on `level`.  It has one threshold unit per feature bundle."
  (defn #^ (get list Activity) match-variables [#^ FeatureBundle bundle]
    ;; At a variable's source the spelling must match too, because that is what the rule copies.
    (lfor [name [segments source]] (.items bindings.segments)
          :if (in name bundle.segment-variable-names)
          (.match-segments level segments :exactly (is test source))))
  (let [match-features (fn [#* bundles]
                         (.compute-activity level (compute-unit-weights bundles bindings.values)))
        match-places (fn [bundle]
                       (lfor place (list-required-places bundle bindings.values)
                             (match-place level place)))
        match-roles (fn [bundle]
                      (gfor role bundle.roles
                            (if (= role INNER-EDGE-ROLE)
                                (.match-inner-edges level)
                                (.match-role (compute-syllables level level.syllabary) #* role))))]
    (if (or bindings.segments
            (any (gfor bundle test.bundles
                       (or bundle.roles (list-required-places bundle bindings.values)))))
        (unite-matches (lfor bundle test.bundles
                             (intersect-matches [(match-features bundle) #* (match-variables bundle)
                                                 #* (match-places bundle)
                                                 #* (match-roles bundle)])))
        (match-features #* test.bundles))))
