"""Selection among the matches of a rule's branches, so that the branches fire as one rule."""

from collections.abc import Iterable, Iterator

import numpy as np

from touretzky.common.arrays import Array
from touretzky.manymaps.array_engine.annotations import Site
from touretzky.manymaps.array_engine.levels import Level
from touretzky.manymaps.array_engine.requests import Request, select_disjoint_matches
from touretzky.phonology.grammar.compounds import MAX_CHANGED_SEGMENTS
from touretzky.phonology.grammar.rule_compiler import Branch
from touretzky.syntax.rule_parser import Rule
from touretzky.syntax.tokens import fail_rule


def select_matches(
    rule: Rule, level: Level, matches: Iterable[tuple[Branch, int, Request]]
) -> Iterator[Request]:
    """Return the requests of `rule` that fire in `level`, given each with its branch and offset.

    Of the branches that match at one row, the first in `matches` is selected.
    """
    widths = np.zeros(len(level.columns), np.int16)
    selected: list[tuple[int, Request]] = []
    branches: list[Branch] = []
    for branch, offset, request in matches:
        if not branches or branch is not branches[-1]:
            unmatched = widths == 0
        starts = np.searchsorted(level.columns, request.positions.columns) - offset
        eligible = unmatched.take(starts)
        if rule.optional and not branch.identity:
            indexes = np.flatnonzero(eligible & (request.positions.old != request.positions.new))
            eligible[indexes] = _accept_sites(
                rule, level, branch.width, starts[indexes], request.positions.words[indexes]
            )
        if rule.right_to_left:
            request = request.replace_positions(ends=_rank_from_right(level, starts, branch.width))
        widths[starts[eligible]] = branch.width
        selected.append((offset, request.filter_positions(eligible)))
        branches.append(branch)
    # From the right, each match has a rank of its own, so no two overlap in a pass.
    requests = (
        (request for _, request in selected)
        if rule.right_to_left
        else select_disjoint_matches(level, widths, selected)
    )
    return (x for branch, x in zip(branches, requests, strict=True) if not branch.identity)


def _rank_from_right(level: Level, starts: Array, width: int) -> Array:
    """Return end columns by which the rightmost target fires first, and of those the longest."""
    last_columns = level.columns.take(starts + width - 1)
    return np.asarray(-(last_columns * MAX_CHANGED_SEGMENTS + width))


def _accept_sites(
    rule: Rule, level: Level, width: int, starts: Array, word_indexes: Array
) -> list[bool]:
    """Return whether the optional `rule` applies at each of the rows `starts` of `level`."""
    words = level.words
    if not words.annotations.choices:
        fail_rule(rule.name, "it is optional, and this function takes no optional rules.")
    columns = level.columns.take(starts) - 2 * words.edges.take(word_indexes)
    names = map(words.symbol_table.names.__getitem__, level.segments.take(starts).tolist())
    word_choices = map(words.annotations.choices.__getitem__, word_indexes.tolist())
    return [
        choices.accept_site(Site(rule.name, word_index, column, width, name))
        for (choices, word_index), column, name in zip(
            word_choices, columns.tolist(), names, strict=True
        )
    ]
