"""Threshold units over features, and the chaining of their responses into environments.

Every position has the same units, so a unit's response to each segment is computed once. A
`direction` is 1 for a right context and -1 for a left one.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce

import numpy as np

from touretzky.common.arrays import Array

NO_MATCH = np.int16(1 << 14)
BANK_SIZE = 15  # tests whose responses are stored as the bits of one integer
Weights = tuple[tuple[int, ...], ...]  # a test: a unit for each of its alternatives
Activity = Array  # for each row, 0 if a unit fires there, and NO_MATCH if not
Context = Array  # for each gap between rows, the shortest match outward, or at least NO_MATCH


def compute_responses(bits: Array, weights: Sequence[Sequence[int]]) -> Array:
    """Return whether any unit in `weights` fires on each row of the feature matrix `bits`.

    A unit's threshold is the sum of its positive weights, so it fires only if all its positive
    inputs are on and all its negative inputs are off.
    """
    weight_matrix = np.array(weights, np.float32).reshape(-1, bits.shape[1])
    return np.asarray((bits @ weight_matrix.T >= np.maximum(weight_matrix, 0).sum(1)).any(1))


class ThresholdUnits:
    """A registry of segment tests, with their responses to the feature vectors in `bits`."""

    def __init__(self, bits: list[tuple[int, ...]]) -> None:
        self.bits = bits  # shared with the symbol table, which appends to it
        self.bit_addresses: dict[Weights, tuple[int, int]] = {}
        self.banks: list[list[Weights]] = []
        self.get_table = lru_cache(1024)(self._compute_table)

    def register_test(self, weights: Weights) -> tuple[int, int]:
        """Return the bank and bit index of the test with `weights`, adding it if it is new."""
        if weights not in self.bit_addresses:
            bank, bit = self.bit_addresses[weights] = divmod(len(self.bit_addresses), BANK_SIZE)
            self.banks += [] if bit else [[]]
            self.banks[bank].append(weights)
        return self.bit_addresses[weights]

    def _compute_table(self, bank: int, test_count: int, segment_count: int) -> Array:
        """Return each segment's failure bits for the first `test_count` tests in `bank`."""
        bits = np.array(self.bits[:segment_count], np.float32)
        mismatches = [
            ~compute_responses(bits, weights) for weights in self.banks[bank][:test_count]
        ]
        return np.asarray((1 << np.arange(test_count)) @ mismatches, np.int16)


class ResponseCache:
    """The responses of `units` to an array of `segments`, cached by bank."""

    def __init__(self, units: ThresholdUnits, segments: Array) -> None:
        self.units, self.segments = units, segments
        # By bank: its test count when cached, and a bit per test for each segment.
        self.mismatch_bits: dict[int, tuple[int, Array]] = {}

    def compute_activity(self, weights: Weights) -> Activity:
        """Return the activity, on each segment, of the test with `weights`."""
        bank, bit = self.units.register_test(weights)
        if bank not in self.mismatch_bits or self.mismatch_bits[bank][0] <= bit:
            test_count = len(self.units.banks[bank])
            table = self.units.get_table(bank, test_count, len(self.units.bits))
            self.mismatch_bits[bank] = test_count, table.take(self.segments, mode="wrap")
        activity = self.mismatch_bits[bank][1] & (1 << bit)
        return np.asarray(np.multiply(activity, NO_MATCH >> bit, out=activity))


def encode_activity(is_firing: Array) -> Activity:
    """Convert the boolean mask `is_firing` to an `Activity` array."""
    return ~is_firing * NO_MATCH


def intersect_matches(activities: Sequence[Activity]) -> Activity:
    """Return the conjunction of `activities`."""
    return reduce(np.maximum, activities)


def unite_matches(options: Sequence[Array]) -> Array:
    """Return the disjunction of `options`, which are activities or contexts."""
    return reduce(np.minimum, options)


def make_empty_context(segments: Array) -> Context:
    """Return the empty context, which matches at every gap of `segments`."""
    return np.zeros(len(segments) + 1, np.int16)


def prepend_segment(context: Context, activity: Activity, direction: int) -> Context:
    """Return the context that matches one segment with `activity`, followed by `context`."""
    lengths = np.empty_like(context)
    near_gaps, far_gaps = (slice(-1), slice(1, None))[::direction]
    np.add(context[far_gaps], 1, out=lengths[near_gaps])
    np.maximum(lengths[near_gaps], activity, out=lengths[near_gaps])
    lengths[-1 if direction > 0 else 0] = NO_MATCH
    return lengths


def prepend_boundary(context: Context, boundaries: Array) -> Context:
    """Return the context that matches one of `boundaries`, followed by `context`."""
    return intersect_matches([context, encode_activity(boundaries)])


def prepend_repeats(context: Context, prepend_once: Callable[[Context], Context]) -> Context:
    """Apply `prepend_once` to `context` zero or more times, and return the union of the results."""
    context = np.minimum(context, NO_MATCH)
    while not np.array_equal(
        context, extended_context := np.minimum(context, prepend_once(context))
    ):
        context = extended_context
    return context


class LookupTable:
    """A lazily filled table that applies the integer `function` to arrays.

    The magnitude of a result must be less than 32,000.
    """

    UNKNOWN = -32000

    def __init__(self, function: Callable[[int], int]) -> None:
        self.function = function
        self.values = np.full(1, self.UNKNOWN, np.int16)

    def __call__(self, keys: Array) -> Array:
        # The last value stays UNKNOWN, and clipping maps all larger keys to it.
        values = self.values.take(keys, mode="clip")
        if values.min(initial=0) != self.UNKNOWN:
            return values
        missing_keys = np.flatnonzero(np.bincount(keys[values == self.UNKNOWN]))
        extra_size = max(0, missing_keys[-1] + 2 - len(self.values))
        self.values = np.append(self.values, np.full(extra_size, self.UNKNOWN, np.int16))
        self.values[missing_keys] = [self.function(key) for key in missing_keys.tolist()]
        return self.values.take(keys)
