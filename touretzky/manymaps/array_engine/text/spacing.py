"""Classification of whitespace as a segment or word separator, independently for each line."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from touretzky.common.arrays import Array
from touretzky.manymaps.array_engine.text.token_types import (
    BLANK,
    MORPHEME_BOUNDARY,
    NEWLINE,
    WORD_BREAK,
)


class Spacing:
    """The non-blank `tokens` of some lines, and which consecutive pairs a blank separates."""

    def __init__(self, tokens: Array) -> None:
        text_indexes = np.flatnonzero((tokens != 0) & (tokens >= MORPHEME_BOUNDARY))
        visible_tokens = tokens.take(text_indexes)
        non_blank_indexes = np.flatnonzero(visible_tokens != BLANK)
        self.text_indexes = text_indexes.take(non_blank_indexes)
        self.tokens = visible_tokens.take(non_blank_indexes)
        # These arrays have one element per pair of consecutive tokens.
        self.blank_indexes = text_indexes.take(non_blank_indexes[:-1] + 1)
        self.is_separated = np.diff(non_blank_indexes) > 1
        self.line_indexes = np.cumsum(self.tokens[:-1] == NEWLINE, dtype=np.int32) - 1
        self.is_segment_pair = (self.tokens[:-1] > 0) & (self.tokens[1:] > 0)

    def count_per_line(self, mask: Array) -> Array:
        """Return the number of token pairs in each line for which `mask` is true."""
        return np.bincount(self.line_indexes[mask], minlength=self.line_indexes[-1] + 1)

    @cached_property
    def is_adjacent(self) -> Array:
        """Whether each token pair is two segments with no blank between them."""
        return np.asarray(self.is_segment_pair & ~self.is_separated)

    def find_unspaced_segments(self) -> Array:
        """Return the text index of each segment that is directly followed by another."""
        return np.asarray(self.text_indexes[:-1][self.is_adjacent])

    def detect_segmented_lines(self) -> Array:
        """Return whether each line has a blank inside a word, and no unspaced segments."""
        is_word_internal = (self.tokens != NEWLINE) & (self.tokens != WORD_BREAK)
        has_internal_blank = (
            self.count_per_line(self.is_separated & is_word_internal[:-1] & is_word_internal[1:])
            > 0
        )
        return np.asarray(has_internal_blank & (self.count_per_line(self.is_adjacent) == 0))

    def find_ambiguous_segments(self, is_vowel: Callable[[Array], Array]) -> Array:
        """Return the text indexes of unspaced segments in ambiguous lines, such as t a tʃ a.

        A line is ambiguous if its blank-separated groups average under two segments, and one group
        has no segment that satisfies `is_vowel`.
        """
        left_tokens = self.tokens[:-1]
        adjacent_counts = self.count_per_line(self.is_adjacent)
        group_counts = self.count_per_line(left_tokens > 0) - adjacent_counts
        has_short_groups = (
            (0 < adjacent_counts)
            & (adjacent_counts < group_counts)
            & (self.count_per_line(self.is_segment_pair & self.is_separated) > 0)
        )
        if not has_short_groups.any():
            return self.text_indexes[:0]
        vowel_counts = np.cumsum(is_vowel(np.maximum(left_tokens, 0)) > 0)
        group_ends = np.flatnonzero((left_tokens > 0) & ~self.is_adjacent)
        lacks_vowel = np.zeros(len(left_tokens), bool)
        lacks_vowel[group_ends] = np.diff(vowel_counts.take(group_ends), prepend=0) == 0
        is_ambiguous = has_short_groups & (self.count_per_line(lacks_vowel) > 0)
        return np.asarray(
            self.text_indexes[:-1][self.is_adjacent & is_ambiguous.take(self.line_indexes)]
        )

    def find_word_breaks(self, is_segmented: Array) -> Array:
        """Return the text indexes of the blanks between segments in lines not in `is_segmented`."""
        is_in_segmented_line = is_segmented.take(self.line_indexes, mode="clip")
        return np.asarray(
            self.blank_indexes[self.is_segment_pair & self.is_separated & ~is_in_segmented_line]
        )
