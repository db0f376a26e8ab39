"""From a Grid to named columns of data, without titles, totals, or empty rows and columns."""

from collections import Counter
from collections.abc import Set
from itertools import count, pairwise

import numpy as np
import pyarrow.compute as pc

from treeviz.cart.arrays import Ints
from treeviz.datasets import TableError

from .body import Body, Row
from .ends import DEEPEST, trimmed
from .grid import SPARE_ROWS, Cells, Grid, check_shape
from .survey import FileOptions
from .wording import Notice, Rank, counted, quoted, tidy

DETAIL = 2  # cells, as in "Rows,40"
RUN = 3  # names in order, which data would seldom be
YEARS, YEAR_STEPS = range(1900, 2101), ({1}, {5}, {10})
PLAINLY_MORE = 3  # times as many names unlike their columns as like them
MOST_NAMED = 8  # rows in a notice


def lay_out(
    body: Body, remarks: Set[int], asked: FileOptions
) -> tuple[dict[str, Cells], int, Ints, list[Notice]]:
    """The columns by name, the row of the header or 0, the rows of data, and notices."""
    grid, notices = body.grid, list[Notice]()
    header, first, last = asked.header, asked.first_row, asked.last_row
    if max(first or 0, last or 0) > grid.rows[-1]:
        raise TableError(f"The file ends at row {grid.rows[-1]}, so the data cannot go further.")
    if header is None:
        header = _header(body, remarks, before=first or last or grid.rows[-1] + 1)
        notices += _header_doubt(body, header)
    elif header and header not in grid.rows:
        raise TableError(f"Row {header} cannot be the header: it is empty.")
    if first and not header < first <= (last or first):
        raise TableError("The first row must be below the header, and not below the last row.")
    rows, doubts = _data_rows(body, header, first, last)
    if doubts:
        told = f"Kept, though it may be a note or a summary: {_named(grid, doubts)}."
        notices.append((Rank.DOUBT, f"{told} To skip it, set the first or the last row."))
    skipped = np.setdiff1d(grid.rows, np.append(rows, header), assume_unique=True).tolist()
    if skipped:
        told = f"Skipped as no part of the data: {_named(grid, skipped)}."
        notices.append((Rank.LOSS, f"{told} To change that, set the first or the last row."))
    return _columns(grid, header, rows, notices), header, rows, notices


def _header(body: Body, remarks: Set[int], before: int) -> int:
    """The fullest row of names above the data, or 0. One of the `remarks` loses a tie."""
    top = [number for number in body.grid.rows[:SPARE_ROWS].tolist() if number < before]
    candidates: list[int] = []
    for number in filter(body.full.__contains__, top[_count_details(body, top) :]):
        row = _above_the_rest(body, number)
        # Below a row of names, free text may as well be data.
        is_below_names = bool(set(candidates) - remarks)
        if (is_below_names and row.free and not row.words) or not _could_be_names(row):
            break
        candidates.append(number)
    return max(candidates, key=lambda n: (_count_names(body, n), n not in remarks), default=0)


def _above_the_rest(body: Body, number: int) -> Row:
    return Row(body, number, body.grid.rows[body.grid.rows > number])


def _count_details(body: Body, top: list[int]) -> int:
    """How many rows such as "Rows,40", which can pass for data, are set apart above the header."""
    for at, (above, number) in enumerate(pairwise(top[:DEEPEST]), 1):
        if body.filled[above] > DETAIL or at > sum(below > number for below in body.typical):
            break
        apart = number - above > body.spacing or body.filled[number] > DETAIL
        if apart and body.words(number) and body.cells[number] != body.cells[top[0]]:
            row = _above_the_rest(body, number)
            if _could_be_names(row) and not row.categories:
                return at
    return 0


def _could_be_names(row: Row) -> bool:
    if row.categories:  # a name may happen to be a category too, if the others are plainly not
        return row.words > row.like or row.unlike + row.new >= PLAINLY_MORE * row.like
    numbers = [row.body.cells[row.number][at] for at in row.numbers]
    return row.words >= len(numbers) or _count_up(numbers, row.unlike + row.new + row.free > 0)


def _count_up(names: list[str], beside_words: bool) -> bool:
    """Whether numbers run 0, 1, 2, as pandas names columns, or are years or questions in order."""
    if len(names) + beside_words < RUN or not all(n.isdecimal() and len(n) <= 4 for n in names):
        return False
    first, steps = int(names[0]), {int(after) - int(name) for name, after in pairwise(names)}
    if first in YEARS:
        return steps in YEAR_STEPS
    questions = first == 1 and beside_words and len(names) >= RUN
    return steps == {1} and (first == 0 or questions)


