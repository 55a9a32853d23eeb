"""Results are the same where numpy's default integer has 32 bits as where it has 64."""

from itertools import product

import numpy as np
import pytest
from numpy_32_bit import simulate_32_bit_numpy

from touretzky import derive, induce, interactions, place_levels, read_language
from touretzky.chunker.analysis import windows
from touretzky.manymaps.array_engine.symbol_table import get_symbol_table
from touretzky.manymaps.array_engine.text.word_reader import get_lexer

WORDS = ["".join(x) for x in product("ptkbd", "aiu", "tdkns", ["a", "i", ""])]
RULES = "apocope: i → ∅ / _ #\ndevoicing: [-sonorant] → [-voice] / _ #\nt → s / _ i"


def clear_caches():
    """Discard the lookup tables, which must be arrays of the numpy that is in use."""
    get_symbol_table.cache_clear()
    get_lexer.cache_clear()


def derive_surfaces(rules, words):
    return [result.surface for result in derive(read_language(rules), words)]


def find_interactions():
    # One of these words has its d 256 columns before that of the only witness, tadi.
    words = ["".join(x) for x in product("ptkbdmnlrs", "aeiou", "bdvz")]
    return repr(interactions(read_language(RULES), [*words, "tadi"]))


def derive_with_prosodic_marks():
    return derive_surfaces(RULES, ["ˈta˥.ki˩", "*pad", "a." * 400] * 100)


def derive_long_diacritic_sequences():
    return derive_surfaces(RULES, ["t̪ʷʰːa", "d̪ʷʰːa", "k̚ʷʰːa", "t̪ʲʰːa"])


def derive_with_segment_variable():
    return derive_surfaces("?x -> ∅ / _ ?x", [" ".join(["atta", "akka", "assa"] * 12_000)])


def derive_with_many_simultaneous_rules():
    rules = [f"r{index} :m-p t -> [+voice]" for index in range(80)]
    rules.insert(40, "q :m-p t -> [+long] / _ a")
    return derive_surfaces("\n".join(rules), WORDS)


def place_rules_at_levels():
    return repr(place_levels(read_language(RULES), WORDS[:45]))


def induce_rules():
    return repr(induce(list(zip(WORDS[:45], derive_surfaces(RULES, WORDS[:45]), strict=True))))


def encode_windows_over_many_symbols():
    return windows.compute_window_keys(np.full((1, 7), 40, np.int16), 40).tolist()


@pytest.mark.parametrize(
    "compute_result",
    [
        find_interactions,
        derive_with_prosodic_marks,
        derive_long_diacritic_sequences,
        derive_with_segment_variable,
        derive_with_many_simultaneous_rules,
        place_rules_at_levels,
        induce_rules,
        encode_windows_over_many_symbols,
    ],
)
def test_result_does_not_depend_on_integer_width(compute_result, monkeypatch, request):
    expected = compute_result()
    clear_caches()
    request.addfinalizer(clear_caches)
    simulate_32_bit_numpy(monkeypatch)
    is_equal = compute_result() == expected  # A diff of the long results would be slow.
    assert is_equal
