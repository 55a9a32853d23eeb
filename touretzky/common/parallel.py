"""Run independent jobs in a process pool.

Jobs and results are passed as files.  If a worker were killed while writing a long message to a
pipe, the pool would block on the remainder.
"""

import io
import multiprocessing
import os
import pickle
import shutil
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread, current_thread, main_thread
from typing import Any, TypeVar

from touretzky.common.errors import TouretzkyError

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 4
_worker_function: list[Callable[[Any], Any]] = []  # has one element, in a worker process only


def map_parallel(
    function: Callable[[Job], Result], jobs: Iterable[Job], max_pending: int = 6
) -> Iterator[Result]:
    """Yield `function(job)` for each of `jobs` in order, prefetching up to `max_pending` jobs."""
    is_linux = sys.platform == "linux"
    worker_count = min(
        MAX_WORKERS, len(os.sched_getaffinity(0)) if is_linux else os.cpu_count() or 1
    )
    # WebAssembly has no processes, and pools are not nested.
    if worker_count == 1 or sys.platform == "emscripten" or multiprocessing.parent_process():
        yield from map(function, jobs)
        return
    # Forking avoids importing the modules again, but is safe only on Linux.
    context = multiprocessing.get_context("fork" if is_linux else "spawn")
    existing_children = set(multiprocessing.active_children())
    with ExitStack() as stack:
        temporary_directory = stack.enter_context(TemporaryDirectory(prefix="touretzky-"))
        with defer_interrupts(), _use_safe_path():  # This starts the resource tracker.
            pool = ProcessPoolExecutor(
                worker_count, context, _initialize_worker, (function, temporary_directory)
            )
            stack.enter_context(pool)
        pending: deque[Future[Path]] = deque()
        try:
            for index, job in enumerate(jobs):
                job_path = _write_pickle(job, Path(temporary_directory, str(index)))
                with defer_interrupts(), _use_safe_path():  # This may start a worker.
                    pending.append(pool.submit(_run_job, job_path))
                if len(pending) > max_pending:
                    yield _consume_pickle(pending.popleft().result())
            while pending:
                yield _consume_pickle(pending.popleft().result())
        except BrokenExecutor as error:
            raise TouretzkyError(
                "A worker process was killed, perhaps for lack of memory. The job is incomplete."
            ) from error
        finally:
            for worker in set(multiprocessing.active_children()) - existing_children:
                worker.kill()


@contextmanager
def defer_interrupts() -> Iterator[None]:
    """Delay SIGINT until the body ends. A process started in the body has SIGINT blocked."""
    received_signals: list[int] = []
    try:
        with ExitStack() as stack:
            # The mask is per thread, and a signal sent to another thread still runs the handler.
            if current_thread() is main_thread() and callable(signal.getsignal(signal.SIGINT)):
                handler = signal.signal(
                    signal.SIGINT, lambda number, _: received_signals.append(number)
                )
                stack.callback(signal.signal, signal.SIGINT, handler)
            if hasattr(signal, "pthread_sigmask"):
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
                stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
            yield
    finally:
        if received_signals:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _use_safe_path() -> Iterator[None]:
    """Keep the working directory off `sys.path` in an interpreter that the body starts."""
    previous_value = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if previous_value is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = previous_value


def _write_pickle(value: object, path: Path) -> Path:
    with path.open("wb") as stream:
        pickle.dump(value, stream)
    return path


def _consume_pickle(path: Path) -> Any:
    with path.open("rb") as stream:
        value = pickle.load(stream)
    path.unlink()
    return value


def _initialize_worker(function: Callable[[Any], Any], temporary_directory: str) -> None:
    """Store `function`, ignore SIGINT, discard stderr, and exit when the parent process exits."""
    _worker_function.append(function)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stderr = io.StringIO()
    Thread(target=_exit_with_parent, args=[temporary_directory], daemon=True).start()


def _exit_with_parent(temporary_directory: str) -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        shutil.rmtree(temporary_directory, ignore_errors=True)
        os._exit(1)


def _run_job(path: Path) -> Path:
    return _write_pickle(_worker_function[0](_consume_pickle(path)), path)
