"""The REPL, through a real pseudo-terminal."""

import os
import re
import signal
from contextlib import contextmanager

import pexpect
import pytest
from command_line import COMMAND
from platforms import require_posix

pytestmark = require_posix("pseudo-terminals")

ANSI_COLOR_PATTERN = re.compile(r"\x1b\[(\d+;)*(3[0-8]|9[0-7])(;\d+)*m")
READY_SEQUENCE = "\x1b[?2004h"  # The editor enables bracketed paste when it starts reading.
UP_KEY, ENTER_KEY = "\x1b[A", "\r"


@pytest.fixture
def start_repl(tmp_path):
    @contextmanager
    def spawn_repl(columns=80, **overrides):
        defaults = {"TERM": "xterm", "NO_COLOR": "", "PROMPT_TOOLKIT_NO_CPR": "1"}
        environment = os.environ | defaults | {"XDG_STATE_HOME": str(tmp_path)} | overrides
        options = {"cwd": tmp_path, "dimensions": (24, columns), "encoding": "utf-8"}
        # A background job inherits an ignored SIGINT, which the REPL would respect.
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        with pexpect.spawn(str(COMMAND), env=environment, timeout=60, **options) as repl:
            repl.delaybeforesend = None
            repl.expect_exact(READY_SEQUENCE)
            yield repl
            repl.sendeof()
            repl.expect(pexpect.EOF)
        assert repl.exitstatus == 0

    return spawn_repl


def submit_input(repl, keys):
    """Send `keys` and Enter to `repl`, and return its output up to the next prompt."""
    repl.send(keys + ENTER_KEY)
    repl.expect_exact(READY_SEQUENCE)
    return repl.before


@pytest.mark.slow
def test_interactive_session_completes_indents_pastes_and_records(start_repl, tmp_path):
    with start_repl() as repl:
        assert "Try (demo '(a c d))" in repl.before
        assert "Try these first" in submit_input(repl, "help")
        submit_input(repl, '(dribb\t "log.txt")')
        assert "_ _ _ B E D           (rule R2)" in submit_input(repl, "(demo '(a c d))")
        submit_input(repl, f"(defn twice [x]{ENTER_KEY}(* 2{ENTER_KEY}x))")
        assert "42" in submit_input(repl, "\x1b[200~(twice 1)\n(twice 21)\x1b[201~")
        assert ANSI_COLOR_PATTERN.search(submit_input(repl, "(twise 1)"))
        assert "Did you mean twice?" in repl.before
    transcript = (tmp_path / "log.txt").read_text()
    assert "* (defn twice [x]\n    (* 2\n       x))\n\n* (twice 1)\n2\n\n* (twice 21)" in transcript
    assert "\x1b" not in transcript


@pytest.mark.slow
def test_signature_hint_is_displayed_during_input(start_repl):
    with start_repl() as repl:
        repl.send("(demo ")
        repl.expect_exact(":inside")
        assert "Shift A" in submit_input(repl, "'(a))")


@pytest.mark.slow
def test_history_persists_multiline_forms_across_processes(start_repl):
    with start_repl() as repl:
        submit_input(repl, f"(* 111{ENTER_KEY}111)")
    with start_repl() as repl:
        repl.expect_exact("*")
        repl.send(UP_KEY)
        repl.expect_exact("111")
        assert "12321" in submit_input(repl, "")


@pytest.mark.slow
def test_ctrl_c_interrupts_training_and_preserves_network(start_repl):
    with start_repl() as repl:
        submit_input(repl, "(setv before (current-network))")
        repl.send("""(do (print (* 2 "go")) (while True (chunk '(a c d)) (use before)))\r""")
        repl.expect_exact("gogo")
        repl.sendintr()
        repl.expect_exact("Interrupted.")
        repl.expect_exact(READY_SEQUENCE)
        repl.send("(incomplete form\x03")
        repl.expect_exact(READY_SEQUENCE)
        assert '"BED"' in submit_input(repl, '(. (rewrite "acd") output)')


def test_repl_works_in_narrow_ascii_terminal_without_color_or_state_directory(start_repl, tmp_path):
    (tmp_path / "file").touch()
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with start_repl(
        40, NO_COLOR="1", XDG_STATE_HOME=str(tmp_path / "file"), **ascii_locale
    ) as repl:
        assert "History will not be saved" in repl.before
        assert "ʔʔʔ" in submit_input(repl, '(* 3 "ʔ")')
        assert not ANSI_COLOR_PATTERN.search(submit_input(repl, '(oops "a" :b 1)'))
        assert "oops is not defined" in repl.before


def test_dribble_echoes_and_records_subprocess_output(start_repl, tmp_path):
    with start_repl() as repl:
        submit_input(repl, '(dribble "log.txt")')
        assert "42" in submit_input(repl, '(hy.I.os.system "expr 6 + 36 >&2")')
    assert (tmp_path / "log.txt").read_text().endswith('>&2")\n42\n0\n')


def test_non_utf8_input_is_rejected_and_dribble_continues(start_repl, tmp_path):
    with start_repl() as repl:
        submit_input(repl, '(dribble "log.txt")')
        for line in (b'"caf\xe9"', b"; caf\xe9 "):
            os.write(repl.child_fd, line)
            assert "The input is not UTF-8" in submit_input(repl, "")
        submit_input(repl, "(+ 1 2)")
    assert (tmp_path / "log.txt").read_text() == "* (+ 1 2)\n3\n"
