"""No transcript affects the next, nor the file that `--accept` writes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from platforms import RESET_SIGINT, require_posix

from touretzky.repl.core.replay import diff_file

MAIN_PROGRAM = """import sys
from touretzky.repl.core import isolation
from touretzky.repl.cli import main
isolation.CAN_FORK = sys.argv.pop(1) == "fork"
sys.exit(main.main())"""
STATE_MUTATION_TRANSCRIPT = """* (import logging math mine os random sys)
* (do (os.chdir "data") (sys.path.append "x") (os.environ.update :LEAK "1") (random.seed 1)
      (logging.basicConfig :level 10) (setv math.pi 3 mine.value 2))
"""
STATE_CHECK_TRANSCRIPT = """* (import logging math os random sys)
* [(os.path.isdir "data") (in "x" sys.path) (in "LEAK" os.environ) (in "mine" sys.modules)]
[True False False False]
* [logging.root.handlers (> math.pi 3) hy.I.mine.value]
[[] True 1]
* (= (random.random) (.random (random.Random 1)))
False
"""


@pytest.fixture(autouse=True)
def change_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()


@pytest.fixture(params=[pytest.param("fork", marks=require_posix("fork")), "spawn"])
def start_diff(request):
    def start_process(*arguments):
        return subprocess.Popen(
            [sys.executable, "-P", "-c", MAIN_PROGRAM, request.param, "diff", *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
            preexec_fn=RESET_SIGINT,
        )

    return start_process


@pytest.mark.slow
def test_process_state_is_isolated_between_files_and_sessions(start_diff):
    Path("mine.py").write_text("value = 1")
    Path("a.txt").write_text(STATE_MUTATION_TRANSCRIPT)
    Path("b.txt").write_text(
        f"{STATE_MUTATION_TRANSCRIPT}; A new session starts here. \n{STATE_CHECK_TRANSCRIPT}"
    )
    Path("c.txt").write_text(STATE_CHECK_TRANSCRIPT)
    assert start_diff(".").communicate(timeout=60) == ("a.txt: ok\nb.txt: ok\nc.txt: ok\n", "")


def test_accept_writes_original_path_after_chdir(start_diff):
    Path("a.txt").write_text('* (hy.I.os.chdir "data")\n* 1\n')
    Path("data/a.txt").write_text("data")
    start_diff("--accept", "a.txt").communicate(timeout=60)
    assert Path("a.txt").read_text().endswith("* 1\n1\n")
    assert Path("data/a.txt").read_text() == "data"


def test_in_process_replay_restores_working_directory(tmp_path):
    Path("a.txt").write_text('* (hy.I.os.chdir "data")\n* 1\n')
    assert diff_file(Path("a.txt"), exact=True, accept=True)
    assert Path.cwd() == tmp_path and os.listdir("data") == []


@pytest.mark.slow
def test_process_exit_fails_only_its_transcript_and_open_files_are_flushed(start_diff):
    Path("a.txt").write_text("* (hy.I.os._exit 0)\n")
    Path("b.txt").write_text('* (setv stream (open "out" "w"))\n* (.write stream "abc")\n3\n')
    process = start_diff("a.txt", "b.txt")
    output, errors = process.communicate(timeout=60)
    assert (process.returncode, output, Path("out").read_text()) == (1, "b.txt: ok\n", "abc")
    assert errors.startswith("Error: a.txt: The replay process exited with status 0 before")


@pytest.mark.parametrize(
    "signal_form, status, message",
    [
        ("(os.killpg 0 2)", 130, "Interrupted.\n"),
        ("(os.kill (os.getppid) 2)", 130, "Interrupted.\n"),
        ("(os.kill (os.getppid) 15)", -15, ""),
    ],
)
@pytest.mark.slow
@require_posix("signals")
def test_signal_terminates_parent_and_child_without_traceback(
    start_diff, signal_form, status, message
):
    Path("a.txt").write_text(f"* (import os time)\n* (do {signal_form} (time.sleep 100))\n")
    process = start_diff("a.txt")
    assert process.communicate(timeout=60) == ("", message)
    assert process.returncode == status
