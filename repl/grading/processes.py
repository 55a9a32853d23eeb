"""Run one job in a child process, and kill that process and its descendants afterwards."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from touretzky.common.parallel import defer_interrupts
from touretzky.repl.core.isolation import CAN_FORK
from touretzky.repl.core.streams import flush_streams
from touretzky.repl.grading import worker

POLL_INTERVAL = 0.01  # seconds


class ProcessResult(NamedTuple):
    """The `records` that a worker wrote, and a phrase for how it ended, in case some are absent."""

    records: list[Any]
    error: str


class ForkedProcess:
    """A fork that runs `worker.serve_request`, with the part of Popen's interface that is used."""

    def __init__(self, request_path: Path) -> None:
        flush_streams(sys.stdout, sys.stderr)
        self.returncode: int | None = None
        self.pid = os.fork()
        if self.pid == 0:
            worker.serve_request(request_path)

    def poll(self, options: int = getattr(os, "WNOHANG", 0)) -> int | None:
        if self.returncode is None:
            process_id, status = os.waitpid(self.pid, options)
            if process_id:
                self.returncode = os.waitstatus_to_exitcode(status)
        return self.returncode

    def wait(self) -> None:
        self.poll(0)

    def kill(self) -> None:
        if self.returncode is None:
            os.kill(self.pid, signal.SIGKILL)


Process = ForkedProcess | subprocess.Popen[bytes]


def run_job(job: worker.Job, working_directory: Path, timeout: float) -> ProcessResult:
    """Run `job` in `working_directory`, for at most `timeout` seconds."""
    with TemporaryDirectory(prefix="touretzky-", ignore_cleanup_errors=True) as directory:
        request_path, result_path = Path(directory, "request"), Path(directory, "result")
        request_path.write_text(
            json.dumps([job, str(working_directory), str(result_path), float(timeout)])
        )
        result_path.touch()
        status = run_process(request_path, timeout)
        *lines, _ = result_path.read_bytes().split(b"\n")  # The last line may be incomplete.
    if status is None:
        error = f"timed out after {timeout:g} s"
    else:
        error = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
    return ProcessResult(list(map(json.loads, lines)), error)


def run_process(request_path: Path, timeout: float) -> int | None:
    """Return the exit status of a worker for `request_path`, or None if it exceeds `timeout`."""
    process, deadline = None, time.monotonic() + timeout
    try:
        with defer_interrupts():
            process = start_process(request_path)
        while (status := process.poll()) is None and time.monotonic() < deadline:
            time.sleep(POLL_INTERVAL)
        return status
    finally:
        if process:
            kill_process_tree(process)


def start_process(request_path: Path) -> Process:
    if CAN_FORK:
        return ForkedProcess(request_path)
    # -P keeps the working directory off sys.path.
    command = [sys.executable, "-P", "-m", worker.__name__, str(request_path)]
    null = subprocess.DEVNULL
    return subprocess.Popen(command, stdin=null, stdout=null, stderr=null)


def kill_process_tree(process: Process) -> None:
    """Kill `process` and the processes that it started, and wait for it."""
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)  # The worker leads a process group.
        elif process.poll() is None:
            taskkill = Path(os.environ["SYSTEMROOT"], "System32", "taskkill.exe")
            subprocess.run([taskkill, "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()
