"""The command line: its parser, and the handling of errors."""

import io
import os
import sys
from argparse import SUPPRESS, Action, ArgumentError, ArgumentParser, Namespace
from contextlib import suppress
from functools import partial

from touretzky.common.errors import TouretzkyError
from touretzky.repl.cli.commands import (
    Handler,
    browser,
    derivation,
    grading,
    induction,
    laboratory,
    sessions,
)
from touretzky.repl.cli.commands.sessions import run_repl
from touretzky.repl.core.interrupts import handle_interrupts
from touretzky.repl.core.streams import flush_streams, report_error

HELP_EPILOG = "The rest of the public API is available at the REPL, where (apropos) lists it."
COMMANDS_WITHOUT_RESULTS = ("build-page", "serve-page")


def main() -> int:
    """Run the subcommand in `sys.argv`, and return its exit status."""
    try:
        with handle_interrupts():
            configure_process()
            try:
                return run_command(build_parser().parse_args())
            finally:
                flush_streams(sys.stdout)
    except TouretzkyError as error:
        return report_error(f"Error: {error}")
    except KeyboardInterrupt:
        report_error("Interrupted.")
        return 130
    except OSError as error:
        # After a broken pipe or a full disk, the flush at exit would fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 141
        return report_error(f"Error: {error.strerror}.")


def run_command(options: Namespace) -> int:
    """Run `options.handler`, with its output in the file that -o names, if any."""
    if options.stdout_file in (None, "-"):
        return options.handler(options)
    from touretzky.repl.cli.redirection import run_with_output_file

    return run_with_output_file(options)


class VersionAction(Action):
    """An argparse action that looks the version up lazily, because the lookup is slow."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("touretzky", version("touretzky"))
        parser.exit()


def build_parser() -> ArgumentParser:
    """Return the argument parser."""
    parser = ArgumentParser(prog="touretzky", description=run_repl.__doc__, epilog=HELP_EPILOG)
    parser.set_defaults(handler=run_repl, stdout_file=None, force=False)
    parser.add_argument(
        "--version", action=VersionAction, nargs=0, help="print the version and exit"
    )
    subparsers = parser.add_subparsers(title="commands", metavar="[COMMAND]")

    def add_command(name: str, handler: Handler) -> ArgumentParser:
        help_text = handler.__doc__ or ""
        subparser = subparsers.add_parser(
            name, help=help_text.split("\n")[0], description=help_text
        )
        subparser.set_defaults(handler=handler)
        return subparser

    for module in (sessions, derivation, induction, laboratory, grading, browser):
        module.add_commands(add_command)
    add_output_arguments(parser)
    for name, subparser in subparsers.choices.items():
        if name not in COMMANDS_WITHOUT_RESULTS:
            add_output_arguments(subparser)
    return parser


def add_output_arguments(parser: ArgumentParser) -> None:
    """Add -o and --force to `parser`, except where it defines its own."""
    # SUPPRESS keeps a subcommand's default from replacing a value given before the subcommand.
    add_argument = partial(parser.add_argument, default=SUPPRESS)
    with suppress(ArgumentError):
        add_argument("-o", dest="stdout_file", metavar="FILE", help="write the output there")
        add_argument("--force", action="store_true", help="replace a FILE that has been edited")


def configure_process() -> None:
    """Ensure that the standard streams are open and UTF-8, and limit BLAS to one thread."""
    closed_names = [name for name in ("stdin", "stdout", "stderr") if getattr(sys, name) is None]
    for name in closed_names:  # Otherwise the next file to be opened would get the descriptor.
        setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))
    if "stdout" in closed_names:
        raise TouretzkyError("Cannot print: standard output is closed.")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    if sys.platform == "win32":
        from touretzky.repl.cli.windows_streams import configure_windows_output

        configure_windows_output()
    # The matrices are so small that more threads only add start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
