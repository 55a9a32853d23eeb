"""Tags record each segment's origin.  An inserted segment copies the tag of the one before it.

A tag is a morpheme ID.  In text with prosodic marks, its higher bits also hold the count of
explicit syllable boundaries and the segment's index in the text.
"""

import numpy as np

from touretzky.common.arrays import Array, pack_keys


def add_text_indexes(tags: Array, syllable_counts: Array) -> Array:
    """Return `tags`, one per character, extended with `syllable_counts` and the text index."""
    return pack_keys(
        pack_keys(np.arange(len(tags)), syllable_counts & 0xFFFF, 16), tags.view("u2"), 16
    )


def has_text_indexes(tags: Array) -> bool:
    """Return whether `tags` include syllable counts and text indexes."""
    return tags.itemsize > 2


def copy_text_positions(source_tags: Array, tags: Array) -> Array:
    """Return `tags` with the syllable counts and text indexes of `source_tags`."""
    return np.asarray(source_tags & ~0xFFFF | tags & 0xFFFF)


def get_morpheme_ids(tags: Array) -> Array:
    """Return the morpheme ID in each of `tags`, which changes at a morpheme boundary."""
    return tags.astype(np.int16, copy=False)


def get_syllable_ids(tags: Array) -> Array:
    """Return the syllable ID in each of `tags`, which changes at an explicit syllable boundary."""
    return (tags >> 16).astype(np.int16) if has_text_indexes(tags) else np.zeros_like(tags)


def get_text_indexes(tags: Array) -> Array:
    """Return the index into the input text that each of `tags` holds."""
    return tags >> 32
