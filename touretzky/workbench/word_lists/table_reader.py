"""Parse delimited text into records, and detect its header and delimiter."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from touretzky.workbench.word_lists.headers import COMMON_COLUMN_NAME, ColumnSelection
from touretzky.workbench.word_lists.paradigm_frames import parse_frame

DELIMITER_NAMES = {"\t": "tabs", ",": "commas", ";": "semicolons"}
FORM_COLUMN_NAMES = ("underlying", "surface")
UNCLOSED_QUOTE_MESSAGE = "a quotation mark is not closed. Close it, or delete it."


class RecordError(Exception):
    """A malformed record.  The arguments are its first line number and an error message."""


class Record(NamedTuple):
    """The `cells` of one CSV record, which starts at line number `line`."""

    line: int
    cells: list[str]
    has_header_hint: bool  # see `ColumnSelection.has_header_hint`

    def get_cell(self, column: int) -> str:
        """Return the stripped text at index `column`, or "" if there is no such cell."""
        return self.cells[column].strip() if column < len(self.cells) else ""


class Header:
    """The column names in `record`, and the `delimiter` of the rows below it."""

    def __init__(self, record: Record, delimiter: str, selection: ColumnSelection) -> None:
        self.line, self.delimiter, self.selection = record.line, delimiter, selection
        self.names = selection.normalize_names(record.cells)
        self.name_set = set(self.names) - {""}
        self.cells = [" ".join(cell.split()) for cell in record.cells]
        self.is_paradigm = selection.is_paradigm(record.cells)
        frames = map(parse_frame, self.cells) if self.is_paradigm else ()
        self.frames = {column: frame for column, frame in enumerate(frames) if frame}
        for form, column in selection.column_indexes.items():
            self.names = [name * (name != form) for name in self.names]
            self.names += [""] * (column + 1 - len(self.names))
            self.names[column] = form

    @cached_property
    def form_indexes(self) -> list[int]:
        """The indexes of the columns that contain forms, in ascending order."""
        return [
            column
            for column, name in enumerate(self.names)
            if name in FORM_COLUMN_NAMES or column in self.frames
        ]

    @property
    def has_surfaces(self) -> bool:
        """Whether the table has surface forms."""
        return "surface" in self.names or self.is_paradigm

    def get_column_index(self, name: str) -> int:
        """Return the index of the column `name`; raise RecordError unless there is exactly one."""
        if (count := self.names.count(name)) != 1:
            count_text = f"{count} columns" if count else "no column"
            raise RecordError(
                self.line, f"the header has {count_text} {self.selection.get_column_label(name)!r}."
            )
        return self.names.index(name)

    def is_replaced_by(self, candidate: "Header") -> bool:
        """Return whether `candidate` is a new header, not a row with the word underlying."""
        shared_names = candidate.name_set & {*self.name_set, "surface"}
        is_similar = (
            len(shared_names) > 1 or candidate.name_set == self.name_set or candidate.is_paradigm
        )
        return "underlying" in shared_names and is_similar

    def is_complete_row(self, record: Record) -> bool:
        """Return whether `record` has every form cell, an underlying form and no extra cell."""
        underlying = record.get_cell(self.names.index("underlying"))
        return bool(underlying) and self.form_indexes[-1] < len(record.cells) <= len(self.names)

    def is_comment(self, record: Record) -> bool:
        """Return whether `record` is a comment.  Outside the form columns, # may be data."""
        return is_comment(record.get_cell(0)) and (
            self.form_indexes[0] == 0 or not self.is_complete_row(record)
        )

    def is_possible_row(self, record: Record) -> bool:
        """Return whether `record` could be a row.  A title starts with a capital or a digit."""
        has_form_cells = len(record.cells) > self.form_indexes[-1]
        form = record.get_cell(self.names.index("underlying") if has_form_cells else 0)
        nonempty_count = sum(bool(cell.strip()) for cell in record.cells)
        return (
            nonempty_count >= min(2, len(self.name_set))
            and not (is_comment(record.get_cell(0)) or self.selection.match_form_name(form))
            and bool("+" in form or form and not (form[0].isupper() or form[0].isdigit()))
        )


def is_comment(text: str) -> bool:
    """Return whether the stripped `text` is a comment.  # t a # is a word with boundaries."""
    return text.startswith("#") and (not text.strip("#") or text[1] == " " and text[-1] != "#")


def find_first_header(first_lines: list[str], selection: ColumnSelection) -> Header | None:
    """Return the first header in `first_lines`, or None if they are a plain word list."""
    records_by_delimiter = {
        delimiter: _read_valid_records(first_lines, delimiter, selection)
        for delimiter in DELIMITER_NAMES
    }
    headers = [
        header
        for delimiter, records in records_by_delimiter.items()
        for record in records
        if record.has_header_hint and not record.get_cell(0).startswith("# ")
        if "underlying" in (header := Header(record, delimiter, selection)).name_set
    ]
    if not headers:
        return None
    # A title may use the same words, so the highest-scoring header determines the delimiter.
    best_header = max(headers, key=lambda header: _score_header(header, first_lines))
    records = records_by_delimiter[best_header.delimiter]
    next_records = {previous.line: record for previous, record in pairwise(records)}
    first_candidate = next(
        header
        for header in headers
        if header.delimiter == best_header.delimiter
        if header is best_header
        or len(header.name_set) > 1
        or header.is_possible_row(next_records[header.line])
    )
    is_word = len(first_candidate.name_set) == 1 and any(
        first_candidate.is_possible_row(record)
        for record in records
        if record.line < first_candidate.line
    )
    return None if is_word else first_candidate


