"""The derive and check commands."""

from argparse import ArgumentParser, Namespace
from functools import partial

from touretzky_launcher import suspend_garbage_collection

from touretzky import LANGUAGE_NAMES
from touretzky.common.errors import fail
from touretzky.repl.cli.commands import AddCommand


def add_commands(add_command: AddCommand) -> None:
    add_word_list_arguments(parser := add_command("derive", derive_words), has_surface_forms=False)
    parser.add_argument(
        "--inverse", action="store_true", help="find the underlying forms of surface forms"
    )
    for option, noun in [("--deletions", "restored deletions"), ("--boundaries", "boundaries")]:
        parser.add_argument(
            option, metavar="N", type=int, help=f"with --inverse, the most {noun} (default 1)"
        )
    add_word_list_arguments(add_command("check", check_words), has_surface_forms=True)


def add_word_list_arguments(parser: ArgumentParser, has_surface_forms: bool) -> None:
    add_argument, file_count = parser.add_argument, None if has_surface_forms else "?"
    language_names = ", ".join(LANGUAGE_NAMES)
    add_argument("language", metavar="LANGUAGE", help=f"a file of rules, or {language_names}")
    add_argument(
        "file", metavar="FILE", nargs=file_count, help="UTF-8 text, .xlsx, or - for standard input"
    )
    add_argument("--ordered", action="store_true", help="apply the rules one at a time, as listed")
    spacing_group = parser.add_mutually_exclusive_group()
    add_spacing_flag = partial(spacing_group.add_argument, dest="segmented", action="store_const")
    add_spacing_flag("--segmented", const=True, help="spaces separate segments")
    add_spacing_flag("--words", const=False, help="spaces separate words")
    add_column_arguments(parser, has_surface_forms)


def add_column_arguments(parser: ArgumentParser, has_surface_forms: bool) -> None:
    parser.add_argument("--column", metavar="NAME|N", help="the column of underlying forms")
    if has_surface_forms:
        parser.add_argument(
            "--surface-column", metavar="NAME|N", help="the column of surface forms"
        )


def derive_words(options: Namespace) -> int:
    """Print each word of a list or table, a tab, and its surface form.

    Without a file argument, read standard input.  A failed derivation prints * and an error.
    """
    with suspend_garbage_collection():
        from touretzky.repl.cli.word_lists import create_job, derive_list

    limits = [options.deletions, options.boundaries]
    if options.inverse:
        from touretzky.repl.cli.inversion import invert_list

        return invert_list(create_job(options), *(1 if x is None else x for x in limits))
    if limits != [None, None]:
        fail("--deletions and --boundaries need --inverse.")
    return derive_list(create_job(options))


def check_words(options: Namespace) -> int:
    """Derive a table's underlying forms, and compare them with its surface forms."""
    with suspend_garbage_collection():
        from touretzky.repl.cli.word_lists import check_table, create_job

    return check_table(create_job(options))
