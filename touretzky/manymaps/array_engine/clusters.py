"""The clustering of Touretzky and Wheeler (1989), on the rows of a tier."""

from collections.abc import Sequence

import numpy as np

from touretzky.common.arrays import Array, find_set_indexes
from touretzky.manymaps.array_engine.bitsets import propagate_bits, shift_bits
from touretzky.manymaps.array_engine.sites import MatchSites


def find_cluster_elements(
    tests: Sequence[tuple[Array, Array]], direction: int, is_bounded: bool
) -> list[MatchSites]:
    """Return the elements of the clusters for each of `tests`, the masks of a trigger and element.

    A row that is an element of any cluster triggers none.  Each round settles at least one more
    cluster of every word, going in `direction`.
    """
    is_element = np.zeros_like(tests[0][0])
    while True:
        firsts = (shift_bits(trigger > is_element, direction) & test for trigger, test in tests)
        elements = [
            first if is_bounded else propagate_bits(first, test, direction)
            for first, (_, test) in zip(firsts, tests, strict=True)
        ]
        if np.array_equal(is_element, is_element := np.any(elements, 0)):
            return [MatchSites(rows, rows) for rows in map(find_set_indexes, elements)]
