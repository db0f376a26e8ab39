"""Which of a table's first rows names the columns, and where the data begins."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from .columns import NO_NUMBER
from .numbers import looks_numeric

Row = list[str]
LONGEST_PREAMBLE = 12  # rows of titles and export details that may pass for data
UNIT = re.compile(r"[(\[].*[)\]]|-|[%$€£°].?|[kcmµ]?[mgls]|units?|years?|.{1,3}/.{1,3}", re.I)


class Sample:
    """A table's first rows that are not empty, by their row numbers."""

    def __init__(self, rows: dict[int, Row]) -> None:
        self.rows = rows
        self.typical = median(map(_filled, rows.values()))
        full = [row for row in rows.values() if self.is_full(row)]
        full = [row for row in full if not _is_comment(row)] or full
        columns = [[c for c in cells if c not in NO_NUMBER] for cells in zip(*full, strict=True)]
        self.numeric = [2 * sum(map(looks_numeric, cells)) >= len(cells) > 0 for cells in columns]
        with_numbers = [row for row in full if any(map(looks_numeric, row))]
        data = with_numbers if any(self.numeric) else full
        self.seen = [Counter(cells) for cells in zip(*data, strict=True)]

    def header(self) -> int:
        """The row that names the columns, or 0."""
        best = 0
        for number, row in self._from_top():
            if not self.is_full(row) and not self.words(row):
                continue
            if not self.is_labels(row):
                break
            if not best or self._outranks(number, best):
                best = number
            elif not self.words(row):
                break  # data, in a table of text
        return best if best and self.is_full(self.rows[best]) else 0

    def start(self, header: int) -> int:
        """The first row of data: past the units under a header, or past the titles with none."""
        if not header:
            return next((n for n, row in self._from_top() if self.is_full(row)), 1)
        below = self.rows.get(header + 1, [])
        return header + 2 if below and self._is_units(below) else header + 1

    def is_full(self, row: Row) -> bool:
        """Whether it has cells enough to be more than a title or a remark."""
        first = next(filter(None, row))
        remark = first.endswith(":") and _filled(row) <= 2
        return not remark and (_filled(row) > self.typical / 2 or self.typical == 1)

    def words(self, row: Row) -> int:
        """How many words it has where the rest of the column has numbers."""
        cells = [cell for cell, numeric in zip(row, self.numeric, strict=False) if numeric]
        return sum(cell not in NO_NUMBER and not looks_numeric(cell) for cell in cells)

    def is_labels(self, row: Row) -> bool:
        numbers = [c for c, numeric in zip(row, self.numeric, strict=False) if numeric]
        numbers = [cell for cell in numbers if looks_numeric(cell)]
        # The row's own cell is among those seen, unless it is a row of words above numbers.
        own = not any(self.numeric) or any(map(looks_numeric, row))
        cells = zip(row, self.numeric, self.seen, strict=False)
        repeats = [seen[cell] > own for cell, numeric, seen in cells if cell and not numeric]
        if not any(self.numeric):
            return 2 * sum(repeats) < len(repeats)
        if not any(repeats) and _counts_columns(numbers, alone=not repeats):
            return True
        if not numbers and not self.words(row):  # every number is missing, or has no name
            return not any(repeats)
        return self.words(row) >= len(numbers) + 2 * any(repeats)

    def _from_top(self) -> list[tuple[int, Row]]:
        """The rows, without a block of export details that is set apart from a header below."""
        rows = list(self.rows.items())
        for at in range(min(LONGEST_PREAMBLE, len(rows) // 2), 0, -1):
            number, row = rows[at]
            apart = number - 1 not in self.rows or _filled(rows[at - 1][1]) < _filled(row)
            names = self.words(row) and self.is_labels(row) and not self._is_units(row)
            if apart and names and all(_filled(above) <= 2 for _, above in rows[:at]):
                return rows[at:]
        return rows

    def _outranks(self, number: int, earlier: int) -> bool:
        row, above = self.rows[number], self.rows[earlier]
        if self._is_units(row) and self.is_full(above) and number == earlier + 1:
            return False
        if _is_comment(above) and self.words(row):
            return True
        if not self.words(row):  # it may as well be data, so the row above must be no header
            return 2 * _names(above) <= _names(row)
        if _names(row) != _names(above):
            return _names(row) > _names(above)
        # One word among numbers may be a slip, unless it comes with an unheard-of category.
        text = (seen for seen, numeric in zip(self.seen, self.numeric, strict=True) if not numeric)
        return self.words(row) > 1 or any(2 * len(seen) <= seen.total() for seen in text)

    def _is_units(self, row: Row) -> bool:
        cells = [cell for cell in row if cell]
        if not "".join(cells).strip("-:–—"):  # no units, or a rule under the header
            return True
        if any(map(looks_numeric, cells)) or not self.words(row) or not self.is_labels(row):
            return False
        only_over_numbers = self.words(row) == len(cells) < self.typical
        return only_over_numbers or 2 * sum(bool(UNIT.fullmatch(c)) for c in cells) > len(cells)


def _is_comment(row: Row) -> bool:
    return row[0].startswith("# ")


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _names(row: Row) -> int:
    return len(set(row) - {""})


def _counts_columns(numbers: list[str], alone: bool) -> bool:
    """Whether numbers run 0, 1, 2, as pandas names columns, or are years in order."""
    if len(numbers) < 2 + alone or not all(re.fullmatch(r"\d{1,4}", cell) for cell in numbers):
        return False
    values = [int(cell) for cell in numbers]
    steps = {b - a for a, b in pairwise(values)}
    counts = values[0] == 0 and values[1:] in (
        list(range(1, len(values))),
        [*range(1, len(values) - 1), 0],
    )
    return counts or (1900 <= values[0] <= 2100 and steps in ({1}, {5}, {10}))
