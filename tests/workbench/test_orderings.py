"""Test `orderings`, including against a brute-force reference."""

from itertools import permutations

import pytest
import symbolic_phonology
from symbolic_phonology import format_language, generate_language

from touretzky import TouretzkyError, orderings

POLISH_RULES = "devoicing [-son] -> [-voi] / _ #\nraising o -> u / _ [+voi -nas] #"


@pytest.fixture
def write_file(tmp_path):
    def write_file(text, name="table.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write_file


@pytest.mark.parametrize("language_seed", [0, 1, *range(3, 25)])  # With seed 2, every word fails.
def test_orderings_match_brute_force(language_seed):
    rules, words = generate_language(language_seed)
    rules = rules[:4]
    words = [x for x in words if symbolic_phonology.derive(rules, x, True) != "*"]
    valid_orders = [
        order
        for order in permutations(range(len(rules)))
        if all(
            symbolic_phonology.derive([rules[i] for i in order], x, True)
            == symbolic_phonology.derive(rules, x, True)
            for x in words
        )
    ]
    pairs = permutations(range(len(rules)), 2)
    required_pairs = {
        (f"r{a}", f"r{b}") for a, b in pairs if all(x.index(a) < x.index(b) for x in valid_orders)
    }
    result = orderings(format_language(rules), words)
    assert {*result.implied, *((x.before, x.after) for x in result)} == required_pairs
    assert all(
        x.right.surface == symbolic_phonology.derive(rules, x.witness, True) != x.wrong.surface
        for x in result
    )


def test_orderings_uses_table_forms_and_shortest_witness(write_file):
    result = orderings(POLISH_RULES, write_file("stem,_,_+i\nvalod,valut,valodi\nlod,lut,-\n"))
    [ordering] = result
    assert (ordering.relation, ordering.witness) == ("devoicing counterbleeds raising", "lod")
    assert (ordering.right.surface, ordering.wrong.surface) == ("lut", "lot")
    assert repr(result).endswith("The listed order fails. One that works is raising, devoicing.")
    with pytest.raises(TouretzkyError, match="No order of these rules gives every form: lod"):
        orderings(POLISH_RULES, write_file("UR,SR\nlod,lud\n"))


def test_orderings_reports_and_excludes_irregular_form(write_file):
    result = orderings(
        POLISH_RULES, write_file("stem,_,_+i\ndo,da,-\nlod,lut,lodi\nvoz,vus,vozi\n")
    )
    assert [(x.before, x.witness) for x in result] == [("raising", "lod")]
    assert result.exceptions == ["do"] and "1 form that the rules miss: do." in repr(result)


def test_orderings_reports_counterexample_without_required_pair():
    result = orderings("a -> e\na -> e\ne -> i", ["a"])
    assert not result and "rule-3, rule-1, rule-2 fails on a" in repr(result)


def test_orderings_is_inexact_for_over_eight_rules():
    chain = [f"{a} -> {b}" for a, b in zip("ptkbdɡsz", "tkbdɡszm", strict=True)]
    result = orderings("\n".join([*chain, "a -> e"]), ["pa"])
    assert (len(result), len(result.implied), result.exact) == (7, 21, False)
    assert "over eight rules" in repr(result)


def test_inexact_search_omits_pair_reversible_in_another_order():
    assert not orderings("a -> e\na -> o\ne -> o" + "\np -> b" * 6, ["a"])
