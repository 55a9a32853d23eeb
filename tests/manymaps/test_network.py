"""The network of threshold units gives the array engine's derivations, through its weights."""

import pickle
import random
import re

import numpy as np
import pytest
import symbolic_phonology
from command_line import ROOT, run_session

import touretzky
from touretzky import (
    TouretzkyError,
    add_noise,
    build_machine,
    derive,
    learn_level,
    lesion,
    mohawk,
    read_language,
    score,
)
from touretzky.manymaps.catalog import LANGUAGE_NAMES
from touretzky.manymaps.machine.damage import edit_layers
from touretzky.manymaps.machine.model import Machine
from touretzky.mapping.units import Layer

MOHAWK_WORD = "je+ʌ̃k+hrek+ʔ"
SEGMENTS = {
    "mohawk": "k k t s h r n w ʔ j a e e ʌ̃",
    "slovak": "t m a aː iː iː",
    "gidabal": "n d a aː aː eː",
    "lardil": "k ŋ p t n r w a i u u",
    "yawelmani": "t l h n i u uː a o oː",
    "icelandic": "l r n j v m a a u u i",
    "turkish": "l r n i y e ø ɯ ɯ u a a o",
    "latin": "t b r l f n s a a e e u o iː",
    "jita": "k m r a i u o ú í",
}


def generate_words(segments, count, rng):
    def generate_morpheme():
        return "".join(rng.choices(segments.split(), k=rng.randint(1, 4)))

    return ["+".join(generate_morpheme() for _ in range(rng.randint(1, 3))) for _ in range(count)]


def summarize(derivation):
    if derivation.error:
        return "*"
    return derivation.surface, derivation.p, derivation.f, derivation.changes


def assert_engines_agree(language, words, **options):
    """Return the count of `words` that some rule changes."""
    expected = derive(language, words)
    actual = derive(build_machine(language, **options), words)
    for word, result, reference in zip(words, actual, expected, strict=True):
        assert summarize(result) == summarize(reference), (word, language, result.error)
    return sum(bool(not x.error and x.changes) for x in expected)


@pytest.mark.parametrize("name", LANGUAGE_NAMES)
def test_engines_agree_on_shipped_language(name):
    words = generate_words(SEGMENTS[name], 15, random.Random(0))
    assert assert_engines_agree(getattr(touretzky, name), words) > 0


@pytest.mark.slow
def test_engines_agree_on_generated_grammars(rule_set):
    rules, words = symbolic_phonology.generate_language(rule_set)
    wiring = ["counting", "paper"][rule_set % 4 == 0]
    assert_engines_agree(symbolic_phonology.format_language(rules), words[:15], wiring=wiring)


ADVANCED_RULES = [
    "[-sonorant] -> [αvoice] / _ [-sonorant αvoice]",
    "[+nasal] -> [αplace] / _ [C αplace]",
    "Cᵢ -> ∅ / _ Cᵢ",
    "∅ -> Vᵢ / Vᵢ C _ C #",
    "Cᵢ Cⱼ -> Cⱼ Cᵢ / _ #",
    "a i -> e",
    "{a a, i a} -> {aː, j a}",
    "V N -> [+nasal] ∅ / _ {C #}",
    "V -> [+stress] / _ C0 (V C0) #",
    "V -> [+long] / _ $",
    "[+coda] -> [-voice]",
    "[+heavy] -> [+stress] / # _ :on syllables",
    "∅ -> i / [+stray] _",
    "∅ -> a / C _ C",
    "C -> ∅ / C + _",
    "V -> [+nasal] / [+nasal] _",
    "V -> [+round] / u (C V)* C _",
    "i -> ∅ / V C _ C",
    ":cluster V :trigger [+round αhigh] :element [αhigh] :change [+round +back]",
    ":cluster C :trigger [αvoice] :element [-sonorant] :change [αvoice] :right-to-left",
    ":cluster V :trigger V :element V :change [+long] :bounded",
]


@pytest.mark.slow
def test_engines_agree_on_variables_sequences_syllables_and_clusters(rule_set):
    rng = random.Random(rule_set)
    rules = [ADVANCED_RULES[rule_set % len(ADVANCED_RULES)], *rng.sample(ADVANCED_RULES, 2)]
    levels = rng.choices([":m-p", ":p", ":p-f", ":f"], k=3)
    text = "".join(f"(rule{i} {levels[i]} {rule})" for i, rule in enumerate(rules))
    assert_engines_agree(text, generate_words("t d k n a a i u", 10, rng))


