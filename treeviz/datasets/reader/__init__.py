"""A user's file, step by step: bytes, a grid of cells, named columns, typed columns, a Dataset.

Nothing is guessed in silence: a reading that could have gone another way leaves a notice.
"""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from treeviz.datasets import Dataset, TableError, Task

from .arff import as_csv, is_arff
from .body import Body
from .columns import KINDS, Column, Decimal, read_column
from .delimited import ENCODINGS, SEPARATORS, decode, find_separator, read_rows, remarks
from .grid import MOST_BYTES, MOST_CLASSES, MOST_COLUMNS, MOST_ROWS, Grid, check_bytes
from .layout import lay_out
from .numbers import MARKS, shown_mark
from .survey import Settings, Survey
from .wording import Notice, Rank, counted, listed, position_of, quoted
from .workbook import is_workbook, read_workbook

__all__ = ["ENCODINGS", "KINDS", "MARKS", "MOST_BYTES", "MOST_CLASSES", "MOST_COLUMNS", "MOST_ROWS"]
__all__ += ["SEPARATORS", "Column", "Survey", "counted", "examine", "quoted", "read_table"]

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
    types: Mapping[str, str] | None = None,
    use: Mapping[str, bool] | None = None,
    encoding: str | None = None,
    first_row: int | None = None,
    last_row: int | None = None,
) -> Dataset:
    """Read delimited text, ARFF or a workbook from a path, bytes or an open file.

    Whatever is not given is worked out, and `notices` on the result tells of doubts and omissions.
    A table that cannot be used raises TableError. Rows count from 1, as in a spreadsheet.

    target     the column to predict; the last by default
    header     the row that names the columns; 0 if there is none
    decimal    "." or ",", for numbers such as 3,750 that can be read either way
    types      column name to one of KINDS, such as "number", "text" or "date"
    use        column name to whether it is a feature
    """
    given = vars(Settings(sheet, encoding, separator, decimal, header, first_row, last_row))
    name, raw = _contents(source)
    return examine(name, raw, types=types, **given).dataset(target, task, use or {})


def examine(
    name: str, raw: bytes, *, types: Mapping[str, str] | None = None, **given: Any
) -> Survey:
    """All of `read_table` that does not depend on the target. `given` are Settings."""
    asked, types = Settings(**given), dict(types or {})
    _check(asked, types)
    check_bytes(len(raw))
    sheets: tuple[str, ...] = ()
    notices, prose, declared = list[Notice](), set[int](), None
    if is_workbook(raw):
        cells, sheet, sheets = read_workbook(raw, asked.sheet)
        grid, used = Grid(cells), replace(asked, sheet=sheet, encoding=None, separator=None)
        if asked.sheet is None and (others := [other for other in sheets if other != sheet]):
            choice = f"Read the sheet {quoted(sheet)}. To read {listed(others)}, set the sheet."
            notices.append((Rank.DOUBT, choice))
    elif asked.sheet is not None:
        raise TableError(f"The file is not a workbook, so it has no sheet {quoted(asked.sheet)}.")
    else:
        text, encoding, notices = decode(raw, asked.encoding)
        if is_arff(text):
            text, declared, asked = as_csv(text, asked)
        separator = asked.separator or find_separator(text)
        if separator == " " and not asked.separator:
            notices.append((Rank.CHANGE, "Spaces separate the cells, unless a separator is set."))
        grid, prose = Grid(read_rows(text, separator)), remarks(text, separator)
        used = replace(asked, encoding=encoding, separator=separator)
    decimal = _decimal(used, grid)
    body = Body(grid, decimal.mark)
    named, header, rows, more = lay_out(body, prose, used.header, used.first_row, used.last_row)
    names, wanted = list(named), [*(declared or {}).items(), *types.items()]
    kinds = {names[position_of(column, names, "column")]: kind for column, kind in wanted}
    columns = [read_column(n, named.pop(n), rows, kinds.get(n), decimal) for n in names]
    _check_table(columns, used, insisted=asked.header is not None or asked.separator is not None)
    used = replace(used, header=header, decimal=decimal.mark)
    used = replace(used, first_row=int(rows[0]), last_row=int(rows[-1]))
    if declared is not None:
        used = replace(used, header=None, separator=None, decimal=None)
    told, given = notices + more, given | {"types": types}
    return Survey(**vars(used), name=name, columns=columns, sheets=sheets, told=told, given=given)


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
        where = quoted(getattr(source, "name", source))
        raise TableError(f"Cannot read {where}: {cause}.") from None
    name = Path(str(getattr(source, "name", "table"))).name
    return name, raw.encode(errors="replace") if isinstance(raw, str) else raw


def _check(asked: Settings, types: dict[str, str]) -> None:
    rows = {"header": (asked.header, 0), "first": (asked.first_row, 1), "last": (asked.last_row, 1)}
    for what, (row, least) in rows.items():
        if row is not None and (not hasattr(row, "__index__") or row < least):
            raise TableError(f"The {what} row must be a whole number from {least}, not {row!r}.")
    if asked.separator not in (None, *SEPARATORS):
        raise TableError(f"The separator must be one of {', '.join(map(repr, SEPARATORS))}.")
    if asked.decimal not in (None, *MARKS):
        raise TableError(f"The decimal mark must be a point or a comma, not {asked.decimal!r}.")
    for kind in types.values():
        if kind not in list(KINDS):
            raise TableError(f"There is no type {quoted(kind)}. Choose from {listed([*KINDS], 9)}.")


def _decimal(used: Settings, grid: Grid) -> Decimal:
    cells = [cell for row in grid.rows[: 5000 // grid.width] for cell in grid.row(row)]
    # Commas between cells, or a workbook, are as good as a point in a number.
    usual = "." if used.separator in (",", None) else None
    if mark := used.decimal or shown_mark(pa.array(cells)) or usual:
        return Decimal(mark, chosen=bool(used.decimal), shown=True)
    points = any(re.fullmatch(r"\D*\d+\.\d{3}\D*", cell) for cell in cells)
    return Decimal("," if used.separator == ";" and not points else ".", chosen=False, shown=False)


def _check_table(columns: list[Column], used: Settings, insisted: bool) -> None:
    """Refuse what is no table. Prose has neither numbers nor repeated values."""
    if len(columns) < 2:
        raise TableError(
            "The table has one column, and a tree needs a feature and a target. "
            "Separate the cells with commas, semicolons or tabs, outside any quotation marks."
        )
    if insisted or any(c.kind != "text" or c.distinct < c.filled for c in columns):
        return
    cells = [cell for column in columns for cell in (column.name, *column.values.dropna()[:50])]
    wordy = sum(len(cell.split()) for cell in cells) > 2 * len(cells)
    if wordy or used.separator == " " or columns[0].filled < 2:
        raise TableError("The file reads as sentences, so it is no table.")
