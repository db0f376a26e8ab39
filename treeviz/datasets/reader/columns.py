"""What one column's cells are: numbers, dates or text, and which of them are missing.

A column is numbers when its cells are numbers written one way. A few stray words among them are
missing, and named. Anything else is text, with a notice that names the cell in the way.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treeviz.cart import plain
from treeviz.cart.arrays import Bools, Ints

from .dates import ISO, hours, read_dates
from .grid import Cells, glance
from .numbers import MARKS, OTHER, read_numbers, shown_mark
from .wording import Notice, Rank, counted, listed, quoted, tidy

DATES = ("date", "day-first date", "month-first date")
KINDS = {kind: kind for kind in ("number", "text", "exact text", *DATES)}

UNSAVED = "#UNSAVED!"  # stands for a formula with no saved value
MISSING = {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "\\N", "?", "-", "--", "."}
MISSING |= {"–", "—", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#NV"}
# Among numbers these can mean nothing else, but among text they are categories.
NO_NUMBER = MISSING | {"None", "none", "NONE", "na", "n.a.", "missing", "unknown", "Unknown", ".."}
# Marks for missing that are categories beside any of these.
COMPANY = {"-": {"+"}, "NA": {"EU", "AF", "ZA", "APAC", "EMEA", "LATAM"}}
MOST_CATEGORIES = 1000
MOST_STRAYS = 0.2


@dataclass(frozen=True)
class Decimal:
    """The mark for columns whose own cells do not show one, and how sure that is."""

    mark: str
    chosen: bool  # by the user
    shown: bool  # by other columns, or by the kind of file


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: str
    values: pd.Series  # floats, dates or text
    notices: list[Notice]
    padded: bool  # whether it has numbers such as 0070, which are codes

    @cached_property
    def filled(self) -> int:
        return int(self.values.count())

    @cached_property
    def distinct(self) -> int:
        return self.values.nunique()


Reading = tuple[str, pd.Series, list[Notice]]  # a kind, the values, and what to tell of them


def read_column(name: str, cells: Cells, rows: Ints, kind: str | None, decimal: Decimal) -> Column:
    """`rows` holds the cells' row numbers. With no `kind` given, the cells decide."""

    def cell(at: Any) -> str:
        return f"{quoted(cells[at])} in row {rows[at]}"

    notices = []
    if (unsaved := pc.equal(cells, UNSAVED)).true_count:
        told = f"formulas have no saved values, as in row {rows[np.argmax(unsaved)]}."
        notices.append((Rank.DOUBT, f"{told} Open the workbook in a spreadsheet and save it."))
        cells = pc.if_else(unsaved, "", cells)
    known = without(cells, NO_NUMBER)
    reading = _ordered(known, kind, decimal)
    if reading:
        found, values, _ = reading
        lost = np.asarray(known.is_valid()) & values.isna().to_numpy()
        if not kind and (blocking := _in_the_way(known, values, lost)).any():
            told = f"{cell(blocking.argmax())} is not a {found} like the others, so all are text."
            notices.append((Rank.DOUBT, f"{told} To override that, set the type to {found}."))
            reading = None
        elif lost.any():
            told = (
                f"{cell(lost.argmax())} is not a {found} written like the others, so it is missing"
            )
            told += f" ({counted(lost.sum(), 'such cell')}). To keep it, set the type to text."
            notices.append((Rank.LOSS, told))
    found, values, more = reading or _text(cells, kind or "text")
    notices = [(rank, f"In {quoted(name)}, {text}") for rank, text in notices + more]
    padded = pc.match_substring_regex(glance(cells), r"^0\d{4,}$").true_count > 0
    return Column(name, kind or found, values, notices, padded)


def _ordered(cells: Cells, kind: str | None, decimal: Decimal) -> Reading | None:
    """The reading as numbers, times or dates that suits the most cells, unless all suit few."""
    readers: list[Callable[[Cells], Reading]] = []
    if kind in (None, "number"):
        readers += [partial(_numbers, decimal=decimal), _times]
    if kind in (None, *DATES):
        readers.insert(1, partial(_dates, kind=kind))
    sample, best, most = glance(cells.drop_null()), None, -1
    for read in readers:
        if most < len(sample) and (count := read(sample)[1].count()) > most:
            best, most = read, count
    return best(cells) if best and (kind or most > MOST_STRAYS * len(sample)) else None


def _in_the_way(cells: Cells, values: pd.Series, lost: Bools) -> Bools:
    """The cells that keep a column from being read as these values."""
    if lost.sum() > MOST_STRAYS * (len(cells) - cells.null_count):
        return lost
    blocking = np.zeros_like(lost)
    if values.dtype.kind == "f":
        # A word says that there is no number, but 65+, <5 and 12 k say something of their own.
        doubted = lost | (values.abs() >= 2**53).to_numpy()  # a float would round a long code
        texts = zip(cells.filter(doubted).to_pylist(), lost[doubted], strict=True)
        blocking[doubted] = [
            _has_figure(text) if unread else text.isdigit() for text, unread in texts
        ]
    return blocking


def _has_figure(text: str) -> bool:
    return next(filter(str.isalnum, text), "").isnumeric()


