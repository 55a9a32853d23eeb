"""Optional rules, exceptions and inversion agree with foma on grammars written for both."""

import random
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest

from touretzky import derive, find_underlying, read_language

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("foma"), reason="needs foma and flookup"),
]
ALL_WORDS = ["".join(x) for length in range(1, 6) for x in product("tdsai", repeat=length)]
WORDS = random.Random(0).sample(ALL_WORDS, 1000)
DEFINITIONS = "define V [a|i]; define C [t|d|s];"
# In foma, an exception is a mark X that protects the target, and is then removed.
GRAMMARS = {
    "optional": ("t → d / V _ :optional\ni → a / _ d", "[t (->) d || V _] .o. [i -> a || _ d]"),
    "optional deletion": (
        "i → ∅ / C _ C :optional\nd → t / _ #, _ s",
        "[i (->) 0 || C _ C] .o. [d -> t || _ .#. , _ s]",
    ),
    "optional insertion": ("∅ → a / C _ C :optional", "[..] (->) a || C _ C"),
    "optional sequence": ("a a → i :optional", "[a a] (->) i"),
    "optional iteration": ("a → i / i C _ :optional :iterate", "a (->) i // i C _"),
    "exception": (
        "t → s / _ V except s _, _ a #",
        "[t -> X || s _ , _ a .#.] .o. [t -> s || _ V] .o. [X -> t]",
    ),
    "optional with exception": (
        "a → i / C _ // _ # :optional",
        "[a -> X || _ .#.] .o. [a (->) i || C _] .o. [X -> a]",
    ),
    "right to left": ("a → i / _ C a :right-to-left", r"a -> i \\ _ C a"),
}


def compile_foma(expression, word_suffix=""):
    """Save as rules.fst the transducer of `expression`, on words that end in `word_suffix`."""
    regex = f"regex [[V|C]* {word_suffix}] .o. [{expression}];"
    Path("rules.foma").write_text(
        f"{DEFINITIONS} {regex} save stack rules.fst\n".replace("; ", ";\n")
    )
    subprocess.run(["foma", "-q", "-f", "rules.foma"], check=True, capture_output=True)


def run_flookup(words, *options):
    """Return the set of outputs of rules.fst for each of `words`."""
    command = ["flookup", *options, "rules.fst"]
    text = subprocess.run(command, input="\n".join(words), capture_output=True, text=True).stdout
    outputs = {word: set() for word in words}
    for word, output in (line.split("\t") for line in text.splitlines() if line):
        outputs[word] |= {output} - {"+?"}
    return outputs


@pytest.mark.parametrize("name", GRAMMARS)
def test_grammar_agrees_with_foma_in_both_directions(name, tmp_path, monkeypatch):
    rules, expression = GRAMMARS[name]
    monkeypatch.chdir(tmp_path)
    compile_foma(expression)
    language = read_language(f"(:inventory t d s a i)\n{rules}")

    variants = {x.underlying: set(x.surface.split(" ~ ")) for x in derive(language, WORDS)}
    assert variants == run_flookup(WORDS, "-i")

    rng = random.Random(0)
    changed = sorted({x for word in WORDS for x in variants[word] if x != word})
    surfaces = rng.sample(changed, 8) + rng.sample(WORDS, 4)
    forms = {
        x: set(find_underlying(language, x, deletions=4 if len(x) < 6 else 3)) for x in surfaces
    }
    assert forms == run_flookup(surfaces)


def test_lexical_exceptions_agree_with_foma(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # In foma, an exceptional word ends in X, which the first rule's environment excludes.
    compile_foma(r"[t -> d || V _ [V|C]* .#.] .o. [X -> 0] .o. [i -> a || _ d]", "(X)")
    language = read_language("Voicing: t → d / V _\nLowering: i → a / _ d")
    words = [word + "X" * (index % 2) for index, word in enumerate(WORDS)]
    results = derive(language, [word.replace("X", "[-Voicing]") for word in words])
    assert [{x.surface} for x in results] == list(run_flookup(words, "-i").values())
