"""How a row looks beside the body of its table. `ends` and `layout` draw the conclusions."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from treeviz.cart.arrays import Floats, Ints

from .columns import MISSING, NO_NUMBER, without
from .grid import GLANCE, SPARE_ROWS, Grid, glance
from .numbers import read_numbers
from .wording import LONGEST

NUMERAL = re.compile(r"(?<![\w)])[-+−–($€£¥₹]* ?[.,]?\d[-+\d.,'’\s%$€£)]*([eE][-+]?\d+)?")
# A gap, a new form or a new value is a surprise if at most this share of its column is one too.
FEW_GAPS, FEW_FORMS, FEW_VALUES = 1 / 4, 1 / 4, 1 / 8
MOST_FIGURES = 6  # of a row's numbers, which are enough to tell a summary
FEWEST_SUMMED = 3  # numbers; too many others match a statistic of fewer by chance
MOST_SORTED = 5000  # numbers, for a median or a standard deviation
FAR_LARGER = 3  # times the largest number of a column
HALF = 0.501  # of the last digit, and a little for the error of floats
HUGE = 1e100  # its square is still a float


class Look(Enum):
    LIKE = auto()  # a number among numbers, or a category that the column holds again
    FREE = auto()  # new text where that is usual, as among names
    GAP = auto()  # nothing where there is usually something
    NEW = auto()  # a new category among few
    UNLIKE = auto()  # a word among numbers, or text of a form that the column never has


class Figure(NamedTuple):
    """What a number is to the others of its column, as far as its decimals show."""

    statistic: bool = False  # their total, mean, count, median, deviation, least or greatest
    total: bool = False  # and larger than any of them
    mean: bool = False  # and none of them
    beyond_chance: bool = False  # a total far above them, or a mean with the only fraction


class Body:
    """A sample of a table's rows, by their numbers: both of its ends, and some from between."""

    def __init__(self, grid: Grid, mark: str) -> None:
        picked = np.unique([*grid.rows[:SPARE_ROWS], *glance(grid.rows), *grid.rows[-GLANCE:]])
        self.grid, self.mark, self._values = grid, mark, dict[int, Floats]()
        self.spacing = np.median(np.diff(grid.rows, prepend=0))  # 2 where line ends are doubled
        self.cells = {row: grid.row(row) for row in picked.tolist()}
        self.forms = {row: list(map(_form, cells)) for row, cells in self.cells.items()}
        self.filled = {row: sum(map(bool, cells)) for row, cells in self.cells.items()}
        widths = Counter(self.filled.values())
        usual = max(widths, key=lambda width: width * widths[width])
        self.full = [row for row in self.cells if self.filled[row] > usual / 2]
        columns = zip(*(self.forms[row] for row in self.full), strict=True)
        self.numeric = {at for at, forms in enumerate(columns) if _are_numbers(forms)}
        # Titles and rows of names say nothing of what the data is like.
        names = {row for row in self.cells if self.words(row) and not self.numbers(row)}
        self.typical = [row for row in self.cells if self.filled[row] > 1 and row not in names]

    def numbers(self, row: int) -> list[int]:
        """Where a row has numbers in columns of numbers."""
        return [at for at in sorted(self.numeric) if self.forms[row][at].startswith("9")]

    def words(self, row: int) -> int:
        """How many words a row has in columns of numbers."""
        return sum(self.forms[row][at][:1] not in ("", "9") for at in self.numeric)

    def values(self, at: int) -> Floats:
        """A whole column as numbers, by the numbers of its rows."""
        if at not in self._values:
            rows = np.arange(self.grid.rows[-1] + 1)
            # One word, such as the header, would make every cell slow to read. Row 0 is empty.
            rows[[row for row, forms in self.forms.items() if forms[at][:1] != "9"]] = 0
            cells = without(self.grid.column(at, rows), NO_NUMBER)
            self._values[at] = read_numbers(cells, self.mark)[0].clip(-HUGE, HUGE)
        return self._values[at]

    def look(self, row: int, at: int, others: list[int]) -> Look | None:
        """How a cell looks among those of other rows. A gap where gaps are usual has no look."""
        cell, form = self.cells[row][at], self.forms[row][at]
        if at in self.numeric and form == "9":
            return Look.LIKE
        column = [self.cells[other][at] for other in others]
        forms = [self.forms[other][at] for other in others]
        if cell in (NO_NUMBER if at in self.numeric else MISSING):
            return Look.GAP if forms and forms.count("") <= FEW_GAPS * len(forms) else None
        if at in self.numeric and form.startswith("9"):  # with a unit, or as in 120/80
            return Look.LIKE if form in forms else Look.NEW
        if at in self.numeric:
            return Look.UNLIKE
        if cell in column:
            return Look.LIKE
        if sum(cells[at] == cell for cells in self.cells.values()) > 1:
            return Look.FREE  # another of the rows in question has it too
        new_form = form not in forms and _are_settled(forms, FEW_FORMS)
        if new_form or self.cells[row].count(cell) > 1:  # as in "Response,Response"
            return Look.UNLIKE
        return Look.NEW if _are_settled(column, FEW_VALUES) else Look.FREE


