"""Test that every column and row of a table is used, reported as skipped, or an error."""

import subprocess
from pathlib import Path

import pytest
from command_line import COMMAND, run_touretzky

from touretzky import TouretzkyError, check, derive, derive_file, induce, orderings, write_table

DEVOICING = "[-sonorant] -> [-voice] / _ #"


@pytest.fixture(autouse=True)
def use_temporary_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_csv(text):
    Path("t.csv").write_text(text, "utf-8")
    return "t.csv"


def read_entries(text, **options):
    return [result.underlying for result in derive_file(DEVOICING, write_csv(text), **options)]


@pytest.mark.parametrize(
    "header, expected",
    [
        *[(header, "lodi") for header in ["–i", "—i", "−i", "/-i/", "[-i]", "=i", "'-i", "/_+i/"]],
        *[(header, "lot") for header in ["∅", "Ø", "-∅", "_+∅", "0"]],
        *[(header, "kulot") for header in ["ku=", "ku–", "/ku-/"]],
    ],
)
def test_affix_column_is_checked(header, expected):
    report = check(DEVOICING, write_csv(f"stem,_,{header}\nlod,lot,xxx\n"))
    assert (report.derived, report.total) == (1, 2)
    assert report.failures[0].derivation.surface == expected


@pytest.mark.parametrize(
    "header",
    ["pl. -i", "-i (pl.)", "pl. _+i", "sg ∅", "/i/", "stem+i", "-i/-e", "-um-", "#NAME?", "#REF!"],
)
@pytest.mark.parametrize("other", ["_", "gloss"])
def test_ambiguous_paradigm_header_is_an_error(header, other):
    with pytest.raises(TouretzkyError, match="line 1") as error:
        check(DEVOICING, write_csv(f"stem,{other},{header}\nlod,lot,xxx\n"))
    assert header in str(error.value)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("stem,_,gloss,part-of-speech\nlod,lot,ice,n\n", "columns 'gloss', 'part-of-speech'"),
        ("Nouns\nDraft\nUR,SR\nlod,lot\n", "title on lines 1, 2"),
        ("stem,_,,\nlod,lot,,lodi\n", "column 4"),
        ("stem,_\nlod,lot,lodi\n", "column 3"),
        ("stem,_,surface\nlod,lot,x\n", "column 'surface'"),
        ("stem,_\nlod,lot\nrad,-\n", "row with no forms on line 3"),
        ("UR,SR\n# rad,rad\n# a note\nlod,lot\n", "comment on line 2"),
    ],
)
def test_check_reports_skipped_columns_and_rows(text, expected):
    report = check(DEVOICING, write_csv(text))
    assert repr(report) == f"Skipped: {expected}\n1 of 1 forms derived"


@pytest.mark.parametrize("text", ["ur,sr\nlod,lot\n", "Sr;Ur;;\nlot;lod;;\n", "stem,∅\nlod,lot\n"])
def test_fully_used_table_has_no_note(text):
    assert repr(check(DEVOICING, write_csv(text))) == "1 of 1 forms derived"


def test_skipped_line_list_is_bounded():
    report = check(DEVOICING, write_csv("stem,_\nlod,lot\n" + "rad,\n" * 100))
    assert str(report.skipped).endswith("21, 22 and 80 more")


def test_commands_print_the_note_on_standard_error():
    table = write_csv("Nouns\nUR,SR,gloss\nlod,lot,ice\n")
    derived, induced = run_touretzky("derive", DEVOICING, table), run_touretzky("induce", table)
    assert (derived.stdout, derived.returncode) == ("lod\tlot\n", 0)
    assert derived.stderr == "Skipped in t.csv: columns 'SR', 'gloss'; title on line 1\n"
    assert induced.stderr == "Skipped in t.csv: column 'gloss'; title on line 1\n"
    assert induced.stdout.startswith("(deflanguage") and "Skipped" not in induced.stdout


def test_orderings_reports_incomplete_rows(capsys):
    orderings(DEVOICING, write_csv("UR,SR\nlod,lot\nrad,\n,bap\n"))
    assert capsys.readouterr().err == "Skipped in t.csv: row with a missing form on lines 3, 4\n"


@pytest.mark.parametrize(
    "text, options, message",
    [
        ("stem,sg\nlod,lot\n", {}, "line 1: .*no frame: sg must"),
        ("stem,_,_+i\nlod,lot,lodi\n", {"surface_column": 3}, "Omit --surface-column"),
        ("underlying surface\nlod lot\n", {}, "line 1: .*need tabs, commas"),
        ("| UR | SR |\n| lod | lot |\n", {}, "line 1: .*need tabs, commas"),
        ("lod\nrad\twheel\ndom\n", {}, "line 2: a tab"),
        ("Wort,Laut\nEis,lod\nHaus,dom\n", {"column": 2}, "line 1: .*header or a row"),
        ("gloss,polish\nice,lod\n", {"column": 2}, "line 1: .*header or a row"),
    ],
)
def test_unusable_header_is_an_error(text, options, message):
    read = check if "surface_column" in options else derive_file
    with pytest.raises(TouretzkyError, match=message):
        read(DEVOICING, write_csv(text), **options)


