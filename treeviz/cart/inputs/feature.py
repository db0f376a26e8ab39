"""What a column's numbers stand for."""

from dataclasses import dataclass
from datetime import UTC, datetime
from math import floor, isfinite, isnan, nan
from typing import Any

import numpy as np

from .categories import UNSEEN, codes_of
from .dates import PER_DAY, as_date, day_of, time_of
from .values import folded, plain, typed_number


@dataclass(frozen=True)
class Feature:
    """A column, which the engine holds as floats with NaN for missing.

    kind                has            is held as               is split by
    number                             itself                   a threshold
    date or time        `time_unit`    days since 1970-01-01    a threshold
    ordered category    `order`        a position in them       a threshold
    text                `levels`       a position in them       a set of levels
    """

    name: str | int
    levels: tuple[str, ...] | None = None  # sorted by name
    has_missing: bool = False
    order: tuple[str, ...] | None = None  # lowest first
    time_unit: str | None = None  # "D", "m", "s" or "us": the largest that writes every value
    utc: bool = False  # whether the times came with a time zone
    filled: bool = False  # whether a model's own steps deal with its gaps, before any tree does
    fill: Any = None  # the number or the category that a model puts in every gap, if there is one
    marks: tuple[str, str] | None = None  # what 1 means in a column of 0 and 1: ("island", "Dream")
    is_empty: bool = False  # whether every value was missing, so that its kind is unknown

    @property
    def label(self) -> str:
        return self.name if isinstance(self.name, str) else f"x[{self.name}]"

    @property
    def is_date(self) -> bool:
        return self.time_unit is not None

    @property
    def names(self) -> tuple[str, ...] | None:
        """The categories by position, whether or not they are ordered."""
        return self.order if self.levels is None else self.levels

    @property
    def resolution(self) -> int:
        """If values and thresholds are multiples of 1/n, that n; for a plain number, 0."""
        return PER_DAY[self.time_unit] if self.time_unit else int(self.order is not None)

    def decode(self, value: float) -> float | str | np.datetime64 | datetime:
        """A value or a threshold in the column's own terms: a number, a name or a time."""
        if self.names is not None:
            return self.names[min(max(floor(value), 0), len(self.names) - 1)]
        if self.time_unit is None:
            return value
        time = time_of(value, self.time_unit)
        return datetime.fromisoformat(str(time)).replace(tzinfo=UTC) if self.utc else time

    def show(self, value: float) -> str:
        """The exact text of a value or a threshold."""
        if not isfinite(value):
            return "missing" if isnan(value) else plain(value)
        if self.levels is not None and value == UNSEEN:
            return "a new category"
        if self.time_unit is None:
            return plain(self.decode(value))
        text = str(time_of(value, self.time_unit)).replace("T", " ")
        return f"{text} UTC" if self.utc else text

    def parse(self, text: str) -> float:
        """The value that someone typed, as `show` would write it. Nothing at all is missing."""
        if self.names and text and (code := codes_of([text], self.names)[0]) != UNSEEN:
            return float(code)
        if folded(text) in ("", "missing"):
            return nan
        if self.names is not None:
            raise ValueError(f'{self.label} has no category "{text.strip()}".')
        if self.time_unit is None:
            return typed_number(text)
        moment = as_date(text.strip().removesuffix(" UTC"))
        if moment is None or (moment.tzinfo and not self.utc):
            raise ValueError(
                f'"{text.strip()}" is not a date like 2024-12-31, or a time like 2024-12-31 23:59.'
            )
        return day_of(moment)
