"""Stress marks, dots, tone letters and punctuation: removed on input, and restored on output."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from touretzky.common.arrays import Array, count_cumulative, count_smaller, sort_unique
from touretzky.manymaps.array_engine import tags
from touretzky.manymaps.array_engine.levels import Words
from touretzky.manymaps.array_engine.symbol_table import EDGE, OPEN_END
from touretzky.manymaps.array_engine.text.preprocessing import PLACEHOLDERS
from touretzky.manymaps.array_engine.text.token_types import (
    BLANK,
    DOT,
    MORPHEME_BOUNDARY,
    NEWLINE,
    PUNCTUATION,
    SECONDARY_STRESS,
    STRESS,
    UNKNOWN,
    WORD_BREAK,
)

BACKSPACE = "\b"  # prefixes a mark's name, and deletes the blank after the preceding segment


class SpelledSymbols(NamedTuple):
    """The IDs of segments and prosodic marks, with their `tags` and the name of each ID."""

    symbols: Array
    tags: Array
    names: Sequence[str]


class ProsodicMarks(NamedTuple):
    """The prosodic marks of a text, as parallel arrays with one element per mark."""

    text_indexes: Array
    codes: Array
    tokens: Array
    is_spacing: Array  # whether each is a blank between the segments of a segmented line
    vowel_indexes: Array  # the text index of the vowel that a stress mark accented, or -1
    is_redundant: Array  # whether a dot separated no syllables in the input
    offsets: Array  # the number of segments by which a tone has moved to the right

    @classmethod
    def from_tokens(
        cls, codes: Array, tokens: Array, vowel_indexes: Array, is_segmented: Array, words: Words
    ) -> "ProsodicMarks":
        """Extract the prosodic marks in `tokens`, and the blanks adjacent to them.

        `words` are the parsed words, and `is_segmented` has one element per line.
        """
        is_mark = is_prosodic_mark(tokens)
        blank_indexes = np.flatnonzero(tokens == BLANK)
        blank_indexes = blank_indexes[is_mark[blank_indexes - 1] | is_mark[blank_indexes + 1]]
        line_indexes = np.searchsorted(np.flatnonzero(tokens == NEWLINE), blank_indexes) - 1
        is_spacing = np.zeros_like(is_mark)
        is_spacing[blank_indexes] = is_segmented.take(line_indexes, mode="clip")
        previous_tokens, next_tokens = tokens[blank_indexes - 1], tokens[blank_indexes + 1]
        is_at_boundary = (
            (previous_tokens == MORPHEME_BOUNDARY)
            | (next_tokens == MORPHEME_BOUNDARY)
            | (next_tokens == WORD_BREAK)
        )
        is_mark[blank_indexes[is_spacing[blank_indexes] | ~is_at_boundary]] = True
        text_indexes = np.flatnonzero(is_mark)
        mark_tokens = tokens[text_indexes]
        is_redundant = _find_redundant_dots(text_indexes, mark_tokens, words)
        offsets = np.zeros(len(text_indexes), np.int16)
        return cls(
            text_indexes,
            codes[text_indexes],
            mark_tokens,
            is_spacing[text_indexes],
            vowel_indexes[text_indexes],
            is_redundant,
            offsets,
        )

    def restore_marks(
        self,
        words: Words,
        names: Sequence[str],
        remove_accent: Callable[[int, Array], Array],
        preserve_spacing: bool,
    ) -> SpelledSymbols:
        """Return the symbols of `words`, whose segments have `names`, with these marks inserted.

        A stress mark is retained if the next vowel has that stress, whose accent `remove_accent`
        then removes.  A dot is dropped if its syllable was deleted.  Blanks are dropped unless
        `preserve_spacing` is true.
        """
        origins, segments = tags.get_text_indexes(words.tags), words.segments.astype(np.int32)
        is_in_range = np.maximum(self.text_indexes, self.vowel_indexes) <= origins[-1]
        if is_in_range.sum() < len(is_in_range):
            return self.select_marks(is_in_range).restore_marks(
                words, names, remove_accent, preserve_spacing
            )
        is_retained = self.is_redundant | ~_find_redundant_dots(
            self.text_indexes, self.tokens, words
        )
        candidates = np.flatnonzero(words.symbol_table.syllabic(segments) | (segments <= OPEN_END))
        for mark in (STRESS, SECONDARY_STRESS):
            mark_indexes = np.flatnonzero((self.tokens == mark) & (self.vowel_indexes >= 0))
            slots = candidates[
                np.searchsorted(origins[candidates], self.text_indexes[mark_indexes])
            ]
            unaccented_ids = remove_accent(mark, segments[slots])
            is_retained[mark_indexes] = unaccented_ids > 0
            segments[slots[unaccented_ids > 0]] = unaccented_ids[unaccented_ids > 0]
        return self.select_marks(is_retained & (preserve_spacing | ~self.is_spacing)).insert_marks(
            segments, words.tags, names
        )

    def select_marks(self, mask: Array) -> "ProsodicMarks":
        """Return the marks for which `mask` is true."""
        return self if mask.all() else self.take_marks(np.flatnonzero(mask))

    def take_marks(self, indexes: Array) -> "ProsodicMarks":
        """Return the marks at `indexes`."""
        return ProsodicMarks(*(field.take(indexes) for field in self))

    def insert_marks(
        self, segments: Array, segment_tags: Array, names: Sequence[str]
    ) -> SpelledSymbols:
        """Return `segments`, which have `segment_tags` and `names`, with these marks inserted."""
        slots = self._find_slots(segments, tags.get_text_indexes(segment_tags))
        codes = sort_unique(self.codes)
        code_indexes = count_smaller(codes, self.codes)
        characters = [BACKSPACE + _restore_character(chr(code)) for code in codes.tolist()]
        # A stress mark belongs to the morpheme after it, and anything else to the one before.
        neighbours = slots - (self.tokens < SECONDARY_STRESS) - (self.tokens == BLANK)
        return SpelledSymbols(
            np.insert(segments.astype(np.int32), slots, code_indexes + len(names)),
            np.insert(segment_tags, slots, segment_tags[neighbours]),
            [*names, *characters],
        )

    def _find_slots(self, segments: Array, origins: Array) -> Array:
        """Return the index in `segments`, whose text indexes are `origins`, of each mark."""
        slots = count_smaller(origins, self.text_indexes)
        slots += self.offsets
        if (is_punctuation := self.tokens == PUNCTUATION).any():
            # Word-initial punctuation precedes a segment inserted at the word's edge: *esta.
            is_blank_after = (self.tokens == BLANK) & np.append(False, is_punctuation[:-1])
            indexes = np.flatnonzero(is_punctuation | is_blank_after)
            previous = np.searchsorted(origins, origins[slots[indexes] - 1])
            is_initial = segments[previous] == EDGE
            slots[indexes[is_initial]] = previous[is_initial] + 1
        return slots


def is_prosodic_mark(tokens: Array) -> Array:
    """Return whether each of `tokens` is a prosodic mark."""
    return np.asarray((tokens < MORPHEME_BOUNDARY) & (tokens > UNKNOWN))


def count_syllable_boundaries(tokens: Array) -> Array:
    """Return the cumulative count of explicit syllable boundaries at each of `tokens`.

    Dots are boundaries, and so are stress marks in a word that has an internal dot.
    """
    is_boundary, is_stress = tokens == DOT, (tokens == STRESS) | (tokens == SECONDARY_STRESS)
    if is_boundary.any() and is_stress.any():
        word_indexes = np.cumsum((tokens == NEWLINE) | (tokens == WORD_BREAK))
        is_internal_dot = is_boundary & np.roll((tokens > 0) | is_stress, -1)
        is_boundary |= is_stress & (np.bincount(word_indexes, is_internal_dot) > 0)[word_indexes]
    return count_cumulative(is_boundary)


def _restore_character(character: str) -> str:
    originals = {placeholder: original for original, placeholder in PLACEHOLDERS.items()}
    return " " if character.isspace() else originals.get(character, character)


def _find_redundant_dots(text_indexes: Array, mark_tokens: Array, words: Words) -> Array:
    """Return whether each of `mark_tokens` is a dot that separates no syllables of `words`."""
    is_redundant = np.zeros(len(text_indexes), bool)
    if len(dot_indexes := np.flatnonzero(mark_tokens == DOT)):
        slots = np.searchsorted(tags.get_text_indexes(words.tags), text_indexes[dot_indexes])
        is_redundant[dot_indexes] = ~is_syllable_boundary(
            slots, words.symbol_table.syllabic(words.segments), words.segments
        )
    return is_redundant


def is_syllable_boundary(slots: Array, is_nucleus: Array, segments: Array) -> Array:
    """Return whether a dot before each of `slots` in `segments` separates two syllables.

    It does if `is_nucleus` is true both earlier in the word and between the dot and the next dot.
    """
    edges, nucleus_counts = np.flatnonzero(segments <= OPEN_END), np.cumsum(is_nucleus) - is_nucleus
    next_edges = np.searchsorted(edges, slots).clip(1, len(edges) - 1)
    ends = np.minimum(edges[next_edges], np.append(slots[1:], len(segments)))
    return np.asarray(
        (nucleus_counts[slots] > nucleus_counts[edges[next_edges - 1]])
        & (nucleus_counts[ends] > nucleus_counts[slots])
    )
