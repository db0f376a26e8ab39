"""Many nodes side by side, so that one array operation serves them all."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..arrays import FAST_SORT, Array, Bools, Ints, longs
from ..inputs import Table
from .segments import Segments

BATCH = 1 << 21  # cells of all the samples that are worked on together: 16 MB when sorted


class Nodes:
    """The rows of several nodes, end to end, and within a node in the order of their targets.

    One row of the table may be in several nodes, or twice in one, so each appearance gets a
    number of its own: a *slot*.
    """

    def __init__(self, table: Table, row_of_slot: Ints, slots: Ints, sizes: Ints) -> None:
        self.table = table
        self.row_of_slot = row_of_slot
        self.slots = slots  # (positions,)
        self.segments = Segments(sizes)
        self.sizes = sizes  # (nodes,)
        self.rows = row_of_slot.take(slots)
        self.y = table.y.take(self.rows)

    @classmethod
    def of(cls, table: Table, samples: Sequence[Ints]) -> "Nodes":
        """One node for each array of row numbers."""
        sizes = np.array([len(sample) for sample in samples], dtype=np.intp)
        if not sizes.all():
            raise ValueError("a node needs at least one row, but a sample is empty")
        # Sums of floats depend on their order. Sorting makes that order the same for any shuffle.
        by_target = table.y.argsort()
        place = np.empty_like(by_target)
        place[by_target] = np.arange(len(table))
        node_start = longs(Segments(sizes).owner) * len(table)
        keys = np.sort(node_start + place[np.concatenate(samples)], kind=FAST_SORT)
        rows = by_target[keys - node_start]
        return cls(table, rows, np.arange(len(rows)), sizes)

    def __len__(self) -> int:
        return len(self.sizes)

    def keep(self, wanted: Bools) -> "Nodes":
        """Only the wanted (nodes,)."""
        if np.count_nonzero(wanted) == len(wanted):
            return self
        slots = self.slots.compress(self.segments.spread(wanted))
        return Nodes(self.table, self.row_of_slot, slots, self.sizes[wanted])

    def divide(self, goes_left: Bools) -> "Nodes":
        """All the left children, then all the right children, given a side for each position."""
        slots = np.concatenate([self.slots.compress(goes_left), self.slots.compress(~goes_left)])
        left = self.segments.sum(goes_left)
        return Nodes(self.table, self.row_of_slot, slots, np.concatenate([left, self.sizes - left]))

    def by_slot(self, values: Array) -> Array:
        """(positions,) -> (slots,): to look values up, whatever order the rows are in."""
        lookup = np.zeros(len(self.row_of_slot), dtype=values.dtype)
        lookup[self.slots] = values
        return lookup

    def target_range(self) -> tuple[Array, Array]:
        """The lowest and the highest target of each node."""
        return self.y[self.segments.starts], self.y[self.segments.ends - 1]

    def class_counts(self) -> Ints:
        """(nodes, classes)."""
        classes = len(self.table.class_names)
        cells = len(self.sizes) * classes
        cell = self.segments.spread(np.arange(0, cells, classes)) + self.y
        return np.bincount(cell, minlength=cells).reshape(-1, classes)

    def summary(self) -> Array:
        """Class counts, or for regression the mean and the variance as (nodes, 2)."""
        if self.table.classes is not None:
            return self.class_counts()
        segments, lowest = self.segments, self.target_range()[0]
        # Measuring from the lowest target keeps the digits that a large offset would swamp.
        excess = self.y - segments.spread(lowest)
        mean = segments.sum(excess) / self.sizes
        variance = segments.sum((excess - segments.spread(mean)) ** 2) / self.sizes
        return np.array([lowest + mean, variance]).T


def batches(table: Table, samples: Sequence[Ints]) -> Iterator[slice]:
    """Stretches of `samples` that are small enough to be worked on together."""
    start = load = 0
    for end, sample in enumerate(samples):
        size = len(sample) * (len(table.features) + 8)  # bookkeeping weighs about eight columns
        if load and load + size > BATCH:
            yield slice(start, end)
            start, load = end, 0
        load += size
    if load or start < len(samples):
        yield slice(start, len(samples))
