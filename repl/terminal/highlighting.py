"""Syntax highlighting for the line editor."""

from collections.abc import Callable

from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.formatted_text.utils import split_lines
from prompt_toolkit.lexers import Lexer

from touretzky.repl.core.syntax import split_fragments


class SyntaxHighlighter(Lexer):
    """A lexer that styles each token by its kind."""

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        fragments: StyleAndTextTuples = [
            (kind and f"class:{kind}", text) for kind, text in split_fragments(document.text)
        ]
        return list(split_lines(fragments)).__getitem__
