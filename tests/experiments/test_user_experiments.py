"""Tests of replicate on a user's own file, and of options that have no effect."""

import csv
import sys
from pathlib import Path

import pytest
from command_line import run_session

from touretzky import TouretzkyError, replicate
from touretzky.experiments import script_loaders
from touretzky.experiments.findings import Finding, report
from touretzky.repl.cli.main import build_parser

IMPORTS = """(import touretzky.experiments.findings [Chart Control Finding Measured report]
                     touretzky.experiments.measures [mean-curve])
"""
CHARTED_SOURCE = f"""{IMPORTS}
(defn findings [seeds]
  [(Finding "Even" "mine" "the seed is even" (lfor x seeds (Measured (= (% x 2) 0) x))
            :control (Control "never" (lfor x seeds False))
            :positive-control (Control "always" (lfor x seeds True))
            :chart (Chart "Title" "x" "y" {{"mean" (mean-curve (gfor x seeds {{0 x 1 x}}))}}))])
"""
PLAIN_SOURCE = f'{IMPORTS} (report (fn [seeds] [(Finding "Plain" "" "" (lfor x seeds True))]))'


@pytest.fixture(autouse=True)
def experiment_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("charted.hy").write_text(CHARTED_SOURCE)
    Path("plain.hy").write_text(PLAIN_SOURCE)
    script_loaders.clear()


def run_replicate(arguments):
    options = build_parser().parse_args(["replicate", *arguments.split()])
    return options.handler(options)


def test_file_gets_csv_and_pdf():
    run_replicate("charted.hy --seeds 2 --csv trials.csv --pictures . --format pdf")
    assert Path("charted.pdf").read_bytes().startswith(b"%PDF")
    with open("trials.csv", encoding="utf-8-sig", newline="") as stream:
        columns = ["experiment", "result", "value", "control_result", "positive_control_result"]
        rows = [[row[column] for column in columns] for row in csv.DictReader(stream)]
    assert rows == [
        ["charted", "True", "0", "False", "True"],
        ["charted", "False", "1", "False", "True"],
    ]


def test_chart_has_a_band_only_with_several_seeds():
    for seed_count, has_band in [(1, False), (4, True)]:
        run_replicate(f"charted.hy --seeds {seed_count} --pictures . --format svg")
        assert ("opacity: 0.2" in Path("charted.svg").read_text()) == has_band


def test_report_under_replicate_neither_runs_nor_reads_the_arguments(capsys):
    [finding] = replicate("plain.hy", seeds=3)
    assert (finding.claim, len(finding.trials), capsys.readouterr().out) == ("Plain", 3, "")


def test_command_preloads_the_api_and_imports_sibling_files(capsys):
    Path("course").mkdir()
    Path("course/experiment_helper.hy").write_text('(setv CLAIM "From a sibling")')
    Path("course/mine.hy").write_text(
        f"""{IMPORTS} (import experiment-helper [CLAIM]) (defrules mine (r1 c -> e / _ d))
        (defn findings [seeds] [(Finding CLAIM "" "" [(callable teach)])])"""
    )
    run_replicate("course/mine.hy")
    assert capsys.readouterr().out.startswith("undecided      From a sibling")


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("languages --pictures .", "--pictures has no effect"),
        ("plain.hy --pictures .", "--pictures has no effect"),
        ("languages --seeds 3", "--seeds has no effect"),
        ("languages --format pdf", "--format has no effect"),
        ("languages --force", "--force has no effect"),
        ("languages --all", "name none"),
        ("plain.hy other/plain.hy", "Two experiments are named plain"),
        ("missing.hy", "missing.hy"),
    ],
)
def test_invalid_arguments_are_errors(arguments, message):
    with pytest.raises(TouretzkyError, match=message):
        run_replicate(arguments)


@pytest.mark.parametrize(
    "source, message",
    [
        ("(setv x 1)", "not an experiment"),
        ("(defn findings [seeds] None)", "list of Finding"),
        ("(defn findings [seeds]\n (/ 1 0))", "ZeroDivisionError.*\nIn faulty.hy, line 4"),
        ('(defn findings [seeds] [(Finding "" "" "" True)])', "nonempty lists"),
        ('(defn findings [seeds] [(Finding "" "" "" [True] :control [True])])', "be a Control"),
    ],
)
def test_faulty_file_gets_a_clear_error(source, message):
    Path("faulty.hy").write_text(IMPORTS + source)
    with pytest.raises(TouretzkyError, match=message):
        run_replicate("faulty.hy")


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("1 chart.svg", "no finding has a :chart"),
        ("--force", "no effect"),
        ("--csv a", "replicate"),
    ],
)
def test_script_rejects_arguments_without_effect(arguments, message, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["script.hy", *arguments.split()])
    with pytest.raises(TouretzkyError, match=message):
        report(lambda seeds: [Finding("", "", "", [True])])


@pytest.mark.parametrize("name", ["Finding", "Chart", "takes?", "mean-curve", "times-to-chunk"])
def test_describe_shows_a_name_that_is_not_imported(name):
    output = run_session(f"(describe '{name})")
    assert output.startswith(f"({name} ") and output.rstrip().endswith(f" [{name}])")
