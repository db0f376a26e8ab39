"""Sending rows down many trees at once.

For a small tree, starting each array operation takes longer than doing it. So a hundred of them
are quicker together than one after another.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from treeviz.cart import Tree, checkpoint
from treeviz.cart.arrays import Array, Floats, Ints
from treeviz.cart.splits import Splits

MOST_TRIPS = 1 << 14  # at a time, so that their arrays stay in the cache


class Grove:
    """Trees on the same features, whose nodes are numbered on from one tree to the next."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self.roots = np.cumsum([0, *map(len, trees[:-1])])
        self.value = np.concatenate([tree.value for tree in trees])
        self._splits = Splits.join([tree.splits for tree in trees])
        owner = np.repeat(np.arange(len(trees)), [len(tree.splits) for tree in trees])
        split_nodes = self.roots[owner] + np.concatenate([tree.split_nodes for tree in trees])
        self._split_of = np.full(len(self.value), -1)  # by node
        self._split_of[split_nodes] = np.arange(len(owner))
        self._right = 2 * np.arange(len(owner)) + 2 + owner  # by split; each root is one node more

    def descend(self, X: Floats, rows: Sequence[Ints]) -> Iterator[tuple[Ints, Ints]]:
        """For depth 0, 1, ...: the trips that get that far, and their nodes.

        `rows` has some rows of encoded X for each tree. A trip is one of them going down its tree,
        and is known by its place among them all.
        """
        splits, cells, starts = self._splits, X.ravel(), np.concatenate(rows) * X.shape[1]
        go_left = splits.go_left if splits.has_text or np.isnan(X).any() else splits.at_most
        trips, nodes = np.arange(len(starts)), self.roots.repeat([len(each) for each in rows])
        while len(trips):
            checkpoint()
            yield trips, nodes
            met = self._split_of.take(nodes)
            onward = (met >= 0).nonzero()[0]
            trips, met = trips.take(onward), met.take(onward)
            values = cells.take(starts.take(trips) + splits.feature.take(met))
            nodes = self._right.take(met) - go_left(met, values)

    def leaf_bounds(self, whole: Floats) -> tuple[Ints, Floats]:
        """The leaves, and the part of (features, 2) lowest and highest numbers that each covers."""
        bounds, nodes = np.tile(whole, (len(self.value), 1, 1)), self.roots
        while len(nodes := nodes[self._split_of[nodes] >= 0]):
            met = self._split_of[nodes]
            left, right, feature = self._right[met] - 1, self._right[met], self._splits.feature[met]
            cut = self._splits.threshold[met].clip(*bounds[nodes, feature].T)
            bounds[left] = bounds[right] = bounds[nodes]
            bounds[left, feature, 1] = bounds[right, feature, 0] = cut
            nodes = np.concatenate([left, right])
        leaves = np.flatnonzero(self._split_of < 0)
        return leaves, bounds[leaves]


def leaves_in_each(trees: Sequence[Tree], X: Floats) -> Iterator[Ints]:
    """For each tree, the leaf in which each row of encoded X ends."""
    X, together = np.ascontiguousarray(X), max(1, MOST_TRIPS // max(len(X), 1))
    for first in range(0, len(trees), together):
        some = trees[first : first + together]
        grove, leaves = Grove(some), np.empty(len(some) * len(X), dtype=np.intp)
        for trips, nodes in grove.descend(X, [np.arange(len(X))] * len(some)):
            leaves[trips] = nodes
        yield from leaves.reshape(len(some), len(X)) - grove.roots[:, None]


def answers(trees: Sequence[Tree], X: Floats) -> Array:
    """(trees, rows) what each tree predicts for each row of encoded X."""
    reached = zip(trees, leaves_in_each(trees, X), strict=True)
    return np.array([tree.value.take(leaves) for tree, leaves in reached])
