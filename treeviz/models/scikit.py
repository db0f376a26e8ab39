"""scikit-learn's tree on one of our tables, read back as one of our trees."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from treeviz.cart import Limits, Replay, Split, Table, Tree, fit
from treeviz.cart.arrays import Array, Floats
from treeviz.models.fitting import fitted

MOST_CELLS = 50_000_000  # once each category has a column of its own
CLOSEST = np.float32(1e-7)  # scikit-learn takes values within this for equal


def as_arrays(table: Table) -> tuple[Array, Array]:
    """X and y as scikit-learn takes them: numbers, then a 0-or-1 column for each category.

    Dates count in days, and ordered categories and classes by their position.
    """
    columns = _columns(table)
    if len(table) * len(columns) > MOST_CELLS:
        raise ValueError(f"scikit-learn would need {len(columns):,} columns for its categories.")
    if (np.abs(table.X) > np.finfo(np.float32).max).any():
        raise ValueError("scikit-learn cannot hold numbers as large as these.")
    X = np.empty((len(table), len(columns)), dtype=np.float32, order="F")
    for column, (feature, level) in enumerate(columns):
        X[:, column] = table.X[:, feature] if level is None else table.X[:, feature] == level
    return X, table.y


def class_name(limits: Limits) -> str:
    return "DecisionTreeRegressor" if limits.regression else "DecisionTreeClassifier"


def arguments(limits: Limits) -> dict[str, Any]:
    """The limits that are not scikit-learn's defaults."""
    usual = asdict(Limits("squared_error" if limits.regression else "gini"))
    return {name: value for name, value in asdict(limits).items() if value != usual[name]}


def scikit_tree(table: Table, limits: Limits) -> tuple[Tree, Callable[[Table], Array]]:
    """scikit-learn's tree, replayed as one of ours so that it can be drawn; and its own predict."""
    try:
        import sklearn.tree
    except ImportError:
        raise ValueError("it needs scikit-learn, which is not installed here.") from None
    if limits.max_depth == 0:
        raise ValueError("scikit-learn needs a max_depth of at least 1.")
    model = getattr(sklearn.tree, class_name(limits))(**arguments(limits), random_state=0)
    model = fitted(model, *as_arrays(table))
    splits = _splits(model.tree_, table)
    tree = fit(table, replace(limits, max_leaf_nodes=len(splits) + 1), splits)
    return tree, lambda rows: model.predict(as_arrays(rows)[0])


def can_ask(split: Split, table: Table) -> bool:
    """Whether one of scikit-learn's questions can divide these rows as the split does."""
    values = table.X[:, split.feature]
    left = split.goes_left(values)
    if split.threshold is None:
        return any(side.min() == side.max() for side in (values[left], values[~left]))
    known = ~np.isnan(values)
    below, above = (values[side & known].astype(np.float32) for side in (left, ~left))
    return bool(above.min(initial=np.inf) > below.max(initial=-np.inf) + CLOSEST)


def _columns(table: Table) -> list[tuple[int, int | None]]:
    """The feature of each column of `as_arrays`, and the category if it stands for one."""
    features = list(enumerate(table.features))
    numbers: list[tuple[int, int | None]] = [
        (f, None) for f, about in features if about.levels is None
    ]
    return numbers + [(f, k) for f, about in features for k in range(len(about.levels or ()))]


def _splits(nodes: Any, table: Table) -> list[tuple[int, Split]]:
    """A fitted `tree_` as the (node, split) pairs that make it, a level at a time."""
    columns = _columns(table)
    made = Replay(table)
    waiting = deque([(0, 0)])  # its node and ours
    while waiting:
        theirs, ours = waiting.popleft()
        if nodes.children_left[theirs] < 0:
            continue
        feature, level = columns[nodes.feature[theirs]]
        about, values = table.features[feature], table.X[made.rows[ours], feature]
        if level is None:
            threshold = _plain_threshold(values, nodes.threshold[theirs], about.resolution)
            split = Split(feature, threshold, None, bool(nodes.missing_go_to_left[theirs]))
        else:
            others = frozenset(range(len(about.levels or ()))) - {level}
            split = Split(feature, None, others, missing_left=True, unseen_left=True)
        left, right = made.split(ours, split)
        waiting += [(nodes.children_left[theirs], left), (nodes.children_right[theirs], right)]
    return made.splits


def _plain_threshold(values: Floats, threshold: float, resolution: int) -> float:
    """A float32 threshold such as 0.80000001, as a short one that divides these values alike."""
    left = values.astype(np.float32).astype(float) <= threshold
    right = ~left & ~np.isnan(values)
    if not right.any():
        return math.inf
    low, high = float(values[left].max()), float(values[right].min())
    if resolution:
        options = [math.floor(threshold * resolution) / resolution]
    else:
        options = [float(f"{threshold:.7g}"), float(threshold)]
    return next((option for option in options if low <= option < high), low)
