"""Arithmetic on many short arrays laid end to end."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array, Bools, Ints, Longs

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
        self._owner: Ints | None = None  # by hand, as `cached_property` is slow on small fits

    @classmethod
    def ending(cls, is_last: Bools) -> "Segments":
        """The segments that end where a position `is_last`."""
        sizes = is_last.nonzero()[0] + 1
        sizes[1:] = sizes[1:] - sizes[:-1]
        return cls(sizes)

    @classmethod
    def alike(cls, a: Array, b: Array) -> "Segments":
        """The stretches in which neither array changes."""
        return cls.ending(np.append((a[1:] != a[:-1]) | (b[1:] != b[:-1]), True))

    @property
    def owner(self) -> Ints:
        """(positions,): the segment of each."""
        if self._owner is None:
            self._owner = self.spread(np.arange(len(self.sizes)))
        return self._owner

    def __len__(self) -> int:
        return len(self.sizes)

    def spread(self, values: Array) -> Array:
        """(..., segments) -> (..., positions): each position gets its segment's value."""
        return values.repeat(self.sizes, axis=-1)

    def ordinals(self) -> Ints:
        """(positions,): 1, 2, 3, ... within each segment."""
        starts = self.spread(self.starts)
        return np.arange(1, len(starts) + 1) - starts

    def sum(self, values: Array) -> Array:
        """(..., positions) -> (..., segments)."""
        return np.add.reduceat(values, self.starts, axis=-1)

    def max(self, values: Array) -> Array:
        """(..., positions) -> (..., segments)."""
        return np.maximum.reduceat(values, self.starts, axis=-1)

    def sides(self, values: Array) -> tuple[Array, Array]:
        """(positions,) twice: within each segment, the sum up to each position, and after it."""
        running = np.add.accumulate(values)
        at_end = running.take(self.ends - 1)
        at_start = running.take(self.starts) - values.take(self.starts)
        return running - at_start.take(self.owner), at_end.take(self.owner) - running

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
    """The features, or rankings, from start to stop, each `width` long, BLOCK or so at a time."""
    height = max(1, BLOCK // max(1, width))
    for first in range(start, stop, height):
        yield slice(first, min(first + height, stop))
