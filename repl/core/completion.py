"""Name completion and signature lookup, for the editors of the terminal and the browser."""

import re
from functools import reduce

import hy

from touretzky.repl.core import syntax
from touretzky.repl.core.environment import Environment
from touretzky.repl.core.help import get_summary
from touretzky.repl.core.printer import list_signature_parts

TRAILING_SYMBOL = re.compile(r"""[^][(){}\s;"'`~]*\Z""")


def find_completions(text: str, environment: Environment) -> tuple[str, list[str]]:
    """Return the partial name that ends `text`, and the names that complete it."""
    prefix = TRAILING_SYMBOL.findall(text)[0]
    if not prefix or syntax.has_unclosed_string(text):
        return prefix, []
    candidates = list_candidates(prefix, text, environment)
    return prefix, [name for name in candidates if name.startswith((prefix, prefix.lower()))]


def list_candidates(prefix: str, text: str, environment: Environment) -> list[str]:
    """Return the keywords, attributes or names that `prefix`, which ends `text`, may start."""
    if prefix.startswith(":"):
        parts = find_enclosing_signature(text, environment)
        return [part.split()[0] for part in parts if part.startswith(":")]
    if parent := prefix.rpartition(".")[0]:
        names = dir(resolve_dotted_name(parent, environment))
        return [f"{parent}.{hy.unmangle(name)}" for name in names if not name.startswith("_")]
    return environment.list_names()


def summarize_name(name: str, environment: Environment) -> str:
    """Return the summary that a completion menu displays beside `name`."""
    return get_summary(resolve_dotted_name(name, environment))


def find_enclosing_signature(text: str, environment: Environment) -> list[str]:
    """Return the signature parts of the innermost open call in `text` that has a signature."""
    for form in reversed(syntax.find_open_forms(text)):
        if form.operator and syntax.is_operator_position(text, form.bracket.end()):
            function = resolve_dotted_name(form.operator, environment)
            if parts := list_signature_parts(form.operator, function):
                return parts
    return []


def resolve_dotted_name(name: str, environment: Environment) -> object:
    """Return the value of the dotted `name` in `environment`, or None if the lookup fails."""
    try:
        root_name, *attributes = name.split(".")
        return reduce(getattr, map(hy.mangle, attributes), environment.resolve_name(root_name))
    except Exception:  # Incomplete input can raise any exception, and must not end the session.
        return None
