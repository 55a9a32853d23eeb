"""The results of changes to features, to sequences of segments and to sets of sequences."""

import re
from unicodedata import normalize

import pytest

from touretzky import TouretzkyError, derive, features, read_language, read_rules
from touretzky.phonology.segments.segment import load_ipa_segments


def assert_derives(rules, pairs):
    """Assert that `rules` derive each `underlying:surface` pair in `pairs`."""
    words, expected = zip(*(x.split(":") for x in normalize("NFC", pairs).split()), strict=True)
    assert [x.error or x.surface for x in derive(rules, list(words))] == list(expected)


@pytest.mark.parametrize(
    ("rules", "pairs"),
    [
        ("eː, oː → ie, uo", "teːma:tiema toːteː:tuotie téːma:tíema tema:tema"),
        ("{ai, au} -> {eː, oː}", "taitau:teːtoː taú:tóː tae:tae"),
        ("{p, t} -> {pf, ts}", "pata:pfatsa apt:apfts"),
        ("{p, t} -> {pf, ts} / # _", "pata:pfata"),
        ("{ai, h, o} -> {e, ∅, wo}", "haito:etwo"),
        ("{ai, au} -> ∅ / _ #", "tai:t tau:t taut:taut"),
        ("{∅, h} -> ʔ / # _ V", "ata:ʔata hata:ʔata"),
        ("{t ʃ, t͡ʃ} -> ʃ / V _ V", "atʃa:aʃa at͡ʃa:aʃa atʃ:atʃ"),
        ("{{t ʃ, t͡ʃ}, k} -> {ʃ, x}", "tʃat͡ʃak:ʃaʃax"),
        ("{{p, b}, k} -> {f, k x}", "pabak:fafakx"),
        ("n {t ʃ, t͡ʃ} -> ɲ ʃ", "antʃa:aɲʃa ant͡ʃa:aɲʃa"),
        ("{t ʃ, t͡ʃ} {i, u} -> ʃ {e, o}", "tʃit͡ʃu:ʃeʃo"),
        ("{a i, a u} n -> {e, o} m", "tain:tem taun:tom"),
        ("{a + i, u} -> {e, o}", "ta+i:te taiu:taio"),
        # The branches fire as one rule: no feeding; leftmost, then longest, then first listed.
        ("{ai, e} -> {e, i}", "taite:teti"),
        ("{a, ai} -> {o, e}", "taita:teto"),
        ("{ia, ai} -> {o, e}", "taia:tea tiai:toi"),
        ("{a i, a V} -> {e, o}", "taitau:teto"),
        ("{ai, a, i} -> {ai, o, e}", "taitati:taitote"),
        ("r :p {aa, ii} -> {a, i}", "taaaatiii:tati"),
        ("{a i, u} -> {e e, o} :on syllables", "tatitu:teteto"),
    ],
)
def test_sets_of_sequences_map_in_order(rules, pairs):
    assert_derives(rules, pairs)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("{ai, au} -> {e, o, u}", "2 before the arrow and 3 after"),
        ("a -> {ai, au}", "1 before the arrow and 2 after"),
        ("a t -> {ai, au}", "no corresponding set"),
        ("{a i, a u} -> {a i, a u}", "changes nothing"),
        ("{a, ∅} " * 9 + "-> e", "more than 256 alternatives"),
    ],
)
def test_invalid_sets_are_rejected(rules, message):
    with pytest.raises(TouretzkyError, match=message):
        read_language("rule: " + rules)


@pytest.mark.parametrize(
    ("rules", "pairs"),
    [
        ("[+long] [-long] → [-long] [+long]", "teːo:teoː"),
        ("[+H] [-H] → [-H] [+H] :on syllables", "kóna:koná"),
        ("[+hi] [-high] → [-high] [+hi]", "tio:teu"),
        ("Vː V → V Vː", "teːo:teoː"),
    ],
)
def test_exchanged_values_do_not_exchange_segments(rules, pairs):
    assert_derives(rules, pairs)


def test_metathesis_applies_to_classes_and_sets():
    assert_derives("[V +high] r → r [V +high]", "tirk:trik tark:tark")
    assert_derives("{p, k} s → s {p, k}", "apsaks:aspask")


