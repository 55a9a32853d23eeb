"""Evaluation of grammars against observed words: the inner loop of induce and solve-paradigm."""

from collections.abc import Sequence
from functools import cache
from itertools import compress
from math import fsum, inf
from typing import Any, NamedTuple

import numpy as np

from touretzky.common.arrays import Array
from touretzky.induction.alphabet import Alphabet
from touretzky.induction.edit_distance import Aligner
from touretzky.induction.forms import Forms, Morphemes
from touretzky.induction.objective import (
    compute_coincidence_bits,
    compute_error_bits,
    compute_rule_bits,
    compute_specified_target_bits,
    compute_unit_bits,
    is_prosodic,
)
from touretzky.induction.rule_hypotheses import Grammar, Rule

MAX_CACHED_SEGMENTS = 30_000_000
OVERHEAD_SEGMENTS = 1500  # as many as take the time of one operation on an empty array


class Analysis(NamedTuple):
    """Underlying `words` for one row of surface forms, and the `bits` to store them."""

    words: Sequence[Morphemes]
    bits: float = 0


class Row(NamedTuple):
    """`surfaces` that one of `analyses` must derive.  The row stands for `weight` rows."""

    surfaces: Sequence[str]
    analyses: Sequence[Analysis]
    weight: float = 1


class Evaluation(NamedTuple):
    """The `distances` of the derived words, the bits of each analysis and row, and their sum."""

    distances: Array
    analysis_bits: Array
    row_bits: Array
    bits: float


class Workspace:
    """What the problems of one search share.  `work` measures its effort, in segments processed.

    Limits are on `work`, never on time, so that no result depends on the speed of the machine.
    """

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet, self.aligner, self.work = alphabet, Aligner(alphabet), 0
        self.has_archiphonemes = bool(alphabet.is_archiphoneme.any())
        self.max_work = inf  # after which every descent stops
        self.rejected_rules: set[Rule] = set()  # whose output the engine did not confirm


def compute_refund(forms: Forms, rule: Rule) -> float:
    """Return the bits that `rule` regains for conditions that would be coincidences in `forms`."""
    bits = []
    for condition in (x for x in rule.conditions if is_prosodic(rule.change, x)):
        others = [x for x in rule.conditions if x.slot.side and not is_prosodic(rule.change, x)]
        count, total = (len(forms.match_conditions("C", others + x)) for x in ([condition], []))
        example_count = len(forms.find_changes(rule)[0])
        probability = (count - example_count + 1) / (total - example_count + 1)
        bits.append(compute_coincidence_bits(condition.test, example_count, probability))
    return fsum(bits)


