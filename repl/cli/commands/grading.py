"""The grade command."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from touretzky.common.errors import fail
from touretzky.repl.cli.commands import AddCommand


def add_commands(add_command: AddCommand) -> None:
    add_grading_arguments(add_command("grade", grade_files))


def add_grading_arguments(parser: ArgumentParser) -> None:
    add_argument = parser.add_argument
    add_argument("key", metavar="KEY", type=Path, help="a transcript, or a table of forms")
    add_argument("directory", metavar="DIRECTORY", type=Path, help="the submissions")
    add_argument("--timeout", metavar="SECONDS", type=float, help="the limit for each submission")
    add_argument("-o", dest="csv", metavar="FILE", type=Path, help="also write the grades as CSV")
    add_argument(
        "--force", action="store_true", default=SUPPRESS, help="replace a FILE that has been edited"
    )


def grade_files(options: Namespace) -> int:
    """Grade each submission in a directory against a key, and print a row for it.

    A submission is code and will be run, with your permissions: this is no sandbox.
    """
    from touretzky.common.output_files import FORCE_OPTION, check_output, write_output
    from touretzky.common.table_files import format_csv
    from touretzky.repl.grading.api import DEFAULT_TIMEOUT, grade_directory

    if options.csv:
        if options.csv.suffix.lower() != ".csv":
            fail(f"-o writes CSV, so its file name must end in .csv; got {options.csv}.")
        check_output(options.csv, options.force, FORCE_OPTION)
    timeout = DEFAULT_TIMEOUT if options.timeout is None else options.timeout
    excluded_paths = [options.csv.expanduser()] if options.csv else []
    grades = grade_directory(options.key, options.directory, timeout, excluded_paths)
    try:
        print(grades)
    finally:  # The file is written even if standard output is a closed pipe.
        if options.csv:
            contents = format_csv(grades.to_table()).encode()
            write_output(options.csv, contents, options.force, FORCE_OPTION)
    return 0
