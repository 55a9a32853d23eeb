"""Beam search for the conjunction of conditions under which a change gains the most bits."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from touretzky.common.arrays import Array
from touretzky.induction.alphabet import Alphabet
from touretzky.induction.objective import (
    compute_condition_bits,
    compute_layout_bits,
    compute_rule_bits,
)
from touretzky.induction.rule_hypotheses import (
    BOUNDARIES,
    IDENTITY,
    LEFT,
    RIGHT,
    TARGET,
    TIER_PREFIX,
    Change,
    Condition,
    Rule,
    Slot,
)

MAX_CONDITIONS = 6
BEAM_WIDTH = 3  # for each of the two rankings
MAX_PROPOSALS = 3
MARGIN_BITS = 6  # The gains are estimates, so a rule this far behind the best may be better.
PATHS = [
    *[("",), ("", ""), ("", "", "")],
    *[("C",), ("C", "C"), ("C", "C", "C"), ("C", ""), ("", "C")],
]


class Proposal(NamedTuple):
    """A `rule` and its estimated net `gain`, in bits."""

    gain: float
    rule: Rule


def list_slots(alphabet: Alphabet, change: Change, targets: Array) -> tuple[Slot, ...]:
    """Return the slots that a rule may test, if it makes `change` to the segments `targets`."""
    tiers = []
    if change.target == "C":
        is_liquid = alphabet.get_members("[+approximant]") & alphabet.get_members("[+consonantal]")
        liquids = " ".join(alphabet.names[x] for x in is_liquid.nonzero()[0])
        tiers = ["C", "[+strident]", "[+nasal]", *[f"{{{liquids}}}"] * (" " in liquids)]
    return list_compatible_slots(
        change, tuple(x for x in tiers if alphabet.get_members(x)[targets].mean() > 0.5)
    )


@lru_cache(4096)
def list_compatible_slots(change: Change, tiers: tuple[str, ...]) -> tuple[Slot, ...]:
    slots = [TARGET] * bool(change.target) + [change.source] * bool(change.source)
    for side in (LEFT, RIGHT):
        slots += [Slot(side, steps) for steps in (*PATHS, *((TIER_PREFIX + x,) for x in tiers))]
        # An insertion has one gap, which counts as being on its left.
        paths = [(), ("",)] if change.target or side == LEFT else [("",)]
        slots += [Slot(side, steps, symbol) for steps in paths for symbol in BOUNDARIES]
        if change.target:
            slots += [
                Slot(side, (step,), IDENTITY) for step in ("", "C")[: 1 + (change.target == "V")]
            ]
    used_slots = Rule(change).slots
    return tuple(
        slot
        for slot in dict.fromkeys(slots)
        if slot and compute_layout_bits(change.target, used_slots | {slot}) < np.inf
    )


@lru_cache(1024)
def tabulate_test_bits(alphabet: Alphabet, change: Change, slots: tuple[Slot, ...]) -> Array:
    """Return the bits for each test in each of `slots`, (slot, test); infinite if it is invalid."""
    relations = np.array([x * (x in (*BOUNDARIES, IDENTITY)) for x in alphabet.tests])
    is_valid = np.array([slot.relation for slot in slots])[:, None] == relations
    bits = [[compute_condition_bits(change, x, test) for test in alphabet.tests] for x in (0, 1)]
    return np.where(is_valid, np.array(bits)[[int(slot == TARGET) for slot in slots]], np.inf)


@lru_cache(16_384)
def tabulate_slot_bits(target: str, used: frozenset[Slot], slots: tuple[Slot, ...]) -> Array:
    """Return the bits for adding each of `slots` to a rule that has the slots `used`."""
    bits = np.array([compute_layout_bits(target, used | {slot}) for slot in slots])
    return bits - compute_layout_bits(target, used)


def search_contexts(
    alphabet: Alphabet,
    change: Change,
    slots: tuple[Slot, ...],
    contents: Array,
    site_bits: Array,
    min_gain: float,
) -> list[Proposal]:
    """Return the best rules that make `change` and gain over `min_gain`.

    `contents` has the segment in each of `slots` for each site, and `site_bits` is the gain, or
    the negative loss, from making the change there.
    """
    slot_count, size = len(slots), alphabet.size
    test_bits, weights = tabulate_test_bits(alphabet, change, slots), abs(site_bits)
    # A bin of the histogram is a sign, a slot and a segment.
    bins = contents + size * (np.arange(slot_count) + slot_count * (site_bits < 0)[:, None])
    bins = bins.astype(np.intp)
    root = Rule(change, iterative=change.harmony)
    beam = [(root, np.arange(len(site_bits)), -site_bits[site_bits < 0].sum())]
    proposals = [Proposal(site_bits.sum() - compute_rule_bits(root), root)]
    for _ in range(MAX_CONDITIONS):
        histograms = [
            np.bincount(bins[x].ravel(), weights[x].repeat(slot_count), 2 * slot_count * size)
            for _, x, _ in beam
        ]
        sums = np.concatenate(histograms).reshape(-1, size) @ alphabet.membership
        gains, losses = sums.reshape(len(beam), 2, slot_count, -1).swapaxes(0, 1)
        slot_bits = np.array(
            [tabulate_slot_bits(change.target, x.slots, slots) for x, _, _ in beam]
        )
        added_bits = slot_bits[:, :, None] + test_bits  # (rule, slot, test)
        rule_bits, rule_losses = np.array([(compute_rule_bits(x), y) for x, _, y in beam]).T
        bounds = gains - added_bits - rule_bits[:, None, None]
        min_gain = max(min_gain, max(x.gain for x in proposals) - MARGIN_BITS)
        is_progress = (losses < rule_losses[:, None, None]) | (added_bits < 0)
        indexes = (is_progress & (bounds > min_gain)).ravel().nonzero()[0]
        gains, losses, bounds = (x.take(indexes) for x in (gains, losses, bounds))
        # A condition that keeps most gains is promising, since later ones can remove the losses.
        promises = bounds - gains * (1 - np.sqrt(np.sqrt(gains / (gains + losses + 1))))
        children: dict[tuple[float, float], int] = {}
        for scores in (bounds - losses, promises):
            width = len(children) + BEAM_WIDTH
            for child in np.argsort(-scores.round(6), kind="stable")[: 12 * BEAM_WIDTH].tolist():
                children.setdefault((gains[child], losses[child]), child)
                if len(children) == width:
                    break
        parents, beam = beam, []
        for child in children.values():
            parent, index = divmod(int(indexes[child]), test_bits.size)
            slot, test = divmod(index, len(alphabet.tests))
            rule, sites, _ = parents[parent]
            condition = Condition(slots[slot], alphabet.tests[test])
            rule = rule.replace_conditions(rule.conditions | {condition})
            proposals.append(Proposal(round(bounds[child] - losses[child], 4), rule))
            if losses[child] or TARGET not in rule.slots:
                is_kept = alphabet.get_members(condition.test).take(contents[sites, slot])
                beam.append((rule, sites[is_kept], losses[child]))
        if not beam:
            break
    ranked = dict.fromkeys(sorted(proposals, key=lambda x: -x.gain))
    return list(islice((x for x in ranked if x.gain > min_gain), MAX_PROPOSALS))
