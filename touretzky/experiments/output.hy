"Write the charts and trials of findings to files."

(import csv
        io
        collections.abc [Iterable Sequence]
        pathlib [Path]
        touretzky.common.charts [Chart make-chart-picture]
        touretzky.common.output-files [FORCE-OPTION write-output]
        touretzky.common.pictures [save-picture]
        touretzky.common.shapes [Picture]
        touretzky.experiments.trial-rows [TRIAL-HEADER]
        touretzky.experiments.verdicts [Finding])

(defn #^ (get list Chart) list-charts [#^ (get Iterable Finding) findings]
  (lfor finding findings :if finding.chart finding.chart))

(defn #^ None save-charts [#^ (get Sequence Chart) charts #^ Path path #^ bool overwrite]
  "Save the first of `charts` as `path`, and later ones with -2, -3 and so on."
  (for [[number chart] (enumerate charts 1)]
    (save-picture (make-banded-picture chart)
                  (if (= number 1) path (.with-stem path f"{path.stem}-{number}"))
                  overwrite FORCE-OPTION)))

(defn #^ Picture make-banded-picture [#^ Chart chart]
  "Return a picture of `chart`, with the confidence band of each series that has one."
  (let [bands (dfor [name curve] (.items chart.series) name (getattr curve "band" {}))]
    (make-chart-picture (._replace chart :bands (| bands (dict chart.bands))))))

(defn #^ None save-trial-rows [#^ list rows #^ Path path #^ bool overwrite]
  (.writerows (csv.writer (setx text (io.StringIO))) [TRIAL-HEADER #* rows])
  ;; Without a byte-order mark, Excel would garble α and β.
  (write-output path (.encode (.getvalue text) "utf-8-sig") overwrite FORCE-OPTION))
