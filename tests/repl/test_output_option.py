"""The -o option of the command line."""

import os
import subprocess
from pathlib import Path

import pytest
from command_line import COMMAND, run_touretzky

from touretzky.common.output_files import write_output
from touretzky.repl.cli.main import build_parser


@pytest.fixture(autouse=True)
def use_temporary_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", ["derive a", "check a b", "diff", "induce a", "replicate"])
def test_command_has_output_option(command):
    options = build_parser().parse_args([*command.split(), "-o", "out.txt", "--force"])
    assert "out.txt" in map(str, vars(options).values()) and options.force


def test_output_is_utf_8_and_replaces_edited_file_only_with_force():
    Path("out.tsv").write_text("mine")
    arguments = "derive", "mohawk", "-o", "out.tsv"
    result = run_touretzky(*arguments, input_text="ʔa\n")
    assert "--force" in result.stderr and Path("out.tsv").read_text() == "mine"
    result = run_touretzky(*arguments, "--force", input_text="ʔa\n")
    assert (result.returncode, result.stdout) == (0, "")
    assert Path("out.tsv").read_bytes() == "ʔa\tʔa\n".encode()


def test_piped_forms_give_transcript_even_with_an_error():
    assert run_touretzky("-o", "t.txt", input_text='(print "ʔ")\n(/ 1 0)').returncode == 1
    assert Path("t.txt").read_bytes().startswith('* (print "ʔ")\nʔ\n\n* (/ 1 0)\nError'.encode())


@pytest.mark.parametrize("failure", ["(/ 1 0)", "(quit 1)", "(raise KeyboardInterrupt)"])
def test_failure_keeps_the_file_and_prints_the_partial_output(failure):
    write_output("out.txt", b"earlier")
    Path("s.hy").write_text(f"(print 1) {failure}")
    result = run_touretzky("run", "-o", "out.txt", "s.hy")
    assert result.returncode and result.stdout == "1\n" and Path("out.txt").read_text() == "earlier"


@pytest.mark.parametrize(
    "arguments",
    [["run", "-o", "s.hy", "in.hy"], ["run", "-o", "./in.hy", "in.hy"], ["-o", "s.hy"]],
    ids=["indirect", "argument", "stdin"],
)
def test_input_is_not_replaced_even_with_force(arguments):
    sources = {"in.hy": '(load "s.hy")', "s.hy": "(print 1)"}
    for name, source in sources.items():
        Path(name).write_text(source)
    with open("s.hy" if "run" not in arguments else os.devnull) as stdin:
        result = subprocess.run([COMMAND, "--force", *arguments], stdin=stdin, capture_output=True)
    assert result.returncode == 1 and b"also used by this command" in result.stderr
    assert {name: Path(name).read_text() for name in sources} == sources
