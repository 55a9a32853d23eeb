"""A lenient Hy reader, which accepts upper-case names and typographic punctuation."""

from collections.abc import Callable, Container
from itertools import takewhile

import hy
from hy.models import Expression, FComponent, FString, Keyword, Object, Sequence, String, Symbol

import touretzky
from touretzky.syntax.hy_reader import make_edge_reader

PUBLIC_MACROS: dict[str, Callable[..., object]] = touretzky._hy_macros
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"


def create_lenient_reader() -> hy.HyReader:
    """Return a reader that accepts a bare #, curly quotes and no-break spaces."""
    reader = make_edge_reader()
    read_quote = reader.reader_table["'"]
    reader.reader_table |= {"‘": read_quote, "’": read_quote, "“": read_curly_string}
    reader.reader_table[NO_BREAK_SPACE] = lambda *_: None
    reader.ends_ident.add(NO_BREAK_SPACE)
    return reader


def read_curly_string(reader: hy.HyReader, _opening_quote: str) -> String:
    """Read a string from `reader`, up to the next curly or straight double quote."""
    return String("".join(takewhile(lambda character: character not in '”"', reader.chars())))


def fold_case(form: Object, macros: Container[str], variables: Container[str]) -> Object:
    """Return `form` with the names of `macros` and the public API's keywords in lower case.

    Quoted data and the names in `variables` keep their case.
    """
    if not isinstance(form, Sequence) or isinstance(form, FString | FComponent):
        return form
    elements, operator = list(form), get_operator(form)
    folded_operator = "" if operator in variables else operator.lower()
    if folded_operator in ("quote", "quasiquote"):
        return rebuild_model(form, [rebuild_model(form[0], folded_operator), *form[1:]])
    if folded_operator in macros and operator not in macros:
        elements[0] = rebuild_model(form[0], form[0].lower())
    if folded_operator in PUBLIC_MACROS:
        return fold_keywords(rebuild_model(form, elements))
    if folded_operator in touretzky.__all__:
        elements = [fold_keywords(item) if isinstance(item, Keyword) else item for item in elements]
    return rebuild_model(form, [fold_case(element, macros, variables) for element in elements])


def fold_keywords(form: Object) -> Object:
    """Return `form` with every keyword in lower case."""
    if isinstance(form, Keyword):
        return rebuild_model(form, form.name.lower())
    return rebuild_model(form, map(fold_keywords, form)) if type(form) is Expression else form


def get_operator(form: Sequence) -> str:
    """Return the mangled name of the operator of `form`, or "" if `form` is not a call."""
    is_call = isinstance(form, Expression) and form and isinstance(form[0], Symbol)
    return hy.mangle(form[0]) if is_call else ""


def rebuild_model(model: Object, contents: object) -> Object:
    """Return a Hy model of `contents`, with the type and source position of `model`."""
    return type(model)(contents).replace(model)
