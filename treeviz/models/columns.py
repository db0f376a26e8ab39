"""Between the columns of numbers that scikit-learn's tree reads, and the features that we show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf, isnan
from typing import Any

import numpy as np

from treeviz.cart import UNSEEN, Feature, Split
from treeviz.cart.arrays import Bools, Floats, Ints
from treeviz.cart.inputs.frames import columns_of
from treeviz.cart.inputs.values import is_missing
from treeviz.cart.splits import Splits
from treeviz.models.dummies import with_marks
from treeviz.models.sources import MISSING, Source, Sources
from treeviz.models.thresholds import Unit


@dataclass(frozen=True, eq=False)
class Columns:
    """A column is one of the model's, numbered i, and a feature is one of ours, numbered f."""

    features: tuple[Feature, ...]
    sources: Sequence[Source]  # by column
    owners: Ints  # by column, its feature: the columns of a one-hot group have one between them
    decimals: tuple[int | None, ...] | None = None  # by feature, the most that its values have

    @classmethod
    def of(cls, sources: Sources) -> "Columns":
        """The features are in the order of the user's columns, and any new ones come last."""
        groups: dict[tuple[str, int], list[int]] = {}
        for i, source in enumerate(sources):
            key = ("alone", i) if source.hot is None else ("one-hot", id(source.feature))
            groups.setdefault(key, []).append(i)
        sources, owners = list(sources), np.zeros(len(sources), dtype=np.int64)
        origins = [inf if source.origin is None else source.origin for source in sources]
        ordered = sorted(groups.values(), key=lambda group: origins[group[0]])
        for owner, group in enumerate(ordered):
            owners[group] = owner
            merged = _merge_left_out([sources[i] for i in group])
            for i, source in zip(group, merged, strict=True):
                sources[i] = source
        columns = cls(tuple(sources[group[0]].feature for group in ordered), sources, owners)
        return columns.with_gaps(np.array(list(columns.fills)))

    @cached_property
    def fills(self) -> dict[int, float]:
        """For each feature whose gaps an imputer fills, the value that it gives them, encoded."""
        return {
            f: float(each.fill if each.levels is None else each.levels.index(each.fill))
            for f, each in enumerate(self.features)
            if each.fill is not None
        }

    def informed_by(self, X: Floats) -> "Columns":
        """The same, with what these rows tell of each feature: gaps, decimals, and 0s and 1s."""
        known = self.with_gaps(np.flatnonzero(np.isnan(X).any(axis=0)))
        decimals = tuple(_decimals(column[~np.isnan(column)]) for column in X.T)
        return replace(known, features=with_marks(known.features, X), decimals=decimals)

    def could_hold(self, f: int, value: float) -> bool:
        """Whether a feature might have this value: one of whole numbers never has 2.5."""
        decimals = self.decimals[f] if self.decimals else None
        return decimals is None or round(value, decimals) == value

    def with_gaps(self, which: Ints) -> "Columns":
        """The same, informed_by that these features had missing values."""
        features = list(self.features)
        for f in set(which.tolist()):
            features[f] = replace(features[f], has_missing=True)
        return replace(self, features=tuple(features))

    def decode(self, numbers: Floats) -> Floats:
        """(rows, columns) as the model's tree gets them, to (rows, features)."""
        X = np.empty((len(numbers), len(self.features)), order="F")
        for f, feature in enumerate(self.features):
            group = np.flatnonzero(self.owners == f).tolist()
            sources = [self.sources[i] for i in group]
            if feature.levels is None:
                X[:, f] = sources[0].unit.values(numbers[:, group[0]])
            else:
                unscaled = [self.sources[i].unit.original(numbers[:, i]) for i in group]
                X[:, f] = _codes(sources, np.array(unscaled).round(3))
        return X

    def unfilled(self, X: Floats, frame: Any) -> Floats:
        """Decoded rows, with the gaps that they have in the user's frame."""
        X, given = X.copy(order="F"), list(columns_of(frame))
        origins = dict(zip(self.owners.tolist(), (s.origin for s in self.sources), strict=True))
        for f, fill in self.fills.items():
            if (origin := origins[f]) is not None:
                error = 1e-5 * np.abs(X[:, f]).max()  # the steps may have worked in float32
                rows = np.flatnonzero(np.abs(X[:, f] - fill) <= error)
                cells = np.asarray(given[origin])[rows]
                X[rows[np.fromiter(map(is_missing, cells), bool)], f] = np.nan
        return X

    def splits(
        self, columns: Ints, cuts: Floats, missing_left: Bools, midway: bool
    ) -> tuple[Splits, Floats]:
        """The splits that send rows as the model's do, and each one's threshold as it is shown."""
        bounds, shown = np.empty(len(cuts)), np.empty(len(cuts))
        by_unit: dict[Unit, list[int]] = {}
        for k, i in enumerate(columns.tolist()):
            by_unit.setdefault(self.sources[i].unit, []).append(k)
        for unit, alike in by_unit.items():
            bounds[alike], shown[alike] = unit.bounds(cuts[alike]), unit.short(cuts[alike], midway)
        splits = []
        for k, (i, gaps_left) in enumerate(zip(columns, missing_left.tolist(), strict=True)):
            f, bound = int(self.owners[i]), float(bounds[k])
            if self.features[f].levels is not None:
                split, shown[k] = _by_levels(f, self.sources[i], bound, gaps_left), np.nan
            else:
                split = Split(f, bound, None, gaps_left)
            if (steps := self.features[f].resolution) and bound < np.inf:
                shown[k] = np.floor(bound * steps) / steps
            if f in self.fills:  # a gap goes where its filling does
                fill_left = split.goes_left(np.array([self.fills[f]]))[0]
                split = replace(split, missing_left=bool(fill_left))
            splits.append(split)
        return Splits.of(splits, self.features), shown


