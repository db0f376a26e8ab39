"""Whether a row near the top or the bottom looks like the body of its table."""

import re
from collections import Counter
from enum import IntEnum

import numpy as np

from treeviz.cart.arrays import Floats, Ints

from .columns import MISSING, NO_NUMBER, without
from .grid import SPARE_ROWS, Grid
from .numbers import read_numbers

Texts = tuple[str, ...]
# How a cell looks in its column. The first three are like it, and the others are not.
NUMBER = "a number among numbers"
KNOWN = "a value that the column holds again"
FREE = "new text where that is usual"
GAP = "nothing where there is usually something"
NEW = "a new value among few"
STRANGE = "text of a form that the column never has"
WORD = "a word among numbers"

# EITHER is data unless it is among totals. A SUM of the other rows also shows where they end.
Verdict = IntEnum("Verdict", "DATA EITHER DOUBT NO_DATA SUM")
TOTAL = re.compile(r"(grand )?(tota(ls?|le|al|ux)|sum|summe|gesamt|итого|合[计計])( \(.*)?:?")
AVERAGE = re.compile(r"\b(average|avg|mean|median?|moyenne|mittelwert|durchschnitt)\b")
EXTREME = re.compile(r"m(ax|in)(imum)?\.?")
FIGURE = re.compile(r"(?<![\w)])[-+−–($€£¥₹]* ?[.,]?\d[-+\d.,'’\s%$€£)]*([eE][-+]?\d+)?")


