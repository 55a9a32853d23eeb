"""Run the touretzky command in a subprocess, or a REPL session in this process."""

import os
import subprocess
import sys
from pathlib import Path

from touretzky.repl.core.listener import Listener, split_forms

ROOT = Path(__file__).resolve().parents[2]
COMMAND = Path(sys.executable).with_name("touretzky")


def run_touretzky(*arguments, input_text="", command=COMMAND, cwd=None, **environment):
    """Run `command` with `arguments` and `input_text` on stdin, and return the completed
    process.
    """
    return subprocess.run(
        [command, *arguments],
        input=input_text,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | environment,
    )


def run_session(text):
    """Evaluate the forms in `text` in a new session, and return its output."""
    listener = Listener()
    return "".join(listener.evaluate_input(source).output for source in split_forms(text))
