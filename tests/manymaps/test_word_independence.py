"""A word's result depends only on the word and the language, not on the rest of the batch."""

import tracemalloc
from itertools import pairwise, product
from unicodedata import normalize

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from touretzky import derive, learn_level, read_language
from touretzky.manymaps.array_engine import rule_modules
from touretzky.manymaps.array_engine.limits import MAX_SEGMENT_LENGTH
from touretzky.phonology.segments.segment import load_ipa_segments

DECLARATIONS = "(:segment š ʃ) (:segment ts t͡s) (:tier vowels V)"
# Each group is one bundle of features in several spellings.
SPELLINGS = "t d̥ t̥  ʃ š ʒ̊  bʱ bʰ p̤  kʷʰ kʰʷ  ts t͡s ʦ  j i̯  a á  i n ŋ h + ˈ @".split()
RULES = [
    "C -> ?x / _ [C ?x]",
    "0 -> ?x / [C ?x] V _ #",
    "[C ?x] -> 0 / _ (V) ?x",
    "V -> ?x / [V ?x] _ :on vowels",
    "?x -> ?y / ?y _ ?x",
    "[+nasal] -> [αplace] / _ [C αplace]",
    "h -> t / _ {[C αplace] #}",
    "[-sonorant] -> [αvoice] / _ [-sonorant αvoice]",
    "V -> [+stress] / _ C0 (V C0) #",
    "C -> 0 / _ + C",
    "0 -> a / # _ C C",
]
rule_lists = st.lists(
    st.tuples(st.sampled_from(RULES), st.sampled_from([":m-p", ":p", ":p-f", ":f"])),
    min_size=1,
    max_size=3,
)
segment_lists = st.lists(st.sampled_from(SPELLINGS + list("aaii")), min_size=1, max_size=6)
entry_lists = st.lists(
    st.one_of(
        segment_lists.map("".join),
        segment_lists.map(" ".join),
        st.lists(segment_lists.map("".join), min_size=2, max_size=3).map(" ".join),
    ),
    min_size=2,
    max_size=8,
)


def derive_outcomes(rule_text, words, ordered):
    """Return (surface, error) for each of `words`, recompiling `rule_text` for new segment IDs."""
    return [(x.surface, x.error) for x in derive(read_language(rule_text), words, ordered=ordered)]


@pytest.mark.slow
@settings(max_examples=60)
@given(rule_lists, entry_lists, st.booleans())
def test_list_results_equal_single_entry_results(rules, words, ordered):
    text = DECLARATIONS + "".join(f"(r{i} {level} {rule})" for i, (rule, level) in enumerate(rules))
    assert derive_outcomes(text, words, ordered) == [
        derive_outcomes(text, [x], ordered)[0] for x in words
    ]


@pytest.mark.parametrize("rule", RULES)
@settings(max_examples=2)
@given(st.permutations("t d̥ ʃ š bʱ bʰ n a i".split()))
def test_result_is_independent_of_spellings_in_other_entries(rule, spellings):
    words = [f"a{first}{second}a" for first, second in pairwise(spellings)] + [
        f"{x}a" for x in spellings
    ]
    text = f"{DECLARATIONS} (r {rule})"
    assert derive_outcomes(text, words, True) == [
        derive_outcomes(text, [x], True)[0] for x in words
    ]


COMBINING_MARKS = "\u032a\u0325\u030a\u0303\u0301\u0300\u0329\u030d"
base_letters = st.sampled_from([segment.base for segment in load_ipa_segments()])
max_base_length = max(len(segment.base) for segment in load_ipa_segments())
diacritic_lists = st.lists(
    st.sampled_from(COMBINING_MARKS + "ʲʷˤː"),
    unique=True,
    max_size=MAX_SEGMENT_LENGTH - 1 - max_base_length,
)


@given(
    st.lists(
        st.tuples(base_letters, diacritic_lists.map("".join)).map("".join), min_size=1, max_size=4
    )
)
@example([f"ɒ{COMBINING_MARKS}ʲ", f"d͡ʒ{COMBINING_MARKS}ʲʷ"])
def test_diacritics_round_trip_in_any_order(spellings):
    word = normalize("NFC", "".join(spellings))
    assert derive(IDENTITY_LANGUAGE, word).surface == word


IDENTITY_LANGUAGE = read_language("q -> k / q q q q q _")


@pytest.mark.parametrize(
    "entry, expected",
    [
        ("t a k a d", "takat"),
        ("bad rad", "bat rat"),
        ("a dad", "a dat"),
        ("d domu", "t domu"),
        ("d # da", "t da"),
        ("d aɪ", "*"),
        ("d a tʃ a", "*"),
    ],
)
@pytest.mark.parametrize("other_entries", [["taka"] * 5, ["t a k a"] * 5])
def test_segmentation_is_detected_per_entry(entry, expected, other_entries):
    assert derive("d -> t / _ #", [*other_entries, entry])[-1].surface == expected


def test_segment_unknown_to_learned_level_fails_only_its_word():
    learned_language = learn_level("r :f t -> d / a _ a", ["ata"])
    results = derive(learned_language, ["ata", "akata", "tata"])
    assert [x.surface for x in results] == ["ada", "*", "tada"]
    assert "not trained on k" in results[1].error


def test_variable_search_cost_is_independent_of_other_words(monkeypatch):
    calls, find_match_sites = [], rule_modules.find_match_sites
    monkeypatch.setattr(
        rule_modules,
        "find_match_sites",
        lambda *arguments: calls.append(1) or find_match_sites(*arguments),
    )
    consonants = ["".join(pair) for pair in product("ptkbdɡszmn", ["", "ʰ", "ʷ", "ː"])]
    words = [f"{first}{second}{first}{second}" for first, second in product(consonants, repeat=2)]
    results = derive("0 -> ə / [C ?x] [C ?y] _ ?x ?y", words)
    assert all("ə" in x.surface for x in results) and 0 < len(calls) < 20


def test_peak_memory_is_independent_of_ordered_rule_count():
    def measure_peak_memory(rule_pair_count):
        language = read_language("a -> e\ne -> a\n" * rule_pair_count)
        derive(language, ["tate", "ta"])
        tracemalloc.start()
        derive(language, ["tatatata"] * 2000)
        peak_bytes = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak_bytes

    assert measure_peak_memory(50) < 1.5 * measure_peak_memory(5)
