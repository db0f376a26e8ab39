"""Searching a tree a whole level at a time.

A node's best split depends on its own rows alone, not on when its turn comes. So all the nodes
of a level, in any number of trees, can be searched in one pass.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .arrays import Array, Bools, Ints, cells
from .criteria import Criterion
from .cut_to_split import splits_of
from .limits import Limits
from .lines import partition, rank_columns, sort_lines
from .nodes import Nodes
from .search import Search
from .splits import Splits


class Level(NamedTuple):
    # One entry a node.
    depth: Ints
    sizes: Ints
    summary: Array

    # One entry for each node that can split.
    splittable: Ints
    splits: Splits
    worths: list[int]

    parents: Ints  # the next level is these nodes' left children, then their right children


class Contest:
    """Rules out the nodes that cannot be among the first `steps` of one tree to be split.

    A node's *reach* is the smallest worth on the way to it. Best-first growth splits every node
    of larger reach before it, so with enough of those its turn never comes.
    """

    def __init__(self, steps: int, starters: int, unit: int) -> None:
        self.steps, self.unit = steps, unit
        self.reach = np.full(starters, np.inf)  # of the newest level, before its own worths count
        self.leaders = np.empty(0)  # the largest reaches so far

    def hopeful(self, splittable: Ints, worths: list[int]) -> Bools:
        """Which of the newest level's splittable nodes may still get a turn."""
        reach = np.minimum(self.reach[splittable], [worth / self.unit for worth in worths])
        self.leaders = np.sort(np.append(self.leaders, reach))[::-1][: max(1, self.steps)]
        hopeful: Bools = reach >= self.leaders.min(initial=np.inf)
        self.reach = np.tile(reach[hopeful], 2)
        return hopeful


def levels(
    level: Nodes,
    depth: Ints,
    is_leaf: Bools,
    limits: Limits,
    criterion: Criterion,
    contest: Contest | None,
) -> Iterator[Level]:
    """The given nodes, the children of the leaves among them, their children, and so on."""
    searched = _may_split(level, depth, limits) & is_leaf
    nodes = level.keep(searched)
    lines = sort_lines(nodes, rank_columns(level.table.X))
    while len(nodes):
        search = Search(nodes, lines, criterion, limits.min_samples_leaf)
        cuts, worths = search.winners()
        splits, splittable = splits_of(search, cuts), searched.nonzero()[0][cuts.node]
        parents = splittable[contest.hopeful(splittable, worths)] if contest else splittable
        yield Level(depth, level.sizes, level.summary(), splittable, splits, worths, parents)

        if len(parents) < len(nodes):
            is_parent = np.bincount(parents, minlength=len(level)) > 0
            nodes, splits = nodes.keep(is_parent[searched]), splits.take(is_parent[splittable])
        level = nodes.divide(goes_left(nodes, splits))
        depth = np.concatenate([depth[parents] + 1] * 2)
        searched = _may_split(level, depth, limits)
        nodes = level.keep(searched)
        lines = partition(lines, nodes, n_left=int(np.count_nonzero(searched[: len(parents)])))
    nobody = np.empty(0, dtype=np.int64)
    yield Level(depth, level.sizes, level.summary(), nobody, Splits.of([], ()), [], nobody)


def goes_left(nodes: Nodes, splits: Splits) -> Bools:
    """(positions,) the side of each row, given one split for each node."""
    values = cells(nodes.table.X, nodes.rows, nodes.segments.spread(splits.feature))
    return splits.go_left(nodes.segments.owner, values)


def _may_split(nodes: Nodes, depth: Ints, limits: Limits) -> Bools:
    lowest, highest = nodes.target_range()
    enough = max(limits.min_samples_split, 2 * limits.min_samples_leaf)
    allowed: Bools = (lowest != highest) & (nodes.sizes >= enough)
    return allowed if limits.max_depth is None else allowed & (depth < limits.max_depth)
