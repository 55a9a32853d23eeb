"""The exception for user errors, and helpers that validate arguments and format messages."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from typing import NoReturn


class TouretzkyError(ValueError):
    """Invalid input or an exceeded limit.  The message names the cause in a line or two."""

    form: object = None  # the invalid rule or declaration, used to find its line number

    def _render_traceback_(self) -> list[str]:
        """Return the message without a traceback, for IPython to display as the REPL does."""
        return [f"Error: {self}"]


def fail(*parts: str) -> NoReturn:
    """Raise a `TouretzkyError` whose message is the concatenation of `parts`."""
    raise TouretzkyError("".join(parts))


@contextmanager
def attach_source_form(form: object) -> Iterator[None]:
    """Set `form` as the source form of any `TouretzkyError` that the body raises."""
    try:
        yield
    except TouretzkyError as error:
        error.form = form
        raise


def suggest_name(name: str, candidates: Iterable[str]) -> str:
    """Return a sentence that suggests the closest of `candidates` to `name`, or "" if none."""
    from difflib import get_close_matches

    return "".join(
        f" Did you mean {match}?" for match in get_close_matches(name, list(candidates), n=1)
    )


def describe_type(value: object) -> str:
    """Return a noun phrase for the type of `value`."""
    type_name = type(value).__name__.lower()
    descriptions = {"rules": "a set of rules", "language": "a language", "network": "a network"}
    return (
        "text"
        if isinstance(value, str)
        else descriptions.get(type_name, f"a value of type {type_name}")
    )


def check_iterable(value: object, expected: str) -> None:
    """Raise an error that names the `expected` type unless `value` is iterable."""
    if not isinstance(value, Iterable):
        fail(f"Expected {expected}; got {describe_type(value)}.")


def describe_characters(text: str, include_ascii: bool = False) -> str:
    """Return `text` with its code points, those of printable ASCII only if `include_ascii`."""
    from unicodedata import name

    code_points = [
        f"U+{ord(c):04X} {name(c, '')}".strip()
        for c in text
        if include_ascii or not "!" <= c <= "~"
    ]
    printable = "".join(filter(str.isprintable, text))
    return (
        f"{printable} ({', '.join(code_points)})"
        if code_points and printable
        else ", ".join(code_points) or text
    )


def check_count(name: str, value: object, minimum: int, maximum: int) -> int:
    """Return `value` if it is an integer in [`minimum`, `maximum`], or raise, naming `name`."""
    if not isinstance(value, Integral) or not minimum <= int(value) <= maximum:
        fail(f"{name} must be an integer from {minimum} to {maximum:,}, not {value!r}.")
    return int(value)


def check_number(name: str, value: object, maximum: float) -> float:
    """Return `value` if it is a number in [0, `maximum`], or raise, naming `name`."""
    if not isinstance(value, Real) or not 0 <= float(value) <= maximum:
        fail(f"{name} must be a number from 0 to {maximum:,}, not {value!r}.")
    return float(value)
