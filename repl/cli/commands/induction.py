"""The induce and solve commands."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from touretzky.common.errors import fail
from touretzky.repl.cli.commands import AddCommand
from touretzky.repl.cli.commands.derivation import add_column_arguments


def add_commands(add_command: AddCommand) -> None:
    add_induction_arguments(add_command("induce", induce_rules))
    add_solver_arguments(add_command("solve", solve_table))


def add_induction_arguments(parser: ArgumentParser) -> None:
    add_argument = parser.add_argument
    add_argument("file", metavar="PAIRS", help="a table or a paradigm, or - for standard input")
    add_argument(
        "--held-out", metavar="PROPORTION", type=float, default=0, help="the size of the test set"
    )
    add_column_arguments(parser, has_surface_forms=True)


def induce_rules(options: Namespace) -> int:
    """Learn rules from underlying and surface forms, and print them as a language."""
    from touretzky import induce

    columns = {"column": options.column, "surface_column": options.surface_column}
    file = None if options.file == "-" else options.file
    result = induce(file, held_out=options.held_out, **columns)
    return print_result(result, result.interrupted)


def print_result(result: object, interrupted: bool) -> int:
    """Print `result`, and return the exit status."""
    if interrupted and not sys.stdout.isatty():
        print(result, file=sys.stderr)  # The same SIGINT may have killed the reader of the pipe.
    print(result)
    return 130 * interrupted


def add_solver_arguments(parser: ArgumentParser) -> None:
    add_argument = parser.add_argument
    add_argument(
        "file", metavar="TABLE", help="surface forms under a header, or - for standard input"
    )
    add_argument("-o", dest="rule_file", metavar="FILE.hy", type=Path, help="write the rules there")
    add_argument("--lexicon", metavar="FILE", type=Path, help="write the stems there, for check")
    add_argument(
        "--force", action="store_true", default=SUPPRESS, help="replace a file that has been edited"
    )


def solve_table(options: Namespace) -> int:
    """Find the stems, affixes and rules of a paradigm of surface forms, and print the solution."""
    from touretzky import solve_paradigm
    from touretzky.common.output_files import FORCE_OPTION, check_output, write_output

    paths = [path for path in (options.rule_file, options.lexicon) if path]
    if options.force and not (paths or options.stdout_file):
        fail("--force has no effect without -o or --lexicon.")
    if len({path.expanduser().resolve() for path in (*paths, Path(options.file))}) <= len(paths):
        fail("TABLE, -o and --lexicon must name different files.")
    for path in paths:
        check_output(path, options.force, FORCE_OPTION)
    solution = solve_paradigm(None if options.file == "-" else options.file)
    if path := options.rule_file:
        write_output(path, f"{solution.format_language()}\n".encode(), options.force, FORCE_OPTION)
    if path := options.lexicon:
        # A spreadsheet needs the byte-order mark to detect UTF-8 in a CSV file.
        delimiter, encoding = (
            (",", "utf-8-sig") if path.suffix.lower() == ".csv" else ("\t", "utf-8")
        )
        contents = solution.format_lexicon(delimiter).encode(encoding)
        write_output(path, contents, options.force, FORCE_OPTION)
    return print_result(solution, solution.interrupted)
