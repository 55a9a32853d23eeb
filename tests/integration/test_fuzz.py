"""Fuzz tests: any input text yields a result or a `TouretzkyError`."""

from contextlib import suppress
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touretzky import TouretzkyError, derive, read_language

RULE_TOKENS = """a i t k n s č ʔ V C N L # + $ . _ __ / -> → > ∅ 0 1 1. , : ; ( ) [ ] { } * ? ?x ᵢ ₀
    ₁ ː ʰ ' " ~ ` \\ σ α - [+voice] [-son] [αplace] [+H] [+heavy] [+stress] [+coda] Name: :p :m-p
    :on syllables :iterate (:class (:tier (:segment (:onset (:nucleus (:coda (:feature (:features
    (:spelling (:inventory (deflanguage americanist""".split()
RULE_ELEMENTS = "a i t n V C C0 Cᵢ Vᵢ (C) {a,t} + $ # ∅ [+voice] [αvoice] [+H] [+coda] VC".split()
WORD_CHARACTERS = [*"atkisnɚǃA", *"ʰːᵐⁿˈˌ.˥3‿,'+-#/[]? ", *"\u0301\u0303\u0361\u031d\u034f\ufdd0\b"]


def make_text_strategy(tokens, max_size, separators=("", " ")):
    pairs = st.lists(
        st.tuples(st.sampled_from(tokens), st.sampled_from(separators)), max_size=max_size
    )
    return pairs.map(lambda items: "".join(x + separator for x, separator in items))


ELEMENT_SEQUENCES = make_text_strategy(RULE_ELEMENTS, 3)
RULE_TEXTS = make_text_strategy(RULE_TOKENS, 12, ("", " ", " ", "\n")) | st.builds(
    "{} -> {} / {} _ {}".format, *[ELEMENT_SEQUENCES] * 4
)


@pytest.mark.slow
@settings(max_examples=600)
@given(RULE_TEXTS | st.text(max_size=30))
def test_arbitrary_rule_text_derives_or_raises_user_error(text):
    with suppress(TouretzkyError):
        results = derive(read_language(text), ["tánt+a", "a.i"])
        assert all(repr(x) and (x.surface == "*") == bool(x.error) for x in results)


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.lists(
        make_text_strategy(WORD_CHARACTERS, 8, [""]) | st.text(max_size=8), min_size=1, max_size=3
    )
)
def test_batch_derivation_equals_single_word_derivation(words):
    rules = "V -> ∅ / _ #\n∅ -> i / [+coda] _"
    batch_results = derive(rules, words)
    assert [x.surface for x in batch_results] == [derive(rules, [x])[0].surface for x in words]
    assert all(map(repr, batch_results))


@pytest.mark.slow
@settings(max_examples=300)
@given(
    make_text_strategy([x for x in WORD_CHARACTERS if x not in "'+-#/[]? \u034f\ufdd0"], 8, [""])
)
def test_unmatched_word_is_unchanged_or_reports_error(word):
    [result] = derive("ʘ -> ǂ", [word])
    assert result.error or result.surface == normalize("NFC", word)
