"""Splits that a person chose."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from .arrays import Ints
from .fast import best_missing_side
from .inputs import Table
from .limits import Limits
from .replay import Replay
from .splits import Split, other_levels, unseen_goes_left

FURTHEST_DAY = 1e8  # from 1970, of those that NumPy can write to the microsecond


def split_at(
    table: Table,
    rows: Ints,
    feature: int,
    threshold: float | None = None,
    levels: Iterable[int] | None = None,
    limits: Limits = Limits(),  # noqa: B008 (frozen)
) -> Split:
    """A threshold, or the level codes that go left, completed as the engine would for these rows.

    Missing values go to the side that scores better. What the rows do not hold, be it missing
    values or a level, goes to the larger child.
    """
    rows = table.positions(rows)
    chosen = None if levels is None else frozenset(map(int, levels))
    split = Split(int(feature), None if threshold is None else float(threshold), chosen, False)
    _check(split, table)
    column = table.X[rows, feature]
    missing = np.isnan(column)
    if missing.any():
        left = best_missing_side(table, rows, split.goes_left(column), missing, limits)
        split = replace(split, missing_left=left)
    unseen_left = unseen_goes_left(int(split.goes_left(column).sum()), len(rows))
    if not missing.any():
        split = replace(split, missing_left=unseen_left)
    if chosen is None:
        return split
    seen = frozenset(np.unique(column[~missing]).astype(int).tolist())
    unseen = other_levels(table.features[feature], seen)
    going_left = chosen | unseen if unseen_left else chosen - unseen
    return replace(split, levels=going_left, unseen_left=unseen_left)


def rows_after(table: Table, splits: Iterable[tuple[int, Split]]) -> list[Ints]:
    """The rows in each node after (node, split) pairs, of which an impossible one is refused."""
    replay, leaves = Replay(table), {0}
    for node, split in splits:
        if node not in leaves:
            raise ValueError(f"node {node} cannot be split: it is not a leaf at that step")
        _check(split, table)
        children = replay.split(node, split)
        if not all(len(replay.rows[child]) for child in children):
            raise ValueError(f"the split of node {node} leaves one side empty")
        leaves.remove(node)
        leaves.update(children)
    return replay.rows


def _check(split: Split, table: Table) -> None:
    if not 0 <= split.feature < len(table.features):
        raise ValueError(f"there is no feature {split.feature}")
    feature = table.features[split.feature]
    if feature.levels is None:
        if split.threshold is None or np.isnan(split.threshold) or split.levels is not None:
            raise ValueError(f"{feature.label} is a number: split it by a threshold")
        if feature.is_date and FURTHEST_DAY < abs(split.threshold) < np.inf:
            raise ValueError(f"{feature.label} holds dates, and no date is that far away")
    elif split.levels is None or split.threshold is not None:
        raise ValueError(f"{feature.label} is text: split it by a set of levels")
    elif not split.levels <= set(range(len(feature.levels))):
        raise ValueError(f"{feature.label} has only {len(feature.levels)} levels")
