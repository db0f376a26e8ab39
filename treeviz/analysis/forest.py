"""Trees on slightly different rows, to show how much a tree depends on them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from treeviz.analysis.compare import distance
from treeviz.analysis.scores import score
from treeviz.cart import Limits, Table, Tree, checkpoint, fit_many
from treeviz.cart.arrays import Array, Floats


def bootstrap(table: Table, limits: Limits, count: int, seed: int = 0) -> list[Tree]:
    """Trees on rows drawn with replacement. A larger count only adds trees at the end."""
    rng = np.random.default_rng(seed)
    return fit_many(table, list(rng.integers(len(table), size=(count, len(table)))), limits)


def leave_one_out(table: Table, limits: Limits, rows: Iterable[int]) -> list[Tree]:
    """For each of `rows`, the tree on all the others."""
    everything = np.arange(len(table))
    return fit_many(table, [np.delete(everything, row) for row in rows], limits)


def answers(trees: Sequence[Tree], *tables: Floats) -> list[Array]:
    """For each encoded X, what each tree predicts for each of its rows: (trees, rows)."""
    X, said = np.concatenate(tables), []
    for tree in trees:
        checkpoint()
        said.append(tree.values_of(X))
    return np.split(np.array(said), np.cumsum([len(each) for each in tables[:-1]]), axis=1)


def votes(table: Table, said: Array) -> Iterator[Array]:
    """The majority, or the mean, of the first tree's `answers`, the first two's, and so on."""
    if table.classes is None:
        yield from said.cumsum(axis=0) / np.arange(1, len(said) + 1)[:, None]
        return
    rows = np.arange(said.shape[1])
    tally = np.zeros((len(rows), len(table.classes)), dtype=np.int16)
    for classes in said:
        checkpoint()
        tally[rows, classes] += 1
        yield tally.argmax(axis=1)


def vote_scores(table: Table, said: Array) -> tuple[Floats, float]:
    """The score of each of the `votes`, and that of one tree on average."""
    together = np.array([score(table, values) for values in votes(table, said)])
    return together, float(np.mean([score(table, values) for values in said]))


def disagreement(table: Table, said: Array) -> float:
    """The share of rows on whose class some trees differ, or the mean span of their numbers."""
    return distance(table, said.max(axis=0), said.min(axis=0))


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
