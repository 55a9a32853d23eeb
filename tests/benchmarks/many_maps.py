"""Compare the many-maps network with the array engine on one word.

Usage: .venv/bin/python tests/benchmarks/many_maps.py
"""

import os
import random
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from harness import compare_timings  # noqa: E402

from touretzky import build_machine, derive, mohawk  # noqa: E402

REPETITION_COUNT = 20


def main():
    machine, rng = build_machine(mohawk), random.Random(0)

    def make_job(model, generate_word):
        return lambda: [derive(model, generate_word()) for _ in range(REPETITION_COUNT)]

    def generate_new_word():
        return "".join(rng.choices("k t s h r n w ʔ j a e i o ʌ̃".split(), k=9))

    jobs = [make_job(model, lambda: "je+ʌ̃k+hrek+ʔ") for model in (machine, mohawk)]
    meets_target = compare_timings("the paper's word", *jobs, 2)
    jobs = [make_job(model, generate_new_word) for model in (machine, mohawk)]
    meets_target &= compare_timings("new words", *jobs, 2)
    return not meets_target


if __name__ == "__main__":
    sys.exit(main())
