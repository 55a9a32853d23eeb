"""The child process of one submission.  It writes each result as a line of JSON, at once."""

import io
import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from touretzky.common.errors import TouretzkyError
from touretzky.common.files import read_text
from touretzky.common.session import isolate_session
from touretzky.repl.core.error_messages import format_error
from touretzky.repl.core.listener import Listener
from touretzky.repl.core.output_capture import OutputCapture
from touretzky.repl.core.transcript import parse_entries
from touretzky.repl.core.transcript_detection import is_transcript
from touretzky.repl.core.user_imports import enable_working_directory_imports

MAX_MEMORY_BYTES = 2 << 30  # beyond what the worker has when it starts
MAX_FILE_BYTES = 256 << 20
MAX_OUTPUT_BYTES = 1 << 20  # for each form; the remainder is discarded
ORPHAN_TIMEOUT = 5  # seconds past its timeout after which a worker whose parent has died exits


class Job(NamedTuple):
    """The file name of a `submission`, and a transcript key's `sources` or a table key's path."""

    submission: str
    sources: list[str]
    table: str | None


def serve_request(request_path: Path) -> NoReturn:
    """Run the job that the file at `request_path` specifies, and exit."""
    status = 1
    try:
        fields, working_directory, result_path, timeout = json.loads(request_path.read_text())
        job = Job(*fields)
        limit_process(timeout)
        os.chdir(working_directory)
        enable_working_directory_imports()
        process_id = os.getpid()
        with open(result_path, "a", buffering=1) as stream, isolate_session():
            for record in check_rule_file(job) if job.table else run_session(job):
                if os.getpid() == process_id:  # not in a fork that the submission made
                    print(json.dumps(record), file=stream)
        status = 0
    finally:
        os._exit(status)


def limit_process(timeout: float) -> None:
    """Detach this process from the terminal, and limit its time, memory and file size."""
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(null, descriptor)
    sys.stdin = open(os.devnull)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")
    if sys.platform == "win32":
        return
    import resource

    os.setsid()
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(int(timeout) + ORPHAN_TIMEOUT)
    limits = {resource.RLIMIT_FSIZE: MAX_FILE_BYTES, resource.RLIMIT_CORE: 0}
    with suppress(OSError):  # Only Linux has this file, and only Linux enforces the limit.
        page_count = int(Path("/proc/self/statm").read_text().split()[0])
        limits[resource.RLIMIT_AS] = page_count * resource.getpagesize() + MAX_MEMORY_BYTES
    for name, limit in limits.items():
        with suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(name, (limit, limit))


def run_session(job: Job) -> Iterator[object]:
    """Run the submission of `job`, and yield how it ended.  Then yield each source's output."""
    listener = Listener(is_replay=True, capture_output=capture_bounded_output)
    status = {"error": "", "quit": False}
    try:
        load_submission(Path(job.submission), listener)
    except SystemExit:
        status["quit"] = True
    except BaseException as error:
        status["error"] = format_error(error, listener.environment)
    yield status
    for source in job.sources:
        yield listener.evaluate_input(source).output


def load_submission(path: Path, listener: Listener) -> None:
    """Evaluate the script at `path` up to any error, or every form of the transcript there."""
    entries = parse_entries(read_text(path))
    if is_transcript(path, entries):
        for entry in entries:
            listener.evaluate_input(entry.source)
    elif path.suffix.lower() == ".hy":
        listener.environment.variables["__file__"] = str(path)
        listener.environment.load_file(path)
    else:
        raise TouretzkyError(f"{path} is neither a .hy script nor a transcript.")


def check_rule_file(job: Job) -> Iterator[object]:
    """Yield the count of the table's forms that the submission derives, and its first failure."""
    from touretzky import check
    from touretzky.repl.cli.word_lists import load_language_file

    path = Path(job.submission)
    try:
        language = load_language_file(path) if path.suffix.lower() == ".hy" else path
        report = check(language, job.table)
    except TouretzkyError as error:
        yield {"passed": 0, "error": f"Error: {error}"}
        return
    descriptions = (
        f"Line {failure.line}: {failure.derivation.underlying} "
        + (
            f"has an error: {failure.error}"
            if failure.error
            else f"gave {failure.derivation.surface}; expected {failure.expected}."
        )
        for failure in report.failures
    )
    yield {"passed": report.derived, "error": next(descriptions, "")}


class BoundedCapture(io.BytesIO):
    """An `OutputCapture` that keeps the first `MAX_OUTPUT_BYTES` that are written to it."""

    def write(self, data: Any) -> int:
        super().write(data[: max(0, MAX_OUTPUT_BYTES - self.tell())])
        return len(data)

    def close(self) -> None:
        """Do nothing: a submission may keep a stream that it was given."""

    def finish_line(self) -> None:
        if self.tell() and not self.getvalue().endswith(b"\n"):
            self.write(b"\n")

    def pop_text(self) -> str:
        text = self.getvalue().decode(errors="replace")
        self.truncate(self.seek(0))
        return text


@contextmanager
def capture_bounded_output(echo: bool) -> Iterator[OutputCapture]:
    """Capture what the body prints on standard output and standard error.  `echo` is ignored."""
    capture = BoundedCapture()
    stream = io.TextIOWrapper(capture, "utf-8", "backslashreplace", "\n", write_through=True)
    with redirect_stdout(stream), redirect_stderr(stream):
        yield capture


if __name__ == "__main__":
    serve_request(Path(sys.argv[1]))
