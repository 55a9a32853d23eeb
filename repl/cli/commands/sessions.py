"""The REPL, and the run and diff commands."""

import sys
from argparse import REMAINDER, ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from touretzky.common.errors import TouretzkyError
from touretzky.common.files import is_terminal
from touretzky.repl.cli.commands import AddCommand
from touretzky.repl.core.streams import report_error


def add_commands(add_command: AddCommand) -> None:
    add_script_arguments(add_command("run", run_script))
    add_diff_arguments(add_command("diff", diff_transcripts))


def add_script_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("script", metavar="SCRIPT.hy", type=Path)
    parser.add_argument("arguments", metavar="ARG", nargs=REMAINDER).required = False


def add_diff_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="*", type=Path, help="a transcript, or a directory of them"
    )
    add_flag = partial(parser.add_argument, action="store_true")
    add_flag("--exact", help="ignore no differences")
    add_flag("--accept", help="rewrite files that differ, except the paper's")


def run_repl(options: Namespace) -> int:
    """Start the REPL or, with piped input, print the transcript of those forms."""
    from touretzky.repl.core.user_imports import enable_working_directory_imports
    from touretzky.repl.terminal.loops import run_batch_loop, run_interactive_loop

    enable_working_directory_imports()
    if not is_terminal(sys.stdin):
        return run_batch_loop()
    if options.stdout_file:
        raise TouretzkyError(
            '-o needs a command or piped forms. At the REPL, use (dribble "FILE").'
        )
    return run_interactive_loop()


def run_script(options: Namespace) -> int:
    """Run a Hy script with the public API loaded."""
    from touretzky.repl.cli.scripts import create_main_environment
    from touretzky.repl.core.error_messages import describe_error

    sys.argv = [str(options.script), *options.arguments]
    environment = create_main_environment(options.script)
    try:
        environment.load_file(options.script)
    except BrokenPipeError:
        raise
    except Exception as error:
        raise TouretzkyError(describe_error(error, environment)) from error
    return 0


def diff_transcripts(options: Namespace) -> int:
    """Replay transcripts, each in a new session, and print the differences.

    Without file arguments, replay the bundled transcripts.  A transcript is code and
    will be run: replay only files that you trust.
    """
    from touretzky.repl.cli.patterns import expand_patterns
    from touretzky.repl.core.isolation import run_isolated_session
    from touretzky.repl.core.replay import BUNDLED_DIRECTORY, diff_file, find_transcripts

    roots = expand_patterns(options.files) or [BUNDLED_DIRECTORY]
    paths = [path for root in roots for path in find_transcripts(root)]
    status = 0
    for path in paths:
        try:
            status |= not diff_file(path, options.exact, options.accept, run_isolated_session)
        except TouretzkyError as error:
            status = report_error(f"Error: {error}")
    return status
