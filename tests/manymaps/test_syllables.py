"""Syllabification against a regular-expression reference, on generated languages."""

import random
import re

import pytest

from touretzky import derive, read_language
from touretzky.manymaps.array_engine import rule_modules

# Each pattern maps to an equivalent regular expression, in which A is a long a.
ONSETS = {
    None: "[ptsnl]|#[ptsnl]*",
    "(C)": "[ptsnl]?",
    "{C, [-son] L}": "[ptsnl]|[pts]l",
    "(s) (C) (l)": "s?[ptsnl]?l?",
    "{C, # s C}": "[ptsnl]|#s[ptsnl]",
    "C0": "[ptsnl]*",
}
NUCLEI = {None: "[aiA]", "{V, a i}": "[aiA]|ai", "V (V)": "[aiA]{1,2}", "{V, n}": "[aiAn]"}
CODAS = {None: "[ptsnl]*", "(C)": "[ptsnl]?", "∅": "", "{N, C s #}": "n|[ptsnl]s#"}
MORAS = {None: "ptsnl", "V": "", "[+son]": "nl"}


def find_longest_match(pattern, candidates):
    return max((x for x in candidates if re.fullmatch(pattern, x)), key=len, default="")


def syllabify_reference(word, onset_regex, nucleus_regex, coda_regex):
    """Yield the index ranges of the onset, nucleus and coda of each syllable, in #`word`#."""
    text, nuclei, index = f"#{word}#", [], 1
    while index < len(text):
        size = len(find_longest_match(nucleus_regex, (text[index : index + n] for n in range(5))))
        nuclei += [range(index, index + size)] * bool(size)
        index += size or 1
    starts, ends = [x.start for x in nuclei], [0, *(x.stop for x in nuclei)]
    onset_texts = [
        find_longest_match(onset_regex, (text[i:start] for i in range(end, start)))
        for end, start in zip(ends, starts, strict=False)
    ]
    onsets = [
        range(start - len(onset_text.lstrip("#")), start)
        for start, onset_text in zip(starts, onset_texts, strict=True)
    ]
    for onset, nucleus, limit in zip(
        onsets, nuclei, [*(x.start for x in onsets[1:]), len(text)], strict=False
    ):
        coda_text = find_longest_match(
            coda_regex, (text[nucleus.stop : i + 1] for i in range(nucleus.stop, limit))
        )
        yield onset, nucleus, range(nucleus.stop, nucleus.stop + len(coda_text.rstrip("#")))


def replace_with_glottal_stops(word, indexes):
    return "".join("ʔ" if i in indexes else x for i, x in enumerate(word, 1)).replace("A", "aː")


def compute_expected_outputs(word, syllables, moras):
    """Map each test rule to its expected output for `word`, given its `syllables` and `moras`."""
    syllable_indexes = [[*onset, *nucleus, *coda] for onset, nucleus, coda in syllables]
    weights = [
        sum(1 + (word[i - 1] == "A") for i in nucleus) + sum(word[i - 1] in moras for i in coda)
        for _, nucleus, coda in syllables
    ]
    target_indexes = {
        "[+onset] -> ʔ": [i for onset, _, _ in syllables for i in onset],
        "[+nucleus] -> ʔ": [i for _, nucleus, _ in syllables for i in nucleus],
        "[+coda] -> ʔ": [i for _, _, coda in syllables for i in coda],
        "[+stray] -> ʔ": set(range(len(word) + 1)).difference(*syllable_indexes),
        "[+heavy] -> ʔ": [
            i for x, n in zip(syllable_indexes, weights, strict=True) if n > 1 for i in x
        ],
        "{V C} -> ʔ :on syllables": [nucleus[0] for _, nucleus, _ in syllables],
        "{V C} -> ʔ / _ $": [len(word), *(i for x in syllable_indexes for i in (x[0] - 1, x[-1]))],
    }
    return {
        rule: replace_with_glottal_stops(word, indexes) for rule, indexes in target_indexes.items()
    }


@pytest.mark.parametrize("language_seed", range(30))
def test_syllabification_matches_reference(language_seed):
    rng = random.Random(language_seed)
    tables = {"onset": ONSETS, "nucleus": NUCLEI, "coda": CODAS, "moras": MORAS}
    pattern_by_kind = {kind: rng.choice(list(table)) for kind, table in tables.items()}
    *patterns, moras = (tables[kind][x] for kind, x in pattern_by_kind.items())
    declarations = "".join(f"(:{kind} {x})\n" for kind, x in pattern_by_kind.items() if x)
    words = ["".join(rng.choices("aaiiAptsnl", k=rng.randint(1, 9))) for _ in range(60)]
    expected_outputs = [
        compute_expected_outputs(word, list(syllabify_reference(word, *patterns)), moras)
        for word in words
    ]
    for rule in expected_outputs[0]:
        results = derive(declarations + rule, [word.replace("A", "aː") for word in words])
        assert [x.surface for x in results] == [output[rule] for output in expected_outputs]


@pytest.mark.parametrize(
    "word, roles",
    [
        ("astr.a", "aqqq.a"),
        ("ast.ra", "aqq.ka"),
        ("a.strai", "a.kkkaa"),
        ("taˈsta.ta", "kaˈkka.ka"),
    ],
)
def test_explicit_dots_override_patterns(word, roles):
    rules = (
        "a :m-p [+onset] -> k\nb :m-p [+coda] -> q\nc :m-p [+stray] -> ʔ\nd :m-p [+nucleus] -> a"
    )
    assert derive(rules, word).surface == roles


def test_level_is_resyllabified_after_each_pass():
    assert derive("a :p V -> ∅ / _ #\nb :p [+coda] -> [-voice]", "tada").surface == "tat"


def test_syllabification_is_skipped_if_no_rule_uses_it(monkeypatch):
    monkeypatch.setattr(rule_modules, "syllabify", None)
    assert derive(read_language("(:onset C)\nt -> d / V _"), "a.ta").surface == "a.da"
