"""From arrays, lists and DataFrames to a Table, refusing what no tree can be grown on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from .arrays import Array, Floats, Ints
from .columns import as_names, as_numbers, distinct, is_category, plain
from .table import UNSEEN, Feature, Table

LARGEST_TARGET = 1e150  # beyond this a squared error overflows


def encode(X: Any, y: Any, regression: bool) -> Table:
    """Training data as a Table. Rows of X and y are matched by position, whatever their index."""
    X = _matrix(X)
    if X.shape[0] == 0 or X.shape[1] == 0:
        raise ValueError(f"X is empty: it has {X.shape[0]} rows and {X.shape[1]} columns")
    y = _vector(y, rows=X.shape[0])
    target = "y" if getattr(y, "name", None) is None else str(y.name)
    names, values = _names(X), _all_numbers(X)
    if values is not None:
        features = [Feature(name) for name in names]
    else:
        read = list(map(_learn_column, names, _columns(X)))
        features, values = [feature for feature, _ in read], np.array([x for _, x in read]).T
    gaps = np.isnan(values)
    for column in np.flatnonzero(gaps.any(axis=0)):
        features[column] = replace(features[column], has_missing=True)
    if regression:
        return Table(values, _targets(y), tuple(features), None, (), target)
    codes, classes = _classes(y)
    return Table(values, codes, tuple(features), classes, tuple(map(plain, classes)), target)


def encode_rows(X: Any, features: Sequence[Feature]) -> Floats:
    """New rows in the training data's codes. A DataFrame's columns are matched by name."""
    X = _matrix(X)
    names, wanted = _names(X), [feature.name for feature in features]
    unnamed = wanted == list(range(len(wanted))) and 0 not in names
    if isinstance(X, np.ndarray) or unnamed:
        if len(names) != len(wanted):
            raise ValueError(f"X has {len(names)} columns, but the tree was grown on {len(wanted)}")
        names = wanted
    no_text = all(feature.levels is None for feature in features)
    if names == wanted and no_text and (values := _all_numbers(X)) is not None:
        return values
    columns = dict(zip(names, _columns(X), strict=True))
    if absent := [feature.label for feature in features if feature.name not in columns]:
        raise ValueError(f"X lacks columns that the tree was grown on: {', '.join(absent)}")
    return np.array([_read_column(feature, columns[feature.name]) for feature in features]).T


def encode_like(table: Table, X: Any, y: Any) -> Table:
    """Test data in the codes of the training `table`."""
    values = encode_rows(X, table.features)
    if len(values) == 0:
        raise ValueError("the test data is empty")
    y = _vector(y, rows=len(values))
    if table.classes is None:
        return replace(table, X=values, y=_targets(y))
    codes, classes = _classes(y)
    known = {label: code for code, label in enumerate(table.classes)}
    recoded = np.array([known.get(label, UNSEEN) for label in classes])
    return replace(table, X=values, y=recoded[codes])


def _matrix(X: Any) -> Any:
    X = X if hasattr(X, "iloc") else _array(X, "X")
    if X.ndim != 2 and X.size == 0:
        raise ValueError("X is empty")
    if X.ndim != 2:
        raise ValueError(f"X must have 2 dimensions, rows and columns, but its shape is {X.shape}")
    return X


def _vector(y: Any, rows: int) -> Any:
    y = y if hasattr(y, "iloc") or hasattr(y, "factorize") else _array(y, "y")
    if y.ndim == 2 and y.shape[1] == 1:
        y = y.iloc[:, 0] if hasattr(y, "iloc") else y[:, 0]
    if y.ndim != 1:
        raise ValueError(f"y must be a single column, but its shape is {y.shape}")
    if len(y) != rows:
        raise ValueError(f"X and y differ in length: X has {rows} rows and y has {len(y)}")
    return y


def _array(data: Any, name: str) -> Array:
    try:
        array = np.asarray(data)
    except ValueError:
        raise ValueError(f"the rows of {name} differ in length") from None
    if isinstance(data, np.ndarray):
        return array
    # To give a list one type, NumPy turns numbers into text, and rounds large integers to floats.
    kind = array.dtype.kind
    coerced = kind == "U" or (kind == "f" and (np.abs(array) >= 2**53).any())
    return np.array(data, dtype=object) if coerced else array


def _all_numbers(X: Any) -> Floats | None:
    """X as floats, with no copy if it can be, unless some column needs a closer look."""
    dtypes = [X.dtype] if isinstance(X, np.ndarray) else X.dtypes.tolist()
    if not all(isinstance(dtype, np.dtype) and dtype.kind in "fiu" for dtype in dtypes):
        return None
    values = np.asarray(X, dtype=np.float64)
    lowest, highest = (end.reduce(values, axis=None, initial=0) for end in (np.fmin, np.fmax))
    return values if max(-lowest, highest) < 2**53 else None


def _names(X: Any) -> list[str | int]:
    if isinstance(X, np.ndarray):
        return list(range(X.shape[1]))
    names = [int(name) if isinstance(name, Integral) else str(name) for name in X.columns.tolist()]
    if repeated := [str(name) for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"X has duplicate column names: {', '.join(repeated)}")
    return names


def _columns(X: Any) -> list[Any]:
    return list(X.T) if isinstance(X, np.ndarray) else [column for _, column in X.items()]


def _learn_column(name: str | int, column: Any) -> tuple[Feature, Floats]:
    numbers = as_numbers(column, f"column {Feature(name).label}")
    if numbers is not None:
        return Feature(name), numbers
    codes, names = as_names(column)
    levels = tuple(sorted(set(names)))
    return Feature(name, levels), _recode(codes, names, levels)


def _read_column(feature: Feature, column: Any) -> Floats:
    if feature.levels is not None:
        codes, names = as_names(column)
        if feature.levels == ("False", "True"):  # as they come out of an array of numbers
            names = [{"0": "False", "1": "True"}.get(name, name) for name in names]
        return _recode(codes, names, feature.levels)
    numbers = as_numbers(column, f"column {feature.label}")
    if numbers is None:
        numbers = as_numbers(np.asarray(column, dtype=object), f"column {feature.label}")
    if numbers is None:
        raise ValueError(f"column {feature.label} holds text, but the tree expects numbers")
    return numbers


def _recode(codes: Ints, names: list[str], levels: tuple[str, ...]) -> Floats:
    known = {level: code for code, level in enumerate(levels)}
    # A missing value's code, -1, picks the NaN at the end.
    return np.array([*(known.get(name, UNSEEN) for name in names), np.nan])[codes]


def _targets(y: Any) -> Floats:
    targets = as_numbers(y.astype(float) if y.dtype.kind == "b" else y, "y")
    if targets is None:
        raise ValueError("squared_error needs numeric targets, but y holds text or categories")
    _refuse_missing(np.isnan(targets).sum())
    if np.abs(targets).max() > LARGEST_TARGET:
        raise ValueError(f"y holds values beyond {LARGEST_TARGET}, too large to square")
    return targets


def _classes(y: Any) -> tuple[Ints, Array]:
    codes, labels = distinct(y)
    _refuse_missing((codes < 0).sum())
    for label in () if is_category(y) else labels:
        if isinstance(label, float | np.floating) and np.isinf(label):
            raise ValueError("y holds an infinite value")
        if isinstance(label, float | np.floating) and label != np.rint(label):
            raise ValueError(
                f"y holds fractional values such as {plain(label)}, which are not classes: "
                'use criterion="squared_error" for regression'
            )
    try:
        order = labels.argsort()
    except TypeError:  # numbers and text together
        order = np.argsort([plain(label) for label in labels])
    return order.argsort()[codes], labels[order]


def _refuse_missing(count: int) -> None:
    if count:
        raise ValueError(f"y has missing values in {count} of its rows: drop those rows first")
