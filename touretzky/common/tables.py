"""Tabular results, rendered as text for the terminal and as HTML for notebooks."""

from collections.abc import Callable, Iterator, Sequence
from html import escape
from textwrap import indent
from typing import NamedTuple

from touretzky.common.text_columns import align_columns

Cells = Sequence[str]


class Table(NamedTuple):
    """`rows` under a `header`.  A row is a list of cells, a spanning line or a nested table.

    Text output omits `header`, passes each row of cells through `format_text_row`, and separates
    columns with `gap`.  `max_row_count` limits the number of cell rows that are displayed.
    """

    rows: Sequence["Cells | str | Table"]
    header: Cells = ()
    format_text_row: Callable[[Cells], Cells | str] = list
    gap: str = "  "
    max_row_count: int | None = None

    def truncate_rows(self) -> "Table":
        """Return this table with the cell rows beyond `max_row_count` replaced by a count."""
        row_indexes = [i for i, row in enumerate(self.rows) if not isinstance(row, str | Table)]
        if self.max_row_count is None or len(row_indexes) <= self.max_row_count:
            return self
        before = self.rows[: row_indexes[self.max_row_count]]
        after = self.rows[row_indexes[-1] + 1 :]
        omitted_count = len(row_indexes) - self.max_row_count
        return self._replace(rows=[*before, f"and {omitted_count:,} more", *after])


class TableResult:
    """A result that displays as a table: at the REPL, in a notebook and through write-table."""

    def to_table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return render_text(self.to_table().truncate_rows())

    def _repr_html_(self) -> str:
        return render_html(self.to_table().truncate_rows())


def render_text(table: Table) -> str:
    """Return `table` as plain text with aligned columns."""
    rows = [
        indent(render_text(row), "  ")
        if isinstance(row, Table)
        else (row if isinstance(row, str) else table.format_text_row(row))
        for row in table.rows
    ]
    lines = iter(align_columns([row for row in rows if not isinstance(row, str)], table.gap))
    return "\n".join(row if isinstance(row, str) else next(lines) for row in rows)


def render_html(table: Table) -> str:
    """Return `table` as an HTML table with escaped cells."""
    rows = [f"<tr>{''.join(cells)}</tr>" for cells in generate_html_rows(table)]
    # These classes stop MathJax from reading a user's $ as mathematics.
    return "\n".join(['<table class="tex2jax_ignore mathjax_ignore">', *rows, "</table>"])


def generate_html_rows(table: Table) -> Iterator[list[str]]:
    cell_rows = [row for row in table.rows if not isinstance(row, str | Table)]
    width = max(map(len, [table.header, *cell_rows])) or 1
    if table.header and cell_rows:
        yield [format_element("th", escape(name)) for name in table.header]
    for row in table.rows:
        if isinstance(row, Table):
            yield [format_element("td", render_html(row), width)]
        elif isinstance(row, str):
            yield [format_element("th", escape(row.strip()), width)]
        else:
            yield [
                format_element("td", escape(cell.strip()))
                for cell in [*row, *[""] * (width - len(row))]
            ]


def format_element(name: str, html: str, column_span: int = 1) -> str:
    span = f' colspan="{column_span}"' * (column_span > 1)
    return f'<{name}{span} style="text-align: left">{html}</{name}>'
