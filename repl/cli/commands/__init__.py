"""The subcommands, by feature. A handler imports its own dependencies, to keep start-up fast."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

Handler = Callable[[Namespace], int]  # Returns the exit status.  Its docstring is the help text.
AddCommand = Callable[[str, Handler], ArgumentParser]
