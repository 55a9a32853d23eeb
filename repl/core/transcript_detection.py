"""Distinguish a transcript from source code, and from notes whose bullets are asterisks."""

import builtins
import re
from pathlib import Path

import hy

import touretzky
from touretzky.repl.core import syntax
from touretzky.repl.core.error_messages import PUBLIC_CONSTANTS
from touretzky.repl.core.help import COMMAND_NAMES
from touretzky.repl.core.reader import PUBLIC_MACROS
from touretzky.repl.core.transcript import Entry

PREDEFINED_OPERATORS = {
    *touretzky.__all__,
    *PUBLIC_MACROS,
    *vars(builtins),
    *vars(builtins)["_hy_macros"],
    *COMMAND_NAMES,
    "hy",
}
SOURCE_SUFFIXES = (".hy", ".py")
LITERAL_PATTERN = re.compile(
    r"""-?\d[\d.e+-]*(?<!\.)|True|False|"(?:[^"\\]|\\.)*"|(?:[\[{]|[#']\().*"""
)


def is_transcript(path: Path, entries: list[Entry]) -> bool:
    """Return whether the file at `path`, parsed as `entries`, has a form and is not source code."""
    is_code = path.suffix.lower() in SOURCE_SUFFIXES and not syntax.is_blank(entries[0].trailer)
    return not is_code and any(map(is_repl_entry, entries))


def is_repl_entry(entry: Entry) -> bool:
    """Return whether `entry` calls a predefined operator, or has a value or an error as output."""
    call = re.match(r"\(\s*([^\s()\[.]*)", entry.source)
    if call and (not call[1] or hy.mangle(call[1].lower()) in PREDEFINED_OPERATORS):
        return True
    first_line = entry.output.strip().partition("\n")[0]
    if entry.source and first_line and hy.mangle(entry.source) in PUBLIC_CONSTANTS:
        return True
    is_result = first_line.startswith(("#<", "Error: ")) or is_literal(first_line)
    return bool(entry.source) and is_result


def is_bullet_point(entry: Entry) -> bool:
    """Return whether `entry` is a list item of several words, such as `* buy milk`."""
    is_multiword = not entry.source.startswith("(") and syntax.count_forms(entry.source) > 1
    return is_multiword and not is_repl_entry(entry)


def is_literal(line: str) -> bool:
    """Return whether `line` is exactly one Hy literal."""
    return syntax.count_forms(line) == 1 and bool(LITERAL_PATTERN.fullmatch(line.rstrip()))
