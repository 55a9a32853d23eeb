"""Find and run the programs that the build needs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from touretzky.common.errors import fail

PYTHON_VERSION = "3.14"  # that of Pyodide in page/package.json


def find_program(name: str, advice: str) -> str:
    """Return the absolute path of the program `name`, or raise an error that ends in `advice`."""
    path = shutil.which(name) or fail(f"The build needs {name}, which was not found. {advice}")
    return os.path.abspath(path)


def find_python(command: str | None) -> str:
    """Return the path of `command`, or of another interpreter, whose bytecode Pyodide can load."""
    if not command and sys.version.startswith(f"{PYTHON_VERSION}."):
        return sys.executable
    advice = f"Install Python {PYTHON_VERSION}, or give its path with --python."
    path = find_program(command or f"python{PYTHON_VERSION}", advice)
    version = subprocess.run([path, "--version"], capture_output=True, text=True).stdout
    if not version.startswith(f"Python {PYTHON_VERSION}."):
        fail(f"{path} is not Python {PYTHON_VERSION}, which the build needs. {advice}")
    return path


def run_step(description: str, command: list[str], directory: Path, input_text: str = "") -> None:
    """Print `description` and run `command` in `directory`. Its output is shown if it fails."""
    print(f"{description}...", flush=True)
    result = subprocess.run(command, cwd=directory, input=input_text.encode(), capture_output=True)
    if result.returncode:
        output = (result.stdout + result.stderr).decode(errors="replace").strip()
        fail(f"{description} failed with status {result.returncode}:\n{output}")
