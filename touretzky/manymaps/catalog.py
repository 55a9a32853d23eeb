"""The names of the languages in languages/, each of which loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from touretzky.phonology.grammar.language import Language

LANGUAGE_NAMES = "mohawk slovak gidabal lardil yawelmani icelandic turkish latin jita".split()


def load_language(name: str) -> "Language":
    """Return the built-in language `name`."""
    return getattr(import_module(f"touretzky.manymaps.languages.{name}"), name)
