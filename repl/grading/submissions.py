"""Find the submissions in a directory, and copy each to a working directory."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from touretzky.common.errors import fail
from touretzky.common.files import read_text
from touretzky.repl.core.replay import METADATA_PREFIXES

MAX_SUBMISSION_BYTES = 10_000_000
METADATA_NAMES = {".DS_Store", ".git", "Thumbs.db", "desktop.ini", "__MACOSX", "__pycache__"}


def list_submissions(directory: Path, excluded_paths: Sequence[Path]) -> list[Path]:
    """Return the submissions under `directory`.  Name metadata and `excluded_paths` on stderr."""
    excluded = {os.path.realpath(path) for path in excluded_paths}
    paths = []
    try:
        entries = list(generate_entries(directory))
    except OSError as error:
        fail(f"Cannot read {directory}: {error.strerror}.")
    for path in entries:
        if is_metadata(path) or not path.is_symlink() and os.path.realpath(path) in excluded:
            print(make_printable(f"{path}: not a submission, so ignored"), file=sys.stderr)
        else:
            paths.append(path)
    if not paths:
        fail(f"{directory} has no submissions.")
    return paths


def generate_entries(directory: Path) -> Iterator[Path]:
    """Yield each file under `directory`, and each subdirectory that is empty or not searched."""
    for path in sorted(directory.iterdir()):
        try:
            is_searched = path.is_dir() and not path.is_symlink() and not is_metadata(path)
            yield from is_searched and list(generate_entries(path)) or [path]
        except OSError:
            yield path


def is_metadata(path: Path) -> bool:
    return path.name in METADATA_NAMES or path.name.startswith(METADATA_PREFIXES)


def check_submission(path: Path) -> None:
    """Raise an error unless `path` is a regular file of at most `MAX_SUBMISSION_BYTES`."""
    if os.path.isdir(path):
        fail("This directory is empty, unreadable or a link.")
    if not os.path.isfile(path):
        fail("This is not a regular file.")
    if path.stat().st_size > MAX_SUBMISSION_BYTES:
        fail(f"This file is over the limit of {MAX_SUBMISSION_BYTES:,} bytes.")


def copy_submission(path: Path, key_path: Path, key_text: str, working_directory: Path) -> None:
    """Copy the submission at `path`, and the files that it or `key_text` names.

    The key itself is never copied, nor is code that is beside it, which may be the solution.
    """
    text = read_text(path)
    try:
        sources = [
            *list_named_files(path.parent, text),
            *(x for x in list_named_files(key_path.parent, text + key_text) if x.suffix != ".hy"),
        ]
        for source in [*(x for x in sources if not x.samefile(key_path)), path]:
            shutil.copyfile(source, working_directory / source.name)
    except OSError as error:
        fail(f"Cannot copy {error.filename}: {error.strerror}.")


def list_named_files(directory: Path, text: str) -> list[Path]:
    """Return the regular files in `directory` whose names are in `text`, in double quotes."""
    return [path for path in directory.iterdir() if f'"{path.name}"' in text and path.is_file()]


def make_printable(text: str) -> str:
    """Return `text` with each control character as an escape sequence."""
    return "".join(x if x.isprintable() else ascii(x)[1:-1] for x in text)
