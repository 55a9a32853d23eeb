"""Format exceptions as short messages, with a suggested fix where one is known."""

import re

import hy
from hy.errors import HyLanguageError

import touretzky
from touretzky.common.errors import TouretzkyError, suggest_name
from touretzky.common.files import BACKSLASH_HINT
from touretzky.repl.core.environment import Environment
from touretzky.repl.core.printer import format_signature, list_signature_parts
from touretzky.repl.core.search_terms import find_related_functions
from touretzky.repl.core.streams import escape_surrogates

PUBLIC_CONSTANTS = {"paper_rules", *touretzky.LANGUAGE_NAMES}
COMMON_LISP_EQUIVALENTS = {
    **{"t": "True", "nil": "None", "defun": "defn", "lambda": "fn", "progn": "do"},
    **dict.fromkeys(["setq", "setf", "defvar", "defparameter"], "setv"),
}


def format_error(error: BaseException, environment: Environment) -> str:
    """Return the message that the REPL prints for `error`."""
    return f"Error: {describe_error(error, environment)}"


def describe_error(error: BaseException, environment: Environment) -> str:
    """Return the cause of `error`, followed by its notes, such as the file and line number."""
    try:
        message = describe_cause(error, environment)
    except (Exception, SystemExit) as format_failure:
        message = f"{type(error).__name__} (its __str__ raised {type(format_failure).__name__})"
    notes = [note for note in getattr(error, "__notes__", []) if isinstance(note, str)]
    return escape_surrogates("\n".join([message, *notes]))


def describe_cause(error: BaseException, environment: Environment) -> str:
    """Return the cause of `error` in one or two lines, with Hy names instead of mangled ones."""
    match error:
        case TouretzkyError():
            return str(error)
        case hy.PrematureEndOfInput():
            return "A form is incomplete: a closing bracket or quote is missing."
        case HyLanguageError() | SyntaxError():
            return describe_syntax_error(" ".join(str(error.msg).split()))
        case NameError(name=str(name)):
            return describe_undefined_name(hy.unmangle(name), environment)
        case ValueError() if str(error).endswith("is read-only"):
            return f"{error}. A network's weights cannot be changed, but a .copy of them can."
        case TypeError() if call := re.match(r"(?:Commands\.)?(\w+)\(\) (.*)", str(error)):
            return describe_invalid_call(call[1], call[2])
        case TypeError() if "not callable" in str(error):
            if name := find_shadowed_function(environment):
                return (
                    f"{error}. Your variable {name} shadows the function; (del {name}) restores it."
                )
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def describe_syntax_error(message: str) -> str:
    """Return the reader's or compiler's `message`, with a hint if it is about an escape."""
    if re.match(r"'unicodeescape' codec|invalid escape sequence", message):
        escape = re.search(r"\\\S", message)
        return f"A string has an invalid {escape[0] if escape else 'escape'}. {BACKSLASH_HINT}"
    return message


def find_shadowed_function(environment: Environment) -> str:
    """Return the name of a public function bound to a non-callable in `environment`, or ""."""
    for name in touretzky.__all__:
        if not callable(environment.variables.get(name, print)) and name not in PUBLIC_CONSTANTS:
            return hy.unmangle(name)
    return ""


def describe_undefined_name(name: str, environment: Environment) -> str:
    """Return the error message for `name`, which has no value in `environment`."""
    lowercase_name = name.lower()
    if hy.mangle(lowercase_name) in environment.macros:
        return f"{name} is a macro, so it has no value. Try (describe '{lowercase_name})."
    if lowercase_name in COMMON_LISP_EQUIVALENTS:
        return f"{name} is not defined. Hy calls it {COMMON_LISP_EQUIVALENTS[lowercase_name]}."
    if len(name) == 1:
        return f"{name} is not defined. To pass symbols as data, quote them: '(a c d)."
    return f"{name} is not defined.{suggest_replacement(lowercase_name, environment.list_names())}"


def suggest_replacement(query: str, names: list[str]) -> str:
    """Return a sentence that suggests one of `names` for the lower-case `query`, or ""."""
    candidates = [name for name in names if name.lower() == query]
    if functions := find_related_functions(query):
        # For `weight`, a user's variable `weights` takes precedence over show-weights.
        candidates += [name for name in names if find_related_functions(name) == functions]
        candidates += functions
    return f" Did you mean {candidates[0]}?" if candidates else suggest_name(query, names)


def describe_invalid_call(mangled_name: str, message: str) -> str:
    """Return the TypeError `message` for `mangled_name`, with the signature if it is public."""
    name = hy.unmangle(mangled_name)
    function = getattr(touretzky, mangled_name) if mangled_name in touretzky.__all__ else None
    parts = list_signature_parts(name, function)
    sentence = f"{name} {message.rstrip('.?')}."
    return f"{sentence}\nUse {format_signature(parts)}." if parts else sentence
