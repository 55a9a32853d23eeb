"""Run every example in the README and docs/, and compare it with its documented output."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from command_line import COMMAND, ROOT

from touretzky.repl.core.replay import diff_file

CODE_BLOCK_PATTERN = re.compile(r"^```(\w*)(?: file=(\S+))?\n((?:.*\n)*?)```", re.MULTILINE)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SKIPPED_BLOCK_TYPES = {"sh", "powershell", "text"}  # set-up and benchmark commands; diagrams


def run_command(command, **options):
    path_override = {"PATH": f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | path_override, **options
    )


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_match_documented_output(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session_blocks = []
    for block_type, file_name, text in CODE_BLOCK_PATTERN.findall(page.read_text("utf-8")):
        if file_name:
            Path(file_name).write_text(text, "utf-8")
        elif block_type == "console":
            for command, expected_output in re.findall(
                r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE
            ):
                assert run_command(command, shell=True).stdout == expected_output
        elif block_type in ("hy", "python"):
            result = run_command([sys.executable, *["-m", "hy"] * (block_type == "hy"), "-c", text])
            assert result.returncode == 0, result.stderr
            assert set(re.findall(r"  # (.*)", text)) <= set(result.stdout.splitlines())
        elif block_type not in SKIPPED_BLOCK_TYPES:
            session_blocks.append(text)
    if session_blocks:
        Path("session.txt").write_text("\n".join(session_blocks), "utf-8")
        assert diff_file(Path("session.txt"), exact=True, accept=False)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
