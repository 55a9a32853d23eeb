"""Deriv buffers.  Each is stored merged with M, as the input columns of its map."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from touretzky.common.arrays import Array, make_index_mask
from touretzky.manymaps.array_engine.environments import LookupTable
from touretzky.manymaps.array_engine.levels import DerivationFailure, Failures, Level, Rows, Words
from touretzky.manymaps.array_engine.limits import find_overlong_words
from touretzky.manymaps.array_engine.maps import find_active_columns, interleave_columns
from touretzky.manymaps.array_engine.requests import Request, RequestPositions, Requests
from touretzky.manymaps.array_engine.symbol_table import EDGE, NULL
from touretzky.manymaps.array_engine.tags import copy_text_positions, has_text_indexes
from touretzky.manymaps.conflicts import CYCLE_MESSAGE, MAX_PASSES, NO_SLOT_MESSAGE

Pass = tuple[Request, ...]  # the requests that one level's rules made simultaneously


@dataclass(frozen=True, eq=False)
class DerivBuffer:
    """A buffer of changes to `words`, aligned with M.  `columns` override `base_columns`."""

    words: Words
    base_columns: Array
    columns: Array
    tags: Array
    failures: Failures
    is_changed: Array  # whether the last pass changed each word
    checkpoint_columns: Array  # the columns at an earlier pass, for cycle detection
    passes: tuple[Pass, ...] = ()
    level_pass_count: int = 0  # the number of trailing passes at the same level
    column_step: int = 2  # the stride between columns in use: 1 after any insertion

    @classmethod
    def create_empty(cls, base: "Words | DerivBuffer") -> "DerivBuffer":
        """Return an empty buffer over `base`: an M level, or a buffer with lower priority."""
        if isinstance(base, DerivBuffer):
            return replace(base, base_columns=base.columns)
        columns = interleave_columns(base.segments)
        tags = interleave_columns(base.tags, duplicate=True)
        is_changed = np.zeros(len(base.edges), bool)
        return cls(base, columns, columns, tags, base.failures, is_changed, columns)

    def map_level(self) -> Level:
        """Return the level that M maps to through this buffer."""
        return self._create_level(self.failures.is_valid)

    def remap_level(self) -> Level:
        """Return the mapped level, with only the phrases that the last pass changed active."""
        is_changed = self.words.annotations.extend_to_phrases(self.is_changed)
        return self._create_level(is_changed & self.failures.is_valid)

    def _create_level(self, is_active: Array) -> Level:
        compute_rows = partial(
            Rows.from_columns, self.words, is_active, self.columns, self.column_step
        )
        return Level(self.words, is_active, self.tags, compute_rows)

    @cached_property
    def output(self) -> Words:
        """The mapped level, as the M level of another derivation."""
        columns = find_active_columns(self.columns)
        segments, tags = (x.take(columns, mode="wrap") for x in (self.columns, self.tags))
        words = self.words
        return Words(
            words.symbol_table, segments, tags, self.failures, words.input_sizes, words.annotations
        )

    def record_requests(self, requests: Requests) -> "DerivBuffer":
        """Return a copy with `requests` applied: mutations and deletions, then insertions.

        A word fails if it is in `requests.failures`, has no slot for an insertion, exceeds a length
        limit, or cycles.
        """
        is_changed = make_index_mask(
            (x.positions.words for x in requests.pending), len(self.is_changed)
        )
        failures = self.failures.merge_failures(requests.failures)
        deriv = replace(self, is_changed=is_changed, failures=failures)
        if not requests.pending:
            return deriv
        return deriv._write_requests(requests.pending)._fail_cycling_words()

    def _write_requests(self, requests: Pass) -> "DerivBuffer":
        columns, tags = self.columns.copy(), self.tags
        edits = [x for x in requests if not x.is_insertion]
        for _, _, positions in edits:
            columns[positions.columns] = positions.new
        if insertions := [x for x in requests if x.is_insertion]:
            tags = tags.copy()
            insertions = _insert_segments(columns, tags, insertions)
            for _, _, positions in insertions if has_text_indexes(tags) else ():
                assign_onset_syllables(positions, columns, tags, self.words.symbol_table.syllabic)
        slot_failures = (
            DerivationFailure(positions.words[positions.columns < 0], NO_SLOT_MESSAGE % rule.name)
            for rule, _, positions in insertions
        )
        length_failures = (
            _clear_overlong_words(self.words, columns, insertions) if insertions else []
        )
        failures = self.failures.merge_failures([*slot_failures, *length_failures])
        passes, step = (*self.passes, (*edits, *insertions)), 1 if insertions else self.column_step
        return replace(
            self, columns=columns, tags=tags, failures=failures, passes=passes, column_step=step
        )

    def _fail_cycling_words(self) -> "DerivBuffer":
        """Return a copy in which each word that repeats a state fails (Brent's algorithm)."""
        is_same_level = len({requests[0].rule.level for requests in self.passes[-2:]}) == 1
        pass_count, failures = is_same_level * self.level_pass_count + 1, self.failures
        if pass_count > 8:
            differing_slots = np.flatnonzero(self.columns != self.checkpoint_columns) >> 1
            differing_words = self.words.word_indexes.take(differing_slots)
            is_different = self.words.annotations.extend_to_phrases(
                make_index_mask([differing_words], len(self.is_changed))
            )
            is_progressing = is_different & (pass_count < MAX_PASSES)
            cycling_indexes = np.flatnonzero((self.is_changed & failures.is_valid) > is_progressing)
            failures = failures.merge_failures(
                _create_cycle_failures(cycling_indexes, self.passes, pass_count // 2)
            )
        checkpoint = self.columns if pass_count.bit_count() == 1 else self.checkpoint_columns
        return replace(
            self, failures=failures, level_pass_count=pass_count, checkpoint_columns=checkpoint
        )


def _clear_overlong_words(
    words: Words, columns: Array, insertions: list[Request]
) -> list[DerivationFailure]:
    """Clear in `columns` the `words` that `insertions` made too long, and return their failures."""
    failures = []
    for message, is_overlong in find_overlong_words(words, columns).items():
        columns[np.repeat(is_overlong, 2 * words.sizes) & (columns != EDGE)] = NULL
        for rule, _, positions in insertions:
            word_indexes = np.flatnonzero(
                make_index_mask([positions.words], len(is_overlong)) & is_overlong
            )
            failures.append(DerivationFailure(word_indexes, message % rule.name))
        failures.append(DerivationFailure(np.flatnonzero(is_overlong), message % "an earlier rule"))
    return failures


def _create_cycle_failures(
    word_indexes: Array, passes: tuple[Pass, ...], pass_count: int
) -> list[DerivationFailure]:
    """Return failures for `word_indexes` that name the rules of the last `pass_count` passes."""
    rule_names: dict[int, set[str]] = {word: set() for word in word_indexes.tolist()}
    for requests in passes[-pass_count:] if rule_names else ():
        for rule, _, positions in requests:
            for word in rule_names.keys() & positions.words.tolist():
                rule_names[word].add(rule.name)
    return [
        DerivationFailure(
            np.array([index]), CYCLE_MESSAGE % " and ".join(sorted(rule_names[index]))
        )
        for index in rule_names
    ]


def assign_onset_syllables(
    positions: RequestPositions, columns: Array, tags: Array, is_syllabic: LookupTable
) -> None:
    """Tag each consonant inserted at `positions` before a vowel with that vowel's syllable."""
    is_prevocalic = is_syllabic(columns[positions.next_columns]) > is_syllabic(positions.new)
    is_onset = (positions.columns >= 0) & is_prevocalic
    onset_columns = positions.columns[is_onset]
    tags[onset_columns] = copy_text_positions(
        tags[positions.next_columns[is_onset]], tags[onset_columns]
    )


def _insert_segments(columns: Array, tags: Array, requests: list[Request]) -> list[Request]:
    """Write the new segments of `requests` into the first free column of each gap in `columns`.

    Return `requests` with the columns that they received, or -1 where none was free.
    """
    all_positions = RequestPositions(
        *map(np.concatenate, zip(*(x.positions for x in requests), strict=True))
    )
    left_columns, first_indexes, gap_indexes = np.unique(
        all_positions.columns, return_index=True, return_inverse=True
    )
    right_columns = all_positions.next_columns[first_indexes]
    segments = all_positions.new[first_indexes]
    right_columns |= columns[right_columns] == NULL  # a deleted neighbour frees its slot
    assigned_columns, pending_gaps = np.full(len(left_columns), -1), np.arange(len(left_columns))
    while len(pending_gaps):
        start, end = left_columns[pending_gaps], right_columns[pending_gaps]
        slots = (start | 1) + 2 * (start & (columns[start] != NULL))  # skip an earlier insertion
        slots = np.where((slots <= end) & (columns[np.minimum(slots, end)] == NULL), slots, -1)
        is_contested = np.append(False, slots[1:] == slots[:-1]) & (slots >= 0)
        is_assigned = ~is_contested & (slots >= 0)
        assigned_gaps, slots = pending_gaps[is_assigned], slots[is_assigned]
        columns[slots], tags[slots] = segments[assigned_gaps], tags[left_columns[assigned_gaps]]
        assigned_columns[assigned_gaps], pending_gaps = slots, pending_gaps[is_contested]
    columns_by_request = np.split(
        assigned_columns[gap_indexes], np.cumsum([len(x.positions.new) for x in requests[:-1]])
    )
    return [
        request.replace_positions(columns=request_columns)
        for request, request_columns in zip(requests, columns_by_request, strict=True)
    ]