@pytest.mark.parametrize(
    ("rule", "word", "metathesis", "feature_change"),
    [
        ("[-son] N → N [-son]", "akna", "anka", "aŋda"),
        ("[+nasal] [-son] → [-son] [+nasal]", "amda", "adma", "abna"),
        ("[+syl] r → r [+syl]", "tark", "trak", "trr̩k"),
        ("{p, t} {f, s} → {f, s} {p, t}", "apsa", "aspa", "afta"),
    ],
)
def test_ambiguous_permutation_error_suggests_both_notations(
    rule, word, metathesis, feature_change
):
    with pytest.raises(TouretzkyError, match="For metathesis") as error_info:
        read_language(rule)
    spellings = re.findall(r"write ([^.]+)\.", str(error_info.value))
    assert [derive(x, word).surface for x in spellings] == [metathesis, feature_change]


ASSIMILATION = "[+nasal] → [αplace] / _ [C αplace]"
# The nasal that precedes each letter of the table. Before any other letter, n is unchanged.
HOMORGANIC_NASALS = {
    "m": "p b m ɸ β ʙ ɓ ʘ p͡ɸ b͡β",
    "ɱ": "f v ɱ ʋ ⱱ p͡f b͡v",
    "n̪": "θ ð ǀ t̪͡s̪ d̪͡z̪ t̪͡ɬ̪ d̪͡ɮ̪ t̪͡θ d̪͡ð",
    "n̠": "ʃ ʒ ɹ t͡ʃ d͡ʒ t̠͡ɬ̠ d̠͡ɮ̠",
    "n̪ʲ": "ɕ ʑ t͡ɕ d͡ʑ",
    "ɳ": "ʈ ɖ ɳ ʂ ʐ ɭ ɻ ɽ ᶑ ʈ͡ʂ ɖ͡ʐ",
    "ɲ": "c ɟ ɲ ç ʝ ʎ ʄ ǂ j ɥ c͡ç ɟ͡ʝ",
    "ŋ̟": "k̟ ɡ̟ ŋ̟ x̟ ɣ̟ ʟ̟ k̟͡x̟ ɡ̟͡ɣ̟",
    "ŋ": "k ɡ ŋ x ɣ ʟ ɠ w ʍ ɰ ɰ̠ k͡x ɡ͡ɣ",
    "ŋ̠": "k̠ ɡ̠ ŋ̠ x̠ ɣ̠ ʟ̠ k̠͡x̠ ɡ̠͡ɣ̠",
    "ɴ": "q ɢ ɴ χ ʁ ʀ ʛ q͡χ ɢ͡ʁ",
    "ŋ͡m": "k͡p ɡ͡b",
    "n͡m": "p͡t b͡d",
    "ŋ͡n̠": "ɧ",
}


@pytest.mark.parametrize("mark", ["", "ʷ", "ʲ", "ˠ", "ˤ"])
def test_nasal_takes_the_primary_place_of_every_letter(mark):
    nasals = {x: nasal for nasal, letters in HOMORGANIC_NASALS.items() for x in letters.split()}
    letters = [str(segment) for segment in load_ipa_segments()]
    pairs = (f"an{x}{mark}:a{nasals.get(x, 'n')}{x}{mark}" for x in letters)
    assert_derives("n → [αplace] / _ [αplace]", " ".join(pairs))


@pytest.mark.parametrize(
    ("rules", "pairs"),
    [
        (ASSIMILATION, "ankʷa:aŋkʷa anpʲa:ampʲa ank͡pa:aŋ͡mk͡pa anwa:aŋwa anja:aɲja"),
        (ASSIMILATION, "anʲka:aŋʲka anʷːpa:amʷːpa aŋ͡mta:anta anʲta:anʲta anʷk͡pa:aŋ͡mʷk͡pa"),
        ("n → [αplace] / _ [G αplace]", "anwa:aŋwa anja:aɲja"),
        ("(:segment kw kʷ) (:segment pj pʲ)\n" + ASSIMILATION, "ankwa:aŋkwa anpja:ampja"),
        ("(:inventory m mʲ n nʲ ŋ ŋʷ a)\n" + ASSIMILATION, "ankʷa:aŋkʷa anʲpa:amʲpa anʲka:aŋka"),
        ("n → [αplace +labialized] / _ [C αplace]", "anka:aŋʷka"),
        ("k → [αplace] / _ [V αplace]", "ki:k̟i ke:k̟e ka:ka ku:k̠u"),
        ("ɨ → [αplace] / _ [αplace]", "ɨw:uw ɨj:ij ɨo:oo"),
        ("e → [αplace] / _ [αplace]", "ej:ij"),
        ("∅ → ə / [αplace] _ [αplace]", "ŋkʷ:ŋəkʷ mʲp:mʲəp tɫ:təɫ ŋw:ŋəw pkʷ:pkʷ tʲkʲ:tʲkʲ"),
        ("∅ → ə / [αplace] _ [αplace]", "kʷk͡pʷ:kʷk͡pʷ kˤħ:kˤħ ŋ͡mk͡p:ŋ͡mək͡p hʷʔʷ:hʷʔʷ"),
        ("[G αplace] → ∅ / _ [V αplace]", "ji:i wu:u ju:ju wi:wi"),
    ],
)
def test_place_is_the_primary_articulation(rules, pairs):
    assert_derives(rules, pairs)


