"""The requests that the page sends to its worker. Arguments, results and events are JSON."""

import json
import sys
from collections.abc import Callable

from touretzky.repl.browser.examples import read_example_input
from touretzky.repl.browser.runtime.session import PageListener
from touretzky.repl.core import syntax
from touretzky.repl.core.completion import (
    find_completions,
    find_enclosing_signature,
    summarize_name,
)
from touretzky.repl.core.error_messages import describe_error
from touretzky.repl.core.interrupts import handle_interrupts
from touretzky.repl.core.user_imports import enable_working_directory_imports


class RequestHandler:
    """Each method after `handle_request` is a request. `send_event` takes an event's JSON."""

    def __init__(self, send_event: Callable[[str], object]) -> None:
        def emit(kind: str, **fields: object) -> None:
            send_event(json.dumps({"kind": kind, **fields}))

        self.listener = PageListener(emit)
        self.environment = self.listener.environment

    def handle_request(self, name: str, arguments_json: str) -> str:
        """Call the method `name` with the list `arguments_json`, and return its result."""
        try:
            with handle_interrupts():
                return json.dumps(getattr(self, name)(*json.loads(arguments_json)))
        except KeyboardInterrupt:
            return json.dumps("interrupted")

    def evaluate_submission(self, text: str) -> str:
        return self.listener.evaluate_submission(text)

    def run_example(self, name: str) -> str:
        return self.listener.evaluate_submission(read_example_input(name))

    def diff_transcripts(self, file_name: str | None) -> str:
        return self.listener.diff_transcripts(file_name)

    def render_frame(self, figure_index: int, frame_index: int) -> dict[str, str]:
        """Return the `svg` of a frame, or an `error` message."""
        from touretzky.common.svg_renderer import render_svg

        try:
            return {"svg": render_svg(self.listener.figures[figure_index][frame_index])}
        except Exception as error:  # A picture past a limit of size must not end the session.
            return {"error": describe_error(error, self.environment)}

    def analyze_input(self, before_cursor: str, after_cursor: str) -> dict[str, object]:
        """Return what the editor needs to highlight, indent and submit its text."""
        text = before_cursor + after_cursor
        return {
            "fragments": syntax.split_fragments(text),
            "isIncomplete": syntax.is_incomplete(text),
            "indentation": syntax.compute_indentation(before_cursor),
        }

    def find_signature(self, before_cursor: str) -> list[str]:
        return find_enclosing_signature(before_cursor, self.environment)

    def find_completions(self, before_cursor: str) -> tuple[str, list[str]]:
        return find_completions(before_cursor, self.environment)

    def summarize_name(self, name: str) -> str:
        return summarize_name(name, self.environment)


def start_session(send_event: Callable[[str], object]) -> Callable[[str, str], str]:
    """Configure the interpreter as the touretzky command does, and return the request handler."""
    sys.dont_write_bytecode = True  # It would be listed among the user's files.
    sys.path[:] = [directory for directory in sys.path if directory.startswith("/lib/")]
    enable_working_directory_imports()
    return RequestHandler(send_event).handle_request
