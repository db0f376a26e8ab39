"""Taking a user's X and y as a fitted model does: by its column names, and through its steps."""

import warnings
from collections.abc import Mapping, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from treeviz.cart import UNSEEN, Feature, Table, encode_like, encode_rows, plain
from treeviz.cart.arrays import Array, Floats
from treeviz.cart.inputs.frames import Name, as_frame, as_vector, names_of, shape_of
from treeviz.models.columns import Columns
from treeviz.models.sources import Source, Sources, entering, trace


class Encoded(NamedTuple):
    numbers: Floats  # (rows, columns) as the model's trees read them
    X: Floats  # (rows, features) as ours do
    y: Array

    @classmethod
    def of(
        cls, X: Any, y: Any, inputs: "Inputs", columns: Columns, known: bool = False
    ) -> "Encoded":
        """y is in the model's labels, which must all be `known` to it if they are to train it."""
        numbers = inputs.numbers(X)
        codes = targets(y, getattr(inputs.last, "classes_", None), len(numbers), known)
        values = columns.decode(numbers)
        if columns.fills and inputs.width is not None:
            values = columns.unfilled(values, inputs.frame(X))
        return cls(numbers, values, codes)


@dataclass(frozen=True, eq=False)
class Inputs:
    steps: Sequence[Any]
    last: Any  # the estimator at their end

    @classmethod
    def of(cls, steps: Sequence[Any], last: Any) -> "Inputs":
        """Of copies, so that fitting the model again does not change what was read from it."""
        return cls(deepcopy(steps), copy(last))

    @property
    def first(self) -> Any:
        return self.steps[0] if self.steps else self.last

    @property
    def width(self) -> int | None:
        """How many columns the model takes. A Tree does not say, nor does a reader of documents."""
        return getattr(self.first, "n_features_in_", None)

    @property
    def names(self) -> list[str] | None:
        """The names of those columns, if it was fitted on a DataFrame."""
        names = getattr(self.first, "feature_names_in_", None)
        return None if names is None else list(names)

    def sources(self, X: Any, feature_names: Any) -> Sources:
        """Where each of the last estimator's columns came from."""
        if self.width is None:  # then the names can only be those of the last estimator's
            if feature_names is None:
                return entering(self.last, trace(self.steps, []))
            return Inputs((), self.last).sources(None, feature_names)
        names: Sequence[Name] = self.names or range(self.width)
        if feature_names is not None:
            names = listed(feature_names, self.width, "feature_names", "columns")
        elif self.names is None and X is not None:
            names = names_of(self.frame(X))
        given = [Source(Feature(name), origin=i) for i, name in enumerate(names)]
        return entering(self.last, trace(self.steps, given))

    def transformed(self, X: Any) -> Any:
        """X as the last estimator gets it."""
        if self.width is not None:
            frame = self.frame(X)
            X = X if hasattr(X, "toarray") else frame
        for step in self.steps:
            try:
                X = step.transform(X)
            except Exception as error:  # a step may be anyone's code
                cause = str(error).strip().partition("\n")[0] or type(error).__name__
                raise ValueError(f"the model's {type(step).__name__} refuses X: {cause}") from None
        return X

    def numbers(self, X: Any) -> Floats:
        """The same, as (rows, columns) floats."""
        frame = as_frame(self.transformed(X))
        return encode_rows(frame, [Feature(name) for name in names_of(frame)])

    def frame(self, X: Any) -> Any:
        """The model's columns of X, in the model's order."""
        frame = as_frame(X, self.width)
        if isinstance(frame, dict) or (self.names and self.steps and not hasattr(frame, "iloc")):
            import pandas as pd

            is_named = isinstance(frame, dict) or frame.shape[1] != self.width
            frame = pd.DataFrame(frame, columns=None if is_named else self.names)
        has = names_of(frame)
        if self.names is not None and any(isinstance(name, str) for name in has):
            if absent := [name for name in self.names if name not in has]:
                raise ValueError(f"X lacks columns that the model was fitted on: {_some(absent)}")
            return frame[self.names]
        if (width := shape_of(frame)[1]) != self.width:
            raise ValueError(f"X has {width} columns, but the model was fitted on {self.width}")
        return frame


def listed(names: Any, count: int, title: str, things: str) -> list[str]:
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
    if class_names is None or isinstance(class_names, Mapping):
        return tuple(plain((class_names or {}).get(label, label)) for label in classes.tolist())
    names, labels = (
        listed(class_names, len(classes), "class_names", "classes"),
        names_for(classes, None),
    )
    # The labels themselves, as y.unique() lists them, name their own classes in any order.
    for spelling in (str, str.casefold):
        by_label = {spelling(name): name for name in names}
        if sorted(by_label) == sorted(map(spelling, labels)):
            return tuple(by_label[spelling(label)] for label in labels)
    return tuple(names)


def as_labels(y: Any, classes: Array | None, names: Sequence[str]) -> Any:
    """y in the model's own labels, if it came in the names that the user gave them."""
    labels = names_for(classes, None)
    if classes is None or tuple(names) == labels or len(set(names)) < len(names):
        return y
    said = [plain(value) for value in np.asarray(as_vector(y)[1])]
    if len({*said} & {*names}) <= len({*said} & {*labels}):
        return y
    label_of = dict(zip(names, classes.tolist(), strict=True))
    return np.array([label_of.get(name, name) for name in said], dtype=object)


def targets(y: Any, classes: Array | None, rows: int, known: bool = False) -> Array:
    """y as numbers, or positions among the classes. Another is UNSEEN, unless all are `known`."""
    if rows == 0:
        raise ValueError("X is empty")
    names = names_for(classes, None)
    like = Table(np.empty((0, 1)), np.empty(0), (Feature(0),), classes, names, "y")
    with warnings.catch_warnings():
        if known:
            warnings.simplefilter("ignore")  # the refusal below says more
        codes = encode_like(like, np.zeros((rows, 1)), y).y
    if known and classes is not None and codes.min() == UNSEEN:
        new = plain(np.asarray(as_vector(y)[1])[codes.argmin()])
        cause = f"y holds the class {new}, but the model's classes are {_some(names)}"
        if names == tuple(map(str, range(len(names)))):
            cause += (
                ": name them with class_names, or for a forest's tree pass the forest and tree=0"
            )
        raise ValueError(cause)
    return codes


def _some(names: Sequence[str]) -> str:
    return ", ".join([*names[:6], "…"] if len(names) > 6 else names)
