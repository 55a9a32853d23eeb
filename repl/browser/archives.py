"""Compile the page's Python and Hy, which would be slow in the browser, and zip them."""

import json
import shutil
from collections.abc import Container
from importlib.util import source_from_cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from touretzky.repl.browser.tools import run_step

COMPILER_SCRIPT = Path(__file__).with_name("compile_bytecode.py")
STDLIB_NAME = "python_stdlib"
# These are only bytecode, which saves a megabyte. The rest keep their sources for backtraces.
SOURCELESS_PACKAGES = ("numpy", "wcwidth")
# The larger standard modules that load before the first demo. Bytecode for all would add 2 MB.
COMPILED_STDLIB_MODULES = """
    _ast_unparse _colorize _py_warnings _pyodide annotationlib ast asyncio base64 collections
    concurrent contextlib csv ctypes dataclasses difflib dis enum fractions functools glob hashlib
    importlib inspect json locale logging pathlib pickle pkgutil platform pyodide random re
    selectors shutil socket ssl string subprocess sysconfig tempfile textwrap threading tokenize
    traceback typing weakref xml zipfile
""".split()


def write_archives(python: str, packages: Path, page: Path) -> None:
    """Compile `packages` and Pyodide's standard library with `python`, and zip both in `page`."""
    stdlib = packages / STDLIB_NAME
    shutil.unpack_archive(page / f"node_modules/pyodide/{STDLIB_NAME}.zip", stdlib)
    sources = [
        path.relative_to(packages)
        for path in sorted(packages.rglob("*.[hp]y"))
        if not path.is_relative_to(stdlib)
        or get_module_name(path.relative_to(stdlib)) in COMPILED_STDLIB_MODULES
    ]
    compile_sources(python, packages, sources)
    write_archive(page / f"{STDLIB_NAME}.zip", stdlib, COMPILED_STDLIB_MODULES)
    shutil.rmtree(stdlib)
    write_archive(page / "packages.zip", packages, SOURCELESS_PACKAGES)


def get_module_name(path: Path) -> str:
    """Return the top-level module of the source or bytecode at the relative `path`."""
    return path.parts[path.parts[0] == "__pycache__"].partition(".")[0]


def compile_sources(python: str, packages: Path, sources: list[Path]) -> None:
    """Compile `sources`, which are relative to `packages`, with the interpreter `python`."""
    command = [python, "-I", "-B", str(COMPILER_SCRIPT)]
    run_step("Compiling", command, packages, json.dumps(list(map(str, sources))))


def write_archive(path: Path, directory: Path, sourceless_names: Container[str]) -> None:
    """Zip `directory` to `path`, with only the bytecode of the modules `sourceless_names`."""
    with ZipFile(path, "w") as archive:
        for file in sorted(filter(Path.is_file, directory.rglob("*"))):
            name = file.relative_to(directory)
            if get_module_name(name) in sourceless_names:
                if name.suffix == ".py":
                    continue
                if name.suffix == ".pyc":
                    name = Path(source_from_cache(name)).with_suffix(".pyc")
            # ZipInfo has a fixed date, so that equal contents give equal archives.
            archive.writestr(ZipInfo(name.as_posix()), file.read_bytes(), ZIP_DEFLATED, 9)
