"""A file's cells as text, before anything is made of them, and the limits on their number."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from treeviz.cart.arrays import Ints
from treeviz.datasets import TableError

Cells: TypeAlias = pa.Array

MOST_BYTES = 50 * 2**20
MOST_ROWS = 200_000
MOST_COLUMNS = 500
MOST_CLASSES = 50
SPARE_ROWS = 100  # for titles, the header and totals, until they are told from the data
BATCH = 200  # rows, so that few cells are Python objects at a time
GLANCE = 50  # cells
PADDING = " \t\n\0\x1a\xa0\u200b\u202f\u3000\ufeff"


class Grid:
    """Rows of any length, laid end to end. They are numbered from 1, as in a spreadsheet."""

    def __init__(self, rows: Iterable[list[str]]) -> None:
        rows, cells, widths, filled = iter(rows), [], [0], [False]
        while batch := [row or [""] for row in islice(rows, BATCH)]:
            widths += map(len, batch)
            longest = max(batch, key=len)  # it may end in a separator, so an empty cell is let off
            check_shape(0, len(longest) if longest[-1] else len(longest) - 1)
            lists = pa.array(batch, pa.list_(pa.string()))
            cells.append(pc.utf8_trim(lists.values, PADDING))
            lengths = np.asarray(pc.binary_length(cells[-1]))
            filled += np.logical_or.reduceat(lengths, np.asarray(lists.offsets)[:-1]).tolist()
        self.rows = np.flatnonzero(filled)  # those that are not empty
        if len(self.rows) == 0:
            raise TableError("The file is empty.")
        check_shape(len(self.rows) - SPARE_ROWS, 0)
        self.widths, self.width = np.array(widths), max(widths)
        check_bytes(len(self.rows) * self.width, "With its empty cells, the table")
        self._cells, self._starts = pa.concat_arrays(cells), self.widths.cumsum() - self.widths

    def row(self, number: int) -> list[str]:
        cells: list[str] = self._cells.slice(self._starts[number], self.widths[number]).to_pylist()
        return cells + [""] * (self.width - len(cells))

    def column(self, at: int, rows: Ints) -> Cells:
        places = pa.array(self._starts[rows] + at, mask=self.widths[rows] <= at)
        return self._cells.take(places).fill_null("")


def check_bytes(count: int, what: str = "The file") -> None:
    if count > MOST_BYTES:
        raise TableError(f"{what} is larger than the limit of {MOST_BYTES >> 20} MB.")


def check_shape(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise TableError(f"The table has more than the limit of {MOST_COLUMNS} columns.")
    if rows > MOST_ROWS:
        raise TableError(f"The table has more than the limit of {MOST_ROWS:,} rows.")


def glance(cells: Cells) -> Cells:
    """A few cells from all over a column, to look at before work is spent on the whole."""
    return cells.take(np.arange(0, len(cells), len(cells) // GLANCE + 1))
