"""Syllables as bits on segments, after Touretzky and Wheeler (1990).

Maximal nuclei are assigned first, then maximal onsets, then maximal codas.  A dot in the input is a
boundary regardless of the patterns.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from touretzky.common.arrays import Array, count_cumulative
from touretzky.manymaps.array_engine import tags
from touretzky.manymaps.array_engine.bitsets import (
    fill_runs,
    propagate_bits,
    select_disjoint_runs,
    shift_bits,
)
from touretzky.manymaps.array_engine.environments import (
    NO_MATCH,
    Activity,
    Context,
    encode_activity,
    make_empty_context,
)
from touretzky.manymaps.array_engine.levels import Level
from touretzky.manymaps.array_engine.symbol_table import OPEN_END
from touretzky.manymaps.array_engine.text.prosodic_marks import is_syllable_boundary
from touretzky.phonology.grammar.elements import Terms
from touretzky.phonology.grammar.syllable_patterns import SyllablePatterns

# Returns the context that matches, in a level and a direction, some terms and then a context.
ContextMatcher = Callable[[Level, int, Terms, Context], Context]


class Syllables(NamedTuple):
    """A row mask for each syllable role, and a mask of the rows that follow a syllable boundary.

    For a tier, `rows` holds the indexes of the tier's rows in the parent level.
    """

    roles: dict[str, Array]
    follows_boundary: Array
    rows: Array | None = None

    def match_role(self, role: str, expected: bool) -> Activity:
        """Return the activity of the rows whose bit for `role` equals `expected`."""
        bits = self.roles[role] if self.rows is None else self.roles[role].take(self.rows)
        return encode_activity(bits if expected else ~bits)

    @property
    def boundaries(self) -> Array:
        """Whether a boundary lies in each gap."""
        inner_gaps = self.follows_boundary[1:]
        if self.rows is not None:
            inner_gaps = np.diff(count_cumulative(self.follows_boundary).take(self.rows)) > 0
        return np.concatenate([[False], inner_gaps, [False]])

    def restrict_to_tier(self, tier: Level) -> "Syllables":
        """Return these syllables restricted to the rows of `tier`."""
        return self._replace(rows=tier.parent_rows)


class Domains(NamedTuple):
    """Row masks for the syllabification domains, which are the spans between dots and word edges.

    `is_dotted` is true throughout a word that contains a dot.
    """

    is_start: Array
    is_edge: Array
    is_dotted: Array

    def find_entry_rows(self, step: int) -> Array:
        """Return a mask of the first row of each domain, in the direction `step`."""
        return self.is_start if step > 0 else shift_bits(self.is_start, -1)


def syllabify(level: Level, patterns: SyllablePatterns, match_context: ContextMatcher) -> Syllables:
    """Return the syllables of `level` according to `patterns`."""

    def match_starts(terms: Terms) -> Array:
        return np.asarray(
            match_context(level, 1, terms, make_empty_context(level.segments))[:-1] < NO_MATCH
        )

    nucleus_matches = [(len(pattern), match_starts(pattern)) for pattern in patterns.nuclei]
    domains = _find_domains(level, [is_match for _, is_match in nucleus_matches])
    is_peak, is_nucleus = _find_nuclei(nucleus_matches, domains)
    onset_context = match_context(
        level.mask_rows(is_nucleus), 1, patterns.onset, encode_activity(np.append(is_peak, False))
    )
    is_onset = _find_margins(onset_context[:-1] < NO_MATCH, is_nucleus, is_nucleus, domains, 1)
    is_assigned = is_nucleus | is_onset
    coda_context = match_context(
        level.mask_rows(is_assigned),
        -1,
        patterns.coda,
        encode_activity(np.append(False, is_nucleus)),
    )
    is_coda = _find_margins(coda_context[1:] < NO_MATCH, is_nucleus, is_assigned, domains, -1)

    is_syllabified = is_assigned | is_coda
    is_start = (is_onset | is_peak) > shift_bits(is_onset)
    is_mora = is_nucleus | is_coda & match_starts(patterns.moras)
    follows_mora = shift_bits(propagate_bits(is_mora, ~is_start, 1))
    is_second_mora = is_mora & ~is_start & follows_mora | is_nucleus & match_starts(
        patterns.long_segment
    )
    is_heavy = is_syllabified & fill_runs(is_second_mora, is_start)
    roles = dict(
        onset=is_onset,
        nucleus=is_nucleus,
        coda=is_coda,
        stray=~is_syllabified,
        heavy=is_heavy,
        peak=is_peak,
    )
    return Syllables(
        roles, is_start | (shift_bits(is_syllabified) > is_syllabified) | domains.is_start
    )


def _find_domains(level: Level, nucleus_masks: list[Array]) -> Domains:
    """Return the domains of `level`, merging any that has no row in `nucleus_masks`."""
    is_edge = level.segments <= OPEN_END
    is_at_edge, follows_dot = is_edge | shift_bits(is_edge), np.zeros_like(is_edge)
    if tags.has_text_indexes(level.tags):
        syllable_ids = tags.get_syllable_ids(level.tags.take(level.columns))
        slots = np.flatnonzero((syllable_ids != np.roll(syllable_ids, 1)) > is_at_edge)
        follows_dot[slots] = (
            is_syllable_boundary(slots, np.any(nucleus_masks, 0), level.segments)
            if len(slots)
            else False
        )
    return Domains(
        follows_dot | is_at_edge,
        is_edge,
        fill_runs(follows_dot, is_edge) if follows_dot.any() else follows_dot,
    )


def _find_nuclei(nucleus_matches: list[tuple[int, Array]], domains: Domains) -> tuple[Array, Array]:
    """Return masks of the first row of each nucleus, and of all nucleus rows.

    `nucleus_matches` pairs each pattern's length with a mask of the rows where it starts.
    """
    max_lengths = np.zeros(len(domains.is_edge), np.int16)
    for length, is_match in nucleus_matches:
        for step in range(1, length):
            is_match = is_match > shift_bits(domains.is_start, -step)
        np.maximum(max_lengths, is_match * np.int16(length), out=max_lengths)
    is_peak, is_nucleus = select_disjoint_runs(max_lengths)
    continues_syllable = domains.is_dotted & shift_bits(is_nucleus) & ~domains.is_start
    return is_peak > continues_syllable, is_nucleus


def _find_margins(
    matches_pattern: Array, is_nucleus: Array, is_assigned: Array, domains: Domains, step: int
) -> Array:
    """Return a mask of the onsets if `step` is 1, or of the codas if it is -1.

    A margin is a run of unassigned rows from the first row in `matches_pattern` up to a nucleus.
    """
    is_free, is_entry = ~(is_assigned | domains.is_edge), domains.find_entry_rows(step)
    is_start = (
        matches_pattern
        | shift_bits(matches_pattern & domains.is_edge, step)
        | is_entry & domains.is_dotted
    )
    is_after_start = propagate_bits(is_start & is_free, is_free & ~is_entry, step)
    reaches_nucleus = propagate_bits(is_nucleus, is_free & ~domains.find_entry_rows(-step), -step)
    return np.asarray(is_after_start & reaches_nucleus)
