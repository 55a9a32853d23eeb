"""Test word-list and table input, through the command line and the Python API."""

import subprocess
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unicodedata import normalize

import pexpect
import pytest
from command_line import COMMAND, run_touretzky
from platforms import require_posix

from touretzky import TouretzkyError, check, derive, derive_file, read_language
from touretzky.common import parallel
from touretzky.manymaps.arguments import resolve_config
from touretzky.repl.cli.word_lists import format_block
from touretzky.workbench.checking import FileJob
from touretzky.workbench.word_lists import block_reader, table_blocks
from touretzky.workbench.word_lists.headers import ColumnSelection

LANGUAGE_SOURCE = """(deflanguage example
  (:segment x̌ χ)
  (prothesis :m-p ∅ -> e / # _ s C)
  (devoicing :m-p [-sonorant] -> [-voice] / _ #)
  (raising   :m-p V -> [+high] / _ n #))"""
LANGUAGE = read_language(LANGUAGE_SOURCE)


@pytest.fixture
def write_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("example.hy").write_text(LANGUAGE_SOURCE, "utf-8")

    def write_file(text, name="words.txt"):
        Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
        return name

    return write_file


def derive_surfaces(file, **options):
    return [result.surface for result in derive_file(LANGUAGE, file, **options)]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("ga\na:\n", ["ɡa", "aː"]),
        ("\ufeffsta\n", ["esta"]),
        ("rad \r\nbab\r\n", ["rat", "bap"]),
        ("rad\rbab", ["rat", "bap"]),
        ("rad\u00a0\n\n\n\tbab\t\n", ["rat", "bap"]),
        ("rad bab\n", ["rat bap"]),
        ("ˈta\néːn\n", ["ˈta", "íːn"]),
        ('# a "comment, with # in it\n#\n# r a d #\nb a + b\n', ["rat", "bap"]),
        ("/sta-d/\n[rad]\n", ["estat", "rat"]),
        ("", []),
    ],
)
def test_derive_file_accepts_list_formats(write_file, text, expected):
    assert derive_surfaces(write_file(text)) == expected


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_diacritics_attach_to_base_segments(write_file, form):
    results = derive_file(LANGUAGE, write_file(normalize(form, "çe\nx̌a\nad͡ʒi\n")))
    assert [result.m for result in results] == [("ç", "e"), ("x̌", "a"), ("a", "d͡ʒ", "i")]


@pytest.mark.parametrize(
    "text",
    [
        "underlying\tsurface\nrad\trat\nsta\testa\n",
        '\ufeff"Surface";"Gloss";"UNDERLYING"\r\n"rat";"a; b";"rad"\r\n;;\r\nesta;c;sta\r\n',
        "Underlying forms\n\nunderlying form, surface form\nrad , rat\nsta, esta",
        "Gloss, underlying, surface\nunderlying\tsurface\nrad\trat\nsta\testa\n",
        '# gloss,underlying,surface\nunderlying,surface\nrad,rat\n# a "note\nsta,esta\n',
        'underlying,surface,gloss\nrad,rat,"two\nlines"\nsta,esta,an, extra, comma\n',
        'underlying\tsurface\tgloss\nrad\trat\t"wheel" (n.)\nsta\testa\t5" nail\n',
        "underlying\tsurface\n# r a d #\tr a t\nunderlying\tsurface\ns t a\t[e s t a]\n",
        "underlying,surface\nr a d,rat\ns t a,e s t a\n",
        "underlying\tsurface\nr a d\trat\ns t + a\test-a\n",
    ],
)
def test_check_accepts_table_formats(write_file, text):
    report = check(LANGUAGE, write_file(text))
    assert (report.derived, report.total, report.never_fired) == (2, 2, ["raising"])
    assert derive_surfaces("words.txt") == ["rat", "esta"]


@pytest.mark.parametrize(
    "text, message",
    [
        ("underlying,surface\nrad,rat\n".encode("utf-16"), "not UTF-8"),
        ("underlying,surface\nçe,çe\n".encode("latin-1"), "not UTF-8"),
        ("rad\trat\n", "tabs between columns, but no header"),
        ("rad\n", "no column of surface forms"),
        ("underlying,gloss\nrad,wheel\n", "line 1: the header has no column 'surface'"),
        ("underlying,surface,surface\nrad,rat,rad\n", "2 columns 'surface'"),
        ("underlying,surface\n", "no forms"),
        ('underlying,surface,gloss\nrad,rat,"\nbab,bap,"\n', "line 2: a quotation mark"),
        ('underlying,surface,gloss\nrad,rat,"wheel\nbab,bap,b', "line 2: a quotation mark"),
        ("gloss,underlying,surface\nbe, am,rad,rat\n", "line 2: there are more cells"),
    ],
)
def test_check_rejects_malformed_table(write_file, text, message):
    with pytest.raises(TouretzkyError, match=message):
        check(LANGUAGE, write_file(text))


def test_error_names_invisible_character_in_rule():
    with pytest.raises(TouretzkyError, match="invisible U\\+2060"):
        read_language("s\u2060 -> z")


