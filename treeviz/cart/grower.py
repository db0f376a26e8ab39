"""Growing a tree best-first: take the best leaf, split it, queue its children."""

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import islice
from math import isfinite
from typing import Any

import numpy as np

from .arrays import Ints
from .by_hand import rows_by_node
from .inputs import Table
from .limits import Limits
from .lookahead import Lookahead
from .nodes import batches
from .splits import Split
from .tree import Tree
from .watch import paced


class Growth:
    """One tree in the making. Iterating takes its steps, and yields the node that each split."""

    def __init__(self, ahead: Lookahead, root: int, by_hand: Sequence[int] = ()) -> None:
        self.ahead, self.by_hand = ahead, by_hand
        self.made = [root]  # the tree's nodes, oldest first, by their numbers in `ahead`
        self.split_nodes: list[int] = []  # places in `made`, one for each step

    def __iter__(self) -> Iterator[int]:
        max_leaves = min(self.ahead.limits.max_leaf_nodes or sys.maxsize, sys.maxsize)
        return islice(self._best_first(), max_leaves - 1)

    def _best_first(self) -> Iterator[int]:
        made, worth = self.made, self.ahead.worth
        for leaf in self.by_hand:
            self._split(leaf)
            yield leaf
        # The smallest entry comes first: the largest worth, and of equals the older leaf.
        leaves = set(range(len(made))) - set(self.by_hand)
        queue = sorted((-worth[made[leaf]], leaf) for leaf in leaves if made[leaf] in worth)
        while queue:
            _, leaf = heappop(queue)
            for child in self._split(leaf):
                if made[child] in worth:
                    heappush(queue, (-worth[made[child]], child))
            yield leaf

    def _split(self, leaf: int) -> tuple[int, int]:
        left = len(self.made)
        self.made += self.ahead.children(self.made[leaf])
        self.split_nodes.append(leaf)
        return left, left + 1

    def tree(self, steps: int) -> Tree:
        """The tree as it was after some of the steps taken so far."""
        return self.ahead.tree(self.made[: 2 * steps + 1], self.split_nodes[:steps])

    def finish(self) -> int:
        """Take every step, and say how many there were."""
        return len(list(paced(self)))


class Step:
    """One split. `threshold` is a number, a date or the name of an ordered category.

    It is None for text, and for a split that asks only "is it missing?".
    """

    def __init__(self, growth: Growth, node: int) -> None:
        ahead = growth.ahead
        column, threshold = ahead.question(growth.made[node])
        self.node = node
        feature = ahead.table.features[column]
        self.feature = feature.name
        self.threshold: Any = feature.decode(threshold) if isfinite(threshold) else None
        worth, unit = ahead.worth[growth.made[node]], ahead.criterion.unit
        self.gain = worth / (unit * ahead.rows[growth.made[node]])
        self.weighted_gain = worth / (unit * len(ahead.table))
        self._growth, self._number = growth, len(growth.split_nodes)

    @cached_property
    def tree(self) -> Tree:
        """The tree just after this step."""
        return self._growth.tree(self._number)

    def __repr__(self) -> str:
        return f"Step(feature={self.feature!r}, threshold={self.threshold}, gain={self.gain:.6g})"


def grow(table: Table, limits: Limits, first: Sequence[tuple[int, Split]] = ()) -> Iterator[Step]:
    """The steps of growing one tree, each worked out only when it is asked for.

    `first` lists (node, split) pairs to be made in that order before the algorithm takes over.
    They ignore the limits on depth and rows.
    """
    growth = _start(table, limits, first)
    for node in growth:
        yield Step(growth, node)


def fit(table: Table, limits: Limits, first: Sequence[tuple[int, Split]] = ()) -> Tree:
    """The tree that `grow` ends with."""
    growth = _start(table, limits, first)
    return growth.tree(growth.finish())


def fit_many(table: Table, samples: Sequence[Ints], limits: Limits) -> list[Tree]:
    """One tree for each array of row numbers, which may repeat; they are searched together."""
    samples = [table.positions(sample) for sample in samples]
    trees: list[Tree] = []
    for batch in batches(table, samples):
        ahead = Lookahead(table, samples[batch], limits)
        growths = [Growth(ahead, root) for root in range(batch.stop - batch.start)]
        steps = [growth.finish() for growth in growths]
        trees += map(Growth.tree, growths, steps)
    return trees


def _start(table: Table, limits: Limits, first: Sequence[tuple[int, Split]]) -> Growth:
    samples = rows_by_node(table, np.arange(len(table)), first)
    return Growth(Lookahead(table, samples, limits, first), 0, [node for node, _ in first])
