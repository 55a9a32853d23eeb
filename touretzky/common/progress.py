"""Progress bars, shown on standard error only if it is a terminal, or reported as text."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from threading import Event, Thread
from typing import Any, TextIO, TypeVar

from touretzky.common.files import is_terminal

Step = TypeVar("Step")
DELAY_SECONDS = 0.5
_reporters: list[Callable[[str], object]] = []  # the last one replaces the progress bars


@contextmanager
def redirect_progress(report: Callable[[str], object]) -> Iterator[None]:
    """Call `report` with a line of text at each step of progress in the body, and show no bar."""
    _reporters.append(report)
    try:
        yield
    finally:
        _reporters.pop()


def track_progress(
    steps: Iterable[Step], description: str, unit: str, total: int | None = None
) -> Iterable[Step]:
    """Iterate over `steps`, showing a transient progress bar after `DELAY_SECONDS`.

    `total` is the step count, used only if `steps` has no length.
    """
    total = len(steps) if isinstance(steps, Sized) else total
    if _reporters and total not in (0, 1):
        return _report_steps(steps, description, unit, total)
    is_hidden = not is_terminal(_get_terminal_stream()) or total in (0, 1)
    return (
        steps
        if is_hidden
        else _create_bar(description, unit, iterable=steps, total=total, delay=DELAY_SECONDS)
    )


def track_total(
    steps: Iterable[Step], get_size: Callable[[Step], int], description: str, unit: str
) -> Iterator[Step]:
    """Iterate over `steps`, showing the running total of `get_size(step)`."""
    start_time, total, bar = time.monotonic(), 0, None
    with ExitStack() as stack:
        for step in steps:
            total += get_size(step)
            # A step of size 1 is interactive input, so the delay is not processing time.
            is_slow = get_size(step) > 1 and time.monotonic() > start_time + DELAY_SECONDS
            if _reporters:
                _reporters[-1](f"{description}: {total:,} {unit}")
            elif is_slow and bar is None and is_terminal(_get_terminal_stream()):
                bar = stack.enter_context(_create_bar(description, unit))
            if bar is not None:
                bar.update(total - bar.n)
            yield step


@contextmanager
def show_status(description: str) -> Iterator[Callable[[str], object]]:
    """Show `description` with the elapsed time, and yield a function that sets a status suffix."""
    if _reporters:
        yield lambda status: _reporters[-1](f"{description}: {status}")
        return
    if not is_terminal(_get_terminal_stream()):
        yield str
        return
    stop_event = Event()

    def refresh_until_stopped() -> None:
        while not stop_event.wait(DELAY_SECONDS):
            bar.update(0)

    with _create_bar(
        description, "", bar_format="{desc}: {elapsed}{postfix}", delay=DELAY_SECONDS, miniters=0
    ) as bar:
        (refresh_thread := Thread(target=refresh_until_stopped, daemon=True)).start()
        try:
            yield partial(bar.set_postfix_str, refresh=False)
        finally:
            stop_event.set()
            refresh_thread.join()


def _report_steps(
    steps: Iterable[Step], description: str, unit: str, total: int | None
) -> Iterator[Step]:
    report, suffix = _reporters[-1], f" of {total:,} {unit}" if total else f" {unit}"
    for index, step in enumerate(steps):
        report(f"{description}: {index:,}{suffix}")
        yield step


def _create_bar(description: str, unit: str, **options: Any) -> Any:
    from tqdm import tqdm

    # Leave room for the echo of Ctrl-C, which would otherwise wrap and prevent erasing the bar.
    width = min(76, os.get_terminal_size(_get_terminal_stream().fileno()).columns - 4)
    return tqdm(
        desc=description,
        unit=f" {unit}",
        leave=False,
        ncols=width,
        file=_get_terminal_stream(),
        **options,
    )


def _get_terminal_stream() -> TextIO:
    """Return standard error, bypassing output capture so that transcripts have no progress bar."""
    return getattr(sys.stderr, "uncaptured_stream", sys.stderr)


def suspend_progress_bar(stream: TextIO) -> AbstractContextManager[object]:
    """Return a context manager that hides any progress bar while the body writes to `stream`."""
    tqdm_module = sys.modules.get("tqdm") if stream.isatty() else None
    return tqdm_module.tqdm.external_write_mode(stream) if tqdm_module else nullcontext()
