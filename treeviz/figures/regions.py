"""The geometry of a plane: where values lie on an axis, and which boxes a node covers."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from treeviz.cart import Split
from treeviz.cart.arrays import Floats
from treeviz.figures.text import number, shorten

Intervals = list[tuple[float, float]]

BAND = 0.14  # the strip for missing values, as a share of the rest
MOST_LABELS = 14
HUGE = 1e300  # larger values are drawn here: a wider axis overflows


def round_ticks(low: float, high: float, about: int = 6) -> dict[float, str]:
    """Ticks at multiples of 1, 2 or 5 times a power of ten."""
    rough = (high - low) / about
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * m for m in (1, 2, 5, 10) if power * m >= rough * 0.75)
    ticks = (k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1))
    return {tick: number(tick, 13) for tick in ticks}


def _short(values: ArrayLike, precision: float) -> list[float]:
    """Values without the digits that are too fine to see, which would only fill the Scene."""
    digits = 1 - math.floor(math.log10(precision))
    return [round(value, digits) for value in np.asarray(values).tolist()]


@dataclass(frozen=True)
class Axis:
    """Numbers lie at their value, category k at k, and missing values in a strip at the end."""

    title: str
    low: float
    high: float
    levels: tuple[str, ...] | None = None
    missing: bool = False

    @classmethod
    def of(cls, title: str, values: Floats, levels: tuple[str, ...] | None = None) -> "Axis":
        known = np.clip(values[~np.isnan(values)], -HUGE, HUGE)
        missing = len(known) < len(values)
        if levels:
            return cls(title, -0.5, len(levels) - 0.5, levels, missing)
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
        room = max((high - low) * 0.05, abs(high) * 1e-12, 1 / HUGE) if low < high else 0.0
        room = room or abs(high) / 10 or 1.0
        low, high = _short([low - room, high + room], room)
        return cls(title, low, high, None, missing)

    @property
    def end(self) -> float:
        return self.high + self.missing * (1 if self.levels else BAND * (self.high - self.low))

    @property
    def whole(self) -> Intervals:
        return [(self.low, self.end)]

    def ticks(self) -> dict[float, str]:
        ticks = round_ticks(self.low, self.high - self.missing * (self.end - self.high) / 2)
        if self.levels:
            stride = math.ceil(len(self.levels) / MOST_LABELS)
            ticks = {k: shorten(name, 20) for k, name in list(enumerate(self.levels))[::stride]}
        return ticks | ({(self.high + self.end) / 2: "missing"} if self.missing else {})

    def place(self, values: Floats, rng: np.random.Generator) -> Floats:
        """Positions for values. Those in a strip are scattered across it, so that all show."""
        scatter = rng.uniform(-0.27, 0.27, len(values)).round(3)
        strip = (self.high + self.end) / 2 + scatter * (self.end - self.high)
        known = values + scatter if self.levels else np.clip(values, -HUGE, HUGE)
        return np.where(np.isnan(values), strip, known)

    def cells(self, count: int) -> tuple[Floats, Floats]:
        """The edges of about `count` cells along the axis, and the value that each stands for."""
        count = len(self.levels) if self.levels and count > 1 else count
        width = (self.high - self.low) / count
        edges = np.array(_short(np.linspace(self.low, self.high, count + 1), width))
        values = edges[:-1] / 2 + edges[1:] / 2
        if self.missing:
            return np.append(edges, self.end), np.append(values, np.nan)
        return edges, values

    def divide(self, intervals: Intervals, split: Split) -> tuple[Intervals, Intervals]:
        """The parts of `intervals` that go left, and those that go right."""
        if split.threshold is None:
            chosen = split.levels or ()
            strips = [(k - 0.5, k + 0.5, k in chosen) for k in range(len(self.levels or ()))]
        else:
            cut = min(max(split.threshold, self.low), self.high)
            strips = [(self.low, cut, True), (cut, self.high, False)]
        if self.missing:
            strips.append((self.high, self.end, split.missing_left))

        sides: tuple[Intervals, Intervals] = [], []
        for start, stop in intervals:
            for low, high, left in strips:
                low, high, side = max(low, start), min(high, stop), sides[not left]
                if low < high:
                    joins = side and side[-1][1] == low
                    side.append((side.pop()[0] if joins else low, high))
        return sides


def borders(left: Intervals, right: Intervals) -> list[float]:
    """Where the two sides of a split touch."""
    return sorted({end for pair in left for end in pair} & {end for pair in right for end in pair})