@pytest.mark.parametrize(
    "text, column, expected",
    [
        ("ID,Form\n1,lod\n", 2, ["lod"]),
        ("stem,_,_+i\nlod,lot,lodi\n", 1, ["lod"]),
        ("ur\tu r\nlod\tl o d\n", 1, ["ur", "lod"]),
        ("Eis,lod\nHaus,dom\n", 2, ["lod", "dom"]),
    ],
)
def test_numeric_column_derives_rows_and_no_header(text, column, expected):
    assert read_entries(text, column=column) == expected


def test_header_above_numeric_columns_is_reported():
    report = check(DEVOICING, write_csv("input,output\nlod,lot\n"), column=1, surface_column=2)
    assert repr(report) == "Skipped: header on line 1\n1 of 1 forms derived"


def test_row_with_no_stem_is_reported_once():
    table = write_csv("stem,_,_+i,_+a\n,lot,lodi,loda\n")
    assert [failure.line for failure in check(DEVOICING, table).failures] == [2]
    assert run_touretzky("derive", DEVOICING, table).stderr.count("line 2") == 1
    with pytest.raises(TouretzkyError, match="line 2: a form is missing"):
        induce(table)


def test_affix_is_applied_to_each_stem_variant():
    assert read_entries('stem,_+i\n"/lod/, /lot/",lodi\n') == ["/lod+i/", "/lot+i/"]


@pytest.mark.parametrize("header, options", [("UR,SR\n", {}), ("", {"column": 1})])
def test_cell_over_the_limit_is_an_error(header, options):
    with pytest.raises(TouretzkyError, match="limit of 131,072 characters.$"):
        read_entries(f"{header}a,{'a' * 131_073}\n", **options)


def test_write_table_csv_round_trips():
    write_table(derive(DEVOICING, ["-i", "=ad", "lod"]), "out.csv")
    assert "'-i" in Path("out.csv").read_text("utf-8")
    report = check(DEVOICING, "out.csv")
    assert (report.derived, report.total) == (3, 3)


@pytest.mark.parametrize("arguments", [["t.csv"], []])
def test_appending_output_to_the_input_is_an_error(arguments):
    with open(write_csv("lod\n")) as source, open("t.csv", "a") as output:
        command = [COMMAND, "derive", DEVOICING, *arguments]
        process = subprocess.run(command, stdin=source, stdout=output, stderr=subprocess.PIPE)
    assert process.returncode == 1 and b"is also the output file" in process.stderr
    assert Path("t.csv").read_text() == "lod\n"


@pytest.mark.parametrize(
    "text, options, words",
    [
        ("stem\tgloss\t_\tku+_+a\nlod\tice\t\t\n", {}, ["lod", "ku+lod+a"]),
        ("stem,-i,ku+\nlod,,\n", {}, ["lod-i", "ku+lod"]),
        ("ice\t/lod/, /lot/\nhouse\t/dom/\n", {"column": 2}, ["/lod/", "/lot/", "/dom/"]),
        ("Local_ID,Form,underlying\n1,lod,x\n", {"column": "form"}, ["lod"]),
        ("gloss,UR\nice,lod\n", {"column": "2"}, ["lod"]),
        ("stem\nur\n", {}, ["stem", "ur"]),
    ],
)
def test_derive_file_reads_selected_column(text, options, words):
    assert [x.underlying for x in derive_file(DEVOICING, write_csv(text), **options)] == words


def test_check_reads_selected_surface_column():
    assert check(DEVOICING, write_csv("klup;club;klub\n"), column=3, surface_column=1).derived == 1
    process = run_touretzky(
        "check", DEVOICING, write_csv("a,b\nklub,klup\n"), "--column=a", "--surface-column=b"
    )
    assert process.stdout.endswith("1 of 1 forms derived\n")
    for column, message in [("Forms", "Did you mean Form"), (3, "are 2 columns"), (0, "from 1")]:
        with pytest.raises(TouretzkyError, match=message):
            derive_file(DEVOICING, write_csv("ID,Form\n1,a\n"), column=column)


def test_unknown_symbol_is_reported_once():
    table = write_csv("UR,SR\nta,ta\nt%,t\n@a,a\n%a,a\n")
    for report in (run_touretzky("derive", DEVOICING, table).stderr, repr(check(DEVOICING, table))):
        assert report.count("PERCENT") == report.count("It affects 2 words") == 1
        assert "line 3: In t%" in report and "line 4: In @a" in report
