"""Tests of verdicts, their display, and the experiment runner."""

import pickle
from importlib import import_module

import pytest
from command_line import run_touretzky

from touretzky import paper_rules, replicate, teach
from touretzky.chunker.model import chunking
from touretzky.chunker.model.network import forward
from touretzky.chunker.training.convergence import NotConverged
from touretzky.experiments import (
    CHARTED_EXPERIMENTS,
    EXPERIMENTS,
    UNSEEDED_EXPERIMENTS,
    curve_fitting,
)
from touretzky.experiments import findings as runner
from touretzky.experiments.findings import Control, Finding, Measured, borne_out
from touretzky.experiments.measures import mean_curve, own_stream, percent_curve
from touretzky.experiments.trials import compute_wilson_interval
from touretzky.experiments.verdicts import Findings, compute_verdict

# The experiments whose claims all hold, and whose controls fail.
RELIABLE_EXPERIMENTS = "printouts shared_rule variable_length clustering bridge".split()


def make_trials(success_count, trial_count=100):
    return [True] * success_count + [False] * (trial_count - success_count)


@pytest.mark.parametrize(
    "count, claim, control, positive_control, expected",
    [
        (100, 96, 0, None, "holds"),
        (100, 95, 0, None, "not always"),
        (100, 80, 50, None, "not always"),
        (100, 49, 0, None, "undecided"),
        (100, 65, 55, None, "undecided"),
        (100, 100, 98, None, "not shown"),
        (100, 11, 0, None, "does not hold"),
        (100, 11, 0, 90, "does not hold"),
        (100, 11, 0, 15, "not shown"),
        (35, 35, 0, None, "holds"),
        (34, 34, 0, None, "consistent"),
        (8, 8, 4, None, "undecided"),
        (2, 2, 0, None, "undecided"),
        (2, 0, 0, 2, "undecided"),
    ],
)
def test_verdict_comes_from_intervals(count, claim, control, positive_control, expected):
    controls = {
        name: Control("", make_trials(success_count, count))
        for name, success_count in [("control", control), ("positive_control", positive_control)]
        if success_count is not None
    }
    assert compute_verdict(Finding("", "", "", make_trials(claim, count), **controls)) == expected


@pytest.mark.parametrize(
    "success_count, expected", [(20, "holds"), (19, "not always"), (10, "does not hold")]
)
def test_exhaustive_trials_have_no_interval(success_count, expected):
    finding = Finding("", "", "", make_trials(success_count, 20), exhaustive=True)
    assert compute_verdict(finding) == expected and "%" not in repr(finding)


def test_curve_bands_match_reference_values():
    curve = mean_curve([{0: y} for y in range(1, 9)] + [NotConverged("")])
    assert curve == {0: 4.5} and curve.band[0] == pytest.approx((2.452, 6.548), abs=0.01)
    assert mean_curve([{0: 1}]).band == {}
    curve = percent_curve({0: trial} for trial in make_trials(81, 263))
    assert curve.band[0] == pytest.approx((25.53, 36.62), abs=0.01)


def test_curve_fit_separates_power_law_from_exponential():
    times = range(100, 9000, 100)
    assert curve_fitting.test_power_law({time: 1 + time**-0.5 for time in times})
    assert not curve_fitting.test_power_law({time: 1 + 0.999**time for time in times})
    assert not curve_fitting.test_power_law(dict.fromkeys(times, 2), 0)


def test_wilson_interval_matches_reference_value():
    assert compute_wilson_interval(make_trials(81, 263)) == pytest.approx(
        (0.2553, 0.3662), abs=1e-4
    )


def test_finding_repr_reports_ties_and_failures():
    results = [Measured(True, 200, 400), Measured(False, 300, 300), NotConverged("")]
    text = " ".join(repr(Finding("A claim", "here", "a measure", results)).split())
    assert text.startswith("undecided A claim 1 of 3 seeds")
    assert "median 250 against 350; 1 tied; 1 did not converge" in text


def test_unpickled_findings_display_as_table():
    findings = pickle.loads(pickle.dumps(Findings([Finding("A claim", "", "", [True])])))
    assert repr(findings) == repr(findings[0])
    assert repr(findings).startswith("undecided      A claim")


def test_streams_differ_by_seed_and_turn():
    networks = teach(paper_rules, seed=[0, 1])
    assert len({str(own_stream(x, "acd", 1, turn)[0]) for x in networks for turn in (0, 1)}) == 4


@pytest.mark.slow
def test_chunking_claims_fail_without_composition(monkeypatch):
    monkeypatch.setattr(chunking, "compute_beta_target", forward)
    findings = replicate("frequency", "overgeneralisation", seeds=1)
    assert [bool(finding.trials[0]) for finding in findings] == [False] * 3


@pytest.mark.slow
@pytest.mark.parametrize("name", EXPERIMENTS)
def test_experiment_has_controls_and_matches_the_catalog(name):
    findings = import_module(f"touretzky.experiments.{name}").findings(range(1))
    assert any(finding.chart for finding in findings) == (name in CHARTED_EXPERIMENTS)
    assert all(finding.exhaustive for finding in findings) == (name in UNSEEDED_EXPERIMENTS)
    assert all(finding.control or finding.positive_control for finding in findings)
    successes = [borne_out(finding.trials) for finding in findings]
    if name in RELIABLE_EXPERIMENTS:
        assert all(successes) and not any(borne_out(x.control.trials) for x in findings)


def test_default_run_names_the_omitted_experiments(monkeypatch):
    monkeypatch.setattr(runner, "DEFAULT_EXPERIMENTS", ["languages"])
    findings = replicate()
    note = " ".join(repr(findings).partition("left out:")[2].split())
    assert len(findings) == 2 and "circle" in note and ":all True" in note
    assert "languages" not in note and "left out" not in repr(replicate("languages"))
    monkeypatch.setattr(runner, "EXPERIMENTS", ["languages", "constraints"])
    assert len(replicate(all=True)) == 7


@pytest.mark.slow
def test_csv_option_overwrites_only_unmodified_output(tmp_path):
    csv_path = tmp_path / "words.csv"
    for _ in range(2):
        assert run_touretzky("replicate", "languages", "--csv", csv_path).returncode == 0
    csv_path.write_text("underlying,surface\n")
    assert "not replaced" in run_touretzky("replicate", "--csv", csv_path).stderr
    assert "no directory" in run_touretzky("replicate", "--csv", tmp_path / "no/such.csv").stderr


@pytest.mark.slow
def test_experiment_runs_as_script():
    script = import_module("touretzky.experiments.degradation").__file__
    assert run_touretzky("run", script, "2").stdout.count(" of 2 seeds") == 4
