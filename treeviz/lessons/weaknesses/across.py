"""The axes of a demonstration that cannot take every feature as its horizontal one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from treeviz.cart import Feature, Table
from treeviz.datasets import Dataset
from treeviz.figures import text
from treeviz.lessons.common.axes import HORIZONTAL, AxisFeature, axes, labels
from treeviz.lessons.common.settings import LessonError, Settings


@dataclass(frozen=True)
class Across:
    """What the horizontal feature must be. Its values must also differ."""

    needs: str
    suits: Callable[[Feature], bool]

    def usable(self, table: Table) -> list[str]:
        varies = np.fmin.reduce(table.X) < np.fmax.reduce(table.X)
        return [
            f.label for f, ok in zip(table.features, varies, strict=True) if ok and self.suits(f)
        ]

    def settled(self, data: Dataset, settings: Settings) -> Settings:
        """With the usual or the chosen horizontal feature if it will do, or else the first to."""
        usable = self.usable(data.table)
        if not usable or axes(data, settings)[HORIZONTAL] in usable:
            return settings
        return settings.changed({HORIZONTAL: usable[0]})

    def column(self, data: Dataset, settings: Settings) -> int:
        if not self.usable(data.table):
            raise LessonError(f"This needs a horizontal feature of {self.needs} that differ.")
        return labels(data.table).index(axes(data, self.settled(data, settings))[HORIZONTAL])

    def footnotes(self, data: Dataset, settings: Settings) -> Iterator[str]:
        chosen = settings[HORIZONTAL]
        if chosen and chosen not in self.usable(data.table):
            yield f"This needs {self.needs} that differ, which {text.name(chosen)} does not have."

    def option(self, axis: AxisFeature) -> AxisFeature:
        """The same option, with a menu that shows the feature that is really used."""
        across = self

        class Fitting(AxisFeature):
            def in_use(self, data: Dataset, settings: Settings) -> dict[AxisFeature, str]:
                return axes(data, across.settled(data, settings))

            def offered(self, table: Table) -> list[str]:
                return (across.usable(table) if self == HORIZONTAL else []) or labels(table)

        return Fitting(**vars(axis))
