"""What the public functions need to treat both papers' networks alike."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from touretzky.common.printing import format_count
from touretzky.common.tables import Table, TableResult

MAX_DISPLAYED_MISMATCHES = 12


class Mismatch(NamedTuple):
    """An `input`, a network's `output` for it, and the `expected` output of its rules."""

    input: str
    output: str
    expected: str

    def __repr__(self) -> str:
        return f"#<{', '.join(format_mismatch(self))}>"


def format_mismatch(mismatch: Sequence[str]) -> list[str]:
    source, output, expected = (text or "_" for text in mismatch)
    return [f"{source} -> {output}", f"should be {expected}"]


@dataclass(frozen=True, repr=False)
class Score(TableResult):
    """An evaluation: the count of correct outputs, `right`, out of `total`, and the `mistakes`."""

    right: int
    total: int
    mistakes: list[Mismatch]
    unit: str = "string"

    def to_table(self) -> Table:
        rows = [*self.mistakes, f"{self.right:,} of {format_count(self.total, self.unit)} right"]
        header = ["input", "output", "expected"]
        return Table(rows, header, format_mismatch, "  ", MAX_DISPLAYED_MISMATCHES)


class WiredModel(ABC):
    """A network whose weights are wired from rules: the many-maps machine."""

    @abstractmethod
    def lesion(
        self, part: str | None, units: Sequence[object], share: float | None, seed: int
    ) -> Self:
        """Return a copy without the `units` of `part`, or without a random `share` of them."""

    @abstractmethod
    def add_noise(self, deviation: float, seed: int) -> Self:
        """Return a copy with noise of this standard `deviation` on every weight."""

    @abstractmethod
    def score(self, words: object) -> Score:
        """Compare the results for `words`, as a user gives them, with those of the rules."""

    @abstractmethod
    def show_weights(self, file: str | Path | None, overwrite: bool) -> None:
        """Print the weights, or draw them in `file`."""