class Body:
    """A sample of a table's rows: both of its ends, and some from between."""

    def __init__(self, grid: Grid, mark: str) -> None:
        rows, self.grid, self.mark, self._numbers = grid.rows, grid, mark, dict[int, Floats]()
        picked = np.unique([*rows[:SPARE_ROWS], *rows[:: len(rows) // 50 + 1], *rows[-50:]])
        self.cells = {number: grid.row(number) for number in picked.tolist()}
        self.forms = {number: list(map(_form, row)) for number, row in self.cells.items()}
        self.filled = {number: sum(map(bool, row)) for number, row in self.cells.items()}
        self.counts = [Counter[str](cells) for cells in zip(*self.cells.values(), strict=True)]
        self.spacing = np.median(np.diff(rows, prepend=0))  # 2 where line ends are doubled
        usual = Counter(self.filled.values())
        width = max(usual, key=lambda filled: filled * usual[filled])
        self.thin = {number for number in self.cells if 2 * self.filled[number] <= width}
        starts = np.array([[form[:1] for form in row] for row in self.forms.values()])
        full = starts[[number not in self.thin for number in self.cells]]
        self.used = (full != "").sum(0) >= min(2, len(full))
        self.numeric = 2 * (full == "9").sum(0) >= np.maximum((full != "").sum(0), 1)
        # Titles and rows of names say nothing of what the data is like.
        words = (starts != "")[:, self.numeric].any(1) & (starts != "9")[:, self.numeric].all(1)
        self.sound = [number for number in picked[~words].tolist() if self.filled[number] > 1]

    def looks(self, number: int, rest: Ints) -> list[str]:
        """How each cell of a row looks among the `rest`: "" if it is empty as they often are."""
        low, high = sorted([rest[0], rest[-1]]) if len(rest) else (0, 0)
        others = [other for other in self.sound if low <= other <= high]
        cells = zip(self.cells[number], *(self.cells[other] for other in others), strict=True)
        forms = zip(self.forms[number], *(self.forms[other] for other in others), strict=True)
        columns = zip(cells, forms, self.numeric, self.counts, strict=True)
        return [_look(self.cells[number], *column) for column in columns]

    def verdict(self, number: int, rest: Ints, apart: bool, after_notes: bool = False) -> Verdict:
        """Whether a row is data like the `rest`, from which empty rows may set it `apart`."""
        by_cell = self.looks(number, rest)
        looks, seen = Counter(by_cell), list(filter(None, by_cell))
        odd, like = looks[WORD] + looks[STRANGE], looks[NUMBER] + looks[KNOWN]
        verdict = Verdict.DATA
        if odd and not looks[KNOWN]:
            verdict = Verdict.DOUBT if seen[0] == WORD else Verdict.EITHER
        if 2 * (odd + looks[GAP] + looks[NEW] + apart) > len(seen) > 0:
            # Gaps and rare values befall real rows too, so the row's place must also tell.
            as_header = looks[WORD] and number < rest[0]
            placed = apart or seen[-1] == GAP or (not like and (after_notes or as_header))
            against = odd + looks[NEW] // 3 + (2 if placed else 0)
            verdict = Verdict.NO_DATA if against > 2 * like + looks[FREE] else Verdict.DOUBT
        label = next(filter(None, self.cells[number])).lower()
        if looks[KNOWN] or not looks[NUMBER]:
            return max(verdict, Verdict.DOUBT) if TOTAL.fullmatch(label) else verdict
        places = [at for at, look in enumerate(by_cell) if look == NUMBER][:6]
        signs = [self._sums_up(number, at, rest) for at in places]
        return max(verdict, _as_summary(signs, label, seen, apart))

    def _sums_up(self, number: int, at: int, rest: Ints) -> int:
        """How surely a cell sums up its column: 0 not at all, 1 as many cells do, 4 no chance."""
        if at not in self._numbers:
            cells = without(self.grid.column(at, np.arange(self.grid.rows[-1] + 1)), NO_NUMBER)
            self._numbers[at] = read_numbers(cells, self.mark)[0].clip(-1e100, 1e100)
        value, column = self._numbers[at][number], self._numbers[at][rest]
        column = column[~np.isnan(column)]
        if len(column) < 2:
            return 0
        decimals = len(f"{value:.9f}".rstrip("0").partition(".")[2])

        def equals(*statistics: float) -> bool:
            return any(abs(value - other) <= 0.501 * 0.1**decimals for other in statistics)

        if equals(column.sum()) and abs(value) > (largest := abs(column).max()):
            return 4 if abs(value) > 3 * largest else 3
        if equals(column.mean()) and value not in column:
            return 4 if decimals and not (column % 1).any() else 2
        spread = float(np.median(column[:5000])), column[:5000].std(), column[:5000].std(ddof=1)
        return equals(column.sum(), column.mean(), column.min(), column.max(), len(column), *spread)


def _as_summary(signs: list[int], label: str, seen: list[str], apart: bool) -> Verdict:
    """The verdict on a row whose numbers show those signs of summing up their columns."""
    labelled = apart or seen[0] not in (NUMBER, FREE)
    most = 2 * np.count_nonzero(signs) + (labelled and max(signs) > 2) > len(signs)
    beyond_chance = sum(sign for sign in signs if sign > 2) > 3 + seen.count(NEW)
    if TOTAL.fullmatch(label) or (most and (beyond_chance or AVERAGE.search(label))):
        return Verdict.SUM if min(signs) > 2 else Verdict.NO_DATA
    if not most or (seen[0] == NUMBER and max(signs) < 3):
        return Verdict.DATA
    if max(signs) > 2 or 2 * signs.count(2) > len(signs) or EXTREME.fullmatch(label):
        return Verdict.NO_DATA if labelled else Verdict.DOUBT
    return Verdict.DOUBT if max(signs) > 1 else Verdict.EITHER


def _look(row: list[str], cells: Texts, forms: Texts, numeric: bool, counts: Counter[str]) -> str:
    """How the first of a column's cells looks among the others."""
    cell, cells, form, forms = cells[0], cells[1:], forms[0], forms[1:]
    if not form and (numeric or cell in MISSING):
        return GAP if 4 * forms.count("") <= len(forms) > 0 else ""
    if numeric:
        return WORD if form[0] != "9" else NUMBER if form == "9" or form in forms else NEW
    if cell in cells:
        return KNOWN
    if counts[cell] > 1:  # in another of the rows in question, which vouches for it
        return FREE
    if row.count(cell) > 1 or (form not in forms and _are_few(forms, 1 / 4)):
        return STRANGE
    return NEW if _are_few(cells, 1 / 8) else FREE


def _form(cell: str) -> str:
    """9 for a number however it is written, a for a word, "a a" for two, a9 for P01."""
    if cell in NO_NUMBER:
        return ""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", FIGURE.sub("9", cell[:80])))


def _are_few(values: Texts, share: float) -> bool:
    """Whether at most that share of the values occur only once, so that a new one is a surprise."""
    once = list(Counter(values).values()).count(1)
    return len(values) >= 3 and once <= share * len(values) and 2 * values.count("") < len(values)
