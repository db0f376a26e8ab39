"""Dates and times of day, as people write them."""

import re

import pandas as pd

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
ISO = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:[\d:.]+(Z|[-+][\d:]+)?)?")
PART = rf"\d{{1,4}}|(?:{'|'.join(MONTHS)})[a-z]{{0,6}}"
DATE = re.compile(
    rf"(?i)(?:[a-z]+,? )??({PART})(?:st|nd|rd|th)?([-/. ]) ?({PART})(?:st|nd|rd|th)?"
    r"(?:\2|\.?,? )(\d{1,4})(?:[ T,]+(\d\d?:.*))?"
)
CLOCK = re.compile(
    r"(?i)(\d\d?)(?::|\.(?=\d\d\.))([0-5]\d)(?:[:.]([0-5]\d(?:\.\d+)?))? ?(?:([ap])\.?m\.?)?"
    r" ?(?:UTC|GMT)?(Z|[-+]\d\d:?\d\d)?"
)


def read_dates(texts: list[str], month_first: bool) -> pd.Series:
    """Each text's date, or NaT. Times that name a zone are given in UTC."""
    spelled = [text if ISO.fullmatch(text) else _as_iso(text, month_first) for text in texts]
    dates = pd.to_datetime(pd.Series(spelled), format="ISO8601", errors="coerce", utc=True)
    dates = dates.dt.tz_localize(None).dt.as_unit("us")
    return dates.where(dates.dt.year.between(1, 9999))


def hours(text: str) -> float | None:
    """A time of day in hours since midnight."""
    if not (clock := CLOCK.fullmatch(text)) or (hour := _hour(clock)) > 24:
        return None
    return hour + int(clock[2]) / 60 + float(clock[3] or 0) / 3600


def _as_iso(text: str, month_first: bool) -> str | None:
    date = DATE.fullmatch(text)
    if not date or not (clock := CLOCK.fullmatch(date[5] or "0:00")):
        return None
    day, month, year = date[1], date[3], date[4]
    if day.isdigit() and len(day) == 4:
        day, year = year, day
    elif day.isalpha() or (month_first and month.isdigit()):
        day, month = month, day
    if len(year) == 2:
        year = ("20" if year < "60" else "19") + year
    if len(year) != 4 or (date[2] == " " and date[1].isdigit() and month.isdigit()):
        return None
    if month[:3].lower() in MONTHS:
        month = str(MONTHS.index(month[:3].lower()) + 1)
    time = f"{_hour(clock):02}:{clock[2]}:{clock[3] or '00'}{clock[5] or ''}"
    return f"{year}-{month:0>2}-{day:0>2}T{time}"


def _hour(clock: re.Match[str]) -> int:
    if not clock[4]:
        return int(clock[1])
    return int(clock[1]) % 12 + (12 if clock[4] in "pP" else 0)
