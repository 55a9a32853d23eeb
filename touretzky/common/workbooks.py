"""Read the table in an .xlsx workbook.  Nothing in it is evaluated."""

import csv
import io
import warnings
from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING, BinaryIO
from zipfile import ZipFile

from touretzky.common.errors import TouretzkyError, fail

if TYPE_CHECKING:
    from openpyxl.cell.read_only import ReadOnlyCell

MAX_UNCOMPRESSED_SIZE = 100_000_000  # bytes, and also characters of the resulting text
MAX_CELL_COUNT = 2_000_000  # with the empty cells and rows that precede a used one
CELL_KINDS = {"d": "date", "n": "number", "f": "formula", "b": "truth value", "e": "formula error"}
Rows = list[list[str]]


def read_workbook(path: str, name: str, placeholder: str) -> str:
    """Return the one non-empty sheet of the workbook at `path` as tab-separated text.

    `name` is for messages.  A cell that is not text becomes `placeholder`, formatted with its kind
    and coordinate.
    """
    with open(path, "rb") as stream, warnings.catch_warnings(action="ignore"):
        try:
            sheets = _read_sheets(stream, name, placeholder)
        except TouretzkyError:
            raise
        except ImportError as error:
            raise TouretzkyError(f"Reading {name} needs openpyxl: pip install openpyxl") from error
        except Exception as error:  # openpyxl has no exception class for a malformed file.
            raise TouretzkyError(
                f"{name} is not a readable .xlsx workbook. Save it again as one, with no password."
            ) from error
    if len(sheets) > 1:
        titles = ", ".join(map(repr, list(sheets)[:10]))
        fail(
            f"{name} has {len(sheets)} sheets with data: {titles}. ",
            "Copy the one to read into a workbook of its own.",
        )
    rows = next(iter(sheets.values()), [])
    if max(map(len, rows), default=0) <= 1:  # A word list has no quoting.
        return "".join(f"{''.join(row)}\n" for row in rows)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        row + [""] * (len(row) == 1) for row in rows
    )
    return text.getvalue()


def _read_sheets(stream: BinaryIO, name: str, placeholder: str) -> dict[str, Rows]:
    """Return the rows of each sheet in `stream` that has data, by title."""
    from openpyxl import load_workbook

    with ZipFile(stream) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNCOMPRESSED_SIZE:
            _fail_too_large(name, f"{MAX_UNCOMPRESSED_SIZE:,} bytes, uncompressed")
    sheets: dict[str, Rows] = {}
    cell_count = character_count = 0
    with closing(load_workbook(stream, read_only=True, rich_text=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs write wrong ones.
            rows = []
            for cells in sheet.iter_rows():
                if (cell_count := cell_count + max(1, len(cells))) > MAX_CELL_COUNT:
                    _fail_too_large(name, f"{MAX_CELL_COUNT:,} cells")
                # Cells can share one long string, so the file's size is no bound on the text.
                character_count += sum(len(str(cell.value or "")) for cell in cells)
                if character_count > MAX_UNCOMPRESSED_SIZE:
                    _fail_too_large(name, f"{MAX_UNCOMPRESSED_SIZE:,} characters")
                rows.append(_format_row(cells, placeholder))
            if any(rows):
                sheets[sheet.title] = rows
    return sheets


def _fail_too_large(name: str, limit: str) -> None:
    fail(f"{name} exceeds the limit of {limit}. Save the table as CSV in UTF-8, which has none.")


def _format_row(cells: Iterable["ReadOnlyCell"], placeholder: str) -> list[str]:
    """Return the text of `cells`, up to the last that is not empty."""
    row = [_format_cell(cell, placeholder) for cell in cells]
    while row and not row[-1]:
        row.pop()
    return row


def _format_cell(cell: "ReadOnlyCell", placeholder: str) -> str:
    value, kind = cell.value, CELL_KINDS.get(cell.data_type)
    if value is None:
        return ""
    if kind == "number" and value == 0:  # a feature value, or the null affix
        return "0"
    fonts = [getattr(run, "font", None) for run in value] if isinstance(value, list) else []
    if any(font and font.vertAlign in ("superscript", "subscript") for font in fonts):
        kind = "formatted superscript or subscript"  # As plain text, kʰ would become kh.
    if kind:
        return placeholder.format(kind=kind, coordinate=cell.coordinate)
    return " ".join(str(value).split())
