"""Several environments, exceptions, rules across words, optional rules and direction."""

import random
from itertools import product

import pytest
from command_line import run_session

from touretzky import TouretzkyError, build_machine, derive, read_language, read_rules

VOICING = "[-son] → [αvoice] / __ (#) [-son, αvoice]"
RULES = [
    # Several environments
    ("d → t / _#, _s", "ad:at adsa:atsa ada:ada"),
    ("d → t / _# or _s", "ad:at adsa:atsa ada:ada"),
    ("d → t / {_#, #_}", "dadad:tadat"),
    ("d → t / a {_#, _s}", "ad:at id:id ads:ats"),
    ("∅ → ə / # _ s, k _ #", "sak:əsakə kas:kas"),
    ("a i → e / _#, k_", "tai:te kait:ket tait:tait"),
    ("∅ → Vᵢ / Vᵢ C _ C#, #C _ C Vᵢ", "akt:akat kti:kiti"),
    ("C → [αvoice] / _ [C αvoice], [C αvoice] _", "atba:adpa"),
    ("V → [+stress] / _ C0 (V C0) #, ʔ _", "patata:patáta ʔatata:ʔátáta"),
    # Exceptions
    ("a → e / _ + C except _ + k o r", "ta+kor:takor ta+kir:tekir ta:ta"),
    ("a → e // _#", "tata:teta"),
    ("a → e / t_ // _#, _k", "tatakta:tetakta"),
    ("/a/ → /e/ / /t/_, except / _/k/", "tatak:tetak"),
    ("∅ → i / C _ C except s _", "aktsta:akitista"),
    ("a a → o except # _", "aaa:ao"),
    ("tʃ → ʃ except n _", "tʃantʃ:ʃantʃ t͡ʃant͡ʃ:ʃant͡ʃ"),
    ("Cᵢ → ʔ / V _ except _ Cᵢ", "atta:atta atka:aʔka"),
    ("(:tier vowels V)\ni → u / u _ except _ # :on vowels :iterate", "kutikiti:kutukuti"),
    # Across words
    (VOICING, "ot baradɨ́:od baradɨ́|sad pal:sat pal|otda:odda|ot:ot|ba:ba|ot ~ ba:ot ~ ba"),
    ("s → z / _ # [+voice]", "as ba:az ba|asba:asba|as:as|ba:ba"),
    ("s → z / _ ## [+voice]", "as ba:az ba|a s # b a:az ba"),
    ("p → f / V # _", "la pa:la fa|la:la|pa:pa"),
    ("s → z / _ [+voice]", "as ba:as ba|asba:azba"),
    ("s → z / _ # (V)", "as:az|as pa:az pa"),
    ("s → z / _ {#, l} a", "as at:az at|asla:azla|as:as|at:at"),
    ("s → h / _ # except _ # V", "las alas:las alah|las pa:lah pa|a:a"),
    ("Cᵢ → ∅ / _ # Cᵢ", "kat tip pol:ka ti pol|kat sip:kat sip"),
    ("∅ → r / ə _ # V", "ə ip:ər ip|ə:ə|ip:ip"),
    ("a → o / o C0 (#) C0 _ :iterate", "to ta ka ta:to to ko to|ta:ta"),
    # The second word waits for the first, which bleeds it.
    ("V → [-long] / [V +long] # C _ :iterate", "taː taː taː taː:taː ta taː ta|ta:ta"),
    # Optional rules
    ("Velarization (optional): n → ŋ / _#", "tan:tan ~ taŋ|ta:ta"),
    ("n → ŋ / _# (optional)", "tan:tan ~ taŋ|tan ~ tin:tan ~ tin ~ taŋ ~ tiŋ"),
    ("a → e :optional", "tata:tata ~ teta ~ tate ~ tete|a ka:a ka ~ e ka ~ a ke ~ e ke"),
    ("a a → o :optional", "aaa:aaa ~ oa ~ ao|a:a"),
    ("a → ∅ :optional", "taa:taa ~ ta ~ t|t:t"),
    ("i → u / u C _ :optional :iterate", "utiti:utiti ~ ututi ~ ututu|i:i"),
    ("ə → ∅ / VC _ CV :optional :iterate", "atətəta:atətəta ~ attəta ~ atətta|ə:ə"),
    ("ə → ∅ :optional\nd → t / _ #", "adə:adə ~ at|ad:at"),
    ("(one :m-p ə → ∅ :optional) (two :f d → t / _ # :optional)", "adə:adə ~ ad ~ at|a:a"),
    # Lexical exceptions
    ("Voicing: t → d / V_V", "ata[-Voicing]:ata|ata:ada|ata[-voicing] ata:ata ada"),
    ("Voicing: t → d / V_V", "/ata/[-Voicing]:ata|[ata[-Voicing]]:ata|ata [-Voicing]:ata"),
    (
        "Final Raising: a → e / _#\nVoicing: t → d",
        "ta[-Final Raising]:da|ta[-final-raising, -Voicing]:ta",
    ),
    ("(voicing :f t → d / V_V) (raising :p a → e)", "at[-voicing]+a:ete|ˈa.ta[-raising]:ˈa.da"),
    # Direction
    ("ə → ∅ / VC _ CV :right-to-left", "atətəta:atətta"),
    ("ə → ∅ / VC _ CV :iterate", "atətəta:attəta"),
    ("(syncope :p ə → ∅ / VC _ CV :right-to-left)", "atətəta:atətta"),
    ("a a → o :right-to-left", "aaa:ao aaaaa:aoo"),
    ("∅ → i / C _ C {C, #} :right-to-left", "tktk:tiktik atktk:atiktik"),
    ("V → [+stress] / [-stress] C0 _ C0 # :right-to-left", "tata:tatá"),
    # An undeclared N
    ("[+nasal] → [αplace] / _ [C αplace]", "aN+pa:ampa aN+ta:anta aN+ka:aŋka aN+a:aNa N+ba:mba"),
    ("[+nasal -coronal -labial -dorsal] → ŋ / _ V", "aN+a:aŋa an+a:ana"),
    ("N → [+labial] / _ p", "aNpa:ampa"),
    ("(:segment N ŋ)\n[C +dorsal] → k", "aNa:aka"),
]


