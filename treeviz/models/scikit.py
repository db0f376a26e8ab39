"""scikit-learn's tree on one of our tables, read back as one of our trees."""

from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from treeviz.cart import Limits, Split, Table, Tree, encode_like, encode_rows
from treeviz.cart.arrays import Array
from treeviz.models.columns import Columns
from treeviz.models.conversion import read_tree
from treeviz.models.fitting import fit_stoppably
from treeviz.models.sources import Source
from treeviz.models.thresholds import CLOSEST

SHARED_CRITERIA = "gini", "entropy", "squared_error"  # those of ours that scikit-learn has too
MOST_CELLS = 50_000_000  # once each category has a column of its own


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


def scikit_tree(table: Table, limits: Limits) -> Tree:
    """The tree that scikit-learn fits on the table."""
    try:
        import sklearn.tree
    except ImportError:
        raise ValueError("it needs scikit-learn, and is in the treeviz app.") from None
    if limits.criterion not in SHARED_CRITERIA:
        raise ValueError(f"scikit-learn has no criterion {limits.criterion}.")
    if limits.max_depth == 0:
        raise ValueError("scikit-learn needs a max_depth of at least 1.")
    model = getattr(sklearn.tree, class_name(limits))(**arguments(limits), random_state=0)
    model = fit_stoppably(model, *as_arrays(table))
    columns = _columns(table)
    sources = [Source(table.features[f], hot=level) for f, level in columns]
    return read_tree(
        model,
        Columns(table.features, sources, np.array([f for f, _ in columns])).informed_by(table.X),
        classes=table.classes,
        class_names=table.class_names,
        target=table.target,
        encode=partial(encode_rows, features=table.features),
        tabulate=partial(encode_like, table),
    )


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