def test_segmentation_is_detected_unless_specified(write_file):
    assert derive_surfaces(write_file("a d\nb a\n")) == ["at", "ba"]
    assert derive_surfaces("words.txt", segmented=False) == ["a t", "p a"]
    assert derive_surfaces(write_file("r a d\nb a b\nst a\n")) == ["rat", "bap", "*"]


def test_derive_command_continues_after_invalid_entry(write_file):
    process = run_touretzky("derive", "example.hy", input_text=f"rad\n\nr@d\n{'a' * 1001}\nbab\n")
    assert process.stdout == f"rad\trat\nr@d\t*\n{'a' * 1001}\t*\nbab\tbap\n"
    assert "line 3: In r@d, @ (U+0040" in process.stderr and "line 4: " in process.stderr
    assert process.returncode == 1


def test_segmented_input_produces_segmented_output(write_file):
    process = run_touretzky(
        "derive", "example.hy", write_file("s t a + d\n"), "--ordered", LC_ALL="C"
    )
    assert (process.stdout, process.returncode) == ("s t a + d\te s t a t\n", 0)


def test_check_command_prints_each_failure(write_file):
    table = write_file("underlying,surface\nrad,rat\nbag,bag\nbab,\n,a\n")
    process = run_touretzky("check", "example.hy", table)
    assert process.stdout.splitlines() == [
        "line 3: /bag/ should be [baɡ], but is [bak]",
        "  M  b a ɡ",
        "         k   pass 1 M-P  devoicing  ɡ -> k",
        "  P  b a k",
        "  F  b a k",
        "line 4: The surface form is missing.",
        "line 5: The underlying form is missing.",
        "Never fired: prothesis, raising",
        "1 of 4 forms derived",
    ]
    assert (process.returncode, process.stdout) == (1, f"{check(LANGUAGE, table)!r}\n")


@pytest.mark.parametrize(
    "source, message",
    [
        ("(print 1)", "defines no language"),
        ("(deflanguage a) (deflanguage b)", "defines a and b"),
        ("\n(deflanguage a\n (r t -> [+vioce]))", "Did you mean voice?\nIn other.hy, line 3."),
        ("(deflangauge a (r t -> d / _ #))", "Did you mean deflanguage?"),
    ],
)
def test_derive_command_rejects_invalid_language_file(write_file, source, message):
    process = run_touretzky("derive", write_file(source, "other.hy"), input_text="ta")
    assert (process.stdout, process.returncode) == ("", 1) and message in process.stderr


def test_results_are_independent_of_block_size(write_file, monkeypatch):
    monkeypatch.setattr(block_reader, "BLOCK_CHARACTER_COUNT", 10)
    monkeypatch.setattr(table_blocks, "BLOCK_ROW_COUNT", 7)
    words = ["rad", "sta", "bab rad"] * 50
    expected = [result.surface for result in derive(LANGUAGE, words)]
    assert derive_surfaces(write_file("\n\n# a comment\n".join(words))) == expected
    assert derive_surfaces(write_file("\n".join(["underlying", *words]))) == expected


def test_long_list_preserves_order_and_line_numbers(write_file):
    words = [f"{'ba' * (n % 7)}{'st' * (n % 2)}ad" for n in range(150_000)] + ["@"]
    process = run_touretzky("derive", "example.hy", write_file("\n".join(words)))
    expected_surfaces = {
        result.underlying: result.surface for result in derive(LANGUAGE, sorted(set(words)))
    }
    assert process.stdout.splitlines() == [f"{word}\t{expected_surfaces[word]}" for word in words]
    assert "line 150001: " in process.stderr and process.returncode == 1


@require_posix("pseudo-terminals")
def test_terminal_input_is_derived_line_by_line(write_file):
    process = pexpect.spawn(str(COMMAND), ["derive", "example.hy"], encoding="utf-8", timeout=20)
    for word, form in (("rad", "rat"), ("sta", "esta")):
        process.sendline(word)
        process.expect_exact(f"{word}\t{form}")
    process.sendeof()
    assert process.read().strip() == "" and process.wait() == 0


def test_closed_pipe_exits_without_error_output(write_file):
    command = [COMMAND, "derive", "example.hy", write_file("rad\n" * 900_000)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(2_000_000).startswith(b"rad\trat\n")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_workers_run_without_fork_on_macos(write_file, monkeypatch):
    monkeypatch.setattr(parallel, "sys", SimpleNamespace(platform="darwin"))
    format_job_block = partial(
        format_block, FileJob(resolve_config(LANGUAGE), None, None, ColumnSelection())
    )
    results = parallel.map_parallel(format_job_block, [block_reader.ListBlock("rad\n", 1)])
    assert list(results) == [(b"rad\trat\n", [])]


def test_report_omits_derivations_of_long_words(tmp_path):
    table = tmp_path / "long.tsv"
    table.write_text("underlying\tsurface\n" + f"{'tan ' * 249}ta\tta\n" * 20, "utf-8")
    report = repr(check(LANGUAGE, table))
    assert report.count("too wide") == 20 and len(report) < 3 * table.stat().st_size


def test_percent_sign_is_not_a_format_specifier():
    assert (
        run_touretzky("derive", "turkish", input_text="ip+lar\n%s\n").stdout
        == "ip+lar\tipler\n%s\t*\n"
    )
