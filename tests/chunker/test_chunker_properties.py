"""Property tests of the chunker against independent reference implementations."""

import random
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import symbolic
from command_line import ROOT, run_session
from hypothesis import assume, given
from hypothesis import strategies as st

from touretzky import TouretzkyError, apply_change, change, chunk, compose, rewrite, teach
from touretzky.chunker.model.backprop import LearningRates, backpropagate_errors
from touretzky.chunker.model.network import Weights

FOUR_RULE_CHAIN = "C -> E / _ D \n A -> B / _ E \n D -> F / _ B \n B -> C / _ F"


@cache
def compute_reference_results():
    return {
        string: symbolic.rewrite(symbolic.PAPER_RULES, string)
        for string in symbolic.list_strings(6)
    }


@pytest.mark.slow
def test_network_matches_paper_transcripts_and_reference_rewriter(seed):
    expected = compute_reference_results()
    teach(symbolic.format_rules(symbolic.PAPER_RULES), seed=seed)
    assert {r.input: (r.output, r.firings) for r in rewrite(list(expected))} == expected
    for path in sorted((ROOT / "transcripts" / "paper").glob("*.txt")):
        printout = path.read_text("utf-8").rpartition("* (demo")[2].strip().partition("\n")
        if "chunk" in printout[2]:
            chunk("acd")
        assert run_session("(demo" + printout[0]).strip() == printout[2].strip()
    for result in rewrite(list(expected)):
        output, firings = expected[result.input]
        assert (result.output, result.firings) == (output, firings - result.input.count("ACD"))


@pytest.mark.slow
@pytest.mark.parametrize("alphabet", symbolic.ALPHABETS, ids=["six", "twelve", "phonemes"])
def test_generated_rules_match_reference_results_and_errors(rule_set, alphabet):
    declaration, letters = alphabet
    if len(letters) > 12 and rule_set % 5:
        pytest.skip("phoneme alphabets are slow, so only every fifth rule set is tested")
    # Rules interact only if they share symbols, so each set is drawn from six of them.
    rng = random.Random(rule_set)
    symbols = sorted(rng.sample(letters, 6))
    rules = symbolic.generate_rules(1000 + rule_set, symbols)
    text = f"{declaration}\n{symbolic.format_rules(rules)}"
    if symbolic.has_conflict(rules):
        with pytest.raises(TouretzkyError, match="conflict"):
            teach(text)
        return
    network = teach(text)
    strings = symbolic.list_strings(4, symbols) + [
        "".join(rng.choices(letters, k=5)) for _ in range(500)
    ]
    expected = {string: symbolic.rewrite(rules, string) for string in strings}
    valid_strings = [string for string in expected if expected[string]]
    assert [(r.output, r.firings) for r in rewrite(valid_strings)] == [
        expected[s] for s in valid_strings
    ]
    for string in [string for string in expected if not expected[string]][:3]:
        with pytest.raises(TouretzkyError, match="cycle|beyond|left the buffer|one place|legal"):
            rewrite(string)
    chained_strings = [
        s for s in valid_strings if any(len(run) > 2 for run in symbolic.generate_chains(rules, s))
    ]
    for string in rng.sample(chained_strings, min(2, len(chained_strings))):
        try:
            chunk(string, network=network)
        except TouretzkyError as error:
            assert any(
                reason in str(error)
                for reason in symbolic.find_chunking_errors(rules, string, symbols)
            )
        else:
            assert [r.output for r in rewrite(valid_strings)] == [
                expected[s][0] for s in valid_strings
            ]
            assert rewrite(string).firings == sum(
                len(r) > 1 for r in symbolic.generate_chains(rules, string)
            )


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules, shape, string, output",
    [
        ("D -> B / _ E \n A -> C / _ B \n B -> F / C _ E", {}, "ADE", "CFE"),
        ("E -> 0 / _ F", {"window": 4}, "BEEEF", "BF"),
        (FOUR_RULE_CHAIN, {"window": 5, "modules": 4}, "BDACD", "CFBED"),
    ],
    ids=["the sequel", "R6", "four rules"],
)
def test_chunk_reduces_long_chain_to_one_firing(seed, rules, shape, string, output):
    network = teach(rules, seed=seed, **shape)
    strings, unchunked = symbolic.list_strings(5), rewrite(string)
    expected = [result.output for result in rewrite(strings)]
    chunked = rewrite(string, chunk(string, network=network))
    assert (unchunked.output, chunked.output, chunked.firings) == (output, output, 1)
    assert unchunked.firings > 2
    pairs = zip(expected, rewrite(strings), strict=True)
    assert all(expected_output in ("*", result.output) for expected_output, result in pairs)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules, letters",
    [
        (symbolic.PAPER_RULES, "ACDE"),
        ([symbolic.Rule("A", "A", "B", "")], "A"),  # each symbol depends on all before it
        ([symbolic.Rule("A", "", "B", "F"), symbolic.Rule("C", "C", "", "")], "ACF"),
    ],
)
def test_long_strings_match_reference_rewriter(rules, letters):
    rng = random.Random(0)
    strings = ["".join(rng.choices(letters, k=length)) for length in (900, 3, 128, 129, 257)]
    if len(letters) == 1:
        strings = ["F" + string for string in strings]
    results = rewrite(strings, teach(symbolic.format_rules(rules), buffer=12))
    expected = [symbolic.rewrite(rules, string, buffer=12) for string in strings]
    assert [(result.output, result.firings) for result in results] == expected


