"""Time each feature at two input sizes, ten times apart, at the REPL and on the command line.

Usage: .venv/bin/python tests/benchmarks/features.py [SEED]
"""

import os
import random
import statistics
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))

from foma_grammars import GRAMMARS, SIX_RULES  # noqa: E402
from grammars import CHANGES, ENVIRONMENTS  # noqa: E402
from harness import make_process_job, measure_seconds  # noqa: E402
from prompt_toolkit.completion import CompleteEvent  # noqa: E402
from prompt_toolkit.document import Document  # noqa: E402

from touretzky import derive, read_language  # noqa: E402
from touretzky.repl.core.listener import Listener  # noqa: E402
from touretzky.repl.terminal.completion import NameCompleter  # noqa: E402

COMMAND = Path(sys.executable).with_name("touretzky")
SETUP_FORMS = """
(setv net (teach paper-rules)
      chain "C -> E / _ D \\n A -> B / _ E \\n D -> F / _ B \\n B -> C / _ F")
"""
# Each row has a form to time and, if it has a parameter N, the smaller value of N and its unit.
TIMED_FORMS = [
    ("(demo '(a c d) net)",),
    ("(teach paper-rules)",),
    ('(chunk "acd" :network net)',),
    ('(chunk "bdacd" :network (teach chain :window 5 :modules 4))',),
    ('(derive mohawk "je+ʌ̃k+hrek+ʔ")',),
    ('(chunk-level (learn-level mohawk ["je+ʌ̃k+hrek+ʔ"]))',),
    ('(demo (.join "" (generate-strings N 1)) net)', 100, "symbols"),
    ("(len (rewrite (generate-strings N 8) net))", 10_000, "strings"),
    ("(score net (generate-strings N 8))", 1000, "strings"),
    ("(hear (generate-strings N 8) :network net)", 300, "strings"),
    ("(len (derive six (get-words N)))", 10_000, "words"),
    ("(len (derive (generate-rules N) (get-words 1000)))", 10, "rules"),
    ('(derive six (* "tuki" (// N 4)))', 100, "segments"),
    ("(check six (write-pair-table N))", 10_000, "rows"),
    ("(check six (write-failure-table N))", 100, "segments in each of 20 failures"),
    ('(write-table (derive six (get-words N)) "out.html")', 10_000, "words"),
    ("(interactions (generate-rules 8) (get-words N))", 10_000, "words"),
    ("(interactions (generate-rules N) (get-words 100))", 10, "rules"),
    ("(len (orderings (generate-rules 8) (get-words N)))", 100, "words"),
    ("(len (orderings (generate-rules N) (get-words 100)))", 10, "rules"),
    ("(place-levels (generate-rules 8) (get-words N))", 1000, "words"),
    ("(place-levels (generate-rules N) (get-words 100))", 10, "rules"),
    ("(induce (write-pair-table N))", 1000, "rows"),
]
TIMED_COMMANDS = [
    ("derive", "write_pair_table", 100_000, "rows"),
    ("check", "write_pair_table", 100_000, "rows"),
    ("diff", "write_transcript", 100, "forms"),
]


class InputGenerator:
    """Generate inputs of any size from `seed`.  The timed forms can call each public method."""

    def __init__(self, seed):
        self.seed = seed
        self.words = GRAMMARS["six rules"].generate_word_list(1_000_000, seed).split()

    def generate_strings(self, count, length):
        rng = random.Random(self.seed)
        return ["".join(rng.choices("abcdef", k=length)) for _ in range(count)]

    def get_words(self, count):
        return self.words[:count]

    def generate_rules(self, count):
        rng = random.Random(self.seed)
        lines = (f"{rng.choice(CHANGES)} / {rng.choice(ENVIRONMENTS)}" for _ in range(count))
        return read_language("\n".join(lines))

    def write_pair_table(self, count):
        def list_rows():
            return [(x.underlying, x.surface) for x in derive(self.six, self.get_words(count))]

        return self._write_table(f"table-{count}.tsv", list_rows)

    def write_failure_table(self, length):
        return self._write_table(
            f"long-{length}.tsv", lambda: [("tuki" * (length // 4), "ta")] * 20
        )

    def write_transcript(self, count):
        forms = "".join(f'(rewrite "{x}")\n' for x in self.generate_strings(count, 5))
        Path(name := f"session-{count}.txt").write_text(forms.replace("(", "* ("), "utf-8")
        os.system(f"{COMMAND} diff --accept {name} > {os.devnull}")
        return name

    def _write_table(self, name, list_rows):
        if not Path(name).exists():
            lines = map("{0[0]}\t{0[1]}\n".format, [("underlying", "surface"), *list_rows()])
            Path(name).write_text("".join(lines), "utf-8")
        return name


def measure_median_seconds(job):
    """Return the run time of `job`: the median of 3 after a warm-up, unless that takes over 3 s."""
    first = measure_seconds(job)
    return first if first > 3 else statistics.median(measure_seconds(job) for _ in range(3))


def report_scaling(name, make_job, size=None, unit=""):
    base_seconds = measure_median_seconds(make_job(size))
    scaling_note = ""
    if size:
        ratio = measure_median_seconds(make_job(10 * size)) / base_seconds
        scaling_note = f" for {size:,} {unit}; {ratio:.0f} times that"
    print(f"{name}: {1000 * base_seconds:,.1f} ms{scaling_note}", flush=True)


def main(seed=0):
    listener, inputs = Listener(), InputGenerator(seed)
    variables = listener.environment.variables
    variables.update({x: getattr(inputs, x) for x in vars(InputGenerator) if not x.startswith("_")})

    def evaluate_source(source):
        assert not (error := listener.evaluate_input(source).error), error

    evaluate_source(SETUP_FORMS + SIX_RULES)
    inputs.six = variables["six"]
    Path("six.hy").write_text(SIX_RULES, "utf-8")
    for form, *size in TIMED_FORMS:
        report_scaling(
            form, lambda n, form=form: lambda: evaluate_source(form.replace("N", str(n))), *size
        )
    completer, document = NameCompleter(listener.environment), Document("(teach mine :w")
    report_scaling(
        "completion", lambda _: lambda: [*completer.get_completions(document, CompleteEvent())]
    )
    for command, method_name, *size in TIMED_COMMANDS:
        language = [os.path.abspath("six.hy")] * (method_name == "write_pair_table")

        def make_command_job(n, command=command, method_name=method_name, language=language):
            return make_process_job(
                COMMAND, command, *language, os.path.abspath(getattr(inputs, method_name)(n))
            )

        report_scaling(f"touretzky {command}", make_command_job, *size)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory, chdir(directory):
        main(*map(int, sys.argv[1:]))
