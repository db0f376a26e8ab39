"""What one split does to the rows of a node."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from treeviz.cart import Limits, Split, Table, Tree, checkpoint, fit, impurity, yes_is_left
from treeviz.cart.arrays import Array, Floats, Ints
from treeviz.cart.paths import rows_in

FEW_ROWS = 4  # a side with no more keeps its targets, for a sum with a term for each


@dataclass(frozen=True)
class Side:
    """Some rows: how many are in each group, their impurity, and what they would predict."""

    counts: Ints
    impurity: float
    value: float
    targets: tuple[float, ...] = ()  # in a regression, if they are few

    @cached_property
    def rows(self) -> int:
        return int(self.counts.sum())

    def share(self, group: int) -> float:
        return int(self.counts[group]) / self.rows


@dataclass(frozen=True)
class Division:
    node: Side
    left: Side
    right: Side
    yes_is_left: bool

    @property
    def yes(self) -> Side:
        return self.left if self.yes_is_left else self.right

    @property
    def no(self) -> Side:
        return self.right if self.yes_is_left else self.left

    @property
    def gain(self) -> float:
        sides = self.yes, self.no
        after = sum(side.rows / self.node.rows * side.impurity for side in sides)
        change = self.node.impurity - after
        return change if change > 1e-14 * self.node.impurity else 0.0  # less is only rounding


class NodeRows:
    """A node's rows, each in one of `size` groups: its class, or a band of its target."""

    def __init__(self, table: Table, criterion: str, groups: Ints, size: int) -> None:
        self.table, self.criterion, self.groups, self.size = table, criterion, groups, size
        self.whole = self._side(np.arange(len(table)))

    def divide(self, split: Split) -> Division:
        checkpoint()
        left = split.goes_left(self.table.X[:, split.feature])
        sides = self._side(left.nonzero()[0]), self._side((~left).nonzero()[0])
        return Division(self.whole, *sides, yes_is_left(split, self.table.features))

    def _side(self, rows: Array) -> Side:
        counts = np.bincount(self.groups.take(rows), minlength=self.size)
        if self.table.classes is not None:
            return Side(counts, float(impurity(self.criterion, counts)), int(counts.argmax()))
        y: Floats = self.table.y.take(rows)
        few = tuple(y.tolist()) if len(y) <= FEW_ROWS else ()
        return Side(counts, float((y - y[0]).var()), float(y.mean()), few)


def node_sides(tree: Tree, table: Table) -> list[Side]:
    """Every node of a tree that grew on this table."""
    targets: dict[int, list[float]] = {}
    if tree.counts is None and (few := tree.rows <= FEW_ROWS).any():
        for rows, nodes in tree.descend(table.X):
            for row, node in zip(rows[few[nodes]], nodes[few[nodes]].tolist(), strict=True):
                targets.setdefault(node, []).append(float(table.y[row]))
    counts = tree.rows[:, None] if tree.counts is None else tree.counts
    figures = zip(counts, tree.impurity.tolist(), tree.value.tolist(), strict=True)
    return [Side(*each, tuple(targets.get(node, ()))) for node, each in enumerate(figures)]


def node_divisions(tree: Tree, sides: list[Side]) -> dict[int, tuple[Split, Division]]:
    """The split of each node that has one, given the tree's `node_sides`."""
    found = {}
    for node in tree.split_nodes.tolist():
        split, left, right = tree.split(node), sides[tree.left[node]], sides[tree.right[node]]
        found[node] = split, Division(sides[node], left, right, yes_is_left(split, tree.features))
    return found


def waiting_divisions(
    tree: Tree, table: Table, limits: Limits, leaves: Iterable[int]
) -> dict[int, tuple[Split, Division]]:
    """The splits that these leaves were waiting with when growth stopped."""
    found = {}
    for leaf in leaves:
        rows = table.take(rows_in(tree, table, leaf))
        stump = fit(rows, replace(limits, max_leaf_nodes=2))
        found[leaf] = node_divisions(stump, node_sides(stump, rows))[0]
    return found
