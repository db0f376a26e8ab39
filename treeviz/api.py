"""The public functions. X is any table, and the settings are as in scikit-learn."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any, Literal, Protocol, overload

import numpy as np

from treeviz import analysis, cart, models
from treeviz.cart import Limits, Step, Tree
from treeviz.cart.pruning import check_alpha
from treeviz.datasets import Dataset, Given, Task, task_of
from treeviz.export import Standalone
from treeviz.lessons.given import refits
from treeviz.lessons.model.member import member
from treeviz.lessons.model.walk import walk

if TYPE_CHECKING:
    import pandas as pd

Test = tuple[Any, Any] | Literal[False] | None
TEST = "test=(X_test, y_test)"

# scikit-learn's other arguments: the value at which each changes nothing, and why it has no other.
NEUTRAL: dict[str, tuple[Any, str]] = {
    "splitter": ("best", "every node takes its best split"),
    "max_features": (None, "every node tries every feature"),
    "class_weight": (None, "every row counts once"),
    "sample_weight": (None, "every row counts once"),
    "min_weight_fraction_leaf": (0, "use min_samples_leaf"),
    "min_impurity_decrease": (0, "prune with fit's ccp_alpha"),
    "monotonic_cst": (None, "splits are not constrained"),
    "categorical_features": (None, "text and category columns are split as categories"),
    "ccp_alpha": (0, "only fit prunes"),
}


class Fitted(Protocol):
    def predict(self, X: Any, /) -> Any: ...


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
    limits = _limits(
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
    limits = _limits(y, **settings)
    return cart.prune(cart.fit(cart.encode(X, y, limits.regression), limits), ccp_alpha)


def depth_curve(
    X_train: Any, y_train: Any, X_test: Any, y_test: Any, **settings: Any
) -> "pd.DataFrame":
    """For every max_depth from 0: `depth`, `leaves`, and `train` and `test` accuracy or R²."""
    limits = _limits(y_train, **settings)
    if limits.max_leaf_nodes is not None:
        raise ValueError("depth_curve does not take max_leaf_nodes: it varies the depth instead")
    train = cart.encode(X_train, y_train, limits.regression)
    with _blaming("X_test and y_test"):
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
    limits = _limits(y, **settings)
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


@overload
def show(
    model: Fitted,
    X: Any = None,
    y: Any = None,
    lesson: str = "read",
    at: int | None = None,
    *,
    test: Test = None,
    tree: int | None = None,
    feature_names: Any = None,
    class_names: Any = None,
    **settings: Any,
) -> Standalone: ...
@overload
def show(
    X: Any,
    y: Any,
    lesson: str = "grow",
    at: int | None = None,
    *,
    test: Test = None,
    **settings: Any,
) -> Standalone: ...
def show(*args: Any, **named: Any) -> Standalone:
    """A lesson, which a notebook displays and `.save(path)` writes to a file.

    show(model, X, y, lesson="read") draws a fitted scikit-learn model just as it is. X and y are
    its training rows, and may be left out. `tree` picks a member of an ensemble, and
    `feature_names` and `class_names` serve for arrays.

    show(X, y, lesson="grow") grows a tree. A `criterion` decides between classes and regression;
    without one, the target does.

    In both, `at` is the slider's opening notch, and `test` is (X_test, y_test), or False for none.
    """
    if "model" in named or (args and models.is_model(args[0])):
        return _show_model(*args, **named)
    if len(args) < 2 and "y" not in named:
        raise ValueError("show takes a fitted model, or else both X and y")
    return _show_data(*args, **named)


def _show_model(
    model: Any,
    X: Any = None,
    y: Any = None,
    lesson: str = "read",
    at: int | None = None,
    *,
    test: Test = None,
    tree: int | None = None,
    feature_names: Any = None,
    class_names: Any = None,
    **settings: Any,
) -> Standalone:
    _check_lesson(lesson)
    read = models.read_model(model, X, y, feature_names, class_names)
    if refitting := [name for name in settings if name in (*NEUTRAL, "random_state", "criterion")]:
        raise refits(refitting[0])
    if pair := _pair(test):
        with _blaming(TEST), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the lesson reads them again
            read.table(*pair)
    if read.size > 1 and tree is None and lesson == "read" and not settings:
        return Standalone.opened(walk(read, pair), at)
    rows = None if X is None else (X, y)
    data = member(read, 0 if tree is None else tree, rows, pair)
    return Standalone.of(lesson, data, at, settings)


def _show_data(
    X: Any,
    y: Any,
    lesson: str = "grow",
    at: int | None = None,
    *,
    test: Test = None,
    **settings: Any,
) -> Standalone:
    _check_lesson(lesson)
    settings = _ours(settings)
    criterion = settings.pop("criterion", None)
    task: Task | None = None if criterion is None else "classes"
    if criterion == "squared_error":
        task = "regression"
    elif criterion is not None:
        settings["criterion"] = criterion
    data = Dataset.of("your data", X, y, task)
    if test is not None:
        pair = _pair(test)
        with _blaming(TEST):
            rows = cart.encode_like(data.table, *pair) if pair else data.table.take([])
        data = replace(data, given=Given(data.table, rows))
    return Standalone.of(lesson, data, at, settings)


def _check_lesson(lesson: object) -> None:
    if not isinstance(lesson, str):
        raise ValueError(
            f"a {type(lesson).__name__} stands where the lesson's name goes: "
            "the call is show(model, X, y, test=(X_test, y_test))"
        )


def _pair(test: Test) -> tuple[Any, Any] | None:
    if test is None or test is False:
        return None
    if not isinstance(test, tuple | list) or len(test) != 2:
        raise ValueError("test must be (X_test, y_test), or False for no test rows")
    return test[0], test[1]


@contextmanager
def _blaming(rows: str) -> Iterator[None]:
    """An error speaks of X and y, so it must say when it means the test rows."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"in {rows}: {error}") from None


def _limits(y: Any, /, **settings: Any) -> Limits:
    settings, known = _ours(settings), [field.name for field in fields(Limits)]
    if unknown := [name for name in settings if name not in known]:
        raise ValueError(f"there is no setting {unknown[0]}: choose from {', '.join(known)}")
    if settings.get("criterion") is None:
        settings["criterion"] = "squared_error" if task_of(y) == "regression" else "gini"
    return Limits(**settings)


def _ours(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings without scikit-learn's others, of which any that would matter is refused."""
    ours = {name: value for name, value in settings.items() if name not in NEUTRAL}
    for name, (neutral, reason) in NEUTRAL.items():
        if not np.array_equal(settings.get(name, neutral), neutral):
            raise ValueError(f"{name} can only be {neutral!r} here: {reason}")
    ours.pop("random_state", None)  # ties are broken by rule, so every seed gives the same tree
    if ours.get("criterion") == "log_loss":  # scikit-learn's other name for it
        ours["criterion"] = "entropy"
    return ours


def _frame(columns: dict[str, Any]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(columns)
