"""Install a copy of the checkout into a new virtual environment."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def run_checked(*command, cwd=None):
    subprocess.run(command, cwd=cwd, check=True)


def run_pip(*arguments, python=sys.executable):
    """Run pip with `arguments` for the interpreter `python`, which need not have pip installed."""
    run_checked(sys.executable, "-m", "pip", "-q", "--python", python, *arguments)


def copy_checkout(directory):
    """Copy the checkout into `directory`, without caches or build artifacts."""
    ignore_artifacts = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")
    return shutil.copytree(ROOT, directory / "source", ignore=ignore_artifacts)


def install_in_venv(requirement, directory):
    """Install `requirement` in a new venv under `directory`, and return its bin directory."""
    run_checked(sys.executable, "-m", "venv", "--without-pip", directory / "venv")
    run_pip("install", requirement, python=directory / "venv/bin/python")
    return directory / "venv/bin"
