"""Parse the header cells of a paradigm: frames such as ku+_+a, affixes such as -i, and labels."""

import re

from touretzky.common.files import describe_converted_cell

FRAME_PATTERN = re.compile(r"([^_]*)_+([^_]*)")
HYPHEN_TRANSLATION = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
ZERO_AFFIX = re.compile(r"_?[-+=]?[∅Ø0]|[∅Ø0][-+=]_?")
# A boundary, underscore or null sign at the edge of a token: not the hyphen in part-of-speech.
AFFIX_MARK = re.compile(r"[∅Ø]|(?<!\w)[-+=_~]\w|\w[-+=_~](?!\w)|\+|^[-=]$|^/.*/$|^\[.*\]$")
LABEL_PUNCTUATION = re.compile(r"[(),;/\[\]]|[.:]\s|\.$")
SPREADSHEET_ERROR = re.compile(r"#[A-ZÀ-ÞА-Я¿¡][^a-z]*[?!]|#N/A|Err:\d+")


def parse_frame(text: str) -> tuple[str, str] | None:
    """Return the prefix and suffix that the header cell `text` gives a stem, or None."""
    frame_text = re.sub(r"^/(.*)/$|^\[(.*)\]$", r"\1\2", text.strip().lstrip("'")).translate(
        HYPHEN_TRANSLATION
    )
    if ZERO_AFFIX.fullmatch(frame_text):
        return "", ""
    if "_" not in frame_text:  # an affix, such as -i or ku+
        frame_text = re.sub("^(?=[-+=].)|(?<=.[-+=])$", "_", frame_text, count=1)
    match = FRAME_PATTERN.fullmatch(frame_text)
    return (match[1], match[2]) if match else None


def diagnose_header_cell(text: str) -> str | None:
    """Return an error message if `text` is neither clearly a frame nor clearly a label."""
    if message := describe_converted_cell(text):
        return message
    if SPREADSHEET_ERROR.fullmatch(text):
        return f"{text} is a spreadsheet's formula error. Retype the affix as a frame, such as _+i."
    frame = parse_frame(text)
    if frame and "+" not in text and re.search(r"[^\W_]_+[^\W_]{2}", text):
        return f"if {text} is a frame, put a + by its _; if not, rename it."
    if frame:
        is_infix = frame[0] == "" and frame[1].endswith(("-", "+", "=")) and "_" not in text
        is_ambiguous = is_infix or bool(LABEL_PUNCTUATION.search("_".join(frame)))
    else:
        is_ambiguous = bool(AFFIX_MARK.search(text.translate(HYPHEN_TRANSLATION)))
    if is_ambiguous:
        return (
            f"the header {text!r} is not a frame. Write only the frame, such as _+i or ku+_; "
            "or, to skip the column, only a label, such as gloss."
        )
    return None
