"""New rules for one index of a grammar, from an estimate of what each change gains at each site."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from touretzky.common.arrays import Array
from touretzky.induction.alphabet import EDGE, INVALID, NOTHING, UNDEFINED
from touretzky.induction.beam_search import MARGIN_BITS, Proposal, list_slots, search_contexts
from touretzky.induction.change_proposals import propose_changes
from touretzky.induction.forms import Forms
from touretzky.induction.objective import INDEL_UNITS, compute_rule_bits
from touretzky.induction.problem import Problem
from touretzky.induction.rule_hypotheses import TIER_PREFIX, Change, Grammar, Rule, Slot

MAX_EDIT_TYPES = 24
MAX_SEARCHED_CHANGES = 24
ERROR_UNITS = 7  # the estimated distance of a wrong change
# The proportion of a vowel's sites at which harmony must ignore it, with and without exceptions.
TRANSPARENCY_THRESHOLDS = (0.12, 0)


class Gains(NamedTuple):
    """The `bits` that `change` gains at `sites`, if each row takes the analysis in `analyses`."""

    change: Change
    sites: Array
    bits: Array
    analyses: Array
    bound: float  # on the net gain of any rule


def insert_best_rules(
    problem: Problem,
    grammar: Grammar,
    indexes: Iterable[int],
    tabu_changes: Container[Change] = (),
    min_gain: float = 0,
    loss_weight: int = 1,
) -> list[tuple[int, Rule]]:
    """Return the best new rules for `grammar`, best first, each after its one of `indexes`.

    This is branch and bound: it skips a change that cannot gain as much as the best rule so far,
    or `min_gain`, give or take the error of the estimates.  A loss counts `loss_weight` times.
    """
    output, length = problem.derive_forms(grammar), problem.compute_length(grammar)
    options = []
    for index in dict.fromkeys(indexes):
        if (key := (problem.derive_forms(grammar[:index]), output)) not in problem.estimates:
            problem.estimates[key] = SiteEstimates(problem, *key)
        estimates = problem.estimates[key]
        options += [(x, index, estimates) for x in estimates.gains if x.change not in tabu_changes]
    options.sort(key=lambda option: -option[0].bound)
    exact_gains = {}
    for gains, index, estimates in options[:MAX_SEARCHED_CHANGES]:
        for gain, rule in estimates.find_rules(gains, min_gain - MARGIN_BITS, loss_weight):
            if gain > min_gain - MARGIN_BITS:
                extension = (*grammar[:index], rule, *grammar[index:])
                loss = (loss_weight - 1) * problem.compute_loss(grammar, extension)
                exact_gains[index, rule] = length - problem.compute_length(extension) - loss
                min_gain = max(min_gain, exact_gains[index, rule])
    return sorted(exact_gains, key=lambda x: -exact_gains[x])


class SiteEstimates:
    """The edits from the `forms` that a new rule would read to the surface forms.

    An edit is pending if the grammar's `output` still needs it.  Later rules make the others.
    """

    def __init__(self, problem: Problem, forms: Forms, output: Forms) -> None:
        self.problem, self.forms, self.alphabet = problem, forms, forms.alphabet
        self.evaluation = problem.evaluate_forms(output)
        find_edits = problem.workspace.aligner.edits.__getitem__
        is_edge = forms.segments == EDGE
        starts = (is_edge.nonzero()[0][:-1] + 1).tolist()
        words = zip(starts, forms.list_words(), output.list_words(), problem.surfaces, strict=True)
        edits = [
            (start + index, old, new, new in pending)
            for start, word, derived, surface in words
            if word != surface
            for pending in [[edit[2] for edit in find_edits((derived, surface))]]
            for index, old, new in find_edits((word, surface))
        ]
        self.edits = np.array(edits, int).reshape(-1, 4)
        self.pending = self.edits[self.edits[:, 3] > 0].T[:3]  # sites, old and new segments
        word_indexes = np.minimum(is_edge.cumsum() - is_edge - 1, len(starts) - 1)
        self.site_analyses = problem.word_analyses[word_indexes]
        self.goals = forms.segments.copy()
        sites, olds, news, _ = self.edits.T
        self.goals[sites[olds != NOTHING]] = news[olds != NOTHING]
        self._slot_contents: dict[tuple[Slot, bool], Array] = {}
        self._proposals: dict[tuple[Change, int], tuple[float, list[Proposal]]] = {}
        self.gains = list(
            filter(None, map(self.estimate_gains, dict.fromkeys(self.generate_changes())))
        )
        problem.add_work(40)

    def find_rules(self, gains: Gains, min_gain: float, loss_weight: int) -> list[Proposal]:
        """Return `search_contexts`, or an earlier result that had no higher `min_gain`."""
        if gains.bound <= min_gain:
            return []
        key = gains.change, loss_weight
        if self._proposals.get(key, (np.inf,))[0] > min_gain:
            self.problem.add_work(8)
            self._proposals[key] = min_gain, self.search_contexts(gains, min_gain, loss_weight)
        return self._proposals[key][1]

    def generate_changes(self) -> Iterator[Change]:
        """Yield the changes for the types of edit that are pending in the most rows."""
        sites, olds, news = self.pending
        size, analyses = self.alphabet.size, self.site_analyses[sites]
        rows = self.problem.analysis_rows[analyses]
        excess_bits = self.evaluation.analysis_bits[analyses] - self.evaluation.row_bits[rows]
        weights = self.problem.row_weights[rows] / (1 + excess_bits / INDEL_UNITS)
        types, inverse = np.unique(olds * size + news, return_inverse=True)
        ranks = np.argsort(-np.bincount(inverse, weights).round(6), kind="stable")
        changes = dict.fromkeys(
            change
            for edit_type in types[ranks[:MAX_EDIT_TYPES]].tolist()
            for change in propose_changes(self.alphabet, *divmod(edit_type, size))
        )
        for change in changes:
            yield change
            if change.harmony and len(change.features) == 1 and "-α" not in change.text:
                yield from self.skip_transparent_vowels(change)

    def skip_transparent_vowels(self, change: Change) -> Iterator[Change]:
        """Yield the harmony `change` on a tier without the vowels that mispredict its value."""
        alphabet, (sites, olds, news, _) = self.alphabet, self.edits.T
        keys = alphabet.get_keys(change.features)
        is_relevant = alphabet.is_vowel[olds] & (keys[news] != UNDEFINED)
        sites, olds, news, _ = self.edits[is_relevant & (keys[olds] != keys[news])].T
        donors = alphabet.unaccented[self.forms.find_donors(change, sites)]
        is_wrong = (keys[donors] != keys[news]) & (donors != INVALID)
        counts, error_counts = (np.bincount(donors, x, alphabet.size) for x in (None, is_wrong))
        for threshold in TRANSPARENCY_THRESHOLDS:
            is_transparent = (error_counts > threshold * counts)[alphabet.unaccented]
            vowels = np.unique(alphabet.unaccented[alphabet.is_vowel & ~is_transparent])
            if change.source and error_counts[is_transparent].sum() > 1 and len(vowels) > 2:
                step = f"{TIER_PREFIX}{{{' '.join(alphabet.names[x] for x in vowels)}}}"
                yield change._replace(source=Slot(change.source.side, (step,)))

    def estimate_gains(self, change: Change) -> Gains | None:
        """Return the gains of `change`, with each row under the analysis that it makes cheapest."""
        alphabet, problem, (sites, olds, news) = self.alphabet, self.problem, self.pending
        keys = alphabet.get_keys(change.features)
        is_target = alphabet.get_members(change.target)[olds] if change.target else olds == NOTHING
        donors = self.find_donors(change, sites)
        if change.text == "∅":
            is_useful = is_target & (news == NOTHING)
        else:
            is_useful = is_target & (keys[donors] == keys[news]) & (keys[news] != keys[olds])
            is_useful &= keys[news] != UNDEFINED
        sites, olds, news = self.pending[:, is_useful]
        min_bits = compute_rule_bits(Rule(change, iterative=change.harmony))
        analyses = self.site_analyses[sites]
        weights = problem.unit_bits * problem.row_weights[problem.analysis_rows[analyses]]
        if weights.sum() * INDEL_UNITS < min_bits - MARGIN_BITS or not len(sites):
            return None
        if change.target and change.text != "∅":
            results = alphabet.change_segments(change.features, olds, donors[is_useful])
            units = np.maximum(
                alphabet.distances[olds, news] - alphabet.distances[results, news], 0
            )
            # An archiphoneme that has the wrong value is no longer a target for other rules.
            units[alphabet.is_archiphoneme[olds] & (results != news)] = 0
        else:
            units = np.full(len(sites), INDEL_UNITS)
        chosen, bits = problem.row_starts, units * weights
        if len(problem.lexical_bits) > len(chosen):
            # An analysis that is not the cheapest yet spends part of its gain on catching up.
            gains = np.bincount(analyses, bits, len(problem.lexical_bits))
            new_bits = self.evaluation.analysis_bits - gains
            chosen = problem.select_cheapest(new_bits)
            proportions = np.zeros(len(gains))
            proportions[chosen] = self.evaluation.row_bits - new_bits[chosen]
            bits *= (proportions / np.maximum(gains, 1))[analyses]
        return Gains(change, sites, bits, chosen, round(bits.sum() - min_bits, 4))

    def find_donors(self, change: Change, sites: Array) -> Array:
        """Return `Forms.find_donors`, looking past the vowels that iteration would change first."""
        if change.harmony and change.source and change.source.tier:
            goals = np.where(self.alphabet.is_vowel[self.goals], self.goals, self.forms.segments)
            return Forms(self.alphabet, goals, self.forms.morphemes).find_donors(change, sites)
        return self.forms.find_donors(change, sites)

    def search_contexts(self, gains: Gains, min_gain: float, loss_weight: int) -> list[Proposal]:
        """Return the rules whose contexts best separate `gains` from the sites of a loss."""
        problem, forms, change = self.problem, self.forms, gains.change
        keys, sites = self.alphabet.get_keys(change.features), forms.find_sites(change.target)
        losses = np.zeros(len(problem.lexical_bits))
        losses[gains.analyses] = problem.row_weights * problem.unit_bits * ERROR_UNITS * loss_weight
        bits = np.zeros(len(forms.segments))
        olds, goals, donors = (
            forms.segments[sites],
            self.goals[sites],
            self.find_donors(change, sites),
        )
        is_harmful = donors != INVALID
        if change.target:
            is_harmful &= goals != NOTHING
            if change.text != "∅":
                is_harmful &= (keys[donors] != keys[olds]) & (keys[donors] != keys[goals])
            if change.harmony and change.source:  # The source may change first, by iteration.
                sources = Forms(self.alphabet, self.goals, forms.morphemes)
                is_harmful &= keys[sources.find_donors(change, sites)] != keys[goals]
            if (mask := self.alphabet.is_archiphoneme[olds] & (donors > INVALID)).any():
                results = self.alphabet.change_segments(change.features, olds[mask], donors[mask])
                is_harmful[mask] = results != goals[mask]
        bits[sites] = -losses[self.site_analyses[sites]] * is_harmful
        bits[gains.sites[gains.bits > 0]] = gains.bits[gains.bits > 0]
        sites = (bits := (bits * 4).round() / 4).nonzero()[0]  # Sums are then exact in any order.
        slots = list_slots(self.alphabet, change, forms.segments[gains.sites])
        contents = np.array([self.read_slot(slot, not change.target) for slot in slots])[:, sites].T
        return search_contexts(self.alphabet, change, slots, contents, bits[sites], min_gain)

    def read_slot(self, slot: Slot, is_insertion: bool) -> Array:
        """Return the contents of `slot` at every index of the forms, once for all the changes."""
        key = slot, is_insertion and slot.side > 0
        if key not in self._slot_contents:
            sites = np.arange(len(self.forms.segments)).clip(1, len(self.forms.segments) - 2)
            self._slot_contents[key] = self.forms.read_slot(slot, sites, key[1])
        return self._slot_contents[key]
