"""What a person can see in a plane, and a greedy tree may miss."""

from bisect import bisect_left

import numpy as np

from treeviz.cart import Limits, Split, Table, Tree, fit, split_at
from treeviz.cart.arrays import Ints


def perfect_at_depth_two(table: Table) -> Tree | None:
    """A tree of depth 2 that gets every row right, if any does."""
    everything = np.arange(len(table))

    def is_parted(rows: Ints) -> bool:
        """Whether one cut leaves these rows pure. If any does, the best one does."""
        stump = fit(table.take(rows), Limits(max_depth=1))
        return not stump.impurity[stump.step == 0].any()

    def first_cut(feature: int) -> Split | None:
        # Fewer rows are never harder to part, so the lower side takes as many as it can.
        column = table.X[:, feature]
        values = np.unique(column)
        taken = bisect_left(values[:-1], True, key=lambda v: not is_parted(everything[column <= v]))
        if not taken or not is_parted(everything[column >= values[taken]]):
            return None
        middle = (values[taken - 1] + values[taken]) / 2
        return split_at(table, everything, feature, threshold=float(middle))

    cut = next(filter(None, map(first_cut, range(len(table.features)))), None)
    return fit(table, Limits(max_depth=2), first=[(0, cut)]) if cut else None


def is_parted_by_a_line(table: Table) -> bool:
    """Whether there are two classes, and a straight line with one wholly on each side."""
    groups = [table.X[table.y == label] for label in np.unique(table.y)]
    if len(groups) != 2:
        return False
    # Then, and only then, all the arrows from one class to the other fit in less than a half turn.
    arrows = (groups[0][:, None] - groups[1]).reshape(-1, 2)
    angles = np.sort(np.arctan2(*arrows.T))
    widest_gap = np.diff(angles, append=angles[0] + 2 * np.pi).max()
    return bool(arrows.any(axis=1).all() and widest_gap > np.pi + 1e-9)
