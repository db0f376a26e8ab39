"""Text summed up by level, since a node has far fewer levels than rows.

A *group* is the levels that one node has of one feature, with its missing values as the last.
A *ranking* puts them in order by their mean target, or by their share of one class.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Longs, longs
from .scorers import CountScorer, Scorer, SumScorer
from .segments import Segments, run_ends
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
        self.is_last = is_last.ravel()  # whether each row is the last of its level
        self.rows = Segments.ending(self.is_last)  # a segment of rows for each level
        self.groups = Segments(segments.sum(is_last).ravel())  # a segment of levels for each group
        self.node = nodes[None].repeat(len(sorted_rows), axis=0).ravel()  # (groups,)
        self.entries = sorted_rows.take(self.rows.starts)  # (levels,) one row of each
        self.is_missing = is_missing(self.entries)

    @abstractmethod
    def count_rankings(self) -> Ints:
        """(groups,) how many rankings are tried."""

    @abstractmethod
    def means(self, levels: Ints, ranking: Ints) -> Floats:
        """For some levels, each in a ranking, the mean or the share that decides its place."""

    @abstractmethod
    def tallies(self, order: Ints, segments: Segments) -> tuple[Longs, Longs]:
        """Both tallies of the cut after each of some `ranked` levels."""

    def ranked(self, lineups: Lineups) -> tuple[Ints, Segments]:
        """The levels of each lineup by their means, ties by name, and a segment for each."""
        levels, segments = self.groups.pick(lineups.group)
        # Complex numbers sort by their real part first, and faster than two keys do.
        keys = segments.owner.astype(np.complex128)
        keys.imag = self.means(levels, lineups.ranking.take(segments.owner))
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

    def means(self, levels: Ints, ranking: Ints) -> Floats:
        sizes = self.rows.sizes.take(levels)
        whole, rest = np.divmod(self.sums.take(levels), sizes)  # so that equal means round alike
        means: Floats = whole + rest / sizes
        return means

    def tallies(self, order: Ints, segments: Segments) -> tuple[Longs, Longs]:
        sums = self.sums.take(order)
        return segments.sum_up_to(sums), segments.sum_after(sums)


class LevelCounts(Levels):
    """Each level's class counts, without the zeros: a *cell* is its rows of one class."""

    def __init__(
        self, sorted_rows: Longs, segments: Segments, nodes: Ints, scorer: CountScorer
    ) -> None:
        super().__init__(sorted_rows, segments, nodes)
        labels = scorer.label_of_slot.take(slots_of(sorted_rows.ravel()))
        # A level's rows lie in the order of their classes.
        rows = Segments.ending(run_ends(labels) | self.is_last)
        ends_level = self.is_last.take(rows.ends - 1)
        self.cells = Segments.ending(ends_level)  # a segment of cells for each level
        self.label, self.count = labels.take(rows.starts), longs(rows.sizes)
        self.term, self.size = scorer.term, len(rows)
        self.share = self.count / self.rows.sizes.take(self.cells.owner)  # of its level's rows
        node = self.groups.spread(self.node).take(self.cells.owner)
        node_and_class = node * scorer.counts.shape[1] + self.label
        self.in_node = scorer.counts.take(node_and_class)  # all the rows of its class

        # Each class in the node leads one ranking. Of two, the first would only mirror the second.
        so_far = (scorer.counts > 0).cumsum(axis=1)
        leads = so_far - 1 - (so_far[:, -1:] == 2)
        self.leads = leads.take(node_and_class)
        self.classes = so_far[self.node, -1]

    def count_rankings(self) -> Ints:
        # Two levels can be divided in one way only.
        return np.where((self.classes > 2) & (self.groups.sizes > 2), self.classes, 1)

    def means(self, levels: Ints, ranking: Ints) -> Floats:
        first, last, width = ranking.min(), ranking.max(), len(self.rows)
        cells = ((first <= self.leads) & (self.leads <= last)).nonzero()[0]
        shares = np.zeros((last + 1 - first, width))  # (rankings, levels)
        shares[self.leads[cells] - first, self.cells.owner[cells]] = self.share[cells]
        means: Floats = shares.take((ranking - first) * width + levels)
        return means

    def tallies(self, order: Ints, segments: Segments) -> tuple[Longs, Longs]:
        """As a row does in `CountScorer`, a cell that crosses the cut changes one class's term."""
        cells, by_level = self.cells.pick(order)
        labels = self.label.take(cells)
        by_class = labels.argsort(kind="stable")
        cells, place = cells.take(by_class), by_level.owner.take(by_class)
        count, in_node = self.count.take(cells), self.in_node.take(cells)

        # Count a class's rows as they cross, and start again from 0 when they all have.
        is_last = run_ends(labels.take(by_class)) | run_ends(segments.owner.take(place))
        closing = in_node * is_last
        left = np.add.accumulate(count - closing) + closing
        right = in_node - left

        rise, fall = np.zeros((2, len(order)), dtype=np.int64)
        np.add.at(rise, place, self.term(left) - self.term(left - count))
        np.add.at(fall, place, self.term(right + count) - self.term(right))
        return segments.sum_up_to(rise), segments.sum_after(fall)
