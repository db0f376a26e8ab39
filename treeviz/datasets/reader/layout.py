"""From a Grid to named columns of data, without titles, totals, or empty rows and columns.

A row at the top or the bottom belongs to the table when it looks like the body. In doubt it is
kept and pointed at, and the rows that are skipped are listed.
"""

from collections import Counter
from itertools import count, pairwise, takewhile

import numpy as np
import pyarrow.compute as pc

from treeviz.cart.arrays import Ints
from treeviz.datasets import TableError

from .body import FREE, KNOWN, NEW, NUMBER, STRANGE, WORD, Body, Verdict
from .grid import SPARE_ROWS, Cells, Grid, check_shape
from .wording import Notice, Rank, counted, quoted, tidy

DEEPEST = 12  # how many rows at either end may be no data, besides thin ones


def lay_out(
    body: Body, remarks: set[int], header: int | None, first: int | None, last: int | None
) -> tuple[dict[str, Cells], int, Ints, list[Notice]]:
    """The columns by name, the row of the header or 0, the rows of data, and notices."""
    grid, notices = body.grid, list[Notice]()
    if max(first or 0, last or 0) > grid.rows[-1]:
        raise TableError(f"The file ends at row {grid.rows[-1]}, so the data cannot go further.")
    if header is None:
        header = _header(body, remarks, before=first or last or grid.rows[-1] + 1)
        notices += _header_doubt(body, header)
    elif header and header not in grid.rows:
        raise TableError(f"Row {header} cannot be the header: it is empty.")
    if first and not header < first <= (last or first):
        raise TableError("The first row must be below the header, and not below the last row.")
    rows = grid.rows[(grid.rows >= (first or header + 1)) & (grid.rows <= (last or np.inf))]
    if header:  # files that were joined have it more than once
        included = np.arange(first or last or 0, (last or first or 0) + 1)
        rows = np.setdiff1d(rows, np.setdiff1d(_copies(grid, header, rows), included), True)
    doubts: list[int] = []
    if not last:
        rows = _trimmed(body, rows[::-1], doubts)[::-1]
    if not first:
        rows = _trimmed(body, rows, doubts)
    if len(rows) == 0:
        raise TableError("The table has column names but no rows of data.")
    if doubts := sorted(set(doubts) & set(rows.tolist()) - {first, last}):
        told = f"Kept, though it may be a note or a summary: {_named(grid, doubts)}."
        notices.append((Rank.DOUBT, f"{told} To skip it, set the first or the last row."))
    if skipped := np.setdiff1d(grid.rows, np.append(rows, header), True).tolist():
        told = f"Skipped as no part of the data: {_named(grid, skipped)}."
        notices.append((Rank.LOSS, f"{told} To change that, set the first or the last row."))
    return _columns(grid, header, rows, notices), header, rows, notices


def _header(body: Body, remarks: set[int], before: int) -> int:
    """The fullest row of names above the data, or 0."""
    top = [n for n in body.grid.rows[:SPARE_ROWS].tolist() if n < before]
    for at, number in enumerate(top[1:DEEPEST], 1):
        # Details such as "Rows,40" can pass for data, but an empty row sets them apart.
        few = at <= sum(below > number for below in body.sound)
        if not few or body.filled[top[at - 1]] > 2 or body.cells[number] == body.cells[top[0]]:
            break
        apart = number - top[at - 1] > body.spacing or body.filled[number] > 2
        if apart and (looks := _as_names(body, number)) and looks[WORD] and not looks[KNOWN]:
            top = top[at:]
            break
    ranks: dict[int, tuple[int, bool]] = {}
    for number in (n for n in top if n not in body.thin):
        looks = _as_names(body, number)
        # Below a row of names, free text may as well be data.
        if not looks or (ranks.keys() - remarks and looks[FREE] and not looks[WORD]):
            break
        names = {cell for at, cell in enumerate(body.cells[number]) if at and body.used[at]}
        ranks[number] = len(names - {""}), number not in remarks
    return max(ranks, key=ranks.__getitem__, default=0)


