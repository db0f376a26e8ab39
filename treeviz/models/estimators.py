"""Our trees as scikit-learn estimators, for its pipelines, searches and ensembles."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_regressor
from sklearn.utils import Tags, assert_all_finite, check_array, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from treeviz import cart
from treeviz.cart.arrays import Array, Floats
from treeviz.cart.impurities import own_name
from treeviz.cart.pruning import check_alpha


@dataclass(eq=False, repr=False)
class TreeEstimator(BaseEstimator):  # type: ignore[misc]
    """What the two share. After `fit`, `tree_` is the Tree that `treeviz.fit` would give."""

    criterion: str
    _: KW_ONLY
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    max_leaf_nodes: int | None = None
    ccp_alpha: float = 0.0
    random_state: Any = None  # changes nothing, since ties are broken by rule

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree. X may hold text, dates and gaps."""
        check_alpha(self.ccp_alpha)
        limits = cart.Limits(
            own_name(self.criterion),
            self.max_depth,
            self.min_samples_split,
            self.min_samples_leaf,
            self.max_leaf_nodes,
        )
        if limits.regression != is_regressor(self):
            other = "TreeRegressor" if limits.regression else "TreeClassifier"
            raise ValueError(f"criterion={self.criterion!r} is for {other}")
        validate_data(self, _checked(X), y, skip_check_array=True)
        vector = column_or_1d(y, warn=True)
        if vector.dtype.kind == "f" and not limits.regression:
            assert_all_finite(vector, input_name="y")
            check_classification_targets(vector)
        table = cart.encode(X, y if hasattr(y, "iloc") else vector, limits.regression)
        self.tree_ = cart.prune(cart.fit(table, limits), self.ccp_alpha)
        return self

    def predict(self, X: Any) -> Array:
        """For each row, the most common class or the mean of its leaf."""
        return self._tree_for(X).predict(X)

    def get_depth(self) -> int:
        return self._tree.depth

    def get_n_leaves(self) -> int:
        return self._tree.n_leaves

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of all the weighted gain."""
        return self._tree.importances.copy()

    @property
    def _tree(self) -> cart.Tree:
        check_is_fitted(self, "tree_")
        return self.tree_

    def _tree_for(self, X: Any) -> cart.Tree:
        """The tree, once X has proved to have the columns that it was grown on."""
        tree = self._tree
        validate_data(self, _checked(X), reset=False, skip_check_array=True)
        return tree

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.sparse = True
        return tags


@dataclass(eq=False, repr=False)
class TreeClassifier(ClassifierMixin, TreeEstimator):  # type: ignore[misc]
    """A tree that predicts classes, by the `criterion` "gini" or "entropy"."""

    criterion: str = "gini"

    @property
    def classes_(self) -> Array:
        """The labels, sorted, as the columns of `predict_proba` have them."""
        return np.asarray(self._tree.classes)

    def predict_proba(self, X: Any) -> Floats:
        """(rows, classes) the shares of the classes in each row's leaf."""
        return self._tree_for(X).predict_proba(X)


@dataclass(eq=False, repr=False)
class TreeRegressor(RegressorMixin, TreeEstimator):  # type: ignore[misc]
    """A tree that predicts numbers."""

    criterion: str = "squared_error"


def _checked(X: Any) -> Any:
    """X as it came. What is no table is refused in the words that scikit-learn's users know."""
    if not hasattr(X, "columns"):  # as one array, a DataFrame's columns would lose their types
        check_array(X, accept_sparse=True, dtype=None, ensure_all_finite=False)
    return X
