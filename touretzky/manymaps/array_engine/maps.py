"""The fixed point of the matrix in mapping/matrix.hy, for any number of words.

Segment i has two columns: 2i for itself and 2i + 1 for an insertion on its right.  A column holds
the ID of its segment, or 0 if it is inhibited.  At most one unit is active in a row, so the matrix
is stored as the active column of each row.
"""

import numpy as np

from touretzky.common.arrays import Array


def interleave_columns(slots: Array, duplicate: bool = False) -> Array:
    """Return two columns for each of `slots`: its value, then 0 or, with `duplicate`, a copy."""
    if slots.itemsize > 2:
        return np.stack([slots, slots * duplicate], 1).ravel()
    pairs = slots.view(np.uint16).astype("<u4")  # One 32-bit integer holds two columns.
    return (np.multiply(pairs, 0x10001, out=pairs) if duplicate else pairs).view("<i2")


def drop_insertion_columns(columns: Array) -> Array:
    """Return the even-indexed elements of `columns`."""
    return columns.view("<u4").astype(np.int16)


def find_active_columns(columns: Array) -> Array:
    """Return the active column of each row, from left to right, after lateral inhibition settles.

    Indexing by the result is the map; assigning through it is the inverse map.
    """
    return columns.astype(bool, copy=False).nonzero()[0]
