"""The -o option, which writes a command's standard output to a file."""

import os
import sys
from argparse import Namespace
from contextlib import redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from touretzky.common.errors import fail
from touretzky.common.output_files import FORCE_OPTION, check_output, write_output
from touretzky.repl.core.descriptor_capture import STDOUT_DESCRIPTOR, redirect_descriptor

STDIN_DESCRIPTOR = 0
RESULT_STATUSES = (0, 1)  # 1 is a complete result that reports differences or failed words.


def run_with_output_file(options: Namespace) -> int:
    """Run `options.handler`, and write its output to `options.stdout_file`.

    If the command or the write fails, the file is unchanged and the output is printed instead.
    """
    path = Path(os.path.abspath(os.path.expanduser(options.stdout_file)))
    used_paths = list_argument_paths(options)
    reject_used_file(path, used_paths)
    check_output(options.stdout_file, options.force, FORCE_OPTION)
    if path.exists():
        record_opened_paths(used_paths)
    with TemporaryFile(buffering=0) as output:
        is_written = False
        try:
            status = run_redirected(options, output)
            if status in RESULT_STATUSES and (output.tell() or not status):
                reject_used_file(path, used_paths)
                output.seek(0)
                write_output(path, output.read(), options.force, FORCE_OPTION)
                is_written = True
            return status
        finally:
            if not is_written:
                output.seek(0)
                sys.stdout.buffer.writelines(output)


def run_redirected(options: Namespace, output: IO[bytes]) -> int:
    """Run `options.handler` with `output` as the standard output of it and its subprocesses."""
    with (
        redirect_descriptor(STDOUT_DESCRIPTOR, output.fileno()),
        open(
            STDOUT_DESCRIPTOR, "w", -1, "utf-8", "backslashreplace", newline="\n", closefd=False
        ) as stream,
        redirect_stdout(stream),
    ):
        try:
            return options.handler(options)
        except SystemExit as request:
            if request.code:
                raise
            return 0


def list_argument_paths(options: Namespace) -> set[str]:
    """Return the absolute paths of the files that `options` name, other than the output file."""
    values = [
        value
        for name, argument in vars(options).items()
        for value in (argument if isinstance(argument, list) else [argument])
        if name != "stdout_file" and isinstance(value, str | Path)
    ]
    paths = ((value, os.path.abspath(os.path.expanduser(value))) for value in values)
    return {path for value, path in paths if isinstance(value, Path) or os.path.exists(path)}


def record_opened_paths(paths: set[str]) -> None:
    """From now on, add each file that this process opens to `paths`: inputs name other inputs."""

    def record_event(event: str, arguments: tuple) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            with suppress(OSError):
                paths.add(os.path.abspath(os.fsdecode(arguments[0])))

    sys.addaudithook(record_event)


def reject_used_file(path: Path, used_paths: set[str]) -> None:
    """Raise an error if `path` is the same file as standard input or one of `used_paths`."""
    is_used = str(path) in used_paths
    files: list[int | str] = [STDIN_DESCRIPTOR, *used_paths]
    for file in files:
        with suppress(OSError, ValueError):
            is_used |= os.path.samestat(os.stat(file), path.stat())
    if is_used:
        fail(f"{path.name} is also used by this command, so it is not replaced. Choose a new name.")