def _as_names(body: Body, number: int) -> Counter[str] | None:
    """How a row's cells look above the later rows, if they could be the columns' names."""
    by_cell = body.looks(number, body.grid.rows[body.grid.rows > number])
    looks = Counter(by_cell)
    odd = looks[WORD] + looks[STRANGE] + looks[NEW]
    numbers = [c for c, look in zip(body.cells[number], by_cell, strict=True) if look == NUMBER]
    like = 2 * looks[KNOWN] + (0 if _count_columns(numbers, odd + looks[FREE]) else len(numbers))
    return looks if looks[WORD] >= like or (odd > like and not numbers) else None


def _count_columns(numbers: list[str], words: int) -> bool:
    """Whether numbers run 0, 1, 2, as pandas names columns, or are years or questions in order."""
    if len(numbers) < 3 - bool(words) or not all(n.isdecimal() and len(n) < 5 for n in numbers):
        return False
    first, *others = map(int, numbers)
    steps = {b - a for a, b in pairwise([first, *others])}
    if first == 0 and others[-1] == 0:  # X and y, joined
        return len(others) > 1 and others[:-1] == list(range(1, len(others)))
    counts = first == 0 or (first == 1 and words > 0 and len(numbers) > 2)
    return (counts and steps == {1}) or (1900 <= first <= 2100 and steps in ({1}, {5}, {10}))


def _header_doubt(body: Body, header: int) -> list[Notice]:
    if not header:
        told = "No row names the columns, so they are numbered. If one does, set the header row."
        return [(Rank.DOUBT, told)]
    looks = _as_names(body, header) or Counter()
    if looks[WORD] + looks[STRANGE] + looks[NEW] > 3 * (looks[NUMBER] + looks[KNOWN]):
        return []
    told = f"The columns are named by {_named(body.grid, [header])}."
    return [(Rank.DOUBT, f"{told} If that is data, set the header row to 0.")]


def _copies(grid: Grid, header: int, rows: Ints) -> Ints:
    names = grid.row(header)
    for at, name in enumerate(names):
        rows = rows[np.asarray(pc.equal(grid.column(at, rows), name))]
    return rows if any(name[:1].isalpha() for name in names) else rows[:0]


def _trimmed(body: Body, rows: Ints, doubts: list[int]) -> Ints:
    """Without the rows at the start that are no data. Those in doubt are added to `doubts`."""

    def verdict(at: int, cut: int, after_notes: bool = False) -> Verdict:
        apart = abs(rows[cut - 1] - rows[cut]) > body.spacing
        return body.verdict(rows[at], rows[cut:], apart, after_notes)

    near = list(takewhile(body.cells.__contains__, rows[:-2][:SPARE_ROWS].tolist()))
    depth = min(len(near), DEEPEST + len(body.thin.intersection(near)))
    # The deepest cut is tried first, since a mean must be judged without the total above it.
    for cut in range(depth, -1, -1):
        if cut and (inner := verdict(cut - 1, cut)) > Verdict.DATA:
            outer = [verdict(at, cut) for at in range(cut)]
            summed = Verdict.SUM in outer and NUMBER in body.looks(rows[cut - 1], rows[cut:])
            if Verdict.DATA not in outer and (summed or inner >= Verdict.NO_DATA):
                break
            if inner >= Verdict.NO_DATA:
                doubts.append(int(rows[cut - 1]))
    while 0 < cut < depth and verdict(cut, cut + 1, after_notes=True) >= Verdict.NO_DATA:
        cut += 1
    if cut < depth and verdict(cut, cut + 1) >= Verdict.DOUBT:
        doubts.append(int(rows[cut]))
    return rows[cut:]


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
    named: dict[str, Cells] = {}
    for place, at in enumerate(kept, 1):
        name = choice = tidy(names[at]) or f"column {place}"
        copies = (f"{name} ({copy})" for copy in count(2))
        while choice in named or (choice != name and choice in names):
            choice = next(copies)
        named[choice] = columns[at]
    return named


def _are_labels(cells: Cells) -> bool:
    fractions = pc.match_substring_regex(cells, r"^-?\d*[.,]\d+$").true_count
    return not fractions and len(cells.unique()) == len(cells)


def _named(grid: Grid, rows: list[int]) -> str:
    told = [f"row {number} ({quoted(next(filter(None, grid.row(number))))})" for number in rows[:8]]
    return ", ".join(told) + (f" and {len(rows) - 8:,} more" if len(rows) > 8 else "")
