"""Two trees, or two sets of predictions, side by side."""

from collections import deque

import numpy as np

from treeviz.cart import Table, Tree, checkpoint
from treeviz.cart.arrays import Array, Floats


def agreement(ours: Array, theirs: Array) -> float:
    """The share of predictions that are equal, rounding apart."""
    return float(np.isclose(ours, theirs, rtol=1e-12, atol=0).mean())


def distance(table: Table, ours: Array, theirs: Array) -> float:
    """The share of classes that differ, or how far numbers are apart on average."""
    return float(distances(table, ours, theirs))


def distances(table: Table, ours: Array, theirs: Array) -> Floats:
    """The same for several sets of predictions, each along the last axis."""
    gaps = abs(ours - theirs) if table.classes is None else ours != theirs
    return np.asarray(gaps.mean(axis=-1))


def in_the_same_leaf(tree: Tree, table: Table, other: Tree, other_table: Table) -> int:
    """Of two versions of some rows, each with its tree, how many end at the same node."""
    return int(np.count_nonzero(tree.leaves_of(table.X) == other.leaves_of(other_table.X)))


def first_difference(ours: Tree, theirs: Tree, table: Table) -> tuple[int, int] | None:
    """The topmost pair of nodes that hold the same rows but do not divide them alike."""
    waiting = deque([(0, 0, np.arange(len(table)))])
    while waiting:
        checkpoint()
        a, b, rows = waiting.popleft()
        if not ours.step[a] and not theirs.step[b]:
            continue
        if not ours.step[a] or not theirs.step[b]:
            return a, b
        mine, other = (
            s.goes_left(table.X[rows, s.feature]) for s in (ours.split(a), theirs.split(b))
        )
        sides = int(theirs.left[b]), int(theirs.right[b])
        if ours.feature[a] != theirs.feature[b] or 0 < (mine == other).sum() < len(rows):
            return a, b
        left, right = sides if mine[0] == other[0] else sides[::-1]
        waiting += [(int(ours.left[a]), left, rows[mine]), (int(ours.right[a]), right, rows[~mine])]
    return None
