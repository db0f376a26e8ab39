"""Reading one column, be it a NumPy array or a pandas Series, as numbers or as names."""

from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from .arrays import Array, Floats, Ints


def plain(value: object, digits: int | None = None) -> str:
    """A value as one would write it: 2 for 2.0, and 0.00001 for 1e-05.

    A float reads back as exactly itself, unless it is rounded to `digits` significant digits.
    """
    if not isinstance(value, float | np.floating):
        return str(value)
    number: Any = value if digits is None else float(f"{value:.{digits}g}")
    if number == 0:
        return "0"
    if 1e-9 <= abs(number) < 1e16:
        return np.format_float_positional(number, trim="-")
    return str(number)


def is_category(column: Any) -> bool:
    return bool(column.dtype.name == "category")


def distinct(column: Any) -> tuple[Ints, Array]:
    """Each row's position among the column's distinct values (-1 if missing), and those values."""
    if hasattr(column, "factorize"):
        codes, values = column.factorize()
        return codes, np.asarray(values)
    if column.dtype != object:
        known = column == column
        codes = np.full(len(column), -1)
        values, codes[known] = np.unique(column[known], return_inverse=True)
        return codes, values
    seen: dict[object, int] = {}
    codes = [-1 if _is_missing(cell) else seen.setdefault(cell, len(seen)) for cell in column]
    return np.array(codes, dtype=np.int64), np.fromiter(seen, dtype=object, count=len(seen))


def as_numbers(column: Any, name: str) -> Floats | None:
    """The column as floats with NaN for missing, or None if it is text. Times count in days."""
    kind = column.dtype.kind
    if kind in "Mm":
        unit = "datetime64[us]" if kind == "M" else "timedelta64[us]"
        times = np.asarray(column, dtype=unit)
        return np.asarray((times - np.zeros((), dtype=unit)) / np.timedelta64(1, "D"))
    if kind == "c":
        raise ValueError(f"{name} holds complex numbers, which have no order")
    if kind not in "fiu" and (column.dtype != object or not _holds_only_numbers(column)):
        return None
    if column.dtype == object:
        numbers = np.array([np.nan if _is_missing(cell) else _float(cell) for cell in column])
    elif isinstance(column.dtype, np.dtype):
        numbers = np.asarray(column, dtype=np.float64)
    else:
        numbers = column.to_numpy(dtype=np.float64, na_value=np.nan)
    if np.isinf(numbers).any():
        raise ValueError(f"{name} holds an infinite value")
    rounded = kind != "f" and (np.abs(numbers) >= 2**53).any()
    if rounded and len(distinct(numbers)[1]) < len(distinct(column)[1]):
        raise ValueError(f"{name} holds integers too large for float64 to tell apart")
    return numbers


def as_names(column: Any) -> tuple[Ints, list[str]]:
    """Each row's position among the column's distinct names (-1 if missing), and those names."""
    codes, values = distinct(column)
    return codes, [plain(value) for value in values]


def _holds_only_numbers(column: Any) -> bool:
    return all(_is_number(cell) or _is_missing(cell) for cell in column)


def _is_number(cell: object) -> bool:
    return isinstance(cell, Real | Decimal) and not isinstance(cell, bool)


def _float(cell: Any) -> float:
    try:
        return float(cell)
    except OverflowError:
        return np.inf


def _is_missing(cell: object) -> bool:
    try:
        return cell is None or bool(cell != cell)
    except TypeError:  # pandas' NA is neither equal nor unequal to itself
        return True
