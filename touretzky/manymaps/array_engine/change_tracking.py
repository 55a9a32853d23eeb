"""Tracking of segments through an ordered derivation, to compare the changes of two rules."""

from collections.abc import Hashable
from itertools import chain
from typing import NamedTuple

import numpy as np

from touretzky.common.arrays import Array, make_index_mask, pack_keys, rank_duplicates
from touretzky.manymaps.array_engine.deriv_buffers import DerivBuffer
from touretzky.manymaps.array_engine.levels import Words
from touretzky.manymaps.array_engine.maps import find_active_columns
from touretzky.manymaps.array_engine.requests import RequestPositions


class TrackedWords(NamedTuple):
    """The `words` at one stage of an ordered derivation, with the origin of each segment.

    An origin is a column of `input_words`; it is odd for an inserted segment.
    """

    input_words: Words
    words: Words
    origins: Array  # the origin of each segment
    change_records: Array  # the last rule's changes, as rows of origin, change ID and new segment
    change_ids: dict[Hashable, int]  # shared by all stages

    @classmethod
    def from_words(cls, words: Words) -> "TrackedWords":
        """Return the initial stage for `words`, before any rule has applied."""
        return cls(words, words, 2 * np.arange(len(words.segments)), np.empty((3, 0), int), {})

    def apply_deriv(self, deriv: DerivBuffer) -> "TrackedWords":
        """Return the next stage, which is the output of `deriv`."""
        records = [self.change_records[:, :0]]
        for _, change, positions in chain(*deriv.passes):
            change_id = self.change_ids.setdefault(change, len(self.change_ids))
            id_row = np.full(len(positions.new), change_id)
            records.append(np.stack([self.compute_origins(positions), id_row, positions.new]))
        columns = find_active_columns(deriv.columns)
        origins = self.origins[columns >> 1] | columns & 1
        return self._replace(words=deriv.output, origins=origins, change_records=np.hstack(records))

    def compute_origins(self, positions: RequestPositions) -> Array:
        """Return the origin of each of the `positions` of one change."""
        if positions.old[0]:
            return np.asarray(self.origins[positions.columns >> 1])
        # A gap has no identity once its neighbours are deleted, so count insertions per word.
        counts = rank_duplicates(positions.words).clip(
            max=self.input_words.sizes[positions.words] - 1
        )
        return np.asarray(2 * (self.input_words.edges[positions.words] + counts) + 1)

    def find_extra_changes(self, other: "TrackedWords") -> Array:
        """Return a mask of the words with a change that `other` lacks, by ID and by result."""
        keys, other_keys = (
            pack_keys(stage.change_records[0], stage.change_records[1:], 24)
            for stage in (self, other)
        )
        is_extra = ~np.isin(keys[0], other_keys[0]) & ~np.isin(keys[1], other_keys[1])
        return self.make_valid_word_mask(
            self.input_words.word_indexes[self.change_records[0, is_extra] >> 1], other
        )

    def overlaps_changes(self, other: "TrackedWords") -> bool:
        """Return whether the last rules of this stage and of `other` changed a common origin."""
        return bool(np.isin(self.change_records[0], other.change_records[0]).any())

    def find_differing_words(self, other: "TrackedWords") -> Array:
        """Return a mask of the words whose segments differ from those in `other`."""
        words, other_words = self.words, other.words
        has_equal_size = words.sizes == other_words.sizes
        slot_mask = has_equal_size.take(words.word_indexes)
        other_slot_mask = has_equal_size.take(other_words.word_indexes)
        changed_indexes = words.word_indexes[slot_mask][
            words.segments[slot_mask] != other_words.segments[other_slot_mask]
        ]
        return self.make_valid_word_mask(
            np.append(changed_indexes, np.flatnonzero(~has_equal_size)), other
        )

    def make_valid_word_mask(self, word_indexes: Array, other: "TrackedWords") -> Array:
        """Return a mask of the `word_indexes` that have failed neither here nor in `other`."""
        is_valid = self.words.failures.is_valid & other.words.failures.is_valid
        return np.asarray(make_index_mask([word_indexes], len(is_valid)) & is_valid)
