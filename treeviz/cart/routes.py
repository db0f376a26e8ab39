"""Sending rows down a tree, all of them one depth at a time."""

from collections.abc import Iterator

import numpy as np

from .arrays import Floats, Ints
from .checkpoints import checkpoint
from .splits import Split, Splits

BLOCK = 1 << 13  # rows on their way at a time, so that their values stay in the cache
STRIDE = 6  # moves between two looks at which of them have arrived
ALL_LEFT = Splits.of([Split(0, np.inf, None, missing_left=True)], ())


class Routes:
    """Where each node sends a row, given the tree's splits and the `step` that split each node.

    A leaf sends every row left, and is its own left child. So rows that have arrived can go on
    moving with the others, which is quicker than picking them out at every depth.
    """

    def __init__(self, splits: Splits, step: Ints) -> None:
        self.is_split = step > 0
        self.splits = Splits.join([ALL_LEFT, splits]).take(step)  # by node
        self.right = np.where(self.is_split, 2 * step, np.arange(1, len(step) + 1))

    def descend(self, X: Floats, stride: int = 1) -> Iterator[tuple[Ints, Ints]]:
        """The rows of X that are still on their way and their nodes, after each `stride` moves."""
        splits = self.splits.for_float32 if X.dtype == np.float32 else self.splits
        go_left = splits.go_left if splits.has_text or np.isnan(X).any() else splits.at_most
        # Cells are looked up where they lie in memory: row after row, or column after column.
        by_row = X.flags.c_contiguous
        cells = X.ravel("C" if by_row else "F")
        row_step, column_step = (X.shape[1], 1) if by_row else (1, len(X))
        column_starts = splits.feature * column_step
        rows, nodes = np.arange(len(X)), np.zeros(len(X), dtype=np.intp)
        while len(rows):
            checkpoint()
            yield rows, nodes
            onward = self.is_split.take(nodes).nonzero()[0]
            if not len(onward):
                return
            rows, nodes = rows.take(onward), nodes.take(onward)
            row_starts = rows * row_step
            for _ in range(stride):
                values = cells.take(row_starts + column_starts.take(nodes))
                # The left child is numbered one below the right.
                nodes = self.right.take(nodes) - go_left(nodes, values)

    def leaves_of(self, X: Floats, depth: int) -> Ints:
        """The leaf in which each row of X ends, in a tree of that depth."""
        leaves = np.empty(len(X), dtype=np.intp)
        for start in range(0, len(X), BLOCK):
            some = slice(start, start + BLOCK)
            for rows, nodes in self.descend(X[some], min(depth, STRIDE)):
                leaves[some][rows] = nodes
        return leaves
