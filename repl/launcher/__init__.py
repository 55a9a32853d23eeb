"""The entry point of the touretzky command: a separate package, so it runs before Hy loads."""

import gc
import signal
from collections.abc import Iterator
from contextlib import contextmanager


def launch() -> int:
    """Run the command. Until its handler is installed, SIGINT exits without a traceback."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    with suspend_garbage_collection():
        from touretzky.repl.cli.main import main
    return main()


@contextmanager
def suspend_garbage_collection() -> Iterator[None]:
    """Disable the collector in the body, then freeze all objects: imported ones are permanent."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
