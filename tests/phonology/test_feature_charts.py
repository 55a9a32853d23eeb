"""Feature charts are read completely or rejected, and disclose nothing from other files."""

import os
from pathlib import Path, PureWindowsPath

import pytest
from platforms import require_posix

from touretzky import TouretzkyError, derive, read_language
from touretzky.phonology.grammar.rule_files import resolve_chart_path

CHART = "segment,syllabic,back\na,+,+\ni,+,-\n"


@pytest.fixture(autouse=True)
def use_temporary_directory(tmp_path, monkeypatch):
    (tmp_path / "submission").mkdir()
    monkeypatch.chdir(tmp_path / "submission")


def load_rules(chart=None, name="c.csv"):
    if chart is not None:
        Path(name).write_text(chart, "utf-8")
    Path("r.txt").write_text(f'(:features "{name}")\nk -> q / _ [+back]\n', "utf-8")
    return read_language("r.txt")


@pytest.mark.parametrize(
    "chart, skipped",
    [
        (CHART, ""),
        ("segment,syllabic,back\n/a/,+,+\n[i],+,-\n", ""),
        ("segment,[+syllabic],+/-back\na,'+,'+\ni,'+,'-\n", ""),
        ("segment,back\nts,-\ndz,-\na,+\n", ""),
        ("back;vowel\n+;a\n-;i\n", ""),
        ("no,segment,syllabic,back\n1,a,+,+\n", "column 'no'"),
        ("#,segment,back\n#1,a,+\n#2,i,-\n", "column '#'"),
        (",,back\n0,a,+\n1,i,-\n", "column 1"),
        ("key,segment,back\no,a,+\nu,i,-\n", "column 'key'"),
        (",back,description\na,+,open\ni,-,close\n", "column 'description'"),
        (f"Vowels, week 2\n{CHART}#,-,-\n", "title on line 1; comment on line 5"),
    ],
)
def test_chart_is_applied_and_skipped_parts_are_named(chart, skipped, capsys):
    assert derive(load_rules(chart), "kaki").surface == "qaki"
    assert capsys.readouterr().err == (skipped and f"Skipped in c.csv: {skipped}\n")


@pytest.mark.parametrize(
    "chart, cause",
    [
        ("segment,syllabic,back\na,+,(+)\ni,+,(-)\n", "line 2: the cell under back"),
        ("segment,syllabic,grave\na,+,1\ni,+,0\n", "line 2: the cell under grave"),
        ("segment,syllabic,back\na,+,x\ni,+,\n", "line 2: the cell under back"),
        ("segment,syllabic,back,back\na,+,+,-\n", "two features called back"),
        ("segment,syllabic,#NAME?\na,+,+\n", "not a feature name"),
        ("segment,syllabic\na,+,+\n", "column 3, which has no name"),
        ("old,new,back\na,o,+\ni,e,-\n", "exactly one column of segments"),
        (f"{CHART}o u,+,+\n", "line 4: .* not one segment"),
        (f"{CHART}g,-,+\nɡ,-,-\n", "line 5: ɡ already has other values"),
        ('segment,back,note\na,+,"open\ni,-,close\n', "quotation mark"),
        pytest.param(CHART + "a,+,+\n" * 500, "1 to 500 rows", id="rows"),
        pytest.param(CHART + "o" + ",+" * 200, "200 columns", id="columns"),
        pytest.param(CHART + "o" * 131_073, "131,072 characters", id="cell"),
        pytest.param(CHART + "\n" * 1_000_000, "1,000,000 characters", id="file"),
    ],
)
def test_invalid_chart_is_an_error(chart, cause):
    with pytest.raises(TouretzkyError, match=cause):
        load_rules(chart)


@pytest.mark.parametrize(
    "text",
    [
        "name,secret\nsecret,+\nsecrets,-\n",
        "name,secret,lab\nsecret,0,+\nsecret,0,-\n",
        "name,secret,secret\nsecret,+,+\n",
        "name,secret\nsecret,0\nsecrets,0\nsecreted,97\n",
        "secret,secret\nsecret,secret\n",
    ],
)
def test_error_does_not_quote_non_chart_csv(text, capsys):
    with pytest.raises(TouretzkyError, match="not a feature chart") as error:
        load_rules(text)
    assert "secret" not in str(error.value) + capsys.readouterr().err


@pytest.mark.parametrize(
    "link, target, name", [("c.csv", "../c.csv", "c.csv"), ("d", "..", "d/c.csv")]
)
@require_posix("symbolic links")
def test_symlink_outside_directory_is_rejected(link, target, name):
    Path("../c.csv").write_text(CHART)
    os.symlink(target, link)
    with pytest.raises(TouretzkyError, match=f"there is no {name} beside"):
        load_rules(name=name)


@require_posix("symbolic links")
def test_chart_in_a_subdirectory_of_a_linked_directory_is_read():
    os.mkdir("charts")
    load_rules(CHART, "charts/c.csv")
    os.symlink("submission", "../link")
    assert derive(read_language("../link/r.txt"), "ka").surface == "qa"


@pytest.mark.parametrize(
    "name",
    ["/data/c.csv", r"\data\c.csv", "C:c.csv", "C:/c.csv", r"\\host\share\c.csv", r"..\c.csv"],
)
def test_windows_path_outside_directory_is_rejected(name):
    path = PureWindowsPath(name)
    assert path.anchor or ".." in path.parts
    if os.name == "posix" and not name.startswith("/"):  # Here it is an ordinary relative name.
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(CHART)
    with pytest.raises(TouretzkyError, match="there is no .* beside r.txt"):
        resolve_chart_path(Path("r.txt"), name)


@require_posix("named pipes")
def test_fifo_is_not_opened():
    os.mkfifo("c.csv")
    with pytest.raises(TouretzkyError, match="there is no c.csv"):
        load_rules()
    with pytest.raises(TouretzkyError, match="not a regular file"):
        read_language('(:features "c.csv")\na -> e')


def test_oversized_rule_file_is_rejected_before_full_read():
    # The invalid byte at the end would give another error.
    Path("r.txt").write_bytes(b"a" * 2_000_000 + b"\xff")
    with pytest.raises(TouretzkyError, match="1,000,000 characters"):
        read_language("r.txt")
