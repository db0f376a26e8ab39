"""How a row looks beside the body of its table. `ends` and `layout` draw the conclusions."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property

import numpy as np

from treeviz.cart.arrays import Floats, Ints

from .columns import MISSING, NO_NUMBER, without
from .grid import GLANCE, SPARE_ROWS, Grid, glance
from .numbers import read_numbers
from .sums import Match, match
from .wording import LONGEST

NUMERAL = re.compile(r"(?<![\w)])[-+−–($€£¥₹]* ?[.,]?\d[-+\d.,'’\s%$€£)]*([eE][-+]?\d+)?")
NUMBER = "9"  # the form of a bare number
# A gap, a new form or a new value is a surprise if at most this share of its column is one too.
FEW_GAPS, FEW_FORMS, FEW_VALUES = 1 / 4, 1 / 4, 1 / 8
MOST_MATCHED = 6  # of a row's numbers, which are enough to tell a summary
HUGE = 1e100  # its square is still a float


class Look(Enum):
    """How a cell looks beside its column."""

    LIKE = auto()  # a number among numbers, or a category that the column holds again
    FREE = auto()  # new text where that is usual, as among names
    GAP = auto()  # nothing where there is usually something
    NEW = auto()  # a new category among few, or a number with a new unit
    UNLIKE = auto()  # a word among numbers, or text of a form that the column never has


class Body:
    """A sample of a table's rows: both of its ends, and some from between.

    cells, forms    by row: its cells, and the `_form` of each
    filled          by row: how many of its cells are not empty
    full            the rows that fill more than half as many cells as is usual
    numeric         the columns that hold mostly numbers
    typical         the rows that may show what data is like: no titles, and no rows of names
    """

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
        self.numeric = [at for at, forms in enumerate(columns) if _are_numbers(forms)]
        names = {row for row in self.cells if self.words(row) and not self.numbers(row)}
        self.typical = [row for row in self.cells if self.filled[row] > 1 and row not in names]

    def numbers(self, row: int) -> list[int]:
        """Where a row has numbers in columns of numbers."""
        return [at for at in self.numeric if _is_number(self.forms[row][at])]

    def words(self, row: int) -> int:
        """How many words a row has in columns of numbers."""
        return sum(bool(self.forms[row][at]) for at in self.numeric) - len(self.numbers(row))

    def values(self, at: int) -> Floats:
        """A whole column as numbers, by the numbers of its rows."""
        if at not in self._values:
            rows = np.arange(self.grid.rows[-1] + 1)
            # One word, such as the header, would make every cell slow to read. Row 0 is empty.
            rows[[row for row, forms in self.forms.items() if not _is_number(forms[at])]] = 0
            cells = without(self.grid.column(at, rows), NO_NUMBER)
            self._values[at] = read_numbers(cells, self.mark)[0].clip(-HUGE, HUGE)
        return self._values[at]

    def looks(self, row: int, others: list[int]) -> list[Look | None]:
        """How each cell of a row looks among other rows. A gap where gaps are usual has no look."""
        numeric = set(self.numeric)
        return [
            (self._among_numbers if at in numeric else self._among_text)(row, at, others)
            for at in range(self.grid.width)
        ]

    def _among_numbers(self, row: int, at: int, others: list[int]) -> Look | None:
        form = self.forms[row][at]
        if not form:
            return self._as_gap(at, others)
        if not _is_number(form):
            return Look.UNLIKE
        is_usual = form == NUMBER or any(self.forms[other][at] == form for other in others)
        return Look.LIKE if is_usual else Look.NEW

    def _among_text(self, row: int, at: int, others: list[int]) -> Look | None:
        cell, column = self.cells[row][at], [self.cells[other][at] for other in others]
        if cell in MISSING:
            return self._as_gap(at, others)
        if cell in column:
            return Look.LIKE
        if sum(cells[at] == cell for cells in self.cells.values()) > 1:
            return Look.FREE  # another of the rows in question has it too
        forms = [self.forms[other][at] for other in others]
        has_new_form = self.forms[row][at] not in forms and _are_settled(forms, FEW_FORMS)
        if has_new_form or self.cells[row].count(cell) > 1:  # as in "Response,Response"
            return Look.UNLIKE
        return Look.NEW if _are_settled(column, FEW_VALUES) else Look.FREE

    def _as_gap(self, at: int, others: list[int]) -> Look | None:
        gaps = sum(not self.forms[other][at] for other in others)
        return Look.GAP if others and gaps <= FEW_GAPS * len(others) else None


class Row:
    """One row beside the `rest`, which are given from the nearest to the farthest.

    looks                       the Look of each cell that has one
    like, free, new, unlike     how many cells have that Look
    numbers                     where it has numbers that are like their columns
    categories                  how many of its categories the rest hold too
    words                       how many words it has in columns of numbers
    label                       the first cell that it fills, in small letters
    above                       whether it is above the rest, and not below
    apart                       whether empty rows lie between it and the rest
    """

    def __init__(self, body: Body, number: int, rest: Ints) -> None:
        self.body, self.number, self.rest = body, number, rest
        nearest, farthest = rest[[0, -1]].tolist() if len(rest) else (0, 0)
        low, high = sorted([nearest, farthest])
        looks = body.looks(number, [other for other in body.typical if low <= other <= high])
        self.looks = [look for look in looks if look]
        self.like, self.free = looks.count(Look.LIKE), looks.count(Look.FREE)
        self.new, self.unlike = looks.count(Look.NEW), looks.count(Look.UNLIKE)
        self.numbers = [at for at in body.numbers(number) if looks[at] is Look.LIKE]
        self.categories = self.like - len(self.numbers)
        self.words = body.words(number)
        self.label = next(filter(None, body.cells[number])).lower()
        self.above = number < nearest
        start, end = body.grid.rows.searchsorted(sorted([number, nearest]))
        self.apart = bool(abs(number - nearest) > (end - start) * body.spacing)

    @cached_property
    def matches(self) -> list[Match]:
        """What its numbers are to the rest of their columns. No summary holds a usual category."""
        columns = [] if self.categories else map(self.body.values, self.numbers[:MOST_MATCHED])
        return [match(values[self.number], values[self.rest]) for values in columns]


def _form(cell: str) -> str:
    """9 for a number however it is written, a for a word, "a a" for two, a9 for P01."""
    if cell in NO_NUMBER:
        return ""
    with_numbers = NUMERAL.sub(NUMBER, cell[:LONGEST])
    return re.sub(r"\d+", NUMBER, re.sub(r"[^\W\d_]+", "a", with_numbers))


def _is_number(form: str) -> bool:
    """With a unit too, or as in 120/80."""
    return form.startswith(NUMBER)


def _are_numbers(forms: Sequence[str]) -> bool:
    numbers = [_is_number(form) for form in forms if form]
    return any(numbers) and sum(numbers) >= len(numbers) / 2


def _are_settled(values: list[str], few: float) -> bool:
    """Whether a column is mostly filled, and few of its values occur only once."""
    once = list(Counter(values).values()).count(1)
    return len(values) > 2 and once <= few * len(values) and values.count("") < len(values) / 2
