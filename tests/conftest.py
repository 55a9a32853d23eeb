"""Collect test_*.hy with pytest's assertion reports, and give each test a new session."""

import os
from pathlib import Path
from types import ModuleType

import pytest
from _pytest.assertion.rewrite import rewrite_asserts
from hy_source import compile_hy
from hypothesis import settings
from platforms import IS_WINDOWS, use_utf_8_in_paths

from touretzky.common.session import isolate_session

# Without bytecode, every process that a test starts would compile all the Hy again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# The pytest workers use every core, so extra BLAS threads would only contend.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

if IS_WINDOWS:
    use_utf_8_in_paths()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class HyModule(pytest.Module):
    def _getobj(self):
        path, source = str(self.path), self.path.read_text("utf-8")
        module = ModuleType(self.path.stem)
        module.__file__ = path
        tree = compile_hy(source, path, module)
        rewrite_asserts(tree, source.encode(), path, self.config)
        exec(compile(tree, path, "exec"), vars(module))
        return module


def pytest_collect_file(file_path, parent):
    if file_path.match("test_*.hy"):
        return HyModule.from_parent(parent, path=file_path)


@pytest.fixture(autouse=True)
def isolate_test_session():
    with isolate_session():
        yield


@pytest.fixture(autouse=True)
def state_home(tmp_path_factory):
    """Give each test, and its subprocesses, an empty XDG_STATE_HOME."""
    directory = tmp_path_factory.mktemp("state")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(directory))
        yield directory


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip the tests that are marked slow")
    parser.addoption("--seeds", type=int, default=2, help="how many seeds to test networks on")
    parser.addoption("--rule-sets", type=int, default=20, help="how many rule sets to generate")
    parser.addoption("--problems", type=Path, help="a directory of tables to check the analyses on")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_generate_tests(metafunc):
    for name, option in (("seed", "seeds"), ("rule_set", "rule_sets")):
        if name in metafunc.fixturenames:
            metafunc.parametrize(name, range(metafunc.config.getoption(option)))