class Row:
    """One row beside the `rest`, which are given from the nearest to the farthest.

    `like`, `free`, `new` and `unlike` count its cells of each Look.
    """

    def __init__(self, body: Body, number: int, rest: Ints) -> None:
        self.body, self.number, self.rest = body, number, rest
        nearest, farthest = rest[[0, -1]] if len(rest) else (0, 0)
        low, high = sorted([nearest, farthest])
        others = [other for other in body.typical if low <= other <= high]
        looks = [body.look(number, at, others) for at in range(body.grid.width)]
        self.looks = [look for look in looks if look]
        self.like, self.free = looks.count(Look.LIKE), looks.count(Look.FREE)
        self.unlike, self.new = looks.count(Look.UNLIKE), looks.count(Look.NEW)
        self.numbers = [at for at in body.numbers(number) if looks[at] is Look.LIKE]
        self.categories = self.like - len(self.numbers)  # which the rest hold too
        self.words = body.words(number)
        self.label = next(filter(None, body.cells[number])).lower()
        self.above = number < nearest  # rather than below the rest
        start, end = body.grid.rows.searchsorted(sorted([number, nearest]))
        self.apart = abs(number - nearest) > (end - start) * body.spacing  # by empty rows
        # Its numbers, each beside the rest of its column. No summary holds a usual category.
        columns = [] if self.categories else map(body.values, self.numbers[:MOST_FIGURES])
        self.figures = [_figure(values[number], values[rest]) for values in columns]
        self.sums_up = sum(figure.statistic for figure in self.figures) > len(self.figures) / 2


def _figure(value: float, column: Floats) -> Figure:
    column = column[~np.isnan(column)]
    if len(column) < FEWEST_SUMMED:
        return Figure()
    decimals = len(f"{value:.9f}".rstrip("0").partition(".")[2])

    def equals(*statistics: float) -> bool:
        return any(abs(value - other) <= HALF * 0.1**decimals for other in statistics)

    total, mean, head = column.sum(), column.mean(), column[:MOST_SORTED]
    spread = column.min(), column.max(), float(np.median(head)), head.std(), head.std(ddof=1)
    is_total = equals(total) and abs(value) > abs(column).max()
    is_mean = equals(mean) and value not in column
    large = abs(value) > FAR_LARGER * abs(column).max()
    only_fraction = decimals > 0 and not (column % 1).any()
    sure = (is_total and large) or (is_mean and only_fraction)
    return Figure(equals(total, mean, len(column), *spread), is_total, is_mean, sure)


def _form(cell: str) -> str:
    """9 for a number however it is written, a for a word, "a a" for two, a9 for P01."""
    if cell in NO_NUMBER:
        return ""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", NUMERAL.sub("9", cell[:LONGEST])))


def _are_numbers(forms: Sequence[str]) -> bool:
    numbers = [form.startswith("9") for form in forms if form]
    return any(numbers) and sum(numbers) >= len(numbers) / 2


def _are_settled(values: list[str], few: float) -> bool:
    """Whether a column is mostly filled, and few of its values occur only once."""
    once = list(Counter(values).values()).count(1)
    return len(values) > 2 and once <= few * len(values) and values.count("") < len(values) / 2
