"""Compile Hy source to a Python syntax tree without running it."""

import sys
from types import ModuleType

import hy
from hy.compiler import hy_compile

from touretzky.syntax.hy_reader import make_edge_reader


def compile_hy(source, filename, module=None):
    """Return the `ast.Module` for `source`, with macros expanded in `module` or a new one."""
    module = module or ModuleType("compiled")
    sys.modules[module.__name__] = module
    forms = hy.read_many(source, filename, make_edge_reader(), skip_shebang=True)
    return hy_compile(forms, module, filename=filename, source=source)
