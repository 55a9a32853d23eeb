"""The closed set of segments of one search: their IDs, classes, distances and feature changes."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from touretzky.common.arrays import Array
from touretzky.common.errors import TouretzkyError, fail
from touretzky.induction.objective import INDEL_UNITS, compute_substitution_units, compute_test_bits
from touretzky.induction.rule_hypotheses import BOUNDARIES, IDENTITY, PLACE
from touretzky.phonology.segments.articulation import (
    PlaceMode,
    find_primary_place,
    list_articulators,
)
from touretzky.phonology.segments.chart import Chart
from touretzky.phonology.segments.diacritics import ACCENTS
from touretzky.phonology.segments.features import (
    ACCENT_FEATURES,
    DISTINCTIVE_FEATURES,
    EMPTY_PATTERN,
    FEATURES,
    PHONETIC_FEATURES,
    RARE_FEATURES,
    select_features,
)
from touretzky.phonology.segments.mutation import change_segment
from touretzky.phonology.segments.segment import Segment
from touretzky.syntax.tokens import format_element

# NOTHING is deleted, or beyond an edge.  INVALID is the result of a change that fails.
EDGE, NOTHING, INVALID, FIRST_SEGMENT = range(4)
UNDEFINED = -1
MAX_SEGMENTS = 600
NAMED_FEATURES = (*PHONETIC_FEATURES[1:], *RARE_FEATURES, "palatalized", "labialized")
DISTINCTIVE_COLUMNS = [FEATURES.index(feature) for feature in DISTINCTIVE_FEATURES]
SEGMENTAL_COLUMNS = [i for i in DISTINCTIVE_COLUMNS if FEATURES[i] not in ACCENT_FEATURES]


def compute_values(segment: Segment) -> Array:
    """Return 1, -1 or 0 for each feature of `segment`."""
    bits = np.array(segment.bits, np.int8)
    return bits[::2] - bits[1::2]


def is_archiphoneme(segment: Segment) -> bool:
    return "A" <= segment.base <= "Z" and segment.base != "X"  # an Americanist letter


class Alphabet:
    """The `observed` segments of `chart`, with each observed accent on each vowel.

    IDs do not depend on the order of `observed`, and two spellings of one sound share an ID.
    """

    def __init__(self, chart: Chart, observed: Iterable[Segment]) -> None:
        segments = sorted(set(observed), key=str)
        accents = sorted({tuple(sorted(x.marks & ACCENTS)) for x in segments} | {()})
        segments += [
            x.unstressed.add_diacritics(y) for x in segments if x.syllabic for y in accents
        ]
        self.chart = chart
        self.segments = [Segment("", EMPTY_PATTERN)] * FIRST_SEGMENT
        self._ids: dict[bytes, int] = {}
        for segment in dict.fromkeys(segments):
            key = compute_values(segment)[DISTINCTIVE_COLUMNS].tobytes()
            if self._ids.setdefault(key, len(self.segments)) == len(self.segments):
                self.segments.append(segment)
        self.size = len(self.segments)
        if self.size > MAX_SEGMENTS:
            fail(f"The forms have {self.size:,} different segments; the limit is {MAX_SEGMENTS}.")
        self.values = np.array([compute_values(x) for x in self.segments])  # (segment, feature)
        self.is_vowel = self.get_values("syllabic") > 0
        self.is_archiphoneme = np.array([is_archiphoneme(x) for x in self.segments])
        self.unaccented = np.arange(self.size)
        self.unaccented[FIRST_SEGMENT:] = [
            self.get_id(x.unstressed) for x in self.segments[FIRST_SEGMENT:]
        ]
        self.spellings = [str(x) for x in self.segments]
        self.names = [format_element(x) for x in self.spellings]
        self.distances = self._compute_distances()
        self.get_members = cache(self._compute_members)
        self.get_keys = cache(self._compute_keys)
        self._get_result = cache(self._compute_result)
        self._get_results = cache(lambda _: np.full((self.size, self.size), UNDEFINED, np.int16))
        self.tests = self._list_tests()
        self.membership = np.array([self.get_members(x) for x in self.tests], float).T

    def get_id(self, segment: Segment) -> int:
        return self._ids.get(compute_values(segment)[DISTINCTIVE_COLUMNS].tobytes(), INVALID)

    def get_values(self, feature: str) -> Array:
        return self.values[:, FEATURES.index(feature)]

    def spell_morphemes(self, morphemes: Iterable[str]) -> str:
        """Return the spelling of a word of `morphemes`, whose code points are segment IDs."""
        return "+".join(x.translate(self.spellings) for x in morphemes if x)

    def _compute_distances(self) -> Array:
        """Return the edit distance between each two segments."""
        values, accents = self.values[:, SEGMENTAL_COLUMNS], self._number_accents()
        # An unspecified value conflicts with neither + nor -, but the segments still differ.
        conflict_counts = (values[:, None] * values < 0).sum(2)
        differs = self.unaccented[:, None] != self.unaccented
        is_glide = self.get_values("consonantal") < 0
        distances = np.vectorize(cache(compute_substitution_units))(
            np.maximum(conflict_counts, differs),
            (self.is_vowel[:, None] != self.is_vowel) & ~(is_glide[:, None] & is_glide),
            accents[:, None] != accents,
        )
        distances[INVALID] = 2 * INDEL_UNITS
        return distances

    def _number_accents(self) -> Array:
        return number_keys([x.marks & ACCENTS for x in self.segments])

    def _list_tests(self) -> list[str]:
        """Return the cheapest test for each class that one test can define, and the relations."""
        tests = ["V", "C", "#", "{C #}", *(self.names[x] for x in self.unaccented[FIRST_SEGMENT:])]
        tests += [f"[{sign}{feature}]" for feature in NAMED_FEATURES for sign in "+-"]
        tests += [
            f"[0{feature}]"
            for feature in ("back", "front", "round", "tense", "high")
            if (self.is_archiphoneme & self.is_vowel & (self.get_values(feature) == 0)).sum() > 1
        ]
        if self.get_members("[+secondary-stress]").any():
            tests.append("{[+stress] [+secondary-stress]}")
        tests_by_class: dict[bytes, str] = {}
        for test in sorted(tests, key=compute_test_bits):
            if self.get_members(test).any():
                tests_by_class.setdefault(self.get_members(test).tobytes(), test)
        return [*tests_by_class.values(), *BOUNDARIES, IDENTITY]

    def _compute_members(self, test: str) -> Array:
        """Return a mask of the IDs that pass `test`.  A relation that holds is read as `EDGE`."""
        if test in ("#", *BOUNDARIES, IDENTITY):
            return np.arange(self.size) == EDGE
        if test in ("V", "C"):
            return self.get_values("syllabic") == (1 if test == "V" else -1)
        if test.startswith("{"):
            return np.any([self.get_members(x) for x in test[1:-1].split()], 0)
        if test.startswith("["):
            is_segment = np.arange(self.size) >= FIRST_SEGMENT
            return is_segment & (self.get_values(test[2:-1]) == "-0+".index(test[1]) - 1)
        return self.unaccented == self.names.index(test)

    def _compute_keys(self, features: tuple[str, ...]) -> Array:
        """Return a number for each segment's values of `features`, or `UNDEFINED` if it lacks one.

        With no `features`, the number stands for the whole segment, apart from its accent.
        """
        if features == PLACE:
            places = [find_primary_place(x, PlaceMode.CONSONANTAL) for x in self.segments]
            is_defined = np.array([bool(list_articulators(x)) for x in places])
            return np.where(is_defined, number_keys(places), UNDEFINED)
        if not features:
            return np.where(self.unaccented < FIRST_SEGMENT, UNDEFINED, self.unaccented)
        values = np.array([self.get_values(x) for x in features])
        return np.where(values.all(0), 2 ** np.arange(len(features)) @ (values > 0), UNDEFINED)

    def change_segments(self, features: tuple[str, ...], olds: Array, donors: Array) -> Array:
        """Return the segments `olds` with the values of `features` that `donors` have."""
        results = self._get_results(features)
        if (is_missing := results[olds, donors] == UNDEFINED).any():
            for old, donor in set(
                zip(olds[is_missing].tolist(), donors[is_missing].tolist(), strict=True)
            ):
                results[old, donor] = self.change_segment(features, old, donor)
        return results[olds, donors]

    def change_segment(self, features: tuple[str, ...], old: int, donor: int) -> int:
        keys = self.get_keys(features)
        if donor == NOTHING or keys[old] == keys[donor]:
            return NOTHING if donor == NOTHING else old
        return self._get_result(features, old, int((keys == keys[donor]).argmax()))

    def _compute_result(self, features: tuple[str, ...], old: int, donor: int) -> int:
        """Return what the engine makes of `old`, which is `NOTHING` for an insertion."""
        source, segment = self.segments[donor], self.segments[old]
        if old < FIRST_SEGMENT or not features and not segment.marks & ACCENTS:
            return INVALID if features else int(self.unaccented[donor])
        if self.is_archiphoneme[old] and features not in ((), PLACE):
            # The engine would also guess a value that the rule leaves open, or override one.
            values, keys = self.values[:, SEGMENTAL_COLUMNS], self.get_keys(features)
            is_result = (values * values[old] >= 0).all(1) & (keys == keys[donor])
            if len(set(self.unaccented[is_result & ~self.is_archiphoneme].tolist())) != 1:
                return INVALID
        if features == PLACE:
            pattern = find_primary_place(source, PlaceMode.CONSONANTAL)
        else:
            pattern = select_features(features, source.bits)
        try:
            replacement = None if features else source.unstressed
            return self.get_id(change_segment(self.chart, segment, replacement, pattern))
        except TouretzkyError:
            return INVALID


def number_keys(keys: list) -> Array:
    """Return for each of `keys` the index of the first that equals it."""
    first_indexes: dict[object, int] = {}
    return np.array([first_indexes.setdefault(key, index) for index, key in enumerate(keys)])