def build_numbered_header(first_lines: list[str], selection: ColumnSelection) -> Header | None:
    """Return a header for `first_lines` if `selection` has an underlying column number."""
    if "underlying" not in selection.column_indexes:
        return None
    data_lines = [line for line in first_lines if line.strip() and not is_comment(line.strip())]
    frequent_delimiters = (
        delimiter
        for delimiter in DELIMITER_NAMES
        if 2 * sum(delimiter in line for line in data_lines) > len(data_lines)
    )
    delimiter = next(frequent_delimiters, "\t")
    records = _read_valid_records(first_lines, delimiter, selection) or list(
        read_records(first_lines, delimiter, selection)
    )
    records = [record for record in records if not is_comment(record.get_cell(0))]
    column_count = max((len(record.cells) for record in records), default=0)
    if records and max(selection.column_indexes.values()) >= column_count:
        raise RecordError(
            1, f"there {'is one column' if column_count == 1 else f'are {column_count} columns'}."
        )
    if records and _has_header_record(records, list(selection.column_indexes.values())):
        return Header(records[0], delimiter, selection)
    return Header(Record(0, [""] * column_count, True), delimiter, selection)


def _has_header_record(records: list[Record], columns: list[int]) -> bool:
    """Return whether `records[0]` names the selected `columns`; raise RecordError if ambiguous."""
    first_record, *other_records = records
    # find_first_header has already handled every case in which ur is a column name.
    is_name = [
        x != "ur" and bool(COMMON_COLUMN_NAME.fullmatch(x.strip())) for x in first_record.cells
    ]
    if all(column < len(is_name) and is_name[column] for column in columns):
        return True
    is_only_capitalized_row = len(other_records) > 0 and any(
        first_record.get_cell(column)[:1].isupper()
        and not any(x.get_cell(column)[:1].isupper() for x in other_records)
        for column in columns
    )
    if is_only_capitalized_row or any(is_name):
        raise RecordError(
            first_record.line,
            "this could be a header or a row. If it is a header, select the column by name; "
            "if it is a row, add a header above it that names the column underlying.",
        )
    return False


def check_unrecognized_header(first_lines: list[str], selection: ColumnSelection) -> None:
    """Raise RecordError if `first_lines`, which lack a valid header, have a malformed one."""
    for delimiter in DELIMITER_NAMES:
        for record in _read_valid_records(first_lines, delimiter, selection)[:3]:
            names = [cell.strip() for cell in record.cells if cell.strip()]
            non_stem_names = [name for name in names if not selection.is_stem(name)]
            if 0 < len(non_stem_names) < len(names) and not is_comment(record.get_cell(0)):
                raise RecordError(
                    record.line,
                    "the header has a stem column, but no frame: "
                    f"{', '.join(non_stem_names[:10])} must "
                    "be a frame, such as _ or _+i. To read only the stems, use --column stem.",
                )
    for line, text in enumerate(first_lines, 1):
        if is_comment(text.strip()):
            continue
        if {"underlying", "surface"} <= set(
            selection.normalize_names(re.split(r"[\s|:]+", text[:200]))
        ):
            raise RecordError(
                line, "the header's columns need tabs, commas or semicolons as delimiters."
            )


def _score_header(header: Header, first_lines: list[str]) -> tuple[bool, bool, int]:
    has_delimited_rows = any(header.delimiter in line for line in first_lines[header.line :][:3])
    return header.has_surfaces, has_delimited_rows, len(header.name_set)


def _read_valid_records(
    first_lines: list[str], delimiter: str, selection: ColumnSelection
) -> list[Record]:
    """Return the records in `first_lines`, up to the first that is malformed for `delimiter`."""
    records: list[Record] = []
    with suppress(RecordError):
        records.extend(read_records(first_lines, delimiter, selection))
    return records


def read_records(
    lines: Iterable[str], delimiter: str, selection: ColumnSelection, first_line: int = 1
) -> Iterator[Record]:
    """Yield the non-blank records in `lines`; raise RecordError at a malformed record."""
    record_lines: list[str] = []  # the lines of the record that is being read

    def track_lines() -> Iterator[str]:
        for line in lines:
            record_lines.append(line)
            yield line
        if record_lines:
            raise csv.Error("the text ends inside a cell")

    line_number = first_line
    try:
        for cells in csv.reader(track_lines(), delimiter=delimiter, skipinitialspace=True):
            if len(record_lines) > 1:
                _check_quotes(record_lines, delimiter)
            if (text := "\t".join(cells)) and not text.isspace():
                yield Record(line_number, cells, selection.has_header_hint(text))
            line_number += len(record_lines)
            record_lines.clear()
    except csv.Error as error:
        message = UNCLOSED_QUOTE_MESSAGE
        if "field limit" in str(error):
            message = f"a cell exceeds the limit of {csv.field_size_limit():,} characters."
            message += f" Perhaps {UNCLOSED_QUOTE_MESSAGE}" * (len(record_lines) > 1)
        raise RecordError(line_number, message) from error


def _check_quotes(lines: list[str], delimiter: str) -> None:
    """Raise csv.Error if stray quotation marks or ditto marks joined `lines` into one record."""
    (cells,) = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    if any("\n" in x and delimiter in x and {x[0], x[-1]} <= {"\n", delimiter} for x in cells):
        raise csv.Error("two cells that are each one quotation mark")