def test_rewrite_reports_error_in_middle_of_long_string():
    success, failure = rewrite(
        ["ef", "b" * 1000 + "e" * 7 + "f" + "b" * 1000], teach("e -> 0 / _ f")
    )
    assert (success.output, success.error, failure.output) == ("F", None, "*")
    assert re.match("On BBBB.*left the buffer", failure.error)


@st.composite
def draw_change(draw, string):
    """Draw the slots of a change to `string`, and return them with the expected output."""
    letters = st.sampled_from(symbolic.LETTERS)
    slots, result = [], ""
    for symbol in string:
        mutation = draw(st.just(symbol) | letters | st.just(""))
        insertion = draw(st.just("") | letters)
        slots.append(
            (f"{symbol}>{mutation}" if mutation else "∅") + (insertion and f"+{insertion}")
        )
        result += mutation + insertion
    return slots, result


@given(st.text(symbolic.LETTERS, min_size=1, max_size=6), st.data())
def test_composed_change_equals_sequential_application(string, data):
    first, intermediate = data.draw(draw_change(string))
    second, result = data.draw(draw_change(intermediate))
    assert apply_change(change(first), string) == intermediate
    try:
        composed = compose(change(first), change(second))
    except TouretzkyError:
        assert "+" in "".join(first) and "+" in "".join(second)
        assume(False)
    assert apply_change(composed, string) == result


@pytest.mark.parametrize("derivative", [False, True])
@pytest.mark.parametrize("symmetric", [False, True])
def test_gradients_match_finite_differences(symmetric, derivative):
    rng = np.random.default_rng(0)
    network = teach("a -> b", window=1, units=3, derivative=derivative, symmetric=symmetric)
    windows = [(segment,) for segment in network.shape.alphabet.parse_string("ae")]
    inputs = np.array([[*segment, 1] for (segment,) in windows])
    changes = [change("a>b"), change("∅+c")], [change("_"), change("e>a")]
    rows = [[0, 0, 0, -1, 1, 0, *[0] * 5], [1, *[0] * 5, 1, 0, 0, 0, 1]]
    targets = np.array([rows, [[0] * 11, [0, 1, -1, 1, -1, 0, *[0] * 5]]]) / 2
    weights = [rng.normal(size=size) for size in [(6, 3), (3, 11), (3, 11)]]

    def compute_loss():
        activations = 1 / (1 + np.exp(-inputs @ weights[0]))
        net_inputs = (2 * activations - 1 if symmetric else activations) @ np.array(weights[1:])
        if derivative:
            return ((2 / (1 + np.exp(-net_inputs)) - 1 - targets) ** 2).sum() / 2
        return (
            2 * np.log(np.cosh(net_inputs / 2)) - targets * net_inputs
        ).sum()  # no derivative term

    initial_network = replace(network, weights=Weights(*map(np.copy, weights)))
    updated = backpropagate_errors(initial_network, windows, *changes, LearningRates(1, 1)).weights
    for layer, updated_layer in zip(
        weights, [updated.inputs, updated.alpha, updated.beta], strict=True
    ):
        for index, gradient in np.ndenumerate(layer - updated_layer):
            layer[index] += 1e-6
            upper_loss = compute_loss()
            layer[index] -= 2e-6
            assert (upper_loss - compute_loss()) / 2e-6 == pytest.approx(gradient, abs=1e-6)
            layer[index] += 1e-6
