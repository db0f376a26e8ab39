"""Points that all move at every notch. They go as one mark a notch, with no needless digit."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from treeviz.cart.arrays import Floats
from treeviz.figures.numbers import number
from treeviz.figures.regions import Axis
from treeviz.player import Mark, mark

MOST_POINTS = 400

Places = Sequence[tuple[Floats, Floats]]  # for each notch, across and up


def short(value: float) -> str:
    return f"{value:.2g}" if 0 < abs(value) < 1e-4 else number(value, huge=1e7)


def swarm(across: Axis, x: ArrayLike, up: Axis, y: ArrayLike, notch: int) -> Mark:
    return mark(across.coarse(x).tolist(), up.coarse(y).tolist(), (notch, notch + 1))


def scatter(count: int) -> Floats:
    """For each point, an offset from −1 to 1 that keeps it off its neighbours in a strip."""
    return np.random.default_rng(0).uniform(-1, 1, count)


def size(count: int) -> float:
    return round(float(np.interp(count, [30, 200, MOST_POINTS], [10, 6.5, 5.5])), 1)
