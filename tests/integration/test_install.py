"""An installed package works outside the checkout, and includes its compiled Hy."""

import sys

import pytest
from command_line import run_touretzky
from installation import copy_checkout, install_in_venv, run_checked, run_pip


def build_wheel(source):
    run_pip("wheel", "--no-deps", "--wheel-dir", source / "dist", source)
    return next(source.glob("dist/*.whl"))


def create_git_repository(source):
    author = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for command in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Copy"]):
        run_checked("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.install
@pytest.mark.parametrize("make_requirement", [build_wheel, create_git_repository])
def test_installed_package_runs_without_compiling(make_requirement, tmp_path):
    command = install_in_venv(make_requirement(copy_checkout(tmp_path)), tmp_path) / "touretzky"
    run_options = {"command": command, "cwd": tmp_path, "HY_MESSAGE_WHEN_COMPILING": "1"}
    assert list(tmp_path.glob("venv/lib/*/site-packages/touretzky/py.typed"))

    demo = run_touretzky(input_text="(demo '(a c d))", **run_options)
    assert demo.stdout.endswith("B E D           (rule R2)\n")
    diff = run_touretzky("diff", "--exact", **run_options)
    assert diff.returncode == 0 and "paper/3-chunk.txt: ok" in diff.stdout
    apropos = run_touretzky(input_text="(apropos)", **run_options)
    assert apropos.returncode == 0
    assert demo.stderr + diff.stderr + apropos.stderr == ""
    assert "Compiling" not in demo.stdout + apropos.stdout


@pytest.mark.install
def test_wheel_tag_names_python_version(tmp_path):
    tag = f"cp{sys.version_info.major}{sys.version_info.minor}"
    assert build_wheel(copy_checkout(tmp_path)).name.endswith(f"-{tag}-none-any.whl")
