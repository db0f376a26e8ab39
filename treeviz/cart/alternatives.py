"""The splits that lost: all the candidates of a node, and the exact ties in a tree."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from operator import ge

import numpy as np

from .arrays import Array, Bools, Floats, Ints
from .by_hand import rows_by_node
from .criteria import choose_criterion
from .cut_to_split import neighbours, ordered_levels, splits_of
from .inputs import Table
from .limits import Limits
from .lines import rank_columns, sort_lines
from .nodes import Nodes, batches
from .search import Cuts, Search
from .splits import Split
from .tree import Tree
from .watch import checkpoint, paced


@dataclass(frozen=True, eq=False)
class Candidates:
    """Every way to split one node on one feature, in the order of the scan."""

    feature: int
    gain: Floats
    best: Bools  # whether it exactly ties the node's best, over all features
    threshold: Floats  # for plotting: not rounded; inf for "is missing", NaN for text
    _node: Table = field(repr=False)
    _limits: Limits = field(repr=False)

    def __len__(self) -> int:
        return len(self.gain)

    def split(self, i: int) -> Split:
        search, cuts = self._scanned
        split = splits_of(search, cuts.take(np.array([i]))).one(0, search.nodes.table.features)
        return replace(split, feature=self.feature)

    @cached_property
    def _scanned(self) -> tuple[Search, Cuts]:
        # Scanned again on demand: the cuts of all the features take many times the table's memory.
        return _scan(self._node, self.feature, self._limits)


def candidates(table: Table, rows: Ints, limits: Limits) -> list[Candidates]:
    """The candidates of the node with these rows, for each feature."""
    node = table.take(rows)
    found = [_candidates(node, feature, limits) for feature in range(len(table.features))]
    top = max(worth for worth, _ in found)
    return [replace(each, best=each.best & (worth == top)) for worth, each in found]


def _candidates(node: Table, feature: int, limits: Limits) -> tuple[int, Candidates]:
    """One feature's largest worth, and its candidates with those that reach it marked best."""
    search, cuts = _scan(node, feature, limits)
    best = cuts.score >= cuts.score.max(initial=0) - search.scorer.slack
    worths = search.worths(cuts.take(best))
    top = max(worths, default=0)
    best[best] = [worth == top for worth in worths]
    largest = top / (search.criterion.unit * len(node))
    gain = np.clip(cuts.score * search.scorer.scale / len(node), 0, largest)
    gain[best] = largest
    if node.is_text[feature]:
        threshold = np.full(len(best), np.nan)
    else:
        below, above = neighbours(search, cuts)
        threshold = np.where(np.isnan(above), np.inf, below / 2 + above / 2)
    return top, Candidates(feature, gain, best, threshold, node, limits)


def _scan(node: Table, feature: int, limits: Limits) -> tuple[Search, Cuts]:
    column = node.select([feature])
    search = _search(column, [np.arange(len(node))], limits, rank_columns(column.X))
    return search, _distinct(search, search.cuts(only_contenders=False))


def rivals(table: Table, tree: Tree, limits: Limits) -> dict[int, Split]:
    """For each node whose split tied exactly for the best, the first other split that did."""
    made = {node: tree.split(node) for node in paced(tree.split_nodes.tolist())}
    rows = rows_by_node(table, np.arange(len(table)), made.items())
    nodes, ranks = list(made), rank_columns(table.X)
    samples = [rows[node] for node in nodes]
    found = {}
    for batch in batches(table, samples):
        search = _search(table, samples[batch], limits, ranks)
        for place, worth, first, second in paced(_ties(search)):
            node = nodes[batch.start + place]
            # A split made by hand may be worse than the best, or the other side of the tie.
            if tree.worth[node] == worth:
                took_first = _same_sides(first, made[node], table.X, rows[node])
                found[node] = second if took_first else first
    return found


def _search(table: Table, samples: Sequence[Ints], limits: Limits, ranks: Array) -> Search:
    nodes = Nodes.of(table, samples)
    criterion = choose_criterion(limits.criterion, table)
    return Search(nodes, sort_lines(nodes, ranks), criterion, limits.min_samples_leaf)


