"""Property tests of the many-maps machine against independent reference implementations."""

import random

import numpy as np
import pytest
import symbolic_phonology as symbolic
from hypothesis import given
from hypothesis import strategies as st

from touretzky import derive, read_language
from touretzky.manymaps.array_engine.maps import find_active_columns

column_arrays = st.lists(st.integers(0, 5), min_size=1, max_size=14).map(np.array)


@given(column_arrays)
def test_inverse_map_restores_columns(columns):
    restored_columns = np.zeros_like(columns)
    restored_columns[find_active_columns(columns)] = [segment for segment in columns if segment]
    assert restored_columns.tolist() == columns.tolist()


def derive_surfaces(rules, words, **options):
    return [result.surface for result in derive(symbolic.format_language(rules), words, **options)]


@pytest.mark.parametrize("ordered", [False, True])
def test_random_languages_match_symbolic_reference(rule_set, ordered):
    for seed in range(5 * rule_set, 5 * rule_set + 5):
        rules, words = symbolic.generate_language(seed)
        expected = [symbolic.derive(rules, word, ordered) for word in words]
        assert derive_surfaces(rules, words, ordered=ordered) == expected


def test_levelled_derivation_is_independent_of_rule_order(rule_set):
    rules, words = symbolic.generate_language(rule_set)
    shuffled_rules = random.Random(rule_set).sample(rules, len(rules))
    assert derive_surfaces(shuffled_rules, words) == derive_surfaces(rules, words)


def test_batch_results_equal_single_word_results(rule_set):
    rules, words = symbolic.generate_language(rule_set)
    language = read_language(symbolic.format_language(rules))
    single_results = [derive(language, [word])[0] for word in words]
    batch_results = derive(language, words)
    assert [(x.surface, bool(x.error)) for x in batch_results] == [
        (x.surface, bool(x.error)) for x in single_results
    ]
