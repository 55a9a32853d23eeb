"""Group the rows of a table into blocks."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from io import StringIO
from itertools import chain, islice, product
from unicodedata import normalize

from touretzky.workbench.word_lists.rows import VARIANT_SEPARATOR, Row, RowReader, TableScanner

BLOCK_ROW_COUNT = 12_000
FORMULA_ESCAPE = re.compile("(?m)^'(?=[-=+@])")  # written so that a spreadsheet reads text


class TableBlock:
    """Table rows, at the line numbers `lines`.  `surface` is empty unless it was requested.

    The cells are stored as text, one per line, which is cheap to send to a worker process.
    """

    def __init__(
        self, lines: Sequence[int], underlying: Sequence[str], surface: Sequence[str]
    ) -> None:
        self.lines, self.size = lines, len(lines)
        self.entries = _normalize_cells(underlying)
        self.surface_text = _normalize_cells(surface) if surface else None

    @cached_property
    def underlying(self) -> list[str]:
        return self.entries.split("\n")

    @cached_property
    def surface(self) -> list[str]:
        return [] if self.surface_text is None else self.surface_text.split("\n")


def make_table_blocks(texts: Iterator[str], scanner: TableScanner) -> Iterator[TableBlock]:
    """Yield the rows that `scanner` reads in `texts`, each of which consists of whole lines."""
    first_line = 1
    for text in texts:
        line_count = text.count("\n")
        lines = range(first_line, first_line + line_count)
        if first_line > 1 and (block := _split_plain_rows(text, lines, scanner.reader)):
            yield block
        else:
            # A quoted cell can continue in the next text.
            remaining_texts = chain([text], texts if '"' in text else [])
            rows = scanner.read_rows(
                chain.from_iterable(map(StringIO, remaining_texts)), first_line
            )
            yield from _group_rows(rows, scanner.with_surfaces)
        first_line += line_count


def _split_plain_rows(text: str, lines: range, reader: RowReader) -> TableBlock | None:
    """Return the rows of `text` if each line is a full row, with nothing to skip or expand."""
    header, column_count = reader.header, reader.column_count
    if (
        header.frames
        or reader.exception_indexes
        or reader.unnamed_columns
        or '"' in text
        or "#" in text
        or _has_variants(text)
        or _has_long_line(text)
        or header.selection.has_header_hint(text)
    ):
        return None
    # The last cell of each line keeps its newline, which shows that the columns are aligned.
    *cells, remainder = text.replace("\n", f"\n{header.delimiter}").split(header.delimiter)
    last_cells = "".join(cells[column_count - 1 :: column_count]).split("\n")[:-1]
    if remainder or len(cells) != column_count * len(lines) or len(last_cells) != len(lines):
        return None
    cells[column_count - 1 :: column_count] = last_cells
    surface = [] if reader.surface_index is None else cells[reader.surface_index :: column_count]
    block = TableBlock(lines, cells[reader.underlying_index :: column_count], surface)
    return None if "\n\n" in f"\n{block.entries}\n" else block  # A blank line is no row.


def _group_rows(rows: Iterator[Row], with_surfaces: bool) -> Iterator[TableBlock]:
    """Group `rows` into blocks, which include surface forms if `with_surfaces` is true."""
    while block_rows := list(islice(rows, BLOCK_ROW_COUNT)):
        lines, underlying, surface = zip(*block_rows, strict=True)
        if _has_variants("\n".join(underlying + surface * with_surfaces)):
            lines, underlying, surface = zip(
                *chain(*map(_expand_variants, block_rows)), strict=True
            )
        yield TableBlock(lines, underlying, surface * with_surfaces)


def _has_long_line(text: str) -> bool:
    """Return whether a line of `text` could have a cell that is over the CSV reader's limit."""
    size = csv.field_size_limit() // 2
    return any(text.find("\n", start, start + size) < 0 for start in range(0, len(text), size))


def _has_variants(text: str) -> bool:
    # The regex alone is slow.
    return ("/" in text or "]" in text) and bool(VARIANT_SEPARATOR.search(text))


def _expand_variants(row: Row) -> Iterable[Row]:
    """Yield a row for each variant in `row`: pairwise if the counts are equal, else all pairs."""
    line, underlying, surface = row[0], *map(VARIANT_SEPARATOR.split, row[1:])
    combine_variants = zip if len(underlying) == len(surface) else product
    return ((line, *forms) for forms in combine_variants(underlying, surface))


def _normalize_cells(cells: Sequence[str]) -> str:
    """Return `cells` as lines in NFC, with whitespace collapsed and formula escapes removed."""
    joined_cells = "".join(cells)
    if joined_cells.split(maxsplit=1) != [joined_cells]:
        cells = [" ".join(cell.split()) for cell in cells]
    text = "\n".join(cells)
    return normalize("NFC", FORMULA_ESCAPE.sub("", text) if "'" in text else text)
