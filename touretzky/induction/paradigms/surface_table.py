"""Read a paradigm of surface forms: a header of column names, and a row for each stem."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from touretzky.common.errors import check_iterable, fail
from touretzky.common.files import describe_source, read_text
from touretzky.common.skipped_input import SkipLog
from touretzky.workbench.word_lists.headers import ColumnSelection
from touretzky.workbench.word_lists.rows import EMPTY_CELL_MARKERS
from touretzky.workbench.word_lists.table_reader import (
    DELIMITER_NAMES,
    RecordError,
    is_comment,
    read_records,
)

LABEL_COLUMN = re.compile(r"(?i)(gloss|glosse|meaning|translation|english|note|id|no\.?)s?")
MAX_FORMS, MAX_COLUMNS = 2000, 40
Records = Iterator[tuple[int, list[str]]]  # a line number and the cells


class SurfaceTable(NamedTuple):
    """The `rows` of forms under `columns`, with "" for a gap, and each row's `labels` by column."""

    columns: list[str]
    rows: list[list[str]]
    labels: dict[str, list[str]]


def read_surface_table(source: str | Path | Iterable[Sequence[str]] | None) -> SurfaceTable:
    """Read the file `source`, standard input if it is None, or a list of rows."""
    if source is None or isinstance(source, str | Path):
        name, records = describe_source(source), read_file_records(source)
    else:
        name, records = "the table", read_list_records(source)
    skip_log = SkipLog()
    try:
        table = build_table(records, skip_log)
    except RecordError as error:
        fail(f"In {name}, line {error.args[0]}: {error.args[1]}")
    skip_log.print_note(name)
    return table


def read_file_records(file: str | Path | None) -> Records:
    lines = read_text(file).splitlines(keepends=True)
    header = next((x for x in lines if x.strip() and not is_comment(x.strip())), "")
    delimiter = next((x for x in DELIMITER_NAMES if x in header), "\t")
    for line, cells, _ in read_records(lines, delimiter, ColumnSelection()):
        if not is_comment(cells[0].strip()):
            yield line, cells


def read_list_records(rows: Iterable[Sequence[str]]) -> Records:
    check_iterable(rows, "a file name or a list of rows")
    for line, row in enumerate(rows, 1):
        if not isinstance(row, list | tuple) or not all(isinstance(x, str | None) for x in row):
            raise RecordError(line, 'a row must be a list of strings, such as ["lut" "lodi"].')
        yield line, [cell or "" for cell in row]


def build_table(records: Records, skip_log: SkipLog) -> SurfaceTable:
    header_line, cells = next(records, (1, []))
    names, selection = [" ".join(x.split()) for x in cells], ColumnSelection()
    if selection.is_paradigm(names) or "underlying" in selection.normalize_names(names):
        raise RecordError(header_line, "this table has underlying forms, so use induce.")
    label_indexes = [i for i, name in enumerate(names) if LABEL_COLUMN.fullmatch(name)]
    indexes = [i for i, name in enumerate(names) if name and i not in label_indexes]
    if len(indexes) > MAX_COLUMNS:
        raise RecordError(header_line, f"a paradigm can have up to {MAX_COLUMNS} columns of forms.")
    table = SurfaceTable([names[i] for i in indexes], [], {names[i]: [] for i in label_indexes})
    form_count = 0
    for line, cells in records:
        cells = [normalize("NFC", x.strip()) for x in cells] + [""] * (len(names) - len(cells))
        if any(x and i not in (*indexes, *label_indexes) for i, x in enumerate(cells)):
            raise RecordError(line, "a cell has no column name above it.")
        forms = ["" if cells[i] in EMPTY_CELL_MARKERS else cells[i] for i in indexes]
        if any("\n" in form for form in forms):
            raise RecordError(line, "a form has a line break in it.")
        if (form_count := form_count + sum(map(bool, forms))) > MAX_FORMS:
            raise RecordError(line, f"a paradigm can have up to {MAX_FORMS:,} forms.")
        if not any(forms):
            skip_log.add_row("row with no forms", line)
            continue
        table.rows.append(forms)
        for name, index in {names[i]: i for i in label_indexes}.items():
            table.labels[name].append(cells[index])
    if len(table.rows) < 2:
        raise RecordError(header_line, "a paradigm needs a header and two or more rows of forms.")
    return table
