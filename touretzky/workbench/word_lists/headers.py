"""Recognize column names, and select the columns of underlying and surface forms."""

import re
from functools import cached_property

from touretzky.common.errors import TouretzkyError
from touretzky.workbench.word_lists.paradigm_frames import diagnose_header_cell, parse_frame

FORM_ABBREVIATIONS = {"underlying": "UR", "surface": "SR"}
COMMON_COLUMN_NAME = re.compile(
    r"(?i)(?:underlying|surface|ur|sr|stem|root|word|form|lemma|lexeme|entry|item|input|output|ipa"
    r"|segment|phoneme|phonemic|phonetic|transcription|pronunciation|orthography|spelling"
    r"|gloss|glosse|meaning|translation|english|id)s?"
)
Column = str | int | None  # a name; a number, counting from 1; or None for the default names


class ColumnSelection:
    """The user's choice of the `underlying` and `surface` columns."""

    def __init__(self, underlying: Column = None, surface: Column = None) -> None:
        self.columns = {
            "underlying": _validate_column(underlying),
            "surface": _validate_column(surface),
        }
        self.column_indexes = {
            form: column - 1 for form, column in self.columns.items() if isinstance(column, int)
        }
        self.name_patterns = {
            form: re.compile(_build_name_pattern(form, column))
            for form, column in self.columns.items()
        }

    @cached_property
    def header_hint_patterns(self) -> list[re.Pattern[str]]:
        """Patterns of which one occurs in the case-folded text of every possible header."""
        if isinstance(name := self.columns["underlying"], str):
            return [re.compile(re.escape(name.casefold()))]
        # Separate patterns are faster than their alternation, since each has a literal prefix.
        whole_cells = [rf"{name}(?<![^\s,;]{name})s?(?![^\s,;])" for name in ("stem", "ur")]
        return list(map(re.compile, ["underlying", *whole_cells]))

    def has_header_hint(self, text: str) -> bool:
        """Return whether `text` could contain a header."""
        folded_text = text.casefold()
        for pattern in self.header_hint_patterns:
            if pattern.search(folded_text):
                return True
        return False

    @property
    def stem_pattern(self) -> str:
        return "(?i:stem)" if self.columns["underlying"] is None else "(?!)"

    def normalize_names(self, cells: list[str]) -> list[str]:
        """Return the column names in `cells`, with form columns renamed underlying or surface."""
        texts = [" ".join(cell.split()) for cell in cells]
        # In lower case, ur and sr could be words, so another cell has to be a column name too.
        if len({text.lower() for text in texts if COMMON_COLUMN_NAME.fullmatch(text)}) > 1:
            texts = [
                text.upper() if text.upper() in FORM_ABBREVIATIONS.values() else text
                for text in texts
            ]
        names = [
            self.match_form_name(text) or (f"{text} " if text in FORM_ABBREVIATIONS else text)
            for text in texts
        ]
        if self.is_paradigm(cells):
            names = ["underlying" if self.is_stem(name) else name for name in names]
        return names

    def match_form_name(self, text: str) -> str | None:
        """Return "underlying" or "surface" if `text` names that column, or else None."""
        return next(
            (form for form, pattern in self.name_patterns.items() if pattern.fullmatch(text)), None
        )

    def is_paradigm(self, texts: list[str]) -> bool:
        """Return whether `texts` name a stem column and frames, and no underlying column."""
        texts = [" ".join(text.split()) for text in texts]
        if any(
            self.match_form_name(text) == "underlying" or text.lower() == "ur" for text in texts
        ):
            return False
        return any(map(self.is_stem, texts)) and any(
            parse_frame(text) or diagnose_header_cell(text) for text in texts
        )

    def is_stem(self, text: str) -> bool:
        return bool(re.fullmatch(f"{self.stem_pattern}s?", text.strip()))

    def get_column_label(self, form: str) -> str:
        """Return the user's name or number for the `form` column, or else `form`."""
        return str(self.columns[form] or form)


class SurfaceSelection(ColumnSelection):
    """A selection whose entries are a table's surface forms, for deriving backwards."""

    def __init__(self) -> None:
        super().__init__()
        self.name_patterns = {"underlying": self.name_patterns["surface"]}
        self.header_hint_patterns = [re.compile(r"surface|sr(?<!\wsr)\b")]

    @property
    def stem_pattern(self) -> str:
        return "(?!)"

    def get_column_label(self, form: str) -> str:
        return "surface"


def _validate_column(column: object) -> Column:
    if isinstance(column, str) and column.strip().removeprefix("-").isdecimal():
        column = int(column)
    if column is None or isinstance(column, str) and column.strip():
        return column and " ".join(column.split())
    if not isinstance(column, int) or not 1 <= column <= 10_000:
        raise TouretzkyError(
            f"A column must be a name or a number from 1 to 10,000; got {column!r}."
        )
    return int(column)


def _build_name_pattern(form: str, column: Column) -> str:
    if isinstance(column, str):
        return f"(?i:{re.escape(column)})"
    return f"(?i:{form}(?:[ _-]*(?:form|representation)s?)?)|{FORM_ABBREVIATIONS[form]}"