def test_unspecified_value_does_not_match_a_word_edge():
    assert_derives("[0back] → h", "tak:hah")
    assert_derives("a → e / _ [0back]", "taka:teka")


def test_network_rules_use_the_primary_place():
    rules = read_rules("(:alphabet n ŋ k kʷ a)\nn → [αplace] / _ [C αplace]")
    [rewrite] = rules.rewrites
    assert (rewrite.change, rewrite.pattern[1]) == (2, {2, 3, 4})


def test_custom_chart_falls_back_to_main_articulator(tmp_path):
    chart = "segment,nasal,high,back\nn,+,-,-\nm,+,-,-\nŋ,+,+,+\nk,-,+,+\ntʲ,-,+,-\n"
    (tmp_path / "chart.csv").write_text(chart, "utf-8")
    (tmp_path / "rules.txt").write_text(f'(:features "chart.csv")\n{ASSIMILATION}', "utf-8")
    assert_derives(tmp_path / "rules.txt", "amtʲa:antʲa anwa:aŋwa anka:aŋka")


@pytest.mark.parametrize(
    ("rules", "pairs"),
    [
        ("a → o / [+labial] _", "ŋ͡ma:ŋ͡mo k͡pa:k͡po m͡ŋa:m͡ŋo n͡ma:n͡mo t͡pa:t͡po ŋ͡ɡa:ŋ͡ɡa"),
        ("a → o / [+dorsal +coronal] _", "k͡ǃa:k͡ǃo n͡ŋa:n͡ŋo ŋ͡ma:ŋ͡ma"),
        ("ŋ͡m → m", "ŋ͡ma:ma ŋ͡ba:ŋ͡ba"),
        ("C → [+voice]", "t͡pa:d͡ba k͡ǃa:ɡ͡ǃa"),
        ("C → [+nasal]", "k͡pa:ŋ͡ma"),
        ("C → [-nasal]", "ŋ͡mːa:ɡ͡bːa"),
        ("C → [-labial]", "ŋ͡ma:ŋa"),
        ("C → [+round]", "ŋ͡ma:ŋ͡mʷa"),
    ],
)
def test_double_articulation_has_both_places(rules, pairs):
    assert_derives(rules, pairs)


@pytest.mark.parametrize(
    ("rules", "pairs"),
    [
        ("V → [-long] / _ C #", "kaːːl:kal káːːːl:kál kaˑl:kal kaːˑl:kal kăl:kăl"),
        ("V → [+long]", "kaˑl:kaːl kăl:kaːl kaːːl:kaːːl"),
        ("V → [+front +nasal]", "kaːˑl:kæ̃ːˑl"),
        ("C → [-aspirated]", "tʰʰa:ta ʰtʰa:ta"),
        ("C → [-nasal]", "m̃a:ba"),
        ("V → [-nasal]", "tã̃:ta"),
        ("V → [-stress +back]", "téʲ:tɤʲ"),
    ],
)
def test_removing_a_value_removes_all_its_marks(rules, pairs):
    assert_derives(rules, pairs)


@pytest.mark.parametrize(
    ("rules", "pairs"),
    [
        ("a → e / [+coronal +front] _", "ȵa:ȵe ȶa:ȶe ȡa:ȡe ȴa:ȴe"),
        ("s → z / _ [V +high]", "tsɿ:tzɿ sʅ:zʅ sʮ:zʮ sʯ:zʯ"),
        ("C → [+voice]", "ȶa:ȡa t̪ʲa:d̪ʲa"),
        ("C → [+nasal]", "ȶa:ȵa t̪ʲa:n̪ʲa"),
        ("V → [+round]", "sɿ:sʮ sʅ:sʯ sɨ:sʉ"),
        ("V → [+front]", "sɿ:si"),
        ("(:inventory n ȵ ɕ a)\n" + ASSIMILATION, "anɕa:aȵɕa"),
        ("(:segment ȵ ɲ)\n" + ASSIMILATION, "anca:aȵca ȵa:ȵa"),
    ],
)
def test_sinological_letters_match_and_change(rules, pairs):
    assert_derives(rules, pairs)


def test_sinological_consonants_have_the_place_of_alveolo_palatals():
    assert all("+anterior +distributed" in features(letter) for letter in "ȶȡȵȴɕ")