def derive_surfaces(rules, words):
    return [derivation.error or derivation.surface for derivation in derive(rules, list(words))]


@pytest.mark.parametrize("rules, pairs", RULES)
def test_rule_derives_expected_forms_and_prints_readably(rules, pairs):
    words, expected = zip(
        *(x.split(":") for x in pairs.split("|" if "|" in pairs else " ")), strict=True
    )
    language = read_language(rules)
    assert derive_surfaces(language, words) == list(expected)
    printed = [
        f'("{x.name}" {f":{x.level}" if x.level else ""} {x})'
        for x in (rule.parsed for rule in language.rules)
    ]
    reread = read_language("\n".join([*language.declarations, *printed]))
    assert [x.parsed for x in reread.rules] == [x.parsed for x in language.rules]


def test_macro_reads_the_same_notation():
    session = """(deflanguage x (devoicing d -> t / {_#, # _}, _ s except a _ #)
                   (sandhi s -> z / _ ## b, _ (#) m // # _) (Dropping (optional): k -> ∅ / _ #)
                   (syncope ə -> ∅ / V C _ C V :right-to-left))
                 (. (derive x "did ad as bək atətəta") surface)"""
    assert run_session(session) == '"tit ad az bək atətta ~ tit ad az bə atətta"\n'


def test_macro_rejects_an_environment_that_hy_would_skip():
    assert "write # _" in run_session("(deflanguage x (devoicing d -> t / #_ s, _ #))")


@pytest.mark.parametrize(
    "rules, message",
    [
        ("d → t / _ p, t, _ #", "t is not one environment"),
        ("d → t / _ a _", "is not one environment"),
        ("d → t / (_ a)", "is not one environment"),
        ("d → t / _ # except s", "its exception has no _"),
        ("d → t / _ # except", "its exception has no _"),
        ("d → t except _ a except _ i", "unexpected except"),
        ("d → t / _ # # a", "Write # or ##"),
        ("d → t / " + ", ".join(["_ a"] * 65), "more than 64 environments"),
        ("{a i, a} → e except _ #", "different lengths"),
        ("C → [αvoice] / _ [αvoice] except [αvoice] _", "share the variable α"),
        ("Rule (sometimes): d → t", "End the rule with :optional"),
        ("Elision, optional: d → t", "End the rule with :optional"),
        ("d → t / _ #, optional", "write :optional"),
        ("Rule (right to left): d → t", "End the rule with :right-to-left"),
        ("(rule :m-p d → t :right-to-left)", "fires once"),
        ("Rule (optional): :cluster V :trigger u :element i :change u", "cannot be optional"),
        ("RED → CV / # _", "reduplication"),
        ("∅ → CV / # _ CV", "reduplication"),
        ("CV → CVCV / # _", "reduplication"),
        ("C₁V₁ → C₁V₁C₁V₁", "reduplication"),
        ("a → e / _ + PL", "morpheme tags"),
        ("a → e / _ ]verb", "morpheme tags"),
        ("a → e / _ C ]N", "morpheme tags"),
        ("a → e / _ [+plural]", "morpheme tags"),
        ("t → ɾ / [Ft V _ V]", "feet"),
        ("σ σ → (σ σ)", "feet"),
        ("V → [+stress] / _ :on feet", "feet"),
        ("(:foot V V)", "feet"),
    ],
    ids=lambda value: value[:40],
)
def test_invalid_rule_error_names_the_cause(rules, message):
    with pytest.raises(TouretzkyError, match=message):
        read_language(rules)


