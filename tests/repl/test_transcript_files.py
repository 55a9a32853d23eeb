"""Commands overwrite or append to a file only if it is their own output or a transcript."""

import os
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from command_line import run_session, run_touretzky
from hypothesis import given, settings
from hypothesis import strategies as st
from platforms import require_posix

from touretzky import TouretzkyError, save_network, show_curve
from touretzky.repl.core.replay import diff_file


@pytest.fixture(autouse=True)
def change_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_file(name, text):
    Path(name).write_text(text, "utf-8")
    return Path(name)


def write_workbook(name):
    with ZipFile(name, "w") as archive:
        archive.writestr("sheet1.xml", "<words/>")


@pytest.mark.parametrize(
    "save_output, name, create_file",
    [
        (save_network, "words.xlsx", write_workbook),
        (save_network, "data.npz", lambda name: np.savez(name, results=[1, 2])),
        (save_network, "notes.npz", lambda name: write_file(name, "notes")),
        (
            lambda name: show_curve(file=name),
            "drawing.svg",
            lambda name: write_file(name, "<svg/>"),
        ),
        (lambda name: show_curve(file=name), "photo.png", lambda name: write_file(name, "PNG")),
    ],
)
@pytest.mark.slow
def test_unrelated_file_is_not_replaced(save_output, name, create_file):
    create_file(name)
    original_bytes = Path(name).read_bytes()
    with pytest.raises(TouretzkyError, match="so it is not replaced"):
        save_output(name)
    assert Path(name).read_bytes() == original_bytes


@require_posix("named pipes")
def test_named_pipe_is_not_replaced():
    os.mkfifo("pipe")
    with pytest.raises(TouretzkyError, match="so it is not replaced"):
        save_network("pipe")
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize("name", ["curve.png", "curve.svg"])
@pytest.mark.slow
def test_plot_replaces_previous_output(name):
    show_curve(file=name)
    original_bytes = Path(name).read_bytes()
    run_session('(chunk "acd")')
    show_curve(file=name)
    assert Path(name).read_bytes() != original_bytes


@pytest.mark.parametrize(
    "name, text",
    [
        ("language.hy", "(deflanguage x (r t -> d))\n"),
        ("script.hy", '"Try this:\n* (demo \'(a c d))\n"\n'),
        ("words.csv", "underlying,surface\n"),
        ("notes.txt", "To do\n* buy milk\n"),
        ("notes.txt", "* (in press)\n* ask about the exam\n"),
        ("README.md", "* [Install](#install)\n"),
        ("draft.hy", ";; To be written.\n"),
    ],
)
def test_dribble_rejects_non_transcript_file(name, text):
    write_file(name, text)
    assert "is not a transcript" in run_session(f'(dribble "{name}")\n(+ 1 2)')
    assert Path(name).read_text() == text


@pytest.mark.parametrize(
    "original, expected",
    [
        (
            "Intro.\n\n* (+ 1 2)\n4\n\nNow explain why.\nBy Friday\n\n* 5\n5\n\nThe end.\n",
            "Intro.\n\n* (+ 1 2)\n3\n; 4\n\n; Now explain why.\n; By Friday\n\n"
            "* 5\n5\n\n; The end.\n",
        ),
        ("* (+ 1 2)\n3\nDiscuss\n", "* (+ 1 2)\n3\n; Discuss\n"),
        ("* (+ 1 2)\n为什么\n\n42\n", "* (+ 1 2)\n3\n; 为什么\n\n; 42\n"),
        (
            '* (rewrite "acd")\nSo ACD -> BED in 2 firings.\n',
            '* (rewrite "acd")\n#<ACD -> BED in 2 firings>\n; So ACD -> BED in 2 firings.\n',
        ),
        (
            '* (print "2 rules fired")\n3 rules fired\n',
            '* (print "2 rules fired")\n2 rules fired\n; 3 rules fired\n',
        ),
        ("* (+ 1 2)\n3  ; the sum\n", "* (+ 1 2)\n3\n; 3  ; the sum\n"),
        ("* (+ 1 2)\n3\n1990\n  a    b    c\n", "* (+ 1 2)\n3\n; 1990\n;   a    b    c\n"),
        ("* (+ 1 2)\n4\nCompare\n#<x>\n", "* (+ 1 2)\n3\n; 4\n; Compare\n; #<x>\n"),
    ],
)
def test_accept_replaces_output_and_preserves_prose(original, expected):
    path = write_file("lesson.txt", original)
    assert diff_file(path, exact=True, accept=True)
    assert path.read_text("utf-8") == expected
    assert diff_file(path, exact=True, accept=False)


@pytest.mark.parametrize(
    "notes",
    [
        "To do\n\n* buy milk\n  two litres\n* mark the sets\n",
        "* 1984\n  a novel\n* demo\n* [bnik]\n* (see Lakoff)\n",
        "rad\n",
    ],
)
@pytest.mark.slow
def test_accept_ignores_non_transcripts_in_directory(notes):
    write_file("notes.txt", notes)
    write_file("lesson.txt", "* (+ 1 2)\n4\n")
    result = run_touretzky("diff", "--accept", ".")
    assert result.returncode == 0 and "notes.txt: not a transcript" in result.stdout
    assert Path("notes.txt").read_text() == notes
    assert Path("lesson.txt").read_text() == "* (+ 1 2)\n3\n; 4\n"


def test_bullet_list_in_transcript_is_rejected():
    text = "* (setv x 1)\n* x x\n1\n1\n\nQuestions:\n* why is it (print 1)\n"
    with pytest.raises(TouretzkyError, match="Line 7 of lesson.txt is not a form"):
        diff_file(write_file("lesson.txt", text), exact=False, accept=True)
    assert Path("lesson.txt").read_text() == text


@settings(max_examples=60)
@given(st.text("a1 *;(`\\\r\n\x0c\u2028", max_size=10))
@pytest.mark.slow
def test_accepted_transcript_matches_on_replay(tmp_path_factory, output):
    path = tmp_path_factory.getbasetemp() / "printed.txt"
    write_file(path, f'* (print (.join "" (map chr {list(map(ord, output))})))\n'.replace(",", ""))
    assert diff_file(path, exact=True, accept=True)
    assert diff_file(path, exact=True, accept=False)
