"""scikit-learn's tree and linear models on our tables. It is imported only when first needed."""

from collections import deque
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from treeviz.cart import Limits, Split, Table, Tree, fit
from treeviz.cart.arrays import Floats

MOST_CELLS = 50_000_000  # once each category has a column of its own

Predict = Callable[[Table], Floats]


def _columns(table: Table) -> list[tuple[int, int | None]]:
    """(feature, level) for each column of `pandas.get_dummies`: numbers first, then categories."""
    features = list(enumerate(table.features))
    numbers: list[tuple[int, int | None]] = [
        (f, None) for f, about in features if about.levels is None
    ]
    return numbers + [(f, k) for f, about in features for k in range(len(about.levels or ()))]


def _one_hot(table: Table) -> Floats:
    columns = _columns(table)
    if len(table) * len(columns) > MOST_CELLS:
        raise ValueError(f"scikit-learn would need {len(columns):,} columns for its categories.")
    if np.abs(np.nan_to_num(table.X)).max() > np.finfo(np.float32).max:
        raise ValueError("scikit-learn cannot hold numbers as large as these.")
    return np.column_stack(
        [table.X[:, f] if k is None else table.X[:, f] == k for f, k in columns]
    ).astype(float)


def _arguments(limits: Limits) -> dict[str, Any]:
    usual = asdict(Limits("squared_error" if limits.criterion == "squared_error" else "gini"))
    given = {name: value for name, value in asdict(limits).items() if value != usual[name]}
    return given | {"random_state": 0}


def recipe(table: Table, limits: Limits, training_rows: int, seed: int) -> str:
    """The code that fits what `scikit_tree` fits, given the whole table as X and y."""
    kind = f"DecisionTree{'Regressor' if table.classes is None else 'Classifier'}"
    arguments = ", ".join(f"{name}={value!r}" for name, value in _arguments(limits).items())
    text = any(feature.levels for feature in table.features)
    return (
        f"import numpy as np{', pandas as pd' * text}\n"
        f"from sklearn.tree import {kind}\n"
        f"train = np.random.default_rng({seed}).permutation(len(X))[:{training_rows}]\n"
        f"model = {kind}({arguments})\n"
        f"model.fit({'pd.get_dummies(X)' if text else 'X'}.iloc[train], y.iloc[train])"
    )


def scikit_tree(table: Table, limits: Limits) -> tuple[Tree, Predict]:
    """scikit-learn's tree, replayed as one of ours so that it can be drawn; and its own predict."""
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    if limits.max_depth == 0:
        raise ValueError("scikit-learn needs a max_depth of at least 1.")
    kind = DecisionTreeRegressor if table.classes is None else DecisionTreeClassifier
    X, columns = _one_hot(table), _columns(table)
    model = kind(**_arguments(limits)).fit(X, table.y)
    nodes = model.tree_

    first: list[tuple[int, Split]] = []
    waiting = deque([(0, 0, np.arange(len(table)))])  # its node, our node, their rows
    while waiting:
        theirs, ours, rows = waiting.popleft()
        if nodes.children_left[theirs] < 0:
            continue
        feature, level = columns[nodes.feature[theirs]]
        values = table.X[rows, feature]
        if level is None:
            threshold = _plain_threshold(values, nodes.threshold[theirs])
            split = Split(feature, threshold, None, bool(nodes.missing_go_to_left[theirs]))
        else:
            others = frozenset(range(len(table.features[feature].levels or ()))) - {level}
            split = Split(feature, None, others, True)
        left = split.goes_left(values)
        first.append((ours, split))
        waiting.append((nodes.children_left[theirs], 2 * len(first) - 1, rows[left]))
        waiting.append((nodes.children_right[theirs], 2 * len(first), rows[~left]))
    tree = fit(table, replace(limits, max_leaf_nodes=len(first) + 1), first)
    return tree, lambda rows: model.predict(_one_hot(rows))


def _plain_threshold(values: Floats, threshold: float) -> float:
    """A float32 threshold such as 0.80000001, as a short one that divides these values alike."""
    left = values.astype(np.float32).astype(float) <= threshold
    right = ~left & ~np.isnan(values)
    if not right.any():
        return float(np.inf)
    low, high = values[left].max(), values[right].min()
    return next(
        (t for t in (float(f"{threshold:.7g}"), float(threshold)) if low <= t < high), float(low)
    )


def first_difference(ours: Tree, theirs: Tree, table: Table) -> tuple[int, int] | None:
    """The topmost pair of nodes that hold the same rows but do not divide them alike."""
    waiting = deque([(0, 0, np.arange(len(table)))])
    while waiting:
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


def linear_model(table: Table) -> Predict:
    """A logistic or a linear regression, with means in place of missing values."""
    from sklearn.dummy import DummyClassifier
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LinearRegression, LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    if table.classes is None:
        last = LinearRegression()
    else:
        last = LogisticRegression(max_iter=1000) if np.ptp(table.y) else DummyClassifier()
    model = make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler(), last)
    model.fit(_one_hot(table), table.y)
    return lambda rows: model.predict(_one_hot(rows))
