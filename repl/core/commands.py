"""The REPL's own commands: help, describe, apropos, load, dribble, backtrace and quit."""

import os
import traceback
from pathlib import Path
from typing import NoReturn

import hy

import touretzky
from touretzky.common.errors import TouretzkyError
from touretzky.common.files import parse_path, read_text
from touretzky.repl.core import syntax
from touretzky.repl.core.environment import Environment
from touretzky.repl.core.experiment_support import describe_name, register_script_loader
from touretzky.repl.core.help import (
    COMMAND_NAMES,
    format_description,
    format_index,
    format_overview,
    format_topic_index,
    get_summary,
)
from touretzky.repl.core.search_terms import find_related_functions
from touretzky.repl.core.transcript import NEW_SESSION_MARKER, parse_entries
from touretzky.repl.core.transcript_detection import SOURCE_SUFFIXES, is_bullet_point, is_transcript

LAST_ERROR_VARIABLE = hy.mangle("*e")
# A backtrace omits the frames of the whole REPL package, and of Hy.
INTERNAL_PATH_PREFIXES = (
    f"{Path(__file__).parents[1]}{os.sep}",
    f"{Path(hy.__file__).parent}{os.sep}",
)


class Commands:
    """Each method in `COMMAND_NAMES` is a REPL command, and its docstring is the help text."""

    def __init__(self, environment: Environment, is_replay: bool = False) -> None:
        self.environment, self.is_replay = environment, is_replay
        self.recorded_paths: set[Path] = set()
        self.dribble_path: Path | None = None
        environment.builtins.update({name: getattr(self, name) for name in COMMAND_NAMES})
        register_script_loader()

    def help(self, target: object = None) -> None:
        """Print an overview of the main functions, or describe `target`."""
        if target is None:
            print(format_overview())
        else:
            self.describe(target)

    def describe(self, target: object = "describe") -> None:
        """Print the signature and documentation of `target`: a quoted name, or any value."""
        if isinstance(target, str) and target:
            print(describe_name(str(target), self.environment.resolve_name))
        else:
            print(format_description(hy.unmangle(getattr(target, "__name__", "it")), target))

    def apropos(self, text: str = "") -> None:
        """List the functions that match `text`, or without it the public API by topic.

        `text` is matched against names, summaries and standard terms, such as "loss".
        """
        summaries, query = collect_summaries(self.environment), str(text).lower()
        names = find_related_functions(query)
        names += [name for name in summaries if query in f"{name} {summaries[name]}".lower()]
        matches = {name: summaries[name] for name in names}
        listing = format_index(matches) if query else format_topic_index(matches)
        print(listing or f"No function matches {text}. (apropos) lists the public API.")

    def load(self, file: str | Path) -> None:
        """Evaluate the Hy forms in `file` in this session, without printing their values."""
        self.environment.load_file(parse_path(file))

    def dribble(self, file: str | Path | None = None) -> None:
        """Append this session's transcript to `file`, or without `file` stop recording."""
        if file is None:
            print("Recording stopped." if self.dribble_path else "Nothing is being recorded.")
            self.dribble_path = None
        else:
            path = parse_path(file).expanduser()
            if not self.is_replay and path.absolute() not in self.recorded_paths:
                append_text(path, choose_session_separator(path))
                self.recorded_paths.add(path.absolute())
            self.dribble_path = path.absolute()
            print(f"Recording in {file}. (dribble) stops.")

    def backtrace(self) -> None:
        """Print the stack trace of the last error, which is the value of *e."""
        error = self.environment.variables.get(LAST_ERROR_VARIABLE)
        if error is None:
            print("There has been no error.")
            return
        user_frames = [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if not frame.filename.startswith(INTERNAL_PATH_PREFIXES)
        ]
        lines = traceback.format_list(user_frames) + traceback.format_exception_only(error)
        print("".join(lines), end="")

    def quit(self, status: int = 0) -> NoReturn:
        """Exit with `status`, as Ctrl-D does with 0."""
        raise SystemExit(status)


def collect_summaries(environment: Environment) -> dict[str, str]:
    """Return the summary of each public, command or user-defined name in `environment`."""
    variables = environment.variables
    mangled = {*touretzky.__all__, *COMMAND_NAMES, *variables, *variables["_hy_macros"]} - {"hy"}
    names = sorted(hy.unmangle(name) for name in mangled if not name.startswith(("_", "hyx_X")))
    return {name: get_summary(environment.resolve_name(name)) for name in names}


def choose_session_separator(path: Path) -> str:
    """Return the text to append to `path` before a new session. Reject a non-transcript."""
    text = read_text(path) if path.is_file() else ""
    if not text or syntax.is_blank(text) and path.suffix.lower() not in SOURCE_SUFFIXES:
        return ""
    entries = parse_entries(text)
    if not is_transcript(path, entries) or any(map(is_bullet_point, entries)):
        raise TouretzkyError(f"{path} is not a transcript, so nothing is added. Choose a new name.")
    return NEW_SESSION_MARKER


def append_text(path: Path, text: str) -> None:
    """Append `text` to the file at `path`, after a blank line unless the file is empty."""
    try:
        with path.open("a", encoding="utf-8") as stream:
            stream.write(f"\n{text}" if text and stream.tell() else text)
    except OSError as error:
        raise TouretzkyError(f"Cannot write {path}: {error.strerror}.") from error
