"""Cost-complexity pruning: cut the weakest link, again and again, down to the root.

A branch is a *link*, and its strength is the cost that it saves for each leaf that it adds.
At a price of alpha a leaf, the links no stronger than alpha are not worth keeping.
"""

import heapq
from dataclasses import dataclass
from fractions import Fraction
from math import inf, sqrt
from numbers import Real
from typing import Any

import numpy as np

from .arrays import Floats, Ints
from .checkpoints import paced
from .tree import Tree

Link = tuple[int, int, int]  # −strength, so that the strongest comes first; saving; splits


@dataclass(frozen=True, eq=False)
class PruningPath:
    """The stages of pruning one tree. Stage 0 is the whole tree, and the last is the root."""

    alphas: Floats  # (stages,) where each begins; links that save nothing go in a second one at 0
    leaves: Ints  # (stages,)
    stage: Ints  # (nodes,) the first stage at which the node is not a split; 0 for leaves
    cost: Floats  # (nodes,) the node's cost as a leaf, as a share of all rows
    by_impurity: bool
    # 0 for our trees. Another library's gains are rounded, so an alpha that falls short of a stage
    # by this share still reaches it.
    noise: float = 0

    def stage_at(self, alpha: Any) -> Any:
        """The stage for an alpha, or for each of an array. Alpha 0 leaves the tree whole."""
        alphas = self.alphas * (1 - self.noise)
        return (alphas.searchsorted(alpha, side="right") - 1) * (np.asarray(alpha) > 0)

    def least_alphas(self) -> Floats:
        """The smallest alpha that gives each stage: links that save nothing need one above 0."""
        return np.append(0.0, np.maximum(self.alphas[1:], np.finfo(np.float64).tiny))

    def short_alpha(self, stage: int) -> float | None:
        """A short number that gives this stage as `ccp_alpha`, which prices impurity only."""
        if stage == 0:
            return 0.0
        if not self.by_impurity:
            return None
        low = float(self.alphas[stage])
        high = float(self.alphas[stage + 1]) if stage + 1 < len(self.alphas) else 2 * low or 1.0
        middle = sqrt(low) * sqrt(high) or high / 2
        # Keep clear of both ends, where another program's rounding could tip it over.
        margin = (high - low) / 1000
        for digits in range(1, 18):
            alpha = float(f"{middle:.{digits}g}")
            if low + margin < alpha < high - margin:
                return alpha
        return low or None


def prune_path(tree: Tree, cost: str = "impurity") -> PruningPath:
    """Every stage of pruning, where a leaf costs its "impurity" or its "misclassification"."""
    if cost == "impurity":
        costs, savings = tree.impurity * tree.sizes, tree.worth[tree.split_nodes].tolist()
    elif cost != "misclassification":
        raise ValueError(f"cost must be impurity or misclassification, not {cost!r}")
    elif tree.classes is None:
        raise ValueError("misclassification needs classes, but this is a regression tree")
    else:
        costs = tree.errors
        put_right = costs[tree.split_nodes] - costs[1::2] - costs[2::2]  # less both children's
        put_right[put_right < tree.noise * tree.sizes[tree.split_nodes]] = 0
        savings = [int(Fraction(rows) * tree.unit) for rows in put_right.tolist()]
    whole = tree.unit * int(tree.rows[0])
    # Savings are exact far beyond a float's digits, so equal links round to the same alpha.
    link_alphas = np.array([strength / whole for strength in _strengths(tree, savings)])
    link_alphas = _without_noise(link_alphas, tree.noise)
    alphas, stage_of_step, cuts = np.unique(link_alphas, return_inverse=True, return_counts=True)
    stage = np.zeros(len(tree), dtype=np.intp)
    stage[tree.split_nodes] = stage_of_step + 1
    return PruningPath(
        alphas=np.concatenate([[0.0], alphas]),
        leaves=tree.n_leaves - np.concatenate([[0], cuts.cumsum()]),
        stage=stage,
        cost=costs / tree.rows[0],
        by_impurity=cost == "impurity",
        noise=tree.noise,
    )


def prune(tree: Tree, alpha: float) -> Tree:
    """The smallest of the subtrees with the least impurity + alpha × leaves; all of it at 0."""
    check_alpha(alpha)
    if alpha == 0:
        return tree
    path = prune_path(tree)
    return tree.keep(path.stage > path.stage_at(alpha))


def check_alpha(alpha: object) -> None:
    if isinstance(alpha, bool) or not isinstance(alpha, Real) or not 0 <= float(alpha) <= inf:
        raise ValueError(f"ccp_alpha must be a number of at least 0, not {alpha!r}")


def _without_noise(alphas: Floats, noise: float) -> Floats:
    """Each alpha raised to the largest of those that only rounding tells from it."""
    rising = np.sort(alphas)
    tops: Floats = rising[np.append(rising[1:], inf) * (1 - noise) > rising]
    return tops[tops.searchsorted(alphas)]


def _strengths(tree: Tree, savings: list[int]) -> list[int]:
    """For each step, the strength of the link that takes its split away.

    From the leaves up: a split holds out as long as it pays together with the stronger links
    below it, so it absorbs them, strongest first, while they raise its average saving.
    """
    nodes = tree.split_nodes.tolist()
    strengths = [0] * len(nodes)
    links: dict[int, list[Link]] = {}  # by node, a heap of those in its branch
    for step in paced(reversed(range(len(nodes)))):
        below = _merged(links.pop(2 * step + 1, []), links.pop(2 * step + 2, []))
        saving, splits = savings[step], 1
        while below and -below[0][0] * splits > saving:
            _, more_saving, more_splits = heapq.heappop(below)
            saving, splits = saving + more_saving, splits + more_splits
        strengths[step] = saving // splits
        heapq.heappush(below, (-strengths[step], saving, splits))
        links[nodes[step]] = below
    # No split outlives its parent, which was split at the step that made it.
    for step, node in paced(enumerate(nodes)):
        if node:
            strengths[step] = min(strengths[step], strengths[(node - 1) // 2])
    return strengths


def _merged(a: list[Link], b: list[Link]) -> list[Link]:
    """Two heaps as one. Moving only the smaller keeps a deep tree quick."""
    smaller, larger = (a, b) if len(a) <= len(b) else (b, a)
    for link in smaller:
        heapq.heappush(larger, link)
    return larger
