"""The orders in which a node's rows are scanned.

A number has one order, its own. Text is ordered by how its levels do in the node. A feature with
missing values has each order twice: with those rows last, and with them first.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .arrays import Bools, Ints, Segments, blocks, ranges
from .criteria import Scorer
from .lines import is_missing, slots_of, value_changes


class Order(NamedTuple):
    """The lines of some neighbouring features, in one order."""

    lines: Ints  # (lines, positions)
    may_cut: Bools  # (lines, positions): whether a cut may go just after the entry
    first_feature: int
    ordering: int
    leading: Ints | None = None  # (lines, nodes) how many missing rows were put first


def orders(lines: Ints, scorer: Scorer, ordering: int) -> Iterator[Order]:
    """The features' lines in one ordering, a block at a time. Numbers have only ordering 0."""
    nodes = scorer.nodes
    for start, stop, is_text, has_missing in nodes.table.runs:
        if ordering and not is_text:
            continue
        measure = scorer.measure(np.full(len(nodes), ordering)) if is_text else None
        for block in blocks(start, stop, lines.shape[1]):
            some = lines[block]
            if measure is not None:
                some = levels_by_mean(some, nodes.segments, measure)
            yield Order(some, value_changes(some), block.start, ordering)
            if has_missing and (missing := nodes.segments.sum(is_missing(some))).any():
                some = _missing_first(some, nodes.segments, missing)
                # A cut right after the missing rows would be "is missing" again, mirrored.
                new = nodes.segments.spread(missing > 0) & ~is_missing(some)
                yield Order(some, value_changes(some) & new, block.start, ordering, missing)


def level_ends(lines: Ints, segments: Segments) -> Ints:
    """The flat position after each run of rows that share a line, a node and a value."""
    is_last = value_changes(lines)
    is_last[:, segments.ends - 1] = True
    return is_last.ravel().nonzero()[0] + 1


def levels_by_mean(lines: Ints, segments: Segments, value_of_slot: Ints) -> Ints:
    """Lines of text with each node's levels in the order of their mean value, ties by name."""
    ends = level_ends(lines, segments)
    starts = np.append(0, ends[:-1])
    sizes = ends - starts
    totals = np.add.reduceat(value_of_slot.take(slots_of(lines.ravel())), starts)
    whole, rest = np.divmod(totals, sizes)  # equal means round alike, however large the totals
    line, position = np.divmod(starts, lines.shape[1])
    # Complex numbers sort by their real part first, and several times faster than two keys do.
    keys = np.empty(len(starts), dtype=np.complex128)
    keys.real = line * len(segments) + segments.owner[position]
    keys.imag = np.where(is_missing(lines.take(starts)), np.inf, whole + rest / sizes)
    order = keys.argsort(kind="stable")
    return lines.take(ranges(starts[order], sizes[order])).reshape(lines.shape)


def _missing_first(lines: Ints, segments: Segments, missing: Ints) -> Ints:
    """The lines with each node's `missing` (lines, nodes) entries moved from last to first."""
    starts = segments.starts + np.arange(len(lines))[:, None] * lines.shape[1]
    present = segments.sizes - missing
    origins = np.stack([starts + present, starts], axis=-1).ravel()
    sizes = np.stack([missing, present], axis=-1).ravel()
    return lines.take(ranges(origins, sizes)).reshape(lines.shape)
