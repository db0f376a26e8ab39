"""What happened as a tree grew or was pruned: to its rows, to its leaves, and why it stopped."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from treeviz.analysis.scores import losses
from treeviz.cart import Limits, PruningPath, Table, Tree, fit_many
from treeviz.cart.arrays import Array, Floats, Ints

Stop = Literal["max_depth", "min_samples_split", "min_samples_leaf", "max_leaf_nodes", "one point"]


def fixed_and_broken(tree: Tree, table: Table, opens: Ints, count: int) -> tuple[Ints, Ints]:
    """The rows whose prediction each stage makes better, and those that it makes worse.

    A node is split from stage opens[node] on, and later than its parent.
    """
    fixed, broken = np.zeros((2, count), dtype=np.intp)
    before = np.zeros(len(table))
    for depth, (rows, nodes) in enumerate(tree.descend(table.X)):
        after = losses(table, table.y.take(rows), tree.value.take(nodes))
        if depth:
            stages = opens.take(tree.parent.take(nodes))
            fixed += np.bincount(stages[after < before[rows]], minlength=count)[:count]
            broken += np.bincount(stages[after > before[rows]], minlength=count)[:count]
        before[rows] = after
    return fixed, broken


def better_and_worse(table: Table, predictions: Iterable[Array]) -> Iterator[tuple[int, int]]:
    """The same from each array of predictions to the next, whatever trees made them."""
    for before, after in pairwise(losses(table, table.y, values) for values in predictions):
        yield int((after < before).sum()), int((after > before).sum())


def impurity_below(tree: Tree, node: int) -> float:
    """The impurity of a node's two children, weighted by their rows."""
    sides = [tree.left[node], tree.right[node]]
    return float(np.average(tree.impurity[sides], weights=tree.rows[sides]))


def total_weighted_gain(tree: Tree) -> float:
    return float(tree.weighted_gain[tree.split_nodes].sum())


def share_a_point(X: Floats) -> bool:
    """Whether the rows are alike in every feature, so that no cut can divide them."""
    return bool(((X[0] == X) | (np.isnan(X) & np.isnan(X[0]))).all())


def stops(tree: Tree, table: Table, limits: Limits) -> set[Stop]:
    """All that keeps the tree's mixed leaves whole. No limit is blamed where no cut exists."""
    if not np.isnan(tree.weighted_gain[tree.step == 0]).all():  # a leaf is waiting with a split
        return {"max_leaf_nodes"}
    reached = tree.leaves_of(table.X)
    mixed = np.flatnonzero((tree.step == 0) & (tree.impurity > 0)).tolist()
    rows = {leaf: np.flatnonzero(reached == leaf) for leaf in mixed}
    divisible = [leaf for leaf in mixed if not share_a_point(table.X[rows[leaf]])]
    found: set[Stop] = set()
    if len(divisible) < len(mixed):
        found.add("one point")
    if divisible and tree.n_leaves == limits.max_leaf_nodes:
        found.add("max_leaf_nodes")
    if any(tree.node_depth[leaf] == limits.max_depth for leaf in divisible):
        found.add("max_depth")
    if any(tree.rows[leaf] < limits.min_samples_split for leaf in divisible):
        found.add("min_samples_split")
    if limits.min_samples_leaf > 1:
        once = Limits(limits.criterion, max_depth=1, min_samples_leaf=limits.min_samples_leaf)
        stumps = fit_many(table, [rows[leaf] for leaf in divisible], once)
        if any(stump.n_leaves == 1 for stump in stumps):
            found.add("min_samples_leaf")
    return found


@dataclass(frozen=True)
class Link:
    """A branch that pruning is about to cut, and how many others go at the same alpha."""

    node: int
    leaves: int
    cost: float  # of those leaves together
    cost_as_leaf: float
    others: int


def weakest_link(tree: Tree, path: PruningPath, stage: int) -> Link:
    """What goes after any stage but the last."""
    going = np.flatnonzero(path.stage == stage + 1)
    tops = going[(going == 0) | (path.stage[tree.parent[going]] != stage + 1)]
    top, leaves = int(tops[0]), []
    below = [top]
    while below:
        if path.stage[node := below.pop()] > stage:
            below += [tree.left[node], tree.right[node]]
        else:
            leaves.append(node)
    return Link(top, len(leaves), float(path.cost[leaves].sum()), path.cost[top], len(tops) - 1)
