"""Differences between the platforms that the tests run on."""

import os
import signal
from functools import partial
from pathlib import Path

import pytest

IS_WINDOWS = os.name == "nt"
# A `preexec_fn`, which Windows lacks: a background job inherits an ignored SIGINT.
RESET_SIGINT = None if IS_WINDOWS else partial(signal.signal, signal.SIGINT, signal.SIG_DFL)


def require_posix(facility):
    """Return a marker that skips a test of `facility` on Windows, which lacks it."""
    return pytest.mark.skipif(IS_WINDOWS, reason=f"needs POSIX {facility}")


def use_utf_8_in_paths():
    """Make UTF-8 and LF the defaults of `Path.read_text` and `write_text` in this process.

    Unlike PYTHONUTF8, this leaves `open` and subprocesses with the defaults that a user has.
    """
    read_text, write_text = Path.read_text, Path.write_text

    def read_utf_8(path, encoding="utf-8", *arguments, **keywords):
        return read_text(path, encoding, *arguments, **keywords)

    def write_utf_8(path, data, encoding="utf-8", errors=None, newline="\n"):
        return write_text(path, data, encoding, errors, newline)

    Path.read_text, Path.write_text = read_utf_8, write_utf_8
