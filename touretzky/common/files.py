"""Resolve paths, read text files, and replace files atomically."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO, TextIO

from touretzky.common.errors import TouretzkyError

BACKSLASH_HINT = (
    'In a string, \\ starts an escape. Write a file name with forward slashes: "C:/data/words.csv".'
)
# Stands for a workbook cell that is not plain text.  It is an error only where a form is expected.
CONVERTED_CELL = "⟨{kind} in {coordinate}⟩"
CONVERTED_CELL_PATTERN = re.compile(r"⟨([a-z ]+) in ([A-Z]+\d+)⟩")


def parse_path(file: object) -> Path:
    """Return `file` as a `Path`.  Raise an error unless it is a string or a `Path`."""
    if not isinstance(file, str | Path):
        raise TouretzkyError('The file name must be a string, in "double quotes".')
    check_file_name(file)
    return Path(file)


def check_file_name(path: str | Path) -> None:
    """Raise an error if `path` does not exist and has a control character, as a mistyped \\n is."""
    if re.search(r"[\x00-\x1f\x7f-\x9f]", str(path)) and not os.path.exists(path):
        name = repr(str(path))[1:-1]
        raise TouretzkyError(f'The file name "{name}" has a control character. {BACKSLASH_HINT}')


def is_terminal(stream: IO) -> bool:
    """Return whether `stream` is a terminal.  On Windows, `isatty` is also true of NUL."""
    raw_stream = getattr(getattr(stream, "buffer", None), "raw", None)
    return stream.isatty() and not (sys.platform == "win32" and isinstance(raw_stream, io.FileIO))


def get_state_directory() -> Path:
    """Return this program's XDG state directory.  Raise RuntimeError if there is no home."""
    state_home = Path(os.environ.get("XDG_STATE_HOME", ""))
    if not state_home.is_absolute():
        state_home = Path.home() / ".local" / "state"
    return state_home / "touretzky"


def read_text(path: str | Path | None) -> str:
    """Return the text at `path`, or standard input if it is None, with normalized newlines."""
    with open_text(path) as stream:
        return stream.read()


def describe_source(path: str | Path | None) -> str:
    """Return the name of `path` for use in messages."""
    return "standard input" if path is None else str(path)


def describe_converted_cell(text: str) -> str | None:
    """Return an error message if `text` contains a `CONVERTED_CELL`."""
    if not (match := CONVERTED_CELL_PATTERN.search(text)):
        return None
    advice = (
        "Type ʰ, ʷ and the like as characters"
        if "script" in match[1]
        else "Format it as text, and retype it"
    )
    return f"the spreadsheet stores cell {match[2]} as a {match[1]}. {advice}."


@contextmanager
def open_text(path: str | Path | None) -> Iterator[TextIO]:
    """Open `path`, or standard input if it is None, as a UTF-8 text stream.

    An .xlsx workbook is read as tab-separated text, with a line for each row.
    """
    check_file_name(name := describe_source(path))
    try:
        file = 0 if path is None else os.path.expanduser(path)
        if str(file).lower().endswith(".xlsx"):
            from touretzky.common.workbooks import read_workbook

            yield io.StringIO(read_workbook(str(file), name, CONVERTED_CELL))
        else:
            with open(file, encoding="utf-8-sig", closefd=path is not None) as stream:
                yield stream
    except UnicodeDecodeError as error:
        raise TouretzkyError(f"{name} is not UTF-8 text. Save it as UTF-8.") from error
    except OSError as error:
        raise TouretzkyError(f"Cannot read {name}: {error.strerror}.") from error


@contextmanager
def replace_atomically(path: str | Path) -> Iterator[BinaryIO]:
    """Yield a binary stream whose contents atomically replace `path` if the body succeeds."""
    target = Path(os.path.realpath(os.path.expanduser(path)))
    temporary_path = target.parent / f".touretzky-{os.urandom(6).hex()}"
    try:
        with temporary_path.open("xb") as stream:
            if target.exists():
                target.open("ab").close()  # A rename would ignore a read-only mode.
                temporary_path.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        temporary_path.replace(target)
    except OSError as error:
        raise TouretzkyError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        if os.path.exists(temporary_path):
            temporary_path.unlink()
