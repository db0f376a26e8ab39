"""Taking a user's rows as a fitted model does: by its column names, and through its steps."""

from collections.abc import Sequence
from copy import copy, deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

from treeviz.cart import Feature, encode_rows
from treeviz.cart.arrays import Array, Floats
from treeviz.cart.inputs.frames import Name, as_frame, names_of, shape_of
from treeviz.models.columns import Columns
from treeviz.models.labels import checked_names, first_few, targets
from treeviz.models.sources import Source, Sources, entering, trace


class Encoded(NamedTuple):
    """A user's rows, ready for the model's trees and for ours."""

    numbers: Floats  # (rows, columns) as the model's trees read them
    X: Floats  # (rows, features) as ours do
    y: Array

    @classmethod
    def of(
        cls, X: Any, y: Any, inputs: "Inputs", columns: Columns, training: bool = False
    ) -> "Encoded":
        """y is in the model's labels. Rows for `training` may hold no other class."""
        numbers = inputs.numbers(X)
        codes = targets(y, getattr(inputs.last, "classes_", None), len(numbers), training)
        values = columns.decode(numbers)
        if columns.fills and inputs.width is not None:
            values = columns.unfilled(values, inputs.frame(X))
        return cls(numbers, values, codes)


@dataclass(frozen=True, eq=False)
class Inputs:
    """What a model takes, and the steps of its Pipeline that lead from there to its trees."""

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
            names = checked_names(feature_names, self.width, "feature_names", "columns")
        elif self.names is None and X is not None:
            names = names_of(self.frame(X))
        given = [Source(Feature(name), origin=i) for i, name in enumerate(names)]
        return entering(self.last, trace(self.steps, given))

    def transformed(self, X: Any) -> Any:
        """X as the last estimator gets it."""
        if self.width is not None:
            frame = self.frame(X)  # which also checks the columns
            if not hasattr(X, "toarray"):  # a sparse matrix stays sparse
                X = frame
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

            # The steps may pick columns by name, so an array of the right width gets the model's.
            takes_names = not isinstance(frame, dict) and frame.shape[1] == self.width
            frame = pd.DataFrame(frame, columns=self.names if takes_names else None)
        has = names_of(frame)
        if self.names is not None and any(isinstance(name, str) for name in has):
            if absent := [name for name in self.names if name not in has]:
                raise ValueError(
                    f"X lacks columns that the model was fitted on: {first_few(absent)}"
                )
            return frame[self.names]
        if (width := shape_of(frame)[1]) != self.width:
            raise ValueError(f"X has {width} columns, but the model was fitted on {self.width}")
        return frame
