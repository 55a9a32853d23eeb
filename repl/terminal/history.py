"""The input history, stored in the XDG state directory."""

import os
from contextlib import suppress
from pathlib import Path

from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from touretzky.common.files import get_state_directory
from touretzky.repl.core.streams import escape_surrogates


class PrivateHistory(FileHistory):
    """A history file that only its owner can read. Write errors are ignored."""

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            ensure_private_file(Path(os.fsdecode(self.filename)))
            super().store_string(escape_surrogates(string))


def open_history() -> History:
    """Return the persistent history, or an in-memory one if its file is not writable."""
    try:
        path = get_state_directory() / "history"
        ensure_private_file(path)
    except RuntimeError:
        print("History will not be saved: there is no home directory.\n")
    except OSError as error:
        print(f"History will not be saved in {path}: {error.strerror}.\n")
    else:
        return PrivateHistory(path)
    return InMemoryHistory()


def ensure_private_file(path: Path) -> None:
    """Create `path` and its parents if necessary, check that it is writable, and set mode 600."""
    for directory in reversed(path.parents):
        if not directory.is_dir():
            directory.mkdir(0o700, exist_ok=True)
    path.open("a+b").close()
    if path.is_file():  # It may be a symbolic link to the null device.
        path.chmod(0o600)
