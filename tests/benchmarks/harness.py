"""Whole-process timings of an installed copy, as ratios to a baseline in the same run."""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from installation import copy_checkout, install_in_venv  # noqa: E402

ROUND_COUNT = 15


@contextmanager
def install_temporary_copy():
    """Install the checkout in a temporary venv, and yield the venv's bin directory."""
    with tempfile.TemporaryDirectory() as directory:
        yield install_in_venv(copy_checkout(Path(directory)), Path(directory))


def make_process_job(program, *arguments, input_text=""):
    """Return a function that runs `program` outside the checkout, with `input_text` on stdin."""
    options = {"input": input_text.encode(), "stdout": subprocess.DEVNULL, "cwd": program.parent}
    return lambda: subprocess.run([program, *arguments], check=True, **options)


def measure_seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def compare_timings(name, job, baseline, max_ratio):
    """Print the time ratio of `job` to `baseline`, and return whether it is within `max_ratio`."""
    # Interleave the runs so that system load affects both.  The first round is a warm-up.
    timings = [(measure_seconds(job), measure_seconds(baseline)) for _ in range(ROUND_COUNT + 1)]
    job_seconds, baseline_seconds = map(statistics.median, zip(*timings[1:], strict=True))
    ratio = job_seconds / baseline_seconds
    meets_target = ratio <= max_ratio
    verdict = f"{ratio:.2f} times (at most {max_ratio}: {'met' if meets_target else 'MISSED'})"
    print(f"{name:18} {job_seconds:.3f} s against {baseline_seconds:.3f} s, {verdict}", flush=True)
    return meets_target
