"""The listener's interface to output capture, and implementations that replace sys.stdout."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stderr, redirect_stdout
from typing import Protocol, TextIO, cast

from touretzky.repl.core.streams import escape_surrogates, flush_streams


class OutputCapture(Protocol):
    """A destination for the output of one input."""

    def finish_line(self) -> None:
        """Write a newline if the output ends in a partial line."""

    def pop_text(self) -> str:
        """Return the captured text, and clear it."""


# The argument is `echo`: whether to display the output as well as capture it.
CaptureFactory = Callable[[bool], AbstractContextManager[OutputCapture]]


class ForwardingStream(io.StringIO):
    """An `OutputCapture` that forwards each write to `stream`, unbuffered, and stores nothing."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self.stream, self.has_partial_line = stream, False

    def write(self, text: str) -> int:
        print(text, end="", file=self.stream, flush=True)
        if text:
            self.has_partial_line = not text.endswith("\n")
        return len(text)

    def finish_line(self) -> None:
        flush_streams(sys.__stdout__, sys.__stderr__)
        self.write("\n" * self.has_partial_line)

    def pop_text(self) -> str:
        return ""


@contextmanager
def forward_output() -> Iterator[OutputCapture]:
    """Forward the body's standard output, tracking whether it ends in a partial line."""
    with redirect_stdout(ForwardingStream(sys.stdout)) as stream:
        yield stream


class StreamCapture(io.TextIOBase):
    """An `OutputCapture` that is a text stream. It passes each write to any `echo_text`."""

    def __init__(self, echo_text: Callable[[str], object] | None = None) -> None:
        self.echo_text = echo_text
        self.chunks: list[str] = []

    def write(self, text: str) -> int:
        if text:
            self.chunks.append(escape_surrogates(text))
            if self.echo_text:
                self.echo_text(self.chunks[-1])
        return len(text)

    def finish_line(self) -> None:
        if self.chunks and not self.chunks[-1].endswith("\n"):
            self.write("\n")

    def pop_text(self) -> str:
        text, self.chunks = "".join(self.chunks), []
        return text

    @contextmanager
    def redirect_streams(self) -> Iterator[OutputCapture]:
        """Capture what the body writes to sys.stdout and sys.stderr."""
        stream = cast(TextIO, self)
        with redirect_stdout(stream), redirect_stderr(stream):
            yield self


def capture_streams(echo: bool) -> AbstractContextManager[OutputCapture]:
    """Capture the body's output without threads or descriptors. If `echo`, display it too."""
    return StreamCapture(sys.stdout.write if echo else None).redirect_streams()