class Problem:
    """The description length of any grammar for `rows`, each under its cheapest analysis."""

    def __init__(self, workspace: Workspace, rows: Sequence[Row], fixed_bits: float = 0) -> None:
        self.workspace, self.rows, self.fixed_bits = workspace, rows, fixed_bits
        analyses = [analysis for row in rows for analysis in row.analyses]
        self.surfaces = [x for row in rows for _ in row.analyses for x in row.surfaces]
        self.words = [word for analysis in analyses for word in analysis.words]
        self.underlying = Forms.from_words(workspace.alphabet, self.words)
        self.word_analyses = np.arange(len(analyses)).repeat([len(x.words) for x in analyses])
        self.analysis_rows = np.arange(len(rows)).repeat([len(row.analyses) for row in rows])
        self.row_starts = self.analysis_rows.searchsorted(np.arange(len(rows)))
        self.lexical_bits = np.array([analysis.bits for analysis in analyses], float)
        self.row_weights = np.array([row.weight for row in rows], float)
        self.is_paradigm = bool(self.lexical_bits.any())
        word_count = sum(row.weight * len(row.surfaces) for row in rows)
        self.unit_bits = compute_unit_bits(word_count, self.is_paradigm)
        self._clear_caches()

    def _clear_caches(self) -> None:
        self.estimates: dict[tuple[Forms, Forms], Any] = {}  # for rule_proposals
        self._outputs: dict[tuple[Forms, Rule], Forms] = {}
        self._compute_refund = cache(compute_refund)
        self._evaluations: dict[Forms, Evaluation] = {}
        self._interned: dict[bytes, Forms] = {}

    def add_work(self, operation_count: int) -> None:
        self.workspace.work += operation_count * (len(self.underlying.segments) + OVERHEAD_SEGMENTS)

    def derive_forms(self, grammar: Grammar) -> Forms:
        """Return the output of `grammar`.  Equal outputs are one object, so they share a cache."""
        if len(self._interned) * len(self.underlying.segments) > MAX_CACHED_SEGMENTS:
            self._clear_caches()
        forms = self.underlying
        for rule in grammar:
            if (output := self._outputs.get((forms, rule))) is None:
                self.add_work(1 + 2 * rule.iterative)
                if (output := forms.apply_rule(rule)) is not forms:
                    key = output.segments.tobytes() + output.morphemes.tobytes()
                    output = self._interned.setdefault(key, output)
                self._outputs[forms, rule] = output
            forms = output
        return forms

    def evaluate_forms(self, forms: Forms) -> Evaluation:
        if forms not in self._evaluations:
            self.add_work(3)
            pairs = zip(forms.list_words(), self.surfaces, strict=True)
            distances = np.fromiter(map(self.workspace.aligner.distances.__getitem__, pairs), float)
            error_bits = compute_error_bits(distances, self.unit_bits, self.is_paradigm)
            analysis_bits = self.lexical_bits + np.bincount(self.word_analyses, error_bits)
            row_bits = np.minimum.reduceat(analysis_bits, self.row_starts)
            bits = fsum((row_bits * self.row_weights).tolist())
            self._evaluations[forms] = Evaluation(distances, analysis_bits, row_bits, bits)
        return self._evaluations[forms]

    def compute_length(self, grammar: Grammar) -> float:
        """Return the description length of `grammar` and the rows, in bits."""
        if not self.workspace.rejected_rules.isdisjoint(grammar):
            return inf
        data_bits = self.fixed_bits + self.evaluate_forms(self.derive_forms(grammar)).bits
        if not self.is_paradigm:  # whose words include stems that are only candidates
            forms = self.underlying
            for rule in grammar:
                data_bits -= self._compute_refund(forms, rule)
                forms = self._outputs.get((forms, rule)) or forms.apply_rule(rule)
        if self.workspace.has_archiphonemes:
            data_bits += sum(map(compute_specified_target_bits, grammar))
        return round(data_bits + sum(map(compute_rule_bits, grammar)), 4)

    def compute_loss(self, grammar: Grammar, revised: Grammar) -> float:
        """Return the bits that `revised` adds to the rows that `grammar` describes better."""
        old, new = (self.evaluate_forms(self.derive_forms(x)).row_bits for x in (grammar, revised))
        return round(fsum((np.maximum(new - old, 0) * self.row_weights).tolist()), 4)

    def select_cheapest(self, analysis_bits: Array) -> Array:
        """Return the index of each row's first analysis with the fewest `analysis_bits`."""
        if len(analysis_bits) == len(self.rows):
            return self.row_starts
        return np.lexsort([analysis_bits.round(6), self.analysis_rows])[self.row_starts]

    def select_analyses(self, grammar: Grammar) -> list[int]:
        """Return the index, within each row, of its cheapest analysis under `grammar`."""
        analysis_bits = self.evaluate_forms(self.derive_forms(grammar)).analysis_bits
        return (self.select_cheapest(analysis_bits) - self.row_starts).tolist()

    def count_errors(self, grammar: Grammar) -> Array:
        """Return the number of words in each row that `grammar` derives incorrectly."""
        evaluation = self.evaluate_forms(self.derive_forms(grammar))
        counts = np.bincount(self.word_analyses, evaluation.distances > 0)
        return counts[self.select_cheapest(evaluation.analysis_bits)]

    def list_derived_words(self, grammar: Grammar) -> list[Morphemes]:
        """Return the underlying words, in the cheapest analyses, that `grammar` gets right."""
        evaluation = self.evaluate_forms(self.derive_forms(grammar))
        is_selected = np.isin(self.word_analyses, self.select_cheapest(evaluation.analysis_bits))
        return list(compress(self.words, is_selected & (evaluation.distances == 0)))

    def compute_error_rate(self, grammar: Grammar) -> float:
        word_counts = [len(row.surfaces) for row in self.rows]
        return self.count_errors(grammar) @ self.row_weights / (self.row_weights @ word_counts)
