"""The names that a user gives a model's classes and columns, and their y as the model has it.

A label is what the model calls a class, such as 0. Its name is what we show, such as "setosa".
"""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from treeviz.cart import UNSEEN, Feature, Table, encode_like, plain
from treeviz.cart.arrays import Array
from treeviz.cart.inputs.frames import as_vector


def checked_names(names: Any, count: int, title: str, things: str) -> list[str]:
    """The names that a user gave, which must be one for each thing."""
    if getattr(names, "ndim", 1) > 1:
        raise ValueError(f"{title} is a table: pass the training rows by name, as X= and y=")
    if isinstance(names, str) or not hasattr(names, "__iter__"):
        raise ValueError(f"{title} must be a list, with a name for each of the model's {things}")
    words = [plain(name) for name in names]
    if len(words) != count:
        raise ValueError(f"{title} has {len(words)} names, but the model has {count} {things}")
    return words


def names_for(classes: Array | None, class_names: Any) -> tuple[str, ...]:
    """The classes' names, from a list in their order or from a dict by label."""
    if classes is None:
        if class_names is not None:
            raise ValueError("class_names is for a classifier, but this model predicts numbers")
        return ()
    if class_names is None:
        return _spelled(classes)
    if isinstance(class_names, Mapping):
        return tuple(plain(class_names.get(label, label)) for label in classes.tolist())
    names = checked_names(class_names, len(classes), "class_names", "classes")
    labels = _spelled(classes)
    # The labels themselves, as y.unique() lists them, name their own classes in any order.
    for spelling in (str, str.casefold):
        by_label = {spelling(name): name for name in names}
        if sorted(by_label) == sorted(map(spelling, labels)):
            return tuple(by_label[spelling(label)] for label in labels)
    return tuple(names)


def as_labels(y: Any, classes: Array | None, names: Sequence[str]) -> Any:
    """y in the model's own labels, if it came in the names that the user gave them."""
    labels = _spelled(classes)
    if classes is None or tuple(names) == labels or len(set(names)) < len(names):
        return y
    said = [plain(value) for value in np.asarray(as_vector(y)[1])]
    if len({*said} & {*names}) <= len({*said} & {*labels}):
        return y
    label_of = dict(zip(names, classes.tolist(), strict=True))
    return np.array([label_of.get(name, name) for name in said], dtype=object)


def targets(y: Any, classes: Array | None, rows: int, training: bool = False) -> Array:
    """y as numbers, or as positions among the classes.

    A class that the model lacks is UNSEEN, or is refused if these are the rows for `training`.
    """
    if rows == 0:
        raise ValueError("X is empty")
    names = _spelled(classes)
    like = Table(np.empty((0, 1)), np.empty(0), (Feature(0),), classes, names, "y")
    with warnings.catch_warnings():
        if training:
            warnings.simplefilter("ignore")  # the refusal below says more
        codes = encode_like(like, np.zeros((rows, 1)), y).y
    if training and classes is not None and codes.min() == UNSEEN:
        new = plain(np.asarray(as_vector(y)[1])[codes.argmin()])
        cause = f"y holds the class {new}, but the model's classes are {first_few(names)}"
        if names == tuple(map(str, range(len(names)))):
            cause += (
                ": name them with class_names, or for a forest's tree pass the forest and tree=0"
            )
        raise ValueError(cause)
    return codes


def _spelled(classes: Array | None) -> tuple[str, ...]:
    """The labels as text."""
    return () if classes is None else tuple(map(plain, classes.tolist()))


def first_few(names: Sequence[str]) -> str:
    return ", ".join([*names[:6], "…"] if len(names) > 6 else names)
