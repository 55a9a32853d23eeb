"""The M level, and the output level of a map, for any number of words at once.

All words are stored in one flat array of segment IDs, separated by single # edges.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple
from weakref import proxy

import numpy as np

from touretzky.common.arrays import Array, find_set_indexes
from touretzky.manymaps.array_engine.annotations import NO_ANNOTATIONS, Annotations
from touretzky.manymaps.array_engine.bitsets import shift_bits
from touretzky.manymaps.array_engine.environments import (
    Activity,
    ResponseCache,
    Weights,
    encode_activity,
)
from touretzky.manymaps.array_engine.maps import drop_insertion_columns, find_active_columns
from touretzky.manymaps.array_engine.symbol_table import EDGE, OPEN_END, SymbolTable
from touretzky.manymaps.array_engine.tags import get_morpheme_ids
from touretzky.phonology.grammar.syllable_patterns import SyllablePatterns
from touretzky.phonology.segments.segment import Segment


class DerivationFailure(NamedTuple):
    """The `word_indexes` whose derivation failed, and the error message `cause`."""

    word_indexes: Array
    cause: str


class Failures(NamedTuple):
    """A mask of the words that have not failed, and the `causes` of failure by word index."""

    is_valid: Array
    causes: Mapping[int, str]

    def merge_failures(self, failures: Iterable[DerivationFailure]) -> "Failures":
        """Return a copy with `failures` added.  A word that already failed keeps its cause."""
        new_causes: dict[int, str] = {}
        for word_indexes, cause in failures:
            for word_index in word_indexes[self.is_valid[word_indexes]].tolist():
                new_causes.setdefault(word_index, cause)
        if not new_causes:
            return self
        is_valid = self.is_valid.copy()
        is_valid[list(new_causes)] = False
        return Failures(is_valid, {**self.causes, **new_causes})

    @property
    def first_cause(self) -> str | None:
        """The cause of the earliest failure, or None."""
        return next(iter(self.causes.values()), None)


class Words:
    """An M level: `segments`, and `tags` that identify the morpheme of each.

    `prior_failures` come from the derivation whose output this is. `input_sizes` are the `sizes`
    before any rule, or None if no length limit applies.
    """

    def __init__(
        self,
        symbol_table: SymbolTable,
        segments: Array,
        tags: Array,
        prior_failures: Failures | None = None,
        input_sizes: Array | None = None,
        annotations: Annotations = NO_ANNOTATIONS,
    ) -> None:
        self.input_sizes, self.annotations = input_sizes, annotations
        self.symbol_table, self.segments, self.tags = symbol_table, segments, tags
        self.failures = prior_failures or Failures(np.ones(len(self.edges), bool), {})

    @classmethod
    def from_segments(cls, symbol_table: SymbolTable, segments: Array | list[int]) -> "Words":
        """Return one word of one morpheme: the IDs in `segments`, between two edges."""
        segment_ids = np.pad(np.array(segments, np.int16), 1, constant_values=EDGE)
        return cls(symbol_table, segment_ids, np.zeros_like(segment_ids))

    @cached_property
    def edges(self) -> Array:
        """The slot index of each #."""
        return find_set_indexes(self.segments == EDGE)

    @cached_property
    def sizes(self) -> Array:
        """The slot count of each word, including its opening #."""
        return np.append(self.edges[1:], len(self.segments)) - self.edges

    @cached_property
    def word_indexes(self) -> Array:
        """The word index of each slot."""
        return np.repeat(np.arange(len(self.edges)), self.sizes)

    def list_columns(self, word_mask: Array, column_step: int) -> Array:
        """Return the columns of the words in `word_mask`, including the closing # of each.

        A `column_step` of 2 skips the insertion columns.
        """
        edge_mask = word_mask | shift_bits(word_mask)
        edge_mask[-1] = True  # so that there is a row, even if no word is selected
        word_indexes = edge_mask.nonzero()[0]
        inner_counts = self.sizes.take(word_indexes) * (2 // column_step) - 1
        counts = inner_counts * word_mask.take(word_indexes) + 1
        starts, totals = 2 * self.edges.take(word_indexes), counts.cumsum()
        increments = np.full(totals[-1], column_step)
        increments[0] = starts[0]
        increments[totals[:-1]] = starts[1:] - (starts + column_step * (counts - 1))[:-1]
        return increments.cumsum(out=increments)

    def take_prefix(self, last_slot: int) -> "Words":
        """Return the slots up to `last_slot`, followed by `OPEN_END` unless it is an edge."""
        segments, tags = self.segments[: last_slot + 1], self.tags[: last_slot + 1]
        if segments[last_slot] != EDGE:
            segments = np.append(segments, np.int16(OPEN_END))
            tags = tags[[*range(last_slot + 1), last_slot]]
        return Words(self.symbol_table, segments, tags, annotations=self.annotations)


class Rows(NamedTuple):
    """The output `segments` of a map, and their source `columns`."""

    columns: Array
    segments: Array

    @classmethod
    def from_columns(
        cls, words: Words, is_active: Array, input_columns: Array, column_step: int
    ) -> "Rows":
        """Map `input_columns` to rows, for at least those `words` for which `is_active` is true.

        A `column_step` of 2 means that nothing has been inserted.
        """
        if 4 * np.count_nonzero(is_active) < 3 * len(is_active):
            columns = words.list_columns(is_active, column_step)
            rows = cls(columns, input_columns.take(columns, mode="wrap"))
            return (
                rows if rows.segments.all() else rows.take_rows(find_active_columns(rows.segments))
            )
        if column_step == 2 and np.count_nonzero(input_columns) == len(words.segments):
            return cls(np.arange(0, len(input_columns), 2), drop_insertion_columns(input_columns))
        columns = find_active_columns(input_columns)
        return cls(columns, input_columns.take(columns, mode="wrap"))

    def take_rows(self, indexes: Array) -> "Rows":
        # The "wrap" mode skips bounds checks.
        return Rows(*(field.take(indexes, mode="wrap") for field in self))


@dataclass(frozen=True, eq=False)
class Level:
    """The output of a map over `words`, computed lazily.  `tags` has one element per column."""

    words: Words
    is_active: Array  # whether rules may still change each word
    tags: Array
    compute_rows: Callable[[], Rows]
    parent: "Level | None" = None  # the level that this is a tier of
    parent_rows: Array | None = None

    @cached_property
    def rows(self) -> Rows:
        return self.compute_rows()

    @property
    def columns(self) -> Array:
        return self.rows.columns

    @property
    def segments(self) -> Array:
        return self.rows.segments

    def compute_activity(self, weights: Weights) -> Activity:
        """Return the activity, on each row, of the threshold units with `weights`."""
        return self._responses.compute_activity(weights)

    def match_segments(self, segments: Array, exactly: bool) -> Activity:
        """Compare each row with `segments`, ignoring stress and spelling unless `exactly`."""
        normalize_ids = self.words.symbol_table.canonical_unstressed
        return encode_activity(
            self.segments == segments
            if exactly
            else normalize_ids(self.segments) == normalize_ids(segments)
        )

    def match_inner_edges(self) -> Activity:
        """Return the activity of the rows whose word continues a phrase, from its opening # on."""
        return encode_activity(self.phrase_indexes != self.word_indexes)

    def select_tier(self, activity: Activity) -> "Level":
        """Return the tier that maps only the edges and the rows that have `activity`."""
        rows = find_active_columns((activity == 0) | (self.segments <= OPEN_END))
        parent = proxy(self)  # A level caches its tiers, so a strong reference would be a cycle.
        return replace(
            self, compute_rows=partial(self.rows.take_rows, rows), parent=parent, parent_rows=rows
        )

    def mask_rows(self, row_mask: Array) -> "Level":
        """Return this level with `OPEN_END`, which no unit matches, in the rows of `row_mask`."""
        segments = self.segments + (OPEN_END - self.segments) * row_mask
        return replace(self, compute_rows=partial(Rows, self.columns, segments))

    @property
    def syllabary(self) -> SyllablePatterns:
        """The syllable patterns of the language."""
        return self.words.symbol_table.chart.syllabary

    def list_segments(self) -> list[Segment]:
        """Return the distinct segments in the rows, excluding edges."""
        segment_ids = np.flatnonzero(np.bincount(self.segments)).tolist()
        return [self.words.symbol_table.segments[x] for x in segment_ids if x > OPEN_END]

    @cached_property
    def word_indexes(self) -> Array:
        """The word index of each row."""
        return self.words.word_indexes.take(self.columns >> 1)

    @property
    def phrase_indexes(self) -> Array:
        """The index of the first word in the phrase of each row."""
        return self.words.annotations.get_phrase_indexes(self.word_indexes)

    @cached_property
    def boundaries(self) -> Array:
        """Whether a morpheme boundary lies in each gap: before each row, and after the last."""
        morpheme_ids = get_morpheme_ids(self.tags.take(self.columns))
        return np.concatenate([[False], morpheme_ids[1:] != morpheme_ids[:-1], [False]])

    @cached_property
    def _responses(self) -> ResponseCache:
        return ResponseCache(self.words.symbol_table.units, self.segments)
