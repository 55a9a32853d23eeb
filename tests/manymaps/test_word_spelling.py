"""Reading and writing words: tones, capitals, punctuation, and the limits on length."""

import tracemalloc
from unicodedata import normalize

import pytest
from command_line import run_touretzky
from hypothesis import given, settings
from hypothesis import strategies as st

from touretzky import TouretzkyError, check, derive

EPENTHESIS, APOCOPE, PROTHESIS = "∅ → i / C _ #", "i → ∅ / _ #", "∅ → e / # _ s"
NO_CHANGE = "ʘ → ǂ"
DOUBLING = "∅ -> a / a _\n"


@pytest.mark.parametrize(
    "rules, word, expected",
    [
        (EPENTHESIS, "tak˥", "ta˥ki"),
        (EPENTHESIS, "tak55", "ta55ki"),
        (EPENTHESIS, "tank˥˩", "tan˥˩ki"),
        (EPENTHESIS, "ta˥k", "ta˥ki"),
        (EPENTHESIS, "tak˥ mat˩, pa˧", "ta˥ki ma˩ti, pa˧"),
        (EPENTHESIS, "tak⁵⁵⁽²¹⁾", "ta⁵⁵⁽²¹⁾ki"),
        ("∅ → i / C _ C", "tak˥.ma˩", "ta˥ki.ma˩"),
        ("∅ → n / a _ #\n" + EPENTHESIS, "ta˥", "ta˥ni"),
        ("∅ → ʔ / V _ #", "ta˥", "taʔ˥"),
        (APOCOPE, "ta˥ki˩", "ta˥k"),
        (APOCOPE, "ta3ki21", "ta3k"),
        (APOCOPE, "ta˥.ki˩ ma˧", "ta˥k ma˧"),
        (APOCOPE, "ta˥+i˩", "ta˥"),
        (APOCOPE, "tai˥", "ta˥"),
        (APOCOPE, "˥ta˩ki", "˥tak"),
        ("i → ∅", "pa˥tik˩ma˧", "pa˥tkma˧"),
        ("i → ∅", "tiꜜka", "tꜜka"),
        ("k → ∅ / _ #", "tak˥", "ta˥"),
        ("i → j / _ V", "ti˥a˩", "tja˩"),
        ("j → i", "taj˥", "tai˥"),
        ("m → ∅", "ta˥m˩", "ta˥"),
        ("a k → k a", "ta˥k", "tka˥"),
        (APOCOPE + "\nm → m̩ / _ #", "mi˥", "m̩˥"),
    ],
)
def test_tone_stays_associated_with_its_vowel(rules, word, expected):
    assert derive(rules, word).surface == expected
    assert derive(NO_CHANGE, word).surface == word.replace("+", "")


def test_segmented_output_preserves_spacing():
    expected = {
        "t a k ˥": "t a ˥ k i",
        "t a k˥ # m a ˩": "t a˥ k i # m a ˩",
        "t a ˥ k u ˩": "t a ˥ k i",
        "m u ˩ t a ˥": "m t a ˥",
        "j a t ~ j o": "j a t i ~ j o",
        "t a ⁿ d a": "t a ⁿ d a",
        "* t a": "* t a",
    }
    process = run_touretzky("derive", f"u → ∅\n{EPENTHESIS}", input_text="\n".join(expected))
    assert dict(line.split("\t") for line in process.stdout.splitlines()) == expected


def test_check_compares_the_tone_of_each_vowel(tmp_path):
    table = tmp_path / "tones.csv"
    rows = ["ta˥ki˩,ta˥k", "ta˥ki˩,tak˥", "*ta˥ki˩,tak˥", "ta˥ki˩,tak˩", "ta˥ka,taka˥"]
    table.write_text("\n".join(["underlying,surface", *rows]), "utf-8")
    assert [failure.line for failure in check(APOCOPE, table).failures] == [5, 6]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("word", ["Ánso", "Šanso", "Ŋanso", "Ẽnso", "*Ánso", "ta Ónso"])
