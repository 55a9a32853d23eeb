"""Guesses at each column's prefix and suffix, before any rule is known.

A guess minimizes an optimistic description length, in which an alternation costs little because
some rule may explain it.  The solver then ranks the guesses by the real objective.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from touretzky.induction.edit_distance import Memo
from touretzky.induction.objective import LEXICAL_SEGMENT_BITS
from touretzky.induction.problem import Workspace

PREFIX, SUFFIX = 0, 1
Frame = tuple[str, str]  # a prefix and a suffix
Frames = tuple[Frame, ...]
MAX_AFFIX_LENGTH = 12
MAX_VARIANTS = 3  # of each length
MIN_VARIANT_PROPORTION = 0.1  # of a column's forms
INITIAL_PROPORTION = 0.6
SPLIT_MARGIN_UNITS = 4
MAX_EXCESS_BITS = 2.9  # for each form, of an affix that is worth a search


class Optimism(NamedTuple):
    """The bits for a unit of distance, and more units if a stem loses or gains a segment."""

    unit_bits: float
    deletion_units: int
    insertion_units: int


# A segment between a stem and an affix may belong to either, so the guesses lean each way.
OPTIMISMS = [Optimism(1, 0, 0), Optimism(1, -6, 0), Optimism(1, 12, 12), Optimism(2.5, -3, 0)]


class AffixSearch:
    """The possible affixes of `rows`, whose cells are words, or "" for a gap."""

    def __init__(self, workspace: Workspace, rows: Sequence[Sequence[str]]) -> None:
        self.rows, self.distances = rows, workspace.aligner.distances
        self.columns = [[x for x in column if x] for column in zip(*rows, strict=True)]
        self.splits = Memo(self._split_word)
        self._row_bits = Memo(self._compute_row_bits)
        self._variants = [
            [list_variants(x, side) for side in (PREFIX, SUFFIX)] for x in self.columns
        ]
        self._column_splits = Memo(self._split_column)

    def guess_frames(self, optimism: Optimism) -> Frames:
        """Return the result of coordinate descent from the edges that most words share."""
        frames = tuple(map(find_common_frame, self.columns))
        while True:
            previous = frames
            for index in range(len(frames)):
                for side in (SUFFIX, PREFIX):
                    options = [frames, *self.vary_affix(frames, index, side)]
                    frames = min(options, key=lambda x: self.estimate_bits(x, optimism))
            if frames == previous:
                return frames

    def vary_affix(self, frames: Frames, index: int, side: int) -> Iterator[Frames]:
        prefix, suffix = frames[index]
        for affix in self._variants[index][side]:
            if affix != frames[index][side]:
                frame = (prefix, affix) if side == SUFFIX else (affix, suffix)
                yield (*frames[:index], frame, *frames[index + 1 :])

    def list_neighbors(self, frames: Frames) -> list[Frames]:
        """Return `frames` with one affix changed, if that is plausible; the best first."""
        excess_bits = {
            neighbor: min(
                self.estimate_bits(neighbor, x) - self.estimate_bits(frames, x)
                for x in OPTIMISMS[:3]
            )
            / len(column)
            for index, column in enumerate(self.columns)
            for side in (SUFFIX, PREFIX)
            for neighbor in self.vary_affix(frames, index, side)
        }
        neighbors = (x for x, bits in excess_bits.items() if bits < MAX_EXCESS_BITS)
        return sorted(neighbors, key=excess_bits.__getitem__)

    def estimate_bits(self, frames: Frames, optimism: Optimism) -> float:
        units, stems = zip(*(self._column_splits[x] for x in enumerate(frames)), strict=True)
        row_bits = sum(self._row_bits[row, optimism] for row in zip(*stems, strict=True))
        affix_bits = LEXICAL_SEGMENT_BITS * sum(len(x) for frame in frames for x in frame)
        return row_bits + affix_bits + optimism.unit_bits * sum(units)

    def _split_column(self, key: tuple[int, Frame]) -> tuple[int, list[str]]:
        """Return the distance of a column's edges from a frame, and each row's stem."""
        index, frame = key
        splits = [self.splits[row[index], frame][0] if row[index] else (0, "") for row in self.rows]
        return sum(units for units, _ in splits), [stem for _, stem in splits]

    def _split_word(self, key: tuple[str, Frame]) -> list[tuple[int, str]]:
        """Return the best stems of a word in a frame, each after the distance of the affixes."""
        word, (prefix, suffix) = key
        if word.startswith(prefix) and word.endswith(suffix) and len(word) > len(prefix + suffix):
            return [(0, word[len(prefix) : len(word) - len(suffix)])]
        starts, lengths = (range(min(len(x) + 1 + bool(x), len(word))) for x in (prefix, suffix))
        prefix_units = {i: self.distances[prefix, word[:i]] for i in starts[-4:]} or {0: 0}
        suffix_units = {i: self.distances[suffix, word[len(word) - i :]] for i in lengths[-4:]}
        splits = sorted(
            (x + y, word[start : len(word) - length])
            for start, x in prefix_units.items()
            for length, y in suffix_units.items()
            if start + length < len(word)
        ) or [(self.distances[prefix + word + suffix, word], word)]
        return [split for split in splits[:3] if split[0] <= splits[0][0] + SPLIT_MARGIN_UNITS]

    def _compute_row_bits(self, key: tuple[tuple[str, ...], Optimism]) -> float:
        """Return the bits for one of a row's allomorphs, and the edits that give the others."""
        allomorphs, (unit_bits, deletion_units, insertion_units) = [x for x in key[0] if x], key[1]
        return min(
            LEXICAL_SEGMENT_BITS * len(stem)
            + unit_bits
            * sum(
                self.distances[stem, x]
                + deletion_units * (len(stem) > len(x))
                + insertion_units * (len(stem) < len(x))
                for x in allomorphs
                if x != stem
            )
            for stem in set(allomorphs)
        )


def count_edges(words: Sequence[str], side: int, length: int) -> list[tuple[str, int]]:
    """Return the strings of `length` at one `side` of `words`, with counts, commonest first."""
    edges = Counter(x[-length:] if side == SUFFIX else x[:length] for x in words if len(x) > length)
    return sorted(edges.items(), key=lambda item: (-item[1], item[0]))


def list_variants(words: Sequence[str], side: int) -> list[str]:
    """Return the strings that could be the affix on one `side` of `words`."""
    min_count = max(MIN_VARIANT_PROPORTION * len(words), min(2, len(words) / 3))
    return [""] + [
        edge
        for length in range(1, MAX_AFFIX_LENGTH + 1)
        for edge, count in count_edges(words, side, length)[:MAX_VARIANTS]
        if count >= min_count
    ]


def find_common_frame(words: Sequence[str]) -> Frame:
    """Return the longest prefix and suffix that `INITIAL_PROPORTION` of several `words` have."""
    prefix, suffix = (
        max(
            (
                edge
                for length in range(1, MAX_AFFIX_LENGTH + 1)
                for edge, count in count_edges(words, side, length)[:1]
                if count >= max(2, INITIAL_PROPORTION * len(words))
            ),
            key=len,
            default="",
        )
        for side in (PREFIX, SUFFIX)
    )
    return prefix, suffix
