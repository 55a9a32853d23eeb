"""The array type alias, and helpers for sorting, indexing and freezing arrays."""

from collections.abc import Iterable
from typing import Any, TypeAlias, TypeVar

import numpy as np

from touretzky.common.memoization import Memoizing

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Rows = TypeVar("Rows", Array, list[Any])


def sort_unique(values: Array) -> Array:
    """Return the distinct `values`, sorted.  `np.unique` hashes them, which is slower."""
    sorted_values = np.sort(values)
    return sorted_values.compress(
        np.append(True, sorted_values[1:] != sorted_values[:-1])[: len(sorted_values)]
    )


def find_set_indexes(bits: Array) -> Array:
    """Return the indexes of the true elements of `bits`."""
    # `nonzero` is twice as fast above 10% density, so pad unless `bits` is very sparse.
    if len(bits) > 10_000 and len(bits) < 50 * (count := np.count_nonzero(bits)) < 6 * len(bits):
        return np.append(bits, np.ones(len(bits) // 10, bool)).nonzero()[0][:count]
    return bits.nonzero()[0]


def find_nonzero_rows(rows: Array) -> Array:
    """Return a mask of the `rows` that have a nonzero element."""
    return np.asarray(rows.any(axis=tuple(range(1, rows.ndim))))


def rank_duplicates(sorted_values: Array) -> Array:
    """Return the number of equal elements before each element of `sorted_values`."""
    return np.arange(len(sorted_values)) - np.searchsorted(sorted_values, sorted_values)


def count_cumulative(bits: Array) -> Array:
    """Return the inclusive prefix sum of `bits`."""
    return np.cumsum(bits, dtype=np.int32)  # five times as fast as a narrower dtype


def count_smaller(sorted_values: Array, queries: Array) -> Array:
    """Return `sorted_values.searchsorted(queries)` by table lookup, for small integers >= 0."""
    counts = np.bincount(sorted_values.astype(np.intp, copy=False))
    table = np.zeros(len(counts) + 1, np.intp)
    np.cumsum(counts, out=table[1:])
    return table.take(queries.astype(np.intp, copy=False), mode="clip")


def pack_keys(high: Array, low: Array, low_bit_count: int) -> Array:
    """Return `high << low_bit_count | low` as int64, even if the default integer has 32 bits."""
    return np.asarray(high.astype(np.int64, copy=False) << low_bit_count | low)


def unpack_keys(keys: Array, low_bit_count: int) -> tuple[Array, Array]:
    """Return the `high` and `low` arguments of `pack_keys` for `keys`, as index arrays."""
    high, low = keys >> low_bit_count, keys & (1 << low_bit_count) - 1
    return high.astype(np.intp, copy=False), low.astype(np.intp, copy=False)


def make_index_mask(index_arrays: Iterable[Array], length: int) -> Array:
    """Return a boolean array of `length` that is true at every index in `index_arrays`."""
    mask = np.zeros(length, bool)
    for indexes in index_arrays:
        mask[indexes] = True
    return mask


def split_blocks(rows: Rows, size: int) -> list[Rows]:
    """Split `rows`, a list or an array, into slices of at most `size` elements."""
    return [rows[start : start + size] for start in range(0, len(rows), size)]


class ReadOnlyArrays(Memoizing):
    """A dataclass base that makes its array fields read-only, so memoized results stay valid."""

    def __post_init__(self) -> None:
        for array in vars(self).values():
            array.setflags(write=False)
