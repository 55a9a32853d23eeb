"""A long list takes one scan under spreading rules, with the results of the general schedule."""

from random import Random

import pytest

from touretzky import read_language
from touretzky.manymaps.array_engine import spreading
from touretzky.manymaps.batch import DerivationConfig

SPREADING_RULES = [
    "(:tier v V)\n(back :p V -> [-back] / [-back] _ :on v)\n"
    "(round :p [+high] -> [+round] / [+round] _ :on v)",
    "(round :f [V +high] -> [αround αback] / [V αround] C0 _)",
    "(nasal :p [-consonantal] -> [+nasal] / [+nasal] _)\n(unused :p x -> h / x _)",
    "(:tier v V)\n(copy :p e -> ?x / [V ?x] _ :on v)\n(final :f t -> d / _ #)",
    "(:tier v V)\n(short :p i -> e / i _ :on v)\n(chain :p e -> a / i _ :on v)",
]
OTHER_RULES = [
    "(:tier v V)\n(glide :p i -> j / a _ :on v)",  # The target leaves the tier.
    "(first :p a -> e / {# t} _)\n(second :p e -> i / {# k} _)",  # The edge is a trigger.
    "(up :p a -> e / t _)\n(down :p e -> a / t _)",  # The rules cycle.
    "(round :p V -> [+round] / [+labial] C0 _)",  # A skipped segment is a trigger.
    "(voice :p t -> d / V C0 _)",  # A skipped segment is a target.
    "(delete :p V -> ∅ / V _)",
    "(back :p i -> u / u C0 + _)",
    "(back :p i -> u / _ C0 u)",
]


def derive_words(rules, monkeypatch, min_word_count):
    monkeypatch.setattr(spreading, "MIN_WORD_COUNT", min_word_count)
    rng = Random(0)
    words = ["".join(rng.choices("ptkmnjaaeiiou", k=rng.randint(1, 9))) for _ in range(300)]
    words = [f"{x}+{y}" for x, y in zip(words, reversed(words), strict=True)] + ["ia ai ut"]
    batch = DerivationConfig(read_language(rules), False).derive_batch(words)
    scanned = not any(len(x.positions.words) for x in batch.passes[0])
    return scanned, (batch.list_surfaces(), batch.error_causes, batch.fired)


@pytest.mark.parametrize("rules", SPREADING_RULES + OTHER_RULES)
def test_scan_equals_iteration(rules, monkeypatch):
    scanned, results = derive_words(rules, monkeypatch, 1)
    assert derive_words(rules, monkeypatch, 10_000) == (False, results)
    assert scanned == (rules in SPREADING_RULES)
