"""Splitting a block of plain rows gives what reading each record does."""

from random import Random

import pytest

from touretzky.common.errors import TouretzkyError
from touretzky.common.skipped_input import SkipLog
from touretzky.workbench.word_lists import block_reader, table_blocks
from touretzky.workbench.word_lists.headers import ColumnSelection

UNUSUAL_LINES = [
    "",
    ",,",
    " , , ",
    "# a comment",
    "ta,ta",
    "ta,ta,x,y\nta,ta",
    ",ta,x",
    "ta,,x",
    " t  a , ta ,x",
    "'-ta,ta\u0301,x",
    "/ta/ ~ /da/,ta,x",
    'ta,ta,"two\nlines, quoted"',
    'ta,ta,"unclosed',
    "gloss,surface,underlying",
    "ta,ta," + "x" * 140_000,
]


def read_table(path, with_surfaces, capsys):
    log = SkipLog()
    try:
        blocks = list(block_reader.read_blocks(path, ColumnSelection(), with_surfaces, log))
    except TouretzkyError as error:
        return str(error)
    log.print_note("table")
    columns = [[x for b in blocks for x in getattr(b, name)] for name in ("lines", "underlying")]
    return columns, [x for block in blocks for x in block.surface], capsys.readouterr().err


@pytest.mark.parametrize("with_surfaces", [False, True])
@pytest.mark.parametrize("line", UNUSUAL_LINES, ids=range(len(UNUSUAL_LINES)))
def test_plain_blocks_equal_records(line, with_surfaces, tmp_path, monkeypatch, capsys):
    rng = Random(0)
    rows = [",".join("".join(rng.choices("ptkai", k=4)) for _ in range(3)) for _ in range(300)]
    rows.insert(220, line)
    (path := tmp_path / "table.csv").write_text(
        "\n".join(["underlying,surface,gloss", *rows]), "utf-8"
    )
    split_plain_rows, plain_blocks = table_blocks._split_plain_rows, []

    def record_plain_rows(*arguments):
        plain_blocks.append(split_plain_rows(*arguments))
        return plain_blocks[-1]

    with monkeypatch.context() as patch:
        patch.setattr(table_blocks, "_split_plain_rows", lambda *_: None)
        expected = read_table(path, with_surfaces, capsys)
    monkeypatch.setattr(block_reader, "BLOCK_CHARACTER_COUNT", 100)
    monkeypatch.setattr(table_blocks, "_split_plain_rows", record_plain_rows)
    assert read_table(path, with_surfaces, capsys) == expected
    assert any(plain_blocks)
