"""Searching ahead of the grower, a whole level at a time.

A node's best split depends on its own rows alone, not on when its turn comes. So all the nodes
of a level, in any number of trees, can be searched in one pass, and the grower only has to put
the answers in order.
"""

from collections.abc import Sequence

import numpy as np

from .arrays import Array, Bools, Floats, Ints, cells
from .criteria import choose_criterion
from .impurities import impurity
from .limits import Limits
from .lines import partition, rank_columns, sort_lines
from .nodes import Nodes
from .search import Search
from .splits import Split, Splits
from .table import Table
from .tree import Tree


class Lookahead:
    """Every node found so far, numbered level by level, with the best split of each.

    It starts from one node for each of the `samples`. Those are roots, unless `first` makes them
    one tree begun by hand: then step k split node first[k - 1][0] into nodes 2k - 1 and 2k.
    """

    def __init__(
        self,
        table: Table,
        samples: Sequence[Ints],
        limits: Limits,
        first: Sequence[tuple[int, Split]] = (),
    ) -> None:
        self.table, self.limits = table, limits
        self.criterion = choose_criterion(limits.criterion, table)
        self.worth: list[int | None] = []  # by node; None if it cannot split
        self._children: dict[int, tuple[int, int]] = {}
        self._levels: list[tuple[Ints, Ints, Array]] = []  # depths, sizes and summaries
        self._splits: list[tuple[Ints, Splits]] = []  # the nodes that have a split, and those
        self._joined: tuple[Array, ...] | None = None

        one_tree = len(samples) == 2 * len(first) + 1
        self._steps = limits.max_leaf_nodes - 1 if limits.max_leaf_nodes and one_tree else None
        self._rivals = np.empty(0)

        nodes = Nodes.of(table, samples)
        depth, by_hand = np.zeros(len(nodes), dtype=np.int64), np.zeros(len(nodes), dtype=bool)
        for step, (node, _) in enumerate(first):
            depth[[2 * step + 1, 2 * step + 2]], by_hand[node] = depth[node] + 1, True
            self._children[node] = (2 * step + 1, 2 * step + 2)
        searched = self._add(nodes, depth) & ~by_hand
        if first:
            self._adopt(nodes.keep(by_hand), sorted(first, key=lambda pair: pair[0]))
        nodes = nodes.keep(searched)
        lines = sort_lines(nodes, rank_columns(table.X))
        self._search(nodes, lines, searched, np.full(len(nodes), np.inf))

    def children(self, node: int) -> tuple[int, int]:
        """The nodes that this one's split makes, already searched."""
        if node not in self._children:
            self._deepen()
        return self._children[node]

    def tree(self, made: Sequence[int], split_nodes: Sequence[int]) -> Tree:
        """The tree of the nodes `made`, of which those at the places `split_nodes` were split."""
        if self._joined is None:
            self._joined = self._join()
        depth, sizes, summary, value, impurities, worth, split_of = self._joined
        nodes, order = np.array(made), np.array(split_nodes, dtype=np.int64)
        table = self.table
        return Tree(
            features=table.features,
            classes=table.classes,
            class_names=table.class_names,
            target=table.target,
            criterion=self.limits.criterion,
            split_nodes=order,
            splits=self._all_splits.take(split_of[nodes[order]]),
            node_depth=depth[nodes],
            rows=sizes[nodes],
            counts=None if table.classes is None else summary[nodes],
            value=value[nodes],
            impurity=impurities[nodes],
            worth=worth[nodes],
            unit=self.criterion.unit,
        )

    def question(self, node: int) -> tuple[int, float]:
        """The feature and the threshold of a node's split."""
        if self._joined is None:
            self._joined = self._join()
        at = self._joined[-1][node]
        return int(self._all_splits.feature[at]), float(self._all_splits.threshold[at])

    def _add(self, nodes: Nodes, depth: Ints) -> Bools:
        """Record a new level, and say which of its nodes the limits allow to split."""
        limits = self.limits
        self._base, self._joined = len(self.worth), None
        self._levels.append((depth, nodes.sizes, nodes.summary()))
        self.worth += [None] * len(nodes)
        lowest, highest = nodes.target_range()
        enough = max(limits.min_samples_split, 2 * limits.min_samples_leaf)
        allowed: Bools = (lowest != highest) & (nodes.sizes >= enough)
        return allowed if limits.max_depth is None else allowed & (depth < limits.max_depth)

    def _record(self, ids: Ints, splits: Splits, worths: Array) -> None:
        self._splits.append((ids, splits))
        for node, worth in zip(ids.tolist(), worths.tolist(), strict=True):
            self.worth[node] = worth

    def _search(self, nodes: Nodes, lines: Ints, searched: Bools, reach: Floats) -> None:
        """Find the best splits of `nodes`, which are those `searched` of the newest level."""
        if len(nodes) == 0:
            return
        search = Search(nodes, lines, self.criterion, self.limits.min_samples_leaf)
        cuts = search.winners()
        splits, worths = search.splits(cuts), search.worth(cuts)
        places = searched.nonzero()[0][cuts.node]
        self._record(self._base + places, splits, worths)
        which, reach = cuts.node, reach[cuts.node]
        if self._steps is not None:
            reach = np.minimum(reach, (worths / self.criterion.unit).astype(np.float64))
            hopeful = self._may_get_a_turn(reach, self._steps)
            which, places, reach = which[hopeful], places[hopeful], reach[hopeful]
            splits = splits.take(hopeful)
        wanted = np.zeros(len(nodes), dtype=bool)
        wanted[which] = True
        self._frontier = nodes.keep(wanted), lines, places, splits, reach

    def _may_get_a_turn(self, reach: Floats, steps: int) -> Bools:
        """Which of the newest nodes could be among the first `steps` to be split.

        A node's *reach* is the smallest worth on the way to it. Best-first growth splits every
        node of larger reach before it, so enough of those rule it out.
        """
        self._rivals = np.sort(np.concatenate([self._rivals, reach]))[::-1][: steps + 1]
        return reach >= self._rivals.min(initial=np.inf)

    def _deepen(self) -> None:
        """Make the children of the newest level, and search them."""
        parents, lines, places, splits, reach = self._frontier
        del self._frontier
        which = parents.segments.owner
        values = cells(self.table.X, parents.rows, parents.segments.spread(splits.feature))
        nodes = parents.divide(splits.go_left(which, values))
        start, count = len(self.worth), len(parents)
        pairs = zip(
            range(start, start + count), range(start + count, start + 2 * count), strict=True
        )
        self._children.update(zip((self._base + places).tolist(), pairs, strict=True))
        depth = self._levels[-1][0][places] + 1
        searched = self._add(nodes, np.concatenate([depth, depth]))
        nodes = nodes.keep(searched)
        lines = partition(lines, nodes, is_left=searched.nonzero()[0] < count)
        self._search(nodes, lines, searched, np.concatenate([reach, reach])[searched])

    def _adopt(self, nodes: Nodes, chosen: Sequence[tuple[int, Split]]) -> None:
        """Record the splits that were made by hand, one for each of `nodes`."""
        splits = Splits.of([split for _, split in chosen], self.table.features)
        owner = nodes.segments.owner
        goes_left = splits.go_left(owner, cells(self.table.X, nodes.rows, splits.feature[owner]))
        worths = self.criterion.scorer(nodes).worth_of(goes_left)
        self._record(np.array([node for node, _ in chosen]), splits, worths)

    def _join(self) -> tuple[Array, ...]:
        depth, sizes, summary = map(np.concatenate, zip(*self._levels, strict=True))
        if self.table.classes is None:
            value, impurities = summary.T
        else:
            value, impurities = summary.argmax(axis=1), impurity(self.limits.criterion, summary)
        parts = self._splits or [(np.empty(0, dtype=np.int64), Splits.of([], ()))]
        self._all_splits = Splits.join([splits for _, splits in parts])
        split_of = np.full(len(sizes), -1)
        split_of[np.concatenate([ids for ids, _ in parts])] = np.arange(len(self._all_splits))
        worth = np.fromiter(self.worth, dtype=object, count=len(self.worth))
        return depth, sizes, summary, value, impurities, worth, split_of
