"""The nodes found so far. The search runs ahead of the grower, but only as far as it is asked."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from .arrays import Array, Floats, Ints
from .criteria import choose_criterion
from .impurities import impurity
from .inputs import Table
from .levels import Contest, Level, goes_left, levels
from .limits import Limits
from .nodes import Nodes
from .splits import Split, Splits
from .tree import Tree


class Columns(NamedTuple):
    """All the levels end to end."""

    depth: Ints
    sizes: Ints
    summary: Array
    value: Array
    impurity: Floats
    worth: Array
    split_of: Ints  # each node's place in `splits`
    splits: Splits


class Lookahead:
    """Nodes numbered level by level, with the best split of each.

    It starts from one node for each of the `samples`. Those are roots, unless `first` makes them
    one tree begun by hand: then step k split node first[k − 1][0] into nodes 2k − 1 and 2k.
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
        self.worth: dict[int, int] = {}  # of the nodes that can split
        self.rows: list[int] = []
        self._children: dict[int, tuple[int, int]] = {}
        self._levels: list[Level] = []
        self._count = 0  # of the nodes in them
        self._splits: list[tuple[Ints, Splits]] = []
        self._splits_with: dict[int, tuple[Ints, Splits]] = {}

        nodes = Nodes.of(table, samples)
        depth, is_leaf = np.zeros(len(nodes), dtype=np.int64), np.ones(len(nodes), dtype=bool)
        for step, (node, _) in enumerate(first):
            left, right = self._children[node] = 2 * step + 1, 2 * step + 2
            depth[[left, right]], is_leaf[node] = depth[node] + 1, False
        if first:
            made, by_hand = dict(first), nodes.keep(~is_leaf)
            splits = Splits.of([made[node] for node in sorted(made)], table.features)
            worths = self.criterion.scorer(by_hand).worths_of(goes_left(by_hand, splits))
            self._record(np.array(sorted(made)), splits, worths)
        contest = None
        if limits.max_leaf_nodes is not None and len(samples) == 2 * len(first) + 1:  # one tree
            contest = Contest(
                limits.max_leaf_nodes - 1 - len(first), len(nodes), self.criterion.unit
            )
        self._coming = levels(nodes, depth, is_leaf, limits, self.criterion, contest)
        self._deepen()

    def children(self, node: int) -> tuple[int, int]:
        """The nodes that this one's split makes, already searched."""
        children = self._children[node]
        if children[1] >= self._count:
            self._deepen()
        return children

    def question(self, node: int) -> tuple[int, float]:
        """The feature and the threshold of a node's split."""
        nodes, splits = self._splits_with[node]
        at = nodes.searchsorted(node)
        return int(splits.feature[at]), float(splits.threshold[at])

    def tree(self, made: Sequence[int], split_nodes: Sequence[int]) -> Tree:
        """The tree of the nodes `made`, of which those at the places `split_nodes` were split."""
        table, columns = self.table, self._columns
        nodes, order = np.array(made), np.array(split_nodes, dtype=np.int64)
        return Tree(
            features=table.features,
            classes=table.classes,
            class_names=table.class_names,
            target=table.target,
            criterion=self.limits.criterion,
            split_nodes=order,
            splits=columns.splits.take(columns.split_of[nodes[order]]),
            node_depth=columns.depth[nodes],
            rows=columns.sizes[nodes],
            counts=None if table.classes is None else columns.summary.take(nodes, axis=0),
            value=columns.value[nodes],
            impurity=columns.impurity[nodes],
            worth=columns.worth[nodes],
            unit=self.criterion.unit,
        )

    def _deepen(self) -> None:
        level, start = next(self._coming), self._count
        self._levels.append(level)
        self.rows += level.sizes.tolist()
        self._count += len(level.sizes)
        self._record(start + level.splittable, level.splits, level.worths)
        middle = self._count + len(level.parents)
        pairs = zip(range(self._count, middle), count(middle))
        self._children.update(zip((start + level.parents).tolist(), pairs, strict=True))
        vars(self).pop("_columns", None)

    def _record(self, nodes: Ints, splits: Splits, worths: list[int]) -> None:
        numbers = nodes.tolist()
        self.worth.update(zip(numbers, worths, strict=True))
        self._splits.append((nodes, splits))
        self._splits_with.update(dict.fromkeys(numbers, self._splits[-1]))

    @cached_property
    def _columns(self) -> Columns:
        depth = np.concatenate([level.depth for level in self._levels])
        sizes = np.concatenate([level.sizes for level in self._levels])
        summary = np.concatenate([level.summary for level in self._levels])
        if self.table.classes is None:
            value, impurities = summary.T
        else:
            value, impurities = summary.argmax(axis=1), impurity(self.limits.criterion, summary)
        splittable = np.concatenate([nodes for nodes, _ in self._splits])
        worth, split_of = np.empty(self._count, dtype=object), np.full(self._count, -1)
        worth[splittable] = np.fromiter(self.worth.values(), dtype=object)
        split_of[splittable] = np.arange(len(splittable))
        splits = Splits.join([splits for _, splits in self._splits])
        return Columns(depth, sizes, summary, value, impurities, worth, split_of, splits)
