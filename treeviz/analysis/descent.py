"""Finding the lowest point of a smooth, convex function, by L-BFGS."""

from collections import deque
from collections.abc import Callable, Sequence

import numpy as np

from treeviz.cart import checkpoint
from treeviz.cart.arrays import Floats

MOST_TRIALS = 300
REMEMBERED = 20  # steps


def minimise(
    function: Callable[[Floats], tuple[float, Floats]], point: Floats, tolerance: float
) -> Floats:
    """Go down from `point` until no slope is steeper than `tolerance`.

    `function` gives the height at a point, and the slope along each coordinate.
    """
    height, slope = function(point)
    history: deque[tuple[Floats, Floats]] = deque(maxlen=REMEMBERED)
    step = -slope
    for _ in range(MOST_TRIALS):
        checkpoint()
        if np.abs(slope).max() <= tolerance:
            break
        new_height, new_slope = function(point + step)
        if not new_height <= height + 1e-4 * np.vdot(slope, step):  # it went too far
            step = step / 2
            continue
        if np.vdot(step, new_slope - slope) > 0:
            history.append((step, new_slope - slope))
        point, height, slope = point + step, new_height, new_slope
        step = _newton_step(slope, history)
    return point


def _newton_step(slope: Floats, history: Sequence[tuple[Floats, Floats]]) -> Floats:
    """Newton's step, with the curvature judged from how the slope changed over earlier steps."""
    step, shares = -slope, []
    for moved, change in reversed(history):
        shares.append(np.vdot(moved, step) / np.vdot(moved, change))
        step = step - shares[-1] * change
    if history:
        moved, change = history[-1]
        step = step * (np.vdot(moved, change) / np.vdot(change, change))
    for moved, change in history:
        step = step + moved * (shares.pop() - np.vdot(change, step) / np.vdot(moved, change))
    return step
