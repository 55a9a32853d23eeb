"""The changes that could make an edit: by features, by replacement, or by copying a neighbour."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations

from touretzky.induction.alphabet import INVALID, NAMED_FEATURES, NOTHING, UNDEFINED, Alphabet
from touretzky.induction.objective import compute_mutation_bits
from touretzky.induction.rule_hypotheses import LEFT, PLACE, RIGHT, Change, Slot

MAX_COMBINED_FEATURES = 5  # the cheapest that differ, of which a change sets one or two
MAX_FEATURE_SETS = 3


@lru_cache(4096)
def propose_changes(alphabet: Alphabet, old: int, new: int) -> list[Change]:
    """Return changes that bring `old` closer to `new`.  Either may be `NOTHING`."""
    target = "" if old == NOTHING else "V" if alphabet.is_vowel[old] else "C"
    if new == NOTHING:
        return [Change(target, "∅", (), NOTHING)]
    if old == INVALID:
        return []
    changes, letter = [], int(alphabet.unaccented[new])
    step = "C" if alphabet.is_vowel[new] else ""
    if alphabet.unaccented[old] != letter:
        changes.append(Change(target, alphabet.names[letter].replace("ø", "{ø}"), (), letter))
        paths = [(step,), ("", "")] if step and not target else [(step,)]
        changes += [Change(target, "?x", (), 0, Slot(x, y)) for x in (LEFT, RIGHT) for y in paths]
    if old == NOTHING:
        is_consonantal = bool(alphabet.get_members("[+consonantal]")[new])
        return [change._replace(consonantal=is_consonantal) for change in changes]
    places = alphabet.get_keys(PLACE)
    if target == "C" and places[new] not in (places[old], UNDEFINED):
        changes += [Change("C", "[αplace]", PLACE, 0, Slot(x, ("",))) for x in (LEFT, RIGHT)]
    for features in find_feature_sets(alphabet, target, old, new):
        keys = alphabet.get_keys(features)
        values = " ".join("-+"[int(alphabet.get_values(x)[new] > 0)] + x for x in features)
        changes.append(Change(target, f"[{values}]", features, int((keys == keys[new]).argmax())))
        changes += propose_agreements(alphabet, target, features, old)
    return changes


def propose_agreements(
    alphabet: Alphabet, target: str, features: tuple[str, ...], old: int
) -> Iterator[Change]:
    """Yield the changes that copy `features` from the nearest segment of the class `target`."""
    step = "C" if target == "V" else ""
    is_unspecified = alphabet.is_archiphoneme & (alphabet.get_values(features[0]) == 0)
    if step and is_unspecified[old] and (is_unspecified & alphabet.is_vowel).sum() > 1:
        step = f"{{C [0{features[0]}]}}"  # Another rule may have yet to specify the nearest vowel.
    variables = " ".join(map("".join, zip("αβγ", features, strict=False)))
    for side in (LEFT, RIGHT):
        yield Change(target, f"[{variables}]", features, 0, Slot(side, (step,)))
        if len(features) == 1 and len(set(alphabet.get_keys(features).tolist())) == 3:
            yield Change(target, f"[-{variables}]", features, 0, Slot(side, (step,)))


def find_feature_sets(alphabet: Alphabet, target: str, old: int, new: int) -> list[tuple[str, ...]]:
    """Return the smallest feature sets that change `old` to `new`, then those that get closer."""
    differences = [
        feature
        for feature in sorted(NAMED_FEATURES, key=partial(compute_mutation_bits, target))
        if alphabet.get_values(feature)[new] not in (0, alphabet.get_values(feature)[old])
    ][:MAX_COMBINED_FEATURES]
    distances = alphabet.distances[new]

    def compute_distance(features: tuple[str, ...]) -> int:
        result = alphabet.change_segment(features, old, new)
        return distances[old if result == INVALID else result]

    singles = sorted(combinations(differences, 1), key=compute_distance)
    feature_sets = [x for x in singles if compute_distance(x) < distances[old]][:MAX_FEATURE_SETS]
    # A segment that is two features from its goal may reach it by one, through the inventory.
    if len(differences) > 1 and (compute_distance(singles[0]) or alphabet.is_archiphoneme[old]):
        pairs = (x for x in combinations(differences, 2) if not compute_distance(x))
        feature_sets += [x for x, _ in zip(pairs, range(2), strict=False)]
    return feature_sets
