"""Piped input and scripts, and the public API outside the REPL."""

import os
import sys

from command_line import COMMAND, ROOT, run_touretzky

FEEDING_TRANSCRIPT = (ROOT / "transcripts/paper/2-feeding.txt").read_text().split("\n\n")[1]


def test_piped_demo_prints_paper_transcript_without_unneeded_imports():
    result = run_touretzky(input_text="(demo '(a c d))\n(print #* hy.I.sys.modules)")
    assert result.returncode == 0 and result.stdout.startswith(f"{FEEDING_TRANSCRIPT}\n* (print")
    assert " numpy " in result.stdout
    assert "prompt_toolkit" not in result.stdout and "manymaps.derivation" not in result.stdout


def test_numpy_is_imported_lazily():
    source = '(import sys touretzky.repl.terminal.editor) (help) (in "numpy" sys.modules)'
    assert run_touretzky(input_text=source).stdout.endswith("\nFalse\n")


def test_piped_input_continues_after_error_and_exits_with_1():
    source = '\ufeff; sums\r\n(/ 1 0)\r\n\r\n(+ "ʔ"  \r\n   "a")\r\n(quit)\r\n1'
    source = source.replace(os.linesep, "\n")  # The text pipe translates it back.
    result = run_touretzky(input_text=source, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert result.returncode == 1
    assert result.stdout == (
        '* (/ 1 0)\nError: ZeroDivisionError: division by zero\n\n* (+ "ʔ"  \n     "a")\n"ʔa"\n'
    )


def test_script_has_public_api_arguments_and_sibling_imports(tmp_path):
    (tmp_path / "sibling.hy").write_text('(setv string "acd")')
    (tmp_path / "script.hy").write_text(
        "#!/usr/bin/env -S touretzky run\n(import sys sibling)\n"
        "(print __name__ (cut sys.argv 1 None) (. (rewrite sibling.string) output))\n(quit 3)"
    )
    result = run_touretzky("run", tmp_path / "script.hy", "a", "--b")
    assert (result.returncode, result.stdout) == (3, "__main__ ['a', '--b'] BED\n")


def test_script_stops_at_first_error(tmp_path):
    (tmp_path / "s.hy").write_text("(print 1)\n(dmeo 2)\n(print 3)")
    result = run_touretzky("run", "s.hy", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "1\n")
    assert result.stderr == "Error: dmeo is not defined. Did you mean demo?\nIn s.hy, line 2.\n"


def test_diff_continues_after_invalid_file_and_exits_with_1(tmp_path):
    (tmp_path / "a.txt").write_text("(+ 1 2)\n")
    (tmp_path / "b.txt").write_text("* (+ 1 2)\n3\n")
    result = run_touretzky("diff", ".", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "b.txt: ok\n")
    assert result.stderr == "Error: a.txt has no forms. A form's line starts with '* ('.\n"


def test_diff_help_warns_that_transcripts_are_executed():
    text = " ".join(run_touretzky("diff", "--help").stdout.split())
    assert "A transcript is code and will be run" in text


def test_public_api_works_in_stock_hy():
    program = """(import touretzky *) (require touretzky * :readers [word-edges]) #word-edges
                 (defrules mine (r1 c -> e / _ d))
                 (print (len '(# a #)) (. (rewrite '(a c d) (teach mine)) output))"""
    assert run_touretzky("-c", program, command=COMMAND.with_name("hy")).stdout == "3 AED\n"


def test_public_api_works_in_python():
    program = """from touretzky import rewrite, teach
print(rewrite("acd", teach("(r1 c -> e / _ d)")).output)"""
    assert run_touretzky("-c", program, command=sys.executable).stdout == "AED\n"
