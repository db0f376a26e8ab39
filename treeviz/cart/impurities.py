"""How mixed a node is, as the textbooks define it. Class counts lie along the last axis."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats


def gini(counts: ArrayLike) -> Any:
    """1 − Σp²: the chance that two rows drawn at random differ in class.

    It is summed as Σp(1 − p), which is the same and keeps more digits in a nearly pure node.
    """
    p = _shares(counts)
    return (p * (1 - p)).sum(axis=-1)


def entropy(counts: ArrayLike) -> Any:
    """−Σ p·log₂p: the bits needed to tell a row's class."""
    p = _shares(counts)
    return 0.0 - (p * np.log2(np.where(p > 0, p, 1))).sum(axis=-1)


def misclassification(counts: ArrayLike) -> Any:
    """1 − max p: the share of rows outside the majority class."""
    p = _shares(counts)
    return p.any(axis=-1) - p.max(axis=-1)


def impurity(criterion: str, counts: ArrayLike) -> Any:
    """One of the three by name: (..., classes) -> (...). No rows at all count as pure."""
    formulas = {"gini": gini, "entropy": entropy, "misclassification": misclassification}
    if criterion not in formulas:
        raise ValueError(f"{criterion!r} is not an impurity of class counts")
    return formulas[criterion](counts)


def _shares(counts: ArrayLike) -> Floats:
    amounts = np.asarray(counts, dtype=np.float64)
    total = amounts.sum(axis=-1, keepdims=True)
    return amounts / np.where(total > 0, total, 1)
