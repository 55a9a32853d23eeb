"""Evaluate the forms of one session in a child process, so that no session affects another.

The parent only compares and writes files: it never runs a transcript's code.
"""

import os
import re
import signal
import sys
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from functools import partial
from importlib import import_module
from json import dumps, loads
from tempfile import TemporaryFile
from threading import Thread
from typing import IO, NoReturn

from touretzky_launcher import suspend_garbage_collection

import touretzky
from touretzky.common.errors import TouretzkyError
from touretzky.common.session import isolate_session
from touretzky.repl.core.descriptor_capture import capture_descriptors
from touretzky.repl.core.interrupts import handle_interrupts
from touretzky.repl.core.listener import Listener
from touretzky.repl.core.output_capture import CaptureFactory, capture_streams
from touretzky.repl.core.streams import flush_streams
from touretzky.repl.core.user_imports import enable_working_directory_imports

SessionRunner = Callable[[list[str]], list[str]]  # from the source of each form to its output

CAN_FORK = sys.platform == "linux"  # On macOS, system libraries are not safe after a fork.
CAN_START_PROCESSES = sys.platform not in ("emscripten", "wasi")
INTERRUPTED_STATUS = 130
CLEANUP_TIMEOUT = 1  # seconds for which a child may outlive its parent's request
PRELOADED_MODULES = ("hy.core.hy_repr", "hy.pyops")


def run_in_process(
    sources: list[str], capture_output: CaptureFactory = capture_descriptors
) -> list[str]:
    """Return the output of each of `sources`, evaluated in a new session in this process."""
    with isolate_session(), chdir(os.curdir):
        listener = Listener(is_replay=True, capture_output=capture_output)
        return [listener.evaluate_input(source).output if source else "" for source in sources]


def run_isolated_session(sources: list[str]) -> list[str]:
    """Return the output of each of `sources`, evaluated in a child process where supported."""
    if not CAN_START_PROCESSES:
        enable_working_directory_imports()
        return run_in_process(sources, capture_streams)
    preload_modules("\n".join(sources))
    flush_streams(sys.stdout, sys.stderr)
    with TemporaryFile(buffering=0) as result_file:
        status = (fork_session if CAN_FORK else spawn_session)(sources, result_file)
        result_file.seek(0)
        result = result_file.read()
    if status in (INTERRUPTED_STATUS, -signal.SIGINT):
        raise KeyboardInterrupt
    if status or not result:
        cause = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        raise TouretzkyError(f"The replay process {cause} before the replay was complete.")
    return loads(result)


def preload_modules(text: str) -> None:
    """Load what the public names in `text` need, so that all later forks share it."""
    if CAN_FORK:
        names = set(re.findall(r"\w+", text.replace("-", "_"))).intersection(touretzky.__all__)
        with suspend_garbage_collection(), isolate_session():
            for name in PRELOADED_MODULES:
                import_module(name)
            for name in sorted(names):
                getattr(touretzky, name)
            if names & {"demo", "chunk", "rewrite"}:
                import_module("touretzky.chunker.api.demo")
                touretzky.current_network()
            if "derive" in names:
                repr(touretzky.derive(touretzky.mohawk, "ata"))  # reads the feature table


def fork_session(sources: list[str], result_file: IO[bytes]) -> int:
    """Run `serve_session` in a fork of this process, and return its exit status."""
    read_end, write_end = os.pipe()
    process_id = os.fork()
    if process_id == 0:
        os.close(write_end)
        serve_session(sources, read_end, result_file.fileno())
    os.close(read_end)
    wait_for_child = partial(os.waitpid, process_id, 0)
    try:
        return os.waitstatus_to_exitcode(wait_for_child()[1])
    finally:
        os.close(write_end)
        with suppress(ChildProcessError):
            wait_for_child()


def spawn_session(sources: list[str], result_file: IO[bytes]) -> int:
    """Run `serve_session` in a new interpreter, and return its exit status."""
    from subprocess import PIPE, Popen

    from touretzky.common.parallel import defer_interrupts

    with defer_interrupts():
        # -P keeps the working directory off sys.path.
        child = Popen([sys.executable, "-P", "-m", __name__], stdin=PIPE, stdout=result_file)
    with child:
        assert child.stdin
        with suppress(BrokenPipeError):
            child.stdin.write(f"{dumps(sources)}\n".encode())
            child.stdin.flush()
        return child.wait()


def serve_session(sources: list[str], parent_pipe: int, result_descriptor: int) -> NoReturn:
    """In the child, write the outputs of `sources` to `result_descriptor` as JSON, and exit."""
    status = 1
    try:
        with handle_interrupts(), open(result_descriptor, "wb", closefd=False) as result_stream:
            if hasattr(signal, "pthread_sigmask"):
                signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
            Thread(target=exit_with_parent, args=[parent_pipe], daemon=True).start()
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            enable_working_directory_imports()
            result_stream.write(dumps(run_in_process(sources)).encode())
        status = 0
    except KeyboardInterrupt:
        status = INTERRUPTED_STATUS
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        # Unlike os._exit, this flushes the files that the transcript left open.
        raise SystemExit(status)


def exit_with_parent(parent_pipe: int) -> None:
    """Exit once the parent has closed `parent_pipe`, or has terminated."""
    os.read(parent_pipe, 1)
    time.sleep(CLEANUP_TIMEOUT)
    os._exit(1)


if __name__ == "__main__":
    parent_pipe, result_descriptor = os.dup(0), os.dup(1)
    os.dup2(2, 1)
    if request := sys.stdin.readline():
        serve_session(loads(request), parent_pipe, result_descriptor)
