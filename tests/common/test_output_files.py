"""A file is replaced only if it is unchanged output of the program, or on request."""

import os
import sys
from pathlib import Path

import pytest
from command_line import run_touretzky
from matplotlib.figure import Figure
from platforms import IS_WINDOWS, require_posix

from touretzky import (
    TouretzkyError,
    check,
    demo,
    derive,
    paper_rules,
    save_network,
    show_curve,
    show_map,
    show_weights,
    teach,
    write_table,
)
from touretzky.common import output_files
from touretzky.common.charts import Chart
from touretzky.common.output_files import get_digest_directory, write_output
from touretzky.experiments.findings import Finding, report

OVERWRITE_ERROR_PATTERN = "has been edited, or .* no record .* not replaced.* :overwrite True"


@pytest.fixture(autouse=True)
def use_temporary_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_derivation(path, variant, **options):
    write_table(derive("a -> e", ["ta", "pa"][variant]), path, **options)


# Each writer takes a path, a variant (0 or 1) that changes the contents, and keyword options.
WRITERS = {
    **{f"table.{suffix}": write_derivation for suffix in ("csv", "tex", "md", "html")},
    "network.npz": lambda path, variant, **options: save_network(
        path, teach(paper_rules, seed=variant), **options
    ),
    "weights.svg": lambda path, variant, **options: show_weights(
        teach(paper_rules, seed=variant), file=path, **options
    ),
    "curve.png": lambda path, variant, **options: show_curve(
        {0: 1, 1: variant}, file=path, **options
    ),
    "map.svg": lambda path, variant, **options: show_map(
        "r :p a -> e", ["ta", "pa"][variant], file=path, **options
    ),
    "demo.png": lambda path, variant, **options: demo("ab"[variant], file=path, **options),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", WRITERS)
def test_unchanged_output_is_replaced_and_edited_output_needs_overwrite(name):
    path, write = Path(name), WRITERS[name]
    write(path, 0)
    first_contents = path.read_bytes()
    write(path, 1)
    assert path.read_bytes() != first_contents
    edited_contents = path.read_bytes() + b"A paragraph by the user.\n"
    path.write_bytes(edited_contents)
    with pytest.raises(TouretzkyError, match=OVERWRITE_ERROR_PATTERN):
        write(path, 0)
    assert path.read_bytes() == edited_contents
    write(path, 0, overwrite=True)
    assert path.read_bytes() == first_contents


def test_input_table_with_bom_is_not_replaced():
    contents = '\ufeff"underlying","surface"\r\n"ta","te"\r\n'.encode()
    Path("nouns.csv").write_bytes(contents)
    with pytest.raises(TouretzkyError, match=OVERWRITE_ERROR_PATTERN):
        write_table(check("a -> e", "nouns.csv"), "nouns.csv")
    assert Path("nouns.csv").read_bytes() == contents


@pytest.mark.parametrize("name", ["figure.png", "figure.svg"])
def test_external_matplotlib_figure_is_not_replaced(name):
    Figure().savefig(name)
    contents = Path(name).read_bytes()
    with pytest.raises(TouretzkyError, match=OVERWRITE_ERROR_PATTERN):
        show_curve({0: 1}, file=name)
    assert Path(name).read_bytes() == contents


def test_moved_output_and_an_empty_file_are_replaced():
    write_output("first", b"one")
    Path("first").rename("moved")
    Path("empty").touch()
    for name in ("moved", "empty"):
        write_output(name, b"two")
        assert Path(name).read_bytes() == b"two"


def test_without_a_state_directory_only_identical_bytes_are_written(state_home):
    (state_home / "touretzky").write_text("not a directory")
    for _ in range(2):
        write_output("output", b"one")
    with pytest.raises(TouretzkyError, match=OVERWRITE_ERROR_PATTERN):
        write_output("output", b"two")
    assert Path("output").read_bytes() == b"one"


def test_digest_directory_is_private_and_bounded(monkeypatch):
    monkeypatch.setattr(output_files, "MAX_DIGEST_COUNT", 10)
    for index in range(30):
        write_output("output", bytes([index]))
        assert len(os.listdir(get_digest_directory())) <= 10
    assert IS_WINDOWS or get_digest_directory().stat().st_mode & 0o077 == 0


@require_posix("named pipes")
def test_overwrite_never_replaces_a_pipe():
    os.mkfifo("pipe")
    with pytest.raises(TouretzkyError, match="not a regular file"):
        write_output("pipe", b"one", overwrite=True)
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize(
    "name, options",
    [("trials.csv", ["--csv", "trials.csv"]), ("degradation.png", ["--pictures", "."])],
)
def test_replicate_rejects_existing_output_without_force(name, options):
    Path(name).write_bytes(b"mine")
    arguments = ["replicate", "degradation", "--seeds", "1", *options]
    result = run_touretzky(*arguments)
    assert (result.returncode, result.stdout, Path(name).read_bytes()) == (1, "", b"mine")
    assert "--force" in result.stderr
    assert run_touretzky(*arguments, "--force").returncode == 0
    assert Path(name).read_bytes() != b"mine"


def test_experiment_script_validates_output_path_first_and_saves_every_chart(monkeypatch):
    calls = []

    def get_findings(seeds):
        calls.append(seeds)
        charts = [Chart(title, "x", "y", {"": {0: 1}}) for title in ("first", "second")]
        return [Finding("claim", "source", "measure", [True], chart=chart) for chart in charts]

    Path("chart.svg").write_text("mine")
    monkeypatch.setattr(sys, "argv", ["script.hy", "1", "chart.svg"])
    with pytest.raises(TouretzkyError, match="--force"):
        report(get_findings)
    assert not calls
    sys.argv.append("--force")
    report(get_findings)
    assert "first" in Path("chart.svg").read_text() and "second" in Path("chart-2.svg").read_text()
