"""A user's file, step by step: bytes, a grid of cells, named columns, typed columns, a Dataset.

Nothing is guessed in silence: a reading that could have gone another way leaves a notice.
"""

import os
import re
from collections.abc import Mapping, Set
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, NamedTuple

import pyarrow as pa

from treeviz.datasets import Dataset, TableError, Task

from .arff import as_csv, is_arff
from .body import Body
from .columns import KINDS, Column, UsualMark, read_column
from .delimited import ENCODINGS, SEPARATORS, decode, find_separator, read_rows, remarks
from .grid import MOST_BYTES, MOST_CLASSES, MOST_COLUMNS, MOST_ROWS, Grid, check_bytes
from .layout import lay_out
from .numbers import MARKS, shown_mark
from .survey import FileOptions, Survey
from .wording import Notice, Rank, counted, listed, position_of, quoted
from .workbook import is_workbook, read_workbook

__all__ = [
    "ENCODINGS", "KINDS", "MARKS", "MOST_BYTES", "MOST_CLASSES", "MOST_COLUMNS", "MOST_ROWS",
    "SEPARATORS", "Survey", "counted", "examine", "quoted", "read_table",
]  # fmt: skip

MARK_SAMPLE = 5000  # cells, to find the decimal mark in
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
    for name, by_column in ("types", types), ("use", use):
        if not isinstance(by_column, Mapping | None):
            raise TableError(f"{name} must be a dict, with the columns' names as its keys.")
    given = vars(FileOptions(sheet, encoding, separator, decimal, header, first_row, last_row))
    name, raw = _contents(source)
    return examine(name, raw, types=types, **given).dataset(target, task, use or {})


def examine(
    name: str,
    raw: bytes,
    *,
    types: Mapping[str, str] | None = None,
    skip_absent: bool = False,
    **given: Any,
) -> Survey:
    """All of `read_table` that does not depend on the target. `given` are FileOptions.

    A type for a column that the file lacks is refused, unless `skip_absent` is set.
    """
    asked, types = FileOptions(**given), dict(types or {})
    _check(asked, types)
    check_bytes(len(raw))
    file = _open_workbook(raw, asked) if is_workbook(raw) else _open_text(raw, asked)
    used, usual = file.options, _usual_mark(file.options, file.grid)
    named, header, rows, notices = lay_out(Body(file.grid, usual.mark), file.remarks, used)
    names = list(named)
    if skip_absent:
        types = {column: types[column] for column in names if column in types}
    wanted = [*file.types.items(), *types.items()]
    kinds = {names[position_of(column, names, "column")]: kind for column, kind in wanted}
    columns = [read_column(n, named.pop(n), rows, kinds.get(n), usual) for n in names]
    _check_table(columns, used, insisted=used.header is not None or asked.separator is not None)
    used = replace(used, header=header, decimal=usual.mark)
    used = replace(used, first_row=int(rows[0]), last_row=int(rows[-1]))
    if file.fixed:
        used = replace(used, header=None, separator=None, decimal=None)
    return Survey(
        **vars(used),
        name=name,
        columns=columns,
        sheets=file.sheets,
        told=file.notices + notices,
        given=given | {"types": types},
    )


class Opened(NamedTuple):
    grid: Grid
    options: FileOptions  # with what the file has settled
    notices: list[Notice]
    sheets: tuple[str, ...] = ()
    remarks: Set[int] = frozenset()  # rows that are written as comments or prose
    types: Mapping[str, str] = {}  # as declared
    fixed: bool = False  # whether the format leaves no choice of header, separator and mark


def _open_workbook(raw: bytes, asked: FileOptions) -> Opened:
    rows, sheet, sheets = read_workbook(raw, asked.sheet)
    others = [other for other in sheets if other != sheet]
    told = f"Read the sheet {quoted(sheet)}. To read {listed(others)}, set the sheet."
    notices = [(Rank.DOUBT, told)] if others and asked.sheet is None else []
    used = replace(asked, sheet=sheet, encoding=None, separator=None)
    return Opened(Grid(rows), used, notices, sheets)


def _open_text(raw: bytes, asked: FileOptions) -> Opened:
    if asked.sheet is not None:
        raise TableError(f"The file is not a workbook, so it has no sheet {quoted(asked.sheet)}.")
    text, encoding, notices = decode(raw, asked.encoding)
    if is_arff(text):
        text, types, used = as_csv(text, replace(asked, encoding=encoding))
        return Opened(Grid(read_rows(text, ",")), used, notices, types=types, fixed=True)
    separator = asked.separator or find_separator(text)
    if separator == " " and not asked.separator:
        notices.append((Rank.CHANGE, "Spaces separate the cells, unless a separator is set."))
    used = replace(asked, encoding=encoding, separator=separator)
    return Opened(Grid(read_rows(text, separator)), used, notices, remarks=remarks(text, separator))


def _contents(source: Source) -> tuple[str, bytes]:
    """The file's name and bytes, of which one past the limit is enough to refuse it."""
    if isinstance(source, bytes | bytearray):
        return "table", bytes(source)
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise TableError(
            f"read_table takes a path, bytes or an open file, not {type(source).__name__}. "
            "A table that is already in Python can go straight to fit or show."
        )
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).expanduser().open("rb") as file:
                return _contents(file)
        raw = source.read(MOST_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        where = quoted(getattr(source, "name", source))
        raise TableError(f"Cannot read {where}: {cause}.") from None
    name = Path(str(getattr(source, "name", "table"))).name
    return name, raw.encode(errors="replace") if isinstance(raw, str) else raw


def _check(asked: FileOptions, types: dict[str, str]) -> None:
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


def _usual_mark(used: FileOptions, grid: Grid) -> UsualMark:
    cells = [cell for row in grid.rows[: MARK_SAMPLE // grid.width] for cell in grid.row(row)]
    # Commas between cells, or a workbook, are as good as a point in a number.
    usual = "." if used.separator in (",", None) else None
    mark = used.decimal or shown_mark(pa.array(cells)) or usual
    if mark:
        return UsualMark(mark, chosen=bool(used.decimal), shown=True)
    points = any(re.fullmatch(r"\D*\d+\.\d{3}\D*", cell) for cell in cells)
    return UsualMark("," if used.separator == ";" and not points else ".")


def _check_table(columns: list[Column], used: FileOptions, insisted: bool) -> None:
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
