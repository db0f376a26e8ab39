"""From a user's X and y to a Table, refusing what no tree can be grown on."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Array, Floats, Ints
from ..checkpoints import checkpoint
from .categories import UNSEEN, codes_of, identity
from .columns import Column
from .dates import unit_of
from .decimals import widen
from .feature import Feature
from .frames import Name, as_frame, as_vector, columns_of, names_of, shape_of
from .table import Table
from .values import as_number, is_blank, plain

LARGEST_TARGET = 1e150  # beyond this a squared error overflows


def encode(X: Any, y: Any, regression: bool) -> Table:
    """Training data as a Table. Rows of X and y are matched by position, whatever their index."""
    X = as_frame(X)
    rows, width = shape_of(X)
    if rows == 0 or width == 0:
        raise ValueError(f"X is empty: it has {rows} rows and {width} columns")
    target, y = _target(y, rows)
    names, values = names_of(X), _all_numbers(X)
    if values is not None:
        features, values = [Feature(name) for name in names], widen(values)
    else:
        read = list(map(_learn, names, columns_of(X)))
        features, values = [feature for feature, _ in read], np.array([x for _, x in read]).T
    gaps = np.isnan(values)
    for column in np.flatnonzero(gaps.any(axis=0)):
        is_empty = bool(gaps[:, column].all())
        features[column] = replace(features[column], has_missing=True, is_empty=is_empty)
    if regression:
        return Table(values, _targets(y), tuple(features), None, (), target)
    codes, classes = _classes(y)
    return Table(values, codes, tuple(features), classes, tuple(map(plain, classes)), target)


def encode_rows(X: Any, features: Sequence[Feature], keep_float32: bool = False) -> Floats:
    """New rows, or a single one, in the training data's codes. Named columns match by name.

    Widening is slow, so a caller that only compares with thresholds may ask to `keep_float32`.
    """
    X = as_frame(X, width=len(features))
    names, wanted = names_of(X), [feature.name for feature in features]
    unnamed = wanted == list(range(len(wanted))) and 0 not in names
    if isinstance(X, np.ndarray) or unnamed:
        if len(names) != len(wanted):
            raise ValueError(f"X has {len(names)} columns, but the tree was grown on {len(wanted)}")
        names = wanted
    only_numbers = all(feature.names is None and not feature.is_date for feature in features)
    if names == wanted and only_numbers and (values := _all_numbers(X)) is not None:
        return values if keep_float32 and values.dtype == np.float32 else widen(values)
    columns = dict(zip(names, columns_of(X), strict=True))
    if absent := [feature.label for feature in features if feature.name not in columns]:
        raise ValueError(f"X lacks columns that the tree was grown on: {', '.join(absent)}")
    return np.array([_read(feature, columns[feature.name]) for feature in features]).T


def encode_like(table: Table, X: Any, y: Any) -> Table:
    """Test data in the codes of the training `table`."""
    values = encode_rows(X, table.features)
    if len(values) == 0:
        raise ValueError("the test data is empty")
    _, y = _target(y, rows=len(values))
    if table.classes is None:
        return replace(table, X=values, y=_targets(y))
    _classes(y)  # to refuse what training would have
    codes = _recode(y, Feature("y", table.class_names))
    return replace(table, X=values, y=codes.astype(np.intp))


def _all_numbers(X: Any) -> Array | None:
    """X as one array, with no copy if it can be, unless some column needs a closer look."""
    if isinstance(X, dict):
        return None
    dtypes = {X.dtype} if isinstance(X, np.ndarray) else set(X.dtypes.tolist())
    if not all(isinstance(dtype, np.dtype) and dtype.kind in "fiu" for dtype in dtypes):
        return None
    if len(dtypes) > 1 and any(dtype.kind == "f" and dtype.itemsize < 8 for dtype in dtypes):
        return None  # in one array, the narrow floats would no longer be known as such
    values = np.asarray(X)
    lowest, highest = (end.reduce(values, axis=None, initial=0) for end in (np.fmin, np.fmax))
    return values if max(-float(lowest), float(highest)) < 2**53 else None


def _learn(name: Name, cells: Any) -> tuple[Feature, Floats]:
    """What a column of training data is, and its values."""
    checkpoint()
    column = Column(cells, f"column {Feature(name).label}")
    if order := column.order():
        position = {level: code for code, level in enumerate(order)}
        codes = [position[plain(value)] for value in column.distinct[1]]
        return Feature(name, order=order), column.spread(codes)
    kind = column.kind()
    if kind == "number":
        return Feature(name), column.numbers()
    if kind == "date":
        days, utc = column.days()
        return Feature(name, time_unit=unit_of(days), utc=utc), days
    levels, codes = column.categories()
    return Feature(name, levels), column.spread(codes)


def _read(feature: Feature, cells: Any) -> Floats:
    """A column of new rows, read as what it was in training."""
    checkpoint()
    if feature.is_empty:  # no split asks about it, so whatever it now holds is welcome
        return np.full(len(cells), np.nan)
    column = Column(cells, f"column {feature.label}")
    if feature.names is not None:
        return _recode(column, feature)
    if not feature.is_date:
        return column.numbers()
    days, utc = column.days()
    if utc != feature.utc and not np.isnan(days).all():
        which = "now but not in training" if utc else "in training but not now"
        raise ValueError(f"{column.title} has a time zone {which}")
    return days


def _recode(column: Column, feature: Feature) -> Floats:
    """Positions in the feature's names, after checking that these are the same categories."""
    names, values = feature.names or (), column.distinct[1]
    try:
        codes: list[int | None] = [*codes_of(values, names)]
    except ValueError as doubt:
        raise ValueError(f"in {column.title}, {doubt}: pass it as text") from None
    new = []
    for i, value in enumerate(values):
        if codes[i] == UNSEEN and feature.has_missing and is_blank(value):
            codes[i] = None
        elif codes[i] == UNSEEN:
            new.append(value)
    read = column.spread(codes)
    if new:
        _check_new(column.title, feature, new, are_all=len(new) == len(values))
    if "None" in names and "None" not in values and np.isnan(read).any():
        warnings.warn(
            f'{column.title} has missing values, and never the category "None". '
            "pandas.read_csv reads that word as missing, unless keep_default_na=False",
            stacklevel=2,
        )
    return read


