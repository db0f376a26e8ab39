"""What one column's cells are: numbers, text or dates, and which of them are missing."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treeviz.cart import plain
from treeviz.cart.arrays import Floats, Ints
from treeviz.datasets.task import MOST_NUMBERED_CLASSES

from .dates import looks_like_dates, read_dates
from .grid import Cells
from .numbers import (
    GLANCE,
    MARKS,
    OTHER,
    either_way,
    mixes_units,
    read_numbers,
    read_plain,
    shown_mark,
    without_unit,
)
from .wording import counted, listed, quoted, tidy

Kind = Literal["number", "text", "exact text", "date"]
KINDS: tuple[Kind, ...] = ("number", "text", "exact text", "date")

MISSING = {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "\\N", "?", "-", "--", "."}
MISSING |= {"–", "—", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#NV"}
# Among numbers these can mean nothing else, but among text they are categories.
NO_NUMBER = MISSING | {"None", "none", "NONE", "na", "n.a.", "missing", "unknown", "Unknown", ".."}
MOST_CATEGORIES = 1000


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    values: pd.Series  # floats or text, with NaN for missing
    notices: tuple[str, ...] = ()  # worth telling if the column is used

    @cached_property
    def filled(self) -> int:
        return int(self.values.count())

    @cached_property
    def distinct(self) -> int:
        return self.values.nunique()


@dataclass(frozen=True)
class Decimal:
    """The mark for columns whose own cells do not show one, and what it rests on."""

    mark: str
    basis: Literal["choice", "other columns", "separator"]


def read_column(name: str, cells: Cells, rows: Ints, kind: Kind | None, decimal: Decimal) -> Column:
    """`rows` holds the cells' row numbers. With no `kind` given, the cells decide."""
    known = _without(cells, NO_NUMBER)
    if kind in (None, "number") and (column := _numbers(name, known, rows, kind, decimal)):
        return column
    if kind == "date" or (not kind and looks_like_dates(known.drop_null()[:GLANCE].to_pylist())):
        return _dates(name, known, rows)
    return _text(name, cells, exact=kind == "exact text")


def _numbers(
    name: str, cells: Cells, rows: Ints, kind: Kind | None, decimal: Decimal
) -> Column | None:
    numbers, notices = read_plain(cells, decimal.mark), []
    written = cells.drop_null()
    if numbers is None:
        cells = without_unit(cells)
        written = cells.drop_null().unique()
        glance = read_numbers(written[:GLANCE], decimal.mark)
        if not kind and (np.isnan(glance).mean() > 0.5 or mixes_units(written)):
            return None
    # Bare numbers with a point need no second look, unless a semicolon file raised the doubt.
    if numbers is None or decimal.mark == "," or decimal.basis == "separator":
        own = shown_mark(written[:GLANCE]) or shown_mark(written)
        numbers = read_numbers(cells, own or decimal.mark) if numbers is None else numbers
        notices += [] if own else _doubt(name, written, decimal)
    if not kind and not _are_numbers(cells, numbers):
        return None
    notices += _unread(name, cells, numbers, rows, "a number")
    return Column(name, "number", pd.Series(numbers), tuple(notices))


def _are_numbers(cells: Cells, numbers: Floats) -> bool:
    """Whether cells that are no numbers are slips, rather than categories such as 1, 2, 3+."""
    read = numbers[~np.isnan(numbers)]
    if len(read) == 0:
        return False
    words = len(cells.filter(np.isnan(numbers)).drop_null().unique())
    too_large = np.abs(read).max() >= 2**53
    if not words and not too_large:
        return True
    values = np.unique(read)
    if too_large and len(values) + words < len(cells.drop_null().unique()):
        return False  # long codes, which floats cannot tell apart
    few = len(values) <= min(MOST_NUMBERED_CLASSES, len(read) / 2) and not (values % 1).any()
    return not words or (4 * words <= len(values) and not few)


