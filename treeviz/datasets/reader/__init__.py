"""A user's file, step by step: bytes, a grid of cells, named columns, typed columns, a Dataset.

Nothing is guessed in silence: a reading that could have gone another way leaves a notice.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc

from treeviz.datasets import Dataset, TableError, Task

from .arff import as_csv, is_arff
from .body import Body
from .columns import KINDS, Column, Decimal, read_column
from .delimited import ENCODINGS, SEPARATORS, decode, find_separator, read_rows, remarks
from .grid import MOST_BYTES, MOST_CLASSES, MOST_COLUMNS, MOST_ROWS, Grid, check_bytes, glance
from .layout import lay_out
from .numbers import MARKS, shown_mark
from .survey import Survey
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
    encoding   any of Python's, such as "cp1250"
    first_row, last_row   where the data begins and ends
    """
    found = examine(
        *_contents(source),
        sheet=sheet,
        header=header,
        separator=separator,
        decimal=decimal,
        types=types,
        encoding=encoding,
        first_row=first_row,
        last_row=last_row,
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
    types: Mapping[str, str] | None = None,
    encoding: str | None = None,
    first_row: int | None = None,
    last_row: int | None = None,
) -> Survey:
    """All of `read_table` that does not depend on the target."""
    header = _row(header, "header row", 0)
    first_row, last_row = _row(first_row, "first row", 1), _row(last_row, "last row", 1)
    given: dict[str, object] = {"sheet": sheet, "encoding": encoding, "separator": separator}
    given |= {"decimal": decimal, "header": header, "first_row": first_row, "last_row": last_row}
    given["types"] = dict(types or {})
    if separator not in (None, *SEPARATORS):
        raise TableError(f"The separator must be one of {', '.join(map(repr, SEPARATORS))}.")
    if decimal not in (None, *MARKS):
        raise TableError(f"The decimal mark must be a point or a comma, not {quoted(decimal)}.")
    check_bytes(len(raw))
    notices: list[Notice] = []
    sheets: tuple[str, ...] = ()
    prose, declared, arff = set[int](), dict[str, str](), False
    if is_workbook(raw):
        rows, sheet, sheets = read_workbook(raw, sheet)
        grid, encoding, separator = Grid(rows), None, None
        if given["sheet"] is None and (others := [other for other in sheets if other != sheet]):
            told = f"Read the sheet {quoted(sheet)}. To read {listed(others)}, set the sheet."
            notices.append((Rank.DOUBT, told))
    elif sheet is not None:
        raise TableError(f"The file is not a workbook, so it has no sheet {quoted(sheet)}.")
    else:
        text, encoding, notices = decode(raw, encoding)
        if arff := is_arff(text):
            text, header, declared = as_csv(text)
            separator, decimal = ",", "."
        separator = separator or find_separator(text)
        grid, prose = Grid(read_rows(text, separator)), remarks(text, separator)
    mark = _decimal(decimal, grid, separator)
    if arff and grid.rows[-1] > grid.rows[0]:  # it has no titles or totals
        first_row, last_row = first_row or int(grid.rows[1]), last_row or int(grid.rows[-1])
    layout = lay_out(Body(grid, mark.mark), prose, header, first_row, last_row)
    names = list(layout.columns)
    kinds = {}
    for column, kind in [*declared.items(), *(types or {}).items()]:
        kinds[names[position_of(column, names, "column")]] = kind
        if kind not in list(KINDS):
            raise TableError(f"There is no type {quoted(kind)}. Choose from {listed([*KINDS], 9)}.")
    columns = [
        read_column(column, cells, layout.rows, kinds.get(column), mark)
        for column, cells in layout.columns.items()
    ]
    _check_table(columns, separator, insisted=header is not None or given["separator"] is not None)
    return Survey(
        name,
        columns,
        layout.unnamed,
        None if arff else layout.header,
        int(layout.rows[0]),
        int(layout.rows[-1]),
        encoding,
        None if arff else separator,
        None if arff else mark.mark,
        sheet,
        sheets,
        notices + layout.notices,
        given,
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


def _row(number: Any, what: str, least: int) -> int | None:
    if number is not None and (not hasattr(number, "__index__") or number < least):
        raise TableError(f"The {what} must be a whole number from {least}, not {quoted(number)}.")
    return None if number is None else int(number)


def _decimal(chosen: str | None, grid: Grid, separator: str | None) -> Decimal:
    if chosen:
        return Decimal(chosen, chosen=True, shown=True)
    cells = pa.concat_arrays([glance(grid.column(at, grid.rows[:200])) for at in range(grid.width)])
    # Commas between cells, or a workbook, are as good as a point in a number.
    if mark := shown_mark(cells) or ("." if separator in (",", None) else None):
        return Decimal(mark, chosen=False, shown=True)
    points = pc.match_substring_regex(cells, r"^\D*\d+\.\d{3}\D*$").true_count
    return Decimal("," if separator == ";" and not points else ".", chosen=False, shown=False)


def _check_table(columns: list[Column], separator: str | None, insisted: bool) -> None:
    """Refuse what is no table. Prose has neither numbers nor repeated values."""
    if len(columns) < 2:
        raise TableError(
            "The table has one column, and a tree needs a feature and a target. "
            "Separate the cells with commas, semicolons or tabs, outside any quotation marks."
        )
    if insisted or any(c.kind != "text" or c.distinct < c.filled for c in columns):
        return
    cells = [cell for column in columns for cell in (column.name, *column.values.dropna()[:50])]
    if separator == " " or sum(len(cell.split()) for cell in cells) > 2 * len(cells):
        raise TableError(
            "The file reads as sentences, not as a table. If it is one, set the header row."
        )
