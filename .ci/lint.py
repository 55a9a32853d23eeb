"""Run ruff on all the code and mypy on the source, reading Hy as the Python that it compiles to.

Hy is also held to ruff's line length.

Usage: .venv/bin/python .ci/lint.py
"""

import ast
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from pickle import dumps, loads

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests/support"))
from hy_source import compile_hy  # noqa: E402

PYPROJECT = ROOT / "pyproject.toml"
TOOL_SETTINGS = tomllib.loads(PYPROJECT.read_text("utf-8"))["tool"]
PACKAGE_DIRECTORIES = TOOL_SETTINGS["setuptools"]["package-dir"]
MAX_LINE_LENGTH = TOOL_SETTINGS["ruff"]["line-length"]
CACHE_DIRECTORY = ROOT / ".mypy_cache"

CONCISE_OPTIONS = ["--quiet", "--output-format=concise"]
# Only the rules that find faults, since the compiler decides the layout of compiled code.
RUFF_FOR_HY = [
    *("ruff", "check", "--isolated", "--no-cache", *CONCISE_OPTIONS),
    *("--target-version=py311", "--select=F,B,E9", "--ignore=B018,B023"),
    "--config=lint.dummy-variable-rgx='^(_|_hy_(anon|gensym).*|_hy_let___.*|_[^h].*)$'",
]
MYPY = ["mypy", f"--config-file={PYPROJECT}", f"--cache-dir={CACHE_DIRECTORY}", "touretzky"]

# Lines that the compiler generates, each with the comment that suppresses its diagnostics.
SUPPRESSIONS = {
    "import hy": "noqa: F401",
    "def _hy_.*": "type: ignore[no-untyped-def]",
    r"_hy_anon_\d+ = .*": "type: ignore[var-annotated]",
}

# For each translated file: its source and, for Hy, the source line of each statement.
SourceMap = dict[str, tuple[Path, dict[int, int]]]


def main() -> int:
    """Print every diagnostic with its source file and line, and return 1 if there is any."""
    failed = run_tool(["ruff", "check", *CONCISE_OPTIONS], ROOT, {})
    failed |= run_tool(["ruff", "format", "--check", *CONCISE_OPTIONS], ROOT, {})
    with tempfile.TemporaryDirectory() as directory:
        source_map = translate_tree(Path(directory))
        compiled = [name for name, (source, _) in source_map.items() if source.suffix == ".hy"]
        for name in compiled:
            failed |= report_long_lines(source_map[name][0])
        failed |= run_tool([*RUFF_FOR_HY, *compiled], Path(directory), source_map)
        failed |= run_tool(MYPY, Path(directory), source_map)
    return failed


def report_long_lines(source: Path) -> bool:
    """Print each line of `source` that exceeds `MAX_LINE_LENGTH`, and return whether any does."""
    lengths = enumerate(map(len, source.read_text("utf-8").split("\n")), 1)
    long_lines = [(number, length) for number, length in lengths if length > MAX_LINE_LENGTH]
    for number, length in long_lines:
        print(f"{source.relative_to(ROOT)}:{number}: Line too long ({length} > {MAX_LINE_LENGTH})")
    return bool(long_lines)


def run_tool(command: list[str], directory: Path, source_map: SourceMap) -> bool:
    """Run `command` in `directory`, print its output with source locations, and return failure."""

    def map_location(location: re.Match[str]) -> str:
        source, lines = source_map.get(location[1], (ROOT / location[1], {}))
        statement = max((n for n in lines if n <= int(location[2])), default=0)
        return f"{source.relative_to(ROOT)}:{lines.get(statement, location[2])}:"

    result = subprocess.run(
        [sys.executable, "-m", *command], cwd=directory, stdout=subprocess.PIPE, encoding="utf-8"
    )
    print(re.sub(r"(?m)^(\S+\.py):(\d+):(\d+:)?", map_location, result.stdout), end="")
    return result.returncode != 0


def translate_tree(directory: Path) -> SourceMap:
    """Write the code to `directory` in its installed layout, with Hy translated to Python."""
    source_map: SourceMap = {}
    for package, root in {**PACKAGE_DIRECTORIES, "tests": "tests"}.items():
        for source in sorted((ROOT / root).rglob("*.[hp]y")):
            if source.is_relative_to(ROOT / "tests/released"):  # Stored output, not source.
                continue
            name = Path(*package.split("."), source.relative_to(ROOT / root)).with_suffix(".py")
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            source_map[str(name)] = source, translate_file(source, directory / name)
    return source_map


def translate_file(source: Path, target: Path) -> dict[int, int]:
    """Write `source` to `target` as Python, and return the Hy line of each statement's line."""
    if source.suffix == ".py":
        shutil.copy(source, target)
        return {}
    tree = compile_cached(source)
    Simplifier(tree).visit(tree)
    text = ast.unparse(tree) + "\n"
    for line, comment in SUPPRESSIONS.items():
        text = re.sub(rf"(?m)^ *{line}$", rf"\g<0>  # {comment}", text)
    target.write_text(text, "utf-8")
    pairs = zip(list_statements(ast.parse(text)), list_statements(tree), strict=True)
    return {new.lineno: old.lineno for new, old in pairs}


def compile_cached(source: Path) -> ast.Module:
    """Return the syntax tree of `source`, from the cache unless it uses another file's macros."""
    text = source.read_text("utf-8")
    cache_path = CACHE_DIRECTORY / "hy" / sha256(f"{sys.version}{text}".encode()).hexdigest()
    if "(require" in text or not cache_path.exists():
        cache_path.parent.mkdir(parents=True, exist_ok=True)
        cache_path.write_bytes(dumps(compile_hy(text, str(source))))
    return loads(cache_path.read_bytes())


def list_statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


class Simplifier(ast.NodeTransformer):
    """Rewrites the constructs of compiled Hy that would hide faults or cause false reports."""

    def __init__(self, tree: ast.AST) -> None:
        self.used_names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}

    def visit_If(self, node: ast.If | ast.IfExp) -> object:
        """Drop the None that follows the final True clause of a cond."""
        self.generic_visit(node)
        return node.body if getattr(node.test, "value", None) is True else node

    visit_IfExp = visit_If

    def visit_ImportFrom(self, node: ast.ImportFrom) -> object:
        """Expand a star import, so that an undefined name is still reported."""
        if node.names[0].name == "*":
            module = import_module(node.module)
            imported = self.used_names.intersection(getattr(module, "__all__", vars(module)))
            node.names = [ast.alias(name) for name in sorted(imported - {"hy"})]
        return node if node.names else None


if __name__ == "__main__":
    sys.exit(main())
