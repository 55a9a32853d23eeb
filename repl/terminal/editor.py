"""The line editor: multi-line input, automatic indentation and a persistent history."""

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.filters import has_completions, has_focus, is_done, to_filter
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    VerticalAlign,
    Window,
)
from prompt_toolkit.layout.processors import ConditionalProcessor, HighlightMatchingBracketProcessor
from prompt_toolkit.styles import Style

from touretzky.repl.core import syntax
from touretzky.repl.core.environment import Environment
from touretzky.repl.core.transcript import CONTINUATION_PROMPT, PROMPT
from touretzky.repl.terminal.completion import NameCompleter, format_signature_hint
from touretzky.repl.terminal.highlighting import SyntaxHighlighter
from touretzky.repl.terminal.history import open_history

# The terminal's own palette, so that the colors suit a light or a dark background.
STYLE_RULES = {
    "prompt": "bold",
    "operator": "ansiblue bold",
    "string": "ansigreen",
    "unclosed": "ansigreen",
    "keyword": "ansimagenta",
    "number": "ansicyan",
    "comment": "ansibrightblack",
    "hint": "ansibrightblack",
    "matching-bracket.cursor": "fg:default bg:default bold underline",
    "matching-bracket.other": "fg:default bg:default reverse",
}
INPUT_HAS_FOCUS = has_focus("DEFAULT_BUFFER")
KEY_BINDINGS = KeyBindings()


def create_prompt_session(environment: Environment) -> PromptSession[str]:
    """Return a line editor that completes the names in `environment`."""
    session: PromptSession[str] = PromptSession(
        PROMPT,
        multiline=True,
        prompt_continuation=CONTINUATION_PROMPT,
        key_bindings=KEY_BINDINGS,
        history=open_history(),
        lexer=SyntaxHighlighter(),
        completer=NameCompleter(environment),
        complete_while_typing=False,
        input_processors=[ConditionalProcessor(HighlightMatchingBracketProcessor(), ~is_done)],
        style=Style.from_dict(STYLE_RULES),
        include_default_pygments_style=False,
        enable_suspend=True,
    )
    add_signature_hint(session, environment)
    return session


def add_signature_hint(session: PromptSession[str], environment: Environment) -> None:
    """Display the signature of the current call directly below the input of `session`."""

    def format_hint() -> str:
        text = session.default_buffer.document.text_before_cursor
        return format_signature_hint(text, environment, session.output.get_size().columns)

    window = Window(FormattedTextControl(format_hint), style="class:hint", dont_extend_height=True)
    session.layout.current_window.dont_extend_height = to_filter(True)
    hint = ConditionalContainer(window, ~is_done & ~has_completions)
    session.layout.container = HSplit([session.layout.container, hint], align=VerticalAlign.TOP)


@KEY_BINDINGS.add("enter", filter=INPUT_HAS_FOCUS)
def handle_enter(event: KeyPressEvent) -> None:
    """Accept the selected completion, continue an incomplete form, or submit a complete one."""
    buffer = event.current_buffer
    if buffer.complete_state and buffer.complete_state.current_completion:
        buffer.complete_state = None
    elif syntax.is_incomplete(buffer.text):
        insert_newline(event)
    else:
        buffer.validate_and_handle()


@KEY_BINDINGS.add("tab", filter=INPUT_HAS_FOCUS & ~has_completions)
def complete_name(event: KeyPressEvent) -> None:
    """Apply a unique completion synchronously, because the next key would cancel the menu."""
    buffer = event.current_buffer
    match list(buffer.completer.get_completions(buffer.document, CompleteEvent())):
        case [completion]:
            buffer.apply_completion(completion)
        case _:
            buffer.start_completion(insert_common_part=True)


@KEY_BINDINGS.add("escape", "enter", filter=INPUT_HAS_FOCUS)
def insert_newline(event: KeyPressEvent) -> None:
    """Insert a newline, and indent the new line."""
    buffer = event.current_buffer
    buffer.insert_text("\n" + " " * syntax.compute_indentation(buffer.document.text_before_cursor))
