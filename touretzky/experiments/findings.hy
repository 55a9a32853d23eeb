"Running experiments: from the REPL, from the command line, or one as a script."

(import sys
        collections [Counter]
        collections.abc [Callable Iterable Sequence]
        functools [partial]
        importlib [import-module]
        pathlib [Path]
        typing [NamedTuple]
        touretzky.common.charts [Chart]
        touretzky.common.errors [describe-type fail suggest-name]
        touretzky.common.files [parse-path]
        touretzky.common.output-files [FORCE-OPTION check-output]
        touretzky.common.pictures [check-picture-path publish-picture]
        touretzky.common.progress [suspend-progress-bar track-progress]
        touretzky.common.session [isolate-session]
        touretzky.experiments [CHARTED-EXPERIMENTS DEFAULT-EXPERIMENTS EXPERIMENTS
                               UNSEEDED-EXPERIMENTS]
        touretzky.experiments.output [list-charts make-banded-picture save-charts save-trial-rows]
        touretzky.experiments.trial-rows [generate-trial-rows]
        touretzky.experiments.trials [Measured borne-out]
        touretzky.experiments.user-files [load-findings-function reported-functions]
        touretzky.experiments.verdicts [Control Finding Findings list-notes])

(export :objects [replicate replicate-to-files report Chart Control Finding Measured borne-out])

