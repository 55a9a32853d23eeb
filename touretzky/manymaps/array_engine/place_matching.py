"""The test that a place variable, such as αplace, makes on each row of a level."""

from functools import lru_cache

from touretzky.manymaps.array_engine.environments import Activity, LookupTable, encode_activity
from touretzky.manymaps.array_engine.levels import Level
from touretzky.manymaps.array_engine.symbol_table import SymbolTable
from touretzky.phonology.grammar.variables import PlaceValue


def match_place(level: Level, place: PlaceValue) -> Activity:
    """Return the activity of a unit that fires on the segments of `level` that have `place`."""
    return encode_activity(_make_place_table(level.words.symbol_table, place)(level.segments) > 0)


@lru_cache(1024)
def _make_place_table(symbol_table: SymbolTable, place: PlaceValue) -> LookupTable:
    return LookupTable(lambda segment_id: place.match_segment(symbol_table.segments[segment_id]))
