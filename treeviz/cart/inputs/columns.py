"""Reading one column, be it a NumPy array or a pandas Series, as numbers, dates or categories."""

import re
from collections.abc import Callable
from datetime import time
from functools import cached_property
from itertools import islice
from typing import Any, Literal, TypeVar

import numpy as np

from ..arrays import Array, Floats, Ints
from .categories import identity
from .dates import as_date, day_of, days_of
from .decimals import widen
from .values import as_number, is_blank, is_missing, plain

T = TypeVar("T")
CODE = re.compile(r"0\d+|\d{16,}")  # digits that name something, such as the postcode 01234
FIGURES = re.compile(r"\W*(\d+([.,/: ]\d+)*|\d+-\d+-\d+|\d{4}-\d\d)\W*")  # $1,200 or 31/12/2024
FEW_WORDS, MANY_FIGURES = 3, 10


class Column:
    def __init__(self, cells: Any, title: str) -> None:
        if hasattr(cells.dtype, "pyarrow_dtype"):  # pandas has these types in its own terms too
            cells = getattr(cells, "array", cells).__arrow_array__().to_pandas()
        self.cells, self.title = cells, title  # the title is what an error calls it
        self.is_category = hasattr(cells.dtype, "categories")

    @cached_property
    def distinct(self) -> tuple[Ints, Array]:
        """Each row's position among the distinct values (-1 if missing), and those values."""
        try:
            return _factorize(self.cells)
        except (TypeError, ValueError):
            raise ValueError(f"{self.title} must hold one value in each row") from None

    def kind(self) -> Literal["number", "date", "category"]:
        """What the column holds. Text in which every value spells a number or a date is that."""
        if self.is_category or self.cells.dtype.kind == "b":
            return "category"
        if self.cells.dtype.kind in "fiucmM":
            return "date" if self.cells.dtype.kind == "M" else "number"
        values = self.distinct[1]
        if len(values) and all(map(is_blank, values)):
            return "category"
        if all(is_blank(value) or _is_quantity(value) for value in values):
            return "number"
        if all(is_blank(value) or as_date(value) for value in values):
            return "date"
        if any(isinstance(value, time) or hasattr(value, "to_timestamp") for value in values):
            raise ValueError(
                f"{self.title} holds times of day or periods, which would lose their order: "
                "convert them to numbers or dates"
            )
        self._refuse_figures(values)
        return "category"

    def floats(self, wanted: str = "numbers") -> Floats:
        """With NaN for missing. Durations count in days."""
        dtype = self.cells.dtype
        if dtype.kind == "c":
            raise ValueError(f"{self.title} holds complex numbers, which have no order")
        if dtype.kind == "m":
            return np.asarray(np.asarray(self.cells, "timedelta64[us]") / np.timedelta64(1, "D"))
        if dtype.kind not in "fiu":
            return self.spread(self._each(as_number, wanted))
        return widen(np.asarray(self.cells))

    def numbers(self, wanted: str = "numbers") -> Floats:
        """The floats, if they are finite and tell apart all that the column does."""
        numbers = self.floats(wanted)
        if np.isinf(numbers).any():
            raise ValueError(f"{self.title} holds an infinite value")
        large = np.abs(numbers) >= 2**53
        if self.cells.dtype.kind != "f" and large.any():
            given = np.unique(self.distinct[0][large])
            if len(np.unique(numbers[large])) < len(given):
                raise ValueError(f"{self.title} holds integers too large for float64 to tell apart")
        return numbers

    def days(self) -> tuple[Floats, bool]:
        """Days since 1970-01-01, and whether they came with a time zone and so are in UTC."""
        if self.cells.dtype.kind == "M":
            times = np.asarray(self.cells, dtype="datetime64[us]")
            return days_of(times), hasattr(self.cells.dtype, "tz")
        moments = self._each(as_date, "dates such as 2024-12-31")
        zoned = {moment.tzinfo is not None for moment in moments if moment}
        if len(zoned) > 1:
            raise ValueError(f"{self.title} holds times both with and without a time zone")
        return self.spread([moment and day_of(moment) for moment in moments]), any(zoned)

    def categories(self) -> tuple[tuple[str, ...], list[int]]:
        """The categories' names, sorted, and the position among them of each distinct value."""
        names = [plain(value) for value in self.distinct[1]]
        spelling = {identity(name): name for name in sorted(names)}
        code = {key: code for code, key in enumerate(sorted(spelling))}
        return tuple(spelling[key] for key in code), [code[identity(name)] for name in names]

    def order(self) -> tuple[str, ...] | None:
        """The names of an ordered Categorical, lowest first."""
        if not self.is_category or not self.cells.dtype.ordered:
            return None
        return tuple(map(plain, np.asarray(self.cells.dtype.categories))) or None

    def spread(self, by_value: list[Any]) -> Floats:
        """One float for each row, given a number or None for each distinct value."""
        # A missing value's position, -1, picks the NaN at the end.
        return np.array([*by_value, np.nan], dtype=np.float64)[self.distinct[0]]

    def _each(self, read: Callable[[Any], T | None], wanted: str) -> list[T | None]:
        values = self.distinct[1]
        results = list(map(read, values))
        for value, result in zip(values, results, strict=True):
            if result is None and not is_blank(value):
                held = f'text such as "{value}"' if isinstance(value, str) else plain(value)
                raise ValueError(f"{self.title} holds {held}, but the tree expects {wanted}")
        return results

    def _refuse_figures(self, values: Array) -> None:
        """Many numbers that cannot all be read would make a category each, and a useless tree."""
        words = (v for v in values if not (FIGURES.fullmatch(plain(v)) or as_date(v)))
        few = list(islice(words, FEW_WORDS + 1))
        if len(few) > FEW_WORDS or len(values) - len(few) <= MANY_FIGURES:
            return
        odd = [v for v in values if as_number(v) is None and not (is_blank(v) or as_date(v))]
        if odd:
            raise ValueError(
                f'{self.title} looks like numbers or dates, but "{odd[0]}" is not plainly one: '
                'convert the column, use read_table, or make it categories with .astype("category")'
            )


def _is_quantity(value: object) -> bool:
    is_code = isinstance(value, str) and CODE.fullmatch(value.strip())
    return not is_code and not isinstance(value, bool | np.bool_) and as_number(value) is not None


def _factorize(cells: Any) -> tuple[Ints, Array]:
    if hasattr(cells, "factorize"):
        codes, values = cells.factorize()
        return codes, np.asarray(values)
    if cells.dtype != object:
        known = cells == cells
        codes = np.full(len(cells), -1)
        values, codes[known] = np.unique(cells[known], return_inverse=True)
        return codes, values
    seen: dict[object, int] = {}
    codes = [-1 if is_missing(cell) else seen.setdefault(cell, len(seen)) for cell in cells]
    return np.array(codes, dtype=np.intp), np.fromiter(seen, dtype=object, count=len(seen))
