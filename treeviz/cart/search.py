"""Finding the best split of many nodes at once.

Every candidate is a *cut*: put a node's rows in some order, and send the first few left.
Floats score all the cuts, and exact integers decide among those that come out on top.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .arrays import Array, Bools, Floats, Ints
from .criteria import Criterion
from .lines import slots_of
from .nodes import Nodes
from .orders import Order, orders
from .watch import checkpoint, paced

FEW = 100  # this many exact worths cost less than finding out which of them are needed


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


class Search:
    """The candidates of some nodes, given their sorted lines (features, positions)."""

    def __init__(self, nodes: Nodes, lines: Ints, criterion: Criterion, min_leaf: int) -> None:
        self.nodes, self.segments, self.lines = nodes, nodes.segments, lines
        self.criterion, self.min_leaf = criterion, min_leaf
        self.scorer = criterion.scorer(nodes)

    def winners(self) -> tuple[Cuts, list[int]]:
        """The best cut of each node that has any, and its worth. The first of equals wins."""
        cuts = self.cuts(only_contenders=True)
        if len(cuts.node) > FEW:
            cuts = cuts.take(~self._repeats(cuts))
        worths = self.worths(cuts)
        best: dict[int, int] = {}
        for i, node in paced(enumerate(cuts.node.tolist())):
            if worths[i] > worths[best.setdefault(node, i)]:
                best[node] = i
        chosen = list(best.values())
        return cuts.take(np.array(chosen, dtype=np.int64)), [worths[i] for i in chosen]

    def worths(self, cuts: Cuts) -> list[int]:
        return self.scorer.worths(cuts.node, cuts.n_left, cuts.left, cuts.right)

    def cuts(self, only_contenders: bool) -> Cuts:
        """All cuts, or only those within rounding of their node's best score, in tie order."""
        found = [
            cuts._replace(node=nodes[cuts.node])
            for ordering, search, nodes in self._rounds()
            for cuts in search._scan(ordering, only_contenders)
        ]
        if len(found) == 1:
            return self._in_tie_order(found[0])
        cuts = Cuts(*map(np.concatenate, zip(*found, strict=True)))
        if only_contenders:  # those of one block may have been beaten in another
            best = np.full(len(self.nodes), -np.inf)
            np.maximum.at(best, cuts.node, cuts.score)
            cuts = cuts.take(cuts.score >= (best - self.scorer.slack)[cuts.node])
        return self._in_tie_order(cuts)

    def _scan(self, ordering: int, only_contenders: bool) -> Iterator[Cuts]:
        """The cuts in one ordering, a block of features at a time."""
        scorer, segments = self.scorer, self.segments
        big_enough = np.minimum(scorer.n_left, scorer.n_right) >= self.min_leaf
        best = np.zeros(len(self.nodes))
        for order in orders(self.lines, scorer, ordering):
            checkpoint()
            score, left, right = scorer.scan(slots_of(order.lines))
            wanted = order.may_cut & big_enough
            if only_contenders:
                score *= wanted
                best = np.maximum(best, segments.max(np.maximum.reduce(score)))
                wanted &= score >= segments.spread(best - scorer.slack)
            at = wanted.ravel().nonzero()[0]
            yield Cuts(*self._locate(order, at), left.take(at), right.take(at), score.take(at))

    def _rounds(self) -> Iterator[tuple[int, "Search", Ints]]:
        """Each ordering of text, with a search of the nodes that have it, and their numbers."""
        yield 0, self, np.arange(len(self.nodes))
        if not np.count_nonzero(self.nodes.table.is_text):
            return
        search, nodes, orderings = self, np.arange(len(self.nodes)), self.scorer.orderings()
        for ordering in range(1, orderings.max()):
            wanted = orderings[nodes] > ordering
            if not wanted.all():
                lines = search.lines.compress(search.segments.spread(wanted), axis=1)
                search = Search(search.nodes.keep(wanted), lines, self.criterion, self.min_leaf)
                nodes = nodes[wanted]
            yield ordering, search, nodes

    def _locate(self, order: Order, at: Ints) -> tuple[Ints, Ints, Ints, Ints, Ints]:
        """The first five fields of the cuts after some flat positions of an order's lines."""
        line, position = np.divmod(at, order.lines.shape[1])
        node, n_left = self.segments.owner[position], self.scorer.n_left[position]
        n_present = n_left if order.leading is None else n_left - order.leading[line, node]
        return node, line + order.first_feature, np.full(len(at), order.ordering), n_present, n_left

    def _in_tie_order(self, cuts: Cuts) -> Cuts:
        """By node, then first column, first ordering, lowest threshold, and missing values left."""
        table = self.nodes.table
        keys = cuts.node, cuts.feature, cuts.ordering, cuts.n_present, cuts.n_left == cuts.n_present
        sizes = len(self.nodes), len(self.lines), len(table.class_names) + 1, len(self.nodes.y), 2
        return cuts.take(np.ravel_multi_index(keys, sizes).argsort())

    def _repeats(self, cuts: Cuts) -> Bools:
        """Which cuts have the very same two sides as the one before, and so must tie and lose."""
        this, last = cuts.take(slice(1, None)), cuts.take(slice(-1))
        n_right = self.nodes.sizes[last.node] - last.n_left
        same = (this.n_left == last.n_left) & (this.left == last.left) & (this.right == last.right)
        mirrored = (this.n_left == n_right) & (this.left == last.right) & (this.right == last.left)
        return np.append(False, (this.node == last.node) & (same | mirrored))
