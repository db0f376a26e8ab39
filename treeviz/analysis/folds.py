"""Scores over many divisions of the rows: cross-validation and reshuffles."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from treeviz.analysis.scores import curve_of_losses, depth_scores, holdout, node_losses_of_each
from treeviz.cart import Limits, PruningPath, Table, Tree, batches, fit_many, prune_path
from treeviz.cart.arrays import Floats, Ints
from treeviz.cart.limits import require_count

Holdout = tuple[Ints, Ints]  # training rows and test rows


class Tested(NamedTuple):
    """A tree, the rows that it did not see, and each node's loss on those."""

    tree: Tree
    test: Table
    lost: Floats

    def curve(self, opens: Ints, count: int) -> Floats:
        return curve_of_losses(*self, opens, count)

    def depth_scores(self, deepest: int) -> Floats:
        return self.curve(self.tree.node_depth + 1, deepest + 1)


def fold_rows(n: int, folds: int = 5, seed: int = 0) -> list[Holdout]:
    """Each fold of the shuffled rows held out in turn; with few rows, each row is a fold."""
    require_count("folds", folds, least=2)
    if n < 2:
        raise ValueError(f"cross-validation needs at least 2 rows, not {n}")
    parts = np.array_split(np.random.default_rng(seed).permutation(n), min(folds, n))
    return [(np.concatenate(parts[:i] + parts[i + 1 :]), part) for i, part in enumerate(parts)]


def mean_and_error(scores: Floats) -> tuple[Floats, Floats]:
    """The mean of (folds, candidates) scores, and its standard error."""
    return scores.mean(axis=0), scores.std(axis=0, ddof=1) / np.sqrt(len(scores))


def cross_validate_depths(
    table: Table, limits: Limits, deepest: int, folds: int = 5, seed: int = 0
) -> Floats:
    """(folds, deepest + 1) held-out scores at each depth."""
    tested = _tested(table, fold_rows(len(table), folds, seed), _down_to(limits, deepest))
    return np.array([each.depth_scores(deepest) for each in tested])


def cross_validate_path(
    table: Table,
    limits: Limits,
    path: PruningPath,
    cost: str = "impurity",
    folds: int = 5,
    seed: int = 0,
) -> Floats:
    """(folds, stages) held-out scores along the pruning path of the tree on all of `table`.

    A stage lasts from its alpha to the next one. As in Breiman's CART, the folds' trees are
    pruned at the geometric mean of the two, and for the last stage down to their roots.
    """
    roots = np.sqrt(path.least_alphas())
    typical = np.append(roots[:-1] * roots[1:], np.inf)
    scores = []
    for fold in _tested(table, fold_rows(len(table), folds, seed), limits):
        own = prune_path(fold.tree, cost)
        count = len(own.alphas)
        by_own_stage = fold.curve(count - own.stage, count)[::-1]
        scores.append(by_own_stage[own.stage_at(typical)])
    return np.array(scores)


def reshuffled_depths(
    table: Table, limits: Limits, deepest: int, test_share: float, seeds: Iterable[int]
) -> tuple[Floats, Floats]:
    """Training and test scores, each (seeds, deepest + 1), with one hold-out for each seed."""
    holdouts = [holdout(len(table), test_share, seed) for seed in seeds]
    scores = np.empty((2, len(holdouts), deepest + 1))
    for i, each in enumerate(_tested(table, holdouts, _down_to(limits, deepest))):
        scores[:, i] = depth_scores(each.tree, None, deepest), each.depth_scores(deepest)
    return scores[0], scores[1]


def _down_to(limits: Limits, deepest: int) -> Limits:
    if limits.max_leaf_nodes is not None:
        raise ValueError("scores by depth do not take max_leaf_nodes")
    depth = deepest if limits.max_depth is None else min(deepest, limits.max_depth)
    return replace(limits, max_depth=depth)


def _tested(table: Table, holdouts: Sequence[Holdout], limits: Limits) -> Iterator[Tested]:
    """Each hold-out's tree, a batch at a time so that they are not all kept."""
    samples, tests = [train for train, _ in holdouts], [test for _, test in holdouts]
    for batch in batches(table, samples):
        trees = fit_many(table, samples[batch], limits)
        lost = node_losses_of_each(trees, table, tests[batch])
        yield from map(Tested, trees, map(table.take, tests[batch]), lost)
