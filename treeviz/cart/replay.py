"""Finding the rows of a node, by making the splits that lead to it again."""

import numpy as np

from .arrays import Ints
from .checkpoints import checkpoint
from .inputs import Table
from .splits import Split


class Replay:
    """Splits made one after another on a table. Nodes are numbered as in a Tree."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.rows: list[Ints] = [np.arange(len(table))]  # by node
        self.splits: list[tuple[int, Split]] = []  # by step, as `fit` takes them

    def split(self, node: int, split: Split) -> tuple[int, int]:
        """Divide a node's rows between two new nodes, and return those."""
        checkpoint()
        rows = self.rows[node]
        left = split.goes_left(self.table.X[rows, split.feature])
        self.rows += [rows[left], rows[~left]]
        self.splits.append((node, split))
        return len(self.rows) - 2, len(self.rows) - 1
