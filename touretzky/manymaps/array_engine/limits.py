"""Limits on the length of segments and words, which bound the memory of a derivation."""

import numpy as np

from touretzky.common.arrays import Array
from touretzky.manymaps.array_engine.levels import Words

MAX_SEGMENT_LENGTH = 16  # code points, exclusive
MAX_WORD_LENGTH = 1000
# Many words, each within MAX_WORD_LENGTH, could still exhaust memory together.
MAX_BLOCK_LENGTH, MAX_GROWTH_FACTOR = 1_000_000, 8
WORD_MESSAGE = f"%s would make a word of more than {MAX_WORD_LENGTH:,} segments."
BLOCK_MESSAGE = (
    f"%s would make a word more than {MAX_GROWTH_FACTOR} times as long as its input, in a list "
    f"that has grown to more than {MAX_BLOCK_LENGTH:,} segments."
)


def find_overlong_words(words: Words, columns: Array) -> dict[str, Array]:
    """Map the message of each limit exceeded in the deriv buffer `columns` to a mask of `words`."""
    if words.input_sizes is None:
        return {}
    if len(columns) <= MAX_BLOCK_LENGTH and 2 * words.sizes.max() <= MAX_WORD_LENGTH:
        return {}  # A buffer has two columns per slot, so no limit is reachable.
    sizes = np.add.reduceat(columns != 0, 2 * words.edges, dtype=np.int32)
    violations = {WORD_MESSAGE: sizes > MAX_WORD_LENGTH + 1}
    if sizes.sum() > MAX_BLOCK_LENGTH:
        violations[BLOCK_MESSAGE] = sizes > MAX_GROWTH_FACTOR * words.input_sizes
    return {message: mask for message, mask in violations.items() if mask.any()}
