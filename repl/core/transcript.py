"""Parse, format and compare transcripts: prompts, forms, their output, and comments."""

import re
from collections import Counter
from typing import NamedTuple
from unicodedata import normalize

from touretzky.repl.core import syntax

PROMPT, CONTINUATION_PROMPT = "* ", "  "
ENTRY_START = re.compile(r"^(?=\*(?:[\s(]|$))", re.MULTILINE)
# Comments and blank lines, then anything after the fence of a Markdown code block.
ENTRY_TRAILER = re.compile(r"^(?:;.*\n|[^\S\n]*\n)*(?:```[\s\S]*)?\Z", re.MULTILINE)
COMMENT_LINE = re.compile(r"^;.*\n", re.MULTILINE)
TRAILING_BLANK_LINES = re.compile(r"^\s*\Z", re.MULTILINE)
AMBIGUOUS_LINE_START = re.compile(r"^(?=\*(?:[\s(]|$)|;|```)", re.MULTILINE)
DEMO_LINE_PREFIX = re.compile(r"Shift \S+ into input buffer:|Change due to rule firing:")
NULL_SEGMENTS = re.compile(r"(?<=:)(?:\s+[-_–—−]+(?!\S))+")
NETWORK_REPR = re.compile(r"#<network .*>\n")
NEW_SESSION_MARKER = "; A new session starts here.\n"


class Entry(NamedTuple):
    """One input with its prompt, its output, and the comments and blank lines that follow."""

    input_text: str
    output: str
    trailer: str

    @property
    def source(self) -> str:
        """The input without its prompts; empty if it has no form."""
        text = self.input_text[1:].replace("\n" + CONTINUATION_PROMPT, "\n").strip()
        return "" if syntax.is_blank(text) else text

    @property
    def is_session_end(self) -> bool:
        """Whether `NEW_SESSION_MARKER` occurs between this input and the next."""
        lines = (self.output + self.trailer).split("\n")
        return NEW_SESSION_MARKER.strip() in map(str.rstrip, lines)

    def replace_output(self, output: str, keep_old_lines: bool) -> "Entry":
        """Return this entry with `output` as its output, followed by its comments.

        If `keep_old_lines`, each old line that `output` lacks becomes a comment too: nothing
        in a file proves whether the program or the user wrote a line.
        """
        unmatched_counts = Counter(normalize_output(escape_output(output)))
        comments = []
        for line in self.output.split("\n")[:-1]:
            if line.startswith(";") or not line.strip():
                comments.append(f"{line}\n")
            elif unmatched_counts[key := normalize_output(line)[0]]:
                unmatched_counts[key] -= 1
            elif keep_old_lines:
                is_marker = f"; {line}".rstrip() == NEW_SESSION_MARKER.strip()
                comments.append(f";; {line}\n" if is_marker else f"; {line}\n")
        comment_block = TRAILING_BLANK_LINES.sub("", "".join(comments))
        return Entry(self.input_text, escape_output(output), comment_block + self.trailer)

    def has_output(self, output: str, exact: bool) -> bool:
        """Return whether the recorded output equals `output`, both normalized unless `exact`."""
        expected, actual = COMMENT_LINE.sub("", self.output), escape_output(output)
        if exact:
            return expected == TRAILING_BLANK_LINES.sub("", actual)
        # A network's repr only confirms that the form ran, so a transcript may omit it.
        is_omitted_repr = not expected and NETWORK_REPR.fullmatch(actual) is not None
        return is_omitted_repr or normalize_output(expected) == normalize_output(actual)


def has_leading_prompt(text: str) -> bool:
    """Return whether `text` starts with a prompt, after any comments and blank lines."""
    return bool(re.match(r"(?:;.*\n|\s)*\* ", text))


def parse_entries(text: str) -> list[Entry]:
    """Return the entries of `text`. The first has only a trailer: the text before any prompt."""
    preamble, *entry_texts = ENTRY_START.split(text.removesuffix("\n") + "\n")
    return [Entry("", "", preamble), *map(parse_entry, filter(None, entry_texts))]


def parse_entry(text: str) -> Entry:
    """Parse `text`, which starts at a prompt and ends before the next."""
    input_text = next(syntax.split_inputs(text))
    remainder = text[len(input_text) :]
    output = ENTRY_TRAILER.sub("", remainder, count=1)
    return Entry(input_text, output, remainder[len(output) :])


def join_entries(entries: list[Entry]) -> str:
    """Return the text of `entries`: the inverse of `parse_entries`."""
    return "".join(field for entry in entries for field in entry)


def format_entry(source: str, output: str) -> str:
    """Return the transcript lines for `source` and its `output`."""
    return PROMPT + source.replace("\n", "\n" + CONTINUATION_PROMPT) + "\n" + escape_output(output)


def format_comment(text: str) -> str:
    """Return `text` as comment lines, which a replay ignores."""
    lines = map(str.strip, text.strip().splitlines())
    return "".join(f"{line}\n" if line.startswith(";") else f"; {line}\n" for line in lines)


def escape_output(output: str) -> str:
    """Return `output` with LF line endings, and a backslash before a prompt, comment or fence."""
    return AMBIGUOUS_LINE_START.sub(r"\\", re.sub("\r\n?", "\n", output))


def normalize_output(output: str) -> list[str]:
    """Return the non-blank lines of `output`, in NFC and without trailing whitespace."""
    lines = normalize("NFC", output).split("\n")
    return [normalize_demo_line(line.rstrip()) for line in lines if line.strip()]


def normalize_demo_line(line: str) -> str:
    """If `line` is from demo, drop the spacing and null segments, which the paper's scan alters."""
    collapsed_line = " ".join(line.split())
    return NULL_SEGMENTS.sub("", collapsed_line) if DEMO_LINE_PREFIX.match(collapsed_line) else line
