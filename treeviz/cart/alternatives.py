"""The splits that lost: all the candidates of a node, and the exact ties in a tree."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby

import numpy as np

from .arrays import Array, Bools, Floats, Ints, Segments
from .by_hand import rows_by_node
from .criteria import choose_criterion
from .limits import Limits
from .lines import rank_columns, sort_lines
from .nodes import Nodes, batches
from .search import Cuts, Search
from .splits import Split
from .table import Table
from .tree import Tree


@dataclass(frozen=True, eq=False)
class Candidates:
    """Every way to split one node on one feature, in the order of the scan."""

    decrease: Floats
    best: Bools  # whether it exactly ties the node's best, over all features
    threshold: Floats  # for plotting: not rounded; inf for "is missing", NaN for text
    _search: Search = field(repr=False)
    _cuts: Cuts = field(repr=False)

    def __len__(self) -> int:
        return len(self.decrease)

    def split(self, i: int) -> Split:
        return self._search.splits(self._cuts.take(np.array([i]))).one(0, self._search.features)


def candidates(table: Table, rows: Ints, limits: Limits) -> list[Candidates]:
    """The candidates of the node with these rows, for each feature."""
    node = table.take(rows)
    ranks = rank_columns(node.X)
    search = _search(node, [np.arange(len(node))], limits, ranks)
    cuts = _distinct(search, search.cuts(only_contenders=False))
    score = np.maximum(cuts.score, 0)
    decrease = score * search.scorer.scale[0] / len(node)
    best = score >= score.max(initial=0) - search.scorer.slack[0]
    best[best] = search.is_best(cuts.take(best), cuts.node[best])
    if best.any():
        exact = search.worth(cuts.take(best.nonzero()[0][:1]))[0] / (search.unit * len(node))
        decrease = np.where(best, exact, np.minimum(decrease, exact))
    below, above = search.neighbours(cuts)
    threshold = np.where(np.isnan(above), np.inf, below / 2 + above / 2)
    threshold[search.is_text(cuts)] = np.nan
    bounds = cuts.feature.searchsorted(np.arange(len(table.features) + 1))
    parts = [slice(*bounds[column : column + 2]) for column in range(len(table.features))]
    return [
        Candidates(decrease[part], best[part], threshold[part], search, cuts.take(part))
        for part in parts
    ]


def rivals(table: Table, tree: Tree, limits: Limits) -> dict[int, Split]:
    """For each node whose split tied exactly for the best, the first other split that did."""
    made = {node: tree.split(node) for node in tree.split_nodes.tolist()}
    rows = rows_by_node(table, np.arange(len(table)), made.items())
    nodes, ranks = list(made), rank_columns(table.X)
    samples = [rows[node] for node in nodes]
    found = {}
    for batch in batches(table, samples):
        search = _search(table, samples[batch], limits, ranks)
        ties = search.cuts(only_contenders=True)
        ties = _distinct(search, ties.take(search.is_best(ties, ties.node)))
        runs = Segments.of_runs(ties.node)
        firsts = runs.starts[runs.sizes > 1]
        winners, seconds = ties.take(firsts), ties.take(firsts + 1)
        first, second, worths = (
            search.splits(winners),
            search.splits(seconds),
            search.worth(winners),
        )
        for i, place in enumerate(winners.node.tolist()):
            node = nodes[batch.start + place]
            if tree.worth[node] == worths[i]:  # a split made by hand may be worse than the best
                winner = first.one(i, table.features)
                taken = _same_sides(winner, made[node], table.X, rows[node])
                found[node] = second.one(i, table.features) if taken else winner
    return found


def _search(table: Table, samples: Sequence[Ints], limits: Limits, ranks: Array) -> Search:
    nodes = Nodes.of(table, samples)
    criterion = choose_criterion(limits.criterion, table)
    return Search(nodes, sort_lines(nodes, ranks), criterion, limits.min_samples_leaf)


def _same_sides(a: Split, b: Split, X: Floats, rows: Ints) -> bool:
    if a == b or a.feature != b.feature:
        return a == b
    column = X[rows, a.feature]
    agree = a.goes_left(column) == b.goes_left(column)
    return bool(agree.all() or not agree.any())


def _distinct(search: Search, cuts: Cuts) -> Cuts:
    """One cut for each threshold or set of levels, with missing values on their better side."""
    is_first = np.ones(len(cuts.node), dtype=bool)
    is_first[1:] = np.diff([cuts.node, cuts.feature, cuts.ordering, cuts.n_present]).any(axis=0)
    threshold = is_first.cumsum()
    better = search.is_best(cuts, threshold).nonzero()[0]
    cuts = cuts.take(better[Segments.of_runs(threshold[better]).starts])
    # The orders of different classes can divide the levels in the same way.
    fresh = np.ones(len(cuts.node), dtype=bool)
    if cuts.ordering.any():
        fresh[search.is_text(cuts)] = _first_of_its_kind(search, cuts.take(search.is_text(cuts)))
    return cuts.take(fresh)


def _first_of_its_kind(search: Search, cuts: Cuts) -> list[bool]:
    """Whether each text cut divides its node in a way that no earlier cut of its feature did."""
    seen, fresh = set(), []
    columns = (cuts.node, cuts.feature, cuts.ordering, cuts.n_present, cuts.n_left)
    rows = zip(*(column.tolist() for column in columns), strict=True)
    for (node, feature, ordering), alike in groupby(rows, key=lambda row: row[:3]):
        codes, ends = search.level_order(node, feature, ordering)
        # A set of levels as the bits of an integer, with the lowest bit for the missing values.
        sets = dict(zip(ends, accumulate(2 << code for code in codes), strict=True))
        everything = sets[ends[-1]] + (ends[-1] < search.nodes.sizes[node].item())
        for *_, n_present, n_left in alike:
            left = sets[n_present] + (n_left > n_present)
            key = (node, feature, min(left, everything - left))
            fresh.append(key not in seen)
            seen.add(key)
    return fresh
