"""Load a user's experiment as a script of the REPL, and describe the names that it may import."""

from collections.abc import Callable
from pathlib import Path

import hy

from touretzky.experiments import script_loaders
from touretzky.repl.core.environment import Environment, find_error_line
from touretzky.repl.core.help import format_description
from touretzky.repl.core.user_imports import add_import_directory


def register_script_loader() -> None:
    """Make `replicate` evaluate a file as `touretzky run` does, with the public API preloaded."""
    script_loaders[:] = [load_experiment_script]


def load_experiment_script(path: Path) -> dict[str, object]:
    """Evaluate the file at `path` in a new environment, and return its globals."""
    add_import_directory(str(path.absolute().parent))
    # Only a session's package may import from the user's directories.
    environment = Environment(f"touretzky_user.{hy.mangle(path.stem.replace('.', '_'))}")
    environment.variables["__file__"] = str(path)
    environment.load_file(path)
    return environment.variables


def add_line_note(error: Exception, paths: list[Path]) -> None:
    """Note on `error` the line of the one of `paths` that raised it, unless it has a note."""
    for path in paths:
        if not hasattr(error, "__notes__") and (line_number := find_error_line(error, str(path))):
            error.add_note(f"In {path}, line {line_number}.")


def describe_name(name: str, resolve_name: Callable[[str], object]) -> str:
    """Describe the value of `name`: by `resolve_name`, or else from the modules for experiments."""
    try:
        return format_description(name, resolve_name(name))
    except NameError:
        from touretzky.experiments import findings, measures, timing  # type: ignore[attr-defined]

        for module in (findings, measures, timing):
            if (key := hy.mangle(name)) in module.__all__:
                description = format_description(name, getattr(module, key))
                return f"{description}\n\n  (import {module.__name__} [{name}])"
        raise
