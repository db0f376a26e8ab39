"""Where the nodes of a tree diagram stand, and how thick its edges are."""

import math
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import groupby, zip_longest

import numpy as np

from treeviz.figures.stages import Shape

SMALL = 10  # up to this many leaves, nodes keep their places
QUESTION_WIDTH = 1.5  # in leaf widths
EARLY_SHARE = 14  # an early node is as wide as one in this many of the leaves
LEAST_WIDTH, LEAST_DEPTH = 4.0, 2
THINNEST, THICKEST = 1.0, 11.0  # edges, in pixels

Place = tuple[float, float]


def thickness(tree: Shape, node: int) -> float:
    """Of the edge that leads to a node."""
    share = int(tree.rows[node]) / int(tree.rows[0])
    return round(THINNEST + THICKEST * math.pow(share, 0.7), 1)


def eras(leaves: Sequence[int]) -> Iterator[range]:
    """Runs of stages that share one layout.

    A new one starts when the leaves have doubled, so all layouts together hold a few times the
    nodes of the last.
    """
    doublings = np.ceil(np.log2(np.maximum(leaves, SMALL) / SMALL))
    for _, run in groupby(range(len(leaves)), key=lambda stage: doublings[stage]):
        stages = list(run)
        yield range(stages[0], stages[-1] + 1)


def tidy(
    tree: Shape, splits: Sequence[int], ghosts: Sequence[int] = (), mirrored: Container[int] = ()
) -> dict[int, Place]:
    """Places in the unit square for the tree that has just these splits, with the root on top.

    In a large tree the nodes of the earliest splits are given more room, so that they can be read;
    the nodes below `ghosts`, which are splits that were pruned, get little.
    """
    asking = {*splits, *ghosts}
    early, faint = (set(_children_of(tree, nodes)) for nodes in (splits[: SMALL - 1], ghosts))
    live_depth = int(tree.node_depth[list(splits)].max(initial=-1)) + 1

    def room(node: int) -> float:
        if node in faint:
            return min(1, 2 * len(splits) / len(faint))
        least = QUESTION_WIDTH if node in asking else 1
        return max(least, len(splits) / EARLY_SHARE if node in early else 0)

    across, (low, high) = spread(tree, [*splits, *ghosts], mirrored, room)
    width, depths = max(high - low, LEAST_WIDTH), tree.node_depth[list(across)].tolist()
    heights = heights_by_depth(max(live_depth, LEAST_DEPTH), max(depths))
    return {
        node: (round(0.5 + (x - (low + high) / 2) / width, 5), heights[depth])
        for (node, x), depth in zip(across.items(), depths, strict=True)
    }


def spread(
    tree: Shape, splits: Sequence[int], mirrored: Container[int], room: Callable[[int], float]
) -> tuple[dict[int, float], Place]:
    """How far each node is to the right of the root, given its width; and the tree's two ends.

    Sibling branches slide together until they touch at some depth, as in Reingold and Tilford's
    layout. A branch's outline is its (left, right) reach at each depth below its top.
    A `mirrored` node has its children in reverse order.
    """
    children, parent = defaultdict(list), tree.parent.tolist()
    for child in _children_of(tree, splits):
        children[parent[child]].append(child)

    def reach(node: int) -> list[Place]:
        half = room(node) / 2
        return [(-half, half)]

    outlines: dict[int, list[Place]] = {}
    offsets: dict[int, float] = {}  # from the parent
    for node in sorted(children, reverse=True):
        row = children[node][:: -1 if node in mirrored else 1]
        below, shifts = _side_by_side([outlines.pop(child, []) or reach(child) for child in row])
        offsets.update(zip(row, shifts, strict=True))
        outlines[node] = reach(node) + below

    across = {0: 0.0}
    for node in sorted(offsets):
        across[node] = across[parent[node]] + offsets[node]
    outline = outlines.get(0) or reach(0)
    return across, (min(a for a, _ in outline), max(b for _, b in outline))


def _children_of(tree: Shape, nodes: Sequence[int]) -> list[int]:
    is_given = np.zeros(len(tree.parent) + 1, dtype=bool)  # the last is for the root's parent, -1
    is_given[list(nodes)] = True
    return list(is_given[tree.parent].nonzero()[0].tolist())


def _side_by_side(outlines: list[list[Place]]) -> tuple[list[Place], list[float]]:
    """The outline of branches that touch, centred on their tops, and how far each was moved."""
    whole, shifts = outlines[0], [0.0]
    for outline in outlines[1:]:
        shifts.append(shift := max(a[1] - b[0] for a, b in zip(whole, outline, strict=False)))
        moved = [(a + shift, b + shift) for a, b in outline]
        whole = [((a or b)[0], (b or a)[1]) for a, b in zip_longest(whole, moved)]
    half = shifts[-1] / 2
    return [(a - half, b - half) for a, b in whole], [shift - half for shift in shifts]


def heights_by_depth(live: int, deepest: int) -> list[float]:
    """From 1 at the root to 0. Deep nodes get less room, so that the top ones can be labelled."""
    steps = np.interp(np.arange(live), [3, 6], [1, min(0.5, 6 / live)])
    ghostly = max(deepest - live, 0)
    drops = np.concatenate([[0], steps, np.full(ghostly, 1 / max(ghostly, 3))]).cumsum()
    return [round(height, 5) for height in (1 - drops / drops[-1]).tolist()]
