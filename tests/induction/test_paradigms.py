"""Tests of solving a paradigm from its surface forms."""

import pickle

import pytest
from command_line import run_touretzky
from grammars import generate_paradigm

from touretzky import TouretzkyError, derive, solve_paradigm, write_table
from touretzky.induction.paradigms import solver

POLISH_RULES = "o -> u / _ [+voice -nasal] #\n[-sonorant] -> [-voice] / _ #"
POLISH_STEMS = "klub trup dom snop ʒwob trud kot lod nos voz ɡruz sok roɡ wuk bor ʃum".split()


def make_table(rules, stems, frames):
    rows = [
        [x.surface for x in derive(rules, [y.replace("_", stem) for y in frames])] for stem in stems
    ]
    return [[f"form{index}" for index in range(len(frames))], *rows]


POLISH = make_table(POLISH_RULES, POLISH_STEMS, ["_", "_+i"])
PROBLEMS = {
    "counterbleeding": (POLISH_RULES, " ".join(POLISH_STEMS), "_ _+i"),
    "deletion": ("C -> ∅ / _ #", "tulaf inum motus ʔalof sili pulut tau fao laʔas oso", "_ _+ia"),
    "epenthesis": (
        "∅ -> a / C _ C #",
        "dobr mokr ledn zelen jasn boɡat sitn mlad ran",
        "_ _+i _+o",
    ),
    "prefix": (
        "n -> [αplace] / _ [αplace]",
        "pata kilo tumi bela ɡosu dira aki ulo",
        "_ in+_ ma+_",
    ),
    "harmony": ("a -> e / [V +front] C0 _", "ip kol el pul son diʃ kuʃ ev at sis", "_ _+lar _+dan"),
    # No form has both vowels of a stem.
    "stress": (
        "V -> [+stress] / _ C0 V C0 #\n[V -stress] -> ə",
        "daŋob teʔib ŋetom tabak ʔarom sesob kilut mupel",
        "_ _+ə _+lə",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PROBLEMS)
def test_stems_and_affixes_are_recovered(name):
    rules, stems, frames = PROBLEMS[name]
    solution = solve_paradigm(make_table(rules, stems.split(), frames.split()))
    assert solution.stems == stems.split() and not solution.exceptions
    assert len(solution.language.rules) == rules.count("->")
    words, forms = zip(*solution.pairs, strict=True)
    assert tuple(x.surface for x in derive(solution, list(words))) == forms


@pytest.mark.slow
def test_gaps_are_predicted_and_row_order_is_irrelevant():
    _, _, rows, visible_rows = generate_paradigm(2)
    header = [f"form{index}" for index in range(len(rows[0]))]
    solution, reversed_solution = (solve_paradigm([header, *visible_rows[::x]]) for x in (1, -1))
    assert solution.stems == reversed_solution.stems[::-1]
    assert solution.format_language() == reversed_solution.format_language()
    words = [frame.replace("_", stem) for stem in solution.stems for frame in solution.frames]
    assert rows != visible_rows and solution.language.rules
    assert [x.surface for x in derive(solution, words)] == [x for row in rows for x in row]


def test_solution_displays_as_worked_answer(tmp_path):
    solution = solve_paradigm(POLISH)
    assert (solution.prefixes, solution.suffixes) == (["", ""], ["", "i"])
    for text in ("/lod/", "_+i", " before final-devoicing", "Derivations", "32 of 32 forms"):
        assert text in repr(solution)
    assert repr(pickle.loads(pickle.dumps(solution))) == repr(solution)
    write_table(solution, tmp_path / "solution.md")
    assert "/lod/" in (tmp_path / "solution.md").read_text("utf-8")


@pytest.mark.slow
def test_command_writes_files_that_check_accepts(tmp_path):
    table, rules, lexicon = (tmp_path / name for name in ("nouns.csv", "nouns.hy", "stems.tsv"))
    glosses = ["gloss", "=club", *"x" * 15]
    table.write_text(
        "".join(f"{a},{b},{x}\n" for (a, b), x in zip(POLISH, glosses, strict=True)), "utf-8"
    )
    arguments = ["solve", table, "-o", rules, "--lexicon", lexicon]
    rules.write_text("; my notes")
    assert "--force" in run_touretzky(*arguments).stderr and not lexicon.exists()
    assert "different files" in run_touretzky("solve", table, "--lexicon", table, "--force").stderr
    assert "/lod/" in run_touretzky(*arguments, "--force").stdout
    assert lexicon.read_text("utf-8").startswith("stem\t_\t_+i\tgloss\nklub\tklup\tklubi\t'=club\n")
    result = run_touretzky("check", rules, lexicon)
    assert result.returncode == 0 and "32 of 32" in result.stdout


def test_interrupt_returns_best_solution_so_far(monkeypatch):
    def interrupt_after_first_step(*arguments, search=solver.search_paradigm):
        yield next(search(*arguments))
        raise KeyboardInterrupt

    monkeypatch.setattr(solver, "search_paradigm", interrupt_after_first_step)
    solution = solve_paradigm(POLISH)
    assert "interrupted" in repr(solution) and len(solution.language.rules) == 1
    assert solution.exceptions


@pytest.mark.parametrize(
    "table, message",
    [
        ([["a", "b"], ["hund", "dok"], ["katse", "pis"], ["pferd", "ors"]], "share no stem"),
        ([["word"], ["hund"], ["katse"], ["pferi"], ["mal"]], "share no affix"),
        ([["stem", "_+i"], ["lod", "lodi"], ["kot", "koti"]], "use induce"),
        (POLISH[1:], "Add a header"),
        (POLISH[:2], "two or more rows"),
        ([*POLISH, ["sat", "sadi", "sadu"]], "line 18: a cell has no column name"),
        ([*POLISH, ["sat sat", "sadi"]], "one word"),
        ([*POLISH, ["sa˥t", "sa˥di"]], "tones as accents"),
        ([*POLISH, *[["sat", "sadi"]] * 1000], "up to 2,000 forms"),
        ([*POLISH, "sat"], "list of strings"),
        (5, "file name or a list"),
    ],
)
def test_invalid_table_is_rejected(table, message):
    with pytest.raises(TouretzkyError, match=message):
        solve_paradigm(table)
