"""More than the best split: all the candidates of a node, and exact ties."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from ..checkpoints import checkpoint, paced
from ..inputs import Feature, Table
from ..limits import Limits
from ..splits import Split
from .cut_to_split import neighbours, ordered_levels, splits_of
from .cuts import Cuts
from .nodes import Nodes, batches
from .scorers import scoring_for
from .search import Search
from .sorted_rows import rank_columns, sort_rows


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
    largest = top / (search.scoring.unit * len(node))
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


def best_missing_side(
    table: Table, rows: Ints, left: Bools, missing: Bools, limits: Limits
) -> bool:
    """Whether the `missing` ones of some rows should join those that go `left`.

    It is the search's own choice, for a column that holds 0 on the left and 1 on the right.
    """
    if not left.any() or (left | missing).all():
        return not left.any()  # the only way to have rows on both sides
    sides = np.where(missing, np.nan, ~left)[:, None]
    node = replace(table, X=sides, y=table.y[rows], features=(Feature(0, has_missing=True),))
    for least in limits.min_samples_leaf, 1:  # if neither side keeps to the minimum, it is waived
        _, cuts = _scan(node, 0, replace(limits, min_samples_leaf=least))
        if len(between := cuts.missing_left[cuts.n_present == np.count_nonzero(left)]):
            break
    return bool(between[0])


def ties(
    table: Table, samples: Sequence[Ints], limits: Limits
) -> Iterator[tuple[int, int, Split, Split]]:
    """Each sample whose best is tied: its place, that worth, and the first two splits with it."""
    ranks = rank_columns(table.X)
    for batch in batches(table, samples):
        for place, worth, first, second in _ties(_search(table, samples[batch], limits, ranks)):
            yield batch.start + place, worth, first, second


def _search(table: Table, samples: Sequence[Ints], limits: Limits, ranks: Array) -> Search:
    nodes = Nodes.of(table, samples)
    scoring = scoring_for(limits.criterion, table)
    return Search(nodes, sort_rows(nodes, ranks), scoring, limits.min_samples_leaf)


def _ties(search: Search) -> list[tuple[int, int, Split, Split]]:
    cuts = _distinct(search, search.cuts(only_contenders=True))
    by_node: dict[int, dict[int, list[int]]] = {}
    worths = zip(cuts.node.tolist(), search.worths(cuts), strict=True)
    for i, (node, worth) in paced(enumerate(worths)):
        by_node.setdefault(node, {}).setdefault(worth, []).append(i)
    best = [(node, *max(by_worth.items())) for node, by_worth in sorted(by_node.items())]
    tied = [(node, worth, which) for node, worth, which in best if len(which) > 1]
    pairs = np.array([which[:2] for *_, which in tied], dtype=np.intp).reshape(-1, 2)
    firsts, seconds = (splits_of(search, cuts.take(which)) for which in pairs.T)
    features = search.nodes.table.features
    return [
        (node, worth, firsts.one(i, features), seconds.one(i, features))
        for i, (node, worth, _) in paced(enumerate(tied))
    ]


def _distinct(search: Search, cuts: Cuts) -> Cuts:
    """One cut for each threshold or set of levels."""
    cuts = search.better_missing_sides(cuts)
    return cuts.take(_is_new(search, cuts)) if cuts.ranking.any() else cuts


def _is_new(search: Search, cuts: Cuts) -> Bools:
    """False for a text cut that divides its node just as one in an earlier ranking did."""
    text = search.nodes.table.is_text[cuts.feature]
    is_new, seen = np.ones(len(text), dtype=bool), set()
    for feature, ranking in np.unique([cuts.feature[text], cuts.ranking[text]], axis=1).T:
        checkpoint()
        which = ((cuts.feature == feature) & (cuts.ranking == ranking)).nonzero()[0]
        for i, sides in zip(which, _sides(search, cuts.take(which)), strict=True):
            key = cuts.node[i], feature, sides
            is_new[i] = key not in seen
            seen.add(key)
    return is_new


def _sides(search: Search, cuts: Cuts) -> list[int]:
    """For cuts of one text feature in one ranking, an integer that tells their divisions apart.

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
