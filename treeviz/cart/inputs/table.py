"""The training data as the engine sees it: numbers only, with the names kept beside them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import numpy as np

from ..arrays import Array, Bools, Floats, Ints, Longs, longs
from .feature import Feature


@dataclass(frozen=True, eq=False)
class Table:
    X: Floats  # (rows, features); NaN is missing
    y: Array  # (rows,) positions in `classes`, or regression targets
    features: tuple[Feature, ...]
    classes: Array | None  # the labels as given, sorted; None for regression
    class_names: tuple[str, ...]
    target: str

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def is_text(self) -> Bools:
        return np.array([feature.levels is not None for feature in self.features], dtype=bool)

    @cached_property
    def resolutions(self) -> Longs:
        return longs([feature.resolution for feature in self.features])

    @cached_property
    def has_missing(self) -> bool:
        return any(feature.has_missing for feature in self.features)

    @cached_property
    def is_plain(self) -> bool:
        """Whether it has neither text nor gaps, so that a threshold is all there is to a split."""
        return not (self.has_missing or len(self.text_columns))

    @cached_property
    def text_columns(self) -> Ints:
        return self.is_text.nonzero()[0]

    @cached_property
    def number_runs(self) -> list[tuple[int, int]]:
        """The other columns, as (start, stop) of neighbours that all have gaps or all have none."""
        kinds = [(feature.levels is not None, feature.has_missing) for feature in self.features]
        runs, start = [], 0
        for (is_text, _), alike in groupby(kinds):
            stop = start + len(list(alike))
            if not is_text:
                runs.append((start, stop))
            start = stop
        return runs

    def take(self, rows: Sequence[int] | Array) -> "Table":
        """Some of the rows, with the same features and classes."""
        chosen = self.positions(rows)
        return replace(self, X=self.X[chosen], y=self.y[chosen])

    def select(self, columns: Sequence[int] | Ints) -> "Table":
        """Some of the columns, by position."""
        features = tuple(self.features[column] for column in columns)
        return replace(self, X=self.X[:, list(columns)], features=features)

    def positions(self, rows: Sequence[int] | Array) -> Ints:
        """Row numbers as an array, whether they came as numbers or as a mask."""
        given = np.asarray(rows)
        return given.nonzero()[0] if given.dtype == bool else given.astype(np.intp, copy=False)