def _decimals(values: Floats) -> int | None:
    """How many decimals it takes to write them all, or None if that is more than six."""
    with np.errstate(over="ignore"):
        return next((d for d in range(7) if (values.round(d) == values).all()), None)


def _without_a_column(group: Sequence[Source]) -> set[int]:
    """The codes of a one-hot feature for which all of its columns are 0."""
    feature = group[0].feature
    codes = set(range(len(feature.levels or ())))
    if feature.has_missing:
        codes.add(MISSING)
    return codes - {source.hot for source in group if source.hot is not None}


def _merge_left_out(group: Sources) -> Sources:
    """Categories whose one-hot columns were left out look alike to the tree, and become one."""
    feature = group[0].feature
    if group[0].hot is None or len(_without_a_column(group)) < 2:
        return group
    kept = sorted({s.hot for s in group if s.hot is not None} - {MISSING})
    levels = tuple(map(feature.show, kept))
    has_missing = any(source.hot == MISSING for source in group)
    other = "another" if "other" in levels else "other"
    fill = feature.fill if feature.fill in (None, *levels) else other
    feature = replace(feature, levels=(*levels, other), has_missing=has_missing, fill=fill)
    codes: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    return [replace(s, feature=feature, hot=codes.get(s.hot, MISSING)) for s in group]


def _codes(group: Sources, numbers: Floats) -> Floats:
    """Each row's category, from the (columns, rows) that encode it."""
    first = group[0]
    codes = np.full(numbers.shape[1], np.inf)  # until a row's category is found
    if first.numbers is None:  # one-hot
        codes[:] = min(_without_a_column(group), default=UNSEEN)
        for source, column in zip(group, numbers, strict=True):
            codes[column == 1] = source.hot
        is_valid = np.array_equal(numbers, [codes == source.hot for source in group])
    else:  # ordinal
        codes[np.isnan(numbers[0])] = MISSING
        for code, number in sorted(first.numbers.items(), reverse=True):
            codes[np.isnan(numbers[0]) if isnan(number) else numbers[0] == number] = code
        is_valid = not np.isinf(codes).any()
    if not is_valid:
        raise ValueError(f"X has a row that is not in just one category of {first.feature.label}")
    return np.where(codes == MISSING, np.nan, codes)


def _by_levels(f: int, source: Source, bound: float, gaps_left: bool) -> Split:
    """A threshold on a column that encodes categories, as the categories that it sends left."""

    def goes_left(code: int) -> bool:
        if source.numbers is None:
            return (code == source.hot) <= bound
        number = source.numbers.get(code, source.numbers.get(UNSEEN, np.nan))
        return gaps_left if isnan(number) else number <= bound

    levels = frozenset(filter(goes_left, range(len(source.feature.levels or ()))))
    return Split(f, None, levels, goes_left(MISSING), goes_left(UNSEEN))
