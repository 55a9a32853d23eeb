"""Parsing of what an entry says about its words: exception marks, and which form a phrase."""

import re
from collections.abc import Sequence
from unicodedata import normalize

import numpy as np

from touretzky.common.arrays import Array, make_index_mask
from touretzky.common.errors import suggest_name
from touretzky.manymaps.array_engine.limits import MAX_WORD_LENGTH
from touretzky.manymaps.array_engine.text.lexer import ParsedLines
from touretzky.manymaps.array_engine.text.preprocessing import VARIANT_SEPARATORS

MARK_PLACEHOLDER = "\ufdd6"
EXCEPTION_MARK = r"\[[-−–][^][\n]{1,200}\]"
MARK_PATTERN = re.compile(rf"(?<=[^\s*])[^\S\n]*{EXCEPTION_MARK}|{MARK_PLACEHOLDER}")
LOCATED_CHARACTERS = MARK_PLACEHOLDER + "".join(VARIANT_SEPARATORS.values())


def normalize_rule_name(name: str) -> str:
    """Return `name` in lower case with hyphens, as final-devoicing for Final Devoicing."""
    return "-".join(normalize("NFC", name).lower().split())


class ExceptionMarks:
    """The marks, such as [-Voicing], in some lines for a language that has `rule_names`."""

    def __init__(self, rule_names: Sequence[str]) -> None:
        self.rule_names = {normalize_rule_name(x): x for x in rule_names} | {
            x: x for x in rule_names
        }
        self.names_by_mark: list[list[str]] = []

    def find_rule_name(self, text: str) -> str | None:
        return self.rule_names.get(text) or self.rule_names.get(normalize_rule_name(text))

    def extract_marks(self, lines: str) -> str:
        """Record the marks in `lines`, and return `lines` with a placeholder for each."""
        return MARK_PATTERN.sub(self._extract_mark, lines)

    def _extract_mark(self, match: re.Match[str]) -> str:
        names = [x.strip(" -−–") for x in match[0].strip()[1:-1].split(",") if x.strip()]
        if match[0][0].isspace() and not any(map(self.find_rule_name, names)):
            return match[0]  # another word, in brackets
        self.names_by_mark.append(names)
        return MARK_PLACEHOLDER

    def compute_exemptions(self, lines: ParsedLines) -> dict[str, Array]:
        """Return a mask of the words of `lines` that each rule skips, and add any errors."""
        word_indexes: dict[str, list[int]] = {}
        line_indexes = lines.get_line_indexes()
        marked_words = lines.located_words[MARK_PLACEHOLDER].tolist()
        for word_index, names in zip(marked_words, self.names_by_mark, strict=True):
            for text in names:
                if name := self.find_rule_name(text):
                    word_indexes.setdefault(name, []).append(word_index)
                else:
                    suggestion = suggest_name(text, self.rule_names.values())
                    message = f"there is no rule {text} to be an exception to.{suggestion}"
                    lines.errors[line_indexes.item(word_index)] = ("message", message)
        return {
            name: make_index_mask([np.array(indexes)], len(line_indexes))
            for name, indexes in word_indexes.items()
        }


def find_phrase_starts(lines: ParsedLines) -> Array:
    """Return the index of the first word in the phrase of each word, and add errors to `lines`.

    A phrase is an entry, or one of its variants.  It has the length limit of a word.
    """
    is_start = lines.starts_line.copy()
    for placeholder in VARIANT_SEPARATORS.values():
        is_start[lines.located_words[placeholder]] = True
    word_indexes = np.arange(len(is_start))
    starts = np.maximum.accumulate(word_indexes * is_start)
    is_too_long = (np.bincount(starts, lines.words.sizes - 1) > MAX_WORD_LENGTH).take(starts)
    for line_index in set(lines.get_line_indexes()[is_too_long].tolist()):
        lines.errors.setdefault(line_index, ("too-long", ""))
    return np.where(is_too_long, word_indexes, starts)
