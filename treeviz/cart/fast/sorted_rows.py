"""Each node's rows in the order of each feature: sorted once, and kept sorted ever after.

`sorted_rows` is (features, positions): for each feature the rows of all the nodes, node after node.
Each entry packs two numbers, `rank << 32 | slot`: where its value stands in the column, and which
row it is. Equal values have equal ranks, and missing values come last.
"""

import numpy as np

from ..arrays import FAST_SORT, Array, Bools, Floats, Longs, longs
from ..checkpoints import checkpoint
from .nodes import Nodes
from .segments import blocks

MISSING = np.iinfo(np.int32).max  # the rank of a missing value
LEFT, RIGHT = 1, 2


def slots_of(entries: Longs) -> Longs:
    return entries & 0xFFFFFFFF


def is_missing(entries: Longs) -> Bools:
    return entries >= MISSING << 32


def value_changes(entries: Longs) -> Bools:
    """Whether the next entry has another value: only there can a threshold go."""
    flat = entries.ravel()
    changes = np.empty(len(flat), dtype=bool)
    changes[-1] = True
    np.greater(flat[1:] ^ flat[:-1], 0xFFFFFFFF, out=changes[:-1])
    return changes.reshape(entries.shape)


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


def sort_rows(nodes: Nodes, ranks: Array) -> Longs:
    """(features, positions)."""
    entries = longs(ranks.take(nodes.rows, axis=1))
    entries <<= 32
    entries |= nodes.slots
    checkpoint()
    for start, end in zip(nodes.segments.starts, nodes.segments.ends, strict=True):
        entries[:, start:end].sort(axis=1, kind=FAST_SORT)
    return entries


def partition(parents: Longs, children: Nodes, n_left: int) -> Longs:
    """The sorted rows of `children`, picked from their parents' with no need to sort again.

    The first `n_left` of the children are left ones, and the rest are right ones. The new entries
    overwrite the old: being fewer, they never catch up with what is still to be read.
    """
    middle = children.segments.ends[n_left - 1] if n_left else 0
    side = np.zeros(len(children.row_of_slot), dtype=np.int8)
    side[children.slots[:middle]], side[children.slots[middle:]] = LEFT, RIGHT
    result = parents.ravel()[: len(parents) * len(children.slots)].reshape(len(parents), -1)
    for block in blocks(0, *parents.shape):
        checkpoint()
        entries = parents[block].ravel()
        sides = side.take(slots_of(entries))
        left, right = entries.compress(sides == LEFT), entries.compress(sides == RIGHT)
        height = block.stop - block.start
        np.concatenate([left.reshape(height, -1), right.reshape(height, -1)], 1, out=result[block])
    return result
