"""Arithmetic on many short arrays laid end to end."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array, Ints, Longs

BLOCK = 1 << 17  # elements worked on at a time, so that temporaries stay in the cache

# glibc hands freed memory back to the system, to be faulted in again page by page, until it has
# seen one large block freed. Showing it one, never touched, can halve a mid-sized fit.
np.empty(16 << 20, dtype=np.uint8)


class Segments:
    """Consecutive non-empty stretches of an array's last axis: sizes [2, 3] cut it as aa|bbb."""

    def __init__(self, sizes: Ints) -> None:
        self.sizes = sizes
        self.ends = np.add.accumulate(sizes)
        self.starts = self.ends - sizes
        self.owner = np.arange(len(sizes)).repeat(sizes)  # the segment of each position

    def __len__(self) -> int:
        return len(self.sizes)

    def spread(self, values: Array) -> Array:
        """(..., segments) -> (..., positions): each position gets its segment's value."""
        return values.repeat(self.sizes, axis=-1)

    def ordinals(self) -> Ints:
        """(positions,): 1, 2, 3, ... within each segment."""
        return np.arange(1, len(self.owner) + 1) - self.spread(self.starts)

    def sum(self, values: Array) -> Array:
        """(..., positions) -> (..., segments)."""
        return np.add.reduceat(values, self.starts, axis=-1)

    def max(self, values: Array) -> Array:
        """(..., positions) -> (..., segments)."""
        return np.maximum.reduceat(values, self.starts, axis=-1)

    def running_totals(self, totals: Longs) -> tuple[Longs, Longs]:
        """(positions,) twice: a running sum as each segment begins, and as it ends.

        With these, one cumulative sum along a whole axis serves all its segments.
        """
        after = np.add.accumulate(totals)
        return self.spread(after - totals), self.spread(after)


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The ranges start, ..., start + size - 1, end to end."""
    shifts: Ints = (starts - sizes.cumsum() + sizes).repeat(sizes)
    return np.arange(len(shifts)) + shifts


def blocks(start: int, stop: int, width: int) -> Iterator[slice]:
    """The features from start to stop, each `width` long, about BLOCK elements at a time."""
    height = max(1, BLOCK // max(1, width))
    for first in range(start, stop, height):
        yield slice(first, min(first + height, stop))
