"""Measure start-up time.  Usage: .venv/bin/python tests/benchmarks/startup.py"""

import os
import sys

import pexpect
from harness import compare_timings, install_temporary_copy, make_process_job


def make_first_prompt_job(command):
    """Return a function that starts `command` on a terminal, waits for the prompt, and exits."""
    environment = {"TERM": "xterm", "XDG_STATE_HOME": str(command.parent)}

    def run_until_prompt():
        repl = pexpect.spawn(str(command), cwd=command.parent, env=os.environ | environment)
        repl.delaybeforesend = repl.ptyproc.delayafterclose = 0
        repl.expect_exact("\x1b[6n")  # Reply to the cursor position query, as a terminal would.
        repl.send("\x1b[4;1R")
        repl.expect_exact("*")
        repl.sendeof()
        repl.expect(pexpect.EOF)
        repl.wait()

    return run_until_prompt


def main():
    with install_temporary_copy() as bin_directory:
        touretzky = bin_directory / "touretzky"
        baseline = make_process_job(bin_directory / "python", "-c", "import hy, numpy")
        editor_baseline = make_process_job(
            bin_directory / "python", "-c", "import hy, numpy, prompt_toolkit"
        )
        paper_transcripts = next(
            bin_directory.parent.glob("lib/*/site-packages/touretzky/transcripts/paper")
        )
        meets_target = [
            compare_timings(
                "first piped demo",
                make_process_job(touretzky, input_text="(demo '(a c d))"),
                baseline,
                2.5,
            ),
            compare_timings(
                "chunk", make_process_job(touretzky, input_text="(chunk '(a c d))"), baseline, 6
            ),
            compare_timings(
                "first Mohawk demo",
                make_process_job(touretzky, input_text='(demo "je+ʌ̃k+hrek+ʔ" mohawk)'),
                baseline,
                4,
            ),
            compare_timings("first prompt", make_first_prompt_job(touretzky), editor_baseline, 1.3),
            compare_timings(
                "diff of the paper",
                make_process_job(touretzky, "diff", paper_transcripts),
                baseline,
                8,
            ),
        ]
    return not all(meets_target)


if __name__ == "__main__":
    sys.exit(main())
