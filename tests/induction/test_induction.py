"""Tests of rule induction from pairs of forms."""

import pickle
import random
import statistics
import sys

import pexpect
import pytest
from command_line import run_touretzky
from grammars import generate_harmony, generate_pairs
from platforms import RESET_SIGINT, require_posix

from touretzky import TouretzkyError, derive, induce, write_table
from touretzky.induction import pipeline


def generate_words(count, onsets="ptkbdɡsmnl", vowels="aiu", endings=("",), seed=0):
    rng = random.Random(seed)

    def generate_word():
        syllables = [rng.choice(onsets) + rng.choice(vowels) for _ in range(rng.randint(1, 3))]
        return "".join(syllables) + rng.choice(endings)

    return list(dict.fromkeys(generate_word() for _ in range(count)))


def derive_pairs(rules, underlying):
    return [(x.underlying, x.surface) for x in derive(rules, underlying)]


def compute_accuracy(language, test_pairs):
    return statistics.fmean(
        map(tuple.__eq__, derive_pairs(language, [x for x, _ in test_pairs]), test_pairs)
    )


def format_rules(result):
    return [str(rule.parsed) for rule in result.language.rules]


CODAS = ["", "b", "d", "ɡ", "t", "m", "n"]
DEVOICING_PAIRS = derive_pairs("[-son] -> [-voi] / _ #", generate_words(100, endings=CODAS))
PATTERNS = {
    "insertion": (
        "∅ -> i / C _ C #",
        generate_words(400, endings=["", "t", "m+s", "k+t", "l+s", "p+n"]),
    ),
    "place": (
        "n -> [αplace] / _ [-son αplace]",
        generate_words(
            400, endings=["n+pa", "n+ka", "n+ta", "n+bi", "n+ɡu", "n+a", "s+ka", "l+pa"]
        ),
    ),
    "copy": (
        "∅ -> Vᵢ / Vᵢ C _ C #",
        generate_words(400, vowels="aeiou", endings=["", "t", "lm", "ks"]),
    ),
    "morphemes": ("t -> s / _ + i", generate_words(400, endings=["t+i", "t+a", "ti", "k+i", "t"])),
    "harmony": ("i -> u / u C0 _ :iterate", generate_words(400, endings=["+ni", "+li+si"])),
    "sibilants": (
        "(:tier strident [+strident])\n(harmony s -> ʃ / ʃ _ :on strident :iterate)",
        generate_words(400, onsets="ptsʃm", endings=["", "+si"]),
    ),
    "dissimilation": (
        "(:tier liquids {l r})\n(dissimilation l -> r / l _ :on liquids)",
        generate_words(400, onsets="ptlrm", endings=["+alis"]),
    ),
    "counterbleeding": ("k -> t͡ʃ / _ i\nV -> ∅ / V C _ #", generate_words(400, onsets="ptkkm")),
    "counterfeeding": (
        "[-son] -> [-voi] / _ #\nV -> ∅ / V C _ #",
        generate_words(400, endings=CODAS),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PATTERNS)
def test_induced_rules_generalize_to_unseen_words(name):
    rules, underlying = PATTERNS[name]
    pairs = derive_pairs(rules, underlying)
    result = induce(pairs[:150])
    assert result.derived == result.total
    assert len(format_rules(result)) <= rules.count("->")
    assert compute_accuracy(result.language, pairs[150:]) >= 0.98
    assert statistics.fmean(a.replace("+", "") == b for a, b in pairs[150:]) < 0.95


def test_feeding_rules_are_induced_in_order():
    underlying = generate_words(200, "tkn", "ae", ["", "t", "kʔ", "tʔ", "nʔ", "kna", "tka", "tʔa"])
    result = induce(derive_pairs("∅ -> e / C _ ʔ #\n{t k} -> [+voice] / V _ V", underlying))
    assert [rule.parsed.name for rule in result.language.rules] == ["e-epenthesis", "voicing"]


@pytest.mark.slow
def test_random_grammars_are_learned():
    def evaluate_seed(seed):
        _, pairs = generate_pairs(seed, 600)
        return compute_accuracy(induce(pairs[:300]).language, pairs[300:])

    assert statistics.fmean(map(evaluate_seed, range(4))) >= 0.97


def test_capitals_are_archiphonemes():
    stems = generate_words(60, vowels="ieau")
    pairs = [(f"{x}+lAr", x + ("ler" if x[-1] in "ie" else "lar")) for x in stems]
    result = induce(pairs[:30])
    assert "(:segment A" in repr(result) and compute_accuracy(result.language, pairs[30:]) == 1


def test_initial_capitals_are_not_archiphonemes():
    capitalized_pairs = [(a.replace("ɡ", "g").capitalize(), b) for a, b in DEVOICING_PAIRS]
    assert repr(induce(capitalized_pairs)) == repr(induce(DEVOICING_PAIRS))


@pytest.mark.slow
def test_irregular_words_are_listed_as_exceptions():
    irregular_pairs = [("ɡotu", "wenta"), ("manisa", "menisa"), ("kipat", "kirat")]
    result = induce(DEVOICING_PAIRS + irregular_pairs)
    assert format_rules(result) == ["[-sonorant] -> [-voice] / _ #"]
    assert [(x.underlying, x.surface) for x in result.exceptions] == sorted(irregular_pairs)


def test_resampling_finds_rules_absent_from_first_sample():
    underlying = generate_words(9000, endings=CODAS) + generate_words(60, endings=["h"], seed=1)
    result = induce(derive_pairs("[-son] -> [-voi] / _ #\nh -> ∅ / u _ #", underlying))
    assert result.derived == result.total > 10 * pipeline.SAMPLE_SIZE


@pytest.mark.slow
def test_result_is_independent_of_row_order():
    _, pairs = generate_pairs(5, 60)
    assert repr(induce(pairs, held_out=0.2)) == repr(induce(pairs[::-1], held_out=0.2))


def test_rule_with_low_support_is_reported():
    result = induce([*DEVOICING_PAIRS[:30], ("pah", "pa"), ("kuh", "ku")])
    assert list(result.doubtful.values()) == [["kuh", "pah"]]
    assert "rests only on /kuh/ and /pah/." in repr(result)


def test_question_marks_in_ascii_input_trigger_encoding_warning():
    assert "CSV UTF-8" in repr(induce([("ta?", "ta?"), ("tad", "tat")]))
    assert "CSV UTF-8" not in repr(induce([("tə?", "tə?"), ("tad", "tat")]))


def test_result_is_accepted_as_language_argument(tmp_path):
    write_table(result := induce(DEVOICING_PAIRS), tmp_path / "rules.md")
    assert "final-devoicing" in (tmp_path / "rules.md").read_text("utf-8")
    assert derive(result, "bud").surface == "but"


def test_unpickled_result_has_same_repr():
    result = induce(DEVOICING_PAIRS)
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    assert repr(result).startswith("(deflanguage induced")


def test_specialization_excludes_segments_absent_from_examples():
    # No example ends in a sonorant, so the shortest rule would devoice every final consonant.
    underlying = generate_words(40, endings=["", "b", "d", "ɡ"])
    result = induce(derive_pairs("[-son] -> [-voi] / _ #", underlying))
    assert derive(result, "tam").surface == "tam"
    assert format_rules(result) == ["[-sonorant] -> [-voice] / _ #"]


def test_harmony_skips_transparent_vowels_in_one_rule_for_all_archiphonemes():
    pairs = generate_harmony(0, 400)
    result = induce(pairs[:100])
    assert compute_accuracy(result.language, pairs[100:]) >= 0.975
    assert sum("α" in rule for rule in format_rules(result)) == 1
    assert len(format_rules(result)) == 2 and "(:tier" in repr(result)


def test_random_edits_are_rejected_as_noise():
    rng, pairs = random.Random(0), []
    for word in generate_words(60, endings=["ta", "mi", "lu"])[:50]:
        index = rng.randrange(len(word))
        letter = rng.choice([x for x in "ptkbdsmnlaiueo" if x != word[index]])
        pairs.append((word, word[:index] + letter + word[index + 1 :]))
    with pytest.raises(TouretzkyError, match="mostly irregular"):
        induce(pairs)


def test_shared_stress_context_is_assumed_without_counterexamples():
    stems = generate_words(30, onsets="pkmsl", endings=["n"])
    underlying = [f"{x}mát{'aiu'[i % 3]}{'kpl'[i % 3]}sánpas" for i, x in enumerate(stems)]
    result = induce([(x, x.replace("át", "áɾ")) for x in underlying])
    assert format_rules(result) == ["t -> ɾ / {[+stress] [+secondary-stress]} _ V"]


def test_held_out_pairs_are_excluded_from_training():
    result = induce(DEVOICING_PAIRS, held_out=0.25)
    assert result.total + result.held_out.total == len(DEVOICING_PAIRS)
    assert result.held_out.derived == result.held_out.total == round(len(DEVOICING_PAIRS) / 4)


@pytest.mark.slow
def test_printed_grammar_passes_check(tmp_path):
    _, pairs = generate_pairs(7, 40)
    table, rules = tmp_path / "words.csv", tmp_path / "rules.hy"
    rows = [("underlying", "surface"), *pairs]
    table.write_text("".join(f"{a},{b}\n" for a, b in rows), "utf-8")
    rules.write_text(run_touretzky("induce", table).stdout, "utf-8")
    assert "These rules derive 40 of 40 pairs." in rules.read_text("utf-8")
    assert run_touretzky("check", rules, table).returncode == 0
    assert rules.read_text("utf-8").startswith("(deflanguage words-rules")


def test_interrupt_returns_best_grammar_so_far(monkeypatch):
    def interrupt_after_first_step(*arguments, search=pipeline.descend):
        yield next(search(*arguments))
        raise KeyboardInterrupt

    pairs = derive_pairs(*PATTERNS["counterfeeding"])
    monkeypatch.setattr(pipeline, "descend", interrupt_after_first_step)
    result = induce(pairs)
    assert "interrupted" in repr(result) and len(format_rules(result)) == 1
    assert 0 < result.derived < result.total


@pytest.mark.parametrize(
    "pairs, message",
    [
        ([], "no pairs"),
        (["lod", "lut"], "not a pair"),
        ([("lod", "")], "form is missing"),
        ([("lod", "lot"), ("lod", "lod")], "contradict"),
        ([("hund", "dog"), ("katze", "cat"), ("pferd", "horse")], "no rules relate them"),
        ([("lo%d", "lot")], "not a segment"),
    ],
)
def test_induce_rejects_invalid_pairs(pairs, message):
    with pytest.raises(TouretzkyError, match=message):
        induce(pairs)


def test_induce_rejects_table_without_surface_column(tmp_path):
    (tmp_path / "words.csv").write_text("underlying\nlod\n")
    assert "no column 'surface'" in run_touretzky("induce", tmp_path / "words.csv").stderr


def test_harmony_generalizes_to_consecutive_archiphonemes():
    def make_pair(stem, count):
        return stem + "lAr" * count, stem + ("ler" if stem[-1] in "ie" else "lar") * count

    stems = generate_words(40, vowels="ieau")
    result = induce([make_pair(x, 1) for x in stems])
    assert compute_accuracy(result.language, [make_pair(x, 2) for x in stems]) == 1


@pytest.mark.slow
@require_posix("pseudo-terminals")
def test_piped_command_shows_progress_and_prints_result_on_interrupt(tmp_path):
    script = """from time import sleep
from touretzky.induction import pipeline
from touretzky.repl.cli.main import main

def stall_after_first_step(*arguments, search=pipeline.descend):
    yield next(search(*arguments))
    sleep(60)

pipeline.descend = stall_after_first_step
main()"""
    (tmp_path / "stalled_search.py").write_text(script)
    (tmp_path / "words.csv").write_text("UR,SR\nlod,lot\nklub,klup\nlodi,lodi\nrog,rok\n")
    command = f"{sys.executable} stalled_search.py induce words.csv | cat"
    shell = pexpect.spawn(
        "sh",
        ["-c", f"trap : INT; {command}"],
        cwd=tmp_path,
        encoding="utf-8",
        preexec_fn=RESET_SIGINT,
    )
    for _ in range(2):  # The elapsed time updates while the search is stalled.
        shell.expect(r"Inducing: \d\d:\d\d, rules: 1, right: 100.0%")
    shell.sendintr()
    shell.expect("best so far")
    shell.expect(pexpect.EOF)


def test_velars_devoice_when_inventory_has_palatalized_ones():
    underlying = generate_words(80, endings=[*CODAS, "ɡʲ", "kʲ", "k"])
    result = induce(derive_pairs("[-son] -> [-voi] / _ #", underlying))
    assert format_rules(result) == ["[-sonorant] -> [-voice] / _ #"] and not result.exceptions
