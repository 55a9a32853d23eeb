"""The candidate stems of each row, and the problem of choosing among them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from touretzky.induction.alphabet import NOTHING
from touretzky.induction.edit_distance import Edit, Memo
from touretzky.induction.objective import compute_morpheme_bits, compute_unfaithfulness_bits
from touretzky.induction.paradigms.affixes import AffixSearch, Frames
from touretzky.induction.problem import Analysis, Problem, Row, Workspace
from touretzky.induction.rule_hypotheses import Grammar

MAX_CROSSED_ALLOMORPHS = 4
MAX_CROSSED_EDITS = 3
MIN_STEMS, MAX_STEMS, MAX_WORDS = 6, 24, 2000  # A row has fewer candidates in a larger table.
MAX_RESTORED_STEMS = 12


class Paradigm:
    """Surface `rows`, whose cells are words, or "" for a gap."""

    def __init__(self, workspace: Workspace, rows: Sequence[Sequence[str]]) -> None:
        self.workspace, self.rows, self.affixes = workspace, rows, AffixSearch(workspace, rows)
        self.unaccented = workspace.alphabet.unaccented.tolist()
        form_count = sum(map(len, self.affixes.columns))
        self.max_stems = min(max(MAX_WORDS // form_count, MIN_STEMS), MAX_STEMS)
        self.restored_stems: list[list[str]] = [[] for _ in rows]
        self._unfaithfulness = Memo(self._compute_unfaithfulness)

    def remove_accents(self, morpheme: str) -> str:
        return morpheme.translate(self.unaccented)

    def make_problem(self, frames: Frames, has_accents: bool = True) -> Problem:
        """Return the problem whose analyses put each row's candidate stems in `frames`."""
        rows = []
        for cells, restored in zip(self.rows, self.restored_stems, strict=True):
            stems = self.list_stems(cells, frames) + restored
            stems = stems if has_accents else list(map(self.remove_accents, stems))
            analyses = [self.make_analysis(x, cells, frames) for x in dict.fromkeys(stems)]
            rows.append(Row([x for x in cells if x], analyses))
        affix_bits = sum(self.compute_bits(affix) for frame in frames for affix in frame)
        problem = Problem(self.workspace, rows, affix_bits)
        problem.add_work(40)
        return problem

    def compute_bits(self, morpheme: str) -> float:
        accent_count = sum(map(str.__ne__, morpheme, self.remove_accents(morpheme)))
        return compute_morpheme_bits(len(morpheme), accent_count)

    def make_analysis(self, stem: str, cells: Sequence[str], frames: Frames) -> Analysis:
        words = {i: (x, stem, y) for i, (x, y) in enumerate(frames) if cells[i]}
        bits = sum(self._unfaithfulness["".join(word), cells[i]] for i, word in words.items())
        return Analysis(list(words.values()), self.compute_bits(stem) + bits)

    def _compute_unfaithfulness(self, pair: tuple[str, str]) -> float:
        aligner, is_vowel = self.workspace.aligner, self.workspace.alphabet.is_vowel
        count = sum(
            old == NOTHING and not is_vowel[new] for _, old, new in aligner.list_edits(*pair)
        )
        return compute_unfaithfulness_bits(aligner.distances[pair], count)

    def list_stems(self, cells: Sequence[str], frames: Frames) -> list[str]:
        """Return the allomorphs of a row, and their mixtures, with and without accents."""
        splits = [self.affixes.splits[x] for x in zip(cells, frames, strict=True) if x[0]]
        allomorphs = [x for x, _ in Counter(x[0][1] for x in splits).most_common()]
        stems = allomorphs + [stem for x in splits for _, stem in x[1:]]
        for first, second in combinations(allomorphs[:MAX_CROSSED_ALLOMORPHS], 2):
            edits = self.workspace.aligner.list_edits(first, second)
            if len(edits) <= MAX_CROSSED_EDITS + 1:
                for size in range(1, len(edits)):
                    stems += [apply_edits(first, x) for x in combinations(edits, size)]
        stems = list(dict.fromkeys(filter(None, stems)))[: self.max_stems]
        return list(dict.fromkeys([*stems, *map(self.remove_accents, stems)]))

    def restore_stems(self, problem: Problem, grammar: Grammar) -> bool:
        """Give each row that has an error the stems that undo one of the changes of `grammar`.

        Such a stem may surface in no form.  Return whether any is new.
        """
        aligner, output = self.workspace.aligner, problem.derive_forms(grammar)
        pairs = zip(problem.underlying.list_words(), output.list_words(), strict=True)
        changes = Counter(edit[1:] for pair in pairs for edit in aligner.list_edits(*pair))
        stems, error_counts, has_new = (
            get_stems(problem, grammar),
            problem.count_errors(grammar),
            False,
        )
        for index in error_counts.nonzero()[0].tolist():
            known = {analysis.words[0][1] for analysis in problem.rows[index].analyses}
            restored = undo_changes(stems[index], [x for x, _ in changes.most_common()])
            new = [x for x in dict.fromkeys(restored) if x and x not in known][:MAX_RESTORED_STEMS]
            if new and not self.restored_stems[index]:
                self.restored_stems[index], has_new = new, True
        return has_new


def get_stems(problem: Problem, grammar: Grammar) -> list[str]:
    """Return the cheapest stem of each row under `grammar`."""
    indexes = problem.select_analyses(grammar)
    return [row.analyses[i].words[0][1] for row, i in zip(problem.rows, indexes, strict=True)]


def apply_edits(word: str, edits: Sequence[Edit]) -> str:
    for index, old, new in reversed(edits):
        word = word[:index] + chr(new) * (new != NOTHING) + word[index + (old != NOTHING) :]
    return word


def undo_changes(stem: str, changes: Iterable[tuple[int, ...]]) -> Iterator[str]:
    """Yield `stem` with one of `changes` reversed.  Only its edges can regain a segment."""
    for old, new in changes:
        indexes = (
            (len(stem), 0) if new == NOTHING else (i for i, x in enumerate(stem) if ord(x) == new)
        )
        yield from (apply_edits(stem, [(index, new, old)]) for index in indexes)
