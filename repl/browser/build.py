"""Build the page as a self-contained directory, from the packages that page/ pins."""

import json
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import touretzky_launcher

import touretzky
from touretzky import repl, transcripts
from touretzky.common.errors import fail
from touretzky.repl.browser.archives import write_archives
from touretzky.repl.browser.examples import list_examples
from touretzky.repl.browser.output_directory import check_output_directory, replace_output_directory
from touretzky.repl.browser.tools import PYTHON_VERSION, find_program, find_python, run_step

PAGE_DIRECTORY = Path(__file__).with_name("page")
WHEEL_PLATFORM = "pyemscripten_2026_0_wasm32"  # that of Pyodide in page/package.json
# The names of files and directories that the page never reads.
UNUSED_IN_DEPENDENCIES = "bin tests f2py include _examples RECORD *.pyi *.a *.pxd".split()
UNUSED_IN_DEPENDENCIES += ["_known_*"]  # wcwidth's tables for particular terminals
UNUSED_IN_PROJECT = ("page", "terminal", "cli")


def build_page(output_directory: Path, python_command: str | None = None) -> None:
    """Build the page in `output_directory`. `python_command` compiles the bytecode."""
    check_output_directory(output_directory)
    python = find_python(python_command)
    npm, node = (find_program(name, "Install Node.js 20 or newer.") for name in ("npm", "node"))
    if not find_spec("pip"):
        fail(f"The build needs pip. Install it with: {sys.executable} -m ensurepip")
    with TemporaryDirectory(prefix="touretzky-") as temporary_name:
        page, packages, result = (Path(temporary_name, x) for x in ("page", "packages", "result"))
        shutil.copytree(PAGE_DIRECTORY, page, ignore=shutil.ignore_patterns("node_modules"))
        run_step("Installing the npm packages", [npm, "ci", "--ignore-scripts"], page)
        install_dependencies(packages)
        copy_project(packages)
        write_archives(python, packages, page)
        (page / "examples.json").write_text(json.dumps(list_examples()), "utf-8")
        run_step("Bundling", [node, "bundle.js", str(result)], page)
        replace_output_directory(result, output_directory)


def install_dependencies(packages: Path) -> None:
    """Install the pinned Python packages, for WebAssembly, in the new directory `packages`."""
    with TemporaryDirectory(prefix="touretzky-") as target:
        command = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile"]
        command += ["--require-hashes", "-r", str(PAGE_DIRECTORY / "requirements.txt")]
        command += ["--platform", WHEEL_PLATFORM, "--python-version", PYTHON_VERSION]
        command += ["--ignore-requires-python"]  # Some versions of pip test their own interpreter.
        run_step("Installing the Python packages", [*command, "--target", target], Path(target))
        ignore = shutil.ignore_patterns("__pycache__", *UNUSED_IN_DEPENDENCIES)
        shutil.copytree(target, packages, ignore=ignore)


def copy_project(packages: Path) -> None:
    """Copy this program into `packages`, in its installed layout."""
    ignore = shutil.ignore_patterns("__pycache__", ".*", *UNUSED_IN_PROJECT)
    for package in (touretzky, repl, transcripts, touretzky_launcher):
        target = packages.joinpath(*package.__name__.split("."))
        shutil.copytree(
            Path(str(package.__file__)).parent, target, ignore=ignore, dirs_exist_ok=True
        )
