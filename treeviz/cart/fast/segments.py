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

    @property
    def owner(self) -> Ints:
        """(positions,): the segment of each. Over short segments, taking by it beats `spread`."""
        if self._owner is None:
            self._owner = self.spread(np.arange(len(self.sizes)))
        return self._owner

    def __len__(self) -> int:
        return len(self.sizes)

    def spread(self, values: Array) -> Array:
        """(..., segments) -> (..., positions): each position gets its segment's value."""
        return values.repeat(self.sizes, axis=-1)

    def pick(self, which: Ints) -> tuple[Ints, "Segments"]:
        """The positions of some segments, end to end, and the segments that they then form."""
        picked = Segments(self.sizes.take(which))
        positions = (self.starts.take(which) - picked.starts).take(picked.owner)
        positions += np.arange(len(positions))
        return positions, picked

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

    def sum_up_to(self, values: Array) -> Array:
        """(positions,): the sum from the start of the segment up to and including each."""
        running = np.add.accumulate(values)
        running -= (running.take(self.starts) - values.take(self.starts)).take(self.owner)
        return running

    def sum_after(self, values: Array) -> Array:
        """(positions,): the sum of what follows each in its segment."""
        running = np.add.accumulate(values)
        after: Array = running.take(self.ends - 1).take(self.owner) - running
        return after

    def running_totals(self, totals: Longs) -> tuple[Longs, Longs]:
        """(positions,) twice: a running sum as each segment begins, and as it ends.

        With these, one cumulative sum along a whole axis serves all its segments.
        """
        after = np.add.accumulate(totals)
        return self.spread(after - totals), self.spread(after)


def run_ends(values: Array) -> Bools:
    """Whether each value is the last of a run of equal ones."""
    is_last = np.empty(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=is_last[:-1])
    is_last[-1:] = True
    return is_last


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The ranges start, ..., start + size - 1, end to end."""
    shifts: Ints = (starts - sizes.cumsum() + sizes).repeat(sizes)
    return np.arange(len(shifts)) + shifts


def blocks(start: int, stop: int, width: int) -> Iterator[slice]:
    """The features, or rankings, from start to stop, each `width` long, BLOCK or so at a time."""
    height = max(1, BLOCK // max(1, width))
    for first in range(start, stop, height):
        yield slice(first, min(first + height, stop))
