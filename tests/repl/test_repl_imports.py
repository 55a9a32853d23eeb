"""Only the user's own imports search the working directory or the script's directory."""

from pathlib import Path

import pytest
from command_line import run_touretzky

OPTIONAL_IMPORT = "try:\n    import optional\nexcept ImportError:\n    print('absent')\n"


@pytest.fixture(autouse=True)
def change_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_forms(command, forms, **environment):
    """Return the output of `command`, with `forms` as its input, script or transcript."""
    Path("s.hy").write_text(forms)
    Path("t.txt").write_text("".join(f"* {form}\n" for form in forms.splitlines()))
    arguments = {"repl": [], "run": ["run", "s.hy"], "diff": ["diff", "t.txt"]}[command]
    return run_touretzky(*arguments, input_text=forms, **environment).stdout


@pytest.mark.parametrize("command", ["repl", "run", "diff"])
@pytest.mark.slow
def test_library_does_not_import_from_user_directory(command):
    Path("site").mkdir()
    Path("site/library.py").write_text(OPTIONAL_IMPORT)
    for name in ("org", "optional"):
        Path(f"{name}.py").write_text("open('executed', 'w').close()")
    output = run_forms(
        command, '(print (derive mohawk "ata"))\n(import library)', PYTHONPATH="site"
    )
    assert "absent" in output and not Path("executed").exists()


@pytest.mark.parametrize("command", ["repl", "run", "diff"])
def test_every_import_mechanism_searches_user_directory(command):
    for name in "abcde":
        Path(f"{name}.py").write_text(f"value = '{name}'")
    Path("package").mkdir()
    Path("package/inner.py").write_text("def get_value():\n    import d\n    return d.value")
    Path("first.hy").write_text('(require second [two]) (defmacro one [] (+ "f" (two)))')
    Path("second.hy").write_text('(defmacro two [] "g")')
    Path("third.hy").write_text('(defmacro three [] "h")')
    forms = """(import a importlib package.inner)
(require first [one])
(print a.value hy.I.b.value (. (importlib.import-module "c") value) (package.inner.get-value))
(print (. (__import__ "e") value) (one) (hy.R.third.three))"""
    output = run_forms(command, forms)
    assert "a b c d\n" in output and "e fg h\n" in output


@pytest.mark.parametrize("command", ["repl", "run", "diff"])
@pytest.mark.slow
def test_spawned_worker_imports_user_module(command):
    Path("mine.py").write_text("def double(number):\n    return 2 * number")
    forms = (
        '(when (!= __name__ "__mp_main__") (import mine multiprocessing [get-context]) '
        '(with [pool (.Pool (get-context "spawn") 1)] '
        "(print (.get (.map-async pool mine.double [21]) 30))))"
    )
    assert "[42]\n" in run_forms(command, forms)
