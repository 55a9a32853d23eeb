"""The derive command with --inverse."""

import sys

from touretzky.common.errors import TouretzkyError
from touretzky.common.files import describe_source
from touretzky.common.progress import suspend_progress_bar, track_progress
from touretzky.manymaps.batch import format_entry_error
from touretzky.manymaps.inversion.api import NO_FORM_MESSAGE, check_invertible, invert_entry
from touretzky.repl.core.streams import report_error
from touretzky.workbench.checking import FileJob
from touretzky.workbench.word_lists.block_reader import read_blocks
from touretzky.workbench.word_lists.headers import SurfaceSelection


def invert_list(job: FileJob, deletions: int, boundaries: int) -> int:
    """Print a row for each underlying form of each entry of `job`, and return the exit status."""
    status, config = 0, check_invertible(job.config, deletions, boundaries)
    selection = job.selection if job.selection.columns["underlying"] else SurfaceSelection()
    rows = (
        row
        for block in read_blocks(job.file, selection)
        for row in zip(block.lines, block.underlying, strict=True)
    )
    for line_number, entry in track_progress(rows, "Inverting", "words"):
        try:
            forms: list[str] = invert_entry(config, entry, job.segmented, deletions, boundaries)
            message = format_entry_error(entry, NO_FORM_MESSAGE)
        except TouretzkyError as error:
            forms, message = [], str(error)
        if not forms:
            status = report_error(f"{describe_source(job.file)}, line {line_number}: {message}")
        with suspend_progress_bar(sys.stdout):
            sys.stdout.buffer.write("".join(f"{entry}\t{x}\n" for x in forms or "*").encode())
            sys.stdout.flush()
    return status
