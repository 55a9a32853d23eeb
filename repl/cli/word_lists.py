"""The derive and check commands."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from itertools import chain, islice
from pathlib import Path

import touretzky
from touretzky.common.errors import TouretzkyError
from touretzky.common.files import describe_source
from touretzky.common.progress import suspend_progress_bar
from touretzky.manymaps.arguments import resolve_config
from touretzky.phonology.grammar.language import Language
from touretzky.repl.core.streams import report_error
from touretzky.workbench.checking import FileJob, check_rows, create_report, derive_block
from touretzky.workbench.display.reports import UnknownSymbols, format_report_parts
from touretzky.workbench.word_lists.block_reader import Block
from touretzky.workbench.word_lists.headers import ColumnSelection

BlockOutput = tuple[bytes, list[tuple[int, str]]]  # the rows, and (line number, error) pairs
MIN_PARALLEL_BLOCK_COUNT = 4  # Fewer blocks take less time than starting the workers.


def create_job(options: Namespace) -> FileJob:
    """Return the job that the command-line `options` specify."""
    language = options.language
    if language.lower().endswith(".hy"):
        language = load_language_file(Path(language))
    config = resolve_config(language, options.ordered)
    columns = ColumnSelection(options.column, getattr(options, "surface_column", None))
    file = None if options.file == "-" else options.file
    return FileJob(config, file, options.segmented, columns)


def derive_list(job: FileJob) -> int:
    """Print each entry of `job` with its surface form, and return the exit status."""
    status, source_name, unknown_symbols = 0, describe_source(job.file), UnknownSymbols()
    bytes(30 << 20)  # Freeing 30 MB raises glibc's trim threshold, so blocks reuse their memory.
    for rows, errors in format_blocks(job):
        for line_number, error in errors:
            if is_interactive(job) or not unknown_symbols.record_error(line_number, error):
                status = report_error(f"{source_name}, line {line_number}: {error}")
        with suspend_progress_bar(sys.stdout):
            sys.stdout.buffer.write(rows)
            sys.stdout.flush()
    for line_number, error in unknown_symbols.summarize_errors():
        status = report_error(f"{source_name}, line {line_number}: {error}")
    return status


def is_interactive(job: FileJob) -> bool:
    """Return whether `job` reads its words from a terminal."""
    return job.file is None and sys.stdin.isatty()


def format_blocks(job: FileJob) -> Iterator[BlockOutput]:
    """Yield the output of each block of `job`, using worker processes for a long input."""
    blocks, process_block = job.iterate_blocks(), partial(format_block, job)
    yield from map(process_block, islice(blocks, None if is_interactive(job) else 1))
    next_blocks = list(islice(blocks, MIN_PARALLEL_BLOCK_COUNT))
    if len(next_blocks) < MIN_PARALLEL_BLOCK_COUNT:
        yield from map(process_block, next_blocks)
    else:
        from touretzky.common.parallel import map_parallel

        yield from map_parallel(process_block, chain(next_blocks, blocks))


def format_block(job: FileJob, block: Block) -> BlockOutput:
    """Derive the entries of `block`, and return their output rows and errors."""
    result = derive_block(job, block)
    surface_forms = result.batch.encode_surfaces(True).split(b"\n")
    for index in result.errors:
        surface_forms[index] = b"*"
    # Formatting one template is faster than joining each row.
    template = f"{block.entries}\n".encode().replace(b"%", b"%%").replace(b"\n", b"\t%b\n")
    errors = [(block.lines[index], error) for index, error in sorted(result.errors.items())]
    return template % tuple(surface_forms), errors


def check_table(job: FileJob) -> int:
    """Print each mismatch in the table of `job`, then the totals, and return the exit status."""
    report = create_report(job)
    for part in format_report_parts(check_rows(job, report), report):
        with suspend_progress_bar(sys.stdout):
            print(part)
    return int(report.derived != report.total)


def load_language_file(path: Path) -> Language:
    """Return the language that the Hy file at `path` defines; of several, the one named as it."""
    from touretzky.repl.cli.scripts import create_script_environment
    from touretzky.repl.core.error_messages import describe_error

    environment = create_script_environment(path)
    try:
        with redirect_stdout(sys.stderr):  # Standard output is reserved for the table.
            environment.load_file(path)
    except SystemExit as exit_request:
        message = f"{path} quits before any word is derived. Remove the call to quit or exit."
        raise TouretzkyError(message) from exit_request
    except Exception as error:
        raise TouretzkyError(describe_error(error, environment)) from error
    languages = {
        value.name: value
        for name, value in environment.variables.items()
        if isinstance(value, Language)
        and not (name in touretzky.LANGUAGE_NAMES and value is getattr(touretzky, name))
    }
    if path.stem in languages or len(languages) == 1:
        return languages.get(path.stem) or languages.popitem()[1]
    if not languages:
        raise TouretzkyError(f"{path} defines no language. It needs a deflanguage form.")
    names = " and ".join(languages)
    raise TouretzkyError(f"{path} defines {names}. Name the file after the one to use.")
