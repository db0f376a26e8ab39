"""Settings as scikit-learn spells them, and errors that name the argument at fault."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import Any

import numpy as np

from treeviz.cart import Limits
from treeviz.cart.impurities import own_name
from treeviz.datasets import task_of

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


@contextmanager
def blaming(rows: str) -> Iterator[None]:
    """An error speaks of X and y, so it must say when it means the test rows."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"in {rows}: {error}") from None


def limits_of(y: Any, /, **settings: Any) -> Limits:
    settings = ours_of(settings)
    known = [field.name for field in fields(Limits) if field.name not in NEUTRAL]
    if unknown := [name for name in settings if name not in known]:
        raise ValueError(f"there is no setting {unknown[0]}: choose from {', '.join(known)}")
    if settings.get("criterion") is None:
        settings["criterion"] = "squared_error" if task_of(y) == "regression" else "gini"
    return Limits(**settings)


def ours_of(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings without scikit-learn's others, of which any that would matter is refused."""
    ours = {name: value for name, value in settings.items() if name not in NEUTRAL}
    for name, (neutral, reason) in NEUTRAL.items():
        if name in settings and not np.array_equal(settings[name], neutral):
            raise ValueError(f"{name} can only be {neutral!r} here: {reason}")
    ours.pop("random_state", None)  # ties are broken by rule, so every seed gives the same tree
    if "criterion" in ours:
        ours["criterion"] = own_name(ours["criterion"])
    return ours
