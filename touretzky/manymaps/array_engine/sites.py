"""The sites where a rule matches, and the candidate bindings of its segment variables."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from touretzky.common.arrays import (
    Array,
    find_set_indexes,
    make_index_mask,
    pack_keys,
    rank_duplicates,
    unpack_keys,
)
from touretzky.manymaps.array_engine.environments import NO_MATCH, Activity, Context
from touretzky.manymaps.array_engine.levels import Level
from touretzky.manymaps.array_engine.symbol_table import OPEN_END
from touretzky.phonology.segments.segment import Segment

BoundSegments = Array  # for each row, the segment that a variable is bound to in that row's word


class MatchSites(NamedTuple):
    """The target row, the end row and the copied segment, if any, of each match of a rule."""

    rows: Array
    ends: Array
    copies: Array | None = None

    def bind_copies(self, segments: BoundSegments) -> "MatchSites":
        """Return these sites with `copies` set to the element of `segments` at each row."""
        return self._replace(copies=segments.take(self.rows))


def find_match_sites(left: Context, target: Activity | None, right: Context) -> MatchSites:
    """Return the sites where `target` is between `left` and `right`.

    A `target` of None matches the gap after a row.
    """
    # NO_MATCH is one bit, so or-ing lengths keeps it.
    lengths = left[1:-1] | right[1:-1] if target is None else left[:-1] | right[1:] | target
    rows = find_set_indexes(lengths < NO_MATCH)
    return MatchSites(rows, rows + right[1:].take(rows, mode="wrap"))


def enumerate_bindings(level: Level, site_sets: Sequence[MatchSites]) -> Iterator[BoundSegments]:
    """Yield for each row of `level` its word's first distinct segment, then its second, and so on.

    Only words with a match in `site_sets` are included.  A word with no more segments gets `NULL`.
    If rules read across words, a phrase counts as one word.
    """
    row_words = level.phrase_indexes
    word_mask = make_index_mask((row_words.take(x.rows) for x in site_sets), len(level.is_active))
    if not word_mask.any():
        return
    rows = np.flatnonzero(word_mask.take(row_words) & (level.segments > OPEN_END))
    pairs = np.sort(pack_keys(row_words.take(rows), level.segments.take(rows), 16))
    word_indexes, segments = unpack_keys(pairs[np.diff(pairs, prepend=-1) > 0], 16)
    ranks = rank_duplicates(word_indexes)
    for rank in range(ranks.max(initial=0) + 1):
        word_segments = np.zeros(len(word_mask), np.int16)
        rank_indexes = np.flatnonzero(ranks == rank)
        word_segments[word_indexes.take(rank_indexes)] = segments.take(rank_indexes)
        yield word_segments.take(row_words)


def group_by_copy(
    level: Level, site_sets: Sequence[MatchSites]
) -> Iterator[tuple[Segment | None, MatchSites]]:
    """Yield each segment copied in `site_sets`, or None, with its rows and their earliest ends."""
    site_sets = [sites for sites in site_sets if len(sites.rows)]
    if len(site_sets) == 1 and site_sets[0].copies is None:
        yield None, site_sets[0]
    elif site_sets:
        site_arrays = [
            (x.ends, x.rows, 0 * x.rows if x.copies is None else x.copies) for x in site_sets
        ]
        keys = np.hstack(site_arrays)
        ends, rows, copies = keys[:, np.lexsort(keys)]
        first_indexes = np.flatnonzero(np.diff(rows, prepend=-1) | np.diff(copies, prepend=-1))
        for group in np.split(first_indexes, np.flatnonzero(np.diff(copies[first_indexes])) + 1):
            copy = level.words.symbol_table.segments[copies[group[0]]] if copies[group[0]] else None
            yield copy, MatchSites(rows.take(group), ends.take(group))
