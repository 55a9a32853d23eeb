"""Conversion between text and segment IDs, a block of lines at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from touretzky.common.arrays import Array, count_cumulative, pack_keys, sort_unique
from touretzky.manymaps.array_engine.environments import LookupTable
from touretzky.manymaps.array_engine.levels import Words
from touretzky.manymaps.array_engine.limits import MAX_SEGMENT_LENGTH, MAX_WORD_LENGTH
from touretzky.manymaps.array_engine.symbol_table import EDGE, NULL, SymbolTable
from touretzky.manymaps.array_engine.tags import add_text_indexes
from touretzky.manymaps.array_engine.text.preprocessing import (
    VARIANT_SEPARATORS,
    encode_code_points,
)
from touretzky.manymaps.array_engine.text.prosodic_marks import (
    BACKSPACE,
    ProsodicMarks,
    SpelledSymbols,
    count_syllable_boundaries,
    is_prosodic_mark,
)
from touretzky.manymaps.array_engine.text.spacing import Spacing
from touretzky.manymaps.array_engine.text.token_types import (
    BLANK,
    MORPHEME_BOUNDARY,
    NEWLINE,
    SECONDARY_STRESS,
    STRESS,
    TIE,
    TONE,
    UNKNOWN,
    WORD_BREAK,
)
from touretzky.manymaps.array_engine.text.tones import Tones, align_tones, find_tones

# A tab is a placeholder for the blank after a segment, which a following prosodic mark removes.
SPACING_REPLACEMENTS = [
    (f"\t{BACKSPACE}", ""),
    (BACKSPACE, ""),
    ("\t\n", "\n"),
    ("\t", " "),
    ("  ", " "),
]


class ParsedLines(NamedTuple):
    """The `words` of some lines, a mask of the edges that start a line, and the parse errors."""

    words: Words
    starts_line: Array
    segmented: Array  # whether blanks separate segments, in each word's line
    errors: dict[int, tuple[str, str]]  # by line index: the error type and the invalid text
    marks: ProsodicMarks | None
    tones: Tones | None
    remove_accent: Callable[[int, Array], Array]
    located_words: dict[str, Array]  # by requested character, the word index of each occurrence

    def spell_words(
        self, words: Words, names: Sequence[str], preserve_spacing: bool = False
    ) -> SpelledSymbols:
        """Return `words`, which derive from these lines, with their prosodic marks restored.

        `preserve_spacing` also restores the blanks beside the marks in segmented lines.
        """
        if self.marks is None:
            return SpelledSymbols(words.segments, words.tags, names)
        marks = align_tones(self.tones, self.marks, words, normalize=False)
        return marks.restore_marks(words, names, self.remove_accent, preserve_spacing)

    def spell_with_tones(self, words: Words, names: Sequence[str]) -> SpelledSymbols:
        """Return `words` with only their contrastive prosodic marks, the tones, restored."""
        if self.marks is None:
            return SpelledSymbols(words.segments, words.tags, names)
        marks = align_tones(self.tones, self.marks, words, normalize=True)
        return marks.select_marks(marks.tokens == TONE).insert_marks(
            words.segments, words.tags, names
        )

    def get_line_indexes(self) -> Array:
        """Return the line index of each word."""
        return np.cumsum(self.starts_line) - 1


class Lexer:
    """A tokenizer for words, parameterised by callbacks for characters, clusters and accents.

    A cluster is a letter with its diacritics and any tied letters.
    """

    def __init__(
        self,
        symbol_table: SymbolTable,
        tokenize_character: Callable[[str], int],
        tokenize_cluster: Callable[[str], int],
        set_accent: Callable[[int, bool, int], int],
    ) -> None:
        self.symbol_table = symbol_table
        self.character_tokens = LookupTable(lambda code: tokenize_character(chr(code)))
        self.tokenize_cluster = tokenize_cluster
        self.stress_tables, self.destress_tables = (
            {
                mark: LookupTable(partial(set_accent, mark, is_stressed))
                for mark in (STRESS, SECONDARY_STRESS)
            }
            for is_stressed in (True, False)
        )

    def parse_lines(self, lines: str, segmented: bool | None, located: str = "") -> ParsedLines:
        """Parse `lines`.  Blanks separate segments if `segmented`; None detects that per line.

        `located` has the characters whose words the result lists.
        """
        text = f"\n{lines}\n"
        codes = encode_code_points(text)
        tokens = self.tokenize_text(text, codes)
        is_plain = tokens.min() >= MORPHEME_BOUNDARY
        error_indexes = [] if is_plain else [("unknown", np.flatnonzero(tokens == UNKNOWN))]
        is_segmented = self._insert_word_breaks(tokens, segmented, error_indexes)
        tags = count_cumulative(tokens == MORPHEME_BOUNDARY).astype(np.int16)
        if has_marks := not is_plain and is_prosodic_mark(tokens).any():
            tags = add_text_indexes(tags, count_syllable_boundaries(tokens))
            vowel_indexes = self._apply_stress_marks(tokens)
        errors: dict[int, tuple[str, str]] = {}
        while True:
            for error_type, text_indexes in error_indexes:
                _discard_lines(text, tokens, error_type, text_indexes, errors)
            slot_indexes = _find_slot_indexes(tokens)
            segments, slot_tags = (x.take(slot_indexes, mode="wrap") for x in (tokens, tags))
            words = Words(
                self.symbol_table, np.maximum(segments, np.full_like(segments, EDGE)), slot_tags
            )
            error_indexes = [
                ("too-long", slot_indexes[words.edges[words.sizes > MAX_WORD_LENGTH + 1] + 1])
            ]
            if not len(error_indexes[0][1]):
                break
        starts_line = segments.take(words.edges) == NEWLINE
        is_word_segmented = is_segmented.take(np.cumsum(starts_line) - 1, mode="clip")
        marks = (
            ProsodicMarks.from_tokens(codes, tokens, vowel_indexes, is_segmented, words)
            if has_marks
            else None
        )
        tones = None if marks is None else find_tones(marks, words, is_word_segmented)
        words.input_sizes = words.sizes
        located_words = {
            x: slot_indexes.take(words.edges).searchsorted(np.flatnonzero(codes == ord(x))) - 1
            for x in located
        }
        return ParsedLines(
            words,
            starts_line,
            is_word_segmented,
            errors,
            marks,
            tones,
            self._remove_accent,
            located_words,
        )

    def tokenize_text(self, text: str, codes: Array) -> Array:
        """Return a token for each of the `codes` of `text`, with `NULL` inside a cluster."""
        tokens = self.character_tokens(codes)
        is_continuation = tokens <= TIE
        if not is_continuation.any():
            return tokens
        diacritic_indexes = np.flatnonzero(is_continuation)
        previous_tokens = tokens[diacritic_indexes - 1]
        unattached_indexes = diacritic_indexes[(previous_tokens < 0) & (previous_tokens > UNKNOWN)]
        is_continuation[unattached_indexes] = False
        tokens[unattached_indexes] = np.where(tokens[unattached_indexes - 1] == TONE, TONE, UNKNOWN)
        tied_indexes = diacritic_indexes[tokens[diacritic_indexes] == TIE] + 1
        is_letter = (tokens[tied_indexes] > 0) | (tokens[tied_indexes] == UNKNOWN)
        is_continuation[tied_indexes[is_letter]] = True
        continuation_indexes = np.flatnonzero(is_continuation)
        starts = continuation_indexes[~is_continuation[continuation_indexes - 1]] - 1
        ends = continuation_indexes[~is_continuation[continuation_indexes + 1]] + 1
        representatives, cluster_ids = _deduplicate_clusters(codes, starts, ends)
        spans = zip(starts[representatives].tolist(), ends[representatives].tolist(), strict=True)
        cluster_tokens = [
            self.tokenize_cluster(text[start:end]) if end - start < MAX_SEGMENT_LENGTH else UNKNOWN
            for start, end in spans
        ]
        tokens[starts] = np.array(cluster_tokens, np.int16).take(cluster_ids)
        tokens[continuation_indexes] = NULL
        return tokens

    def _insert_word_breaks(
        self, tokens: Array, segmented: bool | None, error_indexes: list[tuple[str, Array]]
    ) -> Array:
        """Replace each word-final blank in `tokens` with `WORD_BREAK`, and extend `error_indexes`.

        Return whether each line is segmented, or a single element that applies to all lines.
        """
        is_segmented = np.array([bool(segmented)])
        if segmented:
            error_indexes.append(("unspaced", Spacing(tokens).find_unspaced_segments()))
        elif (tokens == BLANK).any():
            spacing = Spacing(tokens)
            if segmented is None:
                is_segmented = spacing.detect_segmented_lines()
                error_indexes.append(
                    ("ambiguous", spacing.find_ambiguous_segments(self.stress_tables[STRESS]))
                )
            tokens[spacing.find_word_breaks(is_segmented)] = WORD_BREAK
        return is_segmented

    def _apply_stress_marks(self, tokens: Array) -> Array:
        """Accent the vowel after each stress mark in `tokens`, unless it already has that accent.

        Return an array with the vowel's text index at the index of its mark, and -1 elsewhere.
        """
        vowel_indexes = np.full(len(tokens), -1, np.int32)
        for mark, table in self.stress_tables.items():
            if len(mark_indexes := np.flatnonzero(tokens == mark)):
                stressed_tokens = table(np.maximum(tokens, 0))
                candidates = np.flatnonzero(
                    (stressed_tokens > 0) | (tokens == NEWLINE) | (tokens == WORD_BREAK)
                )
                vowels = candidates[np.searchsorted(candidates, mark_indexes)]
                is_changed = (stressed_tokens[vowels] > 0) & (
                    stressed_tokens[vowels] != tokens[vowels]
                )
                tokens[vowels[is_changed]] = stressed_tokens[vowels[is_changed]]
                vowel_indexes[mark_indexes[is_changed]] = vowels[is_changed]
        return vowel_indexes

    def _remove_accent(self, mark: int, vowels: Array) -> Array:
        return self.destress_tables[mark](vowels)


def _deduplicate_clusters(codes: Array, starts: Array, ends: Array) -> tuple[Array, Array]:
    """Return the index of one instance of each distinct cluster, and the ID of every cluster.

    The clusters are the slices of `codes` from `starts` to `ends`.
    """
    cluster_ids = codes.take(starts)
    for offset in range(1, min(MAX_SEGMENT_LENGTH, (ends - starts).max(initial=0)), 2):
        for indexes in (starts + offset, starts + offset + 1):
            cluster_ids = pack_keys(
                cluster_ids, codes.take(indexes, mode="clip") * (indexes < ends), 21
            )
        cluster_ids = sort_unique(cluster_ids).searchsorted(cluster_ids)
    representatives = np.zeros(cluster_ids.max(initial=-1) + 1, np.intp)
    representatives[cluster_ids] = np.arange(len(cluster_ids))
    return representatives, cluster_ids


def _discard_lines(
    text: str,
    tokens: Array,
    error_type: str,
    text_indexes: Array,
    errors: dict[int, tuple[str, str]],
) -> None:
    """Clear each line of `tokens` that contains one of `text_indexes`, and add it to `errors`."""
    if not len(text_indexes):
        return
    newlines = np.flatnonzero(tokens == NEWLINE)
    line_indexes, first_indexes = np.unique(
        np.searchsorted(newlines, text_indexes) - 1, return_index=True
    )
    for line_index, start in zip(
        line_indexes.tolist(), text_indexes[first_indexes].tolist(), strict=True
    ):
        end = start + 1
        while tokens[end] == NULL or (error_type in ("unspaced", "ambiguous") and tokens[end] > 0):
            end += 1
        errors.setdefault(line_index, (error_type, text[start:end]))
        tokens[newlines[line_index] + 1 : newlines[line_index + 1]] = NULL


def _find_slot_indexes(tokens: Array) -> Array:
    """Return the indexes of the segments and edges in `tokens`, with one edge between two words."""
    indexes = np.flatnonzero((tokens >= WORD_BREAK) & (tokens != NULL))
    for step in (1, -1) if (tokens == WORD_BREAK).any() else ():
        remaining_tokens = tokens.take(indexes)
        indexes = indexes[(remaining_tokens != WORD_BREAK) | (np.roll(remaining_tokens, step) > 0)]
    return indexes


def spell_lines(
    segments: Array, starts_line: Array, names: Sequence[str], segmented: Array | bool = False
) -> bytes:
    """Return `segments` as UTF-8 lines, using `names`, with blanks inside the `segmented` words."""
    spellings = [" ", "\n", *(name.lstrip(BACKSPACE) for name in names[2:])]
    has_segmented_words = np.any(segmented)
    if has_segmented_words or not starts_line.all():
        edges = np.flatnonzero(segments == EDGE)
        segments = segments.astype(np.int32)
        segments[edges[~starts_line]] = NULL
    if has_segmented_words:
        segments += np.repeat(segmented * len(spellings), np.diff(edges, append=len(segments)))
        spellings += [
            f"{BACKSPACE} #\t",
            "\n",
            *(x + "\t" * (BACKSPACE not in x) for x in names[2:]),
        ]
    table = np.array([spelling.encode() for spelling in spellings])
    table = table.astype(f"S{1 << (table.itemsize - 1).bit_length()}")  # faster to copy
    padded = table.take(segments, mode="wrap").view(np.uint8)
    text = padded.take((padded != 0).nonzero()[0], mode="wrap").tobytes()
    for old, new in SPACING_REPLACEMENTS if has_segmented_words or BACKSPACE in names[-1] else ():
        text = text.replace(old.encode(), new.encode())
    for separator in VARIANT_SEPARATORS if has_segmented_words and BACKSPACE in names[-1] else ():
        text = text.replace(f" #{separator}".encode(), f" {separator}".encode())
    return text[1:-1]
