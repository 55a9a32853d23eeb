"""Grade a class, through the function and through the command."""

import csv
import sys
import time

import pytest
from command_line import run_session, run_touretzky

from touretzky.common.errors import TouretzkyError
from touretzky.repl.grading import processes
from touretzky.repl.grading.api import grade_submissions

KEY = """\
* (. (derive answer "tad") surface)
"tat"

* (. (derive answer "ada") surface)
"ada"

* (double 4)
8
"""
RULE = '(setv answer (read-language "d -> t / _ #"))\n'
DOUBLE = "(defn double [x] (* 2 x))\n"
TABLE = "underlying,surface\ntad,tat\nada,ada\nbad,bat\n"
TIMEOUT = 3
# For each file name: its text, its points, and a part of its first failure.
SUBMISSIONS = {
    **{f"student-{index:02}.hy": (RULE + DOUBLE, 3, "") for index in range(17)},
    "transcript.txt": (f"* {RULE}\n* (oops)\nError: oops\n\n* {DOUBLE}\n* (quit)\n", 3, ""),
    "wrong-rule.hy": (RULE.replace(" / _ #", "") + DOUBLE, 2, 'gave "ata"; expected "ada"'),
    "error.hy": (RULE + "(/ 1 0)\n" + DOUBLE, 2, "division by zero In error.hy, line 2."),
    "quit-early.hy": (RULE + "(quit)\n" + DOUBLE, 2, "The script quit. (double 4) gave Error"),
    "quit-last.hy": (RULE + DOUBLE + "(quit)\n", 3, ""),
    "loop.hy": ('(while True (print (* "x" 1000)))', 0, "The submission timed out after 3 s."),
    "exit.hy": (RULE + "(defn double [x] (hy.I.os._exit 7))", 2, "(double 4) exited with status 7"),
    "flood.hy": (RULE + '(defn double [x] (print (* "x" 5000000)) 8)', 2, "(double 4) gave xxx"),
    "reads-input.hy": ("(input)", 0, "EOFError"),
    "a-writes.hy": (RULE + DOUBLE + '(.close (open "shared" "x"))', 3, ""),
    "b-writes.hy": (RULE + DOUBLE + '(.close (open "shared" "x"))', 3, ""),
    "essay.md": ("I could not do it.", 0, "neither a .hy script nor a transcript"),
    "late/nested.hy": (RULE + DOUBLE, 3, ""),
}


