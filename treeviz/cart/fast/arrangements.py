"""The ways in which a node's rows are lined up before every cut is tried.

Numbers stay as they are sorted. Text is arranged by a *ranking* of its levels, from how they do in
the node. A feature with missing values has each arrangement twice: those rows last, and first.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints, Longs
from .criteria import Scorer
from .segments import Segments, blocks, ranges
from .sorted_rows import is_missing, slots_of, value_changes


class Arrangement(NamedTuple):
    """The rows of all the nodes, lined up for each of some neighbouring features."""

    sorted_rows: Longs  # (features, positions)
    may_cut: Bools  # (features, positions): whether a cut may go just after the entry
    first_feature: int
    ranking: int
    missing_first: Ints | None = None  # (features, nodes) how many missing rows were put first


def arrangements(sorted_rows: Longs, scorer: Scorer, ranking: int) -> Iterator[Arrangement]:
    """Those of one ranking, a block of features at a time. Numbers have only ranking 0."""
    nodes = scorer.nodes
    for start, stop, is_text, has_missing in nodes.table.runs:
        if ranking and not is_text:
            continue
        values = scorer.ranked_by(np.full(len(nodes), ranking)) if is_text else None
        for block in blocks(start, stop, sorted_rows.shape[1]):
            some = sorted_rows[block]
            if values is not None:
                some = levels_by_mean(some, nodes.segments, values)
            yield Arrangement(some, value_changes(some), block.start, ranking)
            if has_missing and (missing := nodes.segments.sum(is_missing(some))).any():
                some = _move_missing(some, nodes.segments, missing)
                # A cut right after the missing rows would be "is missing" again, mirrored.
                new = nodes.segments.spread(missing > 0) & ~is_missing(some)
                yield Arrangement(some, value_changes(some) & new, block.start, ranking, missing)


def level_ends(sorted_rows: Longs, segments: Segments) -> Ints:
    """The flat position after each run of rows that share a feature, a node and a value."""
    is_last = value_changes(sorted_rows)
    is_last[:, segments.ends - 1] = True
    return is_last.ravel().nonzero()[0] + 1


def levels_by_mean(sorted_rows: Longs, segments: Segments, value_of_slot: Longs) -> Longs:
    """Text with each node's levels in the order of their mean value, ties by name."""
    ends = level_ends(sorted_rows, segments)
    starts = np.append(0, ends[:-1])
    sizes = ends - starts
    totals = np.add.reduceat(value_of_slot.take(slots_of(sorted_rows.ravel())), starts)
    whole, rest = np.divmod(totals, sizes)  # equal means round alike, however large the totals
    feature, position = np.divmod(starts, sorted_rows.shape[1])
    # Complex numbers sort by their real part first, and faster than two keys do.
    keys = np.empty(len(starts), dtype=np.complex128)
    keys.real = feature * len(segments) + segments.owner[position]
    keys.imag = np.where(is_missing(sorted_rows.take(starts)), np.inf, whole + rest / sizes)
    order = keys.argsort(kind="stable")
    return sorted_rows.take(ranges(starts[order], sizes[order])).reshape(sorted_rows.shape)


def _move_missing(sorted_rows: Longs, segments: Segments, missing: Ints) -> Longs:
    """With each node's `missing` (features, nodes) entries moved from last to first."""
    starts = segments.starts + np.arange(len(sorted_rows))[:, None] * sorted_rows.shape[1]
    present = segments.sizes - missing
    origins = np.stack([starts + present, starts], axis=-1).ravel()
    sizes = np.stack([missing, present], axis=-1).ravel()
    return sorted_rows.take(ranges(origins, sizes)).reshape(sorted_rows.shape)
