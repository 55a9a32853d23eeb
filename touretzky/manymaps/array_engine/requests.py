"""Change requests, mapped back through the inverse map to the columns of a deriv buffer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from touretzky.common.arrays import Array, make_index_mask, pack_keys, sort_unique
from touretzky.common.errors import TouretzkyError
from touretzky.manymaps.array_engine.bitsets import select_disjoint_runs
from touretzky.manymaps.array_engine.levels import DerivationFailure, Level, Words
from touretzky.manymaps.array_engine.sites import MatchSites
from touretzky.manymaps.array_engine.symbol_table import NULL, UNSPELLABLE
from touretzky.manymaps.conflicts import CompetingChanges
from touretzky.phonology.grammar.elements import FeatureBundle
from touretzky.phonology.segments.chart import Chart
from touretzky.phonology.segments.segment import Segment
from touretzky.syntax.rule_parser import Rule

CombineFunction = Callable[[Chart, Segment | None, CompetingChanges], Segment | None]


class RequestPositions(NamedTuple):
    """The positions at which one change is requested.  Each array has one element per match."""

    columns: Array  # the segment to change, or the one that an insertion follows
    next_columns: Array  # the next segment's column
    ends: Array  # the column at which the match's shortest environment ends, or a negative rank
    words: Array
    old: Array  # segment IDs: NULL for an insertion
    new: Array  # NULL for a deletion


class Request(NamedTuple):
    """A request by `rule` to make `change`, or to delete if it is None, at the positions `at`."""

    rule: Rule
    change: FeatureBundle | None
    positions: RequestPositions

    def filter_positions(self, mask: Array) -> "Request":
        """Return this request restricted to the positions in `mask`."""
        if np.count_nonzero(mask) == len(mask):
            return self
        indexes = mask.nonzero()[0]
        return Request(
            self.rule,
            self.change,
            RequestPositions(*[field.take(indexes, mode="wrap") for field in self.positions]),
        )

    def replace_positions(self, **fields: Array) -> "Request":
        """Return this request with the given `fields` of its positions replaced."""
        return self._replace(positions=self.positions._replace(**fields))

    @property
    def is_insertion(self) -> bool:
        """Whether this request is an insertion, which has no old segment."""
        return not self.rule.target


def invert_map(
    level: Level, rule: Rule, change: FeatureBundle | None, sites: MatchSites
) -> Request:
    """Return the request by `rule` for `change` at `sites` of `level`, aligned with M."""
    columns, old = level.rows.take_rows(sites.rows)
    if rule.target:
        next_columns = columns
    else:
        old, next_columns = np.zeros_like(sites.rows), level.columns.take(sites.rows + 1)
    word_indexes = level.words.word_indexes.take(columns >> 1)
    new = level.words.symbol_table.get_change_table(change)(old)
    positions = RequestPositions(
        columns, next_columns, level.columns.take(sites.ends), word_indexes, old, new
    )
    return Request(rule, change, positions)


def select_first_rank(level: Level, ranks: Iterable[list[Request]]) -> Iterator[Request]:
    """Yield, for each word of `level`, the requests of the first of `ranks` that matches in it."""
    earlier_requests: list[Request] = []
    for rank in ranks:
        if earlier_requests:
            is_unmatched = ~make_index_mask(
                (x.positions.words for x in earlier_requests), len(level.is_active)
            )
            rank = [x.filter_positions(is_unmatched.take(x.positions.words)) for x in rank]
        yield from rank
        earlier_requests += rank


def select_disjoint_matches(
    level: Level, widths: Array, parts: Iterable[tuple[int, Request]]
) -> Iterator[Request]:
    """Restrict the requests for a multi-segment target to non-overlapping matches in `level`.

    `parts` pairs each request with its row offset in the target, and `widths` has the width of the
    match at each row.  Of overlapping matches that would change a segment, the leftmost fires.
    """
    request_starts = [
        (x, np.searchsorted(level.columns, x.positions.columns) - offset) for offset, x in parts
    ]
    effective_starts = (starts[x.positions.old != x.positions.new] for x, starts in request_starts)
    is_selected, _ = select_disjoint_runs(
        make_index_mask(effective_starts, len(level.columns)) * widths
    )
    return (
        request.filter_positions(is_selected.take(starts)) for request, starts in request_starts
    )


@dataclass(frozen=True)
class Requests:
    """The `pending` requests and the `failures` of one pass over `words`."""

    words: Words
    pending: tuple[Request, ...]
    failures: tuple[DerivationFailure, ...]

    @classmethod
    def from_outputs(
        cls, level: Level, outputs: Iterable[Request | DerivationFailure]
    ) -> "Requests":
        """Collect the `outputs` of rule modules, restricted to the active words of `level` that
        are not exceptions to their rules.
        """
        output_list, exemptions = list(outputs), level.words.annotations.exemptions
        pending = tuple(
            x.filter_positions(~exemptions[x.rule.name].take(x.positions.words))
            if x.rule.name in exemptions
            else x
            for x in output_list
            if isinstance(x, Request)
        )
        failures = (x for x in output_list if isinstance(x, DerivationFailure))
        active_failures = (
            DerivationFailure(indexes[level.is_active[indexes]], cause)
            for indexes, cause in failures
        )
        requests = cls(
            level.words, pending, tuple(x for x in active_failures if len(x.word_indexes))
        )
        return requests.filter_positions(lambda positions: level.is_active.take(positions.words))

    def __bool__(self) -> bool:
        return bool(self.pending or self.failures)

    def filter_positions(self, predicate: Callable[[RequestPositions], Array]) -> "Requests":
        """Return the requests restricted to the positions for which `predicate` is true."""
        filtered_requests = (x.filter_positions(predicate(x.positions)) for x in self.pending)
        return Requests(
            self.words,
            tuple(x for x in filtered_requests if len(x.positions.columns)),
            self.failures,
        )

    def select_effective(self) -> "Requests":
        """Return the requests that would change a segment."""
        return self.filter_positions(lambda positions: positions.old != positions.new)

    def select_leftmost(self) -> "Requests":
        """Return, for each phrase, the requests whose environments end leftmost."""
        get_phrases = self.words.annotations.get_phrase_indexes
        min_ends = np.full(len(self.words.edges), np.iinfo(np.int64).max, np.int64)
        for _, _, positions in self.pending:
            np.minimum.at(min_ends, get_phrases(positions.words), positions.ends)
        return self.filter_positions(
            lambda positions: positions.ends == min_ends.take(get_phrases(positions.words))
        )

    def combine_requests(self, combine: CombineFunction) -> "Requests":
        """Return the requests with one result per position, using `combine` where they collide.

        A word fails if `combine` raises an error, or if a result has no spelling.
        """
        symbol_table, failures = self.words.symbol_table, list(self.failures)

        def resolve_segment(competitors: list[Request], old: int, word_indexes: Array) -> int:
            changes = tuple((x.rule.name, x.change) for x in competitors)
            try:
                new = combine(
                    symbol_table.chart, symbol_table.segments[old] if old else None, changes
                )
            except TouretzkyError as error:
                failures.append(DerivationFailure(word_indexes, str(error)))
                return UNSPELLABLE
            return symbol_table.intern_segment(new) if new else NULL

        groups = (
            [x for x in self.pending if x.is_insertion == is_insertion]
            for is_insertion in (False, True)
        )
        resolved_requests = [
            request for group in groups for request in _resolve_collisions(group, resolve_segment)
        ]
        for request in resolved_requests:
            *_, word_indexes, old, new = request.positions
            for segment in set(old[new == UNSPELLABLE].tolist()):
                resolve_segment(
                    [request], segment, word_indexes[(old == segment) & (new == UNSPELLABLE)]
                )
        combined_requests = Requests(self.words, tuple(resolved_requests), tuple(failures))
        return combined_requests.filter_positions(
            lambda positions: (positions.new != UNSPELLABLE) & (positions.new != positions.old)
        )


def _resolve_collisions(
    requests: list[Request], resolve_segment: Callable[[list[Request], int, Array], int]
) -> list[Request]:
    """Return `requests` with the result of `resolve_segment` wherever several share a column."""
    requests = [x.replace_positions(new=x.positions.new.copy()) for x in requests]
    for request_indexes, position_indexes in _group_collisions([x.positions for x in requests]):
        competitors = [requests[index] for index in request_indexes]
        old = competitors[0].positions.old.item(position_indexes[0][0])
        new = resolve_segment(competitors, old, competitors[0].positions.words[position_indexes[0]])
        for request, indexes in zip(competitors, position_indexes, strict=True):
            # A rule that would change nothing, or that a deletion overrides, has not fired.
            is_ineffective = request.positions.new[indexes[0]] == old or (
                new == NULL and request.change
            )
            request.positions.new[indexes] = old if is_ineffective else new
    return requests


def _group_collisions(
    position_sets: list[RequestPositions],
) -> Iterator[tuple[list[int], list[Array]]]:
    """Yield the columns shared by `position_sets`, grouped by the sets and the segment involved.

    Each group is the indexes of its sets, and the indexes of the shared positions in each set.
    """
    if len(position_sets) < 2:
        return
    column_mask = np.zeros(max(x.columns.max() for x in position_sets) + 1, bool)
    repeated_columns = []
    for positions in position_sets:
        repeated_columns.append(positions.columns.compress(column_mask.take(positions.columns)))
        column_mask[positions.columns] = True
    if not len(shared_columns := sort_unique(np.concatenate(repeated_columns))):
        return
    index_table = np.full((len(position_sets), len(shared_columns)), -1)
    group_keys = np.zeros(len(shared_columns), int)
    column_mask[:], column_mask[shared_columns] = False, True
    for row, positions in zip(index_table, position_sets, strict=True):
        position_indexes = column_mask.take(positions.columns).nonzero()[0]
        shared_indexes = shared_columns.searchsorted(positions.columns.take(position_indexes))
        row[shared_indexes] = position_indexes
        group_keys[shared_indexes] = positions.old.take(position_indexes)
    for row in index_table:
        if int(group_keys.max()) >> 60:  # Replace the keys by their ranks before they overflow.
            group_keys = sort_unique(group_keys).searchsorted(group_keys)
        group_keys = pack_keys(group_keys, row >= 0, 1)
    for group_key in sort_unique(group_keys):
        group = index_table.compress(group_keys == group_key, 1)
        set_indexes = (group[:, 0] >= 0).nonzero()[0]
        yield set_indexes.tolist(), list(group[set_indexes])