def _ties(search: Search) -> list[tuple[int, int, Split, Split]]:
    """Each node whose best is tied, with that worth and the first two splits that have it."""
    cuts = _distinct(search, search.cuts(only_contenders=True))
    by_node: dict[int, dict[int, list[int]]] = {}
    worths = zip(cuts.node.tolist(), search.worths(cuts), strict=True)
    for i, (node, worth) in paced(enumerate(worths)):
        by_node.setdefault(node, {}).setdefault(worth, []).append(i)
    best = [(node, *max(by_worth.items())) for node, by_worth in by_node.items()]
    tied = [(node, worth, which) for node, worth, which in best if len(which) > 1]
    pairs = np.array([which[:2] for *_, which in tied], dtype=np.int64).reshape(-1, 2)
    firsts, seconds = (splits_of(search, cuts.take(which)) for which in pairs.T)
    features = search.nodes.table.features
    return [
        (node, worth, firsts.one(i, features), seconds.one(i, features))
        for i, (node, worth, _) in paced(enumerate(tied))
    ]


def _same_sides(a: Split, b: Split, X: Floats, rows: Ints) -> bool:
    if a == b or a.feature != b.feature:
        return a == b
    column = X[rows, a.feature]
    agree = a.goes_left(column) == b.goes_left(column)
    return bool(agree.all() or not agree.any())


def _distinct(search: Search, cuts: Cuts) -> Cuts:
    """One cut for each threshold or set of levels, with missing values on their better side."""
    place = np.array([cuts.node, cuts.feature, cuts.ordering, cuts.n_present])
    left = (place[:, :-1] == place[:, 1:]).all(axis=0).nonzero()[0]  # missing left; right is next
    lead = cuts.score[left] - cuts.score[left + 1]
    left_wins = lead > 0
    close = np.abs(lead) <= search.scorer.slack[cuts.node[left]]
    worths = search.worths(cuts.take(left[close])), search.worths(cuts.take(left[close] + 1))
    left_wins[close] = list(map(ge, *worths))
    keep = np.ones(len(cuts.node), dtype=bool)
    keep[left + left_wins] = False
    cuts = cuts.take(keep)
    return cuts.take(_is_new(search, cuts)) if cuts.ordering.any() else cuts


def _is_new(search: Search, cuts: Cuts) -> Bools:
    """False for a text cut that divides its node just as one in an earlier ordering did."""
    text = search.nodes.table.is_text[cuts.feature]
    is_new, seen = np.ones(len(text), dtype=bool), set()
    for feature, ordering in np.unique([cuts.feature[text], cuts.ordering[text]], axis=1).T:
        checkpoint()
        which = ((cuts.feature == feature) & (cuts.ordering == ordering)).nonzero()[0]
        for i, sides in zip(which, _sides(search, cuts.take(which)), strict=True):
            key = cuts.node[i], feature, sides
            is_new[i] = key not in seen
            seen.add(key)
    return is_new


def _sides(search: Search, cuts: Cuts) -> list[int]:
    """For cuts of one text feature in one ordering, an integer that tells their divisions apart.

    Its bits are the levels of one side, and the lowest bit stands for the missing values.
    """
    nodes, firsts = np.unique(cuts.node, return_index=True)
    cut, codes, rows = ordered_levels(search, cuts.take(firsts))
    prefixes, everything = {}, {}
    bounds = cut.searchsorted(np.arange(len(nodes) + 1))
    for node, (a, b) in zip(nodes.tolist(), pairwise(bounds), strict=True):
        sets = list(accumulate(2 << code for code in codes[a:b].tolist()))
        prefixes[node] = dict(zip(rows[a:b].tolist(), sets, strict=True))
        everything[node] = sets[-1] + bool(rows[b - 1] < search.nodes.sizes[node])
    sides = []
    for node, n_present, n_left in np.array([cuts.node, cuts.n_present, cuts.n_left]).T.tolist():
        left = prefixes[node][n_present] + (n_left > n_present)
        sides.append(min(left, everything[node] - left))
    return sides
