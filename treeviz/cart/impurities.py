"""How mixed a node is, as the textbooks define it. Class counts lie along the last axis."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats


def gini(counts: ArrayLike) -> Any:
    """1 − Σp²: the chance that two rows drawn at random differ in class.

    It is summed as Σp(1 − p), which is the same and keeps more digits in a nearly pure node.
    """
    p = shares(counts)
    return (p * (1 - p)).sum(axis=-1)


def entropy(counts: ArrayLike) -> Any:
    """−Σ p·log₂p: the bits needed to tell a row's class."""
    p = shares(counts)
    return 0.0 - (p * np.log2(np.where(p > 0, p, 1))).sum(axis=-1)


def misclassification(counts: ArrayLike) -> Any:
    """1 − max p: the share of rows outside the majority class."""
    p = shares(counts)
    return p.any(axis=-1) - p.max(axis=-1)


class Definition(NamedTuple):
    """An impurity as menus, captions and sheets of arithmetic give it."""

    title: str  # as it is written within a sentence
    formula: str
    of_counts: Callable[[ArrayLike], Any] | None  # None if it is for regression


DEFINITIONS = {
    "gini": Definition("Gini", "1 − Σ pₖ²", gini),
    "entropy": Definition("entropy", "−Σ pₖ log₂ pₖ", entropy),
    "misclassification": Definition("misclassification", "1 − max pₖ", misclassification),
    "squared_error": Definition("squared error", "1/n Σ(yᵢ − mean)²", None),
}
# Those that a tree can be grown by, each with a scorer in `fast/scorers.py`. Misclassification is
# no sum over the classes, so it has none.
CRITERIA = tuple(name for name in DEFINITIONS if name != "misclassification")
SYNONYMS = {"log_loss": "entropy", "friedman_mse": "squared_error"}  # scikit-learn's other names


def own_name(criterion: str) -> str:
    """Ours for one of scikit-learn's. Anything else comes back as it is."""
    return SYNONYMS.get(str(criterion), criterion)


def impurity(criterion: str, counts: ArrayLike) -> Any:
    """Any of them by name: (..., classes) -> (...). No rows at all count as pure."""
    definition = DEFINITIONS.get(criterion)
    if not definition or not definition.of_counts:
        raise ValueError(f"{criterion!r} is not an impurity of class counts")
    return definition.of_counts(counts)


def shares(counts: ArrayLike) -> Floats:
    """Each class's share p of the rows; all 0 where there are no rows."""
    amounts = np.asarray(counts, dtype=np.float64)
    total = amounts.sum(axis=-1, keepdims=True)
    return amounts / np.where(total > 0, total, 1)
