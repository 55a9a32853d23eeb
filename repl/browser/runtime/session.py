"""The page's listener, which reports each input and its output as events."""

from pathlib import Path
from typing import Protocol

from touretzky.common.errors import TouretzkyError
from touretzky.common.pictures import Frames, receive_pictures
from touretzky.common.progress import redirect_progress
from touretzky.common.tables import TableResult, render_html
from touretzky.repl.core import syntax
from touretzky.repl.core.isolation import run_isolated_session
from touretzky.repl.core.listener import Listener, split_submission
from touretzky.repl.core.output_capture import StreamCapture
from touretzky.repl.core.printer import format_value
from touretzky.repl.core.replay import BUNDLED_DIRECTORY, diff_file, find_transcripts
from touretzky.repl.core.transcript import format_comment, format_entry


class EventSink(Protocol):
    """A function that sends an event to the page. Each of `fields` must be valid JSON data."""

    def __call__(self, kind: str, **fields: object) -> None: ...


class PageListener(Listener):
    """A session whose output goes to `emit`. page/src/entries.js displays each kind of event."""

    def __init__(self, emit: EventSink) -> None:
        super().__init__(capture_output=lambda _echo: self.start_capture().redirect_streams())
        self.emit = emit
        self.figures: list[Frames] = []
        self.emitted_count = 0  # of `figures`

    def start_capture(self) -> StreamCapture:
        self.capture = StreamCapture(self.emit_output)
        return self.capture

    def emit_output(self, text: str) -> None:
        self.emit("output", text=text)

    def emit_progress(self, text: str) -> None:
        self.emit("progress", text=text)

    def emit_figures(self) -> None:
        """Announce the figures that have not been. The page requests each frame that it shows."""
        for index, frames in enumerate(self.figures[self.emitted_count :], self.emitted_count):
            self.emit("figure", figureIndex=index, frameCount=len(frames))
        self.emitted_count = len(self.figures)

    def add_figure(self, frames: Frames) -> None:
        """Store `frames`. A single picture is published before its text, but is shown after it."""
        self.emit_figures()
        self.figures.append(frames)
        if len(frames) > 1:
            self.emit_figures()

    def print_value(self, value: object) -> None:
        """Draw `value` if it is a table, whose text then goes only to the transcript."""
        if isinstance(value, TableResult):
            self.capture.chunks.append(f"{format_value(value)}\n")
            self.emit("table", html=render_html(value.to_table().truncate_rows()))
        else:
            super().print_value(value)

    def evaluate_submission(self, text: str) -> str:
        """Evaluate each input in `text`. Return "done", "interrupted" or "exited"."""
        for source in filter(None, split_submission(text)):
            if syntax.is_blank(source):
                self.add_comment(source)
            elif (status := self.evaluate_entry(source)) != "done":
                return status
        return "done"

    def evaluate_entry(self, source: str) -> str:
        """Evaluate `source` as one entry of the log. The result is as in `evaluate_submission`."""
        interruption = format_comment(f"Interrupted: {source}")
        try:
            # Until the form ends, its transcript is the one that is true if the page is closed.
            self.emit("input", fragments=syntax.split_fragments(source), transcript=interruption)
            with redirect_progress(self.emit_progress), receive_pictures(self.add_figure):
                response = self.evaluate_input(source)
        except KeyboardInterrupt:
            self.emit_error(self.record_text(interruption))
            return "interrupted"
        finally:
            self.emit_figures()
        self.emit_error(response.error)
        transcript = format_entry(source, response.output)
        self.emit("end", transcript=format_comment(source) if response.exit_request else transcript)
        return "exited" if response.exit_request else "done"

    def add_comment(self, source: str) -> None:
        """Display the comment `source`, and record it in any dribble file."""
        comment = format_comment(source)
        self.emit("comment", text=comment, transcript=comment)
        self.emit_error(self.record_text(comment))

    def emit_error(self, message: str) -> None:
        if message:
            self.emit("error", text=message)

    def diff_transcripts(self, file_name: str | None) -> str:
        """Replay the transcript `file_name`, or if it is None the bundled ones, and show diffs."""
        self.emit("diff", text=f"touretzky diff {file_name or ''}".strip(), transcript="")
        paths = find_transcripts(Path(file_name) if file_name else BUNDLED_DIRECTORY)
        with self.start_capture().redirect_streams():
            for path in paths:
                self.emit_progress(f"Replaying {path.name}")
                try:
                    diff_file(path, exact=False, accept=False, run_session=run_isolated_session)
                except TouretzkyError as error:
                    self.emit_error(f"Error: {error}\n")
        return "done"
