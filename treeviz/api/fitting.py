"""Growing trees, and their curves."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from treeviz import analysis, cart
from treeviz.api.arguments import blaming, limits_of
from treeviz.cart import Step, Tree
from treeviz.cart.pruning import check_alpha

if TYPE_CHECKING:
    import pandas as pd


def grow(
    X: Any,
    y: Any,
    criterion: str | None = None,
    max_depth: int | None = None,
    min_samples_split: int = 2,
    min_samples_leaf: int = 1,
    max_leaf_nodes: int | None = None,
    **others: Any,
) -> Iterator[Step]:
    """Grow a tree best-first, one step at a time.

    Each step has `feature`, `threshold`, `gain`, `weighted_gain` and the `tree` so far.
    `criterion` is "gini", "entropy" or, for regression, "squared_error". Without one, y decides.
    """
    limits = limits_of(
        y,
        criterion=criterion,
        max_depth=max_depth,
        min_samples_split=min_samples_split,
        min_samples_leaf=min_samples_leaf,
        max_leaf_nodes=max_leaf_nodes,
        **others,
    )
    return cart.grow(cart.encode(X, y, limits.regression), limits)


def fit(X: Any, y: Any, ccp_alpha: float = 0.0, **settings: Any) -> Tree:
    """The finished tree, with the settings of `grow`, pruned at `ccp_alpha`."""
    check_alpha(ccp_alpha)
    limits = limits_of(y, **settings)
    return cart.prune(cart.fit(cart.encode(X, y, limits.regression), limits), ccp_alpha)


def depth_curve(
    X_train: Any, y_train: Any, X_test: Any, y_test: Any, **settings: Any
) -> "pd.DataFrame":
    """For every max_depth from 0: `depth`, `leaves`, and `train` and `test` accuracy or R²."""
    limits = limits_of(y_train, **settings)
    if limits.max_leaf_nodes is not None:
        raise ValueError("depth_curve does not take max_leaf_nodes: it varies the depth instead")
    train = cart.encode(X_train, y_train, limits.regression)
    with blaming("X_test and y_test"):
        test = cart.encode_like(train, X_test, y_test)
    tree = cart.fit(train, limits)
    return _frame(
        {
            "depth": np.arange(tree.depth + 1),
            "leaves": analysis.depth_leaves(tree),
            "train": analysis.depth_scores(tree, None),
            "test": analysis.depth_scores(tree, test),
        }
    )


def pruning_path(X: Any, y: Any, folds: int = 5, seed: int = 0, **settings: Any) -> "pd.DataFrame":
    """For every stage of pruning: `alpha`, `leaves`, and `cv_mean` and `cv_se` over the folds.

    `alpha` is the smallest ccp_alpha that gives the stage.
    """
    limits = limits_of(y, **settings)
    table = cart.encode(X, y, limits.regression)
    path = cart.prune_path(cart.fit(table, limits))
    scores = analysis.cross_validate_path(table, limits, path, "impurity", folds, seed)
    mean, error = analysis.mean_and_error(scores)
    return _frame(
        {
            "alpha": path.least_alphas(),
            "leaves": path.leaves,
            "cv_mean": mean,
            "cv_se": error,
        }
    )


def _frame(columns: dict[str, Any]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(columns)
