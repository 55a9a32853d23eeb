"""Align text in columns by display width, in which combining characters count as zero."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest


def format_columns(rows: Iterable[Sequence[str]], gap: str = " ") -> str:
    """Return `rows` as one string of aligned columns, separated by `gap`."""
    return "\n".join(align_columns(list(rows), gap))


def align_columns(rows: Sequence[Sequence[str]], gap: str) -> list[str]:
    """Return a line for each of `rows`, with cells padded to column width and joined by `gap`."""
    from wcwidth import wcswidth  # imported lazily to reduce start-up time

    cell_widths = {cell: wcswidth(cell) for cell in set(chain.from_iterable(rows))}
    padded_columns = []
    for column in zip_longest(*rows, fillvalue=""):
        cells = set(column)  # A wide table has few distinct cells in a column.
        width = max(cell_widths.get(cell, 0) for cell in cells)
        padded_cells = {cell: cell + " " * (width - cell_widths.get(cell, 0)) for cell in cells}
        padded_columns.append(map(padded_cells.__getitem__, column))
    padded_rows = zip(*padded_columns, strict=True) if padded_columns else rows
    return [
        gap.join(padded_row[: len(row)]).rstrip()
        for row, padded_row in zip(rows, padded_rows, strict=True)
    ]
