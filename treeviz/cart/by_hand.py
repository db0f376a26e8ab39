"""Splits that a person chose."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from .arrays import Bools, Ints
from .criteria import choose_criterion
from .inputs import Table
from .limits import Limits
from .nodes import Nodes
from .splits import Split
from .watch import paced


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
    nodes = Nodes.of(table, [table.positions(rows)])
    column = table.X[nodes.rows, feature]
    chosen = None if levels is None else frozenset(map(int, levels))
    split = Split(int(feature), None if threshold is None else float(threshold), chosen, True)
    _check(split, table)
    saw_missing = np.isnan(column).any()
    if saw_missing:
        scorer = choose_criterion(limits.criterion, table).scorer(nodes)

        def merit(option: Split) -> tuple[bool, bool, int]:
            left = option.goes_left(column)
            smaller = _smaller_side(left)
            worth = scorer.worths_of(left)[0] if smaller else 0
            return smaller > 0, smaller >= limits.min_samples_leaf, worth

        split = max(split, replace(split, missing_left=False), key=merit)
    left_is_larger = bool(2 * split.goes_left(column).sum() >= len(column))
    if not saw_missing:
        split = replace(split, missing_left=left_is_larger)
    if chosen is None:
        return split
    seen = frozenset(np.unique(column[~np.isnan(column)]).astype(int).tolist())
    unseen = frozenset(range(len(table.features[feature].levels or ()))) - seen
    going_left = chosen | unseen if left_is_larger else chosen - unseen
    return replace(split, levels=going_left, unseen_left=left_is_larger)


def rows_by_node(table: Table, rows: Ints, splits: Iterable[tuple[int, Split]]) -> Sequence[Ints]:
    """The rows in each node after making (node, split) pairs in order."""
    samples, done = [rows], set()
    for node, split in paced(splits):
        if not 0 <= node < len(samples) or node in done:
            raise ValueError(f"node {node} cannot be split: it is not a leaf at that step")
        _check(split, table)
        left = split.goes_left(table.X[samples[node], split.feature])
        if not _smaller_side(left):
            raise ValueError(f"the split of node {node} leaves one side empty")
        samples += [samples[node][left], samples[node][~left]]
        done.add(node)
    return samples


def _smaller_side(goes_left: Bools) -> int:
    left = int(np.count_nonzero(goes_left))
    return min(left, len(goes_left) - left)


def _check(split: Split, table: Table) -> None:
    if not 0 <= split.feature < len(table.features):
        raise ValueError(f"there is no feature {split.feature}")
    feature = table.features[split.feature]
    if feature.levels is None:
        if split.threshold is None or np.isnan(split.threshold) or split.levels is not None:
            raise ValueError(f"{feature.label} is a number: split it by a threshold")
    elif split.levels is None or split.threshold is not None:
        raise ValueError(f"{feature.label} is text: split it by a set of levels")
    elif not split.levels <= set(range(len(feature.levels))):
        raise ValueError(f"{feature.label} has only {len(feature.levels)} levels")
