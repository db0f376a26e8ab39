"""Each node's rows in the order of each feature: sorted once, and kept sorted ever after.

A *line* holds the rows of all the nodes, node after node, in one order. Each entry packs two
numbers, `rank << 32 | slot`: which row it is, and where its value stands in the column. Equal
values have equal ranks, and missing values come last.
"""

import numpy as np

from .arrays import Array, Bools, Floats, Ints, blocks
from .nodes import Nodes
from .watch import checkpoint

MISSING = np.iinfo(np.int32).max  # the rank of a missing value
LEFT, RIGHT = 1, 2


def slots_of(lines: Ints) -> Ints:
    return lines & 0xFFFFFFFF


def is_missing(lines: Ints) -> Bools:
    return lines >= MISSING << 32


def value_changes(lines: Ints) -> Bools:
    """Whether the next entry has another value: only there can a threshold go."""
    flat = lines.ravel()
    changes = np.empty(len(flat), dtype=bool)
    changes[-1] = True
    np.greater(flat[1:] ^ flat[:-1], 0xFFFFFFFF, out=changes[:-1])
    return changes.reshape(lines.shape)


def rank_columns(X: Floats) -> Array:
    """(rows, features) -> (features, rows): how many distinct smaller values each value has."""
    ranks = np.empty(X.shape[::-1], dtype=np.int32)
    for block in blocks(0, X.shape[1], len(X)):
        checkpoint()
        values = np.fmin(X.T[block], np.inf, order="C")  # NaN would make the sort slow
        order = values.argsort(axis=1) + np.arange(len(values))[:, None] * len(X)
        ascending = values.take(order)
        rank = np.zeros(values.shape, dtype=np.int32)
        np.cumsum(ascending[:, 1:] != ascending[:, :-1], axis=1, out=rank[:, 1:])
        rank[ascending == np.inf] = MISSING
        ranks[block].ravel()[order] = rank
    return ranks


def sort_lines(nodes: Nodes, ranks: Array) -> Ints:
    """(features, positions): one line for each feature."""
    lines = ranks.take(nodes.rows, axis=1).astype(np.int64)
    lines <<= 32
    lines |= nodes.slots
    checkpoint()
    for start, end in zip(nodes.segments.starts, nodes.segments.ends, strict=True):
        lines[:, start:end].sort(axis=1)
    return lines


def partition(lines: Ints, children: Nodes, n_left: int) -> Ints:
    """The lines of `children`, picked from their parents' lines with no need to sort again.

    The first `n_left` of the children are left ones, and the rest are right ones. The new lines
    overwrite the old: being shorter, they never catch up with what is still to be read.
    """
    middle = children.segments.ends[n_left - 1] if n_left else 0
    side = np.zeros(len(children.row_of_slot), dtype=np.int8)
    side[children.slots[:middle]], side[children.slots[middle:]] = LEFT, RIGHT
    result = lines.ravel()[: len(lines) * len(children.slots)].reshape(len(lines), -1)
    for block in blocks(0, *lines.shape):
        checkpoint()
        entries = lines[block].ravel()
        sides = side.take(slots_of(entries))
        left, right = entries.compress(sides == LEFT), entries.compress(sides == RIGHT)
        height = block.stop - block.start
        np.concatenate([left.reshape(height, -1), right.reshape(height, -1)], 1, out=result[block])
    return result
