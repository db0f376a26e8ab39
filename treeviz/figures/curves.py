"""Scores against the slider, with a marker that follows it."""

from collections.abc import Sequence
from math import log

import numpy as np
from numpy.typing import ArrayLike

from treeviz.cart.arrays import Floats
from treeviz.figures import text, theme
from treeviz.figures.metric import Metric
from treeviz.figures.numbers import number
from treeviz.figures.ticks import Ticks, round_ticks
from treeviz.player import Chart, mark

WORST_R2 = -1.0  # R² has no floor; lower scores are drawn here, and the axis says so
LANE = 0.11  # the height of a flag, as a share of the picture below it
ASIDE = 2.2  # how far a value stands beside its marker, to clear those above and below it
SERIES = {  # colour, symbol
    "train": ("ink", "circle"),
    "test": ("accent", "diamond"),
    "cross-validation": ("checked", "square"),
}


def log_scale(values: Sequence[int]) -> tuple[list[float], Ticks]:
    """The places of notches whose values rise or fall from the first, and ticks among them."""
    first, low, high = values[0], min(values), max(values)
    if low == high:
        return [0], {0: f"{first:,}"}

    def place(value: int) -> float:
        return round((len(values) - 1) * abs(log(value / first)) / log(high / low), 4)

    multiples = (1, 2, 5) if high <= 50 * low else (1, 3) if high <= 1000 * low else (1,)
    rounds = (m * 10**power for power in range(len(str(high))) for m in multiples)
    ticks = [tick for tick in rounds if low <= tick <= high]
    if len(ticks) < 3:
        ticks = [low, high]
    return [place(value) for value in values], {place(tick): f"{tick:,}" for tick in ticks}


class Curves:
    """A chart with one place on its horizontal axis for each notch."""

    def __init__(
        self,
        title: str,
        across: str,
        ticks: dict[float, str],
        metric: Metric,
        everything: Sequence[ArrayLike],
        floor: float = 0.1,
        places: Sequence[float] = (),
    ) -> None:
        """`everything` holds all scores that will be drawn, the first having one a notch.

        Notches stand at 0, 1, 2 and so on, or else at `places`, which rise from 0.
        """
        self.metric, self.notches = metric, np.size(everything[0])
        self.x = list(places or range(self.notches))
        scores = np.concatenate([np.ravel(part) for part in everything])
        low, high = self._drawn([scores.min(), scores.max()]).tolist()
        room = max(high - low, 0.1)
        self.low, self.high = low - floor * room, high + 0.15 * room
        labels = {
            tick: label if metric.regression else f"{number(100 * tick)}%"
            for tick, label in round_ticks(self.low, self.high, about=5).items()
            if low - 0.12 * room <= tick < 1.0001 and (metric.regression or tick >= 0)
        }
        if scores.min() < WORST_R2:
            labels = {tick: label for tick, label in labels.items() if tick > WORST_R2 + 1e-9}
            labels[WORST_R2] = "≤ −1"
        side = max(0.5, (self.x[-1] + 1) * 0.03)
        layout = theme.layout(
            theme.axis(-side, self.x[-1] + side, across, ticks),
            theme.axis(self.low, self.high, metric.name, labels, grid=True),
        )
        self.flags = 0
        self.chart = Chart(title, layout, drag={"x": self.x})

    @staticmethod
    def _drawn(scores: ArrayLike) -> Floats:
        return np.maximum(scores, WORST_R2).round(5)

    def cursor(self) -> None:
        lines = (mark([x, x], [self.low, self.high], (k, k + 1)) for k, x in enumerate(self.x))
        self.chart.draw(theme.line("edge", 1.5), lines)

    def band(self, ends: Floats, color: str) -> None:
        lower, upper = ends
        y = [*self._drawn(lower), *self._drawn(upper)[::-1]]
        self.chart.draw(theme.area(color), [mark(self.x + self.x[::-1], y)])

    def bars(self, lower: Floats, upper: Floats, color: str) -> None:
        ends = zip(self.x, self._drawn(lower), self._drawn(upper), strict=True)
        self.chart.draw(theme.area(color), (mark([x, x], y, width=2) for x, *y in ends))

    def gap(self, train: Floats, test: Floats) -> None:
        ends = list(zip(self._drawn(train), self._drawn(test), strict=True))
        bars = (mark([self.x[k]] * 2, y, (k, k + 1)) for k, y in enumerate(ends))
        self.chart.draw(theme.line("muted", 6), bars)
        for k, y in enumerate(ends):
            label = self.metric.gap(train[k], test[k])
            side = (1 if self.x[k] < (self.x[-1] + 1) * 0.7 else -1, 0)
            self.chart.card(self.x[k], sum(y) / 2, [("", f"gap {label}")], (k, k + 1), side=side)

    def line(self, name: str, scores: Floats, kind: str = "") -> None:
        color, symbol = SERIES[kind or name]
        style = theme.line(color, 2.5, name=name)
        if self.notches <= 30:
            style = theme.dots(color, 7, symbol) | style | {"mode": "lines+markers"}
        self.chart.draw(style, [mark(self.x, self._drawn(scores).tolist())])

    def series(self, name: str, scores: Floats, side: int, kind: str = "") -> None:
        """A curve, and a marker with its value above (side 1) or below (−1) or beside it (0)."""
        color, symbol = SERIES[kind or name]
        y = self._drawn(scores).tolist()
        self.line(name, scores, kind)
        now = (mark(self.x[k], score, (k, k + 1)) for k, score in enumerate(y))
        self.chart.draw(theme.dots(color, 12, symbol, rim=("paper", 2)), now)
        beneath = (mark(self.x[k], WORST_R2) for k in np.flatnonzero(scores < WORST_R2).tolist())
        self.chart.draw(theme.dots("paper", 11, "triangle-down", rim=(color, 1.5)), beneath)
        for k, score in enumerate(y):
            label = [(self.metric.show(scores[k]), "")]
            lean = (0, side) if side else (ASIDE if self.x[k] < self.x[-1] / 4 else -ASIDE, 0)
            self.chart.card(self.x[k], score, label, (k, k + 1), "paper", color, side=lean)

    def baseline(self, name: str, score: float) -> None:
        """A score that does not depend on the slider."""
        y = float(self._drawn(score))
        style = theme.line("muted", 1.5, "dash", text.shorten(name, 44))
        self.chart.draw(style, [mark([-self.x[-1] - 1, 2 * self.x[-1] + 2], [y, y])])

    def flag(self, name: str, notch: int, score: float, symbol: str) -> None:
        """Point out a score from above the curves, in a lane that no other mark or flag enters."""
        lane = LANE * (self.high - self.low)
        self.flags += 1
        top = self.chart.layout["yaxis"]["range"][1] = self.high + self.flags * lane
        stem = mark([self.x[notch]] * 2, [float(self._drawn(score)), top - lane / 2])
        self.chart.draw(theme.line("muted", 1.2, "dot"), [stem])
        style = theme.dots("flag", 15, symbol, name, ("ink", 1.2))
        self.chart.draw(style, [mark(self.x[notch], top - lane / 2)])
