"""Words as one flat array, and the search's prediction of what a rule does to them.

The prediction covers only the rules that the search builds, and the engine confirms it.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from touretzky.common.arrays import Array
from touretzky.induction.alphabet import EDGE, INVALID, NOTHING, UNDEFINED, Alphabet
from touretzky.induction.rule_hypotheses import (
    IDENTITY,
    LEFT,
    TIER_PREFIX,
    Change,
    Condition,
    Rule,
    Slot,
)

MAX_PASSES = 12  # of an iterative rule, after which its sites count as failures
Morphemes = Sequence[str]  # a word; each code point is a segment ID


class Forms:
    """The `segments` of words between edges, then one `NOTHING`, and each one's morpheme number."""

    def __init__(self, alphabet: Alphabet, segments: Array, morphemes: Array) -> None:
        self.alphabet, self.segments, self.morphemes = alphabet, segments, morphemes

    @classmethod
    def from_words(cls, alphabet: Alphabet, words: Iterable[Morphemes]) -> "Forms":
        parts = [part for word in words for part in (chr(EDGE), *word)] + [chr(EDGE) + chr(NOTHING)]
        numbers = (np.arange(len(parts)) % 128).astype(np.int8)  # Only neighbours are compared.
        segments = np.frombuffer("".join(parts).encode("utf-16-le"), "<i2")
        return cls(alphabet, segments, numbers.repeat([len(part) for part in parts]))

    def list_words(self) -> list[str]:
        return self.segments[1:-2].tobytes().decode("utf-16-le").split(chr(EDGE))

    def find_sites(self, target: str) -> Array:
        """Return the indexes of the class `target`.  An insertion goes before its index."""
        if not target:
            return np.arange(1, len(self.segments) - 1)
        return self.alphabet.get_members(target).take(self.segments).nonzero()[0]

    def match_conditions(self, target: str, conditions: Iterable[Condition]) -> Array:
        """Return the sites of the class `target` that meet `conditions`."""
        sites = self.find_sites(target)
        for slot, test in conditions:
            sites = sites[
                self.alphabet.get_members(test).take(self.read_slot(slot, sites, not target))
            ]
        return sites

    def read_slot(self, slot: Slot, sites: Array, is_insertion: bool) -> Array:
        """Return the segment in `slot` of each of `sites`; for a relation, `EDGE` if it holds."""
        segments, side = self.segments, slot.side
        indexes = sites - 1 if is_insertion and side != LEFT else sites
        for depth, step in enumerate(slot.steps):
            is_blocked = segments.take(indexes) <= NOTHING if depth else None
            if step:
                members = self.alphabet.get_members(step.removeprefix(TIER_PREFIX))
                is_tier = step.startswith(TIER_PREFIX)
                is_visible = (members if is_tier else ~members).take(segments) | (segments == EDGE)
                is_blocked = ~is_visible.take(indexes) if is_tier else is_blocked
                visible = is_visible.nonzero()[0]
                ranks = visible.searchsorted(indexes + (side != LEFT)) - (side == LEFT)
                indexes = visible.take(ranks, mode="clip")
            else:
                indexes = indexes + side
            if is_blocked is not None:
                indexes[is_blocked] = len(segments) - 1
        if not slot.relation:
            return segments.take(indexes)
        if slot.relation == IDENTITY:
            unaccented = self.alphabet.unaccented
            holds = unaccented.take(segments.take(indexes)) == unaccented.take(segments.take(sites))
        else:
            holds = self._find_boundaries(slot.relation).take(indexes + (side != LEFT), mode="clip")
            if slot.steps:
                holds &= segments.take(indexes) > NOTHING
        return np.where(holds, EDGE, NOTHING)

    def _find_boundaries(self, symbol: str) -> Array:
        """Return whether the boundary `symbol` precedes each index."""
        is_edge, holds = self.segments <= NOTHING, np.zeros(len(self.segments), bool)
        is_peripheral = is_edge[1:] | is_edge[:-1]
        if symbol == "+":
            holds[1:] = (self.morphemes[1:] != self.morphemes[:-1]) & ~is_peripheral
            return holds
        # By default, a syllable after the first starts with one consonant, or none after a vowel.
        is_vowel = self.alphabet.is_vowel.take(self.segments)
        counts = is_vowel.cumsum()
        follows_vowel = counts > np.maximum.accumulate(counts * is_edge)
        holds[1:-1] = np.where(is_vowel[1:-1], is_vowel[:-2], is_vowel[2:] & follows_vowel[:-2])
        holds[1:] |= is_peripheral
        return holds

    def find_donors(self, change: Change, sites: Array) -> Array:
        """Return the segment whose values `change` copies at each of `sites`, or `INVALID`."""
        if not change.source:
            return np.full(len(sites), change.donor)
        keys = self.alphabet.get_keys(change.features)
        donors = self.read_slot(change.source, sites, not change.target)
        is_defined = keys.take(donors) != UNDEFINED
        if "-α" in change.text:
            donors = np.where(keys.take(donors), (keys == 0).argmax(), (keys == 1).argmax())
        return np.where(is_defined, donors, INVALID)

    def apply_rule(self, rule: Rule) -> "Forms":
        """Return the output of `rule`.  An iterative rule fires leftmost in each pass."""
        forms = self
        for pass_index in range(MAX_PASSES + 1):
            sites, results = forms.find_changes(rule)
            if not len(sites):
                break
            if not rule.iterative:
                return forms._edit(sites, results, not rule.change.target)
            word_indexes = (forms.segments == EDGE).nonzero()[0].searchsorted(sites)
            is_first = np.concatenate([[True], word_indexes[1:] != word_indexes[:-1]])
            if pass_index == MAX_PASSES:
                results[:] = INVALID
            forms = forms._edit(sites[is_first], results[is_first], False)
        return forms

    def find_changes(self, rule: Rule) -> tuple[Array, Array]:
        """Return the sites at which `rule` changes something, and the new segments."""
        change, alphabet = rule.change, self.alphabet
        sites = self.match_conditions(change.target, rule.conditions)
        donors = self.find_donors(change, sites)
        if change.source:
            sites, donors = sites[donors != INVALID], donors[donors != INVALID]
        olds = self.segments.take(sites) if change.target else np.full(len(sites), NOTHING)
        results = alphabet.change_segments(change.features, olds, donors)
        return sites[results != olds], results[results != olds]

    def _edit(self, sites: Array, results: Array, is_insertion: bool) -> "Forms":
        segments, morphemes = self.segments.copy(), self.morphemes
        if is_insertion:
            numbers = morphemes[sites - (segments[sites - 1] != EDGE)]
            segments = np.insert(segments, sites, results)
            return Forms(self.alphabet, segments, np.insert(morphemes, sites, numbers))
        segments[sites] = results
        if results[0] == NOTHING:
            is_kept = segments != NOTHING
            is_kept[-1] = True
            segments, morphemes = segments[is_kept], morphemes[is_kept]
        return Forms(self.alphabet, segments, morphemes)
