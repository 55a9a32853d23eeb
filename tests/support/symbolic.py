"""A string rewriter with no network: the reference implementation for the chunker."""

import random
from itertools import product
from typing import NamedTuple

LETTERS = "ABCDEF"
PHONEMES = "ptkbdɡfsʃxvzmnŋlrjwhʔʒaeiouəyɛ"
ALPHABETS = [
    ("", LETTERS),
    ("(:groups 3 4)", "ABCDEFGHIJKL"),
    (f"(:alphabet {' '.join(PHONEMES)})", PHONEMES),
]


class Rule(NamedTuple):
    left: str
    old: str
    new: str
    right: str

    def __str__(self):
        return f"{self.old or 0} -> {self.new or 0} / {' '.join(self.left + '_' + self.right)}"

    @property
    def pattern(self):
        return self.left + self.old + self.right


PAPER_RULES = [Rule("", "C", "E", "D"), Rule("", "A", "B", "E")]


class RewriteError(Exception):
    """The rules conflict, cycle, or match outside the buffer."""


def format_rules(rules):
    return "\n".join(map(str, rules))


def list_strings(length, letters=LETTERS):
    return ["".join(string) for string in product(letters, repeat=length)]


def find_matches(rules, string):
    return [(r, i) for r in rules for i in range(len(string)) if string.startswith(r.pattern, i)]


def apply_matches(matches, string):
    """Return `string` with all `matches` applied simultaneously."""
    edits = {}
    for rule, start in matches:
        if edits.setdefault((start + len(rule.left), len(rule.old)), rule.new) != rule.new:
            raise RewriteError("conflicting edits")
    return "".join(
        edits.get((i, 0), "") + edits.get((i, 1), string[i : i + 1]) for i in range(len(string) + 1)
    )


def generate_chains(rules, string, buffer=6, modules=3):
    """Yield, for each symbol of `string`, the states of the tape up to a fixed point."""
    tape, buffered_count = "", 0
    for symbol in string:
        tape, buffered_count = tape + symbol, min(buffered_count + 1, buffer)
        states = [tape]
        while matches := find_matches(rules, tape):
            for rule, start in matches:
                end_offset = len(tape) - start - len(rule.pattern)
                if end_offset >= modules or start < len(tape) - buffered_count:
                    raise RewriteError("match outside the buffer")
            tape = apply_matches(matches, tape)
            buffered_count = min(buffered_count + len(tape) - len(states[-1]), buffer)
            if tape in states or len(states) > 50:
                raise RewriteError("cycle")
            states.append(tape)
        yield states


def rewrite(rules, string, **shape):
    """Return the output for `string` and the firing count, or None on a `RewriteError`."""
    try:
        state_chains = list(generate_chains(rules, string, **shape))
    except RewriteError:
        return None
    return state_chains[-1][-1], sum(len(chain) - 1 for chain in state_chains)


def has_conflict(rules):
    """Return whether two of `rules`, in standard position, make different edits at one index."""
    return any(
        a.pattern.endswith(b.pattern) or b.pattern.endswith(a.pattern)
        for a, b in product(rules, rules)
        if (len(a.right), len(a.old)) == (len(b.right), len(b.old)) and a.new != b.new
    )


def generate_rule(rng, letters, width=3):
    old, new = rng.sample(letters, 2)
    kind = rng.choice(["mutate", "mutate", "delete", "insert"])
    old, new = old * (kind != "insert"), new * (kind != "delete")
    context = "".join(rng.choices(letters, k=rng.randint(1 + (not old), width - len(old))))
    split_index = rng.randint(0, len(context)) if old else rng.randint(1, len(context) - 1)
    return Rule(context[:split_index], old, new, context[split_index:])


def generate_rules(seed, letters):
    rng = random.Random(seed)
    return [generate_rule(rng, letters) for _ in range(rng.randint(2, 7))]


def rewrite_to_fixed_point(rules, tape):
    """Apply `rules` to `tape` until none matches.  Return the result, or None if there is none."""
    for _ in range(50):
        if not (matches := find_matches(rules, tape)):
            return tape
        if len(tape) > 40:
            break
        try:
            tape = apply_matches(matches, tape)
        except RewriteError:
            break
    return None


def find_chunking_errors(rules, string, letters, window=3):
    """Return error message fragments for each reason that a chain on `string` cannot be chunked."""
    reasons = set()
    for chain in generate_chains(rules, string):
        window_start = max(0, len(chain[0]) - window)
        matches = [match for state in chain for match in find_matches(rules, state)]
        if len(chain) > 2 and any(start < window_start for _, start in matches):
            reasons.add("spans")
        if sum(not rule.old for rule, _ in matches) > 1:
            reasons.add("two insertions")
        prefixes = [prefix for length in (1, 2) for prefix in list_strings(length, letters)]
        for prefix, later_state in product(prefixes, chain[2:]):
            expected = rewrite_to_fixed_point(rules, prefix + chain[0][window_start:])
            if rewrite_to_fixed_point(rules, prefix + later_state[window_start:]) != expected:
                reasons.add("change the result")
    return reasons
