"""Dates, read as years with a fraction so that a threshold such as 2024.5 can be understood."""

import re
import warnings

import numpy as np
import pandas as pd

from treeviz.cart.arrays import Floats

MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d){1,2}"
    rf"|\d\d?\.?[- ]{MONTH}[-, ]+\d{{2,4}}|{MONTH} \d\d?,? \d{{4}})([ T,]+\d\d?:\d\d.*)?",
    re.IGNORECASE,
)

REWRITES = [  # to the spellings that pandas can find a format for
    (f"(?i){MONTH}", r"\1"),
    (r"^(\d\d?[-/. ]\w+[-/. ])([0-5]\d)\b", r"\g<1>20\2"),
    (r"^(\d\d?[-/. ]\w+[-/. ])([6-9]\d)\b", r"\g<1>19\2"),
]


def looks_like_dates(texts: list[str]) -> bool:
    return sum(DATE.fullmatch(text) is not None for text in texts) > 0.8 * len(texts)


def read_dates(texts: list[str]) -> tuple[Floats, bool]:
    """Each date as a year or NaN, and whether the month might come first instead of the day."""
    spelled = pd.Series(texts, dtype="str")
    if re.match(r"\d{4}-", next(filter(DATE.fullmatch, texts), "")):
        return _years(spelled, "ISO8601"), False
    for pattern, replacement in REWRITES:
        spelled = spelled.str.replace(pattern, replacement, regex=True)
    example = next(filter(DATE.fullmatch, spelled), None)
    if example is None:
        return np.full(len(texts), np.nan), False
    if re.match(r"\d{4}", example):
        return _years(spelled, _format(example, day_first=False)), False
    by_day, by_month = (_years(spelled, _format(example, first)) for first in (True, False))
    lost_by_day, lost_by_month = np.isnan(by_day).sum(), np.isnan(by_month).sum()
    unsure = lost_by_day == lost_by_month and not np.array_equal(by_day, by_month, equal_nan=True)
    return by_month if lost_by_month < lost_by_day else by_day, unsure


def _format(example: str, day_first: bool) -> str:
    morning = re.sub(r"(?i)\d\d?(:[\d:]+ ?)[ap]m", r"11\1AM", example)  # the guess fails after noon
    with warnings.catch_warnings(action="ignore"):  # that the example allows only the other order
        return pd.tseries.api.guess_datetime_format(morning, dayfirst=day_first) or "ISO8601"


def _years(texts: pd.Series, spelling: str) -> Floats:
    dates = pd.to_datetime(texts, format=spelling, errors="coerce", utc=True).dt
    days = dates.day_of_year - 1 + (dates.hour + dates.minute / 60 + dates.second / 3600) / 24
    years = dates.year + days / (365 + dates.is_leap_year)
    # Four decimals tell days apart, and eight tell seconds apart.
    return np.asarray(years.round(8 if (days % 1).any() else 4), dtype=float)
