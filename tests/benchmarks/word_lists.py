"""Compare touretzky derive with foma's flookup on five grammars: whole processes, file to file.

Usage: .venv/bin/python tests/benchmarks/word_lists.py [SEED]    (needs Debian's foma)
"""

import filecmp
import os
import re
import statistics
import subprocess
import sys
import time
from contextlib import chdir, suppress
from pathlib import Path

from foma_grammars import ENGLISH_RULES, GRAMMARS, SIX_RULES
from harness import install_temporary_copy, measure_seconds

WORD_COUNTS = (1, 100_000, 1_000_000)


def make_file_job(command, output):
    def run_command():
        with open("words.txt", "rb") as source, open(output, "wb") as sink:
            subprocess.run(command, stdin=source, stdout=sink, check=True)

    return run_command


def measure_peak_memory(command):
    """Return the peak proportional set size of `command` and its workers, in megabytes."""
    peak_memory, process = 0, subprocess.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(OSError, TypeError):  # A process may end as it is read.
            workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            memory_maps = [
                Path(f"/proc/{n}/smaps_rollup").read_text() for n in [process.pid, *workers]
            ]
            peak_memory = max(
                peak_memory, sum(int(re.search(r"Pss: +(\d+)", text)[1]) for text in memory_maps)
            )
        time.sleep(0.005)
    return peak_memory // 1024


def measure_programs(bin_directory, language):
    """Return each program's median seconds on words.txt, and the peak megabytes of `derive`."""
    derive_command = [bin_directory / "touretzky", "derive", language, "words.txt"]
    programs = {
        "touretzky": derive_command,
        "one core": ["taskset", "-c", str(min(os.sched_getaffinity(0))), *derive_command],
        "flookup": ["flookup", "-i", "-w", "", "rules.fst"],
    }
    jobs = [make_file_job(command, name) for name, command in programs.items()]
    timings = [[measure_seconds(job) for job in jobs] for _ in range(6)][1:]
    for name in programs:
        assert filecmp.cmp(name, "flookup", shallow=False), f"{name} differs"
    return *map(statistics.median, zip(*timings, strict=True)), measure_peak_memory(derive_command)


def measure_table_ratio(bin_directory, language):
    """Return the time for the output of words.txt, as a table, over the time for words.txt."""
    Path("table.tsv").write_bytes(b"underlying\tsurface\n" + Path("flookup").read_bytes())
    jobs = [
        make_file_job([bin_directory / "touretzky", "derive", language, name], "output")
        for name in ("table.tsv", "words.txt")
    ]
    timings = [[measure_seconds(job) for job in jobs] for _ in range(3)]
    table_seconds, list_seconds = map(statistics.median, zip(*timings, strict=True))
    return table_seconds / list_seconds


def main(seed=0):
    with install_temporary_copy() as bin_directory, chdir(bin_directory.parent):
        Path("six.hy").write_text(SIX_RULES, "utf-8")
        Path("english.hy").write_text(ENGLISH_RULES, "utf-8")
        for name, grammar in GRAMMARS.items():
            Path("rules.foma").write_text(f"{grammar.foma_script}save stack rules.fst\n", "utf-8")
            subprocess.run(["foma", "-q", "-f", "rules.foma"], check=True, capture_output=True)
            for word_count in WORD_COUNTS:
                Path("words.txt").write_text(grammar.generate_word_list(word_count, seed), "utf-8")
                derive_seconds, one_core_seconds, foma_seconds, peak_memory = measure_programs(
                    bin_directory, grammar.language
                )
                print(
                    f"{name}, {word_count:9,} words: {derive_seconds:.2f} s and {peak_memory} MB, "
                    f"{foma_seconds / derive_seconds:.2f} times flookup's speed "
                    f"({foma_seconds:.2f} s); "
                    f"on one core {foma_seconds / one_core_seconds:.2f} times",
                    flush=True,
                )
            ratio = measure_table_ratio(bin_directory, grammar.language)
            print(f"{name}, as a table: {ratio:.2f} times the list's time", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
