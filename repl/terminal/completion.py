"""Name completion and signature hints for the line editor."""

import textwrap
from collections.abc import Iterator
from functools import partial

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from touretzky.repl.core.completion import (
    find_completions,
    find_enclosing_signature,
    summarize_name,
)
from touretzky.repl.core.environment import Environment
from touretzky.repl.core.printer import format_signature


class NameCompleter(Completer):
    """A completer for names, attributes, and the keywords of the current call."""

    def __init__(self, environment: Environment) -> None:
        self.environment = environment

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        prefix, names = find_completions(document.text_before_cursor, self.environment)
        for name in names:
            get_menu_text = partial(summarize_name, name, self.environment)
            yield Completion(name, -len(prefix), display_meta=get_menu_text)


def format_signature_hint(text: str, environment: Environment, width: int) -> str:
    """Return the signature of the call that is open at the end of `text`, wrapped to `width`."""
    parts = find_enclosing_signature(text, environment)
    return textwrap.indent(format_signature(parts, max(width - 3, 10)), "  ") if parts else ""
