"""The many shapes in which a table comes, brought down to three.

Those are a 2-D array, a pandas DataFrame, and a dict of columns. Other libraries' objects are known
by their methods, so none of those libraries is imported.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import prod
from numbers import Integral
from typing import Any

import numpy as np

from ..arrays import Array

Name = str | int
MOST_SPARSE_CELLS = 100_000_000  # 800 MB once the zeros are written out
SHAPES = "a DataFrame, a 2-D array, a list of rows or a dict of columns"


def as_frame(X: Any, width: int | None = None) -> Any:
    """X in one of the three shapes. Given a tree's `width`, X may also be a single row."""
    X = _unwrapped(X)
    if hasattr(X, "iloc") and X.ndim == 2:
        return X
    if _is_record(X) and all(map(_is_single, _record(X).values())):
        is_column = hasattr(X, "iloc") and not any(isinstance(name, str) for name in X.index)
        if width is None or (is_column and len(X) != width):
            raise ValueError(_not_a_table((len(X),), width))
        X = [X]
    if isinstance(X, Sequence) and len(X) and all(map(_is_record, X)):
        rows = list(map(_record, X))
        names = dict.fromkeys(name for row in rows for name in row)
        X = {name: [row.get(name) for row in rows] for name in names}
    if isinstance(X, Mapping):
        return _dict_of_columns(X)
    array = _array(X, "X")
    if array.ndim == 0:
        raise ValueError(f"X must be {SHAPES}, not {type(X).__name__}")
    if array.shape == (width,):
        return array[None]
    if array.ndim != 2:
        raise ValueError(_not_a_table(array.shape, width) if array.size else "X is empty")
    return array


def as_vector(y: Any, title: str = "y") -> tuple[str | None, Any]:
    """A single column's name, if it has one, and its values as an array or a pandas Series."""
    y = _unwrapped(y)
    if isinstance(y, Mapping):
        if len(y) != 1 or _is_single(next(iter(y.values()))):
            raise ValueError(f"{title} must be a list, an array or a Series, not a dict")
        ((name, values),) = y.items()
        return str(name), as_vector(values, title)[1]
    y = y if hasattr(y, "iloc") or hasattr(y, "factorize") else _array(y, title)
    if y.ndim == 0:
        raise ValueError(f"{title} must be a list, an array or a Series, with a value for each row")
    if y.ndim == 2 and y.shape[1] == 1:
        y = y.iloc[:, 0] if hasattr(y, "iloc") else y[:, 0]
    if y.ndim != 1:
        raise ValueError(f"{title} must be a single column, but its shape is {y.shape}")
    name = getattr(y, "name", None)
    return None if name is None else str(name), y


def shape_of(frame: Any) -> tuple[int, int]:
    if isinstance(frame, dict):
        return len(next(iter(frame.values()), ())), len(frame)
    return frame.shape[0], frame.shape[1]


def names_of(frame: Any) -> list[Name]:
    if isinstance(frame, np.ndarray):
        return list(range(frame.shape[1]))
    names = [int(name) if isinstance(name, Integral) else str(name) for name in frame]
    if repeated := [str(name) for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"X has duplicate column names: {', '.join(repeated)}")
    return names


def columns_of(frame: Any) -> list[Any]:
    return list(frame.T) if isinstance(frame, np.ndarray) else [cells for _, cells in frame.items()]


def _unwrapped(data: Any) -> Any:
    """Polars, Arrow, SciPy and NumPy's special arrays, as pandas or plain NumPy has them."""
    if isinstance(data, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(data), np.array(None), data.data.astype(object))
    if isinstance(data, np.ndarray) and data.dtype.names:
        return {name: data[name] for name in data.dtype.names}
    if hasattr(type(data), "to_pandas"):
        return data.to_pandas()
    if hasattr(type(data), "toarray"):
        if prod(data.shape) > MOST_SPARSE_CELLS:
            raise ValueError(
                f"a sparse matrix of shape {data.shape} is too large to write out in full: "
                "pass fewer rows or columns"
            )
        return data.toarray()
    return data


def _is_record(row: object) -> bool:
    """Whether this could be one row with named cells: a dict, a named tuple or a Series."""
    is_series = hasattr(row, "iloc") and getattr(row, "ndim", None) == 1
    return is_series or isinstance(row, Mapping) or hasattr(type(row), "_asdict")


def _record(row: Any) -> dict[Any, Any]:
    if hasattr(row, "iloc"):  # its items() would turn a float32 into a Python float
        return dict(zip(row.index, row.array, strict=True))
    return dict(row if isinstance(row, Mapping) else row._asdict())


def _is_single(value: object) -> bool:
    return isinstance(value, str | bytes) or not hasattr(value, "__len__")


def _dict_of_columns(X: Mapping[Any, Any]) -> dict[Any, Any]:
    columns = {name: as_vector(cells, f"column {name}")[1] for name, cells in X.items()}
    if len(set(map(len, columns.values()))) > 1:
        lengths = ", ".join(f"{name} has {len(cells)}" for name, cells in columns.items())
        raise ValueError(f"the columns of X differ in length: {lengths}")
    return columns


def _array(data: Any, title: str) -> Array:
    try:
        array = np.asarray(data)
    except ValueError:
        raise ValueError(f"the rows of {title} differ in length") from None
    if isinstance(data, np.ndarray):
        return array
    # To give a list one type, NumPy turns numbers into text, and rounds large integers to floats.
    kind = array.dtype.kind
    coerced = kind == "U" or (kind == "f" and (np.abs(array) >= np.float64(2**53)).any())
    return np.array(data, dtype=object) if coerced else array


def _not_a_table(shape: tuple[int, ...], width: int | None) -> str:
    one_row = "" if width is None else f", or one row of {width}"
    return (
        f"X must have 2 dimensions, rows and columns, but its shape is {shape}: pass {SHAPES}"
        f'{one_row}. A single column is written [[1], [2], [3]] or X[["name"]]'
    )
