"""The workbench with optional rules, lexical exceptions, rules across words and workbooks."""

import datetime
import re
import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.xml.constants import (
    ARC_CONTENT_TYPES,
    ARC_SHARED_STRINGS,
    SHARED_STRINGS,
    SHEET_MAIN_NS,
)

import touretzky
from touretzky import (
    TouretzkyError,
    check,
    derive,
    derive_file,
    interactions,
    orderings,
    place_levels,
)
from touretzky.common import workbooks

VELARIZATION = "Velarization (optional): n → ŋ / _ #"
VOICING = "Voicing: t → d / V _ V\nFinal Raising: a → e / _ #"


@pytest.fixture
def write_table(tmp_path):
    def write_text(text):
        (path := tmp_path / "table.csv").write_text(text, "utf-8")
        return path

    return write_text


@pytest.fixture
def write_workbook(tmp_path):
    def write_sheets(*sheets):
        workbook = Workbook()  # Its first sheet stays empty.
        for rows in sheets:
            sheet = workbook.create_sheet()
            for row in rows:
                sheet.append(row)
        workbook.save(path := tmp_path / "table.xlsx")
        return path

    return write_sheets


def test_check_needs_each_listed_variant_and_names_the_others(write_table):
    rows = "tan,taŋ ~ tan\nkin,kin\nkin,kiŋ\nson,soŋ\ngun,ɡun ~ ɡum\nta,ta ~ taŋ\n"
    report = check(VELARIZATION, write_table("underlying,surface\n" + rows))
    assert (report.derived, [x.line for x in report.failures]) == (4, [6, 7])
    assert report.unlisted == {"son": ["son"], "gun": ["ɡuŋ"]}
    assert "Derived but not listed: /son/ as [son]" in repr(report)
    assert "should be [ta ~ taŋ], but is [ta]" in repr(report)
    assert report.never_fired == []


@pytest.mark.parametrize(
    "table",
    [
        'UR,SR,Exceptions\nata,ade,\nata,ate,voicing\nata,ata,"[-Voicing], Final Raising"\n',
        "UR,SR,exceptions\nata ata,ate ate,Voicing\n/a t a/,ate,Voicing\n"
        "ata[-Voicing],ata,final-raising\n",
        "stem,_,_+i,exceptions\nat,at,adi,-\nut,ut,uti,Voicing\nit[-Voicing],it,iti,\n",
    ],
)
def test_table_marks_lexical_exceptions(write_table, table):
    report = check(VOICING, write_table(table))
    assert report.derived == report.total > 2 and not report.skipped.labels


def test_unknown_rule_in_exceptions_column_fails_its_row(write_table):
    first, second = derive_file(VOICING, write_table("underlying,exceptions\nata,yes\nata,\n"))
    assert "there is no rule yes" in first.error and second.surface == "ade"


def test_analyses_follow_exceptions_and_rules_across_words():
    rules = "Apocope: i → ∅ / _ #\nSandhi: s → z / _ # b, _ m except # _"
    assert not interactions(rules, ["asi[-Sandhi] ba", "asi", "ba"])
    assert not orderings(rules, ["asi[-Apocope] ba"])
    [ordering] = orderings(rules, ["asi[-Apocope] ba", "asi ba"])
    assert (ordering.relation, ordering.witness) == ("Apocope feeds Sandhi", "asi ba")
    words = ["asi ba", "asi[-Sandhi] ba", "sma"]
    printed = repr(place_levels(rules, words))
    assert [x.surface for x in derive(printed, words)] == ["az ba", "as ba", "sma"]


def test_placement_keeps_the_direction_of_a_rule():
    placement = place_levels("ə → ∅ / VC _ CV :right-to-left", ["atətəta"])
    assert placement.found and derive(repr(placement), "atətəta").surface == "atətta"


@pytest.mark.parametrize("name", "interactions orderings place_levels learn_level show_map".split())
def test_function_refuses_optional_rules_by_name(name):
    with pytest.raises(TouretzkyError, match=f"{name.replace('_', '-')} .* dropping is optional"):
        getattr(touretzky, name)("(dropping :f n → ∅ :optional)", ["tan"])


