"""What one column's cells are: numbers, dates or text, and which of them are missing.

A column is numbers when its cells are numbers written one way. A few stray words among them are
missing, and named. Anything else is text, with a notice that names the cell in the way.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treeviz.cart import plain
from treeviz.cart.arrays import Bools, Ints

from .dates import read_dates, read_times
from .grid import Cells, glance
from .numbers import MARKS, OTHER, marked, number, read_numbers, shown_mark
from .wording import Notice, Rank, Reading, counted, listed, quoted, tidy

DATES = ("date", "day-first date", "month-first date")
KINDS = {kind: kind for kind in ("number", "text", "exact text", *DATES)}

UNSAVED = "#UNSAVED!"  # stands for a formula with no saved value
MISSING = {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "\\N", "?", "-", "--", "."}
MISSING |= {"–", "—", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#NV"}
MISSING |= {UNSAVED}
# Among numbers these can mean nothing else, but among text they are categories.
NO_NUMBER = MISSING | {"None", "none", "NONE", "na", "n.a.", "missing", "unknown", "Unknown", ".."}
# Marks for missing that are categories beside any of these.
COMPANY = {"-": {"+"}, "NA": {"EU", "AF", "ZA", "APAC", "EMEA", "LATAM"}}
MOST_CATEGORIES = 1000
MOST_STRAYS = 0.2


class Decimal(NamedTuple):
    mark: str  # for columns whose own cells do not show one
    chosen: bool  # by the user
    shown: bool  # by other columns, or by the kind of file


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: str
    values: pd.Series  # floats, dates or text
    notices: list[Notice]
    padded: bool  # whether it has numbers such as 00700, which are codes

    @cached_property
    def filled(self) -> int:
        return int(self.values.count())

    @cached_property
    def distinct(self) -> int:
        return self.values.nunique()


def read_column(name: str, cells: Cells, rows: Ints, kind: str | None, decimal: Decimal) -> Column:
    """`rows` holds the cells' row numbers. With no `kind` given, the cells decide."""
    coded, notices = cells.dictionary_encode(), list[Notice]()
    texts, codes = coded.dictionary, np.asarray(coded.indices)  # each spelling is read once
    known = without(texts, NO_NUMBER)
    if reading := _in_order(known, kind, decimal):
        lost = np.asarray(known.is_valid()) & reading[0].isna().to_numpy()
        found, strays = "date" if reading[0].dtype.kind == "M" else "number", lost[codes].sum()
        few = strays <= MOST_STRAYS * np.asarray(known.is_valid())[codes].sum()
        blocking = [] if kind else _figures(texts, reading[0], lost) if few else lost.nonzero()[0]
        if len(odd := blocking if len(blocking) else lost.nonzero()[0]):
            told = f"{quoted(texts[odd[0]])} in row {rows[np.argmax(codes == odd[0])]} is not a "
            told += f"{found} like the others, so"
        if len(blocking):
            reading = None
            notices.append((Rank.DOUBT, f"{told} all are text. If not, set the type to {found}."))
        elif strays:
            told += f" it is missing ({counted(strays, 'such cell')})."
            notices.append((Rank.LOSS, f"{told} To keep it, set the type to text."))
    if (row := pc.index(cells, UNSAVED).as_py()) >= 0:
        told = f"formulas have no saved values, as in row {rows[row]}."
        notices.append((Rank.DOUBT, f"{told} Open the workbook in a spreadsheet and save it."))
    values, more = reading or _text(texts, exact=kind == "exact text")
    notices = [(rank, f"In {quoted(name)}, {text}") for rank, text in notices + more]
    padded = pc.match_substring_regex(glance(texts), r"^0\d{4,}$").true_count > 0
    values = pd.Series(values.array.take(codes))
    return Column(name, kind or (found if reading else "text"), values, notices, padded)


