"""Finding the best split of many nodes at once.

Floats score all the cuts, and exact integers decide among those that come out on top.
"""

import numpy as np

from ..arrays import Bools, Ints, Longs
from ..checkpoints import checkpoint, paced
from .cuts import Cuts, Shortlist
from .nodes import Nodes
from .number_cuts import number_cuts
from .scorers import Scoring
from .segments import blocks
from .text_cuts import text_cuts

FEW = 100  # this many exact worths cost less than finding out which of them are needed


class Search:
    """The candidates of some nodes, given their rows sorted by each feature.

    `turns` (features, nodes) is the order in which the nodes of a random forest look at features.
    """

    def __init__(
        self,
        nodes: Nodes,
        sorted_rows: Longs,
        scoring: Scoring,
        min_leaf: int,
        turns: Ints | None = None,
    ) -> None:
        self.nodes, self.segments, self.sorted_rows = nodes, nodes.segments, sorted_rows
        self.scoring, self.min_leaf, self.turns = scoring, min_leaf, turns
        self.scorer = scoring.scorer(nodes)

    def winners(self) -> tuple[Cuts, list[int]]:
        """The best cut of each node that has any, and its worth."""
        cuts = self.cuts(only_contenders=True)
        if len(cuts.node) > FEW:
            cuts = cuts.take(cuts.node.argsort(kind="stable"))
            cuts = cuts.take((~self._repeats(cuts)).nonzero()[0])
        worths = self.worths(cuts)
        chosen = _first_best(cuts.node, len(self.nodes), worths)
        return cuts.take(np.array(chosen, dtype=np.intp)), [worths[i] for i in chosen]

    def better_missing_sides(self, cuts: Cuts) -> Cuts:
        """Of each two cuts that differ only in the side for missing values, the one that wins."""
        place = np.array([cuts.node, cuts.feature, cuts.ranking, cuts.n_present])
        first = (place[:, :-1] == place[:, 1:]).all(axis=0).nonzero()[0]
        lead = cuts.score[first] - cuts.score[first + 1]
        winner = first + (lead < 0)
        close = np.abs(lead) <= self.scorer.slack[cuts.node[first]]
        pairs = np.add.outer(first[close], [0, 1]).ravel()
        worths = self.worths(cuts.take(pairs))
        winner[close] = pairs[_first_best(np.arange(len(pairs)) // 2, len(pairs) // 2, worths)]
        keep = np.ones(len(cuts.node), dtype=bool)
        keep[first] = keep[first + 1] = False
        keep[winner] = True
        return cuts.take(keep)

    def worths(self, cuts: Cuts) -> list[int]:
        return self.scorer.worths(cuts.node, cuts.n_left, cuts.left, cuts.right)

    def cuts(self, only_contenders: bool) -> Cuts:
        """All cuts, or only the contenders. Those of one node come in the order that wins ties."""
        shortlist = Shortlist(self.scorer.slack, self.turns) if only_contenders else None
        found = self._scans(shortlist)
        cuts = found[0]
        if len(found) > 1:
            cuts = Cuts(*map(np.concatenate, zip(*found, strict=True)))
        if shortlist and (len(found) > 1 or self.turns is not None):
            cuts = shortlist.contenders(cuts)
        return cuts if self.nodes.table.is_plain else cuts.in_tie_order()

    def _scans(self, shortlist: Shortlist | None) -> list[Cuts]:
        """The cuts, a block of features at a time."""
        table, width = self.nodes.table, self.sorted_rows.shape[1]
        big_enough = np.minimum(self.scorer.n_left, self.scorer.n_right) >= self.min_leaf
        how = self.scorer, big_enough, shortlist
        found: list[Cuts] = []
        for start, stop in table.number_runs:
            for block in blocks(start, stop, width):
                checkpoint()
                found += number_cuts(self.sorted_rows, block, *how)
        for block in blocks(0, len(table.text_columns), width):
            found += text_cuts(self.sorted_rows, table.text_columns[block], *how)
        return found

    def _repeats(self, cuts: Cuts) -> Bools:
        """Which cuts have the very same two sides as the one before, and so must tie and lose."""
        this, last = cuts.take(slice(1, None)), cuts.take(slice(-1))
        n_right = self.nodes.sizes[last.node] - last.n_left
        same = (this.n_left == last.n_left) & (this.left == last.left) & (this.right == last.right)
        mirrored = (this.n_left == n_right) & (this.left == last.right) & (this.right == last.left)
        return np.append(False, (this.node == last.node) & (same | mirrored))


def _first_best(group: Ints, groups: int, worths: list[int]) -> list[int]:
    """In each group that has cuts, the place of the largest worth. The first of equals wins."""
    best = [-1] * groups
    for i, key in enumerate(paced(group.tolist())):
        if best[key] < 0 or worths[i] > worths[best[key]]:
            best[key] = i
    return [i for i in best if i >= 0]
