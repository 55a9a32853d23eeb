"""Read the rows of a table.  Every column and row is used, logged as skipped, or an error.

- A title starts with a capital or a digit where the underlying form would be.  A line above the
  header that could be a row is an error.
- A line that starts with # outside the form columns is a row if those columns are filled.
- A comment with a cell for each form, a paradigm row of gaps, and data under no header are logged.
- A paradigm's affix may be written -i, =i, /-i/ or ∅.  A column with a plain label, such as gloss,
  is logged.  Any other header, such as "pl. -i" or a spreadsheet's #NAME?, is an error.
- The cell /a/, /b/ gives both forms, and '-i is a spreadsheet's escape for -i.
- A quoted cell may have line breaks.  An unclosed quotation mark is an error, and so are ditto
  marks that join two rows.
"""

import re
from collections.abc import Iterable, Iterator

from touretzky.common.skipped_input import SkipLog
from touretzky.workbench.word_lists.exception_columns import (
    add_exception_marks,
    find_exception_columns,
)
from touretzky.workbench.word_lists.paradigm_frames import diagnose_header_cell
from touretzky.workbench.word_lists.table_reader import (
    DELIMITER_NAMES,
    UNCLOSED_QUOTE_MESSAGE,
    Header,
    Record,
    RecordError,
    read_records,
)

Row = tuple[int, str, str]  # a line number, an underlying form, and a surface form or ""
EMPTY_CELL_MARKERS = {
    "",
    "-",
    "–",
    "—",
    "−",
    "--",
    "---",
    "'-",
    "'--",
    "'---",
}  # paradigm cells with no form
VARIANT_SEPARATOR = re.compile(r"(?<=[]/])\s*[,;~]\s*(?=[/\[])")  # between /a/ and /b/


class TableScanner:
    """A reader of the rows below `header` and later headers, which logs the rest in `skip_log`."""

    def __init__(
        self, header: Header, with_surfaces: bool, skip_log: SkipLog, with_exceptions: bool
    ) -> None:
        self.with_surfaces, self.skip_log = with_surfaces, skip_log
        self.make_reader = lambda x: RowReader(x, with_surfaces, skip_log, with_exceptions)
        self.reader = self.make_reader(header)
        if header.line and "underlying" not in header.name_set:  # A number selected the column.
            skip_log.add_row("header", header.line)

    def read_rows(self, lines: Iterable[str], first_line: int) -> Iterator[Row]:
        """Yield each row of `lines`, which start at the line number `first_line`."""
        header = self.reader.header
        for record in read_records(lines, header.delimiter, header.selection, first_line):
            line, cells, has_header_hint = record
            if line == header.line:
                continue
            if "#" in cells[0] and header.is_comment(record):
                if any("\n" in cell for cell in cells[1:]):  # The open quote contains later rows.
                    raise RecordError(line, UNCLOSED_QUOTE_MESSAGE)
                if len(cells) > 1 and header.is_complete_row(record):
                    self.skip_log.add_row("comment", line)
            elif line < header.line:
                _check_title(record, header)
                self.skip_log.add_row("title", line)
            elif has_header_hint and header.is_replaced_by(
                next_header := Header(record, header.delimiter, header.selection)
            ):
                header, self.reader = next_header, self.make_reader(next_header)
            else:
                yield from self.reader.read_record(record)


