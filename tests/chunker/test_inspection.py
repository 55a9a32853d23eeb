"""Inspecting, printing, saving and loading a network."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from command_line import run_session
from picture_checks import assert_saves_pictures

from touretzky import (
    TouretzkyError,
    change,
    chunk,
    chunks,
    compose,
    compose_by_units,
    current_network,
    demo,
    lesion,
    load_network,
    paper_rules,
    rewrite,
    save_network,
    score,
    show_curve,
    show_weights,
    teach,
)

VOICING_RULES = "(:alphabet t d a) \n t -> d / a _"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "network.npz"


def test_probing_lists_rules_and_chunks():
    assert [(x.name, x.input, x.output, x.saves) for x in chunks(chunk("acd"))] == [
        ("rule R1", "CD", "ED", 0),
        ("rule R2", "AE", "BE", 0),
        ("chunk R1-R2", "ACD", "BED", 1),
    ]


def test_text_diagrams_have_one_row_per_unit_or_curve_point():
    diagram = run_session("(show-weights)")
    assert diagram.count("\n  16 ") == 3 and "1=ABC 2=DEF 3=AD 4=BE 5=CF" in diagram
    assert len(run_session("(show-curve)").splitlines()) == 1 + len(current_network().curve)


@pytest.mark.slow
@pytest.mark.parametrize(
    "draw_picture, expected_text",
    [
        (show_weights, "mutate AD"),
        (lambda file: show_weights(teach(VOICING_RULES), file=file), "insert +syllabic"),
        (lambda file: demo("acd", file=file), "A→B"),
        (lambda file: show_curve({"_$a$": {0: 1, 5: 2}}, file=file), "_$a$"),
        (show_curve, "Learning curve"),
    ],
)
def test_pictures_are_saved(draw_picture, expected_text, tmp_path):
    assert_saves_pictures(draw_picture, expected_text, tmp_path)


@pytest.mark.slow
def test_unpickled_results_print_in_new_process():
    network = lesion(teach(paper_rules), units=[1, 13])
    evaluation = score(["cd"])
    results = [network, rewrite("ae"), chunks(), chunks()[0], evaluation, *evaluation.mistakes]
    results += [change("a>b"), compose("+b _", "b>e _"), compose_by_units("+b _", "b>e _")]
    assert all(repr(result).startswith(("#<", "rule R2", "CD -> CD")) for result in results)
    script = "import pickle, sys; print(ascii(list(map(repr, pickle.load(sys.stdin.buffer)))))"
    output = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(results))
    assert output.decode().strip() == ascii(list(map(repr, results)))


def test_errors_describe_network_argument_as_network():
    with pytest.raises(TouretzkyError, match="Put :network before the network"):
        teach(current_network())


@pytest.mark.slow
def test_network_round_trips_through_file(path):
    saved = chunk("eef", network=teach("r6 e -> 0 / _ f \n r7 {a b} -> ?x / ?x _ c", window=4))
    save_network(path)
    loaded = load_network(path)
    assert loaded is current_network() is not saved
    assert (repr(loaded), loaded.curve, loaded.shape) == (repr(saved), saved.curve, saved.shape)
    assert np.array_equal(loaded.weights.beta, saved.weights.beta)
    assert repr(rewrite("eefdac")) == repr(rewrite("eefdac", saved))


def test_format_version_1_loads(path):
    """Load a one-unit network that deletes every A, from fields that are written explicitly."""
    inputs = np.array([[20], [0], [20], [0], [0], [-30]], np.float32)
    alpha = np.eye(1, 11, dtype=np.float32)
    np.savez(
        path,
        **dict(format="touretzky network", version=1, buffer=6, window=1, modules=1, seed=0),
        **dict(inputs=inputs, alpha=1.1 * alpha, beta=0 * alpha, symmetric=False, rate=0.05),
        **dict(target=0.5, derivative=False, confidence=[1.0, 0.0], name="mine"),
        **dict(rules=[["R1", "A -> ∅"]], sides=["alpha"], curve=[[0.0, 1.0, 1.0]]),
    )
    assert repr(load_network(path)) == "#<network mine: R1>"
    assert rewrite("abad").output == "BD"


@pytest.mark.parametrize(
    "overrides, message",
    [
        ({"version": 4}, "format version 4"),
        ({"format": "other"}, "not a saved network"),
        ({"alpha": np.zeros((2, 2))}, "field alpha"),
        ({"window": 99}, "damaged"),
        ({"inputs": np.array([print], object)}, "damaged"),
    ],
)
def test_load_reports_cause_of_invalid_file(path, overrides, message):
    save_network(path)
    with np.load(path) as archive:
        fields = dict(archive) | overrides
    np.savez(path, **fields)
    with pytest.raises(TouretzkyError, match=message):
        load_network(path)


def test_loading_truncated_file_preserves_current_network(path):
    original_network = current_network()
    save_network(path)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(TouretzkyError, match="damaged"):
        load_network(path)
    assert current_network() is original_network


@pytest.mark.parametrize("copy_network", [lambda x: x, copy.deepcopy], ids=["taught", "copied"])
def test_weights_are_read_only(copy_network):
    weights = copy_network(chunk("acd")).weights
    for layer in (weights.inputs, weights.alpha, weights.beta):
        with pytest.raises(ValueError, match="read-only"):
            layer.fill(0)
