"""The nodes found so far. The search runs ahead of the grower, but only as far as it is asked."""

from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array, Ints
from ..inputs import Table
from ..limits import Limits
from ..splits import Split, Splits
from .budget import LeafBudget
from .draws import Draws
from .generations import Generation, generations, goes_left
from .nodes import Nodes
from .scorers import Scoring, scoring_for


class Found(NamedTuple):
    """All the nodes so far, by id. The first four become a Tree's arrays."""

    depth: Ints
    sizes: Ints
    summary: Array
    worth: Array
    split_of: Ints  # each node's place in `splits`
    splits: Splits


class SplitFinder:
    """The best split of each node. It knows a node by an *id*, given a generation at a time.

    It starts from one node for each of the `samples`. Those are roots, unless `first` makes them
    one tree begun by hand: then step k split node first[k − 1][0] into nodes 2k − 1 and 2k.
    For the draws of `max_features`, the samples are numbered from `first_tree`.
    """

    def __init__(
        self,
        table: Table,
        samples: Sequence[Ints],
        limits: Limits,
        first: Sequence[tuple[int, Split]] = (),
        seed: int = 0,
        first_tree: int = 0,
    ) -> None:
        scoring = scoring_for(limits.criterion, table)
        self.table, self.limits, self.by_hand = table, limits, [node for node, _ in first]
        self.worth: list[Any] = []  # by id: rows × gain × unit, exactly; None if it cannot split
        self.unit = scoring.unit
        self._children: list[Any] = []  # by id: two ids; None if it will not be split
        self._generations: list[Generation] = []
        self._starts = [0]  # the first id of each, and of the one to come

        nodes = Nodes.of(table, samples)
        depth, is_leaf = np.zeros(len(nodes), dtype=np.intp), np.ones(len(nodes), dtype=bool)
        for step, node in enumerate(self.by_hand):
            depth[[2 * step + 1, 2 * step + 2]], is_leaf[node] = depth[node] + 1, False
        budget = None
        if limits.max_leaf_nodes is not None and len(samples) == 2 * len(first) + 1:  # one tree
            budget = LeafBudget(limits.max_leaf_nodes - 1 - len(first), len(nodes), self.unit)
        draws = None
        if limits.max_features is not None:
            draws = Draws.of(seed, range(first_tree, first_tree + len(nodes)), limits.max_features)
        self._coming = generations(nodes, depth, is_leaf, limits, scoring, budget, draws)
        oldest = next(self._coming)
        if first:
            oldest = _with_splits(oldest, nodes.keep(~is_leaf), dict(first), scoring)
        self._add(oldest)
        for step, node in enumerate(self.by_hand):
            self._children[node] = 2 * step + 1, 2 * step + 2

    def children(self, id: int) -> tuple[int, int]:
        """The nodes that this one's split makes, already searched."""
        children: tuple[int, int] = self._children[id]
        if children[1] >= len(self.worth):
            self._add(next(self._coming))
        return children

    def describe(self, id: int) -> tuple[int, int, float]:
        """A node's size, and its split's feature and threshold, without gathering all `found`."""
        age = bisect(self._starts, id) - 1
        generation, node = self._generations[age], id - self._starts[age]
        splits, at = generation.splits, generation.splittable.searchsorted(node)
        return generation.sizes.item(node), splits.feature.item(at), splits.threshold.item(at)

    @cached_property
    def found(self) -> Found:
        by_node = ((each.depth, each.sizes, each.summary) for each in self._generations)
        depth, sizes, summary = map(np.concatenate, zip(*by_node, strict=True))
        worth = np.fromiter(self.worth, dtype=object, count=len(self.worth))
        pairs = zip(self._starts, self._generations, strict=False)
        splittable = np.concatenate([start + each.splittable for start, each in pairs])
        split_of = np.full(len(worth), -1)
        split_of[splittable] = np.arange(len(splittable))
        splits = Splits.join([generation.splits for generation in self._generations])
        return Found(depth, sizes, summary, worth, split_of, splits)

    def _add(self, generation: Generation) -> None:
        start, size = self._starts[-1], len(generation.sizes)
        self._generations.append(generation)
        self._starts.append(start + size)
        self.worth += [None] * size
        self._children += [None] * size
        for node, worth in zip(generation.splittable.tolist(), generation.worths, strict=True):
            self.worth[start + node] = worth
        parents = generation.parents.tolist()
        for left, node in enumerate(parents, start + size):
            self._children[start + node] = left, left + len(parents)
        vars(self).pop("found", None)


def _with_splits(
    generation: Generation, nodes: Nodes, made: dict[int, Split], scoring: Scoring
) -> Generation:
    """The generation with the splits that were `made` by hand of some of its `nodes`."""
    splits = Splits.of([made[node] for node in sorted(made)], nodes.table.features)
    worths = generation.worths + scoring.scorer(nodes).worths_of(goes_left(nodes, splits))
    splittable = np.append(generation.splittable, sorted(made))
    order = splittable.argsort()
    return generation._replace(
        splittable=splittable[order],
        splits=Splits.join([generation.splits, splits]).take(order),
        worths=[worths[i] for i in order.tolist()],
    )
