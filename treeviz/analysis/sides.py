"""What one split does to the rows of a node."""

from dataclasses import dataclass

import numpy as np

from treeviz.cart import Split, Table, checkpoint, impurity, yes_is_left
from treeviz.cart.arrays import Array, Floats, Ints


@dataclass(frozen=True)
class Side:
    """Some rows: how many are in each group, their impurity, and what they would predict."""

    counts: Ints
    impurity: float
    value: float

    @property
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
        return Side(counts, float((y - y[0]).var()), float(y.mean()))
