"""Tokenize possibly incomplete Hy source and match its brackets, without the reader."""

import re
from collections.abc import Iterator
from typing import NamedTuple

TOKEN_PATTERN = re.compile(
    r"""
      (?P<comment>  ;.* )
    | (?P<string>   "(?:\\[\s\S]|[^"\\])*" | “[^”"\n]*[”"]
                  | \#\[(?P<fence>[^][\s]*)\[[\s\S]*?\](?P=fence)\] )
    | (?P<unclosed> (?:"|\#\[[^][\s]*\[)[\s\S]* )
    | (?P<open>     \#?[({] | \[ )
    | (?P<close>    [])}] )
    | (?P<quote>    ['`‘’] | ~@? )
    | (?P<keyword>  :[^][(){}\s;"'`~]* )
    | (?P<number>   -?\d[\d_.]*(?![^][(){}\s;]) )
    | (?P<symbol>   [^][(){}\s;"'`~]+ )
    | (?P<newline>  \n )
    """,
    re.VERBOSE,
)
CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}
BODY_OPERATOR_PATTERN = re.compile(
    r"def.*|do|fn|for|let|match|try|except|when|while|with|cond", re.I
)

Token = re.Match[str]


class OpenForm(NamedTuple):
    """An unclosed bracket, and the first token of each element after it."""

    bracket: Token
    elements: list[Token]

    @property
    def operator(self) -> str:
        """The first element of this form if it is a call; otherwise empty."""
        return self.elements[0][0] if self.bracket[0] == "(" and self.elements else ""


def scan_tokens(text: str) -> Iterator[tuple[Token, list[OpenForm]]]:
    """Yield each token of `text`, with the forms that are open after it, outermost first."""
    forms: list[OpenForm] = []
    for token in TOKEN_PATTERN.finditer(text):
        if token.lastgroup == "close":
            # A mismatched bracket closes every form, so that the reader reports the error.
            is_matching = forms and CLOSING_BRACKETS[forms[-1].bracket[0][-1]] == token[0]
            forms = forms[:-1] if is_matching else []
        elif forms and token.lastgroup not in ("comment", "newline"):
            forms[-1].elements.append(token)
        if token.lastgroup == "open":
            forms = [*forms, OpenForm(token, [])]
        yield token, forms


def find_open_forms(text: str) -> list[OpenForm]:
    """Return the forms that are open at the end of `text`, outermost first."""
    return [[], *(forms for _, forms in scan_tokens(text))][-1]


def has_unclosed_string(text: str) -> bool:
    """Return whether `text` ends inside a string."""
    return any(token.lastgroup == "unclosed" for token in TOKEN_PATTERN.finditer(text))


def is_incomplete(text: str) -> bool:
    """Return whether `text` ends inside a form or a string."""
    return bool(find_open_forms(text)) or has_unclosed_string(text)


def is_blank(text: str) -> bool:
    """Return whether `text` contains only whitespace and comments."""
    return all(token.lastgroup in ("comment", "newline") for token in TOKEN_PATTERN.finditer(text))


def count_forms(text: str) -> int:
    """Return the number of top-level forms in `text`."""
    ignored_kinds = ("comment", "newline", "quote")
    return sum(
        not forms and token.lastgroup not in ignored_kinds for token, forms in scan_tokens(text)
    )


def split_inputs(text: str) -> Iterator[str]:
    """Split `text` after each newline that is outside every form and string."""
    start = 0
    for token, forms in scan_tokens(text):
        if token.lastgroup == "newline" and not forms:
            yield text[start : token.end()]
            start = token.end()
    yield text[start:]


def compute_indentation(text: str) -> int:
    """Return the indentation, by Lisp convention, of the line that follows `text`."""
    forms = find_open_forms(text)
    if not forms or has_unclosed_string(text):
        return 0
    form = forms[-1]
    if not form.operator or form.elements[0].lastgroup != "symbol":
        return get_column(form.bracket) + len(form.bracket[0])
    if BODY_OPERATOR_PATTERN.fullmatch(form.operator) or len(form.elements) == 1:
        return get_column(form.bracket) + 2
    return get_column(form.elements[1])


def get_column(token: Token) -> int:
    """Return the 0-based column at which `token` starts."""
    return token.start() - token.string.rfind("\n", 0, token.start()) - 1


def is_operator_position(text: str, index: int) -> bool:
    """Return whether `index` in `text` directly follows the opening parenthesis of a call."""
    return text.endswith("(", 0, index) and not text.endswith(("'(", "#("), 0, index)


def split_fragments(text: str) -> list[tuple[str, str]]:
    """Split `text` into (kind, fragment) pairs, for highlighting. Whitespace has the kind ""."""
    fragments, offset = [], 0
    for token in TOKEN_PATTERN.finditer(text):
        is_operator = token.lastgroup == "symbol" and is_operator_position(text, token.start())
        kind = "operator" if is_operator else str(token.lastgroup)
        fragments += [("", text[offset : token.start()]), (kind, token[0])]
        offset = token.end()
    return [*fragments, ("", text[offset:])]
