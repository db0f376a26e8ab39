"""From a Grid to named columns of data, without titles, totals, or empty rows and columns."""

import re
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pyarrow.compute as pc

from treeviz.cart.arrays import Ints
from treeviz.datasets.dataset import TableError

from .grid import SPARE_ROWS, Cells, Grid, check_shape, too_long
from .header import Row, Sample
from .numbers import looks_numeric
from .wording import counted, quoted, tidy

PADDING = " \t\n\0\x1a\xa0\u200b\u202f\u3000\ufeff"
TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|average|mean)( \(.*\))?:?", re.IGNORECASE)
LONGEST_FOOTER = 10


@dataclass(frozen=True)
class Layout:
    columns: dict[str, Cells]
    unnamed: set[str]  # columns to which the header gives no name
    rows: Ints  # the data's row numbers
    header: int  # its row number, or 0 for none
    notices: list[str]


def lay_out(grid: Grid, header: int | None) -> Layout:
    columns = [pc.utf8_trim(cells, PADDING) for cells in grid.columns]
    rows = _where(reduce(pc.or_kleene, (pc.not_equal(cells, "") for cells in columns))) + 1
    if len(rows) == 0:
        raise TableError("The file is empty.")
    check_shape(len(rows) - SPARE_ROWS, 0)
    sample = Sample(_read(columns, rows[:SPARE_ROWS]))
    if header is None:
        header = sample.header()
    elif header and header not in rows:
        raise TableError(f"Row {header} cannot be the header: it is empty.")
    data, notices = _data_rows(columns, rows, sample, header)
    if len(data) == 0:
        raise TableError("The table has column names but no rows of data.")
    names = [cells[header - 1].as_py() if header else "" for cells in columns]
    columns = [cells.take(data - 1) for cells in columns]
    names, columns, shifted = _aligned(names, columns, data)
    notices += shifted
    check_shape(len(data), len(columns))
    if len(short := _where(columns[-1].is_null())):
        notices.append(
            f"{counted(len(short), 'row')} stopped short of the last column, from row "
            f"{data[short[0]]}. The absent cells count as missing."
        )
    unique = _unique([tidy(name) or f"column {at}" for at, name in enumerate(names, 1)])
    unnamed = {given for given, name in zip(unique, names, strict=True) if header and not name}
    filled = [cells.fill_null("") for cells in columns]
    return Layout(dict(zip(unique, filled, strict=True)), unnamed, data, header, notices)


def _data_rows(
    columns: list[Cells], rows: Ints, sample: Sample, header: int
) -> tuple[Ints, list[str]]:
    data = rows[rows >= sample.start(header)]
    if header:  # files that were joined have it more than once
        names = _read(columns, np.array([header]))[header]
        if not any(map(looks_numeric, names)):
            alike = (
                pc.equal(cells, name) for cells, name in zip(columns, names, strict=True) if name
            )
            data = np.setdiff1d(data, _where(reduce(pc.and_, alike)) + 1, assume_unique=True)
    for number, row in reversed(_read(columns, data[1:][-LONGEST_FOOTER:]).items()):
        if not _is_footer(row, columns, sample):
            break
        data = data[data < number]
    notices = [] if header else ["No row names the columns, so they are numbered."]
    skipped = np.setdiff1d(rows[rows != header], data, assume_unique=True)
    if len(skipped):
        told = [
            f"row {number} ({quoted(next(filter(None, row)))})"
            for number, row in _read(columns, skipped[:3]).items()
        ]
        rest = f" and {len(skipped) - 3:,} more" if len(skipped) > 3 else ""
        notices.append(f"Skipped as titles, units, totals or notes: {', '.join(told)}{rest}.")
    return data, notices


def _is_footer(row: Row, columns: list[Cells], sample: Sample) -> bool:
    """Whether one of the last rows is a total, or a note with no other cell."""
    at, label = next((at, cell) for at, cell in enumerate(row) if cell)
    if looks_numeric(label) or pc.equal(columns[at], label).true_count > 1:
        return False
    if not any(row[at + 1 :]):
        return at < len(row) - 1 and sample.typical > 1
    # In a row that is otherwise like the data, the word is a category of its own.
    words = [cell for cell in row[at + 1 :] if cell and not looks_numeric(cell)]
    return bool(TOTAL.fullmatch(label)) and not words


def _aligned(
    names: list[str | None], columns: list[Cells], rows: Ints
) -> tuple[list[str], list[Cells], list[str]]:
    """Names and columns that belong together, without those that have neither name nor data."""
    filled = [pc.not_equal(cells, "") for cells in columns]
    used = [mask.true_count > 0 for mask in filled]
    beyond = [at for at, name in enumerate(names) if name is None and used[at]]
    notices = []
    if len(beyond) == 1 and not columns[beyond[0]].null_count and _are_row_names(columns[0]):
        names = ["", *names[:-1]]
        notices.append(
            "The header is one name short, so each row's first cell is its label, as in R."
        )
    elif names[0] == "#" and columns[-1].null_count == len(rows):  # a comment, as NumPy writes it
        names = [*names[1:], ""]
    for at, name in enumerate(names):
        if used[at] and not name and (name is None or columns[at].null_count > len(rows) / 2):
            raise too_long(rows[_where(filled[at])[0]])
    kept = [at for at, name in enumerate(names) if name or used[at]]
    return [names[at] or "" for at in kept], [columns[at] for at in kept], notices


def _are_row_names(cells: Cells) -> bool:
    fractions = pc.match_substring_regex(cells, r"^-?\d*[.,]\d+$").true_count
    return not fractions and len(cells.unique()) == len(cells)


def _unique(names: list[str]) -> list[str]:
    given: list[str] = []
    for name in names:
        choice, copy = name, 1
        while choice in given or (copy > 1 and choice in names):
            copy += 1
            choice = f"{name} ({copy})"
        given.append(choice)
    return given


def _where(mask: Cells) -> Ints:
    return np.flatnonzero(mask.fill_null(False))


def _read(columns: list[Cells], rows: Ints) -> dict[int, Row]:
    cells = [column.take(rows - 1).fill_null("").to_pylist() for column in columns]
    return dict(zip(rows.tolist(), map(list, zip(*cells, strict=True)), strict=True))
