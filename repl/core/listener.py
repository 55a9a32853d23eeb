"""The evaluate and print steps of the REPL: from source text to its transcript output."""

from itertools import count
from typing import NamedTuple

import hy

from touretzky.common.errors import TouretzkyError
from touretzky.repl.core import syntax, transcript
from touretzky.repl.core.commands import LAST_ERROR_VARIABLE, Commands, append_text
from touretzky.repl.core.descriptor_capture import capture_descriptors
from touretzky.repl.core.environment import Environment
from touretzky.repl.core.error_messages import format_error
from touretzky.repl.core.output_capture import CaptureFactory, forward_output
from touretzky.repl.core.printer import format_value

RESULT_VARIABLES = [hy.mangle(name) for name in ("*1", "*2", "*3")]
# Inputs that are accepted without parentheses, for users who are new to Lisp.
COMMAND_ALIASES = {"help": "(help)", "?": "(help)", "quit": "(quit)", "exit": "(quit)"}


class Response(NamedTuple):
    """The captured output of one input, its error message, and any SystemExit that it raised."""

    captured_output: str
    error: str
    exit_request: SystemExit | None = None

    @property
    def output(self) -> str:
        """The captured output followed by the error message."""
        return self.captured_output + self.error


class Listener:
    """One REPL session.

    If `echo`, output is displayed as it is printed. If `is_replay`, dribble writes no file.
    `capture_output` collects each input's output; the default needs `os.dup2` and a thread.
    """

    def __init__(
        self,
        echo: bool = False,
        is_replay: bool = False,
        capture_output: CaptureFactory = capture_descriptors,
    ) -> None:
        self.echo, self.capture_output = echo, capture_output
        self.environment = Environment()
        self.commands = Commands(self.environment, is_replay)
        self.input_counter = count(1)

    def evaluate_input(self, source: str) -> Response:
        """Evaluate `source`, and record it if the same dribble file is active before and after."""
        dribble_path = self.commands.dribble_path
        response = self.evaluate_source(source)
        if not dribble_path or dribble_path != self.commands.dribble_path or response.exit_request:
            return response
        write_error = self.record_text(transcript.format_entry(source, response.output))
        return Response(response.captured_output, response.error + write_error)

    def record_text(self, text: str) -> str:
        """Append `text` to any dribble file. On failure, stop recording and return the message."""
        try:
            if self.commands.dribble_path and not self.commands.is_replay:
                append_text(self.commands.dribble_path, text)
        except TouretzkyError as error:
            self.commands.dribble_path = None
            return f"Error: {error} Recording stopped.\n"
        return ""

    def evaluate_source(self, source: str) -> Response:
        """Print the value of each form in `source`, stopping at the first error."""
        filename, error_message, exit_request = f"<input {next(self.input_counter)}>", "", None
        needs_capture = not self.echo or self.commands.dribble_path
        with self.capture_output(self.echo) if needs_capture else forward_output() as capture:
            try:
                for value in self.environment.evaluate_forms(source, filename):
                    capture.finish_line()
                    if value is not None:
                        self.store_result(value)
                        self.print_value(value)
            except SystemExit as request:
                exit_request = request
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                self.environment.variables[LAST_ERROR_VARIABLE] = error
                error_message = format_error(error, self.environment) + "\n"
            capture.finish_line()
            return Response(capture.pop_text(), error_message, exit_request)

    def print_value(self, value: object) -> None:
        """Print `value`, the result of a form. A front end may override this to draw it."""
        print(format_value(value))

    def store_result(self, value: object) -> None:
        """Bind *1 to `value`, and shift the previous results to *2 and *3."""
        variables = self.environment.variables
        results = [value, *map(variables.get, RESULT_VARIABLES)]
        variables.update(zip(RESULT_VARIABLES, results, strict=False))


def split_forms(text: str) -> list[str]:
    """Return the inputs in `text`, which may be a transcript with prompts and output."""
    if transcript.has_leading_prompt(text):
        return [entry.source for entry in transcript.parse_entries(text.lstrip()) if entry.source]
    return [source.strip() for source in syntax.split_inputs(text) if not syntax.is_blank(source)]


def split_submission(text: str) -> list[str]:
    """Return the inputs and comments in `text`, which was typed or pasted at an editor's prompt."""
    text = COMMAND_ALIASES.get(text.strip(), text)
    if transcript.has_leading_prompt(text):
        return split_forms(text)
    return [source.strip() for source in syntax.split_inputs(text)]
