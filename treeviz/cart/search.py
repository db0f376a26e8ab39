"""Finding the best split of many nodes at once.

Every candidate is a *cut*: put a node's rows in some order, and send the first few left.
A number has one order, its own. Text is ordered by how its levels do in the node. A feature
with missing values has each order twice, with those rows last and with them first.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from .arrays import Array, Bools, Floats, Ints, Segments, blocks, cells, ranges
from .criteria import Criterion, SquaredError
from .lines import is_missing, levels_by_mean, missing_first, slots_of, value_changes
from .nodes import Nodes
from .splits import Splits, midpoints


class Cuts(NamedTuple):
    """Candidates as parallel arrays."""

    node: Ints
    feature: Ints
    ordering: Ints  # which of a text feature's orders; 0 for a number
    n_present: Ints  # rows on the left that have a value
    n_left: Ints  # more than n_present if the missing values go left
    left: Ints  # the two tallies
    right: Ints
    score: Floats

    def take(self, which: Array | slice) -> "Cuts":
        return Cuts._make([array[which] for array in self])


class Order(NamedTuple):
    """The lines of some neighbouring features, in one order."""

    lines: Ints  # (lines, positions)
    first_feature: int
    ordering: int
    allowed: Bools  # (lines, positions) or (positions,): where a cut may go
    leading: Ints | None = None  # (lines, nodes) missing rows in front, if that is where they are


class Search:
    """The candidates of some nodes, given their sorted lines (features, positions)."""

    def __init__(self, nodes: Nodes, lines: Ints, criterion: Criterion, min_leaf: int) -> None:
        self.nodes, self.segments, self.lines = nodes, nodes.segments, lines
        self.features = nodes.table.features
        self.scorer, self.unit = criterion.scorer(nodes), criterion.unit
        self.allowed = np.minimum(self.scorer.n_left, self.scorer.n_right) >= min_leaf

    def winners(self) -> Cuts:
        """The best cut of each node that has any; of equals, the first in tie order."""
        cuts = self.cuts(only_contenders=True)
        tied = self.is_best(cuts, cuts.node).nonzero()[0]
        return cuts.take(tied[Segments.of_runs(cuts.node[tied]).starts])

    def cuts(self, only_contenders: bool) -> Cuts:
        """All cuts, or only those within rounding of their node's best score, in tie order."""
        found = []
        floor = np.full(len(self.nodes), -np.inf)
        for order in self._orders():
            score, left, right = self.scorer.scan(slots_of(order.lines))
            wanted = value_changes(order.lines) & order.allowed
            if only_contenders:
                score *= wanted
                best = self.segments.max(score.max(axis=0))
                floor = np.maximum(floor, best - self.scorer.slack)
                wanted &= score >= self.segments.spread(floor)
            found.append(self._gather(order, wanted, score, left, right))
        cuts = found[0] if len(found) == 1 else Cuts(*map(np.concatenate, zip(*found, strict=True)))
        return self._in_tie_order(cuts, (cuts.score >= floor[cuts.node]).nonzero()[0])

    def is_best(self, cuts: Cuts, group: Ints) -> Bools:
        """Whether each cut is exactly the best of its group: a run of cuts of one node."""
        groups = Segments.of_runs(group)
        best = np.ones(len(group), dtype=bool)
        # Most ties are between cuts with the very same two sides, which need no arithmetic.
        first = groups.spread(groups.starts)
        n_left, left, right = cuts.n_left[first], cuts.left[first], cuts.right[first]
        n_right = self.nodes.sizes[cuts.node] - n_left
        same = (cuts.n_left == n_left) & (cuts.left == left) & (cuts.right == right)
        same |= (cuts.n_left == n_right) & (cuts.left == right) & (cuts.right == left)
        if not same.all():
            open_ = groups.spread(groups.max(~same))
            worth, rest = self.worth(cuts.take(open_)), Segments.of_runs(group[open_])
            best[open_] = worth == rest.spread(rest.max(worth))
        return best

    def worth(self, cuts: Cuts) -> Array:
        return self.scorer.worth(cuts.node, cuts.n_left, cuts.left, cuts.right)

    def splits(self, cuts: Cuts) -> Splits:
        """The cuts as questions that any row can answer."""
        starts, sizes = self.segments.starts[cuts.node], self.nodes.sizes[cuts.node]
        threshold = midpoints(*self.neighbours(cuts))
        left_is_larger = 2 * cuts.n_left >= sizes
        saw_missing = is_missing(self.lines[cuts.feature, starts + sizes - 1])
        missing_left = np.where(saw_missing, cuts.n_left > cuts.n_present, left_is_larger)
        is_text = self.is_text(cuts)
        named = np.empty(len(sizes), dtype=object)
        if is_text.any():
            threshold[is_text] = np.nan
            named[is_text] = self._named_levels(cuts.take(is_text), left_is_larger[is_text])
        return Splits(cuts.feature, threshold, missing_left, left_is_larger & is_text, named)

    def is_text(self, cuts: Cuts) -> Bools:
        return np.array([feature.levels is not None for feature in self.features])[cuts.feature]

    def neighbours(self, cuts: Cuts) -> tuple[Floats, Floats]:
        """The values just below and just above each cut of a number."""
        after = self.segments.starts[cuts.node] + cuts.n_present
        below, above = self.values(self.lines[cuts.feature, [after - 1, after]], cuts.feature)
        return below, above

    def level_order(self, node: int, feature: int, ordering: int) -> tuple[list[int], list[int]]:
        """One node's levels in one of their orders, and the rows up to and including each."""
        line = self.lines[feature, None, self.segments.starts[node] : self.segments.ends[node]]
        segments = Segments(self.nodes.sizes[node, None])
        line = self.order_levels(line, segments, np.full(len(self.nodes), ordering))[0]
        last = (value_changes(line) & ~is_missing(line)).nonzero()[0]
        codes = self.values(line[last], np.array(feature))
        return codes.astype(np.int64).tolist(), (last + 1).tolist()

    def values(self, entries: Ints, feature: Ints) -> Floats:
        """What entries of the given features' lines stand for."""
        return cells(self.nodes.table.X, self.nodes.row_of_slot[slots_of(entries)], feature)

    def order_levels(self, lines: Ints, segments: Segments, ordering: Ints) -> Ints:
        """Text lines by mean target, or by the share of the class that `ordering` (nodes,) picks."""
        if isinstance(self.scorer, SquaredError):
            return levels_by_mean(lines, segments, self.scorer.value_of_slot)
        present = self.nodes.class_counts() > 0
        # Of two classes the second is enough: the first would give the same cuts, mirrored.
        wanted = ordering + 1 + (present.sum(axis=1) == 2)
        chosen = (present.cumsum(axis=1) >= wanted[:, None]).argmax(axis=1)
        in_class = (self.nodes.y == self.segments.spread(chosen)).astype(np.int64)
        return levels_by_mean(lines, segments, self.nodes.by_slot(in_class))

    def _orders(self) -> Iterator[Order]:
        start = 0
        kinds = [(feature.levels is not None, feature.has_missing) for feature in self.features]
        for (is_text, has_missing), alike in groupby(kinds):
            stop = start + len(list(alike))
            for block in blocks(start, stop, self.lines.shape[1]):
                order = Order(self.lines[block], block.start, 0, self.allowed)
                for each in self._text_orders(order) if is_text else (order,):
                    yield each
                    if has_missing:
                        yield from self._missing_first(each)
            start = stop

    def _text_orders(self, by_name: Order) -> Iterator[Order]:
        counts = np.ones(len(self.nodes), dtype=np.int64)
        if self.nodes.table.classes is not None:
            classes = (self.nodes.class_counts() > 0).sum(axis=1)
            counts = np.where(classes > 2, classes, 1)
        for ordering in range(counts.max(initial=1)):
            lines = self.order_levels(by_name.lines, self.segments, np.full_like(counts, ordering))
            allowed = self.allowed & self.segments.spread(ordering < counts)
            yield Order(lines, by_name.first_feature, ordering, allowed)

    def _missing_first(self, order: Order) -> Iterator[Order]:
        missing = self.segments.sum(is_missing(order.lines))
        if missing.any():
            lines = missing_first(order.lines, self.segments, missing)
            # Cutting right after the missing rows would repeat "is missing", mirrored.
            allowed = order.allowed & self.segments.spread(missing > 0) & ~is_missing(lines)
            yield order._replace(lines=lines, allowed=allowed, leading=missing)

    def _gather(self, order: Order, wanted: Bools, score: Floats, left: Ints, right: Ints) -> Cuts:
        at = wanted.ravel().nonzero()[0]
        line, position = np.divmod(at, wanted.shape[1])
        node, n_left = self.segments.owner[position], self.scorer.n_left[position]
        n_present = n_left if order.leading is None else n_left - order.leading[line, node]
        feature, ordering = line + order.first_feature, np.full(len(at), order.ordering)
        return Cuts(
            node,
            feature,
            ordering,
            n_present,
            n_left,
            left.take(at),
            right.take(at),
            score.take(at),
        )

    def _in_tie_order(self, cuts: Cuts, which: Ints) -> Cuts:
        """By node, then first column, first ordering, lowest threshold, and missing values left."""
        orderings = max(1, len(self.nodes.table.class_names))
        key = (cuts.node * len(self.features) + cuts.feature) * orderings + cuts.ordering
        key = (key * self.nodes.sizes.max(initial=0) + cuts.n_present) * 2
        key += cuts.n_left == cuts.n_present
        return cuts.take(which[key[which].argsort()])

    def _named_levels(self, cuts: Cuts, left_is_larger: Bools) -> Array:
        """For text cuts, at most one a node, the levels in the smaller child as sorted tuples."""
        segments = Segments(self.nodes.sizes[cuts.node])
        feature = segments.spread(cuts.feature)
        line = self.lines[feature, ranges(self.segments.starts[cuts.node], segments.sizes)]
        ordering = np.zeros(len(self.nodes), dtype=np.int64)
        ordering[cuts.node] = cuts.ordering
        line = self.order_levels(line[None], segments, ordering)[0]
        on_right = segments.offsets() >= segments.spread(cuts.n_present)
        is_last = value_changes(line)
        is_last[segments.ends - 1] = True
        named = is_last & ~is_missing(line) & (on_right == segments.spread(left_is_larger))
        codes = self.values(line[named], feature[named]).astype(np.int64).tolist()
        return _tuples(codes, segments.sum(named).cumsum().tolist())


def _tuples(codes: Sequence[int], ends: Sequence[int]) -> Array:
    pieces = (tuple(sorted(codes[a:b])) for a, b in zip([0, *ends], ends, strict=False))
    return np.fromiter(pieces, dtype=object, count=len(ends))