@pytest.fixture
def write_class(tmp_path, monkeypatch):
    """Return a function that writes the file "key", and `files` under the directory "class"."""
    monkeypatch.chdir(tmp_path)

    def write_files(key, files):
        (tmp_path / "key").write_text(key, "utf-8")
        for name, text in files.items():
            (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")

    return write_files


@pytest.mark.slow
def test_each_of_thirty_submissions_gets_its_row(write_class, tmp_path):
    write_class(KEY, {name: text for name, (text, _, _) in SUBMISSIONS.items()})
    grades = grade_submissions("key", "class", timeout=TIMEOUT)
    assert len(grades) == 30
    assert {grade.submission: (grade.passed, grade.total) for grade in grades} == {
        name: (points, 3) for name, (_, points, _) in SUBMISSIONS.items()
    }
    for grade in grades:
        expected = SUBMISSIONS[grade.submission][2]
        assert expected in grade.first_failure and bool(expected) == bool(grade.first_failure)
        assert len(grade.first_failure) <= 300
    assert not list(tmp_path.rglob("shared"))


@pytest.mark.slow
def test_table_key_grades_rule_files(write_class):
    files = {
        "a.txt": "d -> t / _ #",
        "b.txt": "d -> t",
        "c.hy": "(deflanguage mine (devoicing d -> t / _ #))",
        "d.txt": "d -> -> t",
        "e.hy": "(quit)",
    }
    write_class(TABLE, files)
    grades = grade_submissions("key", "class")
    assert [grade[1:3] for grade in grades] == [(3, 3), (2, 3), (3, 3), (0, 3), (0, 3)]
    assert grades[1].first_failure == "Line 3: ada gave ata; expected ada."
    assert "d.txt" in grades[3].first_failure and "quits" in grades[4].first_failure


def test_submission_has_a_new_session_and_the_data_files_of_the_key(write_class, tmp_path):
    write_class('* (.read (open "data.csv"))\n"1"\n\n* (load "solution.hy")\n', {"a.hy": ""})
    (tmp_path / "data.csv").write_text("1")
    (tmp_path / "solution.hy").write_text("")
    output = run_session('(grade-submissions "key" "class")')
    assert output.startswith('a.hy  1 of 2  (load "solution.hy") gave Error: Cannot read')


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and limits memory")
def test_memory_is_limited_and_child_processes_are_killed(write_class):
    start_child = '(setv child (hy.I.subprocess.Popen ["sleep" "60"])) (defn double [x] child.pid)'
    write_class("* (double 4)\n8\n", {"child.hy": start_child, "memory.hy": "(bytes (** 2 32))"})
    child_grade, memory_grade = grade_submissions("key", "class")
    assert "MemoryError" in memory_grade.first_failure
    process_id = int(child_grade.first_failure.split()[3].rstrip(";"))
    for _ in range(500):
        try:
            with open(f"/proc/{process_id}/stat") as stream:
                if stream.read().split()[2] == "Z":
                    return
        except (FileNotFoundError, ProcessLookupError):
            return
        time.sleep(0.01)
    pytest.fail(f"Process {process_id} is still running.")


@pytest.mark.slow
def test_worker_runs_without_fork(write_class, monkeypatch):
    monkeypatch.setattr(processes, "CAN_FORK", False)
    write_class("* (double 4)\n8\n", {"a.hy": DOUBLE})
    assert grade_submissions("key", "class") == [("a.hy", 1, 1, "")]
    write_class("* (double 4)\n8\n", {"a.hy": "(hy.I.time.sleep 60)"})
    assert "timed out" in grade_submissions("key", "class", timeout=0.2)[0].first_failure


def test_every_entry_has_a_row_or_a_note(write_class, tmp_path, capsys):
    write_class("", {"key.txt": "* (double 4)\n8\n", ".DS_Store": ""})
    (tmp_path / "class/empty").mkdir()
    (tmp_path / "class/scan.hy").write_bytes(b"\xff\xd8")
    empty_grade, scan_grade = grade_submissions("class/key.txt", "class")
    assert "empty" in empty_grade.first_failure and "UTF-8" in scan_grade.first_failure
    notes = capsys.readouterr().err
    assert "key.txt: not a submission" in notes and ".DS_Store: not a submission" in notes


@pytest.mark.parametrize(
    "key, directory, timeout, message",
    [
        (KEY, "absent", 1, "Cannot read absent"),
        (KEY, "class", 0, "above 0"),
        (KEY, "class", "long", "must be a number"),
        ("(+ 1 2)\n", "class", 1, "has no forms"),
        (f"{KEY}\n; A new session starts here.\n\n{KEY}", "class", 1, "more than one session"),
    ],
)
def test_invalid_argument_is_an_error(write_class, key, directory, timeout, message):
    write_class(key, {"a.hy": ""})
    with pytest.raises(TouretzkyError, match=message):
        grade_submissions("key", directory, timeout=timeout)


@pytest.mark.slow
def test_command_writes_names_as_text_and_keeps_an_edited_file(write_class, tmp_path):
    write_class("* (double 4)\n8\n", {"=1+1.hy": DOUBLE})
    (path := tmp_path / "grades.csv").write_text("mine")
    result = run_touretzky("grade", "key", "class", "-o", "grades.csv")
    assert result.returncode and "--force" in result.stderr and path.read_text() == "mine"
    result = run_touretzky("grade", "key", "class", "-o", "grades.csv", "--force")
    assert result.stdout.split() == ["=1+1.hy", "1", "of", "1"]
    assert list(csv.reader(path.read_text("utf-8-sig").splitlines())) == [
        ["submission", "passed", "total", "first_failure"],
        ["'=1+1.hy", "1", "1", ""],
    ]
