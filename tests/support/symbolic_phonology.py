"""Three-level phonology on lists of letters: the reference implementation for the engine."""

import random
from typing import NamedTuple

CLASSES = {"V": "aie", "C": "tdsn", "{t s}": "ts", "{C #}": "tdsn#", "[+voice]": "aiedn"}
LEVELS = ["m-p", "p", "p-f", "f"]


class DerivationError(Exception):
    """The rules conflict, cycle or find no free slot."""


class Rule(NamedTuple):
    level: str
    old: str
    new: str
    left: tuple
    right: tuple
    tier: bool

    def __str__(self):
        environment = " ".join([*self.left, "_", *self.right])
        tier = " :on vowels" * self.tier
        return f":{self.level} {self.old or 0} -> {self.new or 0} / {environment}{tier}"


def format_language(rules):
    return "(:tier vowels V)" + "".join(f"(r{i} {rule})" for i, rule in enumerate(rules))


def find_match_length(elements, cells, index, step):
    """Return the length of the shortest match of `elements` past `index`, or None.

    `step` is the direction in `cells`: 1 or -1.
    """
    if not elements:
        return 0
    first, rest, is_in_bounds = elements[0], elements[1:], 0 <= index + step < len(cells)
    if first == "+":
        return (
            find_match_length(rest, cells, index, step)
            if is_in_bounds and cells[index][2] != cells[index + step][2]
            else None
        )
    name = first.removeprefix("(? ").removesuffix(")").removesuffix("0")
    options = [find_match_length(rest, cells, index, step)] if name != first else []
    if is_in_bounds and cells[index + step][1] in CLASSES.get(name, name):
        rest_length = find_match_length(
            elements if first.endswith("0") else rest, cells, index + step, step
        )
        options.append(None if rest_length is None else rest_length + 1)
    return min((option for option in options if option is not None), default=None)


def collect_requests(rule, slots):
    """Yield (end, column, next column or None, new letter) for each match of `rule` in `slots`."""
    cells = [(c, *slot) for c, slot in sorted(slots.items()) if not rule.tier or slot[0] in "aie#"]
    for index, (column, letter, _) in enumerate(cells[:-1]):
        if rule.old and letter not in CLASSES.get(rule.old, rule.old):
            continue
        left = find_match_length(rule.left[::-1], cells, index + (not rule.old), -1)
        right = find_match_length(rule.right, cells, index, 1)
        if left is not None and right is not None:
            yield (
                cells[index + right][0],
                column,
                None if rule.old else cells[index + 1][0],
                rule.new,
            )


def apply_requests(requests, slots):
    letters_by_target = {}
    for _, column, next_column, new in requests:
        letters_by_target.setdefault((column, next_column), set()).add(new)
    previous_slots = dict(slots)
    for (column, next_column), letters in letters_by_target.items():
        if len(letters) > 1 and "" not in letters:
            raise DerivationError
        if next_column is None and "" in letters:
            del slots[column]
        elif next_column is None:
            slots[column] = (*letters, previous_slots[column][1])
    gaps = sorted(gap for gap in letters_by_target if gap[1] is not None)
    for (column, next_column), last in [(gap, gap[1] | (gap[1] not in slots)) for gap in gaps]:
        free_columns = [c for c in range(column | 1, last + 1, 2) if c not in slots]
        if not free_columns:
            raise DerivationError
        slots[free_columns[0]] = (
            *letters_by_target[column, next_column],
            previous_slots[column][1],
        )


def apply_rules(rules, slots, iterate):
    visited_states = []
    while requests := [request for rule in rules for request in collect_requests(rule, slots)]:
        if not iterate:
            return apply_requests(requests, slots)
        requests = [r for r in requests if r[2] is not None or r[3] != slots[r[1]][0]]
        if not requests:
            return
        if slots in visited_states:
            raise DerivationError
        visited_states.append(dict(slots))
        apply_requests(
            [request for request in requests if request[0] == min(r[0] for r in requests)], slots
        )


def derive(rules, word, ordered=False):
    """Return the surface form of `word`, or "*" on a `DerivationError`."""
    cells = [(x, i) for i, part in enumerate(f"#{word}#".split("+")) for x in part]
    slots = {2 * i: cell for i, cell in enumerate(cells)}
    groups = (
        [[r] for r in rules] if ordered else [[r for r in rules if r.level == x] for x in LEVELS]
    )
    try:
        for group in filter(None, groups):
            apply_rules(group, slots, group[0].level in ("p", "f"))
            if ordered:
                slots = {2 * i: slots[column] for i, column in enumerate(sorted(slots))}
    except DerivationError:
        return "*"
    return "".join(slots[column][0] for column in sorted(slots))[1:-1]


def generate_language(seed):
    """Return random rules and test words for `seed`."""
    rng = random.Random(seed)

    def generate_context():
        inner_elements = [*"aitdsnVC+", "{t s}", "[+voice]", "C0", "V0", "(? a)"]
        edge_elements = rng.choice([[], [], [], ["#"], ["{C #}"]])
        return tuple(rng.choices(inner_elements, k=rng.randint(0, 2)) + edge_elements)

    def generate_rule():
        old = rng.choice([*"aitsnVC", "", ""])
        new = rng.choice([*"aietdsn", *[""] * 2 * bool(old)])
        tier = bool(old) and old in "aiV" and rng.random() < 0.4
        return Rule(
            rng.choice(LEVELS), old, new, generate_context()[::-1], generate_context(), tier
        )

    def generate_morpheme():
        return "".join(rng.choices("aaiietdsn", k=rng.randint(1, 4)))

    words = ["+".join(generate_morpheme() for _ in range(rng.randint(1, 3))) for _ in range(40)]
    return [generate_rule() for _ in range(rng.randint(1, 7))], words
