"""The trees inside a fitted model, and the rows and the targets that each one was given."""

from copy import copy
from os import PathLike, fspath
from typing import Any

import numpy as np

from treeviz.cart import UNSEEN, Tree
from treeviz.cart.arrays import Array, Floats, Ints
from treeviz.models.sources import TRACERS, kind_of

PICKLES = (".pkl", ".pickle", ".joblib", ".sav", ".skops")
FAMILIES = {
    "IsolationForest": None,  # these two predict no target
    "RandomTreesEmbedding": None,
    "BaseDecisionTree": "tree",
    "BaseForest": "forest",
    "BaseBagging": "bagging",
    "BaseGradientBoosting": "boosting",
    "BaseWeightBoosting": "adaboost",
}
LEARNING_STEPS = TRACERS.keys() - {"Pipeline", "FeatureUnion", "FunctionTransformer"}
READABLE = (
    "scikit-learn's trees, random forests, extra trees, bagging, AdaBoost and GradientBoosting"
)


def is_model(thing: object) -> bool:
    """Whether this was meant as a model and not as data, even if it is one that we cannot show."""
    if isinstance(thing, str | PathLike):
        return str(fspath(thing)).lower().endswith(PICKLES)
    kind = thing if isinstance(thing, type) else type(thing)
    return hasattr(kind, "fit") or hasattr(kind, "predict")


def unwrap(model: Any) -> tuple[list[Any], Any, str]:
    """The steps that rows go through, the estimator at their end, and its family."""
    if isinstance(model, str | bytes | PathLike):
        raise ValueError(
            "treeviz opens no saved model, since a pickle can run code: pass the model"
        )
    if isinstance(model, type):
        raise ValueError(f"{model.__name__} is a class: make a model of it, and fit that first")
    name = type(model).__name__
    if "Pipeline" in _bases(model):
        if model.steps[-1][1] in (None, "passthrough"):
            raise ValueError("this Pipeline does not end in a tree")
        steps, last, family = unwrap(model.steps[-1][1])
        before = [step for _, step in model.steps[:-1] if hasattr(step, "transform")]
        for step in before:
            _check_fitted(step)
        return [*before, *steps], last, family
    if "BaseSearchCV" in _bases(model):
        if not hasattr(model, "best_estimator_"):
            cause = "is not fitted: call its fit first" if model.refit else "has refit=False"
            raise ValueError(f"this {name} holds no model, since it {cause}")
        return unwrap(model.best_estimator_)
    if "FrozenEstimator" in _bases(model):
        return unwrap(model.estimator)
    if isinstance(model, Tree):
        return [], model, "ours"
    family = _family(model)
    if not hasattr(model, "tree_" if family in ("tree", "ours") else "estimators_"):
        raise ValueError(f"this {name} is not fitted: call its fit(X, y) first")
    if getattr(model, "n_outputs_", 1) > 1:
        raise ValueError(f"this {name} predicts {model.n_outputs_} outputs, and treeviz shows one")
    first = members_of(model, family)[0]
    if family != "ours" and "BaseDecisionTree" not in _bases(first):
        raise ValueError(f"this {name} is made of {type(first).__name__}, not scikit-learn's trees")
    return [], model, family


def members_of(model: Any, family: str) -> list[Any]:
    """Boosting's are in the order of their rounds, and within a round of their classes."""
    if family in ("tree", "ours"):
        return [model]
    return list(model.estimators_.flat if family == "boosting" else model.estimators_)


def drawn_rows(model: Any, family: str, k: int, rows: int) -> Ints:
    """Which of the rows member k saw, each once. If that cannot be known, all of them."""
    if family not in ("forest", "bagging") or model._n_samples != rows:
        return np.arange(rows)
    alone = copy(model)  # the whole model would list every member's rows
    seeded_by = "estimators_" if family == "forest" else "_seeds"
    setattr(alone, seeded_by, getattr(model, seeded_by)[k : k + 1])
    return np.unique(alone.estimators_samples_[0])


def keeps_no_rows(model: Any, family: str) -> bool:
    """Whether the members saw a random part of the rows, of which the model has no record."""
    if family == "boosting":
        return bool(model.subsample < 1 or model.n_iter_no_change)
    return family == "adaboost" and not hasattr(model, "classes_")


def residuals(model: Any, k: int, numbers: Floats, y: Array) -> Floats:
    """What boosting's member k aims at: the slope of the loss that the earlier rounds left."""
    if hasattr(model, "classes_") and y.min() == UNSEEN:
        raise ValueError("y holds a class that the model was not fitted on")
    rounds, column = divmod(k, model.estimators_.shape[1])
    X, y = np.ascontiguousarray(numbers, dtype=np.float32), np.array(y, dtype=np.float64)
    raw = model._raw_predict_init(X)
    for trees in model.estimators_[:rounds]:
        raw += model.learning_rate * np.hstack([tree.tree_.predict(X) for tree in trees])
    if model.loss == "huber":  # where it stops growing is chosen anew in each round
        reach = np.quantile(np.abs(y - raw[:, 0]), model.alpha, method="inverted_cdf")
        return np.asarray(np.clip(y - raw[:, 0], -reach, reach))
    slopes: Floats = -model._loss.gradient(y, raw).reshape(len(y), -1)[:, column]
    return slopes


def _check_fitted(step: Any) -> None:
    """A step that learns keeps what it learnt under names that end in an underscore."""
    has_learnt = any(name.endswith("_") for name in getattr(step, "__dict__", ()))
    if kind_of(step) in LEARNING_STEPS and not has_learnt:
        raise ValueError(f"the model's {kind_of(step)} is not fitted: fit the whole Pipeline")


def _family(model: object) -> str:
    if family := next((FAMILIES[base] for base in _bases(model) if base in FAMILIES), None):
        return family
    if any(kind.__module__ == "treeviz.models.estimators" for kind in type(model).__mro__):
        return "ours"
    raise ValueError(f"{type(model).__name__} cannot be shown: treeviz reads {READABLE}")


def _bases(model: object) -> list[str]:
    """Its classes that are scikit-learn's, known by name so that nothing need be imported."""
    return [kind.__name__ for kind in type(model).__mro__ if kind.__module__.startswith("sklearn.")]
