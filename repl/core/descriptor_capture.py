"""Capture output at the file descriptors, so that the output of subprocesses is included."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache
from threading import Event, Thread
from typing import BinaryIO, TextIO

from touretzky.repl.core.output_capture import OutputCapture
from touretzky.repl.core.streams import flush_streams

STDOUT_DESCRIPTOR, STDERR_DESCRIPTOR = 1, 2
READ_SIZE = 1 << 20  # bytes: at least the pipe's capacity, so that no read splits a sentinel


@contextmanager
def capture_descriptors(echo: bool) -> Iterator[OutputCapture]:
    """Capture the body's standard output and standard error. If `echo`, display them too."""
    capture = get_pipe_capture()
    flush_streams(sys.__stdout__, sys.__stderr__)
    if echo and not capture.echo_stream:
        capture.echo_stream = open(os.dup(STDOUT_DESCRIPTOR), "wb")
    redirectors = (STDOUT_DESCRIPTOR, redirect_stdout), (STDERR_DESCRIPTOR, redirect_stderr)
    with ExitStack() as stack:
        for descriptor, redirect_stream in redirectors:
            original = stack.enter_context(redirect_descriptor(descriptor, capture.write_end))
            stack.enter_context(redirect_stream(DescriptorStream(descriptor, original)))
        try:
            yield capture
        except BaseException:
            capture.pop_text()  # Otherwise the next input would get an interrupted one's output.
            raise


class PipeCapture:
    """An `OutputCapture` whose thread drains a pipe into `buffer`, and into any `echo_stream`."""

    def __init__(self) -> None:
        read_end, self.write_end = os.pipe()
        self.buffer, self.sentinel, self.sentinel_event = bytearray(), os.urandom(16), Event()
        self.echo_stream: BinaryIO | None = None
        Thread(target=self.drain_pipe, args=[read_end], daemon=True).start()

    def drain_pipe(self, read_end: int) -> None:
        while data := os.read(read_end, READ_SIZE):
            output = data.replace(self.sentinel, b"")
            self.buffer += output
            if echo_stream := self.echo_stream:
                with suppress(OSError, ValueError):  # If this thread died, writers would block.
                    echo_stream.write(output)
                    echo_stream.flush()
            if self.sentinel in data:
                self.sentinel_event.set()

    def wait_until_drained(self) -> None:
        """Block until `buffer` has all the output written so far."""
        flush_streams(sys.__stdout__, sys.__stderr__)
        self.sentinel_event.clear()
        os.write(self.write_end, self.sentinel)
        self.sentinel_event.wait()

    def finish_line(self) -> None:
        self.wait_until_drained()
        if self.buffer and not self.buffer.endswith(b"\n"):
            os.write(self.write_end, b"\n")

    def pop_text(self) -> str:
        self.wait_until_drained()
        output = bytes(self.buffer)
        del self.buffer[: len(output)]
        return output.decode(errors="replace").replace(os.linesep, "\n")


class DescriptorStream(io.TextIOWrapper):
    """An unbuffered text stream on `descriptor`. Progress bars write to `uncaptured_stream`."""

    def __init__(self, descriptor: int, uncaptured_stream: TextIO) -> None:
        raw_stream = io.FileIO(descriptor, "w", closefd=False)
        super().__init__(raw_stream, "utf-8", "backslashreplace", write_through=True)
        self.uncaptured_stream = uncaptured_stream


@cache
def get_pipe_capture() -> PipeCapture:
    """Return the process-wide capture: a subprocess may outlive the input that started it."""
    return PipeCapture()


@contextmanager
def redirect_descriptor(descriptor: int, target: int) -> Iterator[TextIO]:
    """Redirect `descriptor` to `target`, and yield a stream on its original destination."""
    with open(os.dup(descriptor), "w", encoding="utf-8") as original:
        try:
            os.dup2(target, descriptor)
            yield original
        finally:
            os.dup2(original.fileno(), descriptor)
