"""Format values and function signatures in Hy notation, identically on every platform."""

import inspect
import sys
import textwrap
from contextlib import nullcontext

import hy

LINE_WIDTH = 79


def format_value(value: object) -> str:
    """Return `value` in Hy notation, or its `repr` if this package defines its class."""
    if inspect.isroutine(value):
        return f"#<function {hy.unmangle(value.__name__)}>"
    if type(value).__module__.startswith("touretzky."):
        return repr(value)
    numpy = sys.modules.get("numpy")
    # The legacy style prints 0.5 instead of np.float64(0.5).
    with numpy.printoptions(legacy="1.25") if numpy else nullcontext():
        return hy.repr(value)


def list_signature_parts(name: str, function: object) -> list[str]:
    """Return `name` and the formatted parameters of `function`, or [] if it has no signature."""
    if not callable(function) or is_special_form(function):
        return []
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    public_parameters = (parameter for parameter in parameters if parameter.name[0] != "_")
    return [name, *map(format_parameter, public_parameters)]


def format_signature(parts: list[str], width: int = LINE_WIDTH) -> str:
    """Join `parts` into a call form, wrapped to `width` columns only between parts."""
    form = " ".join(part.replace(" ", "\0") for part in parts)
    lines = textwrap.fill(f"({form})", width, subsequent_indent="  ", break_on_hyphens=False)
    return lines.replace("\0", " ")


def is_special_form(value: object) -> bool:
    """Return whether `value` is a macro built into Hy's compiler."""
    return inspect.isfunction(value) and value.__code__.co_varnames[:1] == ("_hy_compiler",)


def format_parameter(parameter: inspect.Parameter) -> str:
    """Return `parameter` in call syntax, with its default value."""
    name = hy.unmangle(parameter.name)
    if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
        return f"{name}..."
    if parameter.default is parameter.empty:
        return f":{name} {name}" if parameter.kind is parameter.KEYWORD_ONLY else name
    if parameter.default is None and parameter.kind is not parameter.KEYWORD_ONLY:
        return f"[{name}]"
    try:
        return f":{name} {format_value(parameter.default)}"
    except Exception:  # The default's __repr__ raised, which must not crash the line editor.
        return f":{name} #<{type(parameter.default).__name__}>"
