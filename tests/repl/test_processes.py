"""Process handling: workers, signals, closed streams and subprocesses."""

import os
import signal
import subprocess
import sys
import tomllib
import tracemalloc

import pytest
from command_line import COMMAND, ROOT, run_session, run_touretzky
from platforms import RESET_SIGINT, require_posix

from touretzky import TouretzkyError, teach
from touretzky.chunker.analysis.window_errors import profile_alpha
from touretzky.common.parallel import map_parallel
from touretzky.repl.terminal.history import open_history


def kill_worker_at_index_3(index):
    if index == 3:
        os.kill(os.getpid(), signal.SIGTERM)
    return bytes(1_000_000)


def test_killed_worker_raises_error_and_leaves_no_temporary_files(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(TouretzkyError, match="worker process was killed"):
        list(map_parallel(kill_worker_at_index_3, range(20)))
    assert list(tmp_path.iterdir()) == []


def run_with_default_sigint(*arguments, **environment):
    """Run the command with `arguments` and the default SIGINT handler, which pytest may lack."""
    return subprocess.run(
        [COMMAND, *arguments],
        capture_output=True,
        env=os.environ | environment,
        preexec_fn=RESET_SIGINT,
        timeout=60,
    )


SPAWNING_PROGRAM = """import os, sys
from types import SimpleNamespace
from touretzky.common import parallel
parallel.sys, os.cpu_count = SimpleNamespace(platform="darwin"), lambda: 2
try:
    print(list(parallel.map_parallel(abs, range(-3, 0))))
except KeyboardInterrupt:
    sys.exit(130)"""


def run_spawning_program(directory, **environment):
    return subprocess.run(
        [sys.executable, "-P", "-c", SPAWNING_PROGRAM],
        capture_output=True,
        cwd=directory,
        env=os.environ | environment,
        start_new_session=True,
        preexec_fn=RESET_SIGINT,
        timeout=60,
    )


@require_posix("signals")
def test_sigint_during_worker_spawn_prints_no_traceback(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\nif '--multiprocessing-fork' in sys.argv: os.killpg(0, 2)"
    )
    result = run_spawning_program(tmp_path, PYTHONPATH=str(tmp_path))
    assert (result.returncode, result.stderr) == (130, b"")


def test_spawned_worker_does_not_import_from_working_directory(tmp_path):
    for name in ("org", "signal"):
        (tmp_path / f"{name}.py").write_text("open('executed', 'w').close()")
    assert run_spawning_program(tmp_path).stdout.strip() == b"[3, 2, 1]"
    assert not (tmp_path / "executed").exists()


@require_posix("signals")
def test_sigint_during_hy_import_prints_no_traceback(tmp_path):
    (tmp_path / "hy.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)")
    result = run_with_default_sigint(PYTHONPATH=str(tmp_path))
    assert (result.returncode, result.stderr) == (-signal.SIGINT, b"")


@pytest.mark.parametrize(
    "arguments, status, message",
    [
        ("<&-", 0, ""),
        ("derive mohawk <&-", 0, ""),
        (">&-", 1, "Error: Cannot print: standard output is closed.\n"),
        ("derive nothing 2>&-", 1, ""),
    ],
)
@require_posix("shell redirection")
def test_closed_standard_stream_is_handled(arguments, status, message):
    result = run_touretzky("-c", f'"$0" {arguments}', COMMAND, command="sh")
    assert (result.returncode, result.stdout, result.stderr) == (status, "", message)


@pytest.mark.parametrize("guard", ['when (= __name__ "__main__")', "do"])
def test_script_can_spawn_workers(tmp_path, guard):
    (tmp_path / "s.hy").write_text(
        "(import multiprocessing csv sys) (csv.writer sys.stdout)\n"
        '(defn f [x] (. (rewrite x) output))\n(print "once")\n'
        f'({guard} (with [pool (.Pool (multiprocessing.get-context "spawn") 1)]\n'
        '  (print (.map pool f ["acd" "cd"]))))'
    )
    assert run_touretzky("run", tmp_path / "s.hy").stdout == "once\n['BED', 'ED']\n"


@pytest.mark.parametrize("exit_form", ["(quit)", "(hy.I.sys.exit 0)"])
def test_check_fails_if_language_file_exits(tmp_path, exit_form):
    (tmp_path / "x.hy").write_text(f"(deflanguage x (r t -> d)) {exit_form}")
    result = run_touretzky(
        "check", tmp_path / "x.hy", "-", input_text="underlying,surface\nta,ta\n"
    )
    assert result.returncode == 1 and "quits before any word is derived" in result.stderr


@require_posix("shell syntax")
def test_stdout_stderr_and_subprocess_output_are_captured_in_order():
    source = """(import os sys subprocess)
    (do (print 1) (os.system "echo 2; printf 3 >&2") (print 4 :file sys.stderr) (os.write 1 b"5"))
    (. (subprocess.run ["echo" "6"] :stdout sys.stdout) returncode)"""
    assert run_session(source) == "1\n2\n34\n5\n1\n6\n0\n"


@require_posix("shell syntax")
def test_subprocess_output_is_captured_after_its_form_returns():
    source = """(import subprocess [Popen PIPE])
    (setv child (Popen "read x; echo 1; echo 2 > /dev/stderr" :shell True :stdin PIPE))
    (do (.communicate child) None)"""
    assert run_session(source) == "1\n2\n"


def test_output_before_quit_is_preserved():
    result = run_touretzky(input_text='(do (print "why" :file hy.I.sys.stderr) (quit 2))')
    assert result.returncode == 2 and result.stdout.endswith("\nwhy\n")


@pytest.mark.parametrize(
    "script",
    [
        "(defmacro m [] (hy.I.signal.raise-signal 2)) (m)",
        "(defclass A [] (defn __del__ [_] (hy.I.signal.raise-signal 2))) (do (A) (while 1 1))",
    ],
    ids=["macro", "finalizer"],
)
def test_sigint_in_macro_or_finalizer_interrupts_script(tmp_path, script):
    (tmp_path / "s.hy").write_text(script)
    result = run_with_default_sigint("run", tmp_path / "s.hy")
    assert (result.returncode, result.stderr) == (130, f"Interrupted.{os.linesep}".encode())


def test_version_option_matches_pyproject():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert run_touretzky("--version").stdout == f"touretzky {version}\n"


@require_posix("file modes")
def test_history_is_private_ignores_relative_state_home_and_recreates_its_directory(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", "relative")
    history, path = open_history(), tmp_path / ".local/state/touretzky/history"
    path.unlink()
    path.parent.rmdir()
    history.store_string("(+ 1 2)")
    assert "(+ 1 2)" in path.read_text() and os.listdir() == [".local"]
    assert [item.stat().st_mode & 0o777 for item in (path.parent, path)] == [0o700, 0o600]


@pytest.mark.slow
def test_profile_memory_is_less_than_window_count_times_unit_count():
    network = teach(examples=[["a", "b"]], window=6, units=1024)
    tracemalloc.start()
    profile_alpha(network)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 6**6 * 1024
