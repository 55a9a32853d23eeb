"""The clustering rules of Touretzky and Wheeler (1989), in both engines."""

import random

import pytest

from touretzky import (
    TouretzkyError,
    build_machine,
    derive,
    gidabal,
    read_language,
    read_rules,
    slovak,
)

HARMONY = ":cluster V :trigger [+round αhigh] :element [αhigh] :change"
SHORTENING = ":cluster V :trigger [+long] :element [+long] :change [-long]"
engines = pytest.mark.parametrize("prepare", [read_language, build_machine])


@engines
def test_elements_are_those_of_the_sequels_example(prepare):
    result = derive(prepare(f"(mark :p-f {HARMONY} [+long])"), "iuiieooai")
    assert [number for number, x in enumerate(result.f, 1) if "ː" in x] == [3, 4, 7, 8]


@engines
@pytest.mark.parametrize("language, option", [(slovak, ""), (gidabal, ":bounded")])
def test_clusters_give_the_shipped_languages_forms_in_one_pass(prepare, language, option):
    rng = random.Random(0)
    words = ["".join(rng.choices(["taː", "taː", "ta", "iː"], k=7)) for _ in range(20)]
    results = derive(prepare(f"(shortening :p-f {SHORTENING} {option})"), words)
    assert [x.surface for x in results] == [x.surface for x in derive(language, words)]
    assert {change.number for x in results for change in x.changes} == {1}


@engines
@pytest.mark.parametrize(
    "rule, word, expected",
    [
        (f"{SHORTENING} :bounded :right-to-left", "aːtaːtaːtaː", "ataːtataː"),
        (f"{SHORTENING} :right-to-left", "aːtaː aːtaː", "ataː ataː"),
        # An element triggers nothing, so the first vowel decides the whole word.
        (":cluster V :trigger [αround] :element V :change [αround]", "ytityti", "ytytyty"),
        (":cluster {V C} :trigger N :element V :change [+nasal]", "maita", "mãĩta"),
        (":cluster C :trigger s :element t :change ∅", "stata tsa", "saa tsa"),
    ],
)
def test_cluster_options(prepare, rule, word, expected):
    assert derive(prepare(f"(rule :p-f {rule})"), word).surface == expected


def test_printed_cluster_rule_reads_back():
    text = f"{HARMONY} [+round +back] :bounded :right-to-left"
    assert str(read_language(f"harmony {text}").rules[0].parsed) == text


@pytest.mark.parametrize(
    "rule, cause",
    [
        (":cluster V :trigger [+long] :change [-long]", ":element ELEMENT"),
        (f"{SHORTENING} :iterate", "optionally :bounded"),
        (":cluster V :trigger a i :element a :change e", "one segment"),
        (":cluster V :trigger ?x :element V :change ?x", "such as \\?x"),
        (":cluster vowels :trigger a :element a :change e", "vowels is not"),
    ],
)
def test_invalid_cluster_rule_is_refused(rule, cause):
    with pytest.raises(TouretzkyError, match=cause):
        read_language(f"(rule {rule})")


def test_chunker_refuses_a_cluster_rule():
    with pytest.raises(TouretzkyError, match="deflanguage"):
        read_rules("(rule :cluster a :trigger a :element b :change c)")
