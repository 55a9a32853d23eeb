"""Properties of words that are not in their segments, and that no rule changes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from touretzky.common.arrays import Array, make_index_mask


class Site(NamedTuple):
    """A match of the optional `rule`, whose target is `width` segments from `segment` on."""

    rule: str
    word_index: int  # in the entry
    column: int  # in the word
    width: int
    segment: str


class SiteChoices:
    """The `accepted` sites of one derivation of an entry, and all that it has `encountered`."""

    def __init__(self, accepted: frozenset[Site]) -> None:
        self.accepted = accepted
        self.encountered: dict[Site, None] = {}

    def accept_site(self, site: Site) -> bool:
        """Record `site`, and return whether its rule applies there."""
        self.encountered[site] = None
        return site in self.accepted


class Annotations(NamedTuple):
    """The annotations of a batch.  Each array or sequence has one element per word."""

    # The first word of each word's phrase, or None if no rule reads across words.
    phrase_starts: Array | None = None
    exemptions: Mapping[str, Array] = {}  # by rule name, a mask of the words that it skips
    choices: Sequence[tuple[SiteChoices, int]] = ()  # each with the word's index in its entry

    def get_phrase_indexes(self, word_indexes: Array) -> Array:
        """Return the index of the first word in the phrase of each of `word_indexes`."""
        return word_indexes if self.phrase_starts is None else self.phrase_starts.take(word_indexes)

    def extend_to_phrases(self, word_mask: Array) -> Array:
        """Return a mask of every word in a phrase that has a word in `word_mask`."""
        if self.phrase_starts is None:
            return word_mask
        starts = self.phrase_starts[: len(word_mask)]
        return make_index_mask([starts[word_mask]], len(word_mask)).take(starts)


NO_ANNOTATIONS = Annotations()
