"""Generate random grammars of natural rules, and the pairs of forms that they derive."""

import random

from touretzky import derive

VOWELS, CONSONANTS = "aaeiiou", "ptkbdɡszmnlr"
CHANGES = [
    *("[-sonorant] -> [-voice]", "[-sonorant] -> [+voice]", "{b d ɡ} -> [+continuant]"),
    *("s -> ʃ", "t -> s", "l -> r", "k -> ∅", "[+nasal] -> ∅", "V -> [+nasal]", "V -> [+long]"),
    *("e -> i", "o -> u", "a -> e", "[V +high] -> [-high]", "V -> ə"),
]
ENVIRONMENTS = [
    *("_ #", "# _", "_ [+nasal]", "[+nasal] _", "_ C0 i", "_ + V", "_ $", "_ [-voice]"),
    *("[+round] C0 _", "V C0 _ C0 V", "_ C0 #"),
]
COMPLETE_RULES = [
    *("[+nasal] -> [αplace] / _ [-sonorant αplace]", "∅ -> i / C _ C #", "∅ -> j / V _ V"),
    *("V -> ∅ / _ V", "Cᵢ -> ∅ / _ Cᵢ", "[-sonorant] -> [αvoice] / _ [-sonorant αvoice]"),
    *("V -> [+stress] / _ C0 V C0 #", "∅ -> Vᵢ / Vᵢ C _ C #", "[-sonorant] -> [+voice] / V _ V"),
    "{u o} -> {i e} / [V +front] C0 _ :iterate",
]
STEM_SHAPES = ["CVC", "CVCV", "CVCVC", "VCV", "CVCCV", "CVCC"]
SUFFIX_SHAPES = ["V", "CV", "VC", "C"]


def generate_rule(rng):
    simple_rule = f"{rng.choice(CHANGES)} / {rng.choice(ENVIRONMENTS)}"
    return rng.choice(COMPLETE_RULES) if rng.random() < 0.35 else simple_rule


def generate_morpheme(rng, shapes):
    return "".join(rng.choice(VOWELS if x == "V" else CONSONANTS) for x in rng.choice(shapes))


def generate_pairs(seed, count):
    """Return the text of up to five rules, and up to `count` (underlying, surface) pairs."""
    rng = random.Random(seed)
    words = [
        generate_morpheme(rng, STEM_SHAPES)
        + f"+{generate_morpheme(rng, SUFFIX_SHAPES)}" * rng.randrange(2)
        for _ in range(2 * count)
    ]
    rules = "\n".join(generate_rule(rng) for _ in range(rng.randint(1, 5)))
    derivations = derive(rules, list(dict.fromkeys(words)))
    return rules, [(x.underlying, x.surface) for x in derivations if not x.error][:count]


def generate_paradigm(seed, row_count=30, gap_proportion=0.1):
    """Return the text of up to four rules, the stems, the rows of forms, and the rows with gaps."""
    rng = random.Random(seed)
    rules = "\n".join(generate_rule(rng) for _ in range(rng.randint(1, 4)))
    frames = {"_": None} if rng.random() < 0.6 else {}
    column_count = rng.randint(3, 5)
    while len(frames) < column_count:
        prefix = f"{generate_morpheme(rng, ['CV', 'V', 'CVC'])}+" * (rng.random() < 0.25)
        suffix = f"+{generate_morpheme(rng, SUFFIX_SHAPES)}" * (not prefix or rng.random() < 0.5)
        frames[f"{prefix}_{suffix}"] = None
    rows = {}
    while len(rows) < row_count:
        stem = generate_morpheme(rng, STEM_SHAPES)
        derivations = derive(rules, [frame.replace("_", stem) for frame in frames])
        if all(x.surface and not x.error for x in derivations):
            rows[stem] = [x.surface for x in derivations]
    # A row has at most one gap, so that it keeps two forms.
    gaps = [rng.randrange(round(1 / gap_proportion)) for _ in rows]
    visible_rows = [
        [form * (index != gap) for index, form in enumerate(row)]
        for row, gap in zip(rows.values(), gaps, strict=True)
    ]
    return rules, list(rows), list(rows.values()), visible_rows


def generate_harmony(seed, count):
    """Return pairs with backness harmony for A, O and U, which passes over i and e."""
    rng, pairs = random.Random(seed), {}
    suffixes = ["lA", "ssA", "kO", "nUt", "mme", "ni", "tOn", "U", "si"]
    while len(pairs) < count:
        harmonic_vowels = rng.choice(["ɑou", "æøy"])
        vowels = rng.choices(harmonic_vowels + "ie", k=rng.randint(1, 3))
        stem = "".join(rng.choice("ptksmnlrvh") + vowel for vowel in vowels)
        word = "+".join([stem, *rng.sample(suffixes, rng.randint(1, 3))])
        values = "ɑou" if set(vowels) & set("ɑou") else "æøy"
        pairs[word] = word.translate(str.maketrans("AOU", values, "+"))
    return list(pairs.items())
