"""Write output files without replacing a user's data.

Each write records the SHA-256 digest of its contents, as an empty file in a private state
directory.  A file whose digest is recorded is unchanged output, even after it has been moved.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from touretzky.common.errors import fail
from touretzky.common.files import check_file_name, get_state_directory, replace_atomically

MAX_DIGEST_COUNT = 10_000
OVERWRITE_OPTION = ":overwrite True"
FORCE_OPTION = "--force"


def write_output(
    path: str | Path,
    contents: bytes,
    overwrite: bool = False,
    overwrite_option: str = OVERWRITE_OPTION,
) -> None:
    """Write `contents` to `path` atomically, if `check_output` allows it."""
    digest = hashlib.sha256(contents).hexdigest()
    check_output(path, overwrite, overwrite_option, digest)
    record_digest(digest)  # First, so that an interrupt cannot leave unrecorded output.
    with replace_atomically(path) as stream:
        stream.write(contents)


def check_output(
    path: str | Path,
    overwrite: bool = False,
    overwrite_option: str = OVERWRITE_OPTION,
    new_digest: str = "",
) -> None:
    """Raise an error if `path` is not writable, or if replacing it could lose data.

    An existing file may be replaced if `overwrite` is True, if it is empty, or if its digest is
    recorded or equals `new_digest`.  `overwrite_option` is the user's syntax for `overwrite`.
    """
    check_file_name(path)
    target = Path(os.path.realpath(os.path.expanduser(path)))
    try:
        if not target.parent.is_dir():
            fail(f"Cannot write {path}: there is no directory {target.parent}.")
        exists = target.exists()
        if exists and not target.is_file():
            fail(f"{path} is not a regular file, so it is not replaced. Choose a new name.")
        if not os.access(target.parent, os.W_OK) or (exists and not os.access(target, os.W_OK)):
            fail(f"Cannot write {path}: Permission denied.")
        if overwrite is True or not exists or not target.stat().st_size:
            return
        with target.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}.")
    if digest != new_digest and not is_digest_recorded(digest):
        fail(
            f"{path} has been edited, or touretzky has no record of writing it, ",
            f"so it is not replaced. Choose a new name, or add {overwrite_option} to replace it.",
        )


def get_digest_directory() -> Path:
    """Return the directory of recorded digests.  Raise RuntimeError if there is no home."""
    return get_state_directory() / "output-digests"


def is_digest_recorded(digest: str) -> bool:
    """Return whether `digest` is recorded; False if the record is unreadable."""
    try:
        return (get_digest_directory() / digest).is_file()
    except (OSError, RuntimeError):
        return False


def record_digest(digest: str) -> None:
    """Record `digest`, and evict the oldest digests past `MAX_DIGEST_COUNT`."""
    # A missing digest can only cause a refusal later, so a failure here must not fail the write.
    with suppress(OSError, RuntimeError):
        directory = get_digest_directory()
        directory.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        directory.mkdir(mode=0o700, exist_ok=True)
        (directory / digest).touch(mode=0o600)
        names = os.listdir(directory)
        if len(names) > MAX_DIGEST_COUNT:
            names.sort(key=lambda name: (name == digest, (directory / name).stat().st_mtime_ns))
            # Evict a tenth at once, so that most writes need not sort.
            for name in names[: -(MAX_DIGEST_COUNT * 9 // 10)]:
                (directory / name).unlink(missing_ok=True)