@pytest.mark.parametrize(
    "suffix, cause",
    [
        (", i _", "several environments"),
        (" except _ i", "an exception"),
        (" # i", "an environment across words"),
        (" :right-to-left", ":right-to-left"),
    ],
)
def test_learn_level_refuses_by_name(suffix, cause):
    with pytest.raises(TouretzkyError, match=f"voicing: a network's rule cannot have {cause}"):
        touretzky.learn_level(f"(voicing :f t → d / a _{suffix})", ["ata"])


@pytest.mark.slow
def test_learned_rule_refuses_a_lexical_exception():
    learned = touretzky.learn_level("(voicing :f t → d / a _)", ["ata"])
    assert "takes no lexical exceptions" in derive(learned, ["ata[-voicing]"])[0].error


def test_workbook_is_read_as_a_table(write_workbook):
    rows = [["no", "underlying", "surface", "gloss"], [1, "ʃata", "ʃade", 'a "b",\nc'], []]
    report = check(VOICING, write_workbook([*rows, [2, "ŋata", "ŋata", datetime.date(2020, 3, 1)]]))
    assert (report.derived, [x.line for x in report.failures]) == (1, [4])
    assert str(report.skipped) == "columns 'no', 'gloss'"
    assert [x.surface for x in derive_file(VOICING, write_workbook([["ʃata"], ["ti"]]))] == [
        "ʃade",
        "ti",
    ]


@pytest.mark.parametrize(
    "value, kind",
    [
        (datetime.date(2020, 3, 1), "date"),
        (1e5, "number"),
        ("=-i", "formula"),
        (True, "truth value"),
    ],
)
def test_converted_cell_is_an_error_where_a_form_is_expected(write_workbook, value, kind):
    report = check(
        VOICING, write_workbook([["UR", "SR"], [value, "ti"], ["ti", value], ["ti", "ti"]])
    )
    assert report.derived == 1
    for failure, coordinate in zip(report.failures, ["A2", "B3"], strict=True):
        assert f"cell {coordinate} as a {kind}" in failure.error
    with pytest.raises(TouretzkyError, match=f"cell C1 as a {kind}"):
        check(VOICING, write_workbook([["stem", "_", value], ["at", "at", "adi"]]))


def test_formatted_superscript_is_not_read_as_a_plain_letter(write_workbook):
    """The string is a shared one, as Excel writes it."""
    with zipfile.ZipFile(path := write_workbook([["kha"]])) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet_name, raised = "xl/worksheets/sheet2.xml", '<rPr><vertAlign val="superscript"/></rPr>'
    parts[sheet_name] = re.sub("<c .*</c>", '<c r="A1" t="s"><v>0</v></c>', parts[sheet_name])
    parts[ARC_SHARED_STRINGS] = (
        f'<sst xmlns="{SHEET_MAIN_NS}"><si><r><t>k</t></r><r>{raised}<t>h</t></r></si></sst>'
    )
    override = f'<Override PartName="/{ARC_SHARED_STRINGS}" ContentType="{SHARED_STRINGS}"/>'
    parts[ARC_CONTENT_TYPES] = parts[ARC_CONTENT_TYPES].replace("</Types>", f"{override}</Types>")
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    assert "cell A1 as a formatted superscript" in derive_file(VOICING, path)[0].error


def test_unreadable_workbook_error_names_the_cause(write_workbook, monkeypatch):
    with pytest.raises(TouretzkyError, match="2 sheets with data: 'Sheet1', 'Sheet2'"):
        derive_file(VOICING, write_workbook([["ta"]], [["ti"]]))
    path = write_workbook([["ta"]] * 11)
    for limit, message in [("MAX_CELL_COUNT", "10 cells"), ("MAX_UNCOMPRESSED_SIZE", "10 bytes")]:
        with monkeypatch.context() as patch, pytest.raises(TouretzkyError, match=message):
            patch.setattr(workbooks, limit, 10)
            derive_file(VOICING, path)
    for overwrite in [lambda: zipfile.ZipFile(path, "w").close(), lambda: path.write_text("ta")]:
        overwrite()
        with pytest.raises(TouretzkyError, match="not a readable .xlsx workbook"):
            derive_file(VOICING, path)
