"""How well a tree does, at every size, from sending the rows down it once."""

from collections.abc import Iterator
from fractions import Fraction
from numbers import Real

import numpy as np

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
    return float(_scores(table, _losses(table, table.y, predicted).sum(keepdims=True))[0])


def node_losses(tree: Tree, table: Table) -> Floats:
    """(nodes,) the wrong rows, or the squared error, of each node if it were a leaf."""
    losses = np.zeros(len(tree))
    for rows, nodes in tree.descend(table.X):
        np.add.at(losses, nodes, _losses(table, table.y.take(rows), tree.value.take(nodes)))
    return losses


def curve(tree: Tree, table: Table, opens: Ints, count: int) -> Floats:
    """The score at each of `count` stages, where a node is split from stage opens[node] on.

    A child must not open before its parent. The entries of leaves are not used.
    """
    losses = node_losses(tree, table)
    changes = losses[1::2] + losses[2::2] - losses[tree.split_nodes]
    stages = np.clip(opens[tree.split_nodes], 0, count).astype(np.int64)
    totals = losses[0] + np.bincount(stages, changes, minlength=count)[:count].cumsum()
    totals[totals < 1e-13 * losses[0]] = 0  # what rounding leaves of a perfect fit
    return _scores(table, totals)


def depth_scores(tree: Tree, table: Table, deepest: int | None = None) -> Floats:
    """The score of the tree cut at depth 0, 1, ..., `deepest`, which is by default its own."""
    return curve(tree, table, tree.node_depth + 1, (tree.depth if deepest is None else deepest) + 1)


def depth_leaves(tree: Tree) -> Ints:
    """The number of leaves of the tree cut at depth 0, 1, ..., its own."""
    return 1 + np.bincount(tree.node_depth[1::2], minlength=1).cumsum()


def values_by_depth(tree: Tree, X: Floats) -> Iterator[Ints]:
    """The node that each row of encoded X is in at depth 0, 1, ..., the tree's own."""
    reached = np.zeros(len(X), dtype=np.int64)
    levels = tree.descend(X)
    for _ in range(tree.depth + 1):
        rows, nodes = next(levels, (reached[:0], reached[:0]))
        reached[rows] = nodes
        yield reached.copy()


def _losses(table: Table, y: Array, predicted: Array) -> Floats:
    errors = y - predicted if table.classes is None else y != predicted
    return np.square(errors, dtype=np.float64)


def _scores(table: Table, losses: Floats) -> Floats:
    if len(table) == 0:
        raise ValueError("there are no rows to score")
    if table.classes is not None:
        return (len(table) - losses) / len(table)
    spread = np.var(table.y - table.y[0]) * len(table)
    # R² is not defined for a constant target. As in scikit-learn, it is then all or nothing.
    return 1 - losses / spread if spread else (losses == 0).astype(np.float64)
