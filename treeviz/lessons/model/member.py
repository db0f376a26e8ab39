"""One tree of a model with its rows, and what a lesson must say about it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from treeviz.cart import Table, Tree
from treeviz.cart.impurities import SYNONYMS
from treeviz.datasets import Dataset, Task
from treeviz.datasets.dataset import Role
from treeviz.figures import text
from treeviz.lessons.common.fitted import Fitted
from treeviz.models import Model
from treeviz.models.conversion import is_constrained

ROLES: dict[str, tuple[Role, str]] = {  # by the model's family
    "forest": ("votes", "is one voter: the model averages them all"),
    "bagging": ("votes", "is one voter: the model averages them all"),
    "adaboost": ("votes", "is one voter, and minds most the rows that those before it got wrong"),
    "boosting": ("corrects", "predicts a correction to the rounds before it, and not y itself"),
}


def dataset_of(model: Model, k: int, rows: tuple[Any, Any] | None, test: Table | None) -> Dataset:
    """Tree k, as lessons take it. `rows` are the X and y that the model was read with."""
    tree, train, doubt = model.member(k), model.rows_of(k), model.doubt(k) or ""
    role, _ = role_of(model)
    given = Fitted(
        train=_no_rows(tree) if train is None else train,
        test=_no_rows(tree) if test is None else test,
        tree=tree,
        role=role,
        others=model.table(*rows, k) if rows and train is None else None,
        doubt=doubt,
        member="" if role == "alone" else f"Tree {k}",
        alpha=float(getattr(model.estimator(k), "ccp_alpha", 0)),
        importances=None if role == "alone" else model.importances,
        warning=doubt if model.records_rows else "",
    )
    task: Task = "regression" if tree.classes is None else "classes"
    notices = tuple(_notices(model, k, tree))
    name = f"{given.member} of your {model.name}" if given.member else f"Your {model.name}"
    return Dataset(name, None, None, task, notices=notices, given=given)


def role_of(model: Model) -> tuple[Role, str]:
    return ROLES.get(model.family, ("alone", ""))


def _no_rows(tree: Tree) -> Table:
    X = np.empty((0, len(tree.features)))
    y = np.empty(0, dtype=np.float64 if tree.classes is None else np.int64)
    target = "residual" if tree.corrects else tree.target
    return Table(X, y, tree.features, tree.classes, tree.class_names, target)


def _notices(model: Model, k: int, tree: Tree) -> Iterator[str]:
    role, does = role_of(model)
    if role != "alone":
        title = f" ({model.title(k)})" if role == "corrects" else ""
        yield f"This is tree={k} of {model.size:,}{title}. It {does}."
    if tree.weights is not None:
        yield on_weights(model)
    if model.family != "ours":
        yield from _on_settings(model, k, tree)
    if lost := on_lost_rows(model, k):
        yield lost


def _on_settings(model: Model, k: int, tree: Tree) -> Iterator[str]:
    """Those of scikit-learn's that the numbers do not show."""
    estimator = model.estimator(k)  # bagging and AdaBoost leave these settings to their trees
    if (criterion := getattr(model.inputs.last, "criterion", estimator.criterion)) in SYNONYMS:
        yield f"Its criterion, {criterion}, computes {text.CRITERIA[tree.criterion]}."
    if is_constrained(estimator):
        yield "Its monotonic constraints may have clipped the means or the shares that it predicts."


def on_lost_rows(model: Model, k: int) -> str | None:
    """The one doubt about X and y that is no mistake of the user's, and so needs no warning."""
    return None if model.records_rows else model.doubt(k)


def on_weights(model: Model) -> str:
    drawn = ", such as how often each was drawn," if model.family in ("forest", "bagging") else ""
    return f"Counts are whole rows, and their weights{drawn} decide."
