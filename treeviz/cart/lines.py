"""Each node's rows in the order of each feature: sorted once, and kept sorted ever after.

A *line* holds the rows of all the nodes, node after node, in one order. Each entry packs two
numbers, `rank << 32 | slot`: which row it is, and where its value stands in the column. Equal
values have equal ranks, and missing values come last.
"""

import numpy as np

from .arrays import Array, Bools, Floats, Ints, Segments, blocks, ranges
from .nodes import Nodes

MISSING = np.iinfo(np.int32).max  # the rank of a missing value
LEFT, RIGHT = 1, 2


def slots_of(lines: Ints) -> Ints:
    return lines & 0xFFFFFFFF


def is_missing(lines: Ints) -> Bools:
    return lines >= MISSING << 32


def value_changes(lines: Ints) -> Bools:
    """Whether the next entry has another value: only there can a threshold go."""
    flat = lines.ravel()
    changes = np.ones(len(flat), dtype=bool)
    np.greater(flat[1:] ^ flat[:-1], 0xFFFFFFFF, out=changes[:-1])
    return changes.reshape(lines.shape)


def rank_columns(X: Floats) -> Array:
    """(rows, features) -> (features, rows): how many distinct smaller values each value has."""
    ranks = np.empty(X.shape[::-1], dtype=np.int32)
    for block in blocks(0, X.shape[1], len(X)):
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
    for start, end in zip(nodes.segments.starts, nodes.segments.ends, strict=True):
        lines[:, start:end].sort(axis=1)
    return lines


def partition(lines: Ints, children: Nodes, is_left: Bools) -> Ints:
    """The lines of `children`, left ones first, picked from their parents' lines without a sort."""
    side = children.by_slot(children.segments.spread(np.where(is_left, LEFT, RIGHT).astype("i1")))
    middle = children.sizes[is_left].sum()
    result = np.empty((len(lines), len(children.slots)), dtype=np.int64)
    for block in blocks(0, *lines.shape):
        entries = lines[block].ravel()
        sides = side.take(slots_of(entries))
        height = block.stop - block.start
        result[block, :middle] = entries.compress(sides == LEFT).reshape(height, -1)
        result[block, middle:] = entries.compress(sides == RIGHT).reshape(height, -1)
    return result


def missing_first(lines: Ints, segments: Segments, missing: Ints) -> Ints:
    """The lines with each node's `missing` (lines, nodes) entries moved from last to first."""
    starts = segments.starts + np.arange(len(lines))[:, None] * lines.shape[1]
    present = segments.sizes - missing
    origins = np.stack([starts + present, starts], axis=-1).ravel()
    sizes = np.stack([missing, present], axis=-1).ravel()
    return lines.take(ranges(origins, sizes)).reshape(lines.shape)


def levels_by_mean(lines: Ints, segments: Segments, value_of_slot: Ints) -> Ints:
    """Lines of text with each node's levels in the order of their mean value, ties by name."""
    is_last = value_changes(lines)
    is_last[:, segments.ends - 1] = True
    ends = is_last.ravel().nonzero()[0] + 1
    sizes = np.diff(ends, prepend=0)
    starts = ends - sizes
    totals = np.add.reduceat(value_of_slot.take(slots_of(lines.ravel())), starts)
    whole, rest = np.divmod(totals, sizes)  # a mean in two parts compares exactly
    whole[is_missing(lines.take(starts))] = np.iinfo(np.int64).max
    line, position = np.divmod(starts, lines.shape[1])
    order = np.lexsort((rest / sizes, whole, line * len(segments) + segments.owner[position]))
    return lines.take(ranges(starts[order], sizes[order])).reshape(lines.shape)
