"""Array types, and arithmetic on many short arrays laid end to end."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

BLOCK = 1 << 15  # elements worked on at a time, so that temporaries stay in the cache


class Segments:
    """Consecutive non-empty stretches of an array's last axis: sizes [2, 3] cut it as aa|bbb."""

    def __init__(self, sizes: Ints) -> None:
        self.sizes = sizes
        self.ends = sizes.cumsum()
        self.starts = self.ends - sizes
        self.owner = np.arange(len(sizes)).repeat(sizes)  # the segment of each position

    @classmethod
    def starting_at(cls, is_first: Bools) -> "Segments":
        """The segments that begin wherever `is_first` is true."""
        return cls(np.diff(is_first.nonzero()[0], append=len(is_first)))

    @classmethod
    def of_runs(cls, keys: Array) -> "Segments":
        """One segment for each run of equal keys."""
        is_first = np.ones(len(keys), dtype=bool)
        is_first[1:] = keys[1:] != keys[:-1]
        return cls.starting_at(is_first)

    def __len__(self) -> int:
        return len(self.sizes)

    def spread(self, values: Array) -> Array:
        """(..., segments) -> (..., positions): each position gets its segment's value."""
        return values.repeat(self.sizes, axis=-1)

    def offsets(self) -> Ints:
        """(positions,): how far each position is from the start of its segment."""
        return np.arange(len(self.owner)) - self.spread(self.starts)

    def sum(self, values: Array) -> Array:
        """(..., positions) -> (..., segments)."""
        return np.add.reduceat(values, self.starts, axis=-1)

    def max(self, values: Array) -> Array:
        """(..., positions) -> (..., segments)."""
        return np.maximum.reduceat(values, self.starts, axis=-1)

    def accumulate(self, values: Ints, totals: Ints) -> Ints:
        """Running sums that restart in each segment, in place of `values` (lines, positions).

        `totals` (segments,) is what each segment adds up to, the same on every line. Taking it
        off the next segment's first value lets one cumulative sum serve them all.
        """
        values[:, self.starts[1:]] -= totals[:-1]
        return values.cumsum(axis=1, out=values)


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The ranges start, ..., start + size - 1, end to end."""
    shifts = (starts - sizes.cumsum() + sizes).repeat(sizes)
    return np.arange(len(shifts)) + shifts


def blocks(start: int, stop: int, width: int) -> Iterator[slice]:
    """Lines start to stop of a matrix `width` wide, about BLOCK elements at a time."""
    height = max(1, BLOCK // max(1, width))
    for first in range(start, stop, height):
        yield slice(first, min(first + height, stop))


def cells(X: Floats, rows: Ints, columns: Ints) -> Floats:
    """X[rows, columns], by the flat lookup that NumPy does several times faster."""
    if X.flags.c_contiguous:
        return X.ravel().take(rows * X.shape[1] + columns)
    if X.flags.f_contiguous:
        return X.T.ravel().take(columns * X.shape[0] + rows)
    return X[rows, columns]
