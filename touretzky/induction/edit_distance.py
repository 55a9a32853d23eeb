"""Weighted edit distance and alignment of words, whose code points are segment IDs."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from touretzky.induction.alphabet import NOTHING, Alphabet
from touretzky.induction.objective import INDEL_UNITS

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Edit = tuple[int, int, int]  # an index in the first word, and the old and new segment or NOTHING
MAX_MEMO_SIZE = 400_000


class Memo(dict[Key, Value]):
    """The results of `compute`.  A hit is a plain lookup, which is faster than a call."""

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self.compute = compute

    def __missing__(self, key: Key) -> Value:
        if len(self) > MAX_MEMO_SIZE:
            self.clear()
        self[key] = value = self.compute(key)
        return value


class Aligner:
    """Memoized `distances` and `edits`, each indexed by a pair of words."""

    def __init__(self, alphabet: Alphabet) -> None:
        characters = [chr(x) for x in range(alphabet.size)]
        self._costs = {
            character: dict(zip(characters, row, strict=True))
            for character, row in zip(characters, alphabet.distances.tolist(), strict=True)
        }
        self._classes = alphabet.is_vowel.astype(int).tolist()
        self._alignments = Memo(self._align_words)
        self.distances: Memo[tuple[str, str], int] = Memo(
            lambda pair: self._alignments[trim_words(*pair)[1]][0]
        )
        self.edits = Memo(self._find_edits)

    def list_edits(self, first: str, second: str) -> list[Edit]:
        """Return the edits of one optimal alignment of `first` with `second`."""
        start, middles = trim_words(first, second)
        return [(start + index, old, new) for index, old, new in self._alignments[middles][1]]

    def _find_edits(self, pair: tuple[str, str]) -> list[Edit]:
        """Return `list_edits`, with an insertion or deletion at each index where it is the same."""
        edits = self.list_edits(*pair)
        for index, old, new in edits[:]:
            if NOTHING in (old, new):
                character = chr(new if old == NOTHING else old)
                start = len(pair[0][:index].rstrip(character))
                end = len(pair[0]) - len(pair[0][index:].lstrip(character)) + (old == NOTHING)
                edits += [(other, old, new) for other in range(start, end)]
        return list(dict.fromkeys(edits))

    def _align_words(self, pair: tuple[str, str]) -> tuple[int, list[Edit]]:
        first, second = pair
        costs = self._costs
        if first.translate(self._classes) == second.translate(self._classes):
            # With the same pattern of vowels and consonants, the segments correspond in order.
            indexes = [i for i, x in enumerate(first) if x != second[i]]
            edits = [(i, ord(first[i]), ord(second[i])) for i in indexes]
            return sum(costs[first[i]][second[i]] for i in indexes), edits
        rows = [list(range(0, INDEL_UNITS * len(second) + 1, INDEL_UNITS))]
        for old in first:
            above, old_costs = rows[-1], costs[old]
            rows.append(row := [cost := above[0] + INDEL_UNITS])
            for diagonal, upper, new in zip(above, above[1:], second, strict=False):
                cost = (upper if upper < cost else cost) + INDEL_UNITS
                if (substitution := diagonal + old_costs[new]) < cost:
                    cost = substitution
                row.append(cost)
        i, j, edits = len(first), len(second), []
        while i or j:
            if i and j and rows[i][j] == rows[i - 1][j - 1] + costs[first[i - 1]][second[j - 1]]:
                i, j = i - 1, j - 1
                if first[i] != second[j]:
                    edits.append((i, ord(first[i]), ord(second[j])))
            elif i and rows[i][j] == rows[i - 1][j] + INDEL_UNITS:
                i -= 1
                edits.append((i, ord(first[i]), NOTHING))
            else:
                j -= 1
                edits.append((i, NOTHING, ord(second[j])))
        return rows[-1][-1], edits[::-1]


def trim_words(first: str, second: str) -> tuple[int, tuple[str, str]]:
    """Return the length of the words' common prefix, and the words without it or their suffix."""
    start, end, limit = 0, -1, min(len(first), len(second))
    while start < limit and first[start] == second[start]:
        start += 1
    while start - end <= limit and first[end] == second[end]:
        end -= 1
    return start, (first[start : end + 1 or None], second[start : end + 1 or None])
