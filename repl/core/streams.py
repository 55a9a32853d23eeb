"""Write to the standard streams: ANSI colors, escaping, flushing and error reports."""

import os
import sys
from typing import TextIO

from touretzky.common.files import is_terminal
from touretzky.common.progress import suspend_progress_bar

ANSI_COLOR_CODES = {"red": 31, "green": 32, "cyan": 36}


def colorize_text(text: str, color: str, stream: TextIO) -> str:
    """Return `text` in `color` if `stream` is a terminal with color enabled, else unchanged."""
    is_disabled = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    if not is_terminal(stream) or is_disabled or not text:
        return text
    return f"\x1b[{ANSI_COLOR_CODES[color]}m{text}\x1b[0m"


def escape_surrogates(text: str) -> str:
    """Return `text` with backslash escapes for lone surrogates, which UTF-8 cannot encode."""
    return text.encode(errors="backslashreplace").decode()


def flush_streams(*streams: TextIO | None) -> None:
    """Flush each of `streams` that is open."""
    for stream in streams:
        if stream and not stream.closed:
            stream.flush()


def report_error(message: str) -> int:
    """Print `message` on standard error, and return exit status 1."""
    flush_streams(sys.stdout)
    with suspend_progress_bar(sys.stderr):
        print(colorize_text(message, "red", sys.stderr), file=sys.stderr)
    return 1
