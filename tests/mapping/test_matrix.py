"""Both wirings of the mapping matrix right-justify the occupied columns, in order."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from touretzky.mapping.matrix import invert_map, map_columns, settle_matrix, wire_matrix

occupancies = st.lists(st.booleans(), min_size=1, max_size=16).map(np.float32)


def compute_expected_state(occupied):
    columns = np.flatnonzero(occupied)
    state = np.zeros([len(occupied)] * 2)
    state[np.arange(len(occupied) - len(columns), len(occupied)), columns] = 1
    return state


@pytest.mark.parametrize("wiring", ["paper", "counting"])
@given(occupancies)
def test_matrix_maps_and_inverts(wiring, occupied):
    matrix = wire_matrix(len(occupied), wiring)
    state = settle_matrix(matrix, occupied)
    assert np.array_equal(state, compute_expected_state(occupied))
    columns = np.diag(occupied)
    assert np.array_equal(invert_map(matrix, state, map_columns(matrix, state, columns)), columns)


@given(occupancies, st.integers(0, 1000))
def test_lateral_inhibition_converges_from_any_state(occupied, rng_seed):
    matrix = wire_matrix(len(occupied), "paper")
    state = np.float32(np.random.default_rng(rng_seed).random(matrix.units.biases.shape) < 0.5)
    for _ in range(2 * len(occupied) + 1):
        state = matrix.update(occupied, state)
    assert np.array_equal(state, compute_expected_state(occupied))


def test_only_counting_takes_constant_time():
    def count_steps(wiring, width):
        return len(list(wire_matrix(width, wiring).settle(np.ones(width, np.float32))))

    assert [count_steps("counting", width) for width in (6, 40)] == [2, 2]
    assert count_steps("paper", 40) > 5 * count_steps("paper", 6)


def test_chunker_edits_through_the_matrix(monkeypatch):
    from touretzky import apply_change, change
    from touretzky.chunker.model import changes

    deletion = change(["∅", "+b"])
    assert apply_change(deletion, "acd") == "ADB"
    changes.edit_string.cache_clear()
    monkeypatch.setattr(changes, "settle_matrix", lambda matrix, _: 0 * matrix.units.biases)
    assert apply_change(deletion, "acd") == ""
    changes.edit_string.cache_clear()
