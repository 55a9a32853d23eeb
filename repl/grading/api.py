"""The public function that grades submissions, and its result."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from touretzky.common.errors import TouretzkyError, check_number, fail
from touretzky.common.files import parse_path
from touretzky.common.progress import track_progress
from touretzky.common.tables import Table, TableResult
from touretzky.repl.core.isolation import CAN_START_PROCESSES, preload_modules
from touretzky.repl.grading.keys import Key, read_key
from touretzky.repl.grading.submissions import check_submission, list_submissions, make_printable

DEFAULT_TIMEOUT = 60
MAX_TIMEOUT = 86_400
MAX_FAILURE_LENGTH = 300


class Grade(NamedTuple):
    """The points that one `submission` `passed`, out of `total`, and its `first_failure`."""

    submission: str
    passed: int
    total: int
    first_failure: str


class Grades(TableResult, list[Grade]):
    """A list of grades, which displays as a table."""

    def to_table(self) -> Table:
        return Table(
            [list(map(str, grade)) for grade in self],
            Grade._fields,
            lambda cells: [cells[0], f"{cells[1]} of {cells[2]}", cells[3]],
        )


def grade_submissions(
    key: str | Path, directory: str | Path, *, timeout: float = DEFAULT_TIMEOUT
) -> Grades:
    """Grade each file in `directory` against `key`: (grade-submissions "key.txt" "week-3").

    If `key` is a transcript, each submission is a script or a transcript, after which the key's
    forms run; each whose output matches is a point.  If it is a table of forms, each submission is
    a rule file, and each derived form is a point.  A submission is stopped after `timeout` seconds.
    Each grade has a .submission, .passed, .total and .first-failure.
    Submissions are code, and run with your permissions: this is no sandbox.
    """
    return grade_directory(parse_path(key), parse_path(directory), timeout)


def grade_directory(
    key_path: Path, directory: Path, timeout: float, excluded_paths: Iterable[Path] = ()
) -> Grades:
    """Return the grades of `grade_submissions`, treating no `excluded_paths` as submissions."""
    if not CAN_START_PROCESSES:
        fail("Grading runs each submission in a process, and this platform has none.")
    if not check_number("The timeout", timeout, MAX_TIMEOUT):
        fail("The timeout must be above 0 seconds.")
    key = read_key(key_path.expanduser())
    root = directory.expanduser()
    paths = list_submissions(root, [key.path, *excluded_paths])
    preload_modules("demo chunk derive")
    return Grades(
        grade_submission(key, path, path.relative_to(root).as_posix(), timeout)
        for path in track_progress(paths, "Grading", "submissions")
    )


def grade_submission(key: Key, path: Path, name: str, timeout: float) -> Grade:
    """Return the grade, under `name`, of the submission at `path`."""
    try:
        check_submission(path)
        passed_count, failure = key.grade(path, timeout)
    except TouretzkyError as error:
        passed_count, failure = 0, str(error)
    summary = " ".join(failure.split())
    if len(summary) > MAX_FAILURE_LENGTH:
        summary = summary[: MAX_FAILURE_LENGTH - 3] + "..."
    return Grade(make_printable(name), passed_count, key.total, make_printable(summary))
