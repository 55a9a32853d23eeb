"""A namespace that evaluates Hy with the public API preloaded."""

import builtins
import linecache
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import walk_tb
from types import ModuleType

import hy
from hy.compiler import HyASTCompiler, hy_eval
from hy.models import Object

import touretzky
from touretzky.common.errors import TouretzkyError
from touretzky.common.files import read_text
from touretzky.repl.core import syntax
from touretzky.repl.core.interrupts import unwrap_interrupts
from touretzky.repl.core.reader import PUBLIC_MACROS, create_lenient_reader, fold_case
from touretzky.repl.core.transcript import has_leading_prompt


class LazyBuiltins(dict[str, object]):
    """Python's built-ins and the public API, which loads on first use. Lookup ignores case."""

    def __missing__(self, key: str) -> object:
        for name in touretzky.__all__:
            if name.lower() == key.lower():
                return self.setdefault(name, getattr(touretzky, name))
        for name in self:
            if name.lower() == key.lower():
                return self[name]
        raise KeyError(key)


class Environment:
    """The variables, macros and reader macros of one session or script."""

    def __init__(self, module_name: str = "touretzky_user") -> None:
        # Hy's `require` looks the module up by name.
        module = sys.modules[module_name] = ModuleType(module_name)
        self.builtins = LazyBuiltins(vars(builtins))
        self.variables = vars(module)
        self.variables.update(__builtins__=self.builtins, _hy_macros=dict(PUBLIC_MACROS), hy=hy)
        # With a compiler for each form, two `let` forms would generate the same variable name.
        self.compiler = HyASTCompiler(module)
        self.reader_macros = create_lenient_reader().reader_macros

    @property
    def macros(self) -> dict[str, Callable[..., object]]:
        """The macros in scope, by mangled name."""
        return vars(builtins)["_hy_macros"] | self.variables["_hy_macros"]

    def list_names(self) -> list[str]:
        """Return the unmangled names in scope, with the public API first."""
        scopes = [*touretzky.__all__, *PUBLIC_MACROS], self.variables, self.macros, self.builtins
        mangled_names = dict.fromkeys(name for scope in scopes for name in sorted(scope))
        return [hy.unmangle(name) for name in mangled_names if not name.startswith("_")]

    def resolve_name(self, name: str) -> object:
        """Return the macro or value bound to `name`. Raise NameError if it is unbound."""
        key, macros = hy.mangle(name), self.macros
        if key in self.variables and key not in macros:
            return self.variables[key]
        try:
            return macros.get(key) or macros.get(key.lower()) or self.builtins[key]
        except KeyError:
            raise NameError(f"name {key!r} is not defined", name=key) from None

    def evaluate_forms(self, source: str, filename: str) -> Iterator[object]:
        """Yield the value of each form in `source`, evaluating it before reading the next."""
        linecache.cache[filename] = len(source), None, source.splitlines(True), filename
        reader = create_lenient_reader()
        reader.reader_macros = self.reader_macros
        forms: list[Object] = []
        for form in hy.read_many(source, filename, reader, skip_shebang=True):
            self.compiler.source, self.compiler.filename = source, filename
            forms.append(form := fold_case(form, self.macros, self.variables))
            with reader.as_current_reader(), unwrap_interrupts(), locate_errors(forms, filename):
                value = hy_eval(form, self.variables, compiler=self.compiler, filename=filename)
            yield value

    def load_file(self, path: str | Path) -> None:
        """Evaluate the Hy file at `path`. Add a note with the line number to any exception."""
        source = read_text(path)
        if has_leading_prompt(source):
            raise TouretzkyError(f"{path} is a transcript. Replay it with touretzky diff.")
        try:
            for _ in self.evaluate_forms(source, str(path)):
                pass
        except Exception as error:
            line_number = find_error_line(error, str(path))
            if isinstance(error, hy.PrematureEndOfInput):
                if open_forms := syntax.find_open_forms(source):
                    line_number = source.count("\n", 0, open_forms[0].bracket.start()) + 1
            error.add_note(f"In {path}, line {line_number}." if line_number else f"In {path}.")
            raise


@contextmanager
def locate_errors(forms: list[Object], filename: str) -> Iterator[None]:
    """Set `filename` and the line number on a TouretzkyError whose form occurs in `forms`."""
    try:
        yield
    except TouretzkyError as error:
        if line_numbers := [form.start_line for form in walk_forms(forms) if form == error.form]:
            vars(error).update(filename=filename, lineno=line_numbers[-1])
        raise


def walk_forms(forms: Iterable[Object]) -> Iterator[Object]:
    """Yield `forms` and their subforms, in preorder."""
    for form in forms:
        yield form
        if isinstance(form, hy.models.Sequence):
            yield from walk_forms(form)


def find_error_line(error: Exception, filename: str) -> int | None:
    """Return the line number of the innermost frame of `error` that is in `filename`."""
    if getattr(error, "filename", None) == filename:
        return getattr(error, "lineno", None)
    frames = walk_tb(error.__traceback__)
    line_numbers = [number for frame, number in frames if frame.f_code.co_filename == filename]
    return line_numbers[-1] if line_numbers else None
