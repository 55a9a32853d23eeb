"""Test the textbook analyses, `interactions` and `place_levels`.

The few words cited are from Odden, Introducing Phonology, and from Halle and Clements (1983);
Tunica and Icelandic are from Roca and Johnson.  The analyses are model-made, and so are the
examples bʌd+d, bob and okruɡl, which were checked against no source.
"""

import itertools
import random
from dataclasses import replace
from pathlib import Path

import pytest
import symbolic_phonology
from command_line import run_session

import touretzky
from touretzky import TouretzkyError, check, derive, interactions, place_levels, read_language
from touretzky.repl.cli.word_lists import load_language_file

CITED_FORMS = {
    "catalan": "sant:san sant+ə:santə",
    "english": "bʌd+d:bʌdəd kɪs+z:kɪsəz",
    "finnish": "aːmu+æ:aːmua",
    "hungarian": "kalap+ban:kalabban",
    "icelandic": "hamar+um:hømrum baɡɡ+ul+i:bøɡɡli daɡ+r:daɡur",
    "lardil": "muŋkumuŋku:muŋkumu papi:pape ŋaluk:ŋalu jukarpa:jukar papi+uɻ:papiwuɻ",
    "mohawk": "je+ʌ̃k+hrek+ʔ:jɔ́kreɡeʔ hra+ket+as:raɡéːdas",
    "polish": "klub:klup bob:bup",
    "russian": "xleb:xlep",
    "samoan": "olo+ia:oloia",
    "serbo-croatian": "okruɡl:okruɡao",
    "tunica": "pó+ʔaki:póʔɔki",
    "turkish": "ip+lar+ɯn:iplerin",
    "yawelmani": "ʔuːt+hin:ʔothun ʔuːt+it:ʔoːtut loɡw+kʼa:loɡiwkʼa soːnl+kʼa:soːnilkʼa",
}
UNPLACEABLE_RULES_AND_WORDS = (
    "a -> b \n k -> a \n a -> d \n s -> a \n a -> f \n m -> a",
    ["a", "k", "s", "m"],
)


def load_analysis(name):
    if name in touretzky.LANGUAGE_NAMES:
        return getattr(touretzky, name)
    return load_language_file(Path(__file__).parent / "analyses" / f"{name}.hy")


def get_cited_forms(name):
    return dict(pair.split(":") for pair in CITED_FORMS[name].split())


def derive_surfaces(language, words):
    return [result.surface for result in derive(language, list(words))]


def remove_levels(language):
    """Return `language` as ordered rules, in which only the harmony rules iterate."""
    rules = [rule.parsed for rule in language.rules]
    rule_lines = [f"({rule.name} {rule} {':iterate' * ('harmony' in rule.name)})" for rule in rules]
    return read_language("\n".join([*language.declarations, *rule_lines]))


@pytest.mark.parametrize("name", CITED_FORMS)
def test_cited_get_cited_forms(name):
    assert derive_surfaces(load_analysis(name), get_cited_forms(name)) == list(
        get_cited_forms(name).values()
    )


def test_analyses_derive_complete_tables(request):
    directory = request.config.getoption("problems") or pytest.skip("needs --problems DIRECTORY")
    languages = {
        path: load_analysis(path.stem.removesuffix("-inflected"))
        for path in directory.glob("*.tsv")
    }
    assert languages and not [
        table for table in languages if check(languages[table], table).failures
    ]
    for table in (directory / f"{name}.tsv" for name in ("mohawk", "lardil", "yawelmani")):
        assert not check(
            place_levels(remove_levels(languages[table]), table).language, table
        ).failures
    learned_language = touretzky.learn_level("mohawk", directory / "mohawk.tsv")
    assert not check(touretzky.chunk_level(learned_language), directory / "mohawk.tsv").failures