def test_engines_agree_on_complete_tables(request):
    directory = request.config.getoption("problems") or pytest.skip("needs --problems DIRECTORY")
    form_count = 0
    for table in directory.glob("*.tsv"):
        name = table.stem.removesuffix("-inflected")
        path = ROOT / f"tests/workbench/analyses/{name}.hy"
        language = name if name in LANGUAGE_NAMES else path.read_text("utf-8").split("\n", 1)[1]
        words = [x.underlying for x in touretzky.derive_file(language, table)]
        assert_engines_agree(language, words)
        form_count += len(words)
    assert form_count > 1000


@pytest.mark.parametrize(
    "rules, word",
    [
        ("(a1 :f ∅ -> j / i _ V) (a2 :m-p t -> ∅ / _ #)", "pi.at ˈia˥ *Tit"),
        ("(a1 :p ʃ -> s / _ #)", "šaʃbʱaš"),
        ("(a1 :m-p ∅ -> ʔ / # _ V) (a2 :p V -> ∅ / _ #)", "+ata+ a"),
        ("(a1 :m-p ∅ -> e / k _ t) (a2 :p t -> ∅ / e _) (a3 :f ∅ -> i / e _ a)", "kta"),
        ("(a1 :m-p V -> [+long]) (a2 :m-p V -> [+nasal]) (a3 :m-p a -> ∅ / _ #)", "tata"),
    ],
)
def test_engines_agree_on_typed_marks_phrases_and_combined_requests(rules, word):
    assert assert_engines_agree(rules, [word]) == 1


@pytest.mark.parametrize(
    "rules",
    [
        "(a1 :p a -> e) (a2 :p e -> a)",
        "(a1 :m-p a -> e) (a2 :m-p a -> o)",
        "(a1 :m-p a -> [-low])",
        "(a1 :f ∅ -> t / t _)",
    ],
)
def test_failure_has_the_array_engines_message(rules):
    [result], [reference] = derive(build_machine(rules), ["ta"]), derive(rules, ["ta"])
    assert result.error == reference.error is not None


def list_weight_groups(machine, word):
    layers = {}
    wiring = machine.wire_words(machine.config.parse_entries([word]).words)
    edit_layers(wiring, lambda path, layer, _: layers.setdefault(path, layer))
    return [path for path, layer in layers.items() if layer.weights.any()]


@pytest.mark.slow
@pytest.mark.parametrize("wiring", ["counting", "paper"])
def test_zeroing_any_weight_group_changes_a_result(wiring):
    language = read_language(
        """(:tier vowels V)
        (a1 :m-p V -> ∅ / C _ + V) (a2 :m-p a -> o / u _ # :on vowels)
        (a3 :p V -> [+stress] / _ V # :on vowels) (a4 :p i -> u / u C _)
        (a5 :p-f [+coda] -> [-voice]) (a6 :f ∅ -> e / C _ t #) (a7 :f s -> z / V _ e)
        (a8 :f o -> a / ú _ e :on vowels) (a9 :p d -> t / _ i)"""
    )
    words = ["ta+ubdast", "putidi", "tudid"]
    machine = build_machine(language, slots=12, wiring=wiring)
    expected = [summarize(x) for x in derive(machine, words)]
    paths = list_weight_groups(machine, words[0])

    def changes_a_result(zeroed_path):
        def zero_weights(path, layer, _):
            return Layer(layer.weights * (path != zeroed_path), layer.biases)

        damaged = Machine(language, 12, wiring, (lambda x: edit_layers(x, zero_weights),))
        return [summarize(x) for x in derive(damaged, words)] != expected

    assert len(paths) > 50 and not changes_a_result(())
    assert [path for path in paths if not changes_a_result(path)] == []


def test_network_source_selects_by_no_computed_index():
    selection = (
        r"\b(take|nonzero|flatnonzero|argmax|argmin|argsort|argwhere|searchsorted|compress)\b"
    )
    paths = [*ROOT.glob("touretzky/manymaps/network/*.hy"), *ROOT.glob("touretzky/mapping/*.hy")]
    assert len(paths) > 8
    for path in paths:
        assert not re.search(rf"(\(\.|np\.){selection}", path.read_text("utf-8")), path


