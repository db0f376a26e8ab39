"""Between the columns of numbers that scikit-learn's tree reads, and the features that we show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import isnan
from typing import Any

import numpy as np

from treeviz.cart import UNSEEN, Feature, Split
from treeviz.cart.arrays import Bools, Floats, Ints
from treeviz.cart.inputs.frames import columns_of
from treeviz.cart.splits import Splits
from treeviz.models.sources import MISSING, Source, Sources
from treeviz.models.thresholds import Unit

NOT_CATEGORIES = frozenset({"", "is", "has"})  # is_cat and is_dog are not "is is cat"


@dataclass(frozen=True, eq=False)
class Columns:
    features: tuple[Feature, ...]
    sources: Sequence[Source]  # by column
    owners: Ints  # by column, its feature: the columns of a one-hot group have one between them
    decimals: tuple[int | None, ...] | None = None  # by feature, the most that its values have

    @classmethod
    def of(cls, sources: Sources) -> "Columns":
        groups: dict[int, list[int]] = {}
        for i, source in enumerate(sources):
            groups.setdefault(i if source.hot is None else -id(source.feature), []).append(i)
        sources, owners = list(sources), np.zeros(len(sources), dtype=np.int64)
        for owner, group in enumerate(groups.values()):
            owners[group] = owner
            for i, source in zip(group, _told_apart([sources[i] for i in group]), strict=True):
                sources[i] = source
        return cls(tuple(sources[group[0]].feature for group in groups.values()), sources, owners)

    def knowing(self, X: Floats) -> "Columns":
        """The same, having seen the features' values."""
        known = self.with_gaps(np.flatnonzero(np.isnan(X).any(axis=0)))
        return replace(
            known, decimals=tuple(_decimals(column[~np.isnan(column)]) for column in X.T)
        )

    def could_hold(self, f: int, value: float) -> bool:
        """Whether a feature might have this value: one of whole numbers never has 2.5."""
        decimals = self.decimals[f] if self.decimals else None
        return decimals is None or round(value, decimals) == value

    def with_gaps(self, which: Ints) -> "Columns":
        """The same, knowing that these features had missing values."""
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
                splits.append(_by_levels(f, self.sources[i], bound, gaps_left))
                shown[k] = np.nan
                continue
            if (steps := self.features[f].resolution) and bound < np.inf:
                shown[k] = np.floor(bound * steps) / steps
            splits.append(Split(f, bound, None, gaps_left))
        return Splits.of(splits, self.features), shown


def given(names: Sequence[str | int], frame: Any) -> Sources:
    """The user's own columns. Their values tell true from false, and what get_dummies made."""
    if frame is None:
        return [Source(Feature(name)) for name in names]

    def prefix(column: tuple[str | int, Any]) -> str | None:
        name, cells = column
        is_bit = cells.dtype.kind in "biuf" and np.isin(cells, (0, 1)).all()
        return str(name).rpartition("_")[0] if is_bit else None

    sources = []
    for shared, run in groupby(zip(names, map(np.asarray, columns_of(frame)), strict=True), prefix):
        named = list(run)
        sources += _dummies(shared or "", named) or [
            Source.truth(name) if cells.dtype == bool else Source(Feature(name))
            for name, cells in named
        ]
    return sources


def _dummies(prefix: str, named: list[tuple[Any, Any]]) -> Sources:
    """Columns such as island_Dream and island_Biscoe as one feature, if no row has both."""
    if len(named) < 2 or prefix.lower() in NOT_CATEGORIES:
        return []
    hot = np.sum([cells for _, cells in named], axis=0)
    # Only true and false are clear enough to be taken for a group whose first was dropped.
    if hot.max() > 1 or (hot.min() == 0 and named[0][1].dtype != bool):
        return []
    levels = tuple(name.removeprefix(prefix + "_") for name, _ in named)
    feature = Feature(prefix, levels if hot.all() else (*levels, _another(levels)))
    return [Source(feature, hot=code) for code in range(len(named))]


def _decimals(values: Floats) -> int | None:
    with np.errstate(over="ignore"):
        return next((d for d in range(7) if (values.round(d) == values).all()), None)


def _another(levels: Sequence[str]) -> str:
    return "another" if "other" in levels else "other"


def _without_a_column(group: Sequence[Source]) -> set[int]:
    feature = group[0].feature
    codes = {*range(len(feature.levels or ())), *([MISSING] if feature.has_missing else [])}
    return codes - {source.hot for source in group if source.hot is not None}


def _told_apart(group: Sources) -> Sources:
    """Categories whose one-hot columns were left out look alike to the tree, and become one."""
    feature = group[0].feature
    if group[0].hot is None or len(_without_a_column(group)) < 2:
        return group
    kept = sorted({s.hot for s in group if s.hot is not None} - {MISSING})
    levels = tuple(map(feature.show, kept))
    has_missing = any(source.hot == MISSING for source in group)
    feature = replace(feature, levels=(*levels, _another(levels)), has_missing=has_missing)
    codes: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    return [replace(s, feature=feature, hot=codes.get(s.hot, MISSING)) for s in group]


def _codes(group: Sources, numbers: Floats) -> Floats:
    """Each row's category, from the (columns, rows) that encode it."""
    first = group[0]
    codes = np.full(numbers.shape[1], np.inf)
    if first.numbers is None:
        codes[:] = min(_without_a_column(group), default=UNSEEN)
        for source, column in zip(group, numbers, strict=True):
            codes[column == 1] = source.hot
    else:
        codes[np.isnan(numbers[0])] = MISSING
        for code, number in sorted(first.numbers.items(), reverse=True):
            codes[np.isnan(numbers[0]) if isnan(number) else numbers[0] == number] = code
    expected = [codes == s.hot for s in group] if first.numbers is None else numbers
    if np.isinf(codes).any() or not np.array_equal(numbers, expected, equal_nan=True):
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
