"""scikit-learn's thresholds in a column's own unit: exactly, and as a person would write them.

Its trees round each value to float32, after any scaling, and only then compare. So a cut between
1.5 and 1.7 lies a hair to one side of 1.6, and a row with 1.6 may go either way.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from treeviz.cart.arrays import Array, Bools, Floats, Ints

CLOSEST = 1e-7  # scikit-learn takes values within this for equal
Map = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Unit:
    """The increasing maps that a column went through, in order, each with its inverse."""

    maps: tuple[tuple[Map, Map], ...] = ()

    def then(self, forward: Map, back: Map) -> "Unit":
        return Unit((*self.maps, (forward, back)))

    def scaled(self, values: Floats) -> Floats:
        for forward, _ in self.maps:
            values = forward(values)
        return values

    def original(self, scaled: Floats) -> Floats:
        for _, back in reversed(self.maps):
            scaled = back(scaled)
        return scaled

    def seen(self, values: Floats) -> Array:
        """What the tree compares with its thresholds."""
        return self.scaled(values).astype(np.float32)

    @np.errstate(all="ignore")
    def values(self, scaled: Floats) -> Floats:
        """The shortest values that the tree sees as it sees these scaled ones."""
        if not self.maps:
            return scaled
        seen = scaled.astype(np.float32)
        return _shortest(self.original(scaled), lambda short: self.seen(short) == seen)

    @np.errstate(all="ignore")
    def bounds(self, thresholds: Floats) -> Floats:
        """The largest value that goes left at each threshold, by bisection over all floats."""
        low = np.full(len(thresholds), _flip(np.array([-np.inf]).view(np.int64))[0])
        high = ~low
        for _ in range(64):
            middle = (low >> 1) + (high >> 1) + (low & high & 1)
            right = self.seen(_flip(middle).view(np.float64)) > thresholds
            low, high = np.where(right, low, middle), np.where(right, middle, high)
        return np.where(np.isinf(thresholds), thresholds, _flip(low).view(np.float64))

    @np.errstate(all="ignore")
    def short(self, thresholds: Floats, midway: bool) -> Floats:
        """Each threshold without float32's error. No row is close to one that is `midway`."""
        step = np.spacing(np.abs(thresholds).astype(np.float32)).astype(np.float64)
        error = np.maximum(0.75 * step, CLOSEST / 2 if midway else 0)
        exact = self.original(thresholds)
        return _shortest(exact, lambda short: np.abs(self.scaled(short) - thresholds) < error)


def _flip(bits: Ints) -> Ints:
    """Between a float's bits and integers that are ordered as the floats are, either way."""
    return np.where(bits < 0, bits ^ np.int64(2**63 - 1), bits)


def _shortest(exact: Floats, fits: Callable[[Floats], Bools]) -> Floats:
    """Each number rounded as far as it still fits."""
    short, waiting = exact.copy(), np.isfinite(exact)
    whole_digits = int(np.log10(np.abs(exact[waiting]).max(initial=1))) + 1
    for decimals in range(-whole_digits, 23):
        rounded = exact.round(decimals) + 0.0  # never −0
        found = waiting & fits(rounded)
        short[found] = rounded[found]
        waiting &= ~found
        if not waiting.any():
            break
    return short
