"""Run a Hy file as a script, in the main process and in its spawned multiprocessing workers."""

import os
from contextlib import redirect_stdout
from importlib.machinery import ModuleSpec
from pathlib import Path

from touretzky.repl.core.commands import Commands
from touretzky.repl.core.environment import Environment
from touretzky.repl.core.user_imports import add_import_directory, inherit_import_directories

SCRIPT_PATH_VARIABLE = "TOURETZKY_SCRIPT"


def create_script_environment(path: Path, module_name: str = "touretzky_user") -> Environment:
    """Return an environment with the REPL commands, which imports from the directory of `path`."""
    add_import_directory(str(path.absolute().parent))
    environment = Environment(module_name)
    environment.variables["__file__"] = str(path)
    Commands(environment)
    return environment


def create_main_environment(path: Path) -> Environment:
    """Return the environment in which the script at `path` runs as `__main__`."""
    environment = create_script_environment(path, "__main__")
    # multiprocessing would parse the script as Python, so its workers run this module instead.
    environment.variables["__spec__"] = ModuleSpec(__name__, None)
    os.environ[SCRIPT_PATH_VARIABLE] = str(path.absolute())
    return environment


def load_worker_globals(path: Path) -> dict[str, object]:
    """Evaluate the script at `path` in a worker, discarding its output, and return its globals."""
    environment = create_script_environment(path, "__mp_main__")
    try:
        # The stream stays open, because the script may store a reference to it.
        with redirect_stdout(open(os.devnull, "w", encoding="utf-8")):
            environment.load_file(path)
    except RuntimeError as error:
        # A script without a __name__ guard has reached the code that starts its workers.
        if "bootstrapping" not in str(error):
            raise
    return environment.variables


if __name__ == "__mp_main__":
    inherit_import_directories()
    globals().update(load_worker_globals(Path(os.environ[SCRIPT_PATH_VARIABLE])))