(setv DEFAULT-SEED-COUNT 8
      MAX-SEEDS 200
      FindingsFunction (get Callable #([range] (get Iterable Finding))))

(defclass Experiment [NamedTuple]
  "The `name` of a built-in experiment, or the name and `path` of a user's file."
  (#^ str name)
  (setv #^ (| Path None) path None))

(defn #^ Findings replicate
  [#^ (| str hy.models.Symbol Path) #* experiments #^ (| int None) [seeds None] #^ bool [all False]]
  "Test claims on `seeds` random seeds, by default 8: (replicate 'plain-stream :seeds 4).

  Each of `experiments` is a built-in name, or a file of your own such as \"noise.hy\".  With none,
  the quick ones run, in a minute or two; `all` runs the slow ones too.  Each result is a Finding."
  (let [selected (select-experiments experiments all ":all")
        seed-range (select-seeds selected seeds ":seeds")
        functions (list (map load-experiment selected))
        findings (Findings (gfor function (track-progress functions "Replicating" "experiments")
                                 finding (run-experiment function seed-range)
                                 finding))]
    (for [chart (list-charts findings)]
      (publish-picture (partial make-banded-picture chart)))
    (setv findings.notes (list-notes findings (list-omitted experiments all) ":all True"))
    findings))

(defn #^ None replicate-to-files
  [#^ (get Sequence str) experiments #^ (| int None) seeds #^ (| Path None) picture-directory
   #^ (| Path None) csv-path #^ bool [overwrite False] #^ str [picture-format "png"]
   #^ bool [run-all False]]
  "Print the findings of `experiments`; write charts to `picture-directory` and trials to
  `csv-path`.  The output paths are checked before the first experiment runs."
  (let [selected (select-experiments experiments run-all "--all")
        seed-range (select-seeds selected seeds "--seeds")
        picture-paths (if picture-directory
                          (get-picture-paths picture-directory picture-format selected)
                          {})
        #^ list all-findings []
        #^ list rows []]
    (for [path (filter None [#* (.values picture-paths) csv-path])]
      (check-output path overwrite FORCE-OPTION))
    (for [[name function] (track-progress (lfor x selected #(x.name (load-experiment x)))
                                          "Replicating" "experiments")]
      (let [findings (run-experiment function seed-range)]
        (print-lines (map repr findings))
        (.extend all-findings findings)
        (when csv-path  ; after each experiment, so that a later error loses no trials
          (.extend rows (gfor finding findings row (generate-trial-rows name finding) row))
          (save-trial-rows rows csv-path overwrite))
        (when (in name picture-paths)
          (save-charts (list-charts findings) (get picture-paths name) overwrite))))
    (print-lines (list-notes all-findings (list-omitted experiments run-all) "--all"))
    (when (and picture-directory (not (list-charts all-findings)))
      (fail "--pictures has no effect: no finding has a :chart."))))

(defn #^ None report [#^ FindingsFunction findings]
  "Print a script's `findings`.  The script's arguments are [SEEDS [PICTURE]] [--force].

  Under replicate, this only names the function to run."
  (when (is-not (setx reported (.get reported-functions)) None)
    (.append reported findings)
    (return))
  (let [arguments (lfor x (cut sys.argv 1 None) :if (!= x FORCE-OPTION) x)
        overwrite (in FORCE-OPTION sys.argv)
        [seeds picture] (cut [#* arguments None None] 2)]
    (when (or (> (len arguments) 2) (any (gfor x arguments (.startswith x "--"))))
      (fail "An experiment's arguments are [SEEDS [PICTURE]] [--force]; "
            f"got {(.join " " arguments)}. For other options, use touretzky replicate FILE.hy."))
    (cond picture (check-output (check-picture-path picture) overwrite FORCE-OPTION)
          overwrite (fail "--force has no effect without a PICTURE."))
    (let [results (run-experiment findings (parse-seed-range seeds))
          charts (list-charts results)]
      (print-lines [#* (map repr results) #* (list-notes results)])
      (cond (and picture charts) (save-charts charts (Path picture) overwrite)
            picture (fail f"{picture} was not written: no finding has a :chart.")))))

(defn #^ None print-lines [#^ (get Iterable str) lines]
  (with [(suspend-progress-bar sys.stdout)]
    (for [line lines]
      (print line :flush True))))

(defn #^ FindingsFunction load-experiment [#^ Experiment experiment]
  (with [(isolate-session)]
    (if experiment.path
        (load-findings-function experiment.path)
        (. (import-module f"touretzky.experiments.{experiment.name}") findings))))

(defn #^ (get list Finding) run-experiment [#^ FindingsFunction function #^ range seeds]
  "Return the findings of `function` for `seeds`, leaving the current network as it was."
  (with [(isolate-session)]
    (let [#^ object result (function seeds)
          findings (list (if (isinstance result Iterable) result []))]
      (for [value (or findings [result]) :if (not (isinstance value Finding))]
        (fail "findings must return a nonempty list of Finding objects; "
              f"got {(describe-type value)}."))
      findings)))

;;; Argument parsing

(defn #^ (get list Experiment) select-experiments
  [#^ Sequence arguments #^ bool run-all #^ str all-option]
  "Return the experiments that `arguments` name.  `all-option` is the user's syntax for `run-all`."
  (when (and arguments run-all)
    (fail f"{all-option} runs every built-in experiment, so name none with it."))
  (let [names (or arguments (if run-all EXPERIMENTS DEFAULT-EXPERIMENTS))
        selected (list (dict.fromkeys (map parse-experiment names)))]
    (for [[name count] (.items (Counter (gfor x selected x.name))) :if (> count 1)]
      (fail f"Two experiments are named {name}, so their output would be mixed. Rename a file."))
    selected))

(defn #^ Experiment parse-experiment [#^ object argument]
  (let [text (str argument)
        name (.replace text "-" "_")]
    (cond (.endswith text ".hy") (let [path (parse-path text)]
                                   (Experiment (.replace path.stem "-" "_") path))
          (in name EXPERIMENTS) (Experiment name)
          True (fail f"There is no experiment {name}.{(suggest-name name EXPERIMENTS)} "
                     f"Give a file that ends in .hy, or one of {(.join ", " EXPERIMENTS)}."))))

(defn #^ (get list str) list-omitted [#^ Sequence arguments #^ bool run-all]
  "Return the experiments that are left out by default, if `arguments` and `run-all` are default."
  (if (or arguments run-all) [] (lfor x EXPERIMENTS :if (not-in x DEFAULT-EXPERIMENTS) x)))

(defn #^ (get dict #(str Path)) get-picture-paths
  [#^ Path directory #^ str picture-format #^ (get list Experiment) experiments]
  "Return the path in `directory` for each of `experiments` that may have a chart."
  (or (dfor [name path] experiments
            :if (or path (in name CHARTED-EXPERIMENTS))
            :setv stem (if path path.stem (.replace name "_" "-"))
            name (check-picture-path (/ directory f"{stem}.{picture-format}")))
      (fail "--pictures has no effect: there is no chart in "
            f"{(.join " or " (gfor x experiments x.name))}.")))

(defn #^ range select-seeds
  [#^ (get list Experiment) experiments #^ (| int None) count #^ str option]
  "Return the range of `count` seeds.  `option` is the user's syntax for `count`."
  (when (and (is-not count None)
             (all (gfor [name path] experiments (and (not path) (in name UNSEEDED-EXPERIMENTS)))))
    (fail f"{option} has no effect: nothing is random in "
          f"{(.join " or " (gfor x experiments x.name))}."))
  (parse-seed-range count))

(defn #^ range parse-seed-range [#^ (| int str None) count]
  (let [text (str (if (is count None) DEFAULT-SEED-COUNT count))]
    (when (not (and (.isdecimal text) (<= 1 (int text) MAX-SEEDS)))
      (fail f"The number of seeds must be from 1 to {MAX-SEEDS}, not {text}."))
    (range (int text))))
