"""Searching a tree a whole generation at a time: some nodes, then all their children, and so on.

A node's best split depends on its own rows alone, not on when its turn comes. So all the nodes
of a generation, in any number of trees, can be searched in one pass.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Bools, Ints, cells
from ..limits import Limits
from ..splits import Splits
from .budget import LeafBudget
from .cut_to_split import splits_of
from .draws import Draws
from .nodes import Nodes
from .scorers import Scoring
from .search import Search
from .sorted_rows import partition, rank_columns, sort_rows

NO_SPLITS = Splits.of([], ())


class Generation(NamedTuple):
    # One entry a node.
    depth: Ints
    sizes: Ints
    summary: Array

    # One entry for each node that can split.
    splittable: Ints
    splits: Splits
    worths: list[int]

    parents: Ints  # the next generation is these nodes' left children, then their right ones


def generations(
    nodes: Nodes,
    depth: Ints,
    is_leaf: Bools,
    limits: Limits,
    scoring: Scoring,
    budget: LeafBudget | None,
    draws: Draws | None,
) -> Iterator[Generation]:
    """The given nodes, the children of the leaves among them, their children, and so on."""
    searched = _may_split(nodes, depth, limits) & is_leaf
    open_nodes = nodes.keep(searched)
    sorted_rows = sort_rows(open_nodes, rank_columns(nodes.table.X))
    while len(open_nodes):
        # Find each node's best split.
        turns = draws.turns(searched, len(sorted_rows)) if draws else None
        search = Search(open_nodes, sorted_rows, scoring, limits.min_samples_leaf, turns)
        cuts, worths = search.winners()
        splits, splittable = splits_of(search, cuts), searched.nonzero()[0][cuts.node]
        parents = splittable[budget.hopeful(splittable, worths)] if budget else splittable
        yield Generation(depth, nodes.sizes, nodes.summary(), splittable, splits, worths, parents)

        # Make those splits, and hand the sorted rows down to the children.
        if len(parents) < len(open_nodes):
            is_parent = np.bincount(parents, minlength=len(nodes)) > 0
            open_nodes = open_nodes.keep(is_parent[searched])
            splits = splits.take(is_parent[splittable])
        nodes = open_nodes.divide(goes_left(open_nodes, splits))
        depth = np.concatenate([depth[parents] + 1] * 2)
        draws = draws.children(parents) if draws else None
        searched = _may_split(nodes, depth, limits)
        open_nodes = nodes.keep(searched)
        if len(open_nodes):
            n_left = int(np.count_nonzero(searched[: len(parents)]))
            sorted_rows = partition(sorted_rows, open_nodes, n_left)
    nobody = np.empty(0, dtype=np.intp)
    yield Generation(depth, nodes.sizes, nodes.summary(), nobody, NO_SPLITS, [], nobody)


def goes_left(nodes: Nodes, splits: Splits) -> Bools:
    """(positions,) the side of each row, given one split for each node."""
    values = cells(nodes.table.X, nodes.rows, nodes.segments.spread(splits.feature))
    go_left = splits.at_most if nodes.table.is_plain else splits.go_left
    return go_left(nodes.segments.owner, values)


def _may_split(nodes: Nodes, depth: Ints, limits: Limits) -> Bools:
    lowest, highest = nodes.target_range()
    enough = max(limits.min_samples_split, 2 * limits.min_samples_leaf)
    allowed: Bools = lowest != highest
    if enough > 2:  # two targets take two rows
        allowed &= nodes.sizes >= enough
    if limits.max_depth is not None:
        allowed &= depth < limits.max_depth
    return allowed
