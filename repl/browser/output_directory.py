"""Replace the built page in a directory, without deleting anything else.

A manifest has the SHA-256 digest of each built file. Only files that match it are removed.
"""

import hashlib
import json
import shutil
from contextlib import suppress
from pathlib import Path

from touretzky.common.errors import fail
from touretzky.common.files import replace_atomically

MANIFEST_NAME = "touretzky-manifest.json"


def check_output_directory(directory: Path) -> list[Path]:
    """Return the built files in `directory`. Raise an error if it has any other file."""
    if not directory.exists():
        return []
    if not directory.is_dir():
        fail(f"{directory} is not a directory. Choose a new name.")
    digests, paths = read_manifest(directory), list_files(directory)
    for path in paths:
        name = path.relative_to(directory).as_posix()
        is_built = name in digests and not path.is_symlink() and hash_file(path) == digests[name]
        if not is_built and not (digests and name == MANIFEST_NAME):
            fail(
                f"{path} is not unchanged output of this command, so {directory} is not replaced. ",
                "Choose a new or empty directory.",
            )
    return [path for path in paths if path != directory / MANIFEST_NAME]


def replace_output_directory(source: Path, directory: Path) -> None:
    """Make `directory` a copy of `source`, with a manifest, if `check_output_directory` allows."""
    for path in check_output_directory(directory):
        path.unlink()
        for parent in path.relative_to(directory).parents[:-1]:
            with suppress(OSError):  # It still has files.
                (directory / parent).rmdir()
    digests = {path.relative_to(source).as_posix(): hash_file(path) for path in list_files(source)}
    directory.mkdir(parents=True, exist_ok=True)
    with replace_atomically(directory / MANIFEST_NAME) as stream:
        stream.write(json.dumps({"sha256": digests}, indent=1).encode())
    for name in digests:
        (directory / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(source / name, directory / name)


def read_manifest(directory: Path) -> dict[str, str]:
    """Return the digest of each built file by its relative path; empty without a valid manifest."""
    try:
        return dict(json.loads((directory / MANIFEST_NAME).read_bytes())["sha256"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def list_files(directory: Path) -> list[Path]:
    """Return the files and symbolic links under `directory`."""
    return sorted(path for path in directory.rglob("*") if path.is_symlink() or not path.is_dir())


def hash_file(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
