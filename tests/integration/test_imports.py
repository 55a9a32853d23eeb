"""Imports follow the layers of docs/architecture.md, and have no cycles.

The check reads compiled syntax trees, so it sees imports in functions, `require` and `hy.I`.
"""

import ast
import re
from graphlib import CycleError, TopologicalSorter

import hy
import pytest
from command_line import ROOT
from hy_source import compile_hy

ARCHITECTURE = (ROOT / "docs/architecture.md").read_text("utf-8")
# The package root and api.hy, which serve every feature, are the layer "api".
LAYER_INDEXES = {
    package: index
    for index, layer in enumerate(re.search("(?m)^common <[^`]+", ARCHITECTURE)[0].split("<"))
    for package in re.findall(r"\w+", layer)
}
INDEPENDENT_PACKAGES = [
    ("touretzky.manymaps.network", "touretzky.manymaps.array_engine"),
    ("touretzky.manymaps.array_engine", "touretzky.manymaps.network"),
    ("touretzky.repl.core", "touretzky.repl.terminal"),
    ("touretzky.repl.core", "touretzky.repl.cli"),
]
# These look up a name in a table of modules, each at or below its own layer.
LAZY_LOADERS = {
    "touretzky",
    "touretzky.manymaps.catalog",
    "touretzky.experiments.findings",
    "touretzky.repl.core.isolation",
}
COMPUTED_NAME = "a computed name"


def list_sources():
    """Return the path of each module, by its installed name."""
    directories = {"touretzky": ROOT / "touretzky", "touretzky.repl": ROOT / "repl"}
    return {
        ".".join([package, *path.relative_to(directory).with_suffix("").parts]).removesuffix(
            ".__init__"
        ): path
        for package, directory in directories.items()
        for path in directory.rglob("*.[hp]y")
    }


def find_imports(tree, modules):
    """Yield the name of each module that `tree` imports. `modules` are those that exist."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(package, names, level):
                assert not level, "Use absolute imports."
                submodules = (f"{package}.{alias.name}" for alias in names)
                yield from (name if name in modules else package for name in submodules)
            case ast.Attribute(ast.Attribute(ast.Name("hy"), "I"), name):
                yield hy.mangle(hy.unmangle(name).replace("/", "."))
            case ast.Call(function, [argument, *_]) if re.search(
                r"^hy\.(I|macros\.require)$|import_module$|^__import__$", ast.unparse(function)
            ):
                yield argument.value if isinstance(argument, ast.Constant) else COMPUTED_NAME


def get_package(module):
    package = [*module.split("."), "api"][1]
    return "common" if package in ("_build", "transcripts") else package


def find_violations(imports):
    """Return a description of each rule that `imports`, a set for each module, breaks."""
    violations = []
    for module, names in imports.items():
        if COMPUTED_NAME in names and module not in LAZY_LOADERS:
            violations.append(f"{module} imports {COMPUTED_NAME}")
        for name in (x for x in names if x.partition(".")[0] == "touretzky"):
            source, target = get_package(module), get_package(name)
            is_upward = source != target and LAYER_INDEXES[target] >= LAYER_INDEXES[source]
            if is_upward or any(
                module.startswith(importer_prefix) and name.startswith(imported_prefix)
                for importer_prefix, imported_prefix in INDEPENDENT_PACKAGES
            ):
                violations.append(f"{module} imports {name}")
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        violations.append(f"cycle: {' '.join(sorted(set(error.args[1])))}")
    return violations


@pytest.fixture(scope="module")
def imports():
    sources = list_sources()
    parsers = {".py": ast.parse, ".hy": compile_hy}
    return {
        name: set(find_imports(parsers[path.suffix](path.read_text("utf-8"), str(path)), sources))
        for name, path in sources.items()
    }


def test_every_package_has_a_layer():
    assert {get_package(name) for name in list_sources()} == set(LAYER_INDEXES)


@pytest.mark.slow
def test_imports_follow_the_layers_without_cycles(imports):
    assert "touretzky.chunker.rules.phonemes" in imports["touretzky.chunker.rules.rule_reader"]
    assert find_violations(imports) == []


@pytest.mark.parametrize(
    "source, expected",
    [
        ("(defn f [] (hy.I.touretzky/workbench/level-placement.f))", "workbench.level_placement"),
        ('(hy.I "touretzky.workbench.checking")', "imports touretzky.workbench.checking"),
        ("(defn f [] (import touretzky.chunker.model [network]))", "imports touretzky.chunker"),
        ("(require touretzky [deflanguage])", "imports touretzky"),
        ('(import-module (+ "touretzky." x))', COMPUTED_NAME),
        ("(defn f [] (hy.I.touretzky/manymaps/caller.f))", "cycle: "),
    ],
)
def test_added_import_is_a_violation(source, expected):
    imports = {
        "touretzky.manymaps.caller": {"touretzky.manymaps.callee", "touretzky.common.errors"},
        "touretzky.manymaps.callee": set(),
    }
    assert find_violations(imports) == []
    imports["touretzky.manymaps.callee"].update(find_imports(compile_hy(source, "x.hy"), imports))
    [violation] = find_violations(imports)
    assert expected in violation


def test_models_are_written_in_hy():
    paths = [*ROOT.glob("touretzky/chunker/model/*.*y"), ROOT / "touretzky/manymaps/derivation.hy"]
    assert {path.suffix for path in paths} == {".hy"}
    assert "numpy" not in paths[-1].read_text("utf-8")
