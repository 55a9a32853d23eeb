"""Behaviour that Windows needs, tested on every platform."""

import errno
import io
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from command_line import COMMAND, run_session, run_touretzky

from touretzky.common import files
from touretzky.repl.cli.windows_streams import PipeOutput
from touretzky.repl.terminal import loops


def test_repl_reads_plain_input_when_output_is_piped(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("(+ 1\n2)\n"))
    windows = SimpleNamespace(platform="win32", stdin=sys.stdin, stdout=sys.stdout)
    monkeypatch.setattr(loops, "sys", windows)
    assert loops.run_interactive_loop() == 0
    assert capsys.readouterr().out.endswith("*   3\n\n* ")


def test_null_device_is_not_a_terminal(monkeypatch):
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    with open(os.devnull) as stream:
        stream.isatty = lambda: True
        assert not files.is_terminal(stream)


@pytest.mark.parametrize(
    "source",
    [
        r'(check mohawk "C:\Users\x.csv")',
        r'(check mohawk "data\words.csv")',
        r'(check mohawk "tables\nouns.csv")',
        r'(check mohawk "tables\2024.csv")',
        r'(derive "rules\new.txt" "ta")',
        r'(load "lessons\two.hy")',
        r'(dribble "lessons\new.txt")',
        r'(show-curve {0 1} :file "out\new.svg")',
    ],
)
def test_backslash_in_file_name_suggests_forward_slashes(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [line] = run_session(source).splitlines()
    assert "forward slashes" in line and os.listdir() == []


def test_invalid_argument_on_write_is_a_broken_pipe(monkeypatch):
    def fail_write(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    with PipeOutput(os.devnull, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(os, "write", fail_write)
        with pytest.raises(BrokenPipeError):
            stream.write(b"a")


def test_closed_pipe_exits_quietly():
    read_end, write_end = os.pipe()
    os.close(read_end)
    with open(write_end, "wb") as stdout:
        result = subprocess.run(
            [COMMAND, "derive", "mohawk"], input=b"ta\n", stdout=stdout, stderr=subprocess.PIPE
        )
    assert (result.returncode, result.stderr) == (141, b"")


def test_diff_expands_patterns(tmp_path):
    for name in ("a[1].txt", "a[1]b.txt", "a1.txt"):
        (tmp_path / name).write_text("* (+ 1 2)\n3\n")
    result = run_touretzky("diff", "--exact", "a[1]*.txt", cwd=tmp_path)
    assert result.stdout == "a[1].txt: ok\na[1]b.txt: ok\n"
    assert (
        run_touretzky("diff", "*.text", cwd=tmp_path).stderr == "Error: No file matches *.text.\n"
    )
