"""What one column's cells are: numbers, dates or text, and which of them are missing.

A column is numbers when its cells are numbers written one way. A few stray words among them are
missing, and named. Anything else is text, with a notice that names the cell in the way.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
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
MOST_STRAYS = 0.2  # of a column's cells
FEW_SUITED = 0.1  # of its spellings: with no more numbers or dates than this it is plainly text
TICKED_BOXES = re.compile(r"(1?[1-9]|10),(?!\1$)(1?[1-9]|10)")
Reader = Callable[[Cells], Reading]


class UsualMark(NamedTuple):
    mark: str  # for columns whose own cells do not show one
    chosen: bool = False  # by the user
    shown: bool = False  # by other columns, or by the kind of file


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


class Spellings:
    """The different texts of a column, so that each is read only once."""

    def __init__(self, cells: Cells, rows: Ints) -> None:
        coded = cells.dictionary_encode()
        self.texts, self.codes, self.rows = coded.dictionary, np.asarray(coded.indices), rows

    def count(self, chosen: Bools) -> int:
        return int(chosen[self.codes].sum())

    def first(self, chosen: Bools) -> str:
        row = self.rows[chosen[self.codes].argmax()]
        return f"{quoted(self.texts[chosen.argmax()])} in row {row}"


def read_column(name: str, cells: Cells, rows: Ints, kind: str | None, usual: UsualMark) -> Column:
    """`rows` holds the cells' row numbers. With no `kind` given, the cells decide."""
    spellings = Spellings(cells, rows)
    values, notices = _numbers_or_dates(spellings, kind, usual)
    if values is None:
        values, more = _text(spellings.texts, exact=kind == "exact text")
        notices += more
    if pc.index(spellings.texts, UNSAVED).as_py() >= 0:
        told = f"formulas have no saved values, as in row {rows[pc.index(cells, UNSAVED).as_py()]}."
        notices.append((Rank.DOUBT, f"{told} Open the workbook in a spreadsheet and save it."))
    notices = [(rank, f"In {quoted(name)}, {text}") for rank, text in notices]
    padded = pc.match_substring_regex(glance(spellings.texts), r"^0\d{4,}$").true_count > 0
    values = pd.Series(values.array.take(spellings.codes))
    return Column(name, kind or _kind(values), values, notices, padded)


def _kind(values: pd.Series) -> str:
    return {"f": "number", "M": "date"}.get(values.dtype.kind, "text")


def _numbers_or_dates(
    spellings: Spellings, kind: str | None, usual: UsualMark
) -> tuple[pd.Series | None, list[Notice]]:
    """Each spelling's value, or None if the column is text."""
    texts = without(spellings.texts, NO_NUMBER)
    read = _best_reader(glance(texts.drop_null()), kind, usual)
    if read is None:
        return None, []
    values, notices = read(texts)
    filled, found = np.asarray(texts.is_valid()), _kind(values)
    strays = filled & values.isna().to_numpy()
    has_digits = np.asarray(pc.match_substring_regex(spellings.texts, r"\pN"))
    if not kind and spellings.count(strays & ~has_digits) > spellings.count(filled) / 2:
        return None, []  # plainly text, though a few of its words are like numbers
    many = spellings.count(strays) > MOST_STRAYS * spellings.count(filled)
    in_the_way = strays if many else _odd_figures(texts, values, strays)
    if in_the_way.any() and not kind:
        told = f"{spellings.first(in_the_way)} is not a {found} like the others, so all are text."
        return None, [(Rank.DOUBT, f"{told} If not, set the type to {found}.")]
    if strays.any():
        told = f"{spellings.first(strays)} is not a {found} like the others, so it is missing"
        cells = counted(spellings.count(strays), "such cell")
        notices.append((Rank.LOSS, f"{told} ({cells}). To keep it, set the type to text."))
    return values, notices


def _best_reader(sample: Cells, kind: str | None, usual: UsualMark) -> Reader | None:
    """Of numbers, dates and times, the one that suits the most texts, unless all suit few."""
    numbers, dates = partial(_numbers, usual=usual), partial(read_dates, kind=kind or "date")
    if kind in DATES:
        return dates
    if kind in ("text", "exact text"):
        return None
    suited: dict[Reader, int] = {}
    for read in (numbers, read_times) if kind else (numbers, dates, read_times):
        suited[read] = read(sample)[0].count()
        if suited[read] == len(sample):
            break
    best = max(suited, key=suited.__getitem__)
    return best if kind or suited[best] > FEW_SUITED * len(sample) else None


