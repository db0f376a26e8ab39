"""Dates and times of day, as people write them."""

import re

import pandas as pd

from .grid import Cells
from .wording import Rank, Reading, quoted

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
ISO = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:[\d:.]+(Z|[-+][\d:]+)?)?")
PART = rf"\d{{1,4}}|(?:{'|'.join(MONTHS)})[a-z]{{0,6}}"
# Its groups are the first part, the sign after it, the second part, the third, and any time.
DATE = re.compile(
    rf"(?i)(?:[a-z]+,? )??({PART})(?:st|nd|rd|th)?([-/. ]) ?({PART})(?:st|nd|rd|th)?"
    r"(?:\2|\.?,? )(\d{1,4})(?:[ T,]+(\d\d?:.*))?"
)
# Its groups are the hour, the minute, the second, a or p, and the zone.
CLOCK = re.compile(
    r"(?i)([01]?\d|2[0-4])(?::|\.(?=\d\d\.))([0-5]\d)(?:[:.]([0-5]\d(?:\.\d+)?))?"
    r" ?(?:([ap])\.?m\.?)? ?(?:UTC|GMT)?(Z|[-+]\d\d:?\d\d)?"
)


def read_dates(cells: Cells, kind: str) -> Reading:
    """Each text's date, or NaT. Times that name a zone are given in UTC."""
    texts = cells.fill_null("").to_pylist()
    dates, notices = _dates(texts, month_first=kind == "month-first date"), []
    if kind == "date" and not all(map(ISO.fullmatch, filter(None, texts))):
        by_month = _dates(texts, month_first=True)
        if by_month.count() > dates.count():
            dates = by_month
        elif by_month.count() == dates.count() and not by_month.equals(dates):
            cell = quoted(texts[(dates.notna() & (dates != by_month)).argmax()])
            told = f"{cell} was read with the day first. If not, set the type to month-first date."
            notices.append(told)
    future = dates[dates > pd.Timestamp.now()].dt.year
    if short := [at for at in future.index if str(future[at]) not in texts[at]]:
        told = f"the two-digit year of {quoted(texts[short[0]])} was read as {future[short[0]]},"
        notices.append(f"{told} in the future. If it is past, write the year in full.")
    return dates, [(Rank.DOUBT, text) for text in notices]


def read_times(cells: Cells) -> Reading:
    clocks = map(CLOCK.fullmatch, cells.fill_null("").to_pylist())
    hours = [c and _hour(c) + int(c[2]) / 60 + float(c[3] or 0) / 3600 for c in clocks]
    told = "times of day are hours, so that 8:30 is 8.5, unless the type is text."
    return pd.Series(hours, dtype=float), [(Rank.CHANGE, told)]


def _dates(texts: list[str], month_first: bool) -> pd.Series:
    spelled = [text if ISO.fullmatch(text) else _as_iso(text, month_first) for text in texts]
    dates = pd.to_datetime(pd.Series(spelled), format="ISO8601", errors="coerce", utc=True)
    return dates.dt.tz_localize(None).dt.as_unit("us").where(dates.dt.year.between(1, 9999))


def _as_iso(text: str, month_first: bool) -> str | None:
    date = DATE.fullmatch(text)
    if not date or not (clock := CLOCK.fullmatch(date[5] or "0:00")):
        return None
    day, between, month, year = date[1], date[2], date[3], date[4]
    if day.isdigit() and len(day) == 4:
        day, year = year, day
    elif day.isalpha() or (month_first and month.isdigit()):
        day, month = month, day
    if len(year) == 2:
        year = ("20" if year < "60" else "19") + year
    if len(year) != 4 or (between == " " and date[1].isdigit() and month.isdigit()):
        return None
    if month[:3].lower() in MONTHS:
        month = str(MONTHS.index(month[:3].lower()) + 1)
    time = f"{_hour(clock):02}:{clock[2]}:{clock[3] or '00'}{clock[5] or ''}"
    return f"{year}-{month:0>2}-{day:0>2}T{time}"


def _hour(clock: re.Match[str]) -> int:
    hour, half_of_day = int(clock[1]), clock[4]
    if not half_of_day:
        return hour
    return hour % 12 + (12 if half_of_day in "pP" else 0)
