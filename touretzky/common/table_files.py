"""Export a table as Markdown, HTML, LaTeX or CSV.  Cell contents are always escaped."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from touretzky.common.errors import TouretzkyError
from touretzky.common.output_files import write_output
from touretzky.common.tables import Cells, Table, render_html

GENERATOR_COMMENT = "A table from touretzky's write-table"
BOM = "\ufeff"  # Excel needs it to detect UTF-8
LATEX_TEMPLATE = r"""% {signature}.  Compile it with xelatex or lualatex.
\documentclass{{article}}
\usepackage[margin=2cm{page}]{{geometry}}
\usepackage{{array,fontspec,longtable}}
\defaultfontfeatures[\rmfamily]{{}}
\IfFontExistsTF{{Charis SIL}}{{\setmainfont{{Charis SIL}}}}{{%
  \IfFontExistsTF{{DejaVu Sans}}{{\setmainfont{{DejaVu Sans}}}}{{%
    \IfFontExistsTF{{Times New Roman}}{{\setmainfont{{Times New Roman}}}}{{}}}}}}
\setlength{{\parindent}}{{0pt}}\setlength{{\parskip}}{{1ex}}\setlength{{\LTleft}}{{0pt}}
\setcounter{{LTchunksize}}{{1000}}
\begin{{document}}
{body}
\end{{document}}
"""
LATEX_ESCAPES = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"},
    **{"[": "{[}", "*": "{*}"},  # a preceding \\ would parse these as its arguments
    **{"α": r"$\alpha$", "γ": r"$\gamma$", "δ": r"$\delta$", "∅": r"$\emptyset$"},
}
MAX_LINE_WIDTH = 95  # characters per page line


def write_table_file(table: Table, path: Path, overwrite: bool) -> None:
    """Write `table` to `path`, in the format that the suffix of `path` selects."""
    formatters = {
        ".md": format_markdown,
        ".html": format_html_page,
        ".tex": format_latex,
        ".csv": format_csv,
    }
    suffix = path.suffix.lower().replace(".markdown", ".md").replace(".htm", ".html")[:5]
    if suffix not in formatters:
        raise TouretzkyError(f"A table's file name ends in {', '.join(formatters)}: not {path}.")
    write_output(path, formatters[suffix](table).encode(errors="replace"), overwrite)


def split_table(table: Table) -> Iterator[str | list[list[str]]]:
    """Yield the text lines and the grids of `table`.  A grid starts with a header, maybe blank."""
    for is_spanning, group in groupby(table.rows, lambda row: isinstance(row, str | Table)):
        if is_spanning:
            for row in group:
                yield from (
                    split_table(row)
                    if isinstance(row, Table)
                    else [_normalize_whitespace(str(row))]
                )
        else:
            grid: list[Cells] = [table.header, *group]  # type: ignore[list-item]
            width = max(map(len, grid))
            yield [
                [*map(_normalize_whitespace, cells), *[""] * (width - len(cells))] for cells in grid
            ]


def _normalize_whitespace(text: str) -> str:
    return " ".join(re.sub("[\0-\x1f\x7f]", " ", text).split())


def format_html_page(table: Table) -> str:
    """Return `table` as a standalone HTML page."""
    style = "<style>table { border-collapse: collapse } td, th { padding: .15em .5em }</style>"
    head = f'<!DOCTYPE html>\n<meta charset="utf-8">\n<!-- {GENERATOR_COMMENT} -->'
    return f"{head}\n<title>Table</title>\n{style}\n{render_html(table)}\n"


def format_markdown(table: Table) -> str:
    """Return `table` as Markdown pipe tables."""

    def escape_cell(cell: str) -> str:
        escaped = re.sub(r"[\\`*_\[\]<>|&~$#!@:]|^[-+=](?=\W)", r"\\\g<0>", cell)
        return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)

    def format_grid(rows: list[list[str]]) -> str:
        header, *body = [list(map(escape_cell, cells)) for cells in rows]
        return "\n".join(f"| {' | '.join(x)} |" for x in [header, ["---"] * len(header), *body])

    blocks = (
        escape_cell(part) if isinstance(part, str) else format_grid(part)
        for part in split_table(table)
    )
    return "\n\n".join([f"<!-- {GENERATOR_COMMENT} -->", *blocks]) + "\n"


def format_latex(table: Table) -> str:
    """Return `table` as a LaTeX document."""
    escapes = str.maketrans(LATEX_ESCAPES)

    def format_grid(rows: list[list[str]]) -> str:
        widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
        lines = [" & ".join(x.translate(escapes) for x in cells) + r" \\" for cells in rows]
        header = [lines[0] + r" \hline"] * any(rows[0])
        begin = rf"\begin{{longtable}}{{{_format_column_specification(widths)}}}"
        return "\n".join([begin, *header, *lines[1:], r"\end{longtable}"])

    parts = list(split_table(table))
    is_wide = any(len(part[0]) > 8 for part in parts if not isinstance(part, str))
    body = (
        part.translate(escapes) if isinstance(part, str) else format_grid(part) for part in parts
    )
    return LATEX_TEMPLATE.format(
        signature=GENERATOR_COMMENT, page=",landscape" * is_wide, body="\n\n".join(body)
    )


def _format_column_specification(widths: list[int]) -> str:
    """Return LaTeX column types for `widths`.  Long columns wrap if the table exceeds the page."""
    long_widths = [width for width in widths if width > 20]
    available_width = max(MAX_LINE_WIDTH - sum(widths) + sum(long_widths), 15 * len(long_widths))
    total_width = sum(long_widths)
    return "".join(
        r">{\raggedright\arraybackslash}"
        rf"p{{{width * available_width / total_width / MAX_LINE_WIDTH:.2f}\linewidth}}"
        if width > 20 and total_width > available_width
        else "l"
        for width in widths
    )


def format_csv(table: Table) -> str:
    """Return `table` as CSV, escaping cells that a spreadsheet would evaluate as formulas."""
    stream, previous_header = io.StringIO(), None
    writer = csv.writer(stream, quoting=csv.QUOTE_ALL)
    for part in split_table(table):
        header, *rows = [[], [part]] if isinstance(part, str) else part
        rows[:0], previous_header = (
            [header] * (any(header) and header != previous_header),
            header or previous_header,
        )
        writer.writerows(
            [re.sub("^[-=+@](?=.)", r"'\g<0>", cell) for cell in cells] for cells in rows
        )
    return BOM + stream.getvalue()
