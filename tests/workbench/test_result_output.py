"""Test `write_table`, and the display of unpickled results."""

import csv
import pickle
import subprocess
import sys

import pytest

from touretzky import (
    TouretzkyError,
    check,
    derive,
    interactions,
    orderings,
    place_levels,
    score,
    write_table,
)

POLISH_RULES = "devoicing [-son] -> [-voi] / _ #\nraising o -> u / _ [+voi -nas] #"


RULE_WITH_SPECIAL_CHARACTERS = '"=A1|<b>_$%&\\\\{~^": a -> e'


@pytest.mark.parametrize(
    "suffix, text",
    [
        ("md", r"| =A1\|\<b\>\_\$%\&\\{\~^ | te | - |"),
        ("html", "=A1|&lt;b&gt;_$%&amp;\\{~^"),
        ("tex", r"=A1|<b>\_\$\%\&\textbackslash{}\{\textasciitilde{}\textasciicircum{} & te & -"),
        ("csv", r'''"'=A1|<b>_$%&\{~^","te","-"'''),
    ],
)
def test_write_table_escapes_text_and_preserves_user_file(suffix, text, tmp_path):
    rules, file = f"({RULE_WITH_SPECIAL_CHARACTERS.replace(':', '')})", tmp_path / f"out.{suffix}"
    for _ in range(2):
        write_table(derive(rules, ["ta", "ti"], table=True), file)
    assert text in file.read_text("utf-8")
    file.write_text("underlying,surface\n", "utf-8")
    with pytest.raises(TouretzkyError, match="not replaced"):
        write_table(derive(rules, ["ta"]), file)


def test_write_table_includes_rows_omitted_from_repr(tmp_path):
    result = score(side="beta")
    write_table(result, tmp_path / "score.csv")
    with (tmp_path / "score.csv").open(encoding="utf-8-sig", newline="") as stream:
        assert (
            len(list(csv.reader(stream)))
            == 2 + len(result.mistakes)
            > len(repr(result).split("\n"))
        )


@pytest.mark.slow
def test_unpickled_results_have_same_repr_in_new_process(tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("UR,SR\nlod,lut\n", "utf-8")
    analyses = (check, interactions, orderings, place_levels)
    results = [analyze(POLISH_RULES, table) for analyze in analyses]
    results += [results[1][0], results[2][0]]
    script = "import pickle, sys; print(ascii(pickle.load(sys.stdin.buffer)))"
    output = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(results))
    assert output.decode().splitlines() == ascii(results).splitlines()
    assert b"0 of 1 forms derived" in output and b"#<devoicing bleeds raising in lod>" in output
