"""Deliver SIGINT as KeyboardInterrupt, even where a library would wrap or discard it."""

import _thread
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer
from typing import NoReturn

_received_signals: list[int] = []


@contextmanager
def handle_interrupts() -> Iterator[None]:
    """Raise KeyboardInterrupt in the body on SIGINT, unless the process ignores SIGINT."""
    previous_handler = signal.getsignal(signal.SIGINT)
    sys.unraisablehook = _retry_interrupt
    try:
        if previous_handler != signal.SIG_IGN:
            signal.signal(signal.SIGINT, _raise_interrupt)
        with unwrap_interrupts():
            yield
    finally:
        signal.signal(signal.SIGINT, previous_handler)


@contextmanager
def unwrap_interrupts() -> Iterator[None]:
    """Convert an exception raised after SIGINT to KeyboardInterrupt: imports and macros wrap it."""
    signal_count = len(_received_signals)
    try:
        yield
    except Exception as error:
        if len(_received_signals) > signal_count:
            raise KeyboardInterrupt from error
        raise


def _raise_interrupt(signal_number: int, _frame: object) -> NoReturn:
    _received_signals.append(signal_number)
    raise KeyboardInterrupt


def _retry_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
    """Reschedule `unraisable` if it is a KeyboardInterrupt, which a callback cannot propagate."""
    if unraisable.exc_type is KeyboardInterrupt:
        Timer(0.01, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(unraisable)
