"""A script for Pyodide's version of Python: compile the files in the JSON list on standard input.

The working directory has the files, and Hy.
"""

import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from py_compile import PycInvalidationMode, compile


def compile_file(path: str) -> None:
    import hy  # noqa: F401  (lets py_compile read Hy)

    # The page's sources never change, so an import need not read them.
    compile(path, doraise=True, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)


if __name__ == "__main__":
    sys.path.insert(0, os.getcwd())
    paths = json.load(sys.stdin)
    # Hy first, so that the workers load it from bytecode.
    for path in paths:
        if path.startswith(f"hy{os.sep}"):
            compile_file(path)
    with ProcessPoolExecutor() as pool:
        other_paths = [path for path in paths if not path.startswith(f"hy{os.sep}")]
        list(pool.map(compile_file, other_paths, chunksize=8))
