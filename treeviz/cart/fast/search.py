"""Finding the best split of many nodes at once.

Every candidate is a *cut*: put a node's rows in some order, and send the first few left.
Floats score all the cuts, and exact integers decide among those that come out on top.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Bools, Floats, Ints, Longs
from ..checkpoints import checkpoint, paced
from .arrangements import Arrangement, arrangements
from .criteria import Criterion
from .nodes import Nodes
from .sorted_rows import slots_of

FEW = 100  # this many exact worths cost less than finding out which of them are needed


class Cuts(NamedTuple):
    """Candidates as parallel arrays."""

    node: Ints
    feature: Ints
    ranking: Ints  # which of a text feature's rankings of its levels; 0 for a number
    n_present: Ints  # rows on the left that have a value
    n_left: Ints  # more than n_present if the missing values go left
    left: Longs  # the two tallies
    right: Longs
    score: Floats

    @property
    def missing_left(self) -> Bools:
        return self.n_left > self.n_present

    def take(self, which: Array | slice) -> "Cuts":
        return Cuts._make([array[which] for array in self])


class Search:
    """The candidates of some nodes, given their rows sorted by each feature.

    With `turns` (features, nodes), a node's contenders come from the first turn that has a cut.
    """

    def __init__(
        self,
        nodes: Nodes,
        sorted_rows: Longs,
        criterion: Criterion,
        min_leaf: int,
        turns: Ints | None = None,
    ) -> None:
        self.nodes, self.segments, self.sorted_rows = nodes, nodes.segments, sorted_rows
        self.criterion, self.min_leaf, self.turns = criterion, min_leaf, turns
        self.scorer = criterion.scorer(nodes)

    def winners(self) -> tuple[Cuts, list[int]]:
        """The best cut of each node that has any, and its worth."""
        cuts = self.cuts(only_contenders=True)
        if len(cuts.node) > FEW:
            cuts = cuts.take(~self._repeats(cuts))
        worths = self.worths(cuts)
        chosen = _first_best(cuts.node, worths)
        return cuts.take(np.array(chosen, dtype=np.intp)), [worths[i] for i in chosen]

    def better_missing_sides(self, cuts: Cuts) -> Cuts:
        """Of each two cuts that differ only in the side for missing values, the one that wins."""
        place = np.array([cuts.node, cuts.feature, cuts.ranking, cuts.n_present])
        first = (place[:, :-1] == place[:, 1:]).all(axis=0).nonzero()[0]
        lead = cuts.score[first] - cuts.score[first + 1]
        winner = first + (lead < 0)
        close = np.abs(lead) <= self.scorer.slack[cuts.node[first]]
        pairs = np.add.outer(first[close], [0, 1]).ravel()
        winner[close] = pairs[_first_best(first[close].repeat(2), self.worths(cuts.take(pairs)))]
        keep = np.ones(len(cuts.node), dtype=bool)
        keep[first] = keep[first + 1] = False
        keep[winner] = True
        return cuts.take(keep)

    def worths(self, cuts: Cuts) -> list[int]:
        return self.scorer.worths(cuts.node, cuts.n_left, cuts.left, cuts.right)

    def cuts(self, only_contenders: bool) -> Cuts:
        """All cuts, or only those within rounding of their node's best score, in tie order."""
        apart = self.turns is not None
        found = [
            cuts._replace(node=nodes[cuts.node])
            for ranking, search, nodes in self._rankings()
            for cuts in search._scan(ranking, only_contenders, apart)
        ]
        if (
            len(found) == 1 and not apart
        ):  # within each node, one scan's cuts are in tie order already
            return found[0].take(found[0].node.argsort(kind="stable"))
        cuts = Cuts(*map(np.concatenate, zip(*found, strict=True)))
        if self.turns is not None:
            turn = self.turns[cuts.feature, cuts.node]
            first = np.full(len(self.nodes), len(self.turns))
            np.minimum.at(first, cuts.node, turn)
            cuts = cuts.take(turn == first[cuts.node])
        if only_contenders:  # those of one block may have been beaten in another
            best = np.full(len(self.nodes), -np.inf)
            np.maximum.at(best, cuts.node, cuts.score)
            cuts = cuts.take(cuts.score >= (best - self.scorer.slack)[cuts.node])
        return _in_tie_order(cuts)

    def _scan(self, ranking: int, only_contenders: bool, apart: bool) -> Iterator[Cuts]:
        """The cuts in one ranking, a block of features at a time; `apart`, each has contenders."""
        scorer, segments = self.scorer, self.segments
        big_enough = np.minimum(scorer.n_left, scorer.n_right) >= self.min_leaf
        best = np.zeros(len(self.nodes))
        for arranged in arrangements(self.sorted_rows, scorer, ranking):
            checkpoint()
            score, left, right = scorer.scan(slots_of(arranged.sorted_rows))
            wanted = arranged.may_cut & big_enough
            if only_contenders:
                score *= wanted
                if apart:
                    best = segments.max(score)
                else:
                    best = np.maximum(best, segments.max(np.maximum.reduce(score)))
                wanted &= score >= segments.spread(best - scorer.slack)
            at = wanted.ravel().nonzero()[0]
            yield Cuts(*self._locate(arranged, at), left.take(at), right.take(at), score.take(at))

    def _rankings(self) -> Iterator[tuple[int, "Search", Ints]]:
        """Each ranking of text, with a search of the nodes that have it, and their numbers."""
        yield 0, self, np.arange(len(self.nodes))
        if not np.count_nonzero(self.nodes.table.is_text):
            return
        search, nodes, rankings = self, np.arange(len(self.nodes)), self.scorer.count_rankings()
        for ranking in range(1, rankings.max()):
            wanted = rankings[nodes] > ranking
            if not wanted.all():
                sorted_rows = search.sorted_rows.compress(search.segments.spread(wanted), axis=1)
                search = Search(
                    search.nodes.keep(wanted), sorted_rows, self.criterion, self.min_leaf
                )
                nodes = nodes[wanted]
            yield ranking, search, nodes

    def _locate(self, arranged: Arrangement, at: Ints) -> tuple[Ints, Ints, Ints, Ints, Ints]:
        """The first five fields of the cuts after some flat positions of an arrangement."""
        feature, position = np.divmod(at, arranged.sorted_rows.shape[1])
        node, n_left = self.segments.owner[position], self.scorer.n_left[position]
        leading = arranged.missing_first
        n_present = n_left if leading is None else n_left - leading[feature, node]
        ranking = np.full(len(at), arranged.ranking)
        return node, feature + arranged.first_feature, ranking, n_present, n_left

    def _repeats(self, cuts: Cuts) -> Bools:
        """Which cuts have the very same two sides as the one before, and so must tie and lose."""
        this, last = cuts.take(slice(1, None)), cuts.take(slice(-1))
        n_right = self.nodes.sizes[last.node] - last.n_left
        same = (this.n_left == last.n_left) & (this.left == last.left) & (this.right == last.right)
        mirrored = (this.n_left == n_right) & (this.left == last.right) & (this.right == last.left)
        return np.append(False, (this.node == last.node) & (same | mirrored))


def _in_tie_order(cuts: Cuts) -> Cuts:
    """By node, then first column, first ranking, lowest threshold, and missing values left."""
    keys = -cuts.n_left, cuts.n_present, cuts.ranking, cuts.feature, cuts.node  # the last leads
    return cuts.take(np.lexsort(keys))


def _first_best(group: Ints, worths: list[int]) -> list[int]:
    """In each group of cuts, the place of the largest worth. The first of equals wins."""
    best: dict[int, int] = {}
    for i, key in enumerate(paced(group.tolist())):
        if worths[i] > worths[best.setdefault(key, i)]:
            best[key] = i
    return list(best.values())
