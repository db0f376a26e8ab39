"""How much a tree depends on a single one of its rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from treeviz.analysis.compare import distances
from treeviz.analysis.grove import answers
from treeviz.analysis.scores import score
from treeviz.cart import Limits, Table, Tree, fit_many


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
    trees = leave_one_out(train, limits, rows)
    said = answers(trees, test.X).reshape(len(trees), len(test))
    moved = distances(test, said, whole.values_of(test.X))
    found = (
        Influence(rows[k], trees[k], float(moved[k]), score(test, said[k]))
        for k in np.flatnonzero(moved).tolist()
    )
    return sorted(found, key=lambda each: -each.moved)