def _odd_figures(texts: Cells, values: pd.Series, strays: Bools) -> Bools:
    """A word says that there is no number, but 65+, <5 and 12 k say something of their own."""
    odd = np.zeros_like(strays)
    if _kind(values) == "number":
        for at in np.flatnonzero(strays):
            odd[at] = next(filter(str.isalnum, str(texts[at])), "").isnumeric()
        for at in np.flatnonzero(values.abs() >= 2**53):  # a float would round it
            odd[at] = str(texts[at]).isdigit()
    return odd


def _numbers(texts: Cells, usual: UsualMark) -> Reading:
    own = shown_mark(glance(texts)) or shown_mark(texts)
    numbers, unit = read_numbers(texts, own or usual.mark)
    told = f"the unit {quoted(unit)} is dropped, unless the type is text."
    notices = [(Rank.CHANGE, told)] if unit else []
    if own != ".":
        notices += _mark_doubt(glance(marked(texts.filter(~np.isnan(numbers)))), own, usual)
    return pd.Series(numbers), notices


def _mark_doubt(cells: Cells, own: str | None, usual: UsualMark) -> list[Notice]:
    """The other reading of numbers with a point or a comma, if they have one."""
    texts, mark = cells.to_pylist(), own or usual.mark
    if not texts or (usual.chosen and mark == usual.mark):
        return []
    cell, other = texts[0], OTHER[mark]
    if all(map(TICKED_BOXES.fullmatch, texts)):
        meaning, remedy = cell.replace(",", " and "), "type to text"
    elif own or (usual.shown and mark in cell):
        return []
    else:
        meaning, remedy = plain(number(cell, other)[0]), f"decimal mark to {MARKS[other]}"
    told = f"{quoted(cell)} was read as {plain(number(cell, mark)[0])}."
    return [(Rank.DOUBT, f"{told} If it means {meaning}, set the {remedy}.")]


def _text(texts: Cells, exact: bool) -> Reading:
    if exact or len(texts) > MOST_CATEGORIES:
        return pd.Series(without(texts, {"", UNSAVED} if exact else MISSING), dtype="str"), []
    written = [tidy(text) for text in texts.to_pylist()]
    words = set(written) - MISSING
    words |= {mark for mark, company in COMPANY.items() if mark in written and words & company}
    if {word.lower() for word in words} <= {"true", "false"}:  # each program has its own spelling
        return pd.Series([w.lower() if w in words else None for w in written], dtype="str"), []
    meaning, told = _merged(words)
    for mark in sorted((COMPANY.keys() - words) & set(written)):
        told.append(f"{quoted(mark)} counts as missing, unless the type is exact text.")
    values = pd.Series(list(map(meaning.get, written)), dtype="str")
    return values, [(Rank.CHANGE, text) for text in told]


def _merged(words: set[str]) -> tuple[dict[str, str], list[str]]:
    """Each word's category, as "Yes" is for "yes" and "YES", and what to tell of such spellings."""
    spellings = defaultdict(list)
    for word in sorted(words, key=lambda word: (not word.istitle(), word.swapcase())):
        spellings[normalize("NFKC", word).lower().rstrip(".")].append(word)
    meaning, examples = dict[str, str](), {}
    for alike in spellings.values():
        lower = alike[0].lower()
        # In short codes and in mixed case, such as aa, Aa and AaBb, the case may be the meaning.
        usual = {lower, lower.upper(), lower.title(), lower.capitalize()}.issuperset(alike)
        one = usual and bool(re.search(r"\w{3}|^no$", lower))
        meaning |= {word: alike[0] if one else word for word in alike}
        if len(alike) > 1:
            how = "one category, unless the type is exact text" if one else "different categories"
            examples[how] = listed(alike)
    return meaning, [f"spellings such as {example} are {how}." for how, example in examples.items()]


def without(cells: Cells, marks: set[str]) -> Cells:
    absent = pc.is_in(cells, pa.array(list(marks)))
    return pc.if_else(absent, None, cells) if absent.true_count else cells