class RowReader:
    """A converter of the records below `header` to rows, which logs unused data in `skip_log`."""

    def __init__(
        self, header: Header, with_surfaces: bool, skip_log: SkipLog, with_exceptions: bool
    ) -> None:
        self.header, self.with_surfaces, self.skip_log = header, with_surfaces, skip_log
        self.column_count = len(header.names)
        self.underlying_index = header.get_column_index("underlying")
        self.surface_index: int | None = None
        if header.is_paradigm:
            _check_paradigm_header(header)
        elif with_surfaces:
            self.surface_index = header.get_column_index("surface")
        self.exception_indexes = find_exception_columns(header.names) if with_exceptions else []
        used_indexes = {
            self.underlying_index,
            self.surface_index,
            *header.frames,
            *self.exception_indexes,
        }
        # A column with no name is logged only if it has data, since spreadsheets add empty ones.
        self.unnamed_columns: list[int] = []
        for index in range(self.column_count):
            if index in used_indexes:
                continue
            if name := "".join(header.cells[index : index + 1]):
                skip_log.add_column(index, name)
            else:
                self.unnamed_columns.append(index)

    def read_record(self, record: Record) -> list[Row]:
        """Return the rows in `record`: one, or in a paradigm one for each frame."""
        line, cells, _ = record
        if len(cells) != self.column_count:
            self._check_extra_cells(record)
            cells = cells + [""] * self.column_count
        for index in self.unnamed_columns:
            if cells[index].strip():
                self.skip_log.add_column(index, "")
                self.unnamed_columns = [x for x in self.unnamed_columns if x != index]
        if self.header.frames:
            rows = self._expand_paradigm_row(line, cells)
        else:
            surface = "" if self.surface_index is None else cells[self.surface_index]
            rows = [(line, cells[self.underlying_index], surface)]
        for index in self.exception_indexes:
            if cells[index].strip() not in EMPTY_CELL_MARKERS:
                rows = [(line, add_exception_marks(x, cells[index]), y) for _, x, y in rows]
        return rows

    def _expand_paradigm_row(self, line: int, cells: list[str]) -> list[Row]:
        stem, with_surfaces = (
            _strip_brackets(cells[self.underlying_index].strip()),
            self.with_surfaces,
        )
        if not stem:  # At most one row, so that the missing stem is reported once.
            forms = (cells[index] for index in self.header.frames)
            rows = [
                (line, "", form * with_surfaces)
                for form in forms
                if form.strip() not in EMPTY_CELL_MARKERS
            ][:1]
        else:
            has_variants = "/" in stem or "]" in stem and VARIANT_SEPARATOR.search(stem)
            rows = [
                (
                    line,
                    _apply_frame_to_variants(frame, stem) if has_variants else stem.join(frame),
                    cells[index] if with_surfaces else "",
                )
                for index, frame in self.header.frames.items()
                if not with_surfaces or cells[index].strip() not in EMPTY_CELL_MARKERS
            ]
        if not rows:
            self.skip_log.add_row("row with no forms", line)
        return rows

    def _check_extra_cells(self, record: Record) -> None:
        """Log the cells of `record` beyond the header; raise if they could have shifted a form."""
        header = self.header
        for index in filter(record.get_cell, range(self.column_count, len(record.cells))):
            if header.form_indexes[-1] >= len(header.form_indexes):
                raise RecordError(
                    record.line,
                    "there are more cells than the header has. Put quotation marks around a cell "
                    f"that has {DELIMITER_NAMES[header.delimiter]} in it.",
                )
            self.skip_log.add_column(index, "")


def _strip_brackets(stem: str) -> str:
    """Return `stem` without enclosing slashes or brackets, but with a final exception mark."""
    stripped = stem.strip("/[]")
    return stripped + "]" * (stripped.count("[") > stripped.count("]"))


def _apply_frame_to_variants(frame: tuple[str, str], stems: str) -> str:
    """Return the cell /a+i/, /b+i/ that puts each variant in `stems` into `frame`."""
    return ", ".join(
        f"/{_strip_brackets(stem).join(frame)}/" for stem in VARIANT_SEPARATOR.split(stems)
    )


def _check_paradigm_header(header: Header) -> None:
    """Raise RecordError if a cell of `header` is ambiguous, or a surface column was selected."""
    for message in filter(None, map(diagnose_header_cell, header.cells)):
        raise RecordError(header.line, message)
    if header.selection.columns["surface"] is not None:
        raise RecordError(
            header.line, "a paradigm has surface forms under every frame. Omit --surface-column."
        )


def _check_title(record: Record, header: Header) -> None:
    """Raise RecordError if `record`, which is above `header`, could be a row."""
    if header.is_possible_row(record):
        raise RecordError(
            record.line,
            f"this appears to be a data row, but the header is on line {header.line}. "
            "Move the header up; or if this is a title, start it with '# '.",
        )
