"""Whether a target is classes or a quantity: one rule, for Python and for files alike."""

from typing import Any, Literal

import numpy as np

from treeviz.cart.arrays import Floats
from treeviz.cart.inputs import Column, as_vector

Task = Literal["classes", "regression"]
MOST_NUMBERED_CLASSES = 12  # any more whole numbers are classes only if they look like labels
MOST_LABELS = 50
FEW = 5  # different values, which are taken for classes when in doubt
NOTE = "treeviz"  # the key in a Series' attrs


def task_of(y: Any) -> Task:
    """The task that y's Dataset has or that y plainly is. In doubt, this asks for a criterion."""
    numbers = _numbers(y)
    if task := _noted(y, numbers) or _plain_task(numbers):
        return task
    raise ValueError(
        f"y holds {len(np.unique(numbers))} different whole numbers, which could be classes or "
        'amounts: pass criterion="gini" for classes or criterion="squared_error" for regression'
    )


def default_task(y: Any) -> Task:
    """The same where the user can see the choice and change it. In doubt, few are classes."""
    numbers = _numbers(y)
    likelier: Task = "classes" if len(np.unique(numbers)) <= FEW else "regression"
    return _noted(y, numbers) or _plain_task(numbers) or likelier


def task_attrs(y: Any, task: Task) -> dict[str, Any]:
    """Attrs for a Series, through which it and its slices remember their task."""
    numbers = _numbers(y)
    if len(numbers) == 0:
        return {}
    return {NOTE: {"task": task, "low": float(numbers.min()), "high": float(numbers.max())}}


def _noted(y: Any, numbers: Floats) -> Task | None:
    """pandas also hands attrs on to what is computed from y, such as (y > 20).astype(int)."""
    noted = getattr(y, "attrs", {}).get(NOTE)
    if not noted or len(numbers) == 0:
        return None
    same_values = noted["low"] <= numbers.min() and numbers.max() <= noted["high"]
    task: Task = noted["task"]
    return task if same_values else None


def _plain_task(numbers: Floats) -> Task | None:
    values, counts = np.unique(numbers, return_counts=True)
    if (values != np.rint(values)).any():
        return "regression"
    if len(values) <= 2:
        return "classes"
    span = float(values[-1]) - float(values[0]) + 1
    repeated = len(numbers) >= 2 * len(values)
    if len(values) <= MOST_NUMBERED_CLASSES:
        if repeated:  # far apart, they may as well be prices as codes
            return "classes" if span <= 1000 * len(values) else None
        if span <= MOST_NUMBERED_CLASSES:
            return "classes"
        return "regression" if span > 10 * len(values) else None
    # Labels are numbered from 0 or 1 with no gaps. So are counts, but those thin out.
    numbered = values[0] in (0, 1) and span == len(values)
    if numbered and counts.min() >= max(2, counts.max() / 10):
        return "classes" if len(values) <= MOST_LABELS else None
    scattered = len(values) == len(numbers) or (not repeated and span > 2 * len(values))
    return "regression" if scattered or len(values) > MOST_LABELS else None


def _numbers(y: Any) -> Floats:
    """The values that y has, or none at all if it holds text, categories, bools or dates."""
    column = Column(as_vector(y)[1], "y")
    has_text = column.cells.dtype.kind in "OSTU" and any(isinstance(v, str) for v in column.cells)
    if has_text or column.kind() != "number":
        return np.empty(0)
    numbers = column.floats()
    return numbers[np.isfinite(numbers)]