def _check_new(title: str, feature: Feature, new: list[object], are_all: bool) -> None:
    """New categories are usual. A column of nothing else may be the wrong one, or recoded."""
    names = feature.names or ()
    example = f'such as "{plain(new[0])}", where training had such as "{names[0]}"'
    if feature.order:
        raise ValueError(f'{title} holds "{plain(new[0])}", which has no place in its order')
    if not are_all:
        return
    are_numbers = not any(isinstance(value, str) or as_number(value) is None for value in new)
    if are_numbers and all(as_number(name) is None for name in names):
        raise ValueError(f"{title} holds numbers {example}: pass the categories' names")
    warnings.warn(f"{title} holds only values that the tree never saw, {example}", stacklevel=2)


def _target(y: Any, rows: int) -> tuple[str, Column]:
    name, cells = as_vector(y)
    if len(cells) != rows:
        raise ValueError(f"X and y differ in length: X has {rows} rows and y has {len(cells)}")
    return "y" if name is None else name, Column(cells, "y")


def _targets(y: Column) -> Floats:
    targets = y.days()[0] if y.cells.dtype.kind == "M" else y.numbers("numeric targets")
    _refuse_missing(int(np.count_nonzero(np.isnan(targets))))
    if np.abs(targets).max() > LARGEST_TARGET:
        raise ValueError(f"y holds values beyond {LARGEST_TARGET}, too large to square")
    return targets


def _classes(y: Column) -> tuple[Ints, Array]:
    codes, labels = y.distinct
    _refuse_missing(int(np.count_nonzero(codes < 0)))
    for label in () if y.is_category else labels:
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
    # Labels that are one category, as True and "true" are, become the first of them.
    first: dict[str, int] = {}
    names = [identity(plain(label)) for label in labels]
    for i in order.tolist():
        first.setdefault(names[i], i)
    position = {name: place for place, name in enumerate(first)}
    return np.array([position[name] for name in names])[codes], labels[list(first.values())]


def _refuse_missing(count: int) -> None:
    if count:
        raise ValueError(f"y has missing values in {count} of its rows: drop those rows first")
