"""The question that a node asks: one `Split`, or many side by side as `Splits`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from .arrays import Array, Bools, Floats, Ints, Longs, longs
from .inputs import UNSEEN, Feature, narrow_thresholds


@dataclass(frozen=True)
class Split:
    """A number goes left if it is at most `threshold`, a category if it is in `levels`.

    An infinite threshold sends every number left, and so asks only whether the value is missing.
    """

    feature: int
    threshold: float | None
    levels: frozenset[int] | None
    missing_left: bool
    unseen_left: bool = False  # where a category goes that the whole table lacks

    @property
    def strict(self) -> bool:
        """Whether the threshold itself goes right, as it may in another library's tree."""
        return False

    def goes_left(self, column: Floats) -> Bools:
        values = np.asarray(column, dtype=np.float64)
        if self.threshold is not None:
            left = values <= self.threshold
        else:
            left = np.isin(values, list(self.levels or ())) | (values == UNSEEN) & self.unseen_left
        return np.where(np.isnan(values), self.missing_left, left)

    def named(self, feature: Feature) -> frozenset[int]:
        """The levels of the side that unseen ones do not take."""
        levels = self.levels or frozenset()
        return other_levels(feature, levels) if self.unseen_left else levels


@dataclass(frozen=True, eq=False)
class Splits:
    """Many splits as parallel arrays.

    A text split keeps only the levels of the side that unseen categories do not take, so its
    size follows the node and not the column.
    """

    feature: Ints
    threshold: Floats  # NaN for text
    missing_left: Bools
    unseen_left: Bools
    named: Array  # for text a sorted tuple of level codes, otherwise None

    @classmethod
    def of(cls, splits: Sequence[Split], features: Sequence[Feature]) -> "Splits":
        named = np.empty(len(splits), dtype=object)
        for i, split in enumerate(splits):
            if split.levels is not None:
                named[i] = tuple(sorted(split.named(features[split.feature])))
        return cls(
            np.array([split.feature for split in splits], dtype=np.intp),
            np.array([split.threshold for split in splits], dtype=np.float64),
            np.array([split.missing_left for split in splits], dtype=bool),
            np.array([split.unseen_left for split in splits], dtype=bool),
            named,
        )

    @classmethod
    def join(cls, parts: Sequence["Splits"]) -> "Splits":
        return cls(*map(np.concatenate, zip(*(part._arrays() for part in parts), strict=True)))

    def __len__(self) -> int:
        return len(self.feature)

    def take(self, which: Array | slice) -> "Splits":
        return Splits(*[array[which] for array in self._arrays()])

    def one(self, i: int, features: Sequence[Feature]) -> Split:
        feature, missing_left = int(self.feature[i]), bool(self.missing_left[i])
        if self.named[i] is None:
            return Split(feature, float(self.threshold[i]), None, missing_left)
        named, unseen_left = frozenset(self.named[i]), bool(self.unseen_left[i])
        levels = other_levels(features[feature], named) if unseen_left else named
        return Split(feature, None, levels, missing_left, unseen_left)

    @cached_property
    def for_float32(self) -> "Splits":
        """The same splits, for values that are still float32."""
        return replace(self, threshold=narrow_thresholds(self.threshold))

    @cached_property
    def has_text(self) -> bool:
        return bool(np.isnan(self.threshold).any())

    def at_most(self, which: Ints, values: Floats) -> Bools:
        """`go_left`, for a caller who knows that there is no text and that nothing is missing."""
        return values <= self.threshold.take(which)

    def go_left(self, which: Ints, values: Floats) -> Bools:
        """Whether each value goes left, where values[i] meets split which[i]."""
        threshold = self.threshold.take(which)
        left = values <= threshold
        others = (np.isnan(values) | np.isnan(threshold)).nonzero()[0]  # gaps, and splits of text
        if len(others):
            left[others] = self._others_go_left(which[others], values[others])
        return left

    def _others_go_left(self, which: Ints, values: Floats) -> Bools:
        """The same, for values that are all either missing or text."""
        left = self.missing_left[which]
        text = (~np.isnan(values)).nonzero()[0]
        keys = (longs(which[text]) << 32) + longs(values[text])
        is_named = self._named_keys[self._named_keys.searchsorted(keys)] == keys
        left[text] = is_named != self.unseen_left[which[text]]
        return left

    @cached_property
    def _named_keys(self) -> Longs:
        """Every (split, named level) as one sorted integer, closed by one larger than any."""
        text = np.isnan(self.threshold).nonzero()[0]
        named = self.named[text].tolist()
        keys = (longs(text) << 32).repeat(list(map(len, named))) + longs(list(chain(*named)))
        return np.append(keys, longs(len(self) << 32))

    def _arrays(self) -> tuple[Array, ...]:
        return self.feature, self.threshold, self.missing_left, self.unseen_left, self.named


def unseen_goes_left(n_left: Any, rows: Any) -> Any:
    """What a node never met, be it a gap or a level, goes to its larger child, or else left."""
    return 2 * n_left >= rows


def other_levels(feature: Feature, levels: frozenset[int]) -> frozenset[int]:
    return frozenset(range(len(feature.levels or ()))) - levels