def _doubt(name: str, cells: Cells, decimal: Decimal) -> list[str]:
    cell = None if decimal.basis == "choice" else either_way(cells)
    if cell is None or (decimal.basis == "other columns" and decimal.mark in cell):
        return []
    marks = decimal.mark, OTHER[decimal.mark]
    read, other = (plain(read_numbers(pa.array([cell]), mark)[0]) for mark in marks)
    return [
        f"In {quoted(name)}, {quoted(cell)} was read as {read}. "
        f"If it means {other}, set the decimal mark to {MARKS[marks[1]]}."
    ]


def _dates(name: str, cells: Cells, rows: Ints) -> Column:
    texts = cells.drop_null().unique()
    years, unsure = read_dates(texts.to_pylist())
    values = pa.array(years).take(pc.index_in(cells, texts)).to_numpy(zero_copy_only=False)
    notices = [f"{quoted(name)} holds dates, used as years: 2024.5 is early July 2024."]
    if unsure:
        notices.append(
            f"In {quoted(name)}, dates such as {quoted(texts[0])} were read with the day first. "
            "If the month is first, write them as year-month-day."
        )
    notices += _unread(name, cells, values, rows, "a date")
    return Column(name, "date", pd.Series(values), tuple(notices))


def _unread(name: str, cells: Cells, values: Floats, rows: Ints, what: str) -> list[str]:
    lost = np.flatnonzero(np.isnan(values) & np.asarray(cells.is_valid()))
    if len(lost) == 0:
        return []
    return [
        f"{quoted(name)} has {counted(len(lost), 'cell')} that could not be read as {what}, "
        f"counted as missing: {quoted(cells[lost[0]])} in row {rows[lost[0]]}"
        f"{' is the first' * (len(lost) > 1)}."
    ]


def _text(name: str, cells: Cells, exact: bool) -> Column:
    texts = cells.unique()
    notices: list[str] = []
    if exact:
        cells = _without(cells, {""})
    elif len(texts) > MOST_CATEGORIES:
        cells = _without(cells, MISSING)
    else:
        written = [tidy(text) for text in texts.to_pylist()]
        meaning, notices = _categories(name, written)
        cells = pa.array(map(meaning.get, written), pa.string()).take(pc.index_in(cells, texts))
    return Column(
        name, "exact text" if exact else "text", pd.Series(cells, dtype="str"), tuple(notices)
    )


def _categories(name: str, written: list[str]) -> tuple[dict[str, str], list[str]]:
    """The category that each spelling stands for, with missing ones left out, and notices."""
    words = set(written) - MISSING
    if "+" in words and "-" in written:
        words.add("-")
    if "NA" in written and words & {"EU", "AF", "ZA"} and all(len(word) <= 4 for word in words):
        words.add("NA")  # North America, or Namibia
    if {word.lower() for word in words} <= {"true", "false"}:  # each program has its own spelling
        return {word: word.lower() for word in words}, []
    spellings = defaultdict(list)
    for word in sorted(words, key=lambda word: (not word.istitle(), word.swapcase())):
        # In short codes and in mixed case, such as aa, Aa and AaBb, the case may be the meaning.
        usual = word in (word.lower(), word.upper(), word.title(), word.capitalize())
        careless = usual and re.search(r"\w{3}|^no$", word.lower())
        spellings[word.lower() if careless else (word,)].append(word)
    notices = []
    if merged := next((alike for alike in spellings.values() if len(alike) > 1), None):
        notices.append(f"In {quoted(name)}, spellings such as {listed(merged)} are one category.")
    meaning = {word: alike[0] for alike in spellings.values() for word in alike}
    kept = sorted(set(meaning.values()))
    lowered = Counter(word.lower() for word in kept)
    if apart := [word for word in kept if lowered[word.lower()] > 1]:
        notices.append(f"In {quoted(name)}, {listed(apart)} are different categories.")
    return meaning, notices


def _without(cells: Cells, marks: set[str]) -> Cells:
    absent = pc.is_in(cells, pa.array(list(marks)))
    return pc.if_else(absent, None, cells) if absent.true_count else cells
