"""A user's file, step by step: bytes, a grid of cells, named columns, typed columns, a Dataset."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from treeviz.datasets import Dataset, TableError, Task

from .columns import KINDS, Decimal, Kind, read_column
from .delimited import SEPARATORS, read_delimited
from .grid import MOST_BYTES, MOST_CLASSES, MOST_COLUMNS, MOST_ROWS, Grid, check_bytes
from .layout import Layout, lay_out
from .numbers import GLANCE, MARKS, either_way, shown_mark
from .survey import Survey
from .wording import counted, listed, position_of, quoted
from .workbook import is_workbook, read_workbook

ENCODINGS: dict[str, str] = {}
__all__ = [
    "ENCODINGS",
    "KINDS",
    "MARKS",
    "MOST_BYTES",
    "MOST_CLASSES",
    "MOST_COLUMNS",
    "MOST_ROWS",
    "SEPARATORS",
    "Survey",
    "counted",
    "examine",
    "quoted",
    "read_table",
]
Source = str | os.PathLike[str] | bytes | IO[Any]


def read_table(
    source: Source,
    target: str | None = None,
    *,
    sheet: str | None = None,
    task: Task | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    types: Mapping[str, Kind] | None = None,
    use: Mapping[str, bool] | None = None,
) -> Dataset:
    """Read delimited text or an XLSX workbook from a path, bytes or an open file.

    Whatever is not given is worked out, and `notices` on the result tells of doubts and omissions.
    A table that cannot be used raises TableError.

    target     the column to predict; the last by default
    header     the number of the row that names the columns, from 1; 0 if there is none
    decimal    "." or ",", for numbers such as 3,750 that can be read either way
    types      column name to "number", "text", "exact text" or "date"
    use        column name to whether it is a feature
    """
    found = examine(
        *_contents(source),
        sheet=sheet,
        header=header,
        separator=separator,
        decimal=decimal,
        types=types,
    )
    return found.dataset(target, task, use or {})


def examine(
    name: str,
    raw: bytes,
    *,
    sheet: str | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    types: Mapping[str, Kind] | None = None,
) -> Survey:
    """All of `read_table` that does not depend on the target."""
    check_bytes(len(raw))
    if is_workbook(raw):
        grid = read_workbook(raw, sheet)
    elif sheet is not None:
        raise TableError(f"The file is not a workbook, so it has no sheet {quoted(sheet)}.")
    else:
        grid = read_delimited(raw, separator)
    layout = lay_out(grid, header)
    names = list(layout.columns)
    if len(names) < 2:
        raise TableError(
            "The table has one column, and a tree needs a feature and a target. "
            "Separate the cells with commas, semicolons or tabs, outside any quotation marks."
        )
    kinds = {
        names[position_of(name, names, "column")]: kind for name, kind in (types or {}).items()
    }
    if unknown := [kind for kind in kinds.values() if kind not in KINDS]:
        raise TableError(f"There is no type {quoted(unknown[0])}. Choose from {listed(KINDS)}.")
    mark = _decimal(decimal, grid, layout)
    columns = [
        read_column(name, cells, layout.rows, kinds.get(name), mark)
        for name, cells in layout.columns.items()
    ]
    notices = layout.notices
    if sheet is None and (others := [other for other in grid.sheets if other != grid.sheet]):
        notices = [f"Read the sheet {quoted(grid.sheet)}, not {listed(others)}.", *notices]
    return Survey(
        name,
        columns,
        layout.unnamed,
        layout.header,
        grid.separator,
        mark.mark,
        grid.sheet,
        grid.sheets,
        notices,
    )


def _contents(source: Source) -> tuple[str, bytes]:
    """The file's name and bytes, of which one past the limit is enough to refuse it."""
    if isinstance(source, bytes | bytearray):
        return "table", bytes(source)
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).expanduser().open("rb") as file:
                return _contents(file)
        raw = source.read(MOST_BYTES + 1)
    except (OSError, ValueError, AttributeError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise TableError(
            f"Cannot read {quoted(getattr(source, 'name', source))}: {cause}."
        ) from None
    name = Path(str(getattr(source, "name", "table"))).name
    return name, raw.encode(errors="replace") if isinstance(raw, str) else raw


def _decimal(chosen: str | None, grid: Grid, layout: Layout) -> Decimal:
    if chosen is not None:
        if chosen not in MARKS:
            raise TableError(f"The decimal mark must be a point or a comma, not {quoted(chosen)}.")
        return Decimal(chosen, "choice")
    glance = pa.concat_arrays([cells[:GLANCE] for cells in layout.columns.values()])
    if mark := shown_mark(glance):
        return Decimal(mark, "other columns")
    if grid.separator in (",", None):  # such a file is as good as showing a point
        return Decimal(".", "other columns")
    european = grid.separator == ";" and "." not in (either_way(glance) or "")
    return Decimal("," if european else ".", "separator")
