"""The two kinds of key.  Expected output stays in this process, which runs no submission's code."""

from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from touretzky.common.errors import fail
from touretzky.common.files import read_text
from touretzky.repl.core.replay import is_transcript_candidate, parse_transcript
from touretzky.repl.core.transcript import COMMENT_LINE, Entry, escape_output, normalize_output
from touretzky.repl.grading.processes import ProcessResult, run_job
from touretzky.repl.grading.submissions import copy_submission
from touretzky.repl.grading.worker import Job

MAX_FORM_LENGTH = 80


class TranscriptKey(NamedTuple):
    """The transcript at `path`, whose `entries` each have a form and its expected output."""

    path: Path
    entries: list[Entry]

    @property
    def total(self) -> int:
        return len(self.entries)

    def grade(self, submission: Path, timeout: float) -> tuple[int, str]:
        """Return the points of `submission`, and its first failure or ''."""
        sources = [entry.source for entry in self.entries]
        job = Job(submission.name, sources, None)
        records, process_error = run_submission(submission, self.path, job, timeout)
        if not records:
            return 0, f"The submission {process_error}."
        status, *outputs = records
        failures = [
            f"{abbreviate_form(entry.source)} "
            + (process_error if output is None else describe_difference(entry, output))
            + "."
            for entry, output in zip_longest(self.entries, outputs)
            if output is None or not entry.has_output(output, exact=False)
        ]
        # A script's error is a failure in itself.  A call to quit only explains a later one.
        cause = status["error"] or "The script quit." * bool(status["quit"] and failures)
        return self.total - len(failures), " ".join([cause, *failures[:1]])


class TableKey(NamedTuple):
    """The table at `path`, which has `total` pairs of underlying and surface forms."""

    path: Path
    total: int

    def grade(self, submission: Path, timeout: float) -> tuple[int, str]:
        """Return the points of `submission`, and its first failure or ''."""
        job = Job(submission.name, [], str(self.path.absolute()))
        records, process_error = run_submission(submission, self.path, job, timeout)
        if not records:
            return 0, f"The submission {process_error}."
        return records[0]["passed"], records[0]["error"]


Key = TranscriptKey | TableKey


def read_key(path: Path) -> Key:
    """Return the key at `path`, or raise an error if it is neither a transcript nor a table."""
    text = read_text(path)
    if is_transcript_candidate(path):
        entries = parse_transcript(text, path, str(path))
        if any(entry.is_session_end for entry in entries):
            fail(f"{path} has more than one session, and a key's forms run in the submission's.")
        return TranscriptKey(path, [entry for entry in entries if entry.source])
    from touretzky import check, read_language

    report = check(read_language([]), path)
    report.skipped.print_note(str(path))
    return TableKey(path, report.total)


def run_submission(submission: Path, key_path: Path, job: Job, timeout: float) -> ProcessResult:
    """Run `job` in a temporary directory that has a copy of `submission`."""
    with TemporaryDirectory(prefix="touretzky-", ignore_cleanup_errors=True) as directory:
        copy_submission(submission, key_path, "\n".join(job.sources), Path(directory))
        return run_job(job, Path(directory), timeout)


def describe_difference(entry: Entry, output: str) -> str:
    """Return a phrase with the first line at which `output` differs from that of `entry`."""
    texts = escape_output(output), COMMENT_LINE.sub("", entry.output)
    line_pairs = zip_longest(*map(normalize_output, texts), fillvalue="nothing")
    actual, expected = next((x for x in line_pairs if x[0] != x[1]), ("other lines", "the key's"))
    return f"gave {actual.strip()}; expected {expected.strip()}"


def abbreviate_form(source: str) -> str:
    return source if len(source) <= MAX_FORM_LENGTH else source[: MAX_FORM_LENGTH - 3] + "..."
