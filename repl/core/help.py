"""Format the output of help, describe and apropos."""

import inspect
import textwrap

import hy

from touretzky import PUBLIC_API
from touretzky.repl.core.printer import (
    LINE_WIDTH,
    format_signature,
    format_value,
    is_special_form,
    list_signature_parts,
)

COMMAND_NAMES = ["help", "describe", "apropos", "load", "dribble", "backtrace", "quit"]
BANNER = """\
Rules and Maps in Connectionist Symbol Processing (Touretzky, 1989)
Try (demo '(a c d)), or (help). Ctrl-D leaves.
"""

# With the footer, this must fit a terminal of 24 lines and 80 columns.
HELP_SECTIONS = {
    "Try these first": {
        "(demo '(a c d))": "shift A C D through the network",
        "(demo '(a c d) :inside True)": "the same, with activations and changes",
        "(chunk '(a c d))": "train until two firings are one chunk",
        "(chunks)  (show-weights)": "what the network has learned",
    },
    "Rules of your own": {
        "(defrules mine (r1 c -> e / _ d))": "C becomes E before D",
        "(teach mine)": "train a new network on them",
        '(rewrite "acd")': "the result, without the steps",
        "(describe 'score)": "experiment; see also lesion, snapshots",
    },
    "The second paper": {
        '(demo "ye+ʌ̃k+hrek+?" mohawk)': "run the network; see build-machine",
        '(derive mohawk "ye+ʌ̃k+hrek+?")': "a word at levels M, P and F",
        '(show-map mohawk "ye+ʌ̃k")': "the map that derives P",
        "(describe 'deflanguage)": "how to define a language",
        '(check mohawk "table.csv")': "test it; see orderings, place-levels",
        '(induce "table.csv")': "learn rules; see solve-paradigm",
    },
    "The REPL": {
        '(describe \'teach)  (apropos "train")': "explain a function; search the API",
        '(load "file.hy")  (dribble "log.txt")': "run a file; record a transcript",
        "(backtrace)": "the stack trace of the last error",
    },
}
HELP_FOOTER = "The rest is Hy. Tab completes, Up recalls, Ctrl-C interrupts, Ctrl-D exits."


def format_overview() -> str:
    """Return the text that (help) prints."""
    from touretzky.common.text_columns import format_columns

    rows = (row for examples in HELP_SECTIONS.values() for row in examples.items())
    aligned_rows = iter(format_columns(rows, "  ").split("\n"))
    lines = []
    for heading, examples in HELP_SECTIONS.items():
        lines += [heading, *(f"  {next(aligned_rows)}" for _ in examples)]
    return "\n".join([*lines, HELP_FOOTER])


def format_description(name: str, value: object) -> str:
    """Return the signature of `value` under `name`, or its printed form, and its docstring."""
    parts = list_signature_parts(name, value)
    heading = format_signature(parts) if parts else name if callable(value) else format_value(value)
    docstring = get_docstring(value) or f"An undocumented {type(value).__name__}."
    body = "\n\n".join(map(wrap_paragraph, docstring.split("\n\n")))
    return f"{heading}\n{textwrap.indent(body, '  ')}"


def wrap_paragraph(paragraph: str) -> str:
    """Wrap `paragraph` to fit `LINE_WIDTH`, unless it contains an indented example."""
    lines, width = paragraph.split("\n"), LINE_WIDTH - 2
    if max(map(len, lines)) <= width or any(line.startswith(" ") for line in lines):
        return paragraph
    return textwrap.fill(paragraph, width, break_on_hyphens=False)


def format_topic_index(summaries: dict[str, str]) -> str:
    """Format `summaries` grouped by the topics of `PUBLIC_API`, with user-defined names last."""
    topics = {
        heading: [hy.unmangle(name) for names in modules.values() for name in names.split()]
        for heading, modules in PUBLIC_API.items()
    }
    topics["The REPL"][:0] = COMMAND_NAMES
    predefined_names = {name for names in topics.values() for name in names}
    topics["User-defined"] = [name for name in summaries if name not in predefined_names]
    return "\n\n".join(
        f"{heading}\n{format_index({name: summaries[name] for name in names}, '  ')}"
        for heading, names in topics.items()
        if names
    )


def format_index(summaries: dict[str, str], indent: str = "") -> str:
    """Format `summaries` as a column of names and a column of text, prefixed by `indent`."""
    wrapper = textwrap.TextWrapper(LINE_WIDTH, indent, indent + " " * 18, break_on_hyphens=False)
    return "\n".join(wrapper.fill(f"{name:17} {text}".rstrip()) for name, text in summaries.items())


def get_docstring(value: object) -> str:
    """Return the docstring of `value`, or "" if it would only describe a built-in type."""
    if is_special_form(value):
        return f"Part of Hy: see https://hylang.org/hy/doc/v{hy.__version__}/api"
    is_builtin_data = type(value).__module__ == "builtins" and not callable(value)
    return "" if is_builtin_data and not inspect.ismodule(value) else inspect.getdoc(value) or ""


def get_summary(value: object) -> str:
    """Return the first sentence of the docstring of `value`."""
    paragraph = " ".join(get_docstring(value).split("\n\n")[0].split())
    return paragraph.split(". ")[0].removesuffix(".")
