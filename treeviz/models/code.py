"""Python for a reader to copy, which fits scikit-learn's tree."""

from treeviz.cart import Limits
from treeviz.datasets import Dataset
from treeviz.models.scikit import arguments, class_name


def constructor(limits: Limits, **more: float) -> str:
    """Such as `DecisionTreeClassifier(max_depth=4)`."""
    given = ", ".join(f"{name}={value!r}" for name, value in (arguments(limits) | more).items())
    return f"{class_name(limits)}({given})"


def recipe(data: Dataset, limits: Limits, training_rows: int, seed: int) -> str:
    """A program that fits what `scikit_tree` fits, and prints its training and its test score.

    For data that no call gives again, it starts from the user's X and y.
    """
    source = data.code or f"treeviz.Dataset.of('data', X, y, {data.task!r})"
    return (
        "import numpy as np, treeviz, treeviz.models\n"
        f"from sklearn.tree import {class_name(limits)}\n"
        f"A, b = treeviz.models.as_arrays({source}.table)\n"
        f"train, test = np.split(np.random.default_rng({seed}).permutation(len(b)), "
        f"[{training_rows}])\n"
        f"model = {constructor(limits, random_state=0)}\n"
        "model.fit(A[train], b[train])\n"
        "print(*(f'{model.score(A[rows], b[rows]):.3f}' for rows in (train, test)))"
    )
