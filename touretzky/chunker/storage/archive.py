"""Read arrays from an untrusted .npz file in bounded time and memory."""

import io
import os
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import numpy as np

from touretzky.common.arrays import Array
from touretzky.common.errors import TouretzkyError, fail

MEGABYTE = 2**20
MAX_FILE_BYTES = 256 * MEGABYTE
MAX_MEMBER_COUNT = 64
MEMBER_SIGNATURE = b"PK\x01\x02"  # starts each entry of a zip file's central directory


def read_archive(path: str | Path, max_bytes: Mapping[str, int]) -> dict[str, Array]:
    """Return the arrays at `path` that are keys of `max_bytes`, whose values are size limits."""
    try:
        with open(os.path.expanduser(path), "rb") as stream:
            contents = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        fail(f"Cannot read {path}: {error.strerror}.")
    return parse_archive(contents, max_bytes, str(path))


def parse_archive(contents: bytes, max_bytes: Mapping[str, int], source: str) -> dict[str, Array]:
    """Return the arrays in `contents`, as `read_archive` does.  Errors name `source`."""
    if len(contents) > MAX_FILE_BYTES:
        fail(f"{source} is over {MAX_FILE_BYTES // MEGABYTE} MB, the limit for a saved network.")
    # ZipFile parses every entry as it opens, so their number is bounded first.
    if contents.count(MEMBER_SIGNATURE) > MAX_MEMBER_COUNT:
        fail(f"{source} is not a saved network: it has over {MAX_MEMBER_COUNT} members.")
    try:
        with ZipFile(io.BytesIO(contents)) as archive:
            entries = {entry.filename.removesuffix(".npy"): entry for entry in archive.infolist()}
            members = {name: entries[name] for name in max_bytes if name in entries}
            for name, member in members.items():
                if member.file_size > max_bytes[name]:
                    fail(
                        f"{source} is too large: its field {name} has {member.file_size:,} bytes, ",
                        f"and the limit is {max_bytes[name]:,}.",
                    )
            return {name: read_member(archive, member) for name, member in members.items()}
    except TouretzkyError:
        raise
    except Exception as error:  # zipfile, zlib and numpy each raise several types
        raise TouretzkyError(f"{source} is damaged, or is not a saved network.") from error


def read_member(archive: ZipFile, member: ZipInfo) -> Array:
    """Return the array in `member`, decompressing no more than its declared size."""
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("zipfile cannot bound the output of this compression method.")
    with archive.open(member) as stream:
        contents = stream.read(member.file_size)
    return np.lib.format.read_array(io.BytesIO(contents), allow_pickle=False)
