"""A file's cells as text, before anything is made of them, and the limits on their number."""

from dataclasses import dataclass
from typing import TypeAlias

import pyarrow as pa

from treeviz.datasets.dataset import TableError

Cells: TypeAlias = pa.Array  # one column's text; null where a row stops short of the column

MOST_BYTES = 50 * 2**20
MOST_ROWS = 200_000
MOST_COLUMNS = 500
MOST_CLASSES = 50
SPARE_ROWS = 100  # for titles, the header and totals, until they are told from the data


@dataclass(frozen=True)
class Grid:
    columns: list[Cells]  # position 0 is the row that a spreadsheet numbers 1
    separator: str | None = None  # None for a workbook
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def check_bytes(count: int, what: str = "The file") -> None:
    if count > MOST_BYTES:
        raise TableError(f"{what} is larger than the limit of {MOST_BYTES >> 20} MB.")


def check_shape(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise TableError(f"The table has more than the limit of {MOST_COLUMNS} columns.")
    if rows > MOST_ROWS:
        raise TableError(f"The table has more than the limit of {MOST_ROWS:,} rows.")


def too_long(row: int) -> TableError:
    return TableError(
        f"Row {row} has more cells than the table has columns. "
        "If a cell holds the separator, put it in quotation marks."
    )
