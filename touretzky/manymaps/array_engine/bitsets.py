"""Operations on runs of adjacent rows, stored as one bit per row.

A `step` of 1 is rightward, and -1 is leftward.
"""

import numpy as np

from touretzky.common.arrays import Array


def shift_bits(bits: Array, step: int = 1) -> Array:
    """Return `bits` shifted by `step` rows and padded with False."""
    result = np.zeros(len(bits), bool)
    if step > 0:
        result[step:] = bits[:-step]
    else:
        result[: step or None] = bits[-step:]
    return result


def propagate_bits(bits: Array, mask: Array, step: int) -> Array:
    """Extend each set bit of `bits` in the direction `step` through the adjacent rows of `mask`."""
    while mask.any():
        bits = bits | shift_bits(bits, step) & mask
        mask, step = mask & shift_bits(mask, step), 2 * step
    return bits


def fill_runs(bits: Array, is_run_start: Array) -> Array:
    """Return a mask of every run that has a set bit in `bits`.  `is_run_start` delimits runs."""
    return propagate_bits(propagate_bits(bits, ~is_run_start, 1), shift_bits(~is_run_start, -1), -1)


def select_disjoint_runs(lengths: Array) -> tuple[Array, Array]:
    """Select non-overlapping runs from left to right; return masks of their starts and their rows.

    `lengths` holds the length of the run that starts at each row, or 0.
    """
    selected, *length_masks = (lengths > length for length in range(lengths.max(initial=1)))
    starts = selected
    while True:
        is_interior = np.zeros_like(starts)
        for step, is_long_enough in enumerate(length_masks, 1):
            is_interior |= shift_bits(selected & is_long_enough, step)
        if np.array_equal(selected, selected := starts > is_interior):
            return selected, selected | is_interior
