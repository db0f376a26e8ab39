"""How well a tree does, at every size, from sending the rows down it once."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from numbers import Real

import numpy as np

from treeviz.analysis.grove import Grove
from treeviz.cart import Table, Tree
from treeviz.cart.arrays import Array, Floats, Ints


def holdout(n: int, test_share: float = 0.3, seed: int = 0) -> tuple[Ints, Ints]:
    """Shuffled training rows, their number rounded down, and test rows; neither empty if n ≥ 2."""
    if not isinstance(test_share, Real) or not 0 <= test_share <= 1:
        raise ValueError(f"test_share must be between 0 and 1, not {test_share!r}")
    # In floats, 90 × (1 − 0.3) is just under 63.
    train = max(1, min(n - 1, int(n * (1 - Fraction(f"{test_share:.12g}")))))
    rows = np.random.default_rng(seed).permutation(n)
    return rows[:train], rows[train:]


def score(table: Table, predicted: Array) -> float:
    """The accuracy of predicted class codes, or the R² of predicted targets."""
    return float(_scores(losses(table, table.y, predicted).sum(keepdims=True), _baseline(table))[0])


def losses(table: Table, y: Array, predicted: Array) -> Floats:
    """For each row, its squared error, or 1 if its class is wrong."""
    lost: Array = (y - predicted) ** 2 if table.classes is None else y != predicted
    return lost.astype(np.float64, copy=False)


def confusion(table: Table, predicted: Array) -> Ints:
    """The rows by (actual class, predicted class)."""
    size = len(table.class_names)
    cells = table.y * size + predicted.astype(np.intp)
    return np.bincount(cells, minlength=size * size).reshape(size, size)


def node_losses(tree: Tree, table: Table | None) -> Floats:
    """(nodes,) the wrong rows, or the squared error, of each node if it were a leaf.

    Here and below, None stands for the tree's own training rows, which need no routing.
    """
    if table is None:
        if tree.counts is not None:  # with weights, the class predicted need not be the commonest
            right = tree.counts[np.arange(len(tree)), tree.value]
            return np.asarray(tree.rows - right, dtype=np.float64)
        if tree.criterion != "squared_error" or tree.weights is not None or tree.corrects:
            raise ValueError("this tree does not keep its errors by row: pass its training rows")
        return tree.impurity * tree.rows
    lost = np.zeros(len(tree))
    for rows, nodes in tree.descend(table.X):
        np.add.at(lost, nodes, losses(table, table.y.take(rows), tree.value.take(nodes)))
    return lost


def node_losses_of_each(trees: Sequence[Tree], table: Table, rows: Sequence[Ints]) -> list[Floats]:
    """The same for many trees, each on its own rows of the table."""
    grove, y = Grove(trees), table.y[np.concatenate(rows)]
    lost = np.zeros(len(grove.value))
    for trips, nodes in grove.descend(table.X, rows):
        np.add.at(lost, nodes, losses(table, y.take(trips), grove.value.take(nodes)))
    return np.split(lost, grove.roots[1:])


def curve(tree: Tree, table: Table | None, opens: Ints, count: int) -> Floats:
    """The score at each of `count` stages, where a node is split from stage opens[node] on.

    A child must not open before its parent. The entries of leaves are not used.
    """
    return curve_of_losses(tree, table, node_losses(tree, table), opens, count)


def curve_of_losses(
    tree: Tree, table: Table | None, lost: Floats, opens: Ints, count: int
) -> Floats:
    """The same, given the tree's `node_losses` on those rows."""
    changes = lost[1::2] + lost[2::2] - lost[tree.split_nodes]
    stages = np.minimum(np.maximum(opens[tree.split_nodes], 0), count).astype(np.intp)
    totals = lost[0] + np.bincount(stages, changes, minlength=count)[:count].cumsum()
    totals[totals < 1e-13 * lost[0]] = 0  # what rounding leaves of a perfect fit
    if table is not None:
        return _scores(totals, _baseline(table))
    return _scores(totals, lost[0] if tree.counts is None else tree.rows[0])


def depth_scores(tree: Tree, table: Table | None, deepest: int | None = None) -> Floats:
    """The score of the tree cut at depth 0, 1, ..., `deepest`, which is by default its own."""
    return curve(tree, table, tree.node_depth + 1, (tree.depth if deepest is None else deepest) + 1)


def depth_leaves(tree: Tree) -> Ints:
    """The number of leaves of the tree cut at depth 0, 1, ..., its own."""
    return np.cumsum(np.bincount(np.append(0, tree.node_depth[1::2])))


def values_by_stage(tree: Tree, X: Floats, opens: Ints, count: int) -> Iterator[Array]:
    """What each row of encoded X is given at each stage, with `opens` as in `curve`."""
    leaves, nodes = tree.leaves_of(X), np.arange(len(tree))
    born = np.append(0, opens[tree.parent[1:]])
    for stage in range(count):
        # A node that is not there yet is stood for by its nearest ancestor that is.
        standing = np.where(born <= stage, nodes, tree.parent)
        for _ in range(tree.depth.bit_length()):  # each round looks twice as far up
            standing = standing.take(standing)
        yield tree.value.take(standing.take(leaves))


def _baseline(table: Table) -> float:
    """The loss that scores 0: every row wrong, or the squared error of the mean."""
    if len(table) == 0:
        raise ValueError("there are no rows to score")
    return len(table) * (float(np.var(table.y - table.y[0])) if table.classes is None else 1)


def _scores(lost: Floats, baseline: float) -> Floats:
    # R² is not defined for a constant target. As in scikit-learn, it is then all or nothing.
    return (baseline - lost) / baseline if baseline else np.where(lost == 0, 1.0, 0.0)
