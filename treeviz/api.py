"""The public functions. X is an array or a DataFrame; settings are as in scikit-learn."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from treeviz import analysis, cart
from treeviz.cart import Limits, Step, Tree
from treeviz.cart.pruning import check_alpha
from treeviz.datasets import Dataset, Task, default_task
from treeviz.shown import Shown


def grow(
    X: Any,
    y: Any,
    criterion: str = "gini",
    max_depth: int | None = None,
    min_samples_split: int = 2,
    min_samples_leaf: int = 1,
    max_leaf_nodes: int | None = None,
) -> Iterator[Step]:
    """Grow a tree best-first, one step at a time: each has `feature`, `threshold`, `gain`, `tree`.

    `criterion` is "gini", "entropy" or, for regression, "squared_error".
    """
    limits = Limits(criterion, max_depth, min_samples_split, min_samples_leaf, max_leaf_nodes)
    return cart.grow(cart.encode(X, y, limits.regression), limits)


def fit(X: Any, y: Any, ccp_alpha: float = 0.0, **settings: Any) -> Tree:
    """The finished tree, with the settings of `grow`, pruned at `ccp_alpha`."""
    check_alpha(ccp_alpha)
    limits = Limits(**settings)
    return cart.prune(cart.fit(cart.encode(X, y, limits.regression), limits), ccp_alpha)


def depth_curve(
    X_train: Any, y_train: Any, X_test: Any, y_test: Any, **settings: Any
) -> pd.DataFrame:
    """For every max_depth from 0: `depth`, `leaves`, and `train` and `test` accuracy or R²."""
    limits = Limits(**settings)
    if limits.max_leaf_nodes is not None:
        raise ValueError("depth_curve does not take max_leaf_nodes: it varies the depth instead")
    train = cart.encode(X_train, y_train, limits.regression)
    test = cart.encode_like(train, X_test, y_test)
    tree = cart.fit(train, limits)
    return pd.DataFrame(
        {
            "depth": np.arange(tree.depth + 1),
            "leaves": analysis.depth_leaves(tree),
            "train": analysis.depth_scores(tree, None),
            "test": analysis.depth_scores(tree, test),
        }
    )


def pruning_path(X: Any, y: Any, folds: int = 5, seed: int = 0, **settings: Any) -> pd.DataFrame:
    """For every stage of pruning: `alpha`, `leaves`, and `cv_mean` and `cv_se` over the folds.

    `alpha` is the smallest ccp_alpha that gives the stage.
    """
    limits = Limits(**settings)
    table = cart.encode(X, y, limits.regression)
    path = cart.prune_path(cart.fit(table, limits))
    scores = analysis.cross_validate_path(table, limits, path, "impurity", folds, seed)
    return pd.DataFrame(
        {
            "alpha": path.least_alphas(),
            "leaves": path.leaves,
            "cv_mean": scores.mean(axis=0),
            "cv_se": scores.std(axis=0, ddof=1) / np.sqrt(len(scores)),
        }
    )


def show(X: Any, y: Any, lesson: str = "grow", at: int | None = None, **settings: Any) -> Shown:
    """A lesson on your data, which a notebook displays and `.save(path)` writes to a file.

    `at` is the slider's opening notch. A `criterion` decides between classes and regression;
    without one, the target does.
    """
    criterion = settings.get("criterion")
    if criterion == "squared_error":
        del settings["criterion"]
    target = y if isinstance(y, pd.Series) else pd.Series(np.asarray(y).squeeze(), name="y")
    task: Task = "regression" if criterion == "squared_error" else "classes"
    data = Dataset("your data", X, target, task if criterion else default_task(target))
    return Shown.of(lesson, data, at, settings)