def _numbers(cells: Cells, decimal: Decimal) -> Reading:
    own = shown_mark(glance(cells)) or shown_mark(cells.unique())
    mark, notices = own or decimal.mark, []
    numbers, unit = read_numbers(cells, mark)
    if unit:
        told = f"the unit {quoted(unit)} was dropped. To keep it, set the type to text."
        notices.append((Rank.CHANGE, told))
    marked = [] if own == "." else cells.filter(pc.match_substring_regex(cells, "^[^.,]*[.,]"))
    if len(marked) == 0 or (decimal.chosen and mark == decimal.mark):
        return "number", pd.Series(numbers), notices
    read, other = (read_numbers(marked[:1], either)[0][0] for either in (mark, OTHER[mark]))
    told = f"{quoted(marked[0])} was read as {plain(read)}. If it"
    if own and all(map(_is_list, glance(marked).to_pylist())):
        both = str(marked[0]).replace(",", " and ")
        notices.append((Rank.DOUBT, f"{told} means {both}, set the type to text."))
    elif np.isfinite(read + other) and not own and not (decimal.shown and mark in str(marked[0])):
        told += f" means {plain(other)}, set the decimal mark to {MARKS[OTHER[mark]]}."
        notices.append((Rank.DOUBT, told))
    return "number", pd.Series(numbers), notices


def _is_list(cell: str) -> bool:
    """Whether it could be two ticked boxes, as 1,3 could."""
    pair = re.fullmatch(r"([1-9]\d?),([1-9]\d?)", cell)
    return pair is not None and pair[1] != pair[2] and max(map(int, pair.groups())) <= 20


def _times(cells: Cells) -> Reading:
    coded = cells.dictionary_encode()
    values = pa.array(map(hours, coded.dictionary.to_pylist()), pa.float64()).take(coded.indices)
    told = "times were read as hours, so that 8:30 is 8.5. To keep them, set the type to text."
    return "number", values.to_pandas(), [(Rank.CHANGE, told)]


def _dates(cells: Cells, kind: str | None) -> Reading:
    coded = cells.dictionary_encode()
    texts, notices = coded.dictionary.to_pylist(), []
    dates = read_dates(texts, month_first=kind == "month-first date")
    if kind in (None, "date") and not all(map(ISO.fullmatch, texts)):
        by_month = read_dates(texts, month_first=True)
        differ = dates.notna() & (dates != by_month)
        if by_month.count() > dates.count():
            dates = by_month
        elif by_month.count() == dates.count() and differ.any():
            told = f"{quoted(texts[differ.argmax()])} was read with the day first."
            notices.append((Rank.DOUBT, f"{told} Otherwise, set the type to month-first date."))
    future = dates[dates > pd.Timestamp.now()].dt.year
    if at := [at for at, year in future.items() if str(year) not in texts[at]]:
        told = f"the two-digit year of {quoted(texts[at[0]])} was read as {future[at[0]]},"
        notices.append((Rank.DOUBT, f"{told} in the future. If it is past, write it in full."))
    return "date", pa.array(dates).take(coded.indices).to_pandas(), notices


def _text(cells: Cells, kind: str) -> Reading:
    coded = cells.dictionary_encode()
    if kind == "exact text" or len(coded.dictionary) > MOST_CATEGORIES:
        cells = without(cells, {""} if kind == "exact text" else MISSING)
        return kind, pd.Series(cells, dtype="str"), []
    written = [tidy(text) for text in coded.dictionary.to_pylist()]
    words = set(written) - MISSING
    words |= {mark for mark, company in COMPANY.items() if mark in written and words & company}
    meaning, changes = _categories(words)
    if words and (marks := sorted(set(written) & COMPANY.keys() - words)):
        changes.append(f"{quoted(marks[0])} counts as missing.")
    cells = pa.array(map(meaning.get, written), pa.string()).take(coded.indices)
    notices = [
        (Rank.CHANGE, f"{told} To undo that, set the type to exact text.") for told in changes
    ]
    return kind, pd.Series(cells, dtype="str"), notices


def _categories(words: set[str]) -> tuple[dict[str, str], list[str]]:
    """The category that each spelling stands for, and what to tell of that."""
    if {word.lower() for word in words} <= {"true", "false"}:  # each program has its own spelling
        return {word: word.lower() for word in words}, []
    spellings = defaultdict(list)
    for word in sorted(words, key=lambda word: (not word.istitle(), word.swapcase())):
        # In short codes and in mixed case, such as aa, Aa and AaBb, the case may be the meaning.
        usual = word in (word.lower(), word.upper(), word.title(), word.capitalize())
        careless = usual and re.search(r"\w{3}|^no$", word.lower())
        spellings[word.lower() if careless else (word,)].append(word)
    merged = [alike for alike in spellings.values() if len(alike) > 1]
    meaning = {word: alike[0] for alike in spellings.values() for word in alike}
    return meaning, [f"spellings such as {listed(alike)} are one category." for alike in merged[:1]]


def without(cells: Cells, marks: set[str]) -> Cells:
    absent = pc.is_in(cells, pa.array(list(marks)))
    return pc.if_else(absent, None, cells) if absent.true_count else cells
