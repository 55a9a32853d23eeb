"""Expand wildcards in file arguments, which the shells of Windows leave to the program."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path

from touretzky.common.errors import fail


def expand_patterns(paths: Iterable[Path]) -> list[Path]:
    """Return `paths`, with each that has * or ? and does not exist replaced by its matches."""
    return [match for path in paths for match in expand_pattern(path)]


def expand_pattern(path: Path) -> list[Path]:
    if not set("*?") & set(str(path)) or os.path.exists(path):
        return [path]
    # Brackets are literal, as they are in the file names of Windows.
    matches = sorted(glob.glob(os.path.expanduser(path).replace("[", "[[]")))
    if not matches:
        fail(f"No file matches {path}.")
    return list(map(Path, matches))
