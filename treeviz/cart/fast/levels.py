"""Text summed up by level, since a node has far fewer levels than rows.

A *group* is the levels that one node has of one feature, with its missing values as the last.
A *ranking* puts them in order by their mean target, or by their share of one class.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints, Longs, longs
from .scorers import CountScorer, Scorer, SumScorer
from .segments import Segments, ranges
from .sorted_rows import is_missing, slots_of, value_changes


class Lineups(NamedTuple):
    """Some groups, and how to line up the levels of each."""

    group: Ints
    ranking: Ints
    missing_first: Bools


def levels_of(sorted_rows: Longs, segments: Segments, nodes: Ints, scorer: Scorer) -> "Levels":
    """The levels in `sorted_rows` (features, positions), whose segments are these `nodes`."""
    if isinstance(scorer, CountScorer):
        return LevelCounts(sorted_rows, segments, nodes, scorer)
    assert isinstance(scorer, SumScorer)
    return LevelSums(sorted_rows, segments, nodes, scorer)


class Levels(ABC):
    """Groups end to end: those of the first feature in each node, then those of the next."""

    size: int  # of the arrays that one ranking takes

    def __init__(self, sorted_rows: Longs, segments: Segments, nodes: Ints) -> None:
        is_last = value_changes(sorted_rows)
        is_last[:, segments.ends - 1] = True
        self.rows = Segments.ending(is_last.ravel())  # a segment of rows for each level
        self.groups = Segments(segments.sum(is_last).ravel())  # a segment of levels for each group
        self.node = nodes[None].repeat(len(sorted_rows), axis=0).ravel()  # (groups,)
        self.entries = sorted_rows.take(self.rows.starts)  # (levels,) one row of each
        self.is_missing = is_missing(self.entries)

    @abstractmethod
    def count_rankings(self) -> Ints:
        """(groups,) how many rankings are tried."""

    @abstractmethod
    def totals(self, levels: Ints, ranking: Ints) -> Longs:
        """For some levels, each in a ranking, the sum whose mean decides its place."""

    @abstractmethod
    def tallies(self, order: Ints, segments: Segments) -> tuple[Longs, Longs]:
        """Both tallies of the cut after each of some `ranked` levels."""

    def ranked(self, lineups: Lineups) -> tuple[Ints, Segments]:
        """The levels of each lineup by their means, ties by name, and a segment for each."""
        segments = Segments(self.groups.sizes[lineups.group])
        levels = ranges(self.groups.starts[lineups.group], segments.sizes)
        totals = self.totals(levels, lineups.ranking.take(segments.owner))
        sizes = self.rows.sizes.take(levels)
        whole, rest = np.divmod(totals, sizes)  # so that equal means round alike
        # Complex numbers sort by their real part first, and faster than two keys do.
        keys = segments.owner.astype(np.complex128)
        keys.imag = whole + rest / sizes
        missing = self.is_missing.take(levels).nonzero()[0]
        keys.imag[missing] = np.where(
            lineups.missing_first[segments.owner[missing]], -np.inf, np.inf
        )
        return levels.take(keys.argsort(kind="stable")), segments


class LevelSums(Levels):
    """Each level's sum of targets, which gives its one ranking and its tallies."""

    def __init__(
        self, sorted_rows: Longs, segments: Segments, nodes: Ints, scorer: SumScorer
    ) -> None:
        super().__init__(sorted_rows, segments, nodes)
        self.sums = self.rows.sum(scorer.value_of_slot.take(slots_of(sorted_rows.ravel())))
        self.size = len(self.sums)

    def count_rankings(self) -> Ints:
        return np.ones(len(self.groups), dtype=np.intp)

    def totals(self, levels: Ints, ranking: Ints) -> Longs:
        return self.sums.take(levels)

    def tallies(self, order: Ints, segments: Segments) -> tuple[Longs, Longs]:
        return segments.sides(self.sums.take(order))


class LevelCounts(Levels):
    """Each level's class counts, without the zeros: a *cell* is its rows of one class."""

    def __init__(
        self, sorted_rows: Longs, segments: Segments, nodes: Ints, scorer: CountScorer
    ) -> None:
        super().__init__(sorted_rows, segments, nodes)
        labels = scorer.label_of_slot.take(slots_of(sorted_rows.ravel()))
        is_last = np.empty(len(labels), dtype=bool)
        is_last[:-1] = labels[1:] != labels[:-1]  # a level's rows lie in the order of their classes
        is_last[self.rows.ends - 1] = True
        rows = Segments.ending(is_last)
        self.cells = Segments(self.rows.sum(is_last))  # a segment of cells for each level
        self.label, self.count = labels.take(rows.starts), longs(rows.sizes)
        self.term, self.size = scorer.term, len(rows)

        # Each class in the node leads one ranking. Of two, the first would only mirror the second.
        so_far = (scorer.counts > 0).cumsum(axis=1)
        leads = so_far - 1 - (so_far[:, -1:] == 2)
        self.leads = leads[self.cells.spread(self.groups.spread(self.node)), self.label]
        self.classes = so_far[self.node, -1]

    def count_rankings(self) -> Ints:
        # Two levels can be divided in one way only.
        return np.where((self.classes > 2) & (self.groups.sizes > 2), self.classes, 1)

    def totals(self, levels: Ints, ranking: Ints) -> Longs:
        cells, place = self._cells_of(levels)
        leading = (self.leads.take(cells) == ranking.take(place)).nonzero()[0]
        totals = np.zeros(len(levels), dtype=np.int64)
        totals[place.take(leading)] = self.count.take(cells.take(leading))
        return totals

    def tallies(self, order: Ints, segments: Segments) -> tuple[Longs, Longs]:
        """As a row does in `CountScorer`, a cell that crosses the cut changes one class's term."""
        cells, place = self._cells_of(order)
        by_class = self.label.take(cells).argsort(kind="stable")
        cells, place = cells.take(by_class), place.take(by_class)
        count = self.count.take(cells)
        left, right = Segments.alike(self.label.take(cells), segments.owner.take(place)).sides(
            count
        )
        rise, fall = np.zeros((2, len(order)), dtype=np.int64)
        np.add.at(rise, place, self.term(left) - self.term(left - count))
        np.add.at(fall, place, self.term(right + count) - self.term(right))
        return segments.sides(rise)[0], segments.sides(fall)[1]

    def _cells_of(self, levels: Ints) -> tuple[Ints, Ints]:
        """The cells of some levels, and for each the place of its level among those."""
        segments = Segments(self.cells.sizes.take(levels))
        shifts = self.cells.starts.take(levels) - segments.starts
        return shifts.take(segments.owner) + np.arange(len(segments.owner)), segments.owner
