"""Checking that some rows are the ones that a tree was fitted on, by sending them down it."""

from dataclasses import replace

import numpy as np

from treeviz.cart import Table, Tree
from treeviz.cart.arrays import Array, Ints
from treeviz.models.tree import ScikitTree


def recounted(tree: Tree, table: Table, predicts_averages: bool) -> Tree | None:
    """The tree with its counts, or None if these rows do not give what it remembers.

    Boosting and monotonic constraints move what nodes predict, so such a tree is not one that
    `predicts_averages` of their rows.
    """
    if len(table) != tree.rows[0] or (tree.classes is not None and table.y.min() < 0):
        return None
    rows, nodes = map(np.concatenate, zip(*tree.descend(table.X), strict=True))
    if not np.array_equal(np.bincount(nodes, minlength=len(tree)), tree.rows):
        return None
    if tree.classes is None:
        return tree if _targets_agree(tree, nodes, table.y[rows], predicts_averages) else None
    counts = np.zeros((len(tree), len(tree.classes)), dtype=np.int64)
    np.add.at(counts, (nodes, table.y[rows]), 1)
    if tree.counts is not None or not isinstance(tree, ScikitTree):
        return tree if np.array_equal(counts, np.asarray(tree.counts)) else None
    # Whatever the weights, they cannot move a class into a node or out of it.
    if predicts_averages:
        agree = (counts > 0) == (tree.probabilities > 0)
    else:
        agree = ((counts > 0).sum(axis=1) > 1) == (tree.impurity > 0)
    return replace(tree, tally=counts) if agree.all() else None


def _targets_agree(tree: Tree, nodes: Ints, y: Array, predicts_averages: bool) -> bool:
    """Whether the targets y, each in one of the `nodes`, give the tree's means and variances.

    With weights or medians, all that is known is that a node's value lies among its targets.
    """
    error = 1e-9 * np.abs(y).max()
    low, high = np.full(len(tree), np.inf), np.full(len(tree), -np.inf)
    np.minimum.at(low, nodes, y)
    np.maximum.at(high, nodes, y)
    means = np.bincount(nodes, y) / tree.rows
    if tree.weights is None and tree.criterion != "absolute_error":
        low = high = means
    if predicts_averages and not ((low - error <= tree.value) & (tree.value <= high + error)).all():
        return False
    if tree.weights is not None or tree.criterion != "squared_error":
        return True
    variances = np.bincount(nodes, (y - means[nodes]) ** 2) / tree.rows
    return np.allclose(variances, tree.impurity, rtol=0, atol=error * np.abs(y).max())


def why_not_its_rows(tree: Tree, given: Table, drawn_from: int | None = None) -> str:
    """Why the given rows are not the tree's, nor the ones that its own were `drawn_from`."""
    rows = drawn_from or int(tree.rows[0])
    # scikit-learn keeps no trace of a row of weight 0, and a forest's tree gives that to many.
    if isinstance(tree, ScikitTree) and not drawn_from and rows < len(given):
        hint = "" if tree.weights is None else " For a forest's tree, pass the forest and tree=0."
        return (
            f"The model counts {rows:,} rows, and X and y have {len(given):,}. Either they are "
            "not the rows that the model was fitted on, or some had a weight of 0 and must be "
            f"left out.{hint}"
        )
    if rows != len(given):
        cause = f"it counts {rows:,} rows, and they have {len(given):,}"
    elif drawn_from:
        cause = "they differ, are in another order, or include rows of weight 0"
    else:
        cause = "they give other counts"
    return f"X and y are not the rows that the model was fitted on: {cause}."
