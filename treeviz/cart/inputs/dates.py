"""Dates and times, which the engine holds as days since 1970-01-01."""

import re
from datetime import date, datetime, timedelta
from fractions import Fraction
from typing import Any

import numpy as np

from ..arrays import Array, Floats

PER_DAY = {"D": 1, "m": 24 * 60, "s": 86_400, "us": 86_400_000_000}  # by NumPy's name for the unit
ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?")
EPOCH, DAY = datetime(1970, 1, 1), timedelta(days=1)


def as_date(value: object) -> datetime | None:
    """The date or time that a value is, or spells in the manner of 2024-12-31 23:59, if any."""
    if isinstance(value, np.datetime64):
        value = value.astype("datetime64[us]").item()
    if isinstance(value, str) and ISO.fullmatch(text := value.strip()):
        try:
            return datetime.fromisoformat(text.replace(" UTC", "Z"))
        except ValueError:
            return None
    if isinstance(value, datetime):
        return datetime.combine(value.date(), value.timetz())  # without pandas' nanoseconds
    return datetime(value.year, value.month, value.day) if isinstance(value, date) else None


def day_of(moment: datetime) -> float:
    """In UTC, if the moment has a time zone."""
    return (moment.replace(tzinfo=None) - EPOCH - (moment.utcoffset() or timedelta())) / DAY


def days_of(times: Array) -> Floats:
    """The same for an array of datetime64[us], in which NaT becomes NaN."""
    # Whole seconds are divided as such, since centuries of microseconds do not fit in a float.
    seconds, since = times.astype("datetime64[s]"), np.datetime64(0, "s")
    day = np.timedelta64(1, "D")
    return np.where(seconds == times, (seconds - since) / day, (times - since) / day)


def unit_of(days: Floats | float) -> str:
    """The largest unit in which all these days are whole."""
    for unit, count in PER_DAY.items():
        if np.array_equal(np.rint(days * count) / count, days, equal_nan=True):
            return unit
    return "us"


def time_of(day: float, unit: str) -> np.datetime64:
    """A day as a time in `unit`, or in a smaller one if it needs that to be exact."""
    exact: Any = max(unit, unit_of(day), key=PER_DAY.__getitem__)
    time: np.datetime64 = np.datetime64(round(Fraction(day) * PER_DAY[exact]), exact)
    return time