def _in_order(texts: Cells, kind: str | None, decimal: Decimal) -> Reading | None:
    """The reading as numbers, dates or times that suits the most texts, unless all suit few."""
    readers: list[Callable[[Cells], Reading]] = [
        lambda texts: _numbers(texts, decimal),
        lambda texts: read_dates(texts.fill_null("").to_pylist(), kind or "date"),
        lambda texts: read_times(texts.fill_null("").to_pylist()),
    ]
    if kind:
        readers = readers[::2] if kind == "number" else readers[1:2] if kind in DATES else []
    sample, best, most = glance(texts.drop_null()), None, -1
    for read in readers:
        if most < len(sample) and (count := read(sample)[0].count()) > most:
            best, most = read, count
    return best(texts) if best and (kind or most > len(sample) / 10) else None


def _figures(texts: Cells, values: pd.Series, lost: Bools) -> list[np.intp]:
    """A word says that there is no number, but 65+, <5 and 12 k say something of their own."""
    if values.dtype.kind != "f":
        return []
    long = [at for at in np.flatnonzero(values.abs() >= 2**53) if str(texts[at]).isdigit()]
    starts = {at: next(filter(str.isalnum, str(texts[at])), "") for at in np.flatnonzero(lost)}
    return [at for at, start in starts.items() if start.isnumeric()] + long  # floats round those


def _numbers(texts: Cells, decimal: Decimal) -> Reading:
    own = shown_mark(glance(texts)) or shown_mark(texts)
    mark, notices = own or decimal.mark, []
    numbers, unit = read_numbers(texts, mark)
    if unit:
        notices.append(
            (Rank.CHANGE, f"the unit {quoted(unit)} is dropped, unless the type is text.")
        )
    doubted = [] if own == "." else glance(marked(texts.filter(~np.isnan(numbers)))).to_pylist()
    if doubted and not (decimal.chosen and mark == decimal.mark):
        cell, other = doubted[0], OTHER[mark]
        told = f"{quoted(cell)} was read as {plain(number(cell, mark)[0])}. If it means"
        if all(re.fullmatch(r"(1?[1-9]|10),(?!\1$)(1?[1-9]|10)", text) for text in doubted):
            told += f" {cell.replace(',', ' and ')}, set the type to text."  # ticked boxes
            notices.append((Rank.DOUBT, told))
        elif not own and not (decimal.shown and mark in cell):
            told += f" {plain(number(cell, other)[0])}, set the decimal mark to {MARKS[other]}."
            notices.append((Rank.DOUBT, told))
    return pd.Series(numbers), notices


def _text(texts: Cells, exact: bool) -> Reading:
    if exact or len(texts) > MOST_CATEGORIES:
        return pd.Series(without(texts, {"", UNSAVED} if exact else MISSING), dtype="str"), []
    written = [tidy(text) for text in texts.to_pylist()]
    words = set(written) - MISSING
    words |= {mark for mark, company in COMPANY.items() if mark in written and words & company}
    if {word.lower() for word in words} <= {"true", "false"}:  # each program has its own spelling
        return pd.Series([w.lower() if w in words else None for w in written], dtype="str"), []
    spellings = defaultdict(list)
    for word in sorted(words, key=lambda word: (not word.istitle(), word.swapcase())):
        spellings[normalize("NFKC", word).lower().rstrip(".")].append(word)
    meaning, told = dict[str, str](), {}
    for alike in spellings.values():
        lower = alike[0].lower()
        # In short codes and in mixed case, such as aa, Aa and AaBb, the case may be the meaning.
        usual = {lower, lower.upper(), lower.title(), lower.capitalize()}.issuperset(alike)
        one = usual and bool(re.search(r"\w{3}|^no$", lower))
        meaning |= {word: alike[0] if one else word for word in alike}
        if len(alike) > 1:
            how = "one category, unless the type is exact text" if one else "different categories"
            told[how] = f"spellings such as {listed(alike)} are {how}."
    for mark in sorted((COMPANY.keys() - words) & set(written)):
        told[mark] = f"{quoted(mark)} counts as missing, unless the type is exact text."
    values = pd.Series(list(map(meaning.get, written)), dtype="str")
    return values, [(Rank.CHANGE, text) for text in told.values()]


def without(cells: Cells, marks: set[str]) -> Cells:
    absent = pc.is_in(cells, pa.array(list(marks)))
    return pc.if_else(absent, None, cells) if absent.true_count else cells
