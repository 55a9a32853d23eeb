"""Read word lists and tables in blocks of entries."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any, TextIO
from unicodedata import normalize

import numpy as np

from touretzky.common.arrays import Array
from touretzky.common.errors import TouretzkyError, suggest_name
from touretzky.common.files import describe_source, open_text
from touretzky.common.skipped_input import SkipLog
from touretzky.workbench.word_lists.headers import ColumnSelection
from touretzky.workbench.word_lists.rows import TableScanner
from touretzky.workbench.word_lists.table_blocks import TableBlock, make_table_blocks
from touretzky.workbench.word_lists.table_reader import (
    DELIMITER_NAMES,
    RecordError,
    build_numbered_header,
    check_unrecognized_header,
    find_first_header,
    is_comment,
)

BLOCK_CHARACTER_COUNT = 350_000  # so that the engine's arrays fit in the CPU cache
# Whether each code point requires its line to be stripped or filtered.
CLEANUP_MASK = np.array([x == "#" or x.isspace() and x != "\n" for x in map(chr, range(0x3002))])
MAX_HEADER_SEARCH_LINES = 100  # lines searched for a header


class ListBlock:
    """Whole lines of a word list, from line number `first_line`.

    `text` is split lazily, which keeps the block cheap to send to a worker process.
    """

    def __init__(self, text: str, first_line: int) -> None:
        self.text, self.first_line = text, first_line
        self.size = int(np.count_nonzero(_get_code_points(text) == ord("\n")))
        self.surface: list[str] = []

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"text": self.text.encode("utf-16")}  # a faster codec than UTF-8

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, text=state["text"].decode("utf-16"))

    @cached_property
    def entries(self) -> str:
        """The entries, one per line.  The fast path applies if no line needs cleanup."""
        text = self.text.strip("\n")
        code_points = _get_code_points(text)
        newline_mask = code_points == ord("\n")
        if (
            CLEANUP_MASK.take(code_points, mode="clip").any()
            or (newline_mask[1:] & newline_mask[:-1]).any()
        ):
            return "\n".join(self.underlying)
        return normalize("NFC", text)

    @cached_property
    def stripped_lines(self) -> list[str]:
        return list(map(str.strip, normalize("NFC", self.text).replace("\t", " ").split("\n")))

    @cached_property
    def underlying(self) -> list[str]:
        return list(filter(_is_entry if "#" in self.text else None, self.stripped_lines))

    @cached_property
    def lines(self) -> list[int]:
        return [
            number
            for number, line in enumerate(self.stripped_lines, self.first_line)
            if _is_entry(line)
        ]


Block = ListBlock | TableBlock


def read_blocks(
    path: str | Path | None,
    selection: ColumnSelection,
    with_surfaces: bool | None = False,
    skip_log: SkipLog | None = None,
    with_exceptions: bool = False,
) -> Iterator[Block]:
    """Yield the entries of the file at `path`, or of standard input for None.

    `with_surfaces` is True to require surface forms, and None to read them if the file has them.
    Unused columns and rows are logged in `skip_log`, or by default printed on standard error.
    `with_exceptions` adds the rules in a column named exceptions to each form, as in ata[-Voicing].
    """
    name, selected_column = describe_source(path), selection.columns["underlying"]
    log = skip_log or SkipLog()
    with open_text(path) as stream:
        _check_not_output(path, name)
        if stream.isatty() and not with_surfaces and not selected_column:
            yield from _make_list_blocks(stream)  # Interactive input: one block per line.
            return
        first_lines = _read_first_lines(stream)
        texts = chain(["".join(first_lines)], iter(partial(_read_text_block, stream), ""))
        try:
            if header := find_first_header(first_lines, selection) or build_numbered_header(
                first_lines, selection
            ):
                include_surfaces = header.has_surfaces if with_surfaces is None else with_surfaces
                scanner = TableScanner(header, include_surfaces, log, with_exceptions)
                yield from make_table_blocks(texts, scanner)
                if skip_log is None:
                    log.print_note(name)
                return
            if not selected_column:
                check_unrecognized_header(first_lines, selection)
        except RecordError as error:
            raise TouretzkyError("{}, line {}: {}".format(name, *error.args)) from None
        if selected_column:
            suggestion = suggest_name(
                str(selected_column), re.split(r"\s*[\t,;\n]\s*", "".join(first_lines[:3]))
            )
            raise TouretzkyError(f"{name} has no column named {selected_column}.{suggestion}")
        _check_header_not_required(first_lines, name, bool(with_surfaces))
        yield from _make_list_blocks(texts)


def _check_not_output(path: str | Path | None, name: str) -> None:
    """Raise if standard output or error is redirected to the regular file at `path`."""
    status = os.stat(0 if path is None else os.path.expanduser(path))
    for descriptor in (1, 2):
        with suppress(OSError):  # The descriptor may be closed.
            if stat.S_ISREG(status.st_mode) and os.path.samestat(status, os.fstat(descriptor)):
                raise TouretzkyError(f"{name} is also the output file. Write to another file.")


def _read_first_lines(stream: TextIO) -> list[str]:
    """Read lines from `stream` until `MAX_HEADER_SEARCH_LINES` of them are entries."""
    lines, entry_count = [], 0
    while entry_count < MAX_HEADER_SEARCH_LINES and (line := stream.readline()):
        lines.append(line)
        entry_count += _is_entry(line.strip())
    return lines


def _read_text_block(stream: TextIO) -> str:
    return stream.read(BLOCK_CHARACTER_COUNT) + stream.readline()


def _get_code_points(text: str) -> Array:
    return np.array([text]).view(np.int32)


def _is_entry(text: str) -> bool:
    """Return whether the stripped `text` is neither blank nor a comment."""
    return bool(text) and not is_comment(text)


def _make_list_blocks(texts: Iterable[str]) -> Iterator[ListBlock]:
    """Yield a block for each of `texts` that has an entry.  Each text consists of whole lines."""
    first_line = 1
    for text in texts:
        block = ListBlock(text, first_line)
        if any(_is_entry(line[0].strip()) for line in re.finditer(".+", text)):
            yield block
        first_line += block.size


def _check_header_not_required(first_lines: list[str], name: str, with_surfaces: bool) -> None:
    """Raise if the headerless file `name` has several columns, or `with_surfaces` is true."""
    entries = list(filter(_is_entry, map(str.strip, first_lines)))
    advice = "Add a header that names the columns underlying and surface, or choose a --column."
    for delimiter, delimiter_name in DELIMITER_NAMES.items():
        if 2 * sum(delimiter in entry for entry in entries) > len(entries):
            raise TouretzkyError(
                f"{name} has {delimiter_name} between columns, but no header. {advice}"
            )
    for line, text in enumerate(map(str.strip, first_lines), 1):
        if "\t" in text and _is_entry(text):
            raise TouretzkyError(f"{name}, line {line}: a tab separates two columns. {advice}")
    if with_surfaces:
        raise TouretzkyError(f"{name} has no column of surface forms to check. {advice}")
