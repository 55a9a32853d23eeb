"""Each stage of the search has a problem whose best solution is not found without it."""

import pytest
from grammars import generate_pairs, generate_paradigm

from touretzky import derive
from touretzky.induction import grammar_search, pipeline
from touretzky.induction.corpus import Corpus
from touretzky.induction.forms import Forms
from touretzky.induction.paradigms import solver


def disable_stage(monkeypatch, module, name):
    stage, replacement = getattr(module, name), lambda *_: ()
    stages = [replacement if x is stage else x for x in grammar_search.QUICK_STAGES]
    monkeypatch.setattr(module, name, replacement)
    monkeypatch.setattr(grammar_search, "QUICK_STAGES", stages)


def compute_induced_length(seed):
    pairs = generate_pairs(seed, 40)[1]
    corpus = Corpus([form for pair in pairs for form in pair], [])
    problem = pipeline.make_problem(corpus)
    *_, (_, grammar) = pipeline.search_problem(corpus, problem)
    return problem.compute_length(grammar)


def make_paradigm(rows):
    corpus = Corpus(forms := sorted({form for row in rows for form in row if form}), [])
    words = solver.read_words(corpus, forms)
    return solver.Paradigm(corpus.workspace, [[words.get(x, "") for x in row] for row in rows])


def derive_rows(rules, stems, suffixes):
    return [[x.surface for x in derive(rules, [stem + y for y in suffixes])] for stem in stems]


def find_last_length(paradigm, start):
    return [start, *solver.search_paradigm(paradigm, start)][-1].length


def solve_generated_paradigm():
    paradigm = make_paradigm(generate_paradigm(3, 10)[2])
    return find_last_length(paradigm, solver.make_first_guess(paradigm))


def solve_with_abstract_stem():
    stems = "lok suk mik tak lox sux mix loʔ suʔ miʔ lom sun mil tap ru ne pas".split()
    rows = derive_rows("k -> ʔ / _ #\nk -> x / _ a", stems, ["", "+a", "+ni"])
    rows[0][2] = ""  # No form of this row has its k.
    paradigm = make_paradigm(rows)
    return find_last_length(paradigm, solver.make_first_guess(paradigm))


def solve_from_wrong_suffix():
    paradigm = make_paradigm([[x, x + "ia"] for x in "tul mos fan sik rap".split()])
    frames = (("", ""), ("", paradigm.rows[0][1][-1]))
    return find_last_length(paradigm, solver.Hypothesis(frames, paradigm.make_problem(frames), ()))


# Seeds of `generate_pairs` on which the other stages do not make up for each one.
GRAMMAR_STAGE_SEEDS = {
    "generate_additions": 9,
    "generate_perturbations": 10,
    "generate_simplifications": 11,
    "generate_specializations": 11,
    "generate_safe_additions": 12,
    "generate_restarts": 12,
    "generate_replacements": 34,
}


@pytest.mark.slow
@pytest.mark.parametrize("name, generator_seed", list(GRAMMAR_STAGE_SEEDS.items()))
def test_grammar_is_longer_without_stage(name, generator_seed, monkeypatch):
    length = compute_induced_length(generator_seed)
    disable_stage(monkeypatch, grammar_search, name)
    assert compute_induced_length(generator_seed) > length


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, compute_length, other_names",
    [
        ("generate_guesses", solve_generated_paradigm, []),
        ("revise_stems", solve_with_abstract_stem, []),
        # These two recover from a poor start, so the stages that would avoid one are disabled.
        ("revise_affixes", solve_from_wrong_suffix, ["generate_guesses"]),
        ("revise_rules", solve_generated_paradigm, ["generate_guesses", "revise_affixes"]),
    ],
)
def test_solution_is_longer_without_stage(name, compute_length, other_names, monkeypatch):
    for other_name in other_names:
        disable_stage(monkeypatch, solver, other_name)
    length = compute_length()
    disable_stage(monkeypatch, solver, name)
    assert compute_length() > length


def test_quick_descent_corrects_rule_order_only_with_moves(monkeypatch):
    words = "lod lodi kub kubi sada mat mati rida nib niba tobi bud".split()
    pairs = [
        (x.underlying, x.surface) for x in derive("{b d} -> [-voice] / _ #\ni -> ∅ / _ #", words)
    ]
    problem = pipeline.make_problem(Corpus([form for pair in pairs for form in pair], []))
    grammar = grammar_search.find_optimum(problem, ())
    assert len(grammar) == 2
    disable_stage(monkeypatch, grammar_search, "generate_additions")
    assert (
        grammar_search.find_optimum(problem, grammar[::-1], grammar_search.QUICK_STAGES) == grammar
    )
    disable_stage(monkeypatch, grammar_search, "generate_moves")
    assert (
        grammar_search.find_optimum(problem, grammar[::-1], grammar_search.QUICK_STAGES) != grammar
    )


def test_engine_rejects_rule_that_search_mispredicts(monkeypatch):
    pairs = [("lod", "lot"), ("bid", "bit"), ("sud", "sut"), ("bib", "bib"), ("mil", "mil")]
    corpus = Corpus([form for pair in pairs for form in pair], [])
    problem = pipeline.make_problem(corpus)
    grammar = grammar_search.find_optimum(problem, ())
    assert corpus.confirm_grammar(problem, grammar) == grammar != ()
    apply_rule = Forms.apply_rule
    monkeypatch.setattr(
        Forms, "apply_rule", lambda forms, x: forms if x in grammar else apply_rule(forms, x)
    )
    assert set(corpus.confirm_grammar(problem, grammar)).isdisjoint(grammar)
    assert corpus.workspace.rejected_rules == set(grammar)
