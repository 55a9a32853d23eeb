"""Search the working directory or a script's directory, but only for the user's own imports.

These directories are not on `sys.path`. There, an optional import in a library, such as `org`
in Python 3.11's `copy`, would execute any file of that name.
"""

import json
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType

STATE_VARIABLE = "TOURETZKY_USER_IMPORTS"  # passes the finder's state to multiprocessing workers
SESSION_MODULES = {"touretzky_user", "__main__", "__mp_main__"}
EVALUATOR_MODULE = "touretzky.repl.core.environment"


class UserModuleFinder:
    """The last finder on `sys.meta_path`, so that an installed module takes precedence."""

    def __init__(self) -> None:
        self.directories: list[str] = []
        self.module_names: list[str] = []  # the top-level modules found so far

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Find the top-level module `name` in `directories`, if the user's code imports it."""
        if path is not None:
            return None
        if name not in self.module_names and not self.is_user_import(sys._getframe(1)):
            return None
        spec = PathFinder.find_spec(name, self.directories)
        if spec and name not in self.module_names:
            self.module_names.append(name)
            self.export_state()
        return spec

    def is_user_import(self, frame: FrameType | None) -> bool:
        """Return whether the import running in `frame` was requested by the user's code."""
        is_dynamic = False
        while frame and get_package_name(frame) == "importlib":
            if frame.f_code.co_name in ("create_module", "exec_module"):
                return False  # The importer is an extension module, which has no frame.
            is_dynamic |= frame.f_code.co_name == "import_module"
            frame = frame.f_back
        # Hy calls import_module on behalf of `require`, `hy.I` and `hy.R`.
        while frame and is_dynamic and get_package_name(frame) in ("hy", "importlib"):
            frame = frame.f_back
        if frame is None:
            return False
        is_compiling_form = is_dynamic and frame.f_globals.get("__name__") == EVALUATOR_MODULE
        return is_compiling_form or get_package_name(frame) in {
            *SESSION_MODULES,
            *self.module_names,
        }

    def export_state(self) -> None:
        """Store `directories` and `module_names` in the environment, for workers to inherit."""
        os.environ[STATE_VARIABLE] = json.dumps(vars(self))


USER_MODULE_FINDER = UserModuleFinder()


def get_package_name(frame: FrameType) -> str:
    """Return the top-level package of the module whose code runs in `frame`."""
    name = str(frame.f_globals.get("__name__")).partition(".")[0]
    return "importlib" if name.startswith("_frozen_importlib") else name


def add_import_directory(directory: str) -> None:
    """Let the user's imports search `directory`. The empty string is the working directory."""
    if USER_MODULE_FINDER not in sys.meta_path:
        sys.meta_path.append(USER_MODULE_FINDER)
    if directory not in USER_MODULE_FINDER.directories:
        USER_MODULE_FINDER.directories.append(directory)
    USER_MODULE_FINDER.export_state()


def inherit_import_directories() -> None:
    """In a spawned worker, restore the parent's finder, so that its functions can be unpickled."""
    vars(USER_MODULE_FINDER).update(json.loads(os.environ[STATE_VARIABLE]))
    sys.meta_path.append(USER_MODULE_FINDER)


def enable_working_directory_imports() -> None:
    """Let the user's imports search the working directory, here and in spawned workers."""
    add_import_directory("")
    # multiprocessing runs the module of this spec in each worker that it spawns.
    sys.modules["__main__"].__spec__ = ModuleSpec(__name__, None)


if __name__ == "__mp_main__":
    inherit_import_directories()
