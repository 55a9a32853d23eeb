"""The operations from which derivation.hy builds a derivation."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from touretzky.phonology.grammar.rule_compiler import CompiledRule

# An engine's own types: an M level, a deriv buffer over it, a map's output, and rules' requests.
Words = TypeVar("Words")
Deriv = TypeVar("Deriv")
Level = TypeVar("Level")
Requests = TypeVar("Requests")


# mypy would have Words contravariant here, but SequentialEngine also returns it.
class Engine(Protocol[Words, Deriv, Level, Requests]):  # type: ignore[misc]
    """An implementation of the buffers, maps and rule modules.  Its values are immutable."""

    def open_deriv(self, below: Words | Deriv) -> Deriv:
        """Return an empty deriv buffer over an M level, or with priority over another buffer."""

    def map_level(self, deriv: Deriv) -> Level:
        """Return the level that M maps to through `deriv`."""

    def remap_level(self, deriv: Deriv) -> Level:
        """Return that level after a pass.  Words that the pass did not change may be left out."""

    def collect_requests(self, rules: Sequence[CompiledRule], level: Level) -> Requests:
        """Return the changes that `rules` request anywhere in `level`, in registration with M."""

    def select_leftmost(self, requests: Requests) -> Requests | None:
        """Return the `requests` that would change something and end leftmost, if there are any."""

    def record_requests(self, requests: Requests, deriv: Deriv) -> Deriv:
        """Return `deriv` with `requests` combined and recorded in it."""


class SequentialEngine(Engine[Words, Deriv, Level, Requests], Protocol):
    """An engine that can also apply rules in order, each to the output of the one before."""

    def read_output(self, deriv: Deriv) -> Words:
        """Return the level that `deriv` gives, as the M level of another derivation."""
