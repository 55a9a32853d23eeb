"""Tone letters and tone digits: the vowels that each belongs to, and its index after the rules."""

from typing import NamedTuple

import numpy as np

from touretzky.common.arrays import Array, count_cumulative, count_smaller
from touretzky.manymaps.array_engine import tags
from touretzky.manymaps.array_engine.levels import Words
from touretzky.manymaps.array_engine.symbol_table import OPEN_END
from touretzky.manymaps.array_engine.text.prosodic_marks import ProsodicMarks
from touretzky.manymaps.array_engine.text.token_types import BLANK, DOT, TONE

REGISTER_CODES = [ord(x) for x in "ꜛꜜ↑↓↗↘"]  # Downstep and intonation belong to no single vowel.
PARENTHESIS_CODES = [ord(x) for x in "⁽⁾"]


class Tones(NamedTuple):
    """The tones of a text. A tone is all the tone characters between two adjacent segments.

    A span is a pair of text indexes, both inclusive; span arrays have shape (2, tone).
    """

    mark_indexes: Array  # of the characters of all tones, and of the blanks before them
    tone_indexes: Array  # the tone of each of those characters
    text_indexes: Array  # of the last character of each tone
    nucleus_spans: Array  # the vowel or diphthong that bears the tone
    margin_spans: Array  # the nucleus and one adjacent consonant on each side
    has_vowel: Array  # False if the bearer is a consonant, as in m˩
    is_preposed: Array  # True in a word with tones before its syllables, as in ˥ta˩ki
    is_segmented: Array  # True if blanks separate the segments of the tone's line


def find_tones(marks: ProsodicMarks, words: Words, is_segmented: Array) -> Tones | None:
    """Associate the tones in `marks` with the vowels of the underlying `words`.

    `is_segmented` has one element per word. Return None if there is no tone.
    """
    is_tone = marks.tokens == TONE
    if not is_tone.any() or not (is_tone := is_tone & ~_has_code_in(marks, REGISTER_CODES)).any():
        return None
    origins, is_edge = tags.get_text_indexes(words.tags), words.segments <= OPEN_END
    is_vowel = words.symbol_table.syllabic(words.segments) > 0
    mark_slots = count_smaller(origins, marks.text_indexes)
    characters = np.flatnonzero(is_tone)
    characters = characters[np.diff(mark_slots[characters], append=-1) != 0]
    slots, text_indexes = mark_slots[characters], marks.text_indexes[characters]
    word_indexes = words.word_indexes[slots - 1]
    is_initial, is_final = np.zeros((2, len(words.edges)), bool)
    is_initial[word_indexes[is_edge[slots - 1]]] = is_final[word_indexes[is_edge[slots]]] = True
    is_preposed = (is_initial > is_final)[word_indexes]

    # The search for a tone's vowel stops at a word edge, a dot or another tone.
    starts_domain = is_edge | np.roll(is_edge, 1)
    starts_domain[slots] = starts_domain[mark_slots[marks.tokens == DOT]] = True
    domains, neighbours = count_cumulative(starts_domain), slots - ~is_preposed
    morpheme_ids = tags.get_morpheme_ids(words.tags)
    continues_nucleus = is_vowel & np.roll(is_vowel, 1) & (morpheme_ids == np.roll(morpheme_ids, 1))
    continues_nucleus &= ~starts_domain
    is_consonant = ~(is_vowel | is_edge)
    is_start = ~(is_consonant | continues_nucleus)
    is_end = ~(is_consonant | np.roll(continues_nucleus, -1))
    starts, ends = np.flatnonzero(is_start), np.flatnonzero(is_end)
    nuclei = count_cumulative(is_start)[slots - 1] - ~is_preposed
    has_vowel = is_vowel[starts[nuclei]] & (domains[starts[nuclei]] == domains[neighbours])
    first_slots, last_slots = (np.where(has_vowel, x[nuclei], neighbours) for x in (starts, ends))
    margins = (
        first_slots - is_consonant[first_slots - 1],
        last_slots + is_consonant.take(last_slots + 1, mode="clip"),
    )

    tone_at_slot = np.full(len(origins), -1, np.int32)
    tone_at_slot[slots] = np.arange(len(slots))
    tone_indexes = tone_at_slot[mark_slots]
    is_before = (marks.tokens == BLANK) & (marks.text_indexes < text_indexes[tone_indexes])
    is_member = is_tone | is_before | _has_code_in(marks, PARENTHESIS_CODES)
    members = np.flatnonzero(is_member & (tone_indexes >= 0))
    spans = origins.take(np.array([first_slots, last_slots])), origins.take(np.array(margins))
    flags = has_vowel, is_preposed, is_segmented[word_indexes]
    return Tones(members, tone_indexes[members], text_indexes, *spans, *flags)


