"""Each rule notation derives the expected forms, or raises an error that names the cause."""

import random
import re
from itertools import product
from unicodedata import normalize

import pytest
from command_line import ROOT, run_session

from touretzky import TouretzkyError, derive, read_language, read_rules
from touretzky.syntax import rule_parser

NESTED_CLASSES = [f"(:class K{i + 1}x {{K{i}x [K{i}x -long]}})" for i in range(40)]


def derive_surfaces(rules, words):
    return [derivation.error or derivation.surface for derivation in derive(rules, words)]


@pytest.mark.parametrize(
    "rules, pairs",
    [
        # Commas make a list inside any brackets.
        ("/p, b/ → [f, v] / V_V", "apa:afa aba:ava"),
        ("/p,b/→[f,v]/V_V", "apa:afa aba:ava"),
        ("/p/, /b/ → /f/, /v/ / V_V", "apa:afa aba:ava pa:pa"),
        ("k → t͡ʃ / _ [i, e]", "ki:t͡ʃi ke:t͡ʃe ka:ka"),
        ("k → t͡ʃ / _ /i, e/", "ki:t͡ʃi ke:t͡ʃe ka:ka"),
        ("k → t͡ʃ / _ {/i/ /e/}", "ki:t͡ʃi ka:ka"),
        ("a → e / _ [N, L]", "an:en al:el at:at"),
        ("a → e / _ [p, #]", "ap:ep ta:te at:at"),
        ("[β, ð] → [b, d]", "βaða:bada"),
        ("(:class front [i, e])\n(:class back /u, o/)\nfront → a / _back", "iu:au ii:ii"),
        ("eː, oː → ie, uo", "teːma:tiema toːma:tuoma"),
        # A matrix that is attached to a class is one segment.
        ("t → s / _ V[+high]", "ati:asi atai:atai"),
        ("t → s / _ V [+high]", "ati:ati atai:asai"),
        ("(deflanguage x (rule t -> s / _ V[+high]))", "ati:asi atai:atai"),
        ("V[+high] → [-high]", "tik:tek"),
        ("V → V[+nasal] / _N", "tan:tãn"),
        ("a → e / _ {C[+voice] #}", "ad:ed ta:te at:at"),
        ("a → e / _ {[+nasal]C #}", "ant:ent ana:ane"),
        ("(:class high V[+high])\nhigh → ∅", "tika:tka"),
        ("t → d / _V[-sonorant]", "tak:dak tan:tan"),
        # Feature names
        ("a → o / _ [cor]", "at:ot ak:ak"),
        ("a → o / _ [nas]", "an:on at:at"),
        ("a → o / _ [lab]", "ap:op at:at"),
        ("e → o / _ [low]", "ea:oa ei:ei"),
        ("t → [voi] / V_V", "ata:ada"),
        ("[V hi] → ∅", "tika:tka"),
        ("[voiceless stop] → [voiced] / V_V", "apasa:abasa"),
        ("[+stop] → [+fricative] / V_V", "abaka:aβaxa ama:ama"),
        ("n → [+velar] / _ [+velar]", "ank:aŋk ant:ant anj:anj"),
        ("[-velar -vowel] → ʔ", "kapaŋa:kaʔaŋa"),
        ("[+palatal] → ʔ", "ɲajatʲa:ʔaʔatʲa"),
        ("(:feature velar {p})\n[+velar] → ʔ", "paka:ʔaka"),
        ("[0high] → ʔ", "ta:ʔa"),
        # An untied affricate or diphthong also matches the tied one.
        ("tʃ → ʃ / V_V", "at͡ʃa:aʃa atʃa:aʃa"),
        ("[tʃ] → ʃ", "at͡ʃa:aʃa atʃa:aʃa"),
        ("{tʃ, dʒ, k} → {ʃ, ʒ, x}", "t͡ʃadʒak:ʃaʒax"),
        ("a → e / _tʃ#", "at͡ʃ:et͡ʃ atʃ:etʃ at:at"),
        ("ai → e", "ka͡i:ke kai:ke"),
        ("t ʃ → ʃ", "at͡ʃa:at͡ʃa atʃa:aʃa"),
        # Reconstructions, boundaries and stress
        ("*p > f", "pater:fater"),
        ("*p, *t > *f, *θ / #_*a", "pata:fata ta:θa"),
        ("d → t / _ - V", "ad+a:ata ada:ada"),
        ("d → t / _ =", "ad+a:ata ada:ada"),
        ("d → t / _-i", "ad+i:ati adi:adi"),
        ("t → ɾ / ˈV _ V", "ˈata:ˈaɾa aˈta:aˈta"),
        ("t → ɾ / 'a_V", "áta:áɾa ata:ata"),
        ("V → ˈV / _#", "ta:tá"),
        # Names
        ("(a t -> d) (b k -> ɡ)", "tak:daɡ"),
        ("a. t → d\nb. k → ɡ", "tak:daɡ"),
        ("stress V -> [+stress]", "ta:tá"),
        ("o → ø / _ C0 i\nø → e / _ k", "oki:eki oti:øti"),
        ("V → {ø} / _#", "ta:tø"),
    ],
)
def test_rule_derives_expected_forms_and_round_trips(rules, pairs):
    words, expected = zip(*(x.split(":") for x in normalize("NFC", pairs).split()), strict=True)
    assert derive_surfaces(rules, words) == list(expected)
    printed = re.sub(r"\s+", " ", str(read_language(rules).rules[-1].parsed))
    if "(" not in rules and "\n" not in rules:
        assert derive_surfaces(f"(printed {printed})", words) == list(expected)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules, suggestions",
    [
        ("a → o / _ Nas", ["[+nasal]", "N a s"]),
        ("a → o / _ Cor", ["[+coronal]", "C o r"]),
        ("a → o / _ Cons", ["[+consonantal]"]),
        ("a → o / _ Vow", ["[+vowel]"]),
        ("a → o / _ Liq", ["[+liquid]"]),
        ("a → o / _ Lar", ["(:class Lar", "L a r"]),
        ("a → o / _ nas", ["[+nasal]", "n a s"]),
        ("a → o / _ -son", ["[-sonorant]"]),
        ("a → o / _ +hi", ["[+high]", "+ h i"]),
        ("a -> e / _ t or k", ["{t k}", "o r"]),
        ("a -> e / _ ...i", ["{C V}*"]),
        ("V -> [+stress] / _ Co #", ["C₀", "C o"]),
        ("a → e / _ C? #", ["ʔ", "parentheses"]),
        ("Harmony (iterative): V → [+round] / [+round] C0 _", [":iterate"]),
        ("(deflanguage r (V n -> [+nasal] ∅ / _ #))", ["V could be this rule's name"]),
        ("(a i -> e)", ["(raising a i -> e)"]),
        ("long V → ∅ / _#", ["long:", "[V +long]"]),
        ("[p t k] → [b d ɡ]", ["{p, t, k}", "p t k for the sequence"]),
        ("p t k → b d ɡ / V_V", ["p, t, k -> b, d, ɡ", "ptk -> bdɡ"]),
        ("/a i/ → [e]", ["/a, i/", "a i for the sequence"]),
        ("k → x / _ [ie]", ["{i, e}", "i e for"]),
        ("k → x / _ {ie}", ["{i, e}", "i e for"]),
        ("k → x / _ {C#}", ["{C, #}", "C # for"]),
        ("{p, t} → [bd]", ["{b, d}"]),
        ("a → e / _ p/t/k", ["in braces"]),
        ("V p, t → b, d", ["in braces"]),
        ("a → [hi]", ["[+hi]", "h i"]),
        ("k → x / _ i[+nasal]", ["[i +nasal]", "i [+nasal]"]),
        ("k → x / _ C[+syllabic]", ["C [+syllabic]"]),
        ("k → x / _ V[+son]", ["V [+son]"]),
        ("C → [a voice] / _ [C a voice]", ["αvoice"]),
        ("a → o / _ [labial, velar]", ["{[labial] [velar]}", "[+labial +velar]"]),
        ("t → ɾ / V'_V", ["ˈV"]),
        ("t → ɾ / a'_V", ["ˈa"]),
        ("V → ∅ / _ˈCV", ["C ˈV"]),
        ("t → d / V_V.", ["$ for a syllable boundary"]),
        ("t → d / V_[+voice].", ["$ for a syllable boundary"]),
        ("h → ø / V_V", ["∅", "{ø}"]),
        ("ə → ø / VC_CV", ["∅", "{ø}"]),
        ("ø → ə / s_s", ["∅", "{ø}"]),
        ("a → e / _i; o → u / _#", ["line of its own"]),
        ("0$>0", ["changes nothing"]),
        ("#h → ∅", ["h -> ∅ / # _"]),
        ("a → e / _ k *i", ["k* i"]),
        ("n → [αvelar] / _ [αvelar]", ["takes only + or -"]),
        ("a → e / _" + "(" * 19 + "CV" + ")₁C" * 19, ["more than 500 characters"]),
        ("(:class K0x {p t})" + "".join(NESTED_CLASSES), ["more than 1,000 alternatives"]),
        ("—" * 100_000, ["at most 10,000 characters"]),
        ("a>e\n" * 100_000, ["more than 2,000 rules"]),
        ("(rule a -> e / _ " + "t " * 100_000 + ")", ["more than 50,000 tokens"]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_ambiguous_rule_error_suggests_both_spellings(rules, suggestions):
    with pytest.raises(TouretzkyError) as error_info:
        read_language(rules)
    assert [text for text in suggestions if text not in str(error_info.value)] == []


def test_macro_keeps_a_matrix_attached_to_its_class():
    session = '(deflanguage x (rule t -> s / _ V{}[+high])) (. (derive x "atai") surface)'
    outputs = [run_session(session.format(separator)) for separator in ["", " "]]
    assert outputs == ['"atai"\n', '"asai"\n']


def test_macro_rejects_class_as_rule_name():
    assert "V could be this rule's name" in run_session("(deflanguage r (V n -> [+nasal] ∅ / _ #))")


def test_chunker_rule_accepts_slashes_and_lists():
    canonical = read_rules("{a b} -> {d e} / _ c").rewrites
    assert read_rules("/a, b/ -> /d, e/ / _ /c/").rewrites == canonical


CHART_CLASSES = {
    "bilabial": "p b m β pʲ pʷ",
    "dental": "θ t̪",
    "alveolar": "t s n l r t͡s tʲ",
    "postalveolar": "ʃ t͡ʃ",
    "retroflex": "ʈ",
    "palatal": "ɲ ç j",
    "velar": "k x ŋ kʷ kʲ w",
    "uvular": "q ʁ",
    "pharyngeal": "ħ",
    "glottal": "h ʔ",
    "stop": "p b t k q ʔ ʈ t̪ pʲ pʷ tʲ kʷ kʲ",
    "affricate": "t͡s t͡ʃ",
    "fricative": "β f θ s ʃ ç x ʁ ħ h",
    "liquid": "l r",
    "glide": "j w",
    "vowel": "i e a u ə",
    "mid": "e ə",
    "central": "a ə",
}


@pytest.mark.parametrize("name", CHART_CLASSES)
def test_chart_name_and_its_negation_partition_the_segments(name):
    segments = sorted(set(" ".join(CHART_CLASSES.values()).split()))
    members = set(CHART_CLASSES[name].split())
    for sign, expected in [("+", members), ("-", set(segments) - members)]:
        surfaces = derive_surfaces(f"[{sign}{name}] → ʘ", segments)
        assert {
            x for x, surface in zip(segments, surfaces, strict=True) if surface == "ʘ"
        } == expected


FEATURE_ALIASES = {
    "voice": ["voice", "voi", "voiced", "vd"],
    "nasal": ["nasal", "nas", "Nasal"],
    "coronal": ["coronal", "cor", "COR"],
    "continuant": ["continuant", "cont"],
}
WORDS = ["".join(letters) for letters in product("pdnsia", repeat=3)]


def generate_element(rng):
    """Return an element in canonical form, and in each alternative notation."""
    kind = rng.choice(["segment", "list", "class", "matrix", "class matrix"])
    if kind == "segment":
        segment = rng.choice("pdnsia")
        return segment, [segment, f"/{segment}/", f"[{segment}]"]
    if kind == "list":
        items = rng.sample("pdnsia", rng.randint(2, 3))
        return "{" + " ".join(items) + "}", format_lists(items)
    if kind == "class":
        name, feature = rng.choice([("V", "vowel"), ("N", "nasal")])
        return name, [name, f"[{feature}]", f"[+{feature[:3]}]"]
    values = [(rng.choice("+-"), x) for x in rng.sample(sorted(FEATURE_ALIASES), rng.randint(1, 2))]
    canonical = " ".join(sign + feature for sign, feature in values)
    signs = {"+": ["+", "+ "], "-": ["-", "−", "–"]}
    spelled = [rng.choice(signs[sign]) + rng.choice(FEATURE_ALIASES[x]) for sign, x in values]
    bodies = [separator.join(spelled) for separator in [" ", ", ", ","]]
    if kind == "matrix":
        return f"[{canonical}]", [f"[{x}]" for x in bodies]
    return f"[C {canonical}]", [style.format(x) for x in bodies for style in ["C[{}]", "[C, {}]"]]


def format_lists(items):
    bodies = [", ".join(items), ",".join(items)]
    return [brackets[0] + body + brackets[1] for body in bodies for brackets in ["{}", "[]", "//"]]


def generate_rule(rng):
    """Return a rule in canonical form, and the same rule in a random alternative notation."""
    if rng.random() < 0.4:
        old, new = rng.sample("pdns", 2), rng.sample("fzmr", 2)
        sides = [("{" + " ".join(x) + "}", [*format_lists(x), ", ".join(x)]) for x in (old, new)]
    else:
        sides = [
            generate_element(rng),
            rng.choice([("∅", ["0", "Ø", "∅"]), ("z", ["z", "[z]", "/z/"])]),
        ]
    sides += [generate_element(rng) if rng.random() < 0.7 else ("#", ["#"]) for _ in range(2)]
    target, change, left, right = (rng.choice(styles) for _, styles in sides)
    arrow, focus = rng.choice(["→", ">", "->", "-->"]), rng.choice(["_", "__", "___"])
    styled = rng.choice(["", " "]).join([target, arrow, change, "/", left, focus, right])
    label = rng.choice(["", "1. ", "(2) ", "Some Rule: "])
    return "(rule {} -> {} / {} _ {})".format(*(x for x, _ in sides)), label + styled


@pytest.mark.slow
@pytest.mark.parametrize("rng_seed", range(4))
def test_generated_text_rule_equals_its_canonical_form(rng_seed):
    rng = random.Random(rng_seed)
    applied_count = 0
    for canonical, styled in (generate_rule(rng) for _ in range(40)):
        expected = derive_surfaces(canonical, WORDS)
        assert derive_surfaces(styled, WORDS) == expected, (styled, canonical)
        applied_count += expected != WORDS
    assert applied_count > 25


def test_docs_show_the_grammar_of_the_parser():
    grammar = rule_parser.__doc__.split("\n\n", 1)[1]
    assert grammar in (ROOT / "docs/notation.md").read_text("utf-8")
