"""How much a tree depends on a single one of its rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from treeviz.analysis.compare import distance
from treeviz.analysis.scores import score
from treeviz.cart import Limits, Table, Tree, checkpoint, fit_many


def leave_one_out(table: Table, limits: Limits, rows: Iterable[int]) -> list[Tree]:
    """For each of `rows`, the tree on all the others."""
    everything = np.arange(len(table))
    return fit_many(table, [np.delete(everything, row) for row in rows], limits)


@dataclass(frozen=True)
class Influence:
    """What leaving out one training row does to the predictions for the test rows."""

    row: int
    tree: Tree
    moved: float  # their `distance` from those of the tree on all the rows
    score: float


def influences(
    whole: Tree, train: Table, test: Table, limits: Limits, rows: Sequence[int]
) -> list[Influence]:
    """Of `rows`, those that have any influence, the greatest first."""
    usual, found = whole.values_of(test.X), []
    for row, tree in zip(rows, leave_one_out(train, limits, rows), strict=True):
        checkpoint()
        said = tree.values_of(test.X)
        if moved := distance(test, said, usual):
            found.append(Influence(row, tree, moved, score(test, said)))
    return sorted(found, key=lambda each: -each.moved)