def test_initial_capital_is_read_in_both_normal_forms(word, form):
    assert derive("s → z / n _", normalize(form, word)).surface == word.replace("ns", "nz")


@settings(max_examples=150)
@given(st.text("ÁAŠÉáãçšńkaⁿʰ'ˈ˥.* +", min_size=1, max_size=6))
def test_normal_form_does_not_affect_the_result(word):
    results = derive("V → ∅ / _ #", [normalize(form, word) for form in ("NFC", "NFD")])
    assert results[0].surface == results[1].surface


@pytest.mark.parametrize(
    "rules, word, expected",
    [
        ("p > f", "*pater", "*fater"),
        ("p > f / # _", "**pater *pa", "**fater *fa"),
        ("p > f", "*/pater/", "*fater"),
        (PROTHESIS, "*sta", "*esta"),
        (PROTHESIS, "“sta” | sa", "“esta” | esa"),
        ("a → e / _ #", "ja ~ jo ~ ka", "je ~ jo ~ ke"),
        ("a → e / _ #", "a ~ o", "e ~ o"),
        (PROTHESIS, "/sa/ ~ /so/", "esa ~ eso"),
        ("t → d / V _ V", "a\u200cta\u200d", "a\u200cda\u200d"),
        ("aː → o", "ta\u200dː", "to"),
        ("t͡ʃ → s", "t͡\u200dʃa", "sa"),
        ("t → d / [+nasal] _", "a ⁿ t a", "aⁿda"),
        ("t → d / [+nasal] _", "ⁿ-ta", "ⁿda"),
        ("t → d", "t i ⁿ ˥", "diⁿ˥"),
        ("t → d", "ᵑ k a t", "ᵑkad"),
    ],
)
def test_non_segmental_characters_pass_through(rules, word, expected):
    assert derive(rules, word).surface == expected


@pytest.mark.parametrize(
    "word, cause", [("pa~ta", "ja ~ jo"), ("pa*ta", "ASTERISK"), ("*", "ASTERISK")]
)
def test_ambiguous_punctuation_is_an_error(word, cause):
    with pytest.raises(TouretzkyError, match=cause):
        derive(NO_CHANGE, word)


@pytest.mark.parametrize(
    "rules, word",
    [
        (DOUBLING * 14, "pa"),
        (DOUBLING * 14 + "a -> ∅", "pa˥"),
        ("r :m-p ∅ -> i / a _", "a" * 501),
        ("r :f ∅ -> i / a _ a", "a" * 502),
        ("r: ∅ -> i / a _ a :iterate", "a" * 502),
    ],
    ids=["ordered", "intermediate", "levelled", "settling", "iterating"],
)
def test_length_limit_applies_after_each_rule(rules, word):
    overlong_result, short_result = derive(rules, [word, "ti"])
    assert "would make a word of more than 1,000 segments" in overlong_result.error
    assert short_result.surface == "ti"


def test_word_may_grow_to_the_length_limit():
    assert derive(DOUBLING, "a" * 500).surface == "a" * 1000


@pytest.mark.parametrize("rule", ["r: ∅ -> a / a _ :iterate", "r :p ∅ -> a / _ #"])
def test_unbounded_insertion_is_an_error(rule):
    with pytest.raises(TouretzkyError, match="r finds no free slot"):
        derive(rule, "pa")


@pytest.mark.parametrize("word_count, max_megabytes", [(1, 20), (16_000, 300)])
def test_growing_words_use_bounded_memory(word_count, max_megabytes):
    words = ["pa"] * word_count + ["ti"]
    derive(DOUBLING, "pa")  # Keep imports out of the measurement.
    tracemalloc.start()
    try:
        *overlong_results, short_result = derive(DOUBLING * (30 if word_count == 1 else 11), words)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert all("would make a word" in result.error for result in overlong_results)
    assert short_result.surface == "ti" and peak_bytes < max_megabytes << 20
