"""The bundled transcripts, as the examples that the page offers."""

import re

from touretzky.common.files import read_text
from touretzky.common.session import session_state
from touretzky.repl.core.replay import BUNDLED_DIRECTORY, find_transcripts
from touretzky.repl.core.transcript import COMMENT_LINE, parse_entries

CHUNKER_OUTPUT = re.compile(r"into input buffer:|#<network ")
RESET_INPUT = """\
; This example starts from a newly taught network.
(teach paper-rules)
"""


def list_examples() -> list[str]:
    """Return the name of each bundled transcript, such as "tour/mohawk"."""
    paths = find_transcripts(BUNDLED_DIRECTORY)
    return [path.relative_to(BUNDLED_DIRECTORY).with_suffix("").as_posix() for path in paths]


def read_example_input(name: str) -> str:
    """Return the comments and forms of the transcript `name`, without its recorded output."""
    text = read_text(BUNDLED_DIRECTORY / f"{name}.txt")
    # A transcript starts in a new session, where a chunk learned earlier would not fire.
    needs_reset = "network" in session_state and CHUNKER_OUTPUT.search(text)
    parts = [RESET_INPUT] if needs_reset else []
    for entry in parse_entries(text):
        parts += [f"{entry.source}\n", *COMMENT_LINE.findall(entry.output + entry.trailer)]
    return "".join(parts)
