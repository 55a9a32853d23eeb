"""Replay transcripts, and report or accept the differences."""

import difflib
import re
import sys
from itertools import pairwise
from pathlib import Path

from touretzky import transcripts
from touretzky.common.errors import TouretzkyError
from touretzky.common.files import read_text, replace_atomically
from touretzky.repl.core import syntax
from touretzky.repl.core.isolation import SessionRunner, run_in_process
from touretzky.repl.core.streams import colorize_text, escape_surrogates
from touretzky.repl.core.transcript import Entry, join_entries, parse_entries
from touretzky.repl.core.transcript_detection import is_bullet_point, is_transcript

BUNDLED_DIRECTORY = Path(transcripts.__file__).parent
INDENTED_PROMPT = re.compile(r"(?m)^[^\S\n]+\*\s*\(")
# An indented prompt, a first form without a prompt, or an empty file.
MALFORMED_TRANSCRIPT = re.compile(rf"{INDENTED_PROMPT.pattern}|\A\s*(?:\(|\Z)")
DIFF_COLORS = {"-": "red", "+": "green", "@": "cyan"}
METADATA_PREFIXES = ("._", ".#", "~$")  # macOS's resource forks; Emacs's and Word's lock files


def find_transcripts(path: Path) -> list[Path]:
    """Return the .txt transcripts under `path` if it is a directory, and otherwise `[path]`."""
    if not path.is_dir():
        return [path]
    transcript_paths = []
    for file in sorted(path.rglob("*.[tT][xX][tT]")):
        if file.name.startswith(METADATA_PREFIXES) or file.is_dir():
            continue
        if is_transcript_candidate(file):
            transcript_paths.append(file)
        else:
            print(escape_surrogates(f"{file}: not a transcript, so ignored"))
    if not transcript_paths:
        raise TouretzkyError(f"{path} has no transcripts, which are .txt files that contain forms.")
    return transcript_paths


def is_transcript_candidate(path: Path) -> bool:
    """Return whether the file at `path` is a transcript, or may be a malformed one."""
    try:
        text = read_text(path)
    except TouretzkyError:
        return True
    return is_transcript(path, parse_entries(text)) or bool(MALFORMED_TRANSCRIPT.search(text))


def diff_file(
    path: Path, exact: bool, accept: bool, run_session: SessionRunner = run_in_process
) -> bool:
    """Replay the transcript at `path`, print the differences, and return whether it now matches."""
    is_bundled = path.is_relative_to(BUNDLED_DIRECTORY)
    name = escape_surrogates(str(path.relative_to(BUNDLED_DIRECTORY) if is_bundled else path))
    text = read_text(path)
    recorded_entries = parse_transcript(text, path, name)
    try:
        outputs = replay_entries(recorded_entries, run_session)
    except TouretzkyError as error:
        raise TouretzkyError(f"{name}: {error}") from error
    replayed_entries, accepted_entries = list(recorded_entries), list(recorded_entries)
    for index, (entry, output) in enumerate(zip(recorded_entries, outputs, strict=True)):
        if not entry.has_output(output, exact):
            if not INDENTED_PROMPT.search(output):
                reject_indented_prompt(entry.output, name)
            replayed_entries[index] = entry.replace_output(output, keep_old_lines=False)
            accepted_entries[index] = entry.replace_output(output, keep_old_lines=True)
    if replayed_entries == recorded_entries:
        print(f"{name}: ok")
        return True
    print_diff(join_entries(recorded_entries), join_entries(replayed_entries), name)
    if not accept:
        print(f"{name}: differs")
        return False
    if read_text(path) != text:
        raise TouretzkyError(f"{name} was modified during the replay, so it is not rewritten.")
    write_transcript(path, join_entries(accepted_entries), name)
    has_new_comments = accepted_entries != replayed_entries
    print(f"{name}: accepted" + "; the replaced lines are now comments" * has_new_comments)
    return True


def parse_transcript(text: str, path: Path, name: str) -> list[Entry]:
    """Return the entries of `text`, read from `path`. Raise an error if it cannot be replayed."""
    entries = parse_entries(text)
    for entry in entries:
        reject_indented_prompt(entry.trailer, name)
    if not is_transcript(path, entries):
        raise TouretzkyError(f"{name} has no forms. A form's line starts with '* ('.")
    for index, entry in enumerate(entries):
        if is_bullet_point(entry):
            line_number = compute_line_number(entries, index)
            raise TouretzkyError(f"Line {line_number} of {name} is not a form. Put ; before its *.")
        if syntax.is_incomplete(entry.source):
            line_number = compute_line_number(entries, index)
            raise TouretzkyError(f"The form at line {line_number} of {name} is never closed.")
    return entries


def compute_line_number(entries: list[Entry], index: int) -> int:
    """Return the 1-based number of the first line of `entries[index]`."""
    return join_entries(entries[:index]).count("\n") + 1


def reject_indented_prompt(text: str, name: str) -> None:
    """Raise an error if `text` has an indented prompt, whose form would be parsed as output."""
    if INDENTED_PROMPT.search(text):
        raise TouretzkyError(f"{name} has an indented prompt. The * must start its line.")


def replay_entries(entries: list[Entry], run_session: SessionRunner) -> list[str]:
    """Return the output of each of `entries`, calling `run_session` once for each session."""
    boundaries = [index for index, entry in enumerate(entries, 1) if entry.is_session_end]
    sources = [entry.source for entry in entries]
    sessions = [sources[start:end] for start, end in pairwise([0, *boundaries, len(entries)])]
    return [output for session in sessions for output in run_session(session)]


def print_diff(recorded_text: str, replayed_text: str, name: str) -> None:
    """Print a unified diff from `recorded_text` to `replayed_text`, with `name` in its header."""
    versions = recorded_text.splitlines(), replayed_text.splitlines()
    for line in difflib.unified_diff(*versions, name, f"{name} (replayed)", lineterm=""):
        color = DIFF_COLORS.get(line[0])
        print(colorize_text(line, color, sys.stdout) if color else line)


def write_transcript(path: Path, text: str, name: str) -> None:
    """Replace the file at `path` with `text`. Raise an error if it is in transcripts/paper."""
    if path.resolve().parent.parts[-2:] == ("transcripts", "paper"):
        raise TouretzkyError(f"{name} is the paper's own printout, so it is never rewritten.")
    with replace_atomically(path) as stream:
        stream.write(text.encode())
