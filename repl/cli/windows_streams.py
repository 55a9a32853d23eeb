"""Make standard output on Windows behave as it does elsewhere."""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING

from touretzky.common.files import is_terminal

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class PipeOutput(io.FileIO):
    """Output that raises BrokenPipeError where Windows reports a closed pipe as EINVAL."""

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return os.write(self.fileno(), data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def configure_windows_output() -> None:
    """Enable ANSI colors in a console, and give other standard output LF line endings."""
    if is_terminal(sys.stdout) or is_terminal(sys.stderr):
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    if not is_terminal(sys.stdout):
        buffer = io.BufferedWriter(PipeOutput(sys.stdout.fileno(), "w", closefd=False))
        stream = io.TextIOWrapper(buffer, "utf-8", sys.stdout.errors, newline="\n")
        sys.stdout = sys.__stdout__ = stream  # type: ignore[misc]
