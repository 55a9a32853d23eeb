"""The replicate command."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from touretzky.common.errors import TouretzkyError, fail
from touretzky.repl.cli.commands import AddCommand


def add_commands(add_command: AddCommand) -> None:
    add_replication_arguments(add_command("replicate", replicate_findings))


def add_replication_arguments(parser: ArgumentParser) -> None:
    add_argument = parser.add_argument
    add_argument(
        "experiments", metavar="EXPERIMENT", nargs="*", help="a built-in name, or your own FILE.hy"
    )
    add_argument("--all", action="store_true", help="run the slow built-in experiments too")
    add_argument("--seeds", metavar="N", type=int, help="the number of networks for each claim")
    add_argument("--pictures", metavar="DIRECTORY", type=Path, help="save the charts there")
    add_argument("--format", choices=["png", "pdf", "svg"], help="of the charts (default: png)")
    add_argument("--csv", metavar="FILE", type=Path, help="write a row for each claim and seed")
    add_argument("--force", action="store_true", help="replace files that are not unchanged output")


def replicate_findings(options: Namespace) -> int:
    """Test the claims of the report, or your own, and print a row for each.

    With no EXPERIMENT, run the quick built-in ones.
    """
    from touretzky.experiments.findings import replicate_to_files
    from touretzky.repl.core.environment import Environment
    from touretzky.repl.core.error_messages import describe_error
    from touretzky.repl.core.experiment_support import add_line_note, register_script_loader

    if options.format and not options.pictures:
        fail("--format has no effect without --pictures.")
    if options.force and not (options.pictures or options.csv or options.stdout_file):
        fail("--force has no effect without --pictures, --csv or -o.")
    register_script_loader()
    environment = Environment()
    try:
        replicate_to_files(
            options.experiments,
            options.seeds,
            options.pictures,
            options.csv,
            options.force,
            options.format or "png",
            options.all,
        )
    except BrokenPipeError:
        raise
    except Exception as error:
        add_line_note(error, [Path(name) for name in options.experiments])
        raise TouretzkyError(describe_error(error, environment)) from error
    return 0
