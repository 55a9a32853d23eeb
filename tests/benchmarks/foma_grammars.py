"""Grammars, each written for touretzky and for foma, with a random word generator."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

SIX_RULES = """
(deflanguage six
  (:tier vowels V)
  (omission   :m-p  V -> ∅ / _ + V)
  (harmony    :p    i -> u / u _ :on vowels)
  (stress     :p    V -> [+stress] / _ V # :on vowels)
  (epenthesis :f    ∅ -> e / C _ ʔ #)
  (voicing    :f    {p t k} -> [+voice] / V _ V)
  (devoicing  :f    [-sonorant] -> [-voice] / _ #))
"""
SIX_RULES_FOMA = """
define C [p|t|k|b|d|ɡ|s|m|n|l|ʔ];
define V [a|e|i|o|u|á|é|í|ó|ú];
regex [V -> 0 || _ "+" V] .o. ["+" -> 0] .o. [i -> u // u C* _]
  .o. [a -> á, e -> é, i -> í, o -> ó, u -> ú || _ C* V C* .#.]
  .o. [[..] -> e || C _ ʔ .#.]
  .o. [p -> b, t -> d, k -> ɡ || V _ V]
  .o. [b -> p, d -> t, ɡ -> k || _ .#.];
"""
TURKISH_FOMA = """
define C [p|t|k|b|d|ɡ|s|z|ʃ|m|n|l|r|j];
regex ["+" -> 0] .o. [a -> e, ɯ -> i, u -> y, o -> ø // [i|y|e|ø] C* _]
  .o. [ɯ -> u, i -> y // [y|ø|u|o] C* _];
"""
LARDIL_FOMA = """
define C [p|t|k|m|n|ŋ|l|r|w|j];
define V [a|e|i|u];
regex [ŋ -> 0 || [m|n|ŋ|k] "+" _] .o. [[..] -> w || i _ "+" u] .o. [[..] -> k || [m|n|ŋ] _ "+" u]
  .o. [V -> 0 || V C* V C* _ .#.] .o. [u -> a, i -> e || _ .#.]
  .o. [V -> 0 || V "+" _] .o. ["+" -> 0]
  .o. [C -> 0 || C _ C* .#.] .o. [[p|k|m|ŋ|w|j] -> 0 || _ .#.];
"""
LATIN_FOMA = """
define C [p|t|k|b|d|ɡ|f|s|m|n|l|r];
define V [a|e|i|o|u|ː];
define Onset [C | [p|t|k|b|d|ɡ|f] [l|r]];
regex [[..] -> "'" || C _ V+ C+ V Onset V+ C* .#.]
  .o. [[..] -> "'" || .#. [\\"'"]* C _ V+ C+ V+ C* .#.]
  .o. [a -> á, e -> é, i -> í, o -> ó, u -> ú || "'" _] .o. ["'" -> 0];
"""
ENGLISH_RULES = """
(deflanguage english
  (epenthesis   :m-p  ∅ -> ə / {s z ʃ} + _ z #)
  (assimilation :p    n -> m / _ {p b})
  (devoicing    :p    [-sonorant] -> [-voice] / [-sonorant -voice] _)
  (flapping     :p-f  {t d} -> ɾ / V _ V)
  (aspiration   :f    {p t k} -> [+spread] / # _ V)
  (nasalization :f    {a o} -> [+nasal] / _ [+nasal]))
"""
ENGLISH_FOMA = """
define V [a|e|i|o|u|ə];
regex [[..] -> ə || [s|z|ʃ] "+" _ z .#.] .o. ["+" -> 0] .o. [n -> m || _ [p|b]]
  .o. [b -> p, d -> t, ɡ -> k, z -> s // [p|t|k|s|ʃ] _] .o. [[t|d] -> ɾ || V _ V]
  .o. [[..] -> ʰ || .#. [p|t|k] _ V] .o. [a -> ã, o -> õ || _ [m|n]];
"""


def generate_syllables(rng, min_count, max_count, *slot_choices):
    """Return `min_count` to `max_count` syllables, each with one item of each of `slot_choices`."""
    return "".join(
        rng.choice(x) for _ in range(rng.randint(min_count, max_count)) for x in slot_choices
    )


def generate_six_rules_word(rng):
    def generate_suffix():
        middle = generate_syllables(rng, 0, 1, "ptkbdɡsmnl", "aeiou")
        return rng.choice(["", "a", "i"]) + middle + rng.choice("ʔʔtdnɡs")

    stem = generate_syllables(rng, 2, 3, "ptkbdɡsmnl", "aeiou") + rng.choice(["", "", "k", "b"])
    return "+".join([stem, *(generate_suffix() for _ in range(rng.randint(1, 2)))])


def generate_turkish_word(rng):
    stem = generate_syllables(rng, 1, 2, "ptkbdɡszʃmnlrj", "iyeøɯuao") + rng.choice("ptkzʃmnlr")
    suffixes = "lar ɯn da dan ɯm sɯz lɯk a".split()
    return "+".join([stem, *rng.choices(suffixes, k=rng.randint(0, 5))])


def generate_lardil_word(rng):
    onsets = [*"ptkmnŋlrwj", "ŋk", "mp", "nt", "rk", "lp"]
    stem = (
        rng.choice("ptkmnŋlrwj")
        + rng.choice("aeiu")
        + generate_syllables(rng, 1, 3, onsets, "aeiu")
    )
    return stem + rng.choice(["", "", "", *"knŋlr"]) + rng.choice(["", "", "+in", "+ŋar", "+ur"])


def generate_latin_word(rng):
    onsets = [*"ptkbdɡfsmnlr", "tr", "br", "kl", "pl"]
    nuclei = [*"aeiouaeiou", "aː", "eː", "iː", "oː", "ae", "au"]
    return generate_syllables(rng, 2, 4, onsets, nuclei, ["", "", "", "", *"snrk"])


def generate_english_word(rng):
    stem = generate_syllables(rng, 1, 3, "ptkbdɡszʃmnl", "aeiou", ["", "", *"ntkszd"])
    return rng.choice(["", "", "in+"]) + stem + rng.choice(["", "+z", "+d", "+in"])


class Grammar(NamedTuple):
    """A `language` name or file, the equivalent `foma_script`, and a `generate_word` function."""

    language: str
    foma_script: str
    generate_word: Callable[[Random], str]

    def generate_word_list(self, word_count, seed=0):
        """Return `word_count` distinct words, one per line."""
        rng, words = Random(seed), {}
        while len(words) < word_count:
            words[self.generate_word(rng)] = None
        return "".join(f"{word}\n" for word in words)


GRAMMARS = {
    "six rules": Grammar("six.hy", SIX_RULES_FOMA, generate_six_rules_word),
    "harmony": Grammar("turkish", TURKISH_FOMA, generate_turkish_word),
    "deletions": Grammar("lardil", LARDIL_FOMA, generate_lardil_word),
    "syllables": Grammar("latin", LATIN_FOMA, generate_latin_word),
    "assimilations": Grammar("english.hy", ENGLISH_FOMA, generate_english_word),
}