@pytest.mark.parametrize(
    "rules, word, message",
    [
        ("a → e", "RED+tak", "reduplication"),
        ("a → e", "tak+PL", "morpheme tags"),
        ("Voicing: t → d", "ata[-Voicng]", "no rule Voicng .* Did you mean Voicing"),
        ("a → e :optional", "ta" * 9, "more than 256 ways"),
        ("a → e :optional", "ta" * 500, "more than 256 ways"),
        ("∅ → a / a _ :optional :iterate", "ta", "no free slot"),
        (VOICING, "tata " * 251, "more than 1,000 segments"),
    ],
    ids=lambda value: value[:40],
)
def test_invalid_word_error_names_the_cause(rules, word, message):
    with pytest.raises(TouretzkyError, match=message):
        derive(rules, word)
    assert derive(rules, [word, "ki"])[1].surface == "ki"


@pytest.mark.parametrize("suffix", ["/ _ c, _ d", "except _ c", ":optional", ":right-to-left"])
@pytest.mark.parametrize("alphabet", ["", "(:alphabet a b c d)\n"])
def test_chunker_rejects_what_only_a_language_has(alphabet, suffix):
    with pytest.raises(TouretzkyError, match="with .* belongs in deflanguage|rule cannot have"):
        read_rules(f"{alphabet}a -> b {suffix}")


@pytest.mark.slow
def test_phrase_derives_like_one_word_with_a_segment_for_each_space():
    rng = random.Random(0)
    rewrites = ["O → [αvoice] / _ (#) [O αvoice]", "a → i / i O0 (#) O0 _", "i → a / _ # O a"]
    rewrites += ["Oᵢ → n / _ (#) Oᵢ", "∅ → n / V # _ V", "t a → a t / O # _ except _ # V"]
    phrases = [
        " ".join("".join(rng.choices("tdai", k=3)) for _ in range(rng.randint(1, 4)))
        for _ in range(100)
    ]
    for _ in range(6):
        modes = rng.choices([":m-p", ":p", ":p-f", ":f", ":f", ":p :right-to-left"], k=3)
        rules = "(:class O {t d})" + "".join(
            f"(rule-{index} {mode} {rewrite})"
            for index, (mode, rewrite) in enumerate(
                zip(modes, rng.sample(rewrites, 3), strict=True)
            )
        )
        joined = derive(rules.replace("#", "ʔ"), [x.replace(" ", "ʔ") for x in phrases])
        surfaces = [x.surface for x in derive(rules, phrases)]
        assert surfaces == [x.surface.replace("ʔ", " ") for x in joined] != phrases, rules


def test_each_variant_has_its_own_derivation():
    derivation = derive("Velarization (optional): n → ŋ / _#", "tan")
    variants = [(x.surface, x.fired) for x in derivation.variants]
    assert variants == [("tan", ()), ("taŋ", ("Velarization",))]
    assert repr(derivation).splitlines()[-1].split() == ["surface", "[tan]", "[taŋ]"]
    assert len(derive("a → e :optional", "ta" * 8).variants) == 256


def test_mark_for_an_omitted_rule_is_accepted():
    rules = "Voicing: t → d\nRaising: a → e"
    assert derive(rules, "ta[-Voicing]", without="Voicing").surface == "te"


@pytest.mark.slow
def test_network_equals_array_engine_on_environments_and_exceptions():
    rng = random.Random(0)
    words = ["".join(x) for x in rng.sample(list(product("tdai", repeat=5)), 25)]
    actions = ["t → d", "a → ∅", "∅ → n", "a i → o", "C → [+voice]", "t a → a t"]
    contexts = ["_ #", "# _", "_ V", "a _", "C _ V", "_ C0 i", "V _ d", "i _ (C) #"]
    changed_count = 0
    for _ in range(8):
        action, (first, second, exception) = rng.choice(actions), rng.sample(contexts, 3)
        level = ":m-p" if "∅ →" in action else rng.choice([":m-p", ":p"])
        language = read_language(f"(rule {level} {action} / {first}, {second} except {exception})")
        expected = derive_surfaces(language, words)
        assert derive_surfaces(build_machine(language, slots=8), words) == expected, language
        changed_count += expected != words
    assert changed_count > 4


@pytest.mark.parametrize(
    "rule, word, cause, result",
    [
        ("s → z / _ # b", "as ba", "applies across words", "F az ba"),
        ("a a → o :right-to-left", "aaa", "iterates :right-to-left", "F ao"),
        ("t → d", "ta[-sandhi] ta", "lexical exception to sandhi", "F ta da"),
    ],
)
def test_network_refuses_by_name_and_demo_falls_back(rule, word, cause, result):
    language = f"(sandhi :p {rule})"
    with pytest.raises(TouretzkyError, match=cause):
        derive(build_machine(language), word)
    first, *_, last = run_session(f'(demo "{word}" "{language}")').splitlines()
    assert "The array engine runs this" in first and cause in first
    assert last.endswith(result)


def test_environment_after_semicolon_is_not_a_comment():
    with pytest.raises(TouretzkyError, match="a comment or an environment"):
        read_language("d → t / #_ ; _ [-voice]")
    for comment in [";; _ #", "; not _ #", "; /d/"]:
        assert derive(f"d → t / #_ {comment}", "dad").surface == "tad"
