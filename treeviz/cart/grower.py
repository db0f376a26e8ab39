"""Growing a tree best-first: take the best leaf, split it, queue its children.

Which split is a leaf's best is the one thing left to `fast`. Its `SplitFinder` gives the same
answer as trying every threshold of every feature in turn, as `treeviz.textbook` does.
"""

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import islice
from math import isfinite
from typing import Any

import numpy as np

from .arrays import Ints
from .by_hand import rows_after
from .checkpoints import paced
from .fast import SplitFinder, batches
from .inputs import Table
from .limits import Limits
from .splits import Split
from .tree import Tree


def fit(table: Table, limits: Limits, first: Sequence[tuple[int, Split]] = ()) -> Tree:
    """The finished tree.

    `first` lists (node, split) pairs to be made in that order before the algorithm takes over.
    They ignore the limits on depth and rows.
    """
    grower = Grower(SplitFinder(table, rows_after(table, first), limits, first))
    return grower.tree(grower.finish())


def grow(table: Table, limits: Limits, first: Sequence[tuple[int, Split]] = ()) -> Iterator["Step"]:
    """The steps of that fit, each worked out only when it is asked for."""
    grower = Grower(SplitFinder(table, rows_after(table, first), limits, first))
    for node in grower.steps():
        yield Step(grower, node)


def fit_many(table: Table, samples: Sequence[Ints], limits: Limits, seed: int = 0) -> list[Tree]:
    """One tree for each array of row numbers, which may repeat; they are searched together.

    Under `max_features`, the seed and a tree's place in the list decide what its nodes draw.
    """
    samples = [table.positions(sample) for sample in samples]
    trees: list[Tree] = []
    for batch in batches(table, samples):
        finder = SplitFinder(table, samples[batch], limits, seed=seed, first_tree=batch.start)
        growers = [Grower(finder, root) for root in range(batch.stop - batch.start)]
        steps = [grower.finish() for grower in growers]
        trees += map(Grower.tree, growers, steps)
    return trees


class Grower:
    """One tree in the making."""

    def __init__(self, finder: SplitFinder, root: int = 0) -> None:
        self.finder = finder
        self.ids = [root]  # by node: the finder numbers nodes in another order, and calls those ids
        self.split_nodes: list[int] = []  # by step

    def steps(self) -> Iterator[int]:
        """Take one step after another, up to the limit on leaves, and yield the node it split."""
        max_leaves = min(self.finder.limits.max_leaf_nodes or sys.maxsize, sys.maxsize)
        return islice(self._best_first(), max_leaves - 1)

    def _best_first(self) -> Iterator[int]:
        # A leaf that can be split has a worth: rows × gain, which ranks as weighted gain does.
        ids, worth, by_hand = self.ids, self.finder.worth, self.finder.by_hand
        for leaf in by_hand:
            ids += self.finder.children(ids[leaf])
            self.split_nodes.append(leaf)
            yield leaf
        # The smallest entry comes first: the largest worth, and of equals the older leaf.
        leaves = set(range(len(ids))) - set(by_hand)
        queue = sorted((-worth[ids[leaf]], leaf) for leaf in leaves if worth[ids[leaf]] is not None)
        while queue:
            _, leaf = heappop(queue)
            for child in self.finder.children(ids[leaf]):
                if worth[child] is not None:
                    heappush(queue, (-worth[child], len(ids)))
                ids.append(child)
            self.split_nodes.append(leaf)
            yield leaf

    def finish(self) -> int:
        """Take every step, and say how many there were."""
        return len(list(paced(self.steps())))

    def tree(self, steps: int) -> Tree:
        """The tree as it was after some of the steps taken so far."""
        table, found = self.finder.table, self.finder.found
        ids = np.array(self.ids[: 2 * steps + 1])
        split_nodes = np.array(self.split_nodes[:steps], dtype=np.intp)
        return Tree(
            features=table.features,
            classes=table.classes,
            class_names=table.class_names,
            target=table.target,
            criterion=self.finder.limits.criterion,
            split_nodes=split_nodes,
            splits=found.splits.take(found.split_of[ids[split_nodes]]),
            node_depth=found.depth[ids],
            rows=found.sizes[ids],
            summary=found.summary.take(ids, axis=0),
            worth=found.worth[ids],
            unit=self.finder.unit,
        )


class Step:
    """One split. `threshold` is a number, a date or the name of an ordered category.

    It is None for text, and for a split that asks only "is it missing?".
    """

    def __init__(self, grower: Grower, node: int) -> None:
        finder, id = grower.finder, grower.ids[node]
        rows, column, threshold = finder.describe(id)
        feature = finder.table.features[column]
        self.node, self.feature = node, feature.name
        self.threshold: Any = feature.decode(threshold) if isfinite(threshold) else None
        self._worth: int = finder.worth[id]
        self._grower, self._number, self._rows = grower, len(grower.split_nodes), rows

    @property
    def gain(self) -> float:
        """The node's impurity less the row-weighted impurity of its children."""
        return self._worth / (self._grower.finder.unit * self._rows)

    @property
    def weighted_gain(self) -> float:
        """Gain × the node's share of all rows."""
        finder = self._grower.finder
        return self._worth / (finder.unit * len(finder.table))

    @cached_property
    def tree(self) -> Tree:
        """The tree just after this step."""
        return self._grower.tree(self._number)

    def __repr__(self) -> str:
        return f"Step(feature={self.feature!r}, threshold={self.threshold}, gain={self.gain:.6g})"
