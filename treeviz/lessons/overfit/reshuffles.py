"""Overfit's experiment on other shuffles of the rows: how much the best depth owes to luck."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from treeviz.analysis.choice import Reshuffles, best_depth
from treeviz.cart import Table
from treeviz.cart.arrays import Floats, Ints
from treeviz.figures import theme
from treeviz.figures.bars import columns
from treeviz.figures.growth import Growth
from treeviz.figures.metric import Metric
from treeviz.lessons.common.data import SEED
from treeviz.lessons.common.growing import MOST_DEPTH, affordable, limits_for
from treeviz.lessons.common.holdout import TEST_SHARE
from treeviz.lessons.common.settings import Settings
from treeviz.player import Chart, mark

SHUFFLES = (5, 100)  # fewest and most
SHUFFLE_CELLS = 3_000_000  # rows × features × shuffles that take a second or so


@dataclass(frozen=True)
class Spread:
    """The other shuffles, whose trees may be deeper than the one on show."""

    shuffles: Reshuffles
    wins: Ints  # by depth
    pick: int | None  # by cross-validation, on this shuffle's training rows

    @classmethod
    def of(cls, table: Table, train: Table, settings: Settings) -> "Spread":
        limits, seed = limits_for(table, settings), settings[SEED]
        count = affordable(table, SHUFFLE_CELLS, *SHUFFLES)
        seeds = range(seed + 1, seed + 1 + count)
        shuffles = Reshuffles.of(table, limits, MOST_DEPTH, settings[TEST_SHARE], seeds)
        pick = best_depth(train, limits, MOST_DEPTH, seed) if len(train) > 1 else None
        return cls(shuffles, shuffles.wins, pick)

    @property
    def deepest(self) -> int:
        return max(len(self.wins) - 1, self.pick or 0)

    @property
    def footnote(self) -> str:
        return (
            f"Bands hold the middle 80% of {len(self.shuffles)} shuffles; "
            "a tie is won by the shallowest depth."
        )

    def chart(self, label: str, depths: int) -> Chart:
        """Each depth's wins, with a star over the one that cross-validation picks."""
        title = f"The best depth in each of {len(self.shuffles)} reshuffles"
        chart = columns(title, label, "wins", self._wins(depths))
        if self.pick is not None:
            star = theme.dots("flag", 15, "star", "cross-validation", ("ink", 1.2))
            chart.draw(star, [mark(self.pick, 0.92 * chart.layout["yaxis"]["range"][1])])
        return chart

    def captions(self, growth: Growth, metric: Metric, test: Floats) -> Iterator[tuple[str, str]]:
        """Given this shuffle's test score at each depth."""
        pick = "" if self.pick is None else f" Cross-validation picks depth {self.pick}."
        for depth, wins in enumerate(self._wins(growth.stages)):
            here = f"On this shuffle its test {metric.name} is {metric.show(test[depth])}."
            if depth > growth.tree.depth:
                here = f"This shuffle's tree has already stopped, at {growth.tree.depth}."
            yield f"Depth {depth} won {wins} of {len(self.shuffles)} reshuffles.", here + pick

    def _wins(self, depths: int) -> Ints:
        return np.pad(self.wins, (0, depths - len(self.wins)))
