"""Convert a table's column of lexical exceptions to marks on its underlying forms."""

import re

from touretzky.manymaps.array_engine.text.word_annotations import EXCEPTION_MARK

# The end of a word, or an existing mark, which is left as it is.
WORD_END_PATTERN = re.compile(
    rf"(?<=[^\s/\],;~∼#+=-])(?=[\s/\],;#]|[-+=](?!\S)|$|{EXCEPTION_MARK})"
    rf"|(?<=\S){EXCEPTION_MARK}"
)


def find_exception_columns(names: list[str]) -> list[int]:
    """Return the indexes of the columns among `names` that list lexical exceptions."""
    return [index for index, name in enumerate(names) if name.lower() == "exceptions"]


def add_exception_marks(entry: str, cell: str) -> str:
    """Return `entry` with each word marked as an exception to the rules that `cell` names."""
    names = (name.strip().strip("'[]-−– ") for name in re.split(r"[,;\]]", cell))
    marks = "".join(f"[-{name}]" for name in names if name)
    return WORD_END_PATTERN.sub(lambda match: match[0] or marks, entry)
