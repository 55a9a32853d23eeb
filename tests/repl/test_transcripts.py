"""Every bundled transcript matches its replay, and diff detects a mismatch."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from platforms import IS_WINDOWS, require_posix

from touretzky.common.errors import TouretzkyError
from touretzky.repl.core.replay import BUNDLED_DIRECTORY, diff_file, find_transcripts

SCANNED_TRANSCRIPT = """
* (demo ' (a c d))
  Shift A into input buffer:  - - - - - A
  Shift C into input buffer:  - - - - - A C
  Shift D into input buffer:  - - - - - A C D
  Change due to rule firing:  - - - - - A E D           (rule R1)
  Change due to rule firing:  - - - - - B E D           (rule R2)

* (chunk '(a c d))
* (demo ' (a c d c d))
  Shift A into input buffer:  - - - - - A
  Shift C into input buffer:  - - - - - A C
  Shift D into input buffer:  - - - - - A C D
  Change due to rule firing:  - - - - - B E D           (chunk R1-R2)
  Shift C into input buffer:  - - - B E D C
  Shift D into input buffer:  - - B E D C D
  Change due to rule firing:  - - B E D E D           (rule R1)
"""


@pytest.fixture
def transcript_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "session.txt"


def diff_text(path, text, exact=False, accept=False):
    path.write_bytes(text.encode())
    return diff_file(path, exact, accept)


@pytest.mark.parametrize("path", find_transcripts(BUNDLED_DIRECTORY), ids=lambda path: path.stem)
@pytest.mark.slow
def test_bundled_transcript_matches(path, transcript_path):
    assert diff_file(path, exact=True, accept=False)


def test_scanned_printouts_match(transcript_path):
    assert diff_text(transcript_path, SCANNED_TRANSCRIPT)


@pytest.mark.parametrize(
    "text, normalized_match, exact_match",
    [
        ("\ufeff; note\r\n* (+ 1\r\n     2)\r\n; why\r\n3\r\n\r\n* ", True, True),
        ("Prose.\n```\n* 1\n1\n```\nMore prose.\n```\n*(+ 1 1)\n2\n```", True, True),
        ('* (print "a\n\n  b\n  ")\na\n\nb\n', True, True),
        ('* (print "* a\\n; b")\n\\* a\n\\; b\n', True, True),
        ("* (+ 1 2)  \n\n3  \n", True, False),
        ('* (print "M  t a\\n   d")\nM  t a\n     d\n', False, False),
        ('* (print "a b")\na  b\n', False, False),
        ('* (print "balance: - 5")\nbalance: 5\n', False, False),
        ('* (print "in: _ _ A")\nin: _ A\n', False, False),
        ('* (demo "a")\nShift A into input buffer: - - A\n', True, False),
        ('* (demo "a")\nShift A into input buffer: - - B\n', False, False),
        ('* (print "in: _ _ A")\nin: _ _ B\n', False, False),
        ('* (print "sum: -1")\nsum: 1\n', False, False),
        ("* (current-network)\n", True, False),
        ("* (current-network)\n#<network other>\n", False, False),
        ('* (rewrite "acd")\n', False, False),
        ("* (+ 1 2)\n", False, False),
        ("* (teach 1 2 3)\n", False, False),
        ("* (quit)\n* 1\n2\n", False, False),
        ("* (do (print 1) (quit))\n", False, False),
        ("* (import math *)\n* tau tau\n6.283185307179586\n6.283185307179586\n", True, True),
    ],
)
def test_normalized_and_exact_comparisons_detect_differences(
    transcript_path, text, normalized_match, exact_match
):
    assert (diff_text(transcript_path, text), diff_text(transcript_path, text, exact=True)) == (
        normalized_match,
        exact_match,
    )


def test_difference_is_printed_as_unified_diff(transcript_path, capsys):
    diff_text(transcript_path, "* (+ 1 2)\n4\n")
    assert capsys.readouterr().out.splitlines()[2:] == [
        *("@@ -1,2 +1,2 @@", " * (+ 1 2)", "-4", "+3"),
        f"{transcript_path}: differs",
    ]


def test_each_transcript_runs_in_new_session(transcript_path):
    assert diff_text(
        transcript_path, "* (defrules mine (r1 c -> f))\n* (teach mine)\n* (setv x 1)\n"
    )
    assert diff_text(
        transcript_path, '* [(in "x" (globals)) (. (rewrite "acd") output)]\n[False "BED"]\n'
    )


def test_accept_replaces_only_differing_output(transcript_path):
    assert diff_text(transcript_path, "; a\n* 1\n1  \n\n; b\n* 2\n; c\n3\n\n* 4\n", accept=True)
    assert transcript_path.read_text() == "; a\n* 1\n1  \n\n; b\n* 2\n2\n; c\n; 3\n\n* 4\n4\n"


@require_posix("symbolic links")
def test_accept_rejects_paper_transcript(transcript_path):
    paper_path = transcript_path.parent / "transcripts/paper/1.txt"
    paper_path.parent.mkdir(parents=True)
    transcript_path.symlink_to(paper_path)
    with pytest.raises(TouretzkyError, match="paper's own printout"):
        diff_text(transcript_path, "* 1\n2\n", accept=True)
    assert paper_path.read_text() == "* 1\n2\n"


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "has no forms"),
        ("; only\n* ; comments\n", "has no forms"),
        (" * (+ 1 2)\n4\n* 1\n1\n", "has an indented prompt"),
        ("```\n* 1\n1\n```\nTry:\n  ```\n  * (+ 1 2)\n  5\n", "has an indented prompt"),
        ("* 1\n1\n* (+ 1\n2\n* 3\n3\n", "line 3 of .* is never closed"),
    ],
)
def test_malformed_transcript_is_rejected(transcript_path, text, message):
    with pytest.raises(TouretzkyError, match=message):
        diff_text(transcript_path, text, accept=True)


def test_accept_does_not_overwrite_indented_form(transcript_path):
    text = "* 1\n1\n * (+ 1 2)\n3\n"
    with pytest.raises(TouretzkyError, match="indented prompt"):
        diff_text(transcript_path, text, accept=True)
    assert transcript_path.read_text() == text


@pytest.mark.parametrize(
    "line", ["[2 marks]", "3", '"Why?"', "Error: explain this one.", "#<x>", "M  t a", "2 ; sum"]
)
def test_accept_preserves_replaced_line_as_comment(transcript_path, line):
    assert diff_text(transcript_path, f"* (+ 1 1)\n{line}\n", accept=True)
    assert transcript_path.read_text() == f"* (+ 1 1)\n2\n; {line}\n"


@given(st.lists(st.sampled_from(["2", "3", "", " ", "; a", "[b]", "A new session starts here."])))
@pytest.mark.slow
def test_accept_loses_no_line_and_is_idempotent(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "lines.txt"
    text = "\n".join(["* (setv x 2) x", *lines, "* (+ x 1)", "3", ""])
    assert diff_text(path, text, exact=True, accept=True)
    accepted_text = path.read_text()
    remaining_lines = [line.lstrip("; ") for line in accepted_text.splitlines()]
    for line in filter(str.strip, lines):
        assert line.lstrip("; ") in remaining_lines
        remaining_lines.remove(line.lstrip("; "))
    assert diff_text(path, accepted_text, exact=True)


def test_accept_rejects_file_modified_during_replay(transcript_path):
    text = '* (with [stream (open "session.txt" "a")] (.write stream "; new"))\n'
    with pytest.raises(TouretzkyError, match="modified during the replay"):
        diff_text(transcript_path, text, accept=True)
    assert transcript_path.read_text() == f"{text}; new"


def test_directory_search_skips_metadata_files_and_ignores_suffix_case(transcript_path):
    for name in ("._a.txt", "~$a.txt"):
        transcript_path.with_name(name).write_bytes(b"\0\5\26\7Mac OS X\xff")
    if not IS_WINDOWS:  # There a symbolic link needs a privilege.
        transcript_path.with_name(".#a.txt").symlink_to("missing")
    transcript_path.with_name("directory.txt").mkdir()
    for name in ("a.txt", "b.TXT"):
        transcript_path.with_name(name).write_text("* (+ 1 1)\n2\n")
    assert [path.name for path in find_transcripts(transcript_path.parent)] == ["a.txt", "b.TXT"]
