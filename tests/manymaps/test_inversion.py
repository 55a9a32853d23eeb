"""find-underlying is sound, and complete within its limits."""

import random
from itertools import product

import pytest
from command_line import run_touretzky
from grammars import generate_pairs

from touretzky import TouretzkyError, derive, find_underlying, read_language
from touretzky.manymaps.inversion import search

POLISH = "Raising: o → u / _ [C +voi -nas] #\nDevoicing: [-son] → [-voi] / _ #"


@pytest.mark.parametrize(
    "rules, surface, expected",
    [
        (POLISH, "lut", ["lut", "lod", "lud"]),
        (POLISH, "Lut", ["lut", "lod", "lud"]),
        (POLISH, "lud", []),
        ("(:inventory l u o t)\n" + POLISH, "lut", ["lut"]),
        ("[+nasal] → [αplace] / _ [C αplace]", "amba", ["amba", "anba", "aŋba"]),
        ("V → [+stress] / _ C0 V #", "ˈtata", ["táta", "tata"]),
        ("∅ → i / C _ C #", "akit", ["akt", "akit"]),
        ("h → ∅ / V _ V", "taa", ["taa", "taha"]),
        ("t → s / _ + i", "asi", ["asi", "at+i"]),
        ("s k → k s", "aks", ["aks", "ask"]),
        ("n → ŋ / _ # :optional", "taŋ", ["taŋ", "tan"]),
        ("s → z / _ # b", "az baz", ["az baz", "as baz"]),
        ("(:segment ts t͡s)\nz → s", "a t s a", ["a t s a", "atza"]),
    ],
)
def test_finds_expected_forms(rules, surface, expected):
    assert find_underlying(rules, surface) == expected


def test_variants_count_as_candidates(monkeypatch):
    monkeypatch.setattr(search, "MAX_CANDIDATES", 200)
    assert len(find_underlying("a → ə", "tə" * 4)) == 16
    with pytest.raises(TouretzkyError, match="more than 200 candidate forms"):
        find_underlying("a → ə :optional", "tə" * 4)


def test_limits_bound_the_deletions_and_boundaries():
    rules = "k → ∅ / _ k* #"
    assert [find_underlying(rules, "ta", deletions=x)[-1] for x in range(3)] == [
        "ta",
        "tak",
        "takk",
    ]
    assert "t+it+i" not in find_underlying("t → s / _ + i", "sisi")
    assert "t+it+i" in find_underlying("t → s / _ + i", "sisi", boundaries=2)


@pytest.mark.parametrize(
    "surface, options, message",
    [
        ("tə" * 30, {}, "more than 300,000 candidate forms"),
        ("ta", {"deletions": 5}, "from 0 to 4"),
        ("ta˥", {}, "tone letters"),
        ("ta ~ ti", {}, "several variants"),
        ("t@", {}, "is not a segment"),
        ("", {}, "empty"),
    ],
)
def test_refusal_names_the_cause(surface, options, message):
    with pytest.raises(TouretzkyError, match=message):
        find_underlying("{a e i} → ə", surface, **options)


@pytest.mark.slow
def test_forms_derive_the_surface_and_include_the_true_form():
    inventory = "(:inventory a e i o u ə p t k b d ɡ s z m n l r ʃ ŋ j β ð ɣ ã ẽ ĩ õ ũ)\n"
    checked_count = changed_count = 0
    for seed in range(8):
        rules, pairs = generate_pairs(seed, 12)
        language = read_language(inventory + rules)
        derivations = [x for x in derive(language, [x for x, _ in pairs]) if not x.error]
        for true in sorted(derivations, key=lambda x: (not x.fired, len(x.m)))[:3]:
            if sum(change.new == "∅" for change in true.changes) > 1:
                continue
            forms = find_underlying(language, true.surface)
            assert {x.surface for x in derive(language, list(forms))} == {true.surface}
            assert {true.underlying, true.underlying.replace("+", "")} & set(forms), (rules, true)
            checked_count, changed_count = checked_count + 1, changed_count + bool(true.fired)
    assert checked_count > 18 and changed_count > 12


@pytest.mark.slow
def test_forms_by_levels_equal_those_of_an_exhaustive_search():
    rng = random.Random(0)
    rewrites = ["t → d / V _", "d → t / _ #", "a → i / _ C i", "i → a / a _", "i → ∅ / V C _ #"]
    rewrites += ["t → d except _ i", "a → i / # _, _ t :optional", "t a → a t / # _"]
    words = ["".join(x) for length in range(1, 6) for x in product("tdai", repeat=length)]
    for _ in range(6):
        rules = [
            f"(rule-{index} {rng.choice([':m-p', ':p', ':p-f', ':f'])} {rewrite})"
            for index, rewrite in enumerate(rng.sample(rewrites, 3))
        ]
        language = read_language("(:inventory t d a i)" + "".join(rules))
        surfaces = {x.underlying: x.surface.split(" ~ ") for x in derive(language, words)}
        for surface in {rng.choice(surfaces[x]) for x in rng.sample(words[:340], 4)} - {"*"}:
            expected = {x for x in words if surface in surfaces[x] and len(x) <= len(surface) + 1}
            assert set(find_underlying(language, surface)) == expected, (rules, surface)


@pytest.mark.slow
def test_command_inverts_the_surface_column():
    table = "underlying,surface\nlod,lut\nx,lud\n"
    result = run_touretzky("derive", "--inverse", POLISH, input_text=table)
    assert result.stdout == "lut\tlut\nlut\tlod\nlut\tlud\nlud\t*\n"
    assert result.returncode == 1 and "line 3: In lud, no underlying form" in result.stderr
