"""Measure the accuracy and speed of `induce`.

Usage: python induction.py PAIRS.tsv... --tables TABLE.tsv...

Each file is tab-separated, with columns `underlying` and `surface`.  Times are processor time.
"""

import argparse
import csv
import random
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, median

from touretzky import induce
from touretzky.chunker.api.networks import map_jobs
from touretzky.induction.results import score_language

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from grammars import generate_harmony, generate_pairs  # noqa: E402

SEEDS, TEST_PAIR_COUNT = range(100, 120), 3000


def read_pairs(path):
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [(row["underlying"], row["surface"]) for row in rows]


def run_trial(training_pairs, test_pairs):
    """Induce from `training_pairs`; return accuracy on `test_pairs`, seconds and rule count."""
    start = time.process_time()
    language = induce(training_pairs).language
    seconds = time.process_time() - start
    score = score_language(language, test_pairs)
    return score.derived / score.total, seconds, len(language.rules)


def report_trials(name, training_size, sample_pairs):
    """Train on the first `training_size` of `sample_pairs(seed)`, and test on the remainder."""
    trials = map_jobs(
        lambda seed: run_trial((x := sample_pairs(seed))[:training_size], x[training_size:]),
        list(SEEDS),
    )
    accuracy, seconds, _ = zip(*trials, strict=True)
    print(
        f"{name}, {training_size} pairs: {fmean(accuracy):.2%} correct, in {median(seconds):.3f} s",
        flush=True,
    )


def report_learning_curve(path):
    pairs = read_pairs(path)
    for training_size in (20, 50, 100, 1000):
        report_trials(
            path.stem,
            training_size,
            lambda seed, n=training_size + TEST_PAIR_COUNT: random.Random(seed).sample(pairs, n),
        )


def score_held_out_stems(pairs, seed):
    """Return the accuracy on a held-out fifth of the stems: each word's rarest morpheme."""
    counts = Counter(part for form, _ in set(pairs) for part in form.split("+"))
    stem_by_pair = {x: min(x[0].split("+"), key=lambda m: (counts[m], -len(m), m)) for x in pairs}
    stems = sorted(set(stem_by_pair.values()))
    test_stems = random.Random(seed).sample(stems, max(1, round(len(stems) / 5)))
    training_pairs, test_pairs = (
        [x for x in pairs if (stem_by_pair[x] in test_stems) == is_test]
        for is_test in (False, True)
    )
    return run_trial(training_pairs, test_pairs)[0]


def evaluate_table(path, split_count):
    pairs = read_pairs(path)
    accuracy, seconds, rule_count = run_trial(pairs, pairs)
    held_out_accuracy = fmean(score_held_out_stems(pairs, seed) for seed in SEEDS[:split_count])
    return (
        f"{path}: {accuracy:.1%} by {rule_count} rules, in {seconds:.1f} s; "
        f"held-out stems {held_out_accuracy:.1%}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path, nargs="*")
    parser.add_argument("--tables", type=Path, nargs="*", default=[])
    parser.add_argument("--splits", type=int, default=3)
    options = parser.parse_args()
    for path in options.lists:
        report_learning_curve(path)
    report_trials("generated", 300, lambda seed: generate_pairs(seed, 1300)[1])
    report_trials("generated harmony", 100, lambda seed: generate_harmony(seed, 1100))
    print(*map_jobs(lambda path: evaluate_table(path, options.splits), options.tables), sep="\n")