def align_tones(
    tones: Tones | None, marks: ProsodicMarks, words: Words, normalize: bool
) -> ProsodicMarks:
    """Return `marks` with each of `tones` deleted or moved as its vowel is in `words`.

    A tone keeps its input position unless another syllable now separates it from its vowel.
    With `normalize`, it directly follows the vowel, so that tak˥ and ta˥k compare equal.
    """
    if tones is None:
        return marks
    origins = tags.get_text_indexes(words.tags)
    is_vowel = words.symbol_table.syllabic(words.segments) > 0
    bearers = _find_last_slots(np.flatnonzero(is_vowel), origins, tones.nucleus_spans)
    if len(unmatched_indexes := np.flatnonzero((bearers < 0) & tones.has_vowel)):
        # Metathesis and syllabic consonants put the vowel where an input consonant was.
        is_original = np.diff(origins, prepend=-1) > 0
        candidates = np.flatnonzero(is_vowel & is_original)
        bearers[unmatched_indexes] = _find_last_slots(
            candidates, origins, tones.margin_spans[:, unmatched_indexes]
        )
    is_retained, is_movable = bearers >= 0, (bearers >= 0) & tones.has_vowel & ~tones.is_preposed
    consonantal = np.flatnonzero(~tones.has_vowel)
    is_retained[consonantal] = np.isin(tones.nucleus_spans[0, consonantal], origins)

    input_slots = count_smaller(origins, tones.text_indexes)
    starts_nucleus = is_vowel > np.roll(is_vowel, 1)
    next_nuclei = np.append(np.flatnonzero(starts_nucleus), len(origins))
    next_nuclei = next_nuclei[count_cumulative(starts_nucleus)[bearers]]
    slots = np.where(next_nuclei < input_slots, next_nuclei - 1, input_slots).clip(bearers + 1)
    if normalize:
        last_vowels = np.maximum.accumulate(np.arange(len(origins)) * is_vowel)
        slots = last_vowels.take(slots - 1, mode="clip") + 1
    shifts = (slots - input_slots) * is_movable
    if is_retained.all() and not shifts.any():
        return marks
    return _apply_shifts(tones, marks, shifts, is_retained)


def _apply_shifts(
    tones: Tones, marks: ProsodicMarks, shifts: Array, is_retained: Array
) -> ProsodicMarks:
    """Move each of `tones` in `marks` by `shifts` segments, or delete it unless `is_retained`."""
    offsets, counts = np.zeros_like(marks.offsets), np.ones(len(marks.text_indexes), np.intp)
    offsets[tones.mark_indexes] = shifts[tones.tone_indexes]
    counts[tones.mark_indexes] = is_retained[tones.tone_indexes]
    # In a segmented line, a moved tone needs a following blank: duplicate its last element.
    moved_indexes = marks.text_indexes.searchsorted(
        tones.text_indexes[(shifts != 0) & tones.is_segmented]
    )
    counts[moved_indexes] = 2
    result = marks._replace(offsets=offsets).take_marks(np.repeat(np.arange(len(counts)), counts))
    blanks = np.cumsum(counts)[moved_indexes] - 1
    result.codes[blanks], result.tokens[blanks], result.is_spacing[blanks] = ord(" "), BLANK, True
    return result


def _find_last_slots(slots: Array, origins: Array, spans: Array) -> Array:
    """Return for each of `spans` the one of `slots` with the greatest origin in it, or -1."""
    slot_origins = origins.take(slots)
    first_indexes = np.flatnonzero(np.diff(slot_origins, prepend=-1))  # Insertions share an origin.
    slots, slot_origins = slots.take(first_indexes), slot_origins.take(first_indexes)
    counts = count_smaller(slot_origins, spans[1] + 1)
    is_inside = np.append(-1, slot_origins).take(counts) >= spans[0]
    return np.where(is_inside, np.append(-1, slots).take(counts), -1)


def _has_code_in(marks: ProsodicMarks, codes: list[int]) -> Array:
    """Return whether the code point of each of `marks` is one of `codes`."""
    return np.isin(marks.codes, codes, kind="sort")