def _count_names(body: Body, number: int) -> int:
    """Different names over columns that are in use. The first column may do without one."""
    columns = zip(body.cells[number], *(body.cells[row] for row in body.full), strict=True)
    return len({name for name, *cells in list(columns)[1:] if name and sum(map(bool, cells)) > 1})


def _header_doubt(body: Body, header: int) -> list[Notice]:
    if not header:
        told = "No row names the columns, so they are numbered. If one does, set the header row."
        return [(Rank.DOUBT, told)]
    row = _above_the_rest(body, header)
    if row.unlike + row.new > PLAINLY_MORE * row.like:
        return []
    told = f"The columns are named by {_named(body.grid, [header])}."
    return [(Rank.DOUBT, f"{told} If that is data, set the header row to 0.")]


def _data_rows(
    body: Body, header: int, first: int | None, last: int | None
) -> tuple[Ints, list[int]]:
    """The rows of data, and those of them that are in doubt. An end that is set stays as set."""
    rows = body.grid.rows
    rows = rows[(rows >= (first or header + 1)) & (rows <= (last or rows[-1]))]
    if header and not (first and last):
        copies = set(_copies(body.grid, header, rows).tolist()) - {first, last}
        rows = rows[~np.isin(rows, list(copies))]
    at_top, at_bottom = list[int](), list[int]()
    if not last:
        upwards, at_bottom = trimmed(body, rows[::-1])
        rows = upwards[::-1]
    if not first:
        rows, at_top = trimmed(body, rows)
    if len(rows) == 0:
        raise TableError("The table has column names but no rows of data.")
    return rows, [row for row in sorted({*at_top, *at_bottom} - {first, last}) if row in rows]


def _copies(grid: Grid, header: int, rows: Ints) -> Ints:
    """The rows that repeat the header, as in files that were joined."""
    names = grid.row(header)
    for at, name in enumerate(names):
        rows = rows[np.asarray(pc.equal(grid.column(at, rows), name))]
    return rows if any(name[:1].isalpha() for name in names) else rows[:0]


def _columns(grid: Grid, header: int, rows: Ints, notices: list[Notice]) -> dict[str, Cells]:
    """Names and cells that belong together, without the columns that have neither."""
    columns = [grid.column(at, rows) for at in range(grid.width)]
    filled = [np.asarray(pc.binary_length(cells)) > 0 for cells in columns]
    widths, names = grid.widths[rows], grid.row(header)
    width = grid.widths[header] if header else Counter(widths.tolist()).most_common(1)[0][0]
    if names[0] == "#" and (widths < width).all():  # a comment, as NumPy writes it
        names, width = [*names[1:], ""], width - 1
    elif (widths == width + 1).all() and filled[width].any() and _are_labels(columns[0]):
        names, width = ["", *names[:-1]], width + 1
        told = "The header is one name short, so each row's first cell is its label, as in R."
        notices.append((Rank.CHANGE, told))
    if long := [mask.argmax() for mask in filled[width:] if mask.any()]:
        raise TableError(
            f"Row {rows[min(long)]} has more cells than the table has columns. "
            "If a cell holds the separator, put it in quotation marks."
        )
    kept = [at for at in range(width) if names[at] or filled[at].any()]
    check_shape(len(rows), len(kept))
    if len(short := rows[widths <= max(kept)]):
        told = f"{counted(len(short), 'row')} stopped short, from row {short[0]}."
        notices.append((Rank.DOUBT, f"{told} The absent cells count as missing."))
    return dict(zip(_unique_names(names, kept), (columns[at] for at in kept), strict=True))


def _unique_names(header: list[str], kept: list[int]) -> list[str]:
    """For the kept columns. One with no name is "column 3", and a second "age" is "age (2)"."""
    names: list[str] = []
    for place, at in enumerate(kept, 1):
        name = choice = tidy(header[at]) or f"column {place}"
        copies = (f"{name} ({copy})" for copy in count(2))
        while choice in names or (choice != name and choice in header):
            choice = next(copies)
        names.append(choice)
    return names


def _are_labels(cells: Cells) -> bool:
    fractions = pc.match_substring_regex(cells, r"^-?\d*[.,]\d+$").true_count
    return not fractions and len(cells.unique()) == len(cells)


def _named(grid: Grid, rows: list[int]) -> str:
    told = [f"row {row} ({quoted(next(filter(None, grid.row(row))))})" for row in rows[:MOST_NAMED]]
    rest = f" and {len(rows) - MOST_NAMED:,} more" if len(rows) > MOST_NAMED else ""
    return ", ".join(told) + rest
