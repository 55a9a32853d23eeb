"""Measure the accuracy and speed of `solve-paradigm`.

Usage: python paradigms.py [DIRECTORY] [--seeds FIRST COUNT] [--verbose]

DIRECTORY has tables of surface forms, NAME.tsv, each with its solution in NAME.gold.json, whose
`stems` has a string or a list of accepted strings for each row.  Times are processor time.
"""

import argparse
import json
import sys
import time
from pathlib import Path
from statistics import fmean, median
from unicodedata import normalize
from unittest.mock import patch

from touretzky import derive, solve_paradigm
from touretzky.induction.paradigms import solver

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from grammars import generate_paradigm  # noqa: E402


def run_solver(table):
    start = time.process_time()
    return solve_paradigm(table), time.process_time() - start


def disable_rules():
    """Return a context in which the solver keeps its first guess at the affixes, and no rules."""
    return patch.object(solver, "search_paradigm", lambda *_: ())


def score_table(path, verbose):
    """Return the proportions of correct stems and derived forms for `path`, and the seconds."""
    solution, seconds = run_solver(path)
    expected = json.loads(path.with_suffix(".gold.json").read_text("utf-8"))["stems"]
    errors = [
        (stem, gold)
        for stem, gold in zip(solution.stems, expected, strict=True)
        if stem not in [normalize("NFC", x) for x in ([gold] if isinstance(gold, str) else gold)]
    ]
    stem_accuracy = 1 - len(errors) / len(expected)
    if verbose:
        print(f"{path.stem}: stems {stem_accuracy:.0%}, forms {solution.derived}/{solution.total},")
        print(f"  {seconds:.1f} s; {' '.join(solution.frames)}; wrong stems: {errors[:6]}")
        print("".join(f"    {x.parsed}\n" for x in solution.language.rules), end="", flush=True)
    return stem_accuracy, solution.derived / solution.total, seconds


def report_tables(name, directory, verbose=False):
    scores = [score_table(path, verbose) for path in sorted(directory.glob("*.tsv"))]
    stems, forms, seconds = zip(*scores, strict=True)
    print(
        f"{name}, {len(scores)} tables: every stem in {stems.count(1)}, {fmean(stems):.1%} of "
        f"stems, every form in {forms.count(1)}; median {median(seconds):.1f} s, "
        f"maximum {max(seconds):.1f} s"
    )


def score_generated(seed, verbose):
    """Return the proportion of held-out cells that the solution for `seed` predicts."""
    rules, _, rows, visible_rows = generate_paradigm(seed)
    solution, seconds = run_solver([[f"form{i}" for i in range(len(rows[0]))], *visible_rows])
    words, expected = zip(
        *(
            (frame.replace("_", stem), form)
            for stem, row, visible in zip(solution.stems, rows, visible_rows, strict=True)
            for frame, form, cell in zip(solution.frames, row, visible, strict=True)
            if not cell
        ),
        strict=True,
    )
    predictions = derive(solution, list(words))
    errors = [
        (x.underlying, x.surface, y)
        for x, y in zip(predictions, expected, strict=True)
        if x.surface != y
    ]
    if verbose and errors:
        print(f"seed {seed}: {len(errors)}/{len(words)} {errors[:4]}, {seconds:.1f} s")
        print(f"  {rules.splitlines()}\n  {solution.frames}, {len(solution.exceptions)} exceptions")
        print(f"  {[str(x.parsed) for x in solution.language.rules]}", flush=True)
    return 1 - len(errors) / len(words)


def report_generated(name, seeds, verbose=False):
    accuracy = fmean(score_generated(seed, verbose) for seed in seeds)
    print(f"{name}, {len(seeds)} generated paradigms: {accuracy:.1%} of held-out cells")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, nargs="?")
    parser.add_argument("--seeds", type=int, nargs=2, default=[1000, 100])
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    seeds = range(options.seeds[0], sum(options.seeds))
    if options.directory:
        report_tables("solve", options.directory, options.verbose)
        with disable_rules():
            report_tables("no rules", options.directory)
    if seeds:
        report_generated("solve", seeds, options.verbose)
        with disable_rules():
            report_generated("no rules", seeds)
