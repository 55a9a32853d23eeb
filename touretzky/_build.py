"""Build commands that add bytecode for the Hy modules to the wheel.

Installers compile only Python.  Without this step, the first start would take seconds, as would
every start where bytecode cannot be written.
"""

import shutil
import subprocess
import sys

from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_py import build_py

# Checked by hash, because installing changes the time stamps of the sources.
COMPILE_SCRIPT = """
import hy, pathlib, py_compile
for source in pathlib.Path("touretzky").rglob("*.hy"):
    py_compile.compile(
        str(source), doraise=True, invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH
    )
"""


class BuildWithBytecode(build_py):
    """Copy the package, then compile its Hy modules."""

    def run(self) -> None:
        if self.editable_mode:
            return super().run()
        # An earlier build may have left modules that no longer exist.
        shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()
        subprocess.run([sys.executable, "-B", "-c", COMPILE_SCRIPT], cwd=self.build_lib, check=True)


class VersionTaggedWheel(bdist_wheel):
    """Tag the wheel with the Python version that its bytecode requires."""

    def get_tag(self) -> tuple[str, str, str]:
        prefix = {"cpython": "cp", "pypy": "pp"}.get(sys.implementation.name, "py")
        return f"{prefix}{sys.version_info.major}{sys.version_info.minor}", "none", "any"
