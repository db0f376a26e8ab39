"""A score in words: accuracy, or R²."""

from dataclasses import dataclass
from decimal import Decimal

from treeviz.cart import Table
from treeviz.figures.numbers import number, percent


@dataclass(frozen=True)
class Metric:
    regression: bool

    @classmethod
    def of(cls, table: Table) -> "Metric":
        return cls(table.classes is None)

    @property
    def name(self) -> str:
        return "R²" if self.regression else "accuracy"

    @property
    def unit(self) -> str:
        """What follows a difference between two scores."""
        return "" if self.regression else " points"

    def show(self, score: float, more: int = 0) -> str:
        if not self.regression:
            return percent(score)
        return f"{round(score, 3 + more) + 0.0:.{3 + more}f}" if score > -1e12 else number(score)

    def tell(self, score: float, rows: int) -> str:
        """The score, with the count behind it if there is one."""
        behind = "" if self.regression else f" ({round(score * rows):,} of {rows:,})"
        return self.show(score) + behind

    def gap(self, score: float, other: float) -> str:
        """The difference of two scores as they are shown, so that the sum comes out."""
        first, second = (Decimal(self.show(each).removesuffix("%")) for each in (score, other))
        return self.margin(float(first - second) / (1 if self.regression else 100))

    def margin(self, difference: float) -> str:
        if not self.regression:
            return f"{100 * difference:.1f}"
        return f"{difference:.3f}" if difference < 1e12 else number(difference)