def test_result_reports_steps_and_machine_reports_size():
    counting, paper = (build_machine(mohawk, wiring=x) for x in ("counting", "paper"))
    results = [derive(machine, MOHAWK_WORD) for machine in (counting, paper)]
    assert [x.surface for x in results] == ["jɔ́kreɡeʔ"] * 2
    assert 0 < results[0].step_count < results[1].step_count
    assert derive(mohawk, MOHAWK_WORD).step_count is None
    small = build_machine(mohawk, slots=6)
    assert 0 < small.unit_count < counting.unit_count < counting.connection_count
    assert repr(pickle.loads(pickle.dumps(small))) == repr(small)


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: derive(build_machine(mohawk, slots=6), MOHAWK_WORD), "needs 11 slots"),
        (lambda: derive(build_machine("latin"), "te.neb.rae"), "no typed dots"),
        (lambda: build_machine("(:tier v V) (a1 :p a -> e / _ $ :on v)"), "a1 names a syllable"),
        (lambda: build_machine(learn_level("a1 :f t -> d / a _", ["ata"])), "is learned"),
        (lambda: build_machine("a -> e"), "needs levels"),
        (lambda: build_machine(mohawk, wiring="other"), "'counting or 'paper"),
        (lambda: build_machine(mohawk, slots=10**6), ":slots must be"),
        (lambda: derive(build_machine(mohawk), "ta", ordered=True), "language itself"),
        (lambda: lesion(build_machine(mohawk), share=0.1), ":part must be"),
        (lambda: lesion(build_machine(mohawk), part="rules", units=["voicng"]), "mean voicing"),
        (lambda: lesion(part="map", share=0.1), ":part is for a machine"),
    ],
)
def test_unsupported_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(TouretzkyError, match=cause):
        call()


def test_demo_runs_the_network_and_names_a_fallback():
    damaged = "(lesion (build-machine mohawk) :part 'rules :units '(voicing))"
    assert run_session(f'(demo "ata" {damaged})').endswith("F áːta\n")
    assert run_session('(demo "ata" mohawk)').endswith("F áːda\n")
    output = run_session('(demo "te.neb.rae" latin)')
    assert output.startswith("  The array engine runs this, because") and "néb" in output


@pytest.mark.slow
def test_demo_and_weights_are_drawn(tmp_path):
    touretzky.demo("je+ʌ̃k+ʔ", mohawk, file=tmp_path / "maps.svg")
    touretzky.show_weights(build_machine(mohawk), file=tmp_path / "weights.svg")
    assert all(
        x in (tmp_path / "maps.svg").read_text("utf-8") for x in ["P vowels", "F-deriv", "ɡ"]
    )
    assert "epenthesis" in (tmp_path / "weights.svg").read_text("utf-8")


def test_named_mapping_unit_loses_its_segment():
    machine = lesion(build_machine("(a1 :f x -> h)"), part="map", units=[[2, 4]])
    assert derive(machine, "tak").surface == "ta"


@pytest.mark.parametrize("part", ["map", "rules", "buffers"])
def test_lesion_is_seeded_and_independent_of_other_words(part):
    machine, words = build_machine(mohawk), [MOHAWK_WORD, "ata", "k+nek"]
    damaged = [lesion(machine, part=part, share=0.3, seed=1) for _ in range(2)]
    assert score(machine, words).right == 3 > score(damaged[0], words).right
    alone = [derive(damaged[1], [word])[0].surface for word in words]
    assert [x.surface for x in derive(damaged[0], words)] == alone
    assert score(lesion(machine, part=part, share=0), words).right == 3


def test_small_noise_is_harmless_and_large_noise_is_not():
    machine, words = build_machine(mohawk, wiring="paper"), [MOHAWK_WORD, "ata"]
    rights = [score(add_noise(machine, x, seed=1), words).right for x in (0.02, 0.5)]
    assert rights == [2, 0]


def test_machine_activations_are_binary():
    from touretzky.manymaps.machine.readout import run_words

    machine = build_machine(mohawk)
    words = machine.config.parse_entries([MOHAWK_WORD]).words
    [run] = run_words(mohawk, machine.wire_words(words), words)
    arrays = [*run.derivs[1].changes, *run.engine.outputs.values(), run.levels[1].state]
    assert set(np.concatenate([x.ravel() for x in arrays])) == {0, 1}