@pytest.mark.parametrize(
    "rules, words, expected",
    [
        ("x: a -> i \n y: t -> s / _ i", "ti tata ta", {"x feeds y ta"}),
        ("x: i -> a \n y: t -> s / _ i", "ta ti", {"x bleeds y ti"}),
        ("y: t -> s / _ i \n x: a -> i", "ti ta", {"x counterfeeds y ta"}),
        ("y: t -> s / _ i \n x: i -> a", "ta ti", {"x counterbleeds y ti"}),
        ("x: 0 -> i / t _ # \n y: t -> s / _ i", "at", {"x feeds y at"}),
        ("x: k -> 0 / _ t \n y: 0 -> e / C _ C", "akta", {"x mutually bleeds y akta"}),
        ("x: t -> s / _ i \n y: i -> a / t _", "ti", {"x mutually bleeds y ti"}),
        (
            "x: [+nasal] -> [αplace] / _ [C αplace] \n y: k -> ∅ / C _ t",
            "am+kta",
            {"y counterfeeds x am+kta", "y counterbleeds x am+kta"},
        ),
        (
            "x: a -> u / _ k \n y: 0 -> ?x / [V ?x] C _ C",
            "akt",
            {"x feeds y akt", "x bleeds y akt"},
        ),
        ("x: C -> t / _ # \n y: C -> s / _ #", "ak", {"y overrides x ak"}),
        ("x: k -> 0 / _ # \n y: 0 -> i / _ C #", "atk", {"y interacts with x atk"}),
        ("x: V -> [+long] \n y: V -> [+nasal]", "ak", set()),
        ("x: k -> 0 / _ t \n y: 0 -> e / C _ t", "askta", {"y counterbleeds x askta"}),
        ("x: a -> e \n y: t -> s / _ i", "atita", set()),
        (
            "y: V -> [+stress] / _ C0 # \n x: 0 -> e / C _ C #",
            "takt",
            {"x counterfeeds y takt", "x counterbleeds y takt"},
        ),
    ],
)
def test_interactions_reports_relation_and_witness(rules, words, expected):
    results = interactions(rules, words.split())
    assert {f"{x.rule} {x.relation} {x.other} {x.witness}" for x in results} == expected


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mohawk", "lardil", "yawelmani"])
def test_placement_repr_evaluates_to_equivalent_language(name):
    placement = place_levels(remove_levels(load_analysis(name)), list(get_cited_forms(name)))
    assert placement.found and not placement.timed
    for word, form in get_cited_forms(name).items():
        assert (
            run_session(f'{placement!r}\n(print (. (derive language "{word}") surface))')
            == f"{form}\n"
        )


def test_placement_repr_round_trips_special_characters():
    placement = place_levels('(:segment "q;" q) (r "q;" -> "k\'" / _ {"t\'" #})', ["q"])
    assert repr(read_language(repr(placement))) == repr(placement.language)


def test_place_levels_reports_unplaceable_rule_chain():
    placement = place_levels(*UNPLACEABLE_RULES_AND_WORDS)
    assert not placement.found and placement.exhaustive and len(placement.failures) == 1
    assert "There is no placement" in repr(placement)


def test_placement_reports_timing_dependence():
    placement = place_levels("gidabal", ["ɡunuːm+baː+daːŋ+beː"])
    assert placement.found and placement.timed and "ends first" in repr(placement)


def test_local_search_finds_placement_for_over_eight_rules():
    chain = "ptkbdfsmnlr"
    rules = [f"{old} -> {new}" for new, old in itertools.pairwise(chain)]
    rules += ["a -> e / _ #", "C -> 0 / _ #", "o -> u / _ #"]
    words = [*(f"{c}a" for c in chain), "ak", "ok"]
    placement = place_levels("\n".join(rules), words)
    assert placement.found and not placement.exhaustive
    assert derive_surfaces(placement.language, words) == derive_surfaces("\n".join(rules), words)


def test_placement_search_matches_brute_force(rule_set):
    rules, words = symbolic_phonology.generate_language(rule_set)
    ordered_language = read_language(
        symbolic_phonology.format_language(random.Random(0).sample(rules, min(3, len(rules))))
    )
    expected = {
        x.underlying: x.surface
        for x in derive(ordered_language, words, ordered=True)
        if not x.error
    }
    failure_counts = []
    for levels in itertools.product(["m-p", "p", "p-f", "f"], repeat=len(ordered_language.rules)):
        rules_with_levels = tuple(
            rule.assign_level(level)
            for rule, level in zip(ordered_language.rules, levels, strict=True)
        )
        actual = derive_surfaces(replace(ordered_language, rules=rules_with_levels), expected)
        failure_counts.append(sum(a != b for a, b in zip(actual, expected.values(), strict=True)))
    if expected:
        assert len(place_levels(ordered_language, list(expected)).failures) == min(failure_counts)


@pytest.mark.parametrize(
    "words, message", [([], "no words"), (["t@"], "In t@"), (3, "list of words"), ("ta", "read ta")]
)
def test_place_levels_rejects_invalid_words(words, message):
    with pytest.raises(TouretzkyError, match=message):
        place_levels("mohawk", words)
