"""The read-eval-print loops, for a terminal and for piped input."""

import sys
from collections.abc import Callable

from touretzky.common.files import is_terminal, read_text
from touretzky.repl.core import syntax
from touretzky.repl.core.environment import Environment
from touretzky.repl.core.help import BANNER
from touretzky.repl.core.listener import Listener, split_forms, split_submission
from touretzky.repl.core.streams import colorize_text, escape_surrogates
from touretzky.repl.core.transcript import (
    CONTINUATION_PROMPT,
    PROMPT,
    format_comment,
    format_entry,
)


def run_interactive_loop() -> int:
    """Evaluate input from the terminal until end of file, and return the exit status."""
    listener = Listener(echo=True)
    print(BANNER)
    read_input = create_input_reader(listener.environment)
    while not sys.stdin.closed:
        try:
            text = read_input()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return 0
        handle_input(listener, text)
    return 0


def create_input_reader(environment: Environment) -> Callable[[], str]:
    """Return a function that prompts for one input, with the line editor if it can run."""
    if sys.platform == "win32" and not is_terminal(sys.stdout):  # There the editor needs a console.
        return read_plain_input
    from touretzky.repl.terminal.editor import create_prompt_session

    return create_prompt_session(environment).prompt


def read_plain_input() -> str:
    """Prompt for lines until they are a complete input."""
    text = input(PROMPT)
    while syntax.is_incomplete(text):
        text += "\n" + input(CONTINUATION_PROMPT)
    return text


def handle_input(listener: Listener, text: str) -> None:
    """Evaluate each form in `text` with `listener`, stopping at a KeyboardInterrupt."""
    if escape_surrogates(text) != text:
        message = "Error: The input is not UTF-8, so it is ignored. Set the terminal to UTF-8."
        print(colorize_text(f"{message}\n", "red", sys.stdout))
        return
    source = ""
    try:
        for source in split_submission(text):
            if syntax.is_blank(source):
                write_error = listener.record_text(format_comment(source))
                print(colorize_text(write_error, "red", sys.stdout), end="")
                continue
            response = listener.evaluate_input(source)
            if response.exit_request:
                raise response.exit_request
            print(colorize_text(response.error, "red", sys.stdout))
    except KeyboardInterrupt:
        print("\rInterrupted.\n" + listener.record_text(format_comment(f"Interrupted: {source}")))


def run_batch_loop() -> int:
    """Print the transcript of the forms on standard input. Return 1 if any raised, else 0."""
    listener, has_failed = Listener(), False
    for index, source in enumerate(split_forms(read_text(None))):
        response = listener.evaluate_input(source)
        if response.output or not response.exit_request:
            print("\n" * (index > 0) + format_entry(source, response.output), end="", flush=True)
        if response.exit_request:
            raise SystemExit(response.exit_request.code or int(has_failed))
        has_failed |= bool(response.error)
    return int(has_failed)
