"""The geometry of a plane: where values lie on an axis, and which boxes a node covers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from treeviz.cart import Feature, Split
from treeviz.cart.arrays import Bools, Floats
from treeviz.figures import text
from treeviz.figures.ticks import Ticks, date_ticks, round_ticks

Intervals = list[tuple[float, float]]

BAND = 0.14  # the strip for missing values, as a share of the rest
MOST_LABELS = 14
MOST_CATEGORIES = 30  # a leaf is a box for each run of its categories, on each axis
HUGE = 1e300  # larger values are drawn here: a wider axis overflows


def _short(values: ArrayLike, precision: float) -> list[float]:
    """Values without the digits that are too fine to see, which would only fill the Scene."""
    digits = 1 - math.floor(math.log10(precision))
    return [round(value, digits) for value in np.asarray(values).tolist()]


@dataclass(frozen=True)
class Axis:
    """Numbers and dates lie at their value, name k at k, and missing values in a last strip."""

    title: str
    low: float
    high: float
    missing: bool = False
    names: Sequence[str] = ()
    codes: tuple[int, ...] = ()  # for text, the category that each name stands for
    left_out: int = 0  # categories that have no place
    per_day: int = 0  # for dates, the steps in which they come

    @classmethod
    def of_numbers(cls, title: str, values: Floats) -> "Axis":
        known = np.clip(values[~np.isnan(values)], -HUGE, HUGE)
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
        room = max((high - low) * 0.05, abs(high) * 1e-12, 1 / HUGE) if low < high else 0.0
        room = room or abs(high) / 10 or 1.0
        low, high = _short([low - room, high + room], room)
        return cls(title, low, high, len(known) < len(values))

    @classmethod
    def of_names(cls, title: str, names: Sequence[str], missing: bool = False) -> "Axis":
        return cls(title, -0.5, len(names) - 0.5, missing, names)

    @classmethod
    def of(cls, feature: Feature, values: Floats) -> "Axis":
        """The axis for some values of a feature. Of many categories it has the commonest."""
        gaps = np.isnan(values)
        if feature.order:
            return cls.of_names(feature.label, feature.order, bool(gaps.any()))
        if not feature.levels:
            return replace(cls.of_numbers(feature.label, values), per_day=feature.resolution)
        counts = np.bincount(values[values >= 0].astype(np.intp), minlength=len(feature.levels))
        codes = sorted(np.argsort(-counts, kind="stable")[:MOST_CATEGORIES].tolist())
        axis = cls.of_names(feature.label, [feature.levels[k] for k in codes], bool(gaps.any()))
        return replace(axis, codes=tuple(codes), left_out=len(counts) - len(codes))

    @property
    def end(self) -> float:
        if not self.missing:
            return self.high
        return self.high + max(BAND * (self.high - self.low), 1 if self.names else 0)

    @property
    def whole(self) -> Intervals:
        return [(self.low, self.end)]

    @property
    def is_unbroken(self) -> bool:
        """Whether it has no strips, so that every node covers a single stretch of it."""
        return not self.names and not self.missing

    def ticks(self) -> Ticks:
        last = self.high - (self.end - self.high) / 2
        if self.names:
            stride = math.ceil(len(self.names) / MOST_LABELS)
            ticks: Ticks = dict(list(enumerate(text.short_names(self.names, 20)))[::stride])
        elif self.per_day:
            edge = self.high - (self.high - self.low) / 25  # a date's label is wide
            ticks = date_ticks(self.low, min(last, edge), self.per_day)
        else:
            ticks = round_ticks(self.low, last)
        return ticks | ({(self.high + self.end) / 2: "missing"} if self.missing else {})

    def holds(self, values: Floats) -> Bools:
        """Which values have a place."""
        if not self.codes:
            return np.ones(len(values), dtype=bool)
        return np.asarray(np.isin(values, self.codes) | (np.isnan(values) & self.missing))

    def centres(self, values: Floats) -> Floats:
        """Positions for values that it holds."""
        known = np.searchsorted(self.codes, values) if self.codes else np.clip(values, -HUGE, HUGE)
        return np.where(np.isnan(values), (self.high + self.end) / 2, known)

    def place(self, values: Floats, rng: np.random.Generator) -> Floats:
        """The same, but those in a strip are scattered across it, so that all show."""
        widths = np.where(np.isnan(values), self.end - self.high, 1 if self.names else 0)
        return self.centres(values) + widths * rng.uniform(-0.27, 0.27, len(values)).round(3)

    def coarse(self, places: ArrayLike) -> Floats:
        """Places to a 300th of the axis, or finer: no digit that would only fill the Scene."""
        digits = -math.floor(math.log10((self.end - self.low) / 300))
        return np.asarray(np.asarray(places).round(digits) + 0.0)  # which turns −0 into 0

    def border(self, threshold: float) -> float:
        """Where a cut lies. Between ordered categories, that is after the last one to go left."""
        return min(max(np.floor(threshold) + 0.5 if self.names else threshold, self.low), self.high)

    def cells(self, count: int) -> tuple[Floats, Floats]:
        """The edges of at most `count` cells along the axis, and the value that each stands for."""
        if self.names:
            stride = math.ceil(len(self.names) / count)
            edges = np.append(np.arange(self.low, self.high, stride), self.high)
            middles = (edges[:-1] / 2 + edges[1:] / 2).astype(np.intp)
            values = np.array(self.codes or range(len(self.names)), dtype=float)[middles]
        else:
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
            strips = [(k - 0.5, k + 0.5, code in chosen) for k, code in enumerate(self.codes)]
        else:
            cut = self.border(split.threshold)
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
